import { availableParallelism } from "node:os";
import { MessageChannel, Worker } from "node:worker_threads";
import { threadUrl } from "#thread-url";
import type { Runtime } from "../guest/runtime.js";
import { Pool } from "../isolation/pool.js";
import type { Channel, ChannelListener, ThreadReply, ThreadRequest, ThreadStatus } from "../isolation/thread.js";
import type { WorkerData } from "./guest-thread.js";
import { SharedPort } from "./shared-port.js";

function workerChannel(guest: Runtime["guest"], listener: ChannelListener): Channel {
  const { port1, port2 } = new MessageChannel();
  const workerData: WorkerData = { guest, shared: SharedPort.allocate(), port: port2 };
  const port = new SharedPort<ThreadRequest, ThreadReply>(workerData.shared, port1);
  const worker = new Worker(threadUrl, { workerData, transferList: [port2], env: {}, execArgv: [] });
  worker.on("message", (status: ThreadStatus | null) => {
    if (status === null) listener.replied(port.read());
    else listener.status(status);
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

function processChannel(guest: Runtime["guest"], listener: ChannelListener): Channel {
  // The program comes on standard input, because a bundle's URL is too long for an argument. The argument names it for `ps`.
  const child = process.getBuiltinModule("node:child_process").fork("-", ["tercet-guest-thread"], {
    env: {},
    execArgv: [],
    serialization: "advanced",
    stdio: ["pipe", "ignore", "ignore", "ipc"],
  });
  child.stdin?.on("error", () => {}).end(`import(${JSON.stringify(threadUrl.href)})`);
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
  child.on("message", (message: ThreadStatus | ThreadReply) => {
    if (Array.isArray(message)) listener.replied(message);
    else listener.status(message);
  });
  child.send(guest);
  child.unref();
  // Bun has no such method, nor needs one.
  child.channel?.unref?.();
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

/** Guests in workers or child processes, which have no environment and do not keep the host alive. */
export function nodePool(kind: "worker" | "process", { url, options }: Runtime["guest"]): Pool {
  const connect = kind === "worker" ? workerChannel : processChannel;
  const usualThreads = Math.min(4, Math.max(1, availableParallelism() - 1));
  return new Pool((listener) => connect({ url, options }, listener), usualThreads);
}
