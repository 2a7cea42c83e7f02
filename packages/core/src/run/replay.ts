import { readStep, settleMessage, startMessage, type Step } from "../abi/messages.js";
import type { Fault } from "../fault.js";
import type { Reply } from "../guest-port.js";
import type { PastScript, Version } from "../journal/past.js";
import { type Awaitable, sameBytes } from "../value.js";
import { canonical } from "./call-key.js";

/** Leaves out what differs between builds of a runtime: lines, and the wording of a fault. */
function essence(bytes: Uint8Array): string {
  const step = readStep(bytes);
  const end = step.state === "done" ? step.value : step.state === "failed" ? step.fault.code : null;
  return canonical([step.state, end, step.calls.map(({ id, path, args, named }) => [id, path, args, named])]);
}

function diverged(turn: number): Fault {
  return {
    code: "diverged",
    message: `the script did something else at step ${turn + 1} than when it was recorded, so it cannot go on`,
    hint: "resume the run with its source, which matches calls by tool and arguments",
  };
}

/** Where a replay ends: at a fault, at a step that got no answer, or with the next message to send. */
export type Replayed = { fault: Fault } | { step: Step } | { message: Uint8Array };

/** Takes a guest through the recorded steps of a script. `visit` gets each step with the guest's clock. */
export async function replayScript(
  { launch, steps, settles }: PastScript,
  { calls }: Version,
  send: (message: Uint8Array) => Awaitable<Reply>,
  visit?: (step: Step, firstCall: number, time: number) => void,
): Promise<Replayed> {
  const guestIds = new Map<number, number>();
  let message = startMessage(launch);
  for (const [turn, recorded] of steps.entries()) {
    const { bytes, fault } = await send(message);
    if (fault !== undefined) return { fault };
    if (!sameBytes(bytes!, recorded.bytes) && essence(bytes!) !== essence(recorded.bytes)) {
      return { fault: diverged(turn) };
    }
    const step = readStep(bytes!);
    for (const [index, { id }] of step.calls.entries()) guestIds.set(recorded.firstCall + index, id);
    visit?.(step, recorded.firstCall, settles[turn - 1]?.time ?? launch.time);
    const settle = settles[turn];
    if (settle === undefined) return { step };
    const batch = settle.ids.map((id) => ({ guestId: guestIds.get(id)!, outcome: calls.get(id)!.outcome }));
    message = settleMessage(settle.time, batch);
  }
  return { message };
}
