import type { Alias, Declarations, Field, ObjectType, ToolType, Type } from "@tercet/core/runtime";

const identifier = /^[A-Za-z_$][\w$]*$/;

/** Words that cannot name a parameter or a constant in a module. */
const reserved = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  ),
);

const blobType = "BlobHandle";
const blobDeclaration = `type ${blobType} = { id: string; mediaType: string; size: number };`;

function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** `new` would start a constructor's signature. */
const key = (name: string): string => (identifier.test(name) && name !== "new" ? name : quote(name));

/** One line. A backslash breaks up the end of a comment, and the directives that TypeScript reads inside comments. */
function comment(text: string | undefined): string {
  const line = text
    ?.toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line ? `/** ${line.replaceAll("*/", "*\\/").replaceAll("@ts-", "@\\ts-")} */` : "";
}

class Printer {
  usesBlobs = false;
  readonly #documented: boolean;

  constructor(documented: boolean) {
    this.#documented = documented;
  }

  #type(type: Type): string {
    switch (type.kind) {
      case "integer":
        return "number";
      case "blob":
        this.usesBlobs = true;
        return blobType;
      case "literal":
        if (typeof type.value === "string") return quote(type.value);
        return typeof type.value === "number" && !Number.isFinite(type.value) ? "number" : String(type.value);
      case "list":
        return `${this.#operand(type.item)}[]`;
      case "tuple": {
        const rest = type.rest === undefined ? [] : [`...${this.#operand(type.rest)}[]`];
        return `[${[...type.items.map((item) => this.#type(item)), ...rest].join(", ")}]`;
      }
      case "object":
        return this.#object(type);
      case "union":
        return [...new Set(type.options.map((option) => this.#type(option)))].join(" | ");
      case "intersection":
        return type.parts.map((part) => this.#operand(part)).join(" & ");
      case "ref":
        return type.name;
      default:
        return type.kind;
    }
  }

  #operand(type: Type): string {
    return type.kind === "union" || type.kind === "intersection" ? `(${this.#type(type)})` : this.#type(type);
  }

  #field(name: string, field: Field, optional: boolean): string {
    const doc = this.#documented ? comment(field.doc) : "";
    return `${doc && `${doc} `}${name}${optional ? "?" : ""}: ${this.#type(field.type)}`;
  }

  #object({ fields, rest }: ObjectType): string {
    const members = fields.map((field) => this.#field(key(field.name), field, !field.required));
    // An index signature must also fit every named field.
    if (rest !== undefined) members.push(`[key: string]: ${fields.length > 0 ? "unknown" : this.#type(rest)}`);
    return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
  }

  /** As a script writes the call, with types in place of values. */
  call({ path, positional, input, output }: ToolType): string {
    const args = positional.map((field) =>
      field.type.kind === "literal" ? this.#type(field.type) : this.#field(key(field.name), field, !field.required),
    );
    if (input.fields.length > 0 || input.rest !== undefined) args.push(this.#object(input));
    return `${path.join(".")}(${args.join(", ")}) // gives ${this.#type(output)}`;
  }

  /** A function's declaration, from the opening parenthesis on. */
  #parameters({ positional, input, output, immediate }: ToolType): string {
    const used = new Set<string>();
    const parameter = (wanted: string): string => {
      let name = wanted.replace(/[^\w$]/g, "_");
      while (!identifier.test(name) || reserved.has(name) || used.has(name)) name = `_${name}`;
      used.add(name);
      return name;
    };
    const needsInput = input.fields.some((field) => field.required);
    const lastRequired = needsInput ? positional.length : positional.findLastIndex((field) => field.required);
    const parameters = positional.map((field, i) => this.#field(parameter(field.name), field, i > lastRequired));
    if (input.fields.length > 0 || input.rest !== undefined) {
      parameters.push(`${parameter("args")}${needsInput ? "" : "?"}: ${this.#object(input)}`);
    }
    return `(${parameters.join(", ")}): ${immediate ? this.#type(output) : `Promise<${this.#type(output)}>`}`;
  }

  alias({ name, type, doc }: Alias): string[] {
    return [comment(doc), `type ${name} = ${this.#type(type)};`];
  }

  /** A declaration cannot have a dotted name, so the comment gives the call whole. */
  #tool(tool: ToolType, isExplicit: boolean): string[] {
    const { path, positional, input, doc = "", learned } = tool;
    const required = input.fields.filter((field) => field.required).map(({ name }) => key(name));
    const args = [
      ...positional.map(({ name }) => name),
      ...(required.length > 0 ? [`{ ${required.join(", ")} }`] : []),
    ];
    const caveat = learned ? " (The result type was seen in earlier calls, and may vary.)" : "";
    const name = path.at(-1)!;
    return [
      comment(`${path.join(".")}(${args.join(", ")}) ${doc}${caveat}`),
      reserved.has(name)
        ? `function $${name}${this.#parameters(tool)}; export { $${name} as ${name} };`
        : `${path.length === 1 ? "declare " : isExplicit ? "export " : ""}function ${name}${this.#parameters(tool)};`,
    ];
  }

  /** Namespaces are not nested, so a reader never has to put a path together. */
  namespace(home: string, tools: readonly ToolType[]): string[] {
    // One `export {}` in a namespace hides every member that is not exported in so many words.
    const isExplicit = tools.some(({ path }) => reserved.has(path.at(-1)!));
    const members = tools.flatMap((tool) => this.#tool(tool, isExplicit));
    return home === "" ? members : [`declare namespace ${home} {`, ...members, "}"];
  }
}

export function stubs({ tools, aliases }: Declarations): string {
  const printer = new Printer(true);
  const homes = new Map<string, ToolType[]>();
  for (const tool of tools) {
    const home = [...(reserved.has(tool.path[0]!) ? ["globalThis"] : []), ...tool.path.slice(0, -1)].join(".");
    if (!homes.get(home)?.push(tool)) homes.set(home, [tool]);
  }
  const lines = [
    ...aliases.flatMap((alias) => printer.alias(alias)),
    ...[...homes].flatMap(([home, members]) => printer.namespace(home, members)),
  ];
  if (printer.usesBlobs) lines.unshift(blobDeclaration);
  // As a module, its names cannot clash with TypeScript's global ones, such as `Comment` or `Event`.
  if (aliases.length > 0) lines.push("export {};");
  return `${lines.filter(Boolean).join("\n")}\n`;
}

export function signature(tool: ToolType): string {
  return new Printer(false).call(tool);
}
