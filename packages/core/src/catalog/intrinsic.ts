import type { Tool } from "../tool.js";
import type { ValueMap } from "../value.js";

/** The key under which an intrinsic has its work. No package exports it, so no binding's tool can have it. */
export const perform = Symbol("perform");

/** A tool of the sandbox itself, which reaches into the run. Those that only read skip the policy and the queue. */
export type Intrinsic<Call = unknown> = Tool & {
  [perform](args: ValueMap, call: Call): unknown;
  role?: "script" | "sleep";
};

export function isIntrinsic(tool: Tool): tool is Intrinsic {
  return perform in tool;
}
