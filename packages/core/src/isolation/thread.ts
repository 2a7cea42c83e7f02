// What a pool and its threads say to each other, and how a thread answers. Node and browsers each supply the transport.
import { type Fault, messageOf } from "../fault.js";
import type { Reply } from "../guest-port.js";
import type { Runtime } from "../guest/runtime.js";
import { watchLoading } from "../timing.js";
import { InstancePool } from "./instance-pool.js";

/** A thread first gives its engine's hash or an error. Later it says when it starts and stops loading more code. */
export type ThreadStatus = { hash: string } | { error: string } | { loading: boolean };

/**
 * Forget the guests in `drops`, then send `messages` to guest `id` within one budget. All but the last message are the
 * guest's past, for a guest that is new to this thread.
 */
export type ThreadRequest = [drops: number[], id: number, messages: Uint8Array[], ...BudgetList];
type BudgetList = [timeMs: number, memoryBytes: number, outputBytes: number, messageBytes: number];

export type ThreadReply = [emitted: Uint8Array[], bytes: Uint8Array | null, fault: Fault | null];

/** The pool's line to one worker or child process. */
export interface Channel {
  /** Gives the reply if it came at once; otherwise the listener gets it. */
  ask(request: ThreadRequest): ThreadReply | undefined;
  /** Asks the step in progress to end, where the channel has a way to. */
  cancel(): void;
  kill(): Promise<void>;
}

export interface ChannelListener {
  status(status: ThreadStatus): void;
  replied(reply: ThreadReply): void;
  died(reason: string): void;
}

export async function handle(
  pool: InstancePool,
  request: ThreadRequest,
  cancelled: () => boolean,
): Promise<ThreadReply> {
  const [drops, id, messages, timeMs, memoryBytes, outputBytes, messageBytes] = request;
  for (const dropped of drops) pool.drop(dropped);
  const deadline = performance.now() + timeMs;
  let reply: Reply = { emitted: [] };
  for (let i = 0; i < messages.length; i++) {
    const past = i < messages.length - 1;
    const left = deadline - performance.now();
    const budget = { timeMs: left, memoryBytes, outputBytes: past ? Infinity : outputBytes, messageBytes };
    reply = await pool.send(id, messages[i]!, budget, cancelled);
    if (past && reply.fault !== undefined) return [[], null, reply.fault];
  }
  return [reply.emitted, reply.bytes ?? null, reply.fault ?? null];
}

export async function load(
  guest: Runtime["guest"],
  report: (status: ThreadStatus) => void,
): Promise<InstancePool | void> {
  const pool = await InstancePool.load(guest).catch((error: unknown) => void report({ error: messageOf(error) }));
  if (pool) report({ hash: pool.hash });
  watchLoading((loading) => report({ loading }));
  return pool;
}
