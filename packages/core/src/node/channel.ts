import { fileURLToPath } from "node:url";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Runtime } from "../guest/runtime.js";
import type { LoadOutcome, ThreadReply, ThreadRequest, WorkerData } from "./guest-thread.js";
import { SharedPort } from "./shared-port.js";

/** The pool's line to one worker or child process, which has no environment and does not keep the host alive. */
export interface Channel {
  /** Gives the reply if it came at once; otherwise the listener gets it. */
  ask(request: ThreadRequest): ThreadReply | undefined;
  /** Asks the step in progress to end, where the channel has a way to. */
  cancel(): void;
  kill(): Promise<void>;
}

export interface ChannelListener {
  loaded(outcome: LoadOutcome): void;
  replied(reply: ThreadReply): void;
  died(reason: string): void;
}

const entry = new URL("./guest-thread.js", import.meta.url);

export function workerChannel(guest: Runtime["guest"], listener: ChannelListener): Channel {
  const { port1, port2 } = new MessageChannel();
  const workerData: WorkerData = { guest, shared: SharedPort.allocate(), port: port2 };
  const port = new SharedPort<ThreadRequest, ThreadReply>(workerData.shared, port1);
  const worker = new Worker(entry, { workerData, transferList: [port2], env: {}, execArgv: [] });
  worker.on("message", (outcome: LoadOutcome | null) => {
    if (outcome === null) listener.replied(port.read());
    else listener.loaded(outcome);
  });
  worker.on("error", (error: Error) => listener.died(error.message));
  worker.on("exit", (code) => {
    port1.close();
    listener.died(`its thread exited with code ${code}`);
  });
  worker.unref();
  return {
    ask: (request) => (port.ask(request) ? port.read() : undefined),
    cancel: () => port.cancel(),
    kill: async () => void (await worker.terminate()),
  };
}

export function processChannel(guest: Runtime["guest"], listener: ChannelListener): Channel {
  const child = process.getBuiltinModule("node:child_process").fork(fileURLToPath(entry), {
    env: {},
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const gone = new Promise<void>((resolve) => {
    child.on("error", (error) => {
      listener.died(error.message);
      resolve();
    });
    child.on("exit", (code, signal) => {
      listener.died(`its process exited with ${signal ?? `code ${code}`}`);
      resolve();
    });
  });
  child.on("message", (message: LoadOutcome | ThreadReply) => {
    if (Array.isArray(message)) listener.replied(message);
    else listener.loaded(message);
  });
  child.send(guest);
  child.unref();
  child.channel?.unref();
  return {
    ask: (request) => void child.send(request),
    cancel() {},
    kill() {
      child.ref();
      child.kill("SIGKILL");
      return gone;
    },
  };
}
