/**
 * The AI SDK and the Agents SDK do not call a tool that the person denied. They tell the model only that, though the script
 * may have made writes before its pause. So the next script is the first chance to end that run, and to name its writes.
 */
import type { Scope } from "@tercet/core";
import { endJoining, isCounter } from "./resend.js";

/** Cancels the runs whose first pause was denied. If they made writes, gives what to tell the model in place of a result. */
export async function endDenied(scope: Scope, wasDenied: (callId: string) => boolean): Promise<string | undefined> {
  const reports: string[] = [];
  for (const { runId, metadata } of await scope.runs({ status: "paused" })) {
    const id = metadata?.toolCallId;
    // A denial of `call_0` may be about any earlier call.
    if (!metadata?.asks || typeof id !== "string" || isCounter(id) || !wasDenied(id)) continue;
    const run = await scope.inspect(runId);
    if (run.decisions.length > 0) continue;
    const { report } = await scope.cancel(runId, { by: `the denial of tool call ${id}` });
    await endJoining(scope, run);
    if (run.calls.some(({ write, status }) => write && (status === "ok" || status === "unknown"))) reports.push(report);
  }
  if (reports.length === 0) return undefined;
  const why = "This script was not run, because the one that the person denied had already made writes:";
  return [why, ...reports, "Send this script again, without any write that it would repeat."].join("\n");
}
