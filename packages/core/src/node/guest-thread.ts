// The entry point of a pool's worker or child process.
import { isMainThread, type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Runtime } from "../guest/runtime.js";
import { handle, load, type ThreadReply, type ThreadRequest } from "../isolation/thread.js";
import { SharedPort } from "./shared-port.js";

export type WorkerData = { guest: Runtime["guest"]; shared: SharedArrayBuffer; port: MessagePort };

async function serveAsWorker({ guest, shared, port }: WorkerData): Promise<void> {
  const pool = await load(guest, (status) => parentPort!.postMessage(status));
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
  const pool = await load(guest, (status) => process.send!(status));
  if (!pool) return;
  process.on("message", async (request: ThreadRequest) => {
    process.send!(await handle(pool, request, () => false));
    pool.wipeSpares();
  });
}

if (isMainThread) process.once("message", (guest: Runtime["guest"]) => void serveAsProcess(guest));
else void serveAsWorker(workerData as WorkerData);
