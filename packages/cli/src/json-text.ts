import { TercetError, type Value } from "@tercet/core";
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** JSON as people type it: with comments and trailing commas. Integers past 2^53 become `bigint`. */
export function parseJson(text: string, name: string, firstLine = 1): Value {
  if (text.trim() === "") throw new TercetError("usage", `${name} is empty`);
  const refuse = (offset: number, problem: string, hint?: string) => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const place = `${name}:${firstLine + lines.length - 1}:${(lines.at(-1)?.length ?? 0) + 1}`;
    return new TercetError("usage", `${place}: ${problem}`, { hint });
  };
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    throw refuse(0, "not valid JSON: it nests too deeply");
  }
  const [error] = errors;
  if (error !== undefined) {
    const problem = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw refuse(error.offset, `not valid JSON: ${problem}`, hintFor(problem, text.slice(error.offset)));
  }
  const valueOf = (node: Node): Value => {
    const { type, offset, length, children = [] } = node;
    if (type === "array") return children.map(valueOf);
    if (type === "object") {
      const fields = new Map<string, Value>();
      for (const property of children) {
        const [key, value] = property.children as [Node, Node];
        // The later one would replace the earlier in silence, and a deny rule might go with it.
        if (fields.has(key.value) && key.value !== "//") throw refuse(key.offset, `"${key.value}" is given twice`);
        fields.set(key.value, valueOf(value));
      }
      return Object.fromEntries(fields);
    }
    const isLarge = type === "number" && !Number.isSafeInteger(node.value);
    const digits = isLarge ? text.slice(offset, offset + length) : "";
    return /^-?\d+$/.test(digits) ? BigInt(digits) : node.value;
  };
  return valueOf(tree as Node);
}

function hintFor(problem: string, rest: string): string | undefined {
  if (rest.slice(0, 8).includes("\0")) return "the file looks like UTF-16; save it as UTF-8";
  if (/^[“”‘’']/.test(rest)) return 'JSON takes only straight double quotes (")';
  if (rest.startsWith("```")) return "remove the Markdown fence";
  if (rest.startsWith("\u00a0")) return "replace the no-break spaces, which come from web pages, with plain ones";
  if (problem === "invalid symbol") return "put names and text in double quotes";
  if (/escape|unicode/.test(problem)) return "write each backslash in a path twice, or use forward slashes";
  return undefined;
}
