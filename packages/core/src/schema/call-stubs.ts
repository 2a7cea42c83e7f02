import { partsOf } from "./type-algebra.js";
import type { Declarations, Field, ToolType, Type } from "./type-model.js";

/** How a language writes a call. */
export type CallStyle = {
  /** Starts a comment that ends with its line. */
  comment: string;
  /** Its own words for `true`, `false`, and any kind of `Type`, such as `integer` or `object`. */
  words: Readonly<Record<string, string>>;
  /** A named argument. `quoted` is the name as a string on one line, for a name that the language cannot spell. */
  argument(name: string, value: string, quoted: string): string;
  /** A variable of this name, which may be a keyword. */
  positional(name: string): string;
  call(path: readonly string[], args: readonly string[]): string;
  /** The call in a form that parses and does nothing. */
  declaration(call: string): string;
};

/** Deeper types are shown as unknown: no reader could follow them. */
const maxDepth = 24;

const oneLine = (text = ""): string =>
  text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[\p{Cc}\u2028\u2029]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** The one kind that all of a type's values have, apart from null. */
function kindOf(type: Type): string {
  if (type.kind === "literal") return Number.isInteger(type.value) ? "integer" : typeof type.value;
  if (type.kind !== "union")
    return { tuple: "list", ref: "unknown", intersection: "object" }[type.kind as string] ?? type.kind;
  const [kind, another] = new Set(type.options.map(kindOf).filter((each) => each !== "null"));
  return another === undefined ? kind! : "unknown";
}

/** A line for each field that has a description, at any depth. */
function fieldDocs(type: Type, place: string): string[] {
  if (type.kind !== "object") return partsOf(type).flatMap((part) => fieldDocs(part, place));
  return type.fields.flatMap(({ name, type: inner, doc }) => [
    ...(oneLine(doc) ? [oneLine(`${place}${name}: ${doc}`)] : []),
    ...fieldDocs(inner, `${place}${name}.`),
  ]);
}

/**
 * A runtime's `stubs` and `signature`, for a language with no type checker to satisfy. A tool is shown as the call that
 * a script writes, with its required arguments. The rest is a comment, in a notation that looks like the data.
 */
export function callStubs(style: CallStyle): {
  stubs(declarations: Declarations): string;
  signature(tool: ToolType): string;
} {
  const word = (name: string): string => style.words[name] ?? name;

  function show(type: Type, depth = 0): string {
    if (depth > maxDepth) return word("unknown");
    const inner = (part: Type): string => show(part, depth + 1);
    switch (type.kind) {
      case "literal":
        return typeof type.value === "string" ? quote(type.value) : word(String(type.value));
      case "list":
        return `[${inner(type.item)}, ...]`;
      case "tuple":
        return `[${[...type.items.map(inner), ...(type.rest ? [inner(type.rest), "..."] : [])].join(", ")}]`;
      case "object": {
        const fields = type.fields.map((each) => `${quote(each.name)}${each.required ? "" : "?"}: ${inner(each.type)}`);
        return `{${[...fields, ...(type.rest ? [`${word("string")}: ${inner(type.rest)}`] : [])].join(", ")}}`;
      }
      case "union":
        return [...new Set(type.options.map(inner))].join(" | ");
      case "intersection":
        return type.parts.map((part) => (part.kind === "union" ? `(${inner(part)})` : inner(part))).join(" & ");
      case "ref":
        return type.name;
      default:
        return word(type.kind);
    }
  }

  /** The call, which parses, and the comment that says what the call cannot. */
  function describe({ path, positional, input, output }: ToolType): { call: string; comment: string } {
    const given = positional.slice(0, positional.findLastIndex(({ required }) => required) + 1);
    const needed = input.fields.filter(({ required }) => required);
    const isFixed = ({ type }: Field): boolean => /^"[\w -]*"$/.test(show(type));
    const args = [
      ...given.map((field) =>
        isFixed(field) ? show(field.type) : style.positional(field.name.replace(/\W|^\d|^$/g, "_")),
      ),
      ...needed.map(({ name, type }) => style.argument(name, word(kindOf(type)), quote(name))),
    ];
    const explained = [
      ...given.filter((field) => !isFixed(field)),
      ...needed.filter(({ type }) => show(type) !== word(kindOf(type))),
    ];
    const optional = [
      ...positional.slice(given.length).map(({ name, type }) => `${oneLine(name)} (${show(type)})`),
      ...input.fields.flatMap(({ name, type, required }) =>
        required ? [] : style.argument(name, show(type), quote(name)),
      ),
      ...(input.rest ? ["any other arguments"] : []),
    ];
    const notes = [
      ...explained.map(({ name, type }) => `${oneLine(name)} is ${show(type)}`),
      ...(optional.length > 0 ? [`optional: ${optional.join(", ")}`] : []),
      `gives ${show(output)}`,
    ];
    return { call: style.call(path, args), comment: `  ${style.comment} ${notes.join("; ")}` };
  }

  const comments = (lines: readonly string[]): string =>
    [...new Set(lines.filter(Boolean))].map((line) => `${style.comment} ${line}\n`).join("");

  function stub(tool: ToolType): string {
    const { call, comment } = describe(tool);
    const docs = [
      oneLine(tool.doc),
      ...fieldDocs({ kind: "object", fields: [...tool.positional, ...tool.input.fields] }, ""),
      ...fieldDocs(tool.output, "result."),
      tool.learned ? "The result type was seen in earlier calls, and may vary." : "",
    ];
    return `${comments(docs)}${style.declaration(call)}${comment}\n`;
  }

  return {
    stubs: ({ tools, aliases }) =>
      [
        ...aliases.map(({ name, type, doc }) =>
          comments([`${name} is ${show(type)}`, oneLine(doc), ...fieldDocs(type, "")]),
        ),
        ...tools.map(stub),
      ].join("\n"),
    signature: (tool) => Object.values(describe(tool)).join(""),
  };
}
