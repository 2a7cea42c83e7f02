import { outcomeBytes, outcomeValue } from "../abi/messages.js";
import type { Value } from "../value.js";

/** A copy of the harness's value in the form that a script would get it. Throws if it has no such form. */
export function asValue(value: unknown): Value {
  return value === undefined ? null : outcomeValue(outcomeBytes(true, value));
}
