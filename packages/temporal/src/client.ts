import { randomUUID } from "node:crypto";
import { checkOptions, type Journal, type RunResult, TercetError } from "@tercet/core";
import { journalErrors, keyedRunId } from "@tercet/core/journal";
import type { Client } from "@temporalio/client";
import { lookUp, Mailbox, type Reply, type Request, type ResumeRequest, type StartRequest } from "./mailbox.js";
import { named, resumeOptions, startOptions, temporalOptions } from "./options.js";
import { loadClientSdk } from "./peers.js";
import {
  findStop,
  type Nudge,
  resumeSignal,
  type RunInput,
  runQueue,
  runWorkflowId,
  shardQueue,
  type ShardsInput,
  type Stop,
  stopUpdate,
} from "./protocol.js";
import type { TemporalOptions } from "./worker.js";

export interface ClientOptions extends TemporalOptions {
  /** How long a worker may be silent before its work goes to another. Default: 10,000. */
  heartbeatMs?: number;
}

/** The runs of one scope, on whichever worker is free. A failing script is a result; a misused method throws. */
export interface RemoteScope {
  /** Returns the run's id as soon as it is queued. The same `key` is the same run, from any client. */
  start(source: string, options?: StartRequest & { runId?: string }): Promise<string>;
  /** Waits until the run has paused or ended. Any client may ask, for as long as Temporal and the journal retain it. */
  wait(runId: string): Promise<RunResult>;
  /** `start`, then `wait`. */
  run(source: string, options?: StartRequest & { runId?: string }): Promise<RunResult>;
  /** As a sandbox's `resume`. The decisions reach the run's workflow as a signal. */
  resume(runId: string, options?: ResumeRequest): Promise<RunResult>;
  /** Aborts a running script, with its worker's next heartbeat. A paused run stays paused, and can still be resumed. */
  cancel(runId: string): Promise<void>;
}

export interface RunClient extends RemoteScope {
  scope(id: string): RemoteScope;
  /** Closes the connection to Temporal. The journal stays the caller's to close. */
  close(): Promise<void>;
}

type Sdk = typeof import("@temporalio/client");

async function connect(options: ClientOptions): Promise<{ sdk: Sdk; client: Client; heartbeatMs: number }> {
  const { heartbeatMs = 10_000 } = options;
  if (!Number.isInteger(heartbeatMs) || heartbeatMs < 1000) {
    throw new TercetError("usage", `heartbeatMs must be a whole number of at least 1000, not ${String(heartbeatMs)}`);
  }
  const sdk = await loadClientSdk();
  const connection = await sdk.Connection.connect({ address: options.address, ...options.connection });
  return { sdk, client: new sdk.Client({ connection, namespace: options.namespace }), heartbeatMs };
}

/** A client for the workers of `startRunWorker`. It needs their journal, but no runtime and no tools. */
export async function connectRuns(options: ClientOptions & { journal: Journal }): Promise<RunClient> {
  checkOptions("connectRuns()", options, named(`journal heartbeatMs ${temporalOptions}`), "warn");
  const { journal, taskQueue = runQueue } = options;
  const mailbox = new Mailbox(journal);
  const link: Link = { ...(await connect(options)), journal, mailbox, taskQueue };
  return Object.assign(new QueuedScope(link, "default"), {
    scope: (id: string) => new QueuedScope(link, id),
    close: () => link.client.connection.close(),
  });
}

/**
 * Runs `count` shards of `job` on the workers of `startShardWorker`, and returns their results in order. With an `id`,
 * a caller that was interrupted joins the same shards again.
 */
export async function runShards<Result = unknown>(
  options: ClientOptions & { job?: unknown; count: number; id?: string },
): Promise<Result[]> {
  checkOptions("runShards()", options, named(`job count id heartbeatMs ${temporalOptions}`), "warn");
  const { job = null, count, id = randomUUID(), taskQueue = shardQueue } = options;
  // Temporal allows a workflow 2,000 pending activities.
  if (!Number.isInteger(count) || count < 1 || count > 1000) {
    throw new TercetError("usage", `count must be a whole number from 1 to 1000, not ${String(count)}`);
  }
  const { sdk, client, heartbeatMs } = await connect(options);
  const workflowId = `tercet-shards-${id}`;
  try {
    const args: [ShardsInput] = [{ job, count, heartbeatMs }];
    await client.workflow
      .start("tercetShards", { workflowId, taskQueue, args, workflowIdReusePolicy: "ALLOW_DUPLICATE_FAILED_ONLY" })
      .catch((error: unknown) => {
        if (!(error instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw error;
      });
    return (await client.workflow.result(workflowId)) as Result[];
  } catch (error) {
    throw workflowError(sdk, error);
  } finally {
    await client.connection.close();
  }
}

type Link = { sdk: Sdk; client: Client; heartbeatMs: number; journal: Journal; mailbox: Mailbox; taskQueue: string };

/** The answer to wait for. Without a `request`, it is the run's latest. */
type Queued = { runId: string; request?: string; execution?: string };

class QueuedScope implements RemoteScope {
  readonly #link: Link;
  readonly #id: string;

  constructor(link: Link, id: string) {
    this.#link = link;
    this.#id = id;
  }

  async start(source: string, options?: StartRequest & { runId?: string }): Promise<string> {
    return (await this.#start(source, options)).runId;
  }

  wait(runId: string): Promise<RunResult> {
    return this.#reply({ runId });
  }

  async run(source: string, options?: StartRequest & { runId?: string }): Promise<RunResult> {
    return this.#reply(await this.#start(source, options));
  }

  async resume(runId: string, options: ResumeRequest = {}): Promise<RunResult> {
    checkOptions("a remote run", options, resumeOptions);
    const { summary, records } = await this.#link.journal.read(runId, this.#id);
    if (summary.status === "running" && Object.values(options).some((choice) => choice !== undefined)) {
      throw journalErrors.busy(runId);
    }
    return this.#reply(await this.#signal(runId, { kind: "resume", records: records.length, options }));
  }

  async cancel(runId: string): Promise<void> {
    const { sdk, client } = this.#link;
    try {
      await client.workflow.getHandle(runWorkflowId(this.#id, runId)).cancel();
    } catch (error) {
      if (!(error instanceof sdk.WorkflowNotFoundError)) throw error;
      await this.#link.journal.read(runId, this.#id);
    }
  }

  async #start(source: string, options: StartRequest & { runId?: string } = {}): Promise<Queued> {
    const { sdk, client, journal, mailbox } = this.#link;
    checkOptions("a remote run", options, startOptions);
    const { runId = randomUUID(), ...chosen } = options;
    const message: Request = { kind: "run", source, options: chosen };
    if (typeof chosen.key === "string") {
      if (options.runId) throw new TercetError("usage", "a remote run takes a key or a runId, not both");
      return this.#signal(await keyedRunId(this.#id, chosen.key, !!chosen.dryRun), message);
    }
    if (await lookUp(journal, { runId, scope: this.#id })) throw journalErrors.duplicateRun(runId);
    const request = await mailbox.put(this.#id, message);
    try {
      await client.workflow.start("tercetRun", this.#workflow(runId, request));
    } catch (error) {
      if (!(error instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw error;
      await mailbox.discard(this.#id, request);
      throw journalErrors.duplicateRun(runId);
    }
    return { runId };
  }

  /** Queues a request behind the run's others. A workflow ends with its run, so this may start another. */
  async #signal(runId: string, message: Request): Promise<Queued> {
    const { client, mailbox } = this.#link;
    const request = await mailbox.put(this.#id, message);
    const signalArgs: [Nudge] = [{ request }];
    const workflow = { ...this.#workflow(runId, request), signal: resumeSignal, signalArgs };
    return { runId, request, execution: (await client.workflow.signalWithStart("tercetRun", workflow)).signaledRunId };
  }

  #workflow(runId: string, request: string): { workflowId: string; taskQueue: string; args: [RunInput] } {
    const { taskQueue, heartbeatMs } = this.#link;
    const args: [RunInput] = [{ runId, scope: this.#id, request, heartbeatMs }];
    return { workflowId: runWorkflowId(this.#id, runId), taskQueue, args };
  }

  async #reply({ runId, request, execution }: Queued): Promise<RunResult> {
    const { sdk, client, mailbox } = this.#link;
    const handle = client.workflow.getHandle(runWorkflowId(this.#id, runId), execution);
    let stop: Stop | undefined;
    try {
      const args: [Partial<Nudge>] = [{ request }];
      stop = await handle
        .executeUpdate<Stop | undefined, [Partial<Nudge>]>(stopUpdate, { args })
        .catch((error: unknown) => {
          if (error instanceof sdk.WorkflowNotFoundError || error instanceof sdk.WorkflowUpdateFailedError)
            return undefined;
          throw error;
        });
      // A workflow that has ended answers no update, and has every stop as its result.
      stop ??= findStop((await handle.result()) as Stop[], request);
    } catch (error) {
      throw error instanceof sdk.WorkflowNotFoundError ? journalErrors.unknownRun(runId) : workflowError(sdk, error);
    }
    if (!stop) throw journalErrors.busy(runId);
    const reply = await mailbox.get<Reply>(this.#id, stop.reply);
    if ("result" in reply) return reply.result;
    throw new TercetError(reply.error.code, reply.error.message, { hint: reply.error.hint });
  }
}

/** Temporal wraps what went wrong in several layers that say only that something did. */
function workflowError(sdk: Sdk, error: unknown): unknown {
  if (!(error instanceof sdk.WorkflowFailedError)) return error;
  let root: Error = error;
  while (root.cause instanceof Error) root = root.cause;
  return new TercetError(root instanceof sdk.CancelledFailure ? "aborted" : "worker_failed", root.message, {
    cause: error,
  });
}
