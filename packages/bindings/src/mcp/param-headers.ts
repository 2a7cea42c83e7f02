/** Over HTTP, the 2026 protocol repeats in `Mcp-Param-*` headers the arguments that a schema marks with `x-mcp-header`. */
import { unmarkInteger } from "./exact-json.js";
import { type Fields, fieldsOf, isFields } from "../fields.js";

type Mark = { header: unknown; type: unknown; path: string[] | undefined };

/** Keywords that hold data, where the same key is no mark. */
const dataKeywords: ReadonlySet<string> = new Set(["const", "default", "enum", "examples"]);

/** `path` is undefined under anything but a chain of `properties`. */
function marksIn(schema: unknown, path: string[] | undefined): Mark[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([keyword, value]): Mark[] => {
    if (keyword === "x-mcp-header") return [{ header: value, type: (schema as Fields).type, path }];
    if (keyword !== "properties") return dataKeywords.has(keyword) ? [] : marksIn(value, undefined);
    return Object.entries(fieldsOf(value)).flatMap(([name, child]) => marksIn(child, path && [...path, name]));
  });
}

/** Why a client must not call a tool with this input schema, if it must not. */
export function headerProblem(schema: unknown): string | undefined {
  const seen = new Set<string>();
  for (const { header, type, path } of marksIn(schema, [])) {
    const mark = `its x-mcp-header ${JSON.stringify(header)}`;
    if (typeof header !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(header)) return `${mark} is not a header's name`;
    if (!path?.length || !(type === "string" || type === "integer" || type === "boolean")) {
      return `${mark} is not on a string, integer or boolean property`;
    }
    if (seen.has(header.toLowerCase())) return `${mark} is used twice`;
    seen.add(header.toLowerCase());
  }
  return undefined;
}

export function paramHeaders(schema: unknown, args: unknown): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const { header, path = [] } of marksIn(schema, [])) {
    const value = path.reduce((within, name) => fieldsOf(within)[name], args);
    if (value == null || isFields(value)) continue;
    const text = String(typeof value === "string" ? unmarkInteger(value) : value);
    const isPlain = /^[!-~]([\t -~]*[!-~])?$/.test(text) && !/^=\?base64\?.*\?=$/.test(text);
    headers[`Mcp-Param-${String(header)}`] = isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
  }
  return headers;
}
