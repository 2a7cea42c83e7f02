import { markJson, withIntegers } from "../mcp/exact-json.js";

/** `JSON.parse`, but an integer past 2^53 is a `bigint`. */
export function parseJson(text: string): unknown {
  const marked = markJson(text);
  if (marked === text) return JSON.parse(text);
  try {
    return withIntegers(JSON.parse(marked));
  } catch (error) {
    // The text as it was given fails at the true position.
    JSON.parse(text);
    throw error;
  }
}

/** A copy with every string changed, keys included. */
export function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapTexts(item, change)]));
}
