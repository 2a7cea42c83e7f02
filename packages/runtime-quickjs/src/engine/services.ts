import type { Value } from "@tercet/core/runtime";
import { explain, suspects } from "./explain.js";
import { collate, intl } from "./locale.js";

const urlParts = [
  "href",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

/** Percent signs and characters past ASCII. A host name is quadratic in them, and cannot be interrupted. */
const maxUrlEscapes = 16_384;

/** The parts of a URL after one of them is set; null if it is not a URL. */
function parseUrl(text: string, base: string | null, part?: (typeof urlParts)[number], value?: string): unknown {
  if (`${text}${base}${value}`.replace(/[\0-$&-~]+/g, "").length > maxUrlEscapes) return null;
  if (!URL.canParse(text, base ?? undefined)) return null;
  const url = new URL(text, base ?? undefined);
  if (part !== undefined && urlParts.includes(part)) url[part] = String(value);
  return Object.fromEntries([...urlParts, "origin" as const].map((name) => [name, url[name]]));
}

/** Pure functions from data to data, which the prelude would be slow or large to do itself. */
const services = new Map<unknown, (...args: never[]) => unknown>(
  Object.entries({
    explain,
    suspects,
    parseUrl,
    parseQuery: (query: string) => [...new URLSearchParams(query)],
    printQuery: (pairs: string[][]) => String(new URLSearchParams(pairs)),
    intl,
    collate,
  }),
);

/** Gives null for a question that fails. A script that tampers with builtins can make the prelude ask for anything. */
export function answer(question: Value): unknown {
  try {
    const [name, ...args] = question as Value[];
    return services.get(name)!(...(args as never[]));
  } catch (error) {
    if (error instanceof RangeError && error.message.includes("call stack")) throw error;
    return null;
  }
}
