import type { Decision, Policy } from "../api.js";
import type { Entry } from "../catalog/catalog.js";
import { messageOf } from "../fault.js";
import type { Awaitable, Value } from "../value.js";
import type { Call } from "./call.js";

/** What becomes of a valid call. */
export type Ruling =
  | { do: "run" | "plan" }
  | { do: "hold" | "deny"; reason: string }
  /** A person says that a call of unknown outcome went through. */
  | { do: "answer"; value: Value };

type Answer = Awaited<ReturnType<Policy>>;

const go: Ruling = { do: "run" };

export function isSafeToRepeat({ tool, info }: Entry): boolean {
  return !info.write || (tool.trusted !== false && info.annotations.idempotentHint === true);
}

function rule(call: Call, entry: Entry, answer: Answer, decision: Decision | undefined): Ruling {
  const { verdict, reason } =
    typeof answer === "object" && answer !== null ? answer : { verdict: answer, reason: undefined };
  const { run, record } = call;
  if (verdict === "deny") return { do: "deny", reason: reason ?? "the policy does not allow it" };
  if (verdict !== "allow" && verdict !== "ask") {
    return { do: "deny", reason: `the policy answered ${String(verdict)}, not allow, ask or deny` };
  }
  if (record.write && run.origin.dryRun) return { do: "plan" };
  if (decision !== undefined) return go;
  if (record.status === "unknown") {
    return isSafeToRepeat(entry) ? go : { do: "hold", reason: "it was started, and may or may not have happened" };
  }
  const doubt = record.reason ?? (record.write ? run.inheritance?.doubt(record) : undefined);
  if (doubt !== undefined) return { do: "hold", reason: doubt };
  return verdict === "ask" && !run.origin.confirm ? { do: "hold", reason: reason ?? "it needs approval" } : go;
}

/** Weighs a person's decision, the policy and the run's past. The policy can deny even what was approved. */
export function authorize(call: Call, entry: Entry, decision: Decision | undefined): Awaitable<Ruling> {
  if (decision !== undefined && "result" in decision) return { do: "answer", value: decision.result };
  if (decision !== undefined && "approve" in decision && !decision.approve)
    return { do: "deny", reason: decision.reason ?? "it was not approved" };
  const { id: runId, scope } = call.run;
  if (scope.policy === undefined) return rule(call, entry, "allow", decision);
  const failed = (error: unknown): Ruling => ({ do: "deny", reason: `the policy failed: ${messageOf(error)}` });
  try {
    const answer = scope.policy({ ...entry.info, args: call.record.args, runId, user: scope.user });
    if (answer instanceof Promise) return answer.then((given) => rule(call, entry, given, decision), failed);
    return rule(call, entry, answer, decision);
  } catch (error) {
    return failed(error);
  }
}
