import type { Declarations, Field, ObjectType, ToolType, Type } from "@tercet/core/runtime";
import { isName, signature, words } from "./signature.js";

/** Deeper types are shown as `Any`, since Python's parsers bound the nesting of brackets. */
const maxDepth = 24;

const oneLine = (text = ""): string =>
  text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

const quote = (text: string): string =>
  JSON.stringify(text.toWellFormed()).replace(
    /[\p{Cc}\u2028\u2029]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const comment = (text?: string): string[] => (oneLine(text) ? [`# ${oneLine(text)}`] : []);

const indent = (line: string): string => `  ${line}`;

const capitalised = (text: string): string =>
  text.replace(/(?:^|[^A-Za-z0-9]+)([A-Za-z0-9]?)/g, (_, first: string) => first.toUpperCase()).slice(0, 40);

/** Type checkers take a parameter that starts with two underscores as positional. */
const isKeyword = (name: string): boolean => isName(name) && !name.startsWith("__");

const blob = 'Blob = TypedDict("Blob", {"id": str, "mediaType": str, "size": int})';

type Entry = { text: string; doc?: string | undefined };

/** On one line, unless there are descriptions to show. */
function bracketed(open: string, entries: Entry[], close: string): string[] {
  if (!entries.some(({ doc }) => oneLine(doc))) return [open + entries.map(({ text }) => text).join(", ") + close];
  return [open, ...entries.map(({ text, doc }) => indent([`${text},`, ...comment(doc)].join("  "))), close];
}

/** A `.pyi` file. A namespace is a class, and an object's type is a `TypedDict` that is named after its place. */
class StubFile {
  readonly #imports = new Set<string>();
  readonly #definitions: string[] = [];
  readonly #taken: Set<string>;
  readonly #shapes = new Map<string, string>();
  /** Inside a class, a tool named `list` hides the type of that name. */
  #members = new Set<string>();

  constructor({ tools, aliases }: Declarations) {
    const reserved = "Any Blob Literal Never None NotRequired True False TypeAlias TypedDict Unpack".split(" ");
    this.#taken = new Set([...reserved, ...aliases.map(({ name }) => name), ...tools.flatMap(({ path }) => path)]);
    for (const { name, type, doc } of aliases) {
      if (type.kind === "object" && type.fields.length > 0) this.#typedDict(name, type, 0, doc);
      else this.#define([...comment(doc), `${name}: ${this.#typing("TypeAlias")} = ${this.#type(type, name)}`]);
    }
    this.#define(this.#namespace(tools, 0));
  }

  toString(): string {
    return `${[...[...this.#imports].sort(), ...this.#definitions].join("\n")}\n`;
  }

  #define(lines: string[]): void {
    for (const line of lines) this.#definitions.push(line);
  }

  #imported(module: "builtins" | "typing", name: string): string {
    if (this.#members.has(name)) this.#imports.add(`from ${module} import ${name} as _${name}_`);
    else if (module === "typing") this.#imports.add(`from typing import ${name}`);
    return this.#members.has(name) ? `_${name}_` : name;
  }

  #typing = (name: string): string => this.#imported("typing", name);
  #builtin = (name: string): string => this.#imported("builtins", name);

  #defined(name: string): string {
    if (!this.#members.has(name)) return name;
    const line = `_${name}_ = ${name}`;
    if (!this.#definitions.includes(line)) this.#define([line]);
    return `_${name}_`;
  }

  #typedDict(name: string, { fields }: ObjectType, depth: number, doc?: string): void {
    const entries = fields.map((field) => {
      const type = this.#type(field.type, name + capitalised(field.name), depth + 1);
      const text = `${quote(field.name)}: ${field.required ? type : `${this.#typing("NotRequired")}[${type}]`}`;
      return { text, doc: field.doc };
    });
    this.#imports.add("from typing import TypedDict");
    this.#define([...comment(doc), ...bracketed(`${name} = TypedDict("${name}", {`, entries, "})")]);
  }

  #shape(type: ObjectType, wanted: string, depth: number): string {
    const key = JSON.stringify(type.fields);
    let name = this.#shapes.get(key);
    if (name === undefined) {
      const stem = wanted.slice(-60).replace(/^[^A-Z]*/, "") || "Shape";
      name = stem;
      for (let n = 2; this.#taken.has(name); n++) name = `${stem}${n}`;
      this.#taken.add(name);
      this.#shapes.set(key, name);
      this.#typedDict(name, type, depth);
    }
    return name;
  }

  #type(type: Type, place: string, depth = 0): string {
    const inner = (part: Type): string => this.#type(part, place, depth + 1);
    if (depth > maxDepth) return this.#typing("Any");
    switch (type.kind) {
      case "unknown":
      case "intersection":
        return this.#typing("Any");
      case "never":
        return this.#typing("Never");
      case "null":
        return "None";
      case "blob":
        this.#imports.add("from typing import TypedDict");
        if (!this.#definitions.includes(blob)) this.#define([blob]);
        return this.#defined("Blob");
      case "literal":
      case "union":
        return this.#union(type.kind === "union" ? type.options : [type], inner);
      case "list":
        return `${this.#builtin("list")}[${inner(type.item)}]`;
      case "tuple": {
        const items = [...type.items, ...(type.rest ? [type.rest] : [])];
        return `${this.#builtin("list")}[${items.length > 0 ? this.#union(items, inner) : this.#typing("Never")}]`;
      }
      case "object":
        if (type.fields.length > 0) return this.#shape(type, place, depth);
        return `${this.#builtin("dict")}[${this.#builtin("str")}, ${inner(type.rest ?? { kind: "unknown" })}]`;
      case "ref":
        return this.#defined(type.name);
      default:
        return this.#builtin(words[type.kind as keyof typeof words]);
    }
  }

  #union(options: Type[], show: (type: Type) => string): string {
    const values: string[] = [];
    const others = new Set<string>();
    for (const option of options) {
      if (option.kind !== "literal") others.add(show(option));
      else if (typeof option.value === "string") values.push(quote(option.value));
      else if (typeof option.value === "boolean") values.push(words[`${option.value}`]);
      else if (Number.isSafeInteger(option.value)) values.push(String(option.value));
      else others.add(this.#builtin("float"));
    }
    return [...(values.length > 0 ? [`${this.#typing("Literal")}[${values.join(", ")}]`] : []), ...others].join(" | ");
  }

  #function(name: string, tool: ToolType): string[] {
    const { positional, input, output } = tool;
    const place = capitalised(name);
    const used = new Set(input.fields.map((field) => field.name));
    const freeName = (wanted: string): string => {
      let free = wanted.replace(/\W/g, "_").replace(/^[\d_]*/, "") || "argument";
      while (!isName(free) || used.has(free)) free += "_";
      used.add(free);
      return free;
    };
    const parameter = (shown: string, field: Field, required = field.required): Entry => ({
      text: `${shown}: ${this.#type(field.type, place + capitalised(field.name))}${required ? "" : " = ..."}`,
      doc: field.doc,
    });
    const lastRequired = positional.findLastIndex((field) => field.required);
    const entries = positional.map((field, i) => parameter(freeName(field.name), field, i <= lastRequired));
    if (input.fields.every((field) => isKeyword(field.name))) {
      if (input.fields.length > 0) entries.push({ text: "*" });
      entries.push(...input.fields.map((field) => parameter(field.name, field)));
      if (input.rest) entries.push({ text: `**${freeName("more")}: ${this.#type(input.rest, `${place}More`)}` });
    } else {
      const shape = this.#shape(input, `${place}Arguments`, 0);
      entries.push({ text: `**${freeName("arguments")}: ${this.#typing("Unpack")}[${shape}]` });
    }
    return [
      ...comment(tool.doc),
      ...comment(tool.learned ? "The result type was seen in earlier calls, and may vary." : ""),
      `# ${signature(tool)}`,
      ...(tool.path.length > 1 ? [`@${this.#builtin("staticmethod")}`] : []),
      ...bracketed(`def ${name}(`, entries, `) -> ${this.#type(output, `${place}Result`)}: ...`),
    ];
  }

  #namespace(tools: ToolType[], level: number): string[] {
    const groups = new Map<string, ToolType[]>();
    for (const tool of tools) {
      const name = tool.path[level]!;
      groups
        .set(name, groups.get(name) ?? [])
        .get(name)!
        .push(tool);
    }
    const members = new Set(groups.keys());
    return [...groups].flatMap(([segment, group]) => {
      // A keyword cannot be declared. With an underscore after it, a call still finds the tool.
      let name = segment;
      while (!isName(name) || (name !== segment && members.has(name))) name += "_";
      if (group[0]!.path.length > level + 1)
        return [`class ${name}:`, ...this.#namespace(group, level + 1).map(indent)];
      this.#members = members;
      return this.#function(name, group[0]!);
    });
  }
}

export const stubs = (declarations: Declarations): string => String(new StubFile(declarations));
