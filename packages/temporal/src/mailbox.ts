import { randomUUID } from "node:crypto";
import {
  type Fault,
  type Journal,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
  type RunStatus,
  TercetError,
} from "@tercet/core";
import { messageScope } from "@tercet/core/journal";
import { decode, encode } from "@tercet/core/runtime";

export type StartRequest = Pick<RunOptions, "input" | "dryRun" | "confirm" | "key" | "metadata" | "language">;
export type ResumeRequest = Omit<ResumeOptions, "signal" | "onEvent" | "dryRun" | "readsFrom" | "allPages">;

export type Request =
  | { kind: "run"; source: string; options: StartRequest }
  /** `records` is the length of the run's journal when the decisions were made. At any other length they are stale. */
  | { kind: "resume"; records: number; options: ResumeRequest };

export type Reply = { result: RunResult } | { error: Fault };

const formatVersion = 1;

/** Begins the id of a message that is kept with its scope's. Version 0.1 kept those of all scopes in one. */
const scoped = "scoped-";
const homeOf = (id: string, scope: string): string =>
  id.startsWith(scoped) ? messageScope(scope) : "@tercet/temporal";

const isUnknownRun = (error: unknown): boolean => error instanceof TercetError && error.code === "unknown_run";

/**
 * Carries scripts, decisions and results between clients and workers, so that Temporal sees only their ids. A message
 * is a run of one record, in the `messageScope` of its scope. A request stays `paused`, safe from pruning, until it is handled.
 */
export class Mailbox {
  readonly #journal: Journal;

  constructor(journal: Journal) {
    if (journal?.durable !== true) {
      throw new TercetError(
        "usage",
        "`journal` must be one that clients and workers share, such as postgresJournal(url)",
      );
    }
    this.#journal = journal;
  }

  /** A reply is put beside its `request`, where the client that sent that looks for it. */
  async put(scope: string, message: Request | Reply, request = scoped): Promise<string> {
    const record = encode([formatVersion, message]);
    const id = (request.startsWith(scoped) ? scoped : "") + randomUUID();
    const log = await this.#journal.create({ runId: id, scope: homeOf(id, scope), language: "message" });
    let status: "paused" | "done" = "done";
    try {
      await log.append(record, true);
      if ("kind" in message) status = "paused";
    } finally {
      await log.release(status);
    }
    return id;
  }

  async get<Message extends Request | Reply>(scope: string, id: string): Promise<Message> {
    const { summary, records } = await this.#journal.read(id, homeOf(id, scope));
    if (summary.status === "failed")
      throw new TercetError("cancelled", "the scope was erased while the request waited");
    const [version, message] = decode(records[0]!) as unknown as [number, Message];
    if (version === formatVersion) return message;
    throw new TercetError("journal_version", `message ${id} has format ${version}, newer than ${formatVersion}`);
  }

  /** Lets a request be pruned. */
  async discard(scope: string, id: string): Promise<void> {
    try {
      await (await this.#journal.claim(id, homeOf(id, scope))).release("done");
    } catch (error) {
      if (!isUnknownRun(error)) throw error;
    }
  }
}

/** A run's status and the number of its records, or `undefined` if the journal does not know it. */
export async function lookUp(
  journal: Journal,
  run: { runId: string; scope: string },
): Promise<{ status: RunStatus; records: number } | undefined> {
  try {
    const { summary, records } = await journal.read(run.runId, run.scope);
    return { status: summary.status, records: records.length };
  } catch (error) {
    if (isUnknownRun(error)) return undefined;
    throw error;
  }
}
