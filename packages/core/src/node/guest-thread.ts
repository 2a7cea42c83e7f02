// The entry point of a pool's worker or child process.
import { isMainThread, type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Fault, messageOf } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import { InstancePool } from "../isolation/instance-pool.js";
import type { Reply } from "../guest-port.js";
import { SharedPort } from "./shared-port.js";

/** A thread's first message. */
export type LoadOutcome = { hash: string } | { error: string };

export type WorkerData = { guest: Runtime["guest"]; shared: SharedArrayBuffer; port: MessagePort };

/**
 * Forget the guests in `drops`, then send `messages` to guest `id` within one budget. All but the last message are the
 * guest's past, for a guest that is new to this thread.
 */
export type ThreadRequest = [drops: number[], id: number, messages: Uint8Array[], ...BudgetList];
type BudgetList = [timeMs: number, memoryBytes: number, outputBytes: number, messageBytes: number];

export type ThreadReply = [emitted: Uint8Array[], bytes: Uint8Array | null, fault: Fault | null];

async function handle(pool: InstancePool, request: ThreadRequest, cancelled: () => boolean): Promise<ThreadReply> {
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

async function load(guest: Runtime["guest"], report: (outcome: LoadOutcome) => void): Promise<InstancePool | void> {
  const pool = await InstancePool.load(guest).catch((error: unknown) => void report({ error: messageOf(error) }));
  if (pool) report({ hash: pool.hash });
  return pool;
}

async function serveAsWorker({ guest, shared, port }: WorkerData): Promise<void> {
  const pool = await load(guest, (outcome) => parentPort!.postMessage(outcome));
  if (!pool) return;
  const host = new SharedPort<ThreadReply, ThreadRequest>(shared, port);
  const cancelled = (): boolean => host.cancelled();
  for (;;) {
    pool.wipeSpares();
    host.wait();
    if (host.answer(await handle(pool, host.read(), cancelled))) parentPort!.postMessage(null);
  }
}

async function serveAsProcess(guest: Runtime["guest"]): Promise<void> {
  // Ctrl-C reaches the whole process group, but it is the host that decides what ends.
  process.on("SIGINT", () => {});
  process.on("disconnect", () => process.exit());
  const pool = await load(guest, (outcome) => process.send!(outcome));
  if (!pool) return;
  process.on("message", async (request: ThreadRequest) => {
    process.send!(await handle(pool, request, () => false));
    pool.wipeSpares();
  });
}

if (isMainThread) process.once("message", (guest: Runtime["guest"]) => void serveAsProcess(guest));
else void serveAsWorker(workerData as WorkerData);
