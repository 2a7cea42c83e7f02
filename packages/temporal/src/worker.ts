import { fileURLToPath } from "node:url";
import { type Awaitable, checkOptions } from "@tercet/core";
import { type Attempt, runAdvancer, type RunHost } from "./advance-run.js";
import { named, temporalOptions } from "./options.js";
import { loadWorkerSdk } from "./peers.js";
import { type Activities, runQueue, shardQueue } from "./protocol.js";

export interface TemporalOptions {
  /** Default: `"localhost:7233"`. */
  address?: string;
  /** Default: `"default"`. */
  namespace?: string;
  /** Default: `"tercet"` for runs and `"tercet-shards"` for shards. The workers of one queue must be alike. */
  taskQueue?: string;
  /** Further options of Temporal's connection, such as `tls` and `apiKey`. */
  connection?: object;
}

export interface TemporalWorker {
  /** Settles when the worker has stopped, also by SIGINT or SIGTERM, and rejects if it failed. */
  readonly done: Promise<void>;
  /** Takes no more work, and waits for what it has. The sandbox and the journal stay the caller's to close. */
  stop(): Promise<void>;
}

/**
 * One of `count` parts of a job. `index` counts from 1, as in `--shard 1/4`. `signal` fires when the job has failed or
 * was cancelled, or the shard has gone to another worker.
 */
export type Shard<Job> = { job: Job; index: number; count: number; signal: AbortSignal };

/** Serves runs from a task queue, `concurrency` (default: 100) at a time. */
export async function startRunWorker(
  options: RunHost & TemporalOptions & { concurrency?: number },
): Promise<TemporalWorker> {
  checkOptions("startRunWorker()", options, named(`sandbox journal scope concurrency ${temporalOptions}`), "warn");
  const advance = runAdvancer(options);
  return startWorker(options, options.taskQueue ?? runQueue, options.concurrency ?? 100, {
    // Aborting records a run as failed. After a late heartbeat it goes on, and the journal keeps it to one owner.
    advanceRun: (input) => withHeartbeat(["cancelRequested"], (attempt) => advance(input, attempt)),
  });
}

/**
 * Serves shards from a task queue, `concurrency` (default: 1) at a time. A shard that throws or loses its worker starts
 * again, five times at most. Its job and its result go through Temporal as JSON, so keep them small.
 */
export async function startShardWorker<Job>(
  options: TemporalOptions & { shard: (shard: Shard<Job>) => Awaitable<unknown>; concurrency?: number },
): Promise<TemporalWorker> {
  checkOptions("startShardWorker()", options, named(`shard concurrency ${temporalOptions}`), "warn");
  return startWorker(options, options.taskQueue ?? shardQueue, options.concurrency ?? 1, {
    runShard: (input) =>
      withHeartbeat(["cancelRequested", "notFound", "timedOut"], async ({ signal }) => {
        const result = await options.shard({ ...input, job: input.job as Job, signal });
        // A shard that stopped early may return what it has, which must not pass for the whole.
        signal.throwIfAborted();
        return result;
      }),
  });
}

async function startWorker(
  options: TemporalOptions,
  taskQueue: string,
  concurrency: number,
  activities: Partial<Activities>,
): Promise<TemporalWorker> {
  const [{ NativeConnection, Worker }] = await loadWorkerSdk();
  const connection = await NativeConnection.connect({ address: options.address, ...options.connection });
  try {
    const worker = await Worker.create({
      connection,
      namespace: options.namespace,
      taskQueue,
      activities,
      workflowsPath: fileURLToPath(new URL("workflows.js", import.meta.url)),
      maxConcurrentActivityTaskExecutions: concurrency,
      // Our workflows are cheap to replay, and a cached one would wait for its dead worker before it moved.
      maxCachedWorkflows: 0,
    });
    const done = worker.run().finally(() => connection.close());
    return {
      done,
      stop() {
        if (worker.getState() === "RUNNING") worker.shutdown();
        return done;
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** Temporal cancels an activity for many reasons, such as its worker's shutdown. `signal` fires only for `reasons`. */
async function withHeartbeat<T>(
  reasons: readonly ("cancelRequested" | "notFound" | "timedOut")[],
  body: (attempt: Attempt) => Promise<T>,
): Promise<T> {
  const context = (await loadWorkerSdk())[1].Context.current();
  const controller = new AbortController();
  context.cancellationSignal.addEventListener("abort", () => {
    if (reasons.some((reason) => context.cancellationDetails?.[reason])) controller.abort();
  });
  const timer = setInterval(() => context.heartbeat(), (context.info.heartbeatTimeoutMs ?? 10_000) / 5);
  try {
    return await body({ signal: controller.signal, first: context.info.attempt === 1 });
  } finally {
    clearInterval(timer);
  }
}
