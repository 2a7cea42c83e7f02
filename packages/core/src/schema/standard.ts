import type { StandardSchemaV1 } from "@standard-schema/spec";
import { platform } from "#platform";
import { messageOf } from "../fault.js";
import type { Awaitable } from "../value.js";
import { anything, type Node, reachable } from "./node.js";

/** Never throws or rejects, and any promise that it gives is this realm's. */
export type Validate = (value: unknown) => Awaitable<StandardSchemaV1.Result<unknown>>;

/** No pattern can backtrack for long over text this short. */
const harmlessLength = 16;
const baseMs = 100;
const charactersPerMs = 2_000;

/** The length of all text in the value that is long enough to be a danger. */
function textLength(value: unknown): number {
  if (typeof value === "string") return value.length > harmlessLength ? value.length : 0;
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return 0;
  return Object.entries(value).reduce((sum, [key, part]) => sum + textLength(key) + textLength(part), 0);
}

/** A library matches its patterns on the host's own engine, which backtracks, so that work gets a time limit. */
export function validatorOf(schema: StandardSchemaV1, root: Node): Validate {
  const mayMatch =
    root === anything || [...reachable(root)].some(({ raw }) => raw.pattern ?? raw.allOf ?? raw.patternProperties);
  const failure = (error: unknown) => ({ issues: [{ message: messageOf(error), threw: true }] });
  return (value) => {
    const validate = () => schema["~standard"].validate(value);
    const length = mayMatch ? textLength(value) : 0;
    try {
      const result = length === 0 ? validate() : platform.withinTime(baseMs + length / charactersPerMs, validate);
      return "then" in result ? Promise.resolve(result).catch(failure) : result;
    } catch (error) {
      return failure(error);
    }
  };
}
