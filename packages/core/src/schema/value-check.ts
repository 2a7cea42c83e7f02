import type { JsonSchema } from "../tool.js";

/**
 * Compiles a JSON Schema, which may be a script's own, to a function that lists what is wrong with a value. It repairs
 * nothing, and allows whatever keys the schema allows. Throws `invalid_arguments` if the schema is broken, and
 * `usage` if the host forbids `eval` and the schema needs it.
 */
export async function valueChecker(schema: JsonSchema): Promise<(value: unknown) => string[]> {
  return (await import("./value-problems.js")).problemFinder(schema);
}
