/**
 * A framework's approval says only "yes to tool call X", perhaps days later and in another process. It must count for
 * the pause that the person was shown, and for no later one, even if it is sent twice or someone decides elsewhere
 * meanwhile. So a call may ask only about a pause that the journal alone can tie to it:
 *
 * - the first pause of the run that it began,
 * - the pause that its `approval` argument names, or
 * - the pause that follows its own last decision.
 */
import { type CallRecord, type Decision, type RunEvidence, toJson } from "@tercet/core";
import type { Input } from "./input.js";
import { digestOf } from "./resend.js";

/** A pause that a call may ask about. `round` counts the pauses that the call has decided before it. */
export type Pause = { runId: string; awaiting: CallRecord[]; round: number; by: string };

/** Changes with every decision, and with whatever the run waits for. It is no secret: it only makes a framework ask. */
export async function nameOfPause({ awaiting, decisions }: RunEvidence): Promise<string> {
  const shown = toJson(awaiting.map(({ id, tool, args }) => [id, tool, args]));
  return (await digestOf(shown, decisions.length)).slice(0, 8);
}

export async function pauseFor(run: RunEvidence, input: Input, callId: string | undefined): Promise<Pause | undefined> {
  const { runId, awaiting, decisions, metadata } = run;
  if (callId === undefined || awaiting.length === 0) return undefined;
  const signature = `tool call ${callId}${input.approval ? ` (${input.approval})` : ""}, answer `;
  const pause = (round: number): Pause => ({ runId, awaiting, round, by: `${signature}${round + 1}` });
  const last = decisions.at(-1)?.by;
  if (last?.startsWith(signature)) return pause(Number(last.slice(signature.length)));
  if (input.runId !== undefined) return input.approval === (await nameOfPause(run)) ? pause(0) : undefined;
  return decisions.length === 0 && metadata?.toolCallId === callId && metadata.asks ? pause(0) : undefined;
}

/** One answer for all that waits. It counts only for the first pause that a call asks about. */
export const answering =
  (approve: boolean, reason?: string) =>
  ({ awaiting, round }: Pause): Decision[] | undefined =>
    round > 0 ? undefined : awaiting.map(({ id }) => (approve ? { id, approve } : { id, approve, reason }));
