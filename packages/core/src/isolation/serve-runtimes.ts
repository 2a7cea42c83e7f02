import { messageOf, TercetError } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import type { ThreadReply, ThreadRequest, ThreadStatus } from "./thread.js";
import type { WorkerStart } from "./web-pool.js";

const post = (message: ThreadStatus | ThreadReply): void => postMessage(message);

async function serve(runtimes: readonly Runtime[], { language, options }: WorkerStart): Promise<void> {
  const guest = runtimes.find((runtime) => runtime.language === language)?.guest;
  if (guest === undefined) return post({ error: `the worker does not pass ${language} to serveRuntimes` });
  const { handle, load } = await import("./thread.js");
  const pool = await load({ url: guest.url, module: guest.module, options }, post);
  if (!pool) return;
  addEventListener("message", ({ data }: MessageEvent<ThreadRequest>) => {
    // Only a thrown error reaches the page, and a rejection would not.
    handle(pool, data, () => false).then(post, reportError);
  });
}

/**
 * Makes this module worker run scripts for a page that gave it to `createSandbox({ worker })`. Call it before any `await`,
 * with every language that the page uses. A worker downloads only the engine that it is asked for.
 */
export function serveRuntimes(runtimes: readonly Runtime[]): void {
  if (!("WorkerGlobalScope" in globalThis))
    throw new TercetError("usage", "serveRuntimes belongs in the file of a page's worker");
  if (!Array.isArray(runtimes) || !runtimes.every((runtime) => runtime?.guest?.url))
    throw new TercetError("usage", "serveRuntimes needs a list of runtimes, such as [quickjs()]");
  const start = ({ data }: MessageEvent<WorkerStart>): void =>
    void serve(runtimes, data).catch((error: unknown) => post({ error: messageOf(error) }));
  addEventListener("message", start, { once: true });
}
