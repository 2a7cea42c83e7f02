import { toJson } from "@tercet/core";
import { invalid, isBinary, isFields } from "../fields.js";
import { isJson } from "./media-types.js";
import type { Format } from "./operations.js";

/** A name and a value as they go on the wire. */
export type Pair = [name: string, value: string];

type Escape = (text: string) => string;

const delimiters: Readonly<Record<string, string>> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

export const verbatim: Escape = (text) => text;

/** Percent-encodes all but the unreserved characters. */
export function encode(text: string): string {
  if (!text.isWellFormed()) throw invalid("a URL or form cannot hold text with half of a surrogate pair");
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** For `allowReserved`. What would end the value or start another parameter is encoded all the same. */
function encodeLightly(text: string): string {
  return encode(text)
    .replace(/%(3A|2F|3F|40|21|24|28|29|2A|2C|3D|5B|5D)/g, decodeURIComponent)
    .replace(/%25(?=[\da-f]{2})/gi, "%");
}

/** One value. No style says how to nest, so what is nested is JSON. */
export function scalarText(value: unknown, name: string): string {
  if (isBinary(value)) throw invalid(`${name} cannot be a blob or bytes`, "give text here");
  if (typeof value === "number" && !Number.isFinite(value)) throw invalid(`${name} cannot be ${value}`);
  return value === null ? "" : typeof value === "object" ? toJson(value) : String(value);
}

/** A list's items or an object's entries, escaped. A null has no spelling, and is left out. */
function piecesOf({ name, mediaType }: Format, given: unknown, escape: Escape): { items: string[]; entries?: Pair[] } {
  const value = mediaType !== undefined && isJson(mediaType) ? toJson(given) : given;
  const text = (item: unknown) => escape(scalarText(item, name));
  if (mediaType !== undefined) return { items: [text(value)] };
  if (!isFields(value))
    return { items: (Array.isArray(value) ? value : [value]).filter((item) => item !== null).map(text) };
  const entries = Object.entries(value).flatMap(([key, item]): Pair[] =>
    item === null ? [] : [[escape(key), text(item)]],
  );
  return { items: entries.flat(), entries };
}

/** A parameter in a path or a header. */
export function inlineText(format: Format, value: unknown, escape: Escape): string {
  const { style, explode } = format;
  const { items, entries } = piecesOf(format, value, escape);
  const exploded = explode ? (entries?.map((entry) => entry.join("=")) ?? items) : undefined;
  if (style === "label") return `.${exploded?.join(".") ?? items.join(",")}`;
  if (style === "matrix") {
    const named = (text: string) => (text === "" ? escape(format.name) : `${escape(format.name)}=${text}`);
    return `;${exploded === undefined ? named(items.join(",")) : (entries ? exploded : items.map(named)).join(";")}`;
  }
  return (exploded ?? items).join(style in delimiters ? escape(delimiters[style]!) : ",");
}

/** A parameter in a query, a cookie or a form. */
export function pairsOf(format: Format, value: unknown, escape: Escape = encode): Pair[] {
  const { name, style, explode, mediaType } = format;
  const escapeValue = format.allowReserved && escape === encode ? encodeLightly : escape;
  if (value === null || value === undefined) return [];
  if (style === "deepObject" && mediaType === undefined) {
    return deepPairs(name, value).map(([key, text]) => [escape(key), escapeValue(text)]);
  }
  const { items, entries } = piecesOf(format, value, escapeValue);
  if (explode)
    return (
      entries?.map(([key, text]) => [key.replaceAll("=", escape("=")), text]) ??
      items.map((item) => [escape(name), item])
    );
  return [[escape(name), items.join(style in delimiters ? escape(delimiters[style]!) : ",")]];
}

/** The standard defines one level. Deeper ones follow the servers that take them: `a[b][0]=c`. */
function deepPairs(name: string, value: unknown): Pair[] {
  if (value === null) return [];
  if (!Array.isArray(value) && !isFields(value)) return [[name, scalarText(value, name)]];
  return Object.entries(value).flatMap(([key, item]) => deepPairs(`${name}[${key}]`, item));
}

export const joinPairs = (pairs: readonly Pair[], separator = "&"): string =>
  pairs.map((pair) => pair.join("=")).join(separator);
