import { type Blobs, toJson } from "@tercet/core";
import { type Fields, fieldsOf, invalid, isBinary, isFields, own, textOf } from "../fields.js";
import { bytesType, essenceOf, formType, isJson, isText, typeAmong } from "./media-types.js";
import { filenameFor, multipart, type Part } from "./multipart.js";
import { type Format, formatOf } from "./operations.js";
import { mediaTypeOf, type Payload, payloadOf } from "./payload.js";
import { joinPairs, pairsOf, scalarText, verbatim } from "./styles.js";

/** One way to send a body. `raw` takes text or bytes as they are, as any one of `types`. */
export type Encoding = {
  kind: "json" | "form" | "multipart" | "raw";
  types: readonly string[];
  /** The spec's Encoding Objects, by field. */
  fields?: Fields;
  /** The fields of a multipart body that are files even when they are given as text. */
  files?: ReadonlySet<string>;
};

export function kindOf(mediaType: string): Encoding["kind"] {
  const type = essenceOf(mediaType);
  return isJson(type) ? "json" : type === formType ? "form" : type.startsWith("multipart/") ? "multipart" : "raw";
}

/** The base64 of a larger blob comes near the longest string that an engine can hold. */
const maxInlineBytes = 256 << 20;

/** For where only text can go: blobs and bytes become base64. */
async function withBase64(value: unknown, blobs: Blobs): Promise<unknown> {
  if (typeof value === "number" && !Number.isFinite(value)) throw invalid(`the body cannot hold ${value}`);
  if (typeof value !== "object" || value === null) return value;
  if (isBinary(value)) {
    if (!(value instanceof Uint8Array) && value.size > maxInlineBytes) {
      throw invalid(`a blob goes into this body as base64, which holds at most ${maxInlineBytes} bytes`);
    }
    return Buffer.from(value instanceof Uint8Array ? value : await blobs.read(value)).toString("base64");
  }
  const entries: [string, unknown][] = Object.entries(value);
  for (const entry of entries) {
    if (typeof entry[1] === "object" || !Number.isFinite(entry[1])) entry[1] = await withBase64(entry[1], blobs);
  }
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Undefined if the spec gives the field no style, so that its type decides. */
function styled(name: string, encoding: Fields): Format | undefined {
  const stated = ["style", "explode", "allowReserved"].some((key) => encoding[key] !== undefined);
  return stated ? formatOf(name, encoding, "query") : undefined;
}

function formText(body: Fields, encodings: Fields): string {
  const pairs = Object.entries(body).flatMap(([name, value]) => {
    const encoding = fieldsOf(own(encodings, name));
    const whole = isFields(value) || (typeof value !== "string" && isJson(textOf(encoding.contentType)));
    const plain = { name, style: "form", explode: true, mediaType: whole ? "application/json" : undefined };
    return pairsOf(styled(name, encoding) ?? plain, value);
  });
  return joinPairs(pairs);
}

async function partsOf(
  body: Fields,
  { fields = {}, files }: Encoding,
  filenames: Fields,
  blobs: Blobs,
): Promise<Part[]> {
  const parts: Part[] = [];
  for (const [name, value] of Object.entries(body)) {
    const encoding = fieldsOf(own(fields, name));
    const ranges = textOf(encoding.contentType)
      .split(/\s*,\s*/)
      .filter(Boolean);
    const items: unknown[] = [value].flat().filter((item) => item !== null);
    const given = [own(filenames, name)].flat();
    const isFile = (item: unknown) => isBinary(item) || (typeof item === "string" && files?.has(name) === true);
    const format = items.some(isFile) ? undefined : styled(name, encoding);
    if (format !== undefined) {
      for (const [key, content] of pairsOf(format, await withBase64(value, blobs), verbatim))
        parts.push({ name: key, content });
      continue;
    }
    const asOneDocument = Array.isArray(value) && ranges.some(isJson) && !items.some(isFile);
    for (const [index, item] of (asOneDocument ? [value] : items).entries()) {
      if (isFile(item)) {
        const type = typeAmong(ranges, mediaTypeOf(item)) ?? (typeof item === "string" ? "text/plain" : bytesType);
        const filename = textOf(given[index]) || filenameFor(name, type);
        parts.push({ name, content: item as Part["content"], type, filename });
      } else {
        const type = typeAmong(ranges, undefined) ?? (typeof item === "object" ? "application/json" : undefined);
        parts.push({ name, content: scalarText(await withBase64(item, blobs), `body.${name}`), type });
      }
    }
  }
  return parts;
}

export async function encodeBody(
  body: unknown,
  encoding: Encoding,
  blobs: Blobs,
  filenames: Fields = {},
): Promise<Payload> {
  const { kind, types } = encoding;
  if (kind === "json") {
    return payloadOf(typeAmong(types, undefined) ?? "application/json", [toJson(await withBase64(body, blobs))], blobs);
  }
  if (kind === "multipart" && isFields(body)) {
    return multipart(types[0]!, await partsOf(body, encoding, filenames, blobs), blobs);
  }
  if (kind === "form" && isFields(body)) {
    return payloadOf(types[0]!, [formText((await withBase64(body, blobs)) as Fields, encoding.fields ?? {})], blobs);
  }
  if (kind === "multipart" || (typeof body !== "string" && !isBinary(body))) {
    throw invalid(`body must be ${kind === "raw" ? "text or a blob" : "an object"}, to be sent as ${types[0]}`);
  }
  const natural =
    typeof body === "string" ? types.find((type) => isText(type) && !type.includes("*")) : mediaTypeOf(body);
  return payloadOf(typeAmong(types, natural) ?? (typeof body === "string" ? "text/plain" : bytesType), [body], blobs);
}
