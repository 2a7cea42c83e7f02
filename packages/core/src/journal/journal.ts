import type { Awaitable, BlobHandle } from "../value.js";

export type RunStatus = "running" | "paused" | "done" | "failed";

export type RunSummary = {
  runId: string;
  scope: string;
  language: string;
  /** `running` is also the status of a run whose process died. */
  status: RunStatus;
  /** In milliseconds since 1970. */
  createdAt: number;
  updatedAt: number;
  /** Its records and blobs together. */
  bytes: number;
};

/**
 * Keeps, for each run, a list of opaque records and the blobs that they name. It throws `TercetError` with the code
 * `unknown_run`, `run_busy` (another owner has the run), `journal_full`, `journal_damaged` or `journal_version`.
 */
export interface Journal {
  /** True if it outlives the process. Only then is it given blobs. */
  readonly durable: boolean;
  /** Begins a run, owned by the caller. It need not be stored before the first `append`. */
  create(run: { runId: string; scope: string; language: string }): Awaitable<RunLog>;
  /** Takes over a run that has no living owner, and marks it `running`. Another scope's run is `unknown_run`. */
  claim(runId: string, scope: string): Awaitable<RunLog>;
  /** The records so far, whole and in order, without taking the run over. It may stop after `count` of them. */
  read(runId: string, scope: string, count?: number): Awaitable<{ summary: RunSummary; records: Uint8Array[] }>;
  /** Newest first. */
  list(filter?: { scope?: string; status?: RunStatus; limit?: number }): Awaitable<RunSummary[]>;
  /** Finds a blob of any retained run in the scope. */
  findBlob(id: string, scope: string): Awaitable<BlobHandle | undefined>;
  readBlob(id: string, scope: string, range: { start: number; end: number }): AsyncIterable<Uint8Array>;
  /**
   * Removes finished runs, oldest first: those last changed before `before`, then more until all runs fit in `maxBytes`.
   * Running and paused runs stay. Returns the ids that it removed.
   */
  prune(rule: { before?: number; maxBytes?: number }): Awaitable<string[]>;
  /** Removes every finished run of the scope, with its blobs. */
  erase?(scope: string): Awaitable<void>;
  close(): Awaitable<void>;
}

/** One owner's hold on a run. The owner makes one call at a time. Once the run is lost, each fails with `run_busy`. */
export interface RunLog {
  /** When this returns, the record survives the death of the process; with `sync`, that of the machine too. */
  append(record: Uint8Array, sync: boolean): Awaitable<void>;
  /** Keeps a blob for as long as this run. Does not read `chunks` if the scope already has the blob. */
  putBlob(blob: BlobHandle, chunks: AsyncIterable<Uint8Array>): Awaitable<void>;
  /** Records the status and gives the run up. */
  release(status: RunStatus): Awaitable<void>;
}
