import type { Isolation } from "../guest-port.js";
import type { Runtime } from "../guest/runtime.js";
import { Pool } from "./pool.js";
import type { Channel, ChannelListener, ThreadReply, ThreadStatus } from "./thread.js";

/** The part of a page's `Worker` that is used. */
export interface WebWorker {
  postMessage(message: unknown): void;
  addEventListener(type: "message" | "error", listener: (event: object) => void): void;
  terminate(): void;
}

/** A worker's first message: which of its runtimes to load. */
export type WorkerStart = { language: string; options: unknown };

function webChannel(worker: WebWorker, start: WorkerStart, listener: ChannelListener): Channel {
  worker.addEventListener("message", (event) => {
    const { data } = event as MessageEvent<ThreadStatus | ThreadReply>;
    if (Array.isArray(data)) listener.replied(data);
    else listener.status(data);
  });
  // The event has no message when the worker's own file could not be fetched.
  worker.addEventListener("error", (event) =>
    listener.died((event as ErrorEvent).message || "the worker's script could not be loaded"),
  );
  worker.postMessage(start);
  return {
    ask: (request) => void worker.postMessage(request),
    // A busy worker reads no messages, so the pool ends it.
    cancel() {},
    kill: async () => worker.terminate(),
  };
}

/** Guests in a page's workers, each of which runs `serveRuntimes`. */
export function webPool(startWorker: () => WebWorker, { language, guest }: Runtime): Isolation {
  return new Pool((listener) => webChannel(startWorker(), { language, options: guest.options }, listener), 1);
}
