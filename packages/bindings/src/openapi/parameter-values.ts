/** The values of parameters that a script did not give by name: defaults, and those in a raw request. */
import type { ValueMap } from "@tercet/core";
import { type Fields, listOf } from "../fields.js";
import { canonical } from "./credentials.js";
import { parseJson } from "./json.js";
import type { Parameter } from "./operations.js";
import type { Schemas } from "./schemas.js";

/** The parts of a request that an operation's arguments are read back from. The values in `path` are decoded. */
export type Sent = { path: Map<string, string>; query: URLSearchParams; headers: Map<string, string>; body: unknown };

export function typesOf(schema: unknown, schemas: Schemas): Set<unknown> {
  return new Set([...schemas.facets(schema)].flatMap(({ type }) => type ?? []));
}

/**
 * What is sent for a parameter that is left out. A server applies the default of an optional query parameter itself,
 * but a header's is often a version that it insists on.
 */
export function fallbackOf({ place, required, schema }: Parameter, schemas: Schemas): unknown {
  if (!required && place !== "header") return undefined;
  const facets = [...schemas.facets(schema, ["allOf"])];
  const only = (facet: Fields) => facet.const ?? (listOf(facet.enum).length === 1 ? listOf(facet.enum)[0] : undefined);
  const values = [...facets.map((facet) => facet.default), ...(required ? facets.map(only) : [])];
  return values.find((value) => value != null && value !== "");
}

/** A raw request's body as an operation's tool would be given it. */
export function bodySent(body: unknown): unknown {
  const text = body instanceof Uint8Array ? Buffer.from(body).toString() : body;
  if (typeof text !== "string") return body ?? undefined;
  try {
    return parseJson(text);
  } catch {
    return /^[^\s=]+=\S*$/.test(text) ? Object.fromEntries(new URLSearchParams(text)) : body;
  }
}

function typed(text: string, types: ReadonlySet<unknown>): unknown {
  if (types.has("boolean") && /^(true|false|1|0)$/i.test(text)) return /^(true|1)$/i.test(text);
  if (!(types.has("integer") || types.has("number")) || text.trim() === "" || !Number.isFinite(Number(text)))
    return text;
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}

/** The arguments that would make a request. Of a key that is given twice, servers take either, so there may be two. */
export function argumentsSent(parameters: ReadonlyMap<string, Parameter>, sent: Sent, schemas: Schemas): ValueMap[] {
  const [first, last]: [Fields, Fields] =
    sent.body === undefined ? [{}, {}] : [{ body: sent.body }, { body: sent.body }];
  let differ = false;
  for (const [key, { place, name, variable = "", schema, explode }] of parameters) {
    const inPath = place === "path" ? sent.path.get(variable)?.replaceAll("%2F", "/") : undefined;
    const single = place === "header" ? sent.headers.get(canonical(name)) : inPath;
    const texts = place === "query" ? sent.query.getAll(name) : single === undefined ? [] : [single];
    if (texts.length === 0) continue;
    const types = typesOf(schema, schemas);
    if (types.has("array")) {
      const items = typesOf([...schemas.facets(schema)].find((facet) => facet.items)?.items, schemas);
      const pieces = explode && place === "query" ? texts : texts.flatMap((text) => text.split(","));
      first[key] = last[key] = pieces.map((text) => typed(text, items));
    } else {
      [first[key], last[key]] = [typed(texts[0]!, types), typed(texts.at(-1)!, types)];
      differ ||= texts.length > 1;
    }
  }
  return (differ ? [first, last] : [first]) as ValueMap[];
}
