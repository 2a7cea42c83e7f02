import { checkOptions } from "../check-options.js";
import { TercetError } from "../fault.js";
import type { Journal, RunLog, RunStatus, RunSummary } from "./journal.js";
import { journalErrors, retentionBytes } from "./journal-errors.js";

/** What a run costs beside its records, so that many tiny runs are bounded too. */
const runOverheadBytes = 1024;
/** By bytes alone, a process that makes small runs would go on growing for tens of thousands of them. */
const defaultMaxRuns = 5_000;

type Run = RunSummary & {
  records: Uint8Array[];
  owner: RunLog | undefined;
  /** Finished runs form a queue in the order of their release. */
  older: Run | undefined;
  newer: Run | undefined;
};

/**
 * Keeps runs for the life of the process. Past `maxBytes` (default: 64 MiB), or `maxRuns` finished runs (default: 5,000),
 * finished runs go, oldest first, but the one that just ended never goes for its size. Running and paused runs always
 * stay, and count for at most half of `maxBytes`.
 */
export function memoryJournal(options: { maxBytes?: number; maxRuns?: number } = {}): Journal {
  checkOptions("memoryJournal()", options, { maxBytes: "any", maxRuns: "any" }, "warn");
  const { maxRuns = defaultMaxRuns } = options;
  if (typeof maxRuns !== "number" || !(maxRuns >= 0)) {
    throw new TercetError("usage", `maxRuns must be a number of at least 0, not ${String(maxRuns)}`);
  }
  return new MemoryJournal(retentionBytes(options.maxBytes, 64 << 20), maxRuns);
}

class MemoryJournal implements Journal {
  readonly durable = false;
  readonly #maxBytes: number;
  readonly #maxRuns: number;
  readonly #runs = new Map<string, Run>();
  #bytes = 0;
  #finished = 0;
  #finishedBytes = 0;
  #oldest: Run | undefined;
  #newest: Run | undefined;
  #closed = false;

  constructor(maxBytes: number, maxRuns: number) {
    this.#maxRuns = maxRuns;
    this.#maxBytes = maxBytes;
  }

  create({ runId, scope, language }: { runId: string; scope: string; language: string }): RunLog {
    this.#checkOpen();
    if (this.#runs.has(runId)) throw journalErrors.duplicateRun(runId);
    const now = Date.now();
    const run: Run = {
      runId,
      scope,
      language,
      status: "running",
      createdAt: now,
      updatedAt: now,
      bytes: runOverheadBytes,
      records: [],
      owner: undefined,
      older: undefined,
      newer: undefined,
    };
    this.#runs.set(runId, run);
    this.#bytes += runOverheadBytes;
    return this.#hold(run);
  }

  claim(runId: string, scope: string): RunLog {
    const run = this.#find(runId, scope);
    if (run.owner) throw journalErrors.busy(runId);
    if (isFinished(run.status)) this.#dequeue(run);
    run.status = "running";
    run.updatedAt = Date.now();
    return this.#hold(run);
  }

  read(runId: string, scope: string, count?: number): { summary: RunSummary; records: Uint8Array[] } {
    const run = this.#find(runId, scope);
    return { summary: summaryOf(run), records: run.records.slice(0, count) };
  }

  list({ scope, status, limit = Infinity }: { scope?: string; status?: RunStatus; limit?: number } = {}): RunSummary[] {
    this.#checkOpen();
    const found: RunSummary[] = [];
    for (const run of [...this.#runs.values()].toReversed()) {
      if (found.length >= limit) break;
      if ((scope ?? run.scope) === run.scope && (status ?? run.status) === run.status) found.push(summaryOf(run));
    }
    return found;
  }

  findBlob(): undefined {
    return undefined;
  }

  readBlob(id: string): AsyncIterable<Uint8Array> {
    throw journalErrors.unknownBlob(id);
  }

  prune({ before = -Infinity, maxBytes = Infinity }: { before?: number; maxBytes?: number }): string[] {
    this.#checkOpen();
    const removed: string[] = [];
    for (let run = this.#oldest; run && (run.updatedAt < before || this.#bytes > maxBytes); run = this.#oldest) {
      removed.push(run.runId);
      this.#remove(run);
    }
    return removed;
  }

  erase(scope: string): void {
    this.#checkOpen();
    for (const run of this.#runs.values()) if (run.scope === scope && isFinished(run.status)) this.#remove(run);
  }

  close(): void {
    this.#closed = true;
    for (const run of this.#runs.values()) run.owner = undefined;
    this.#runs.clear();
    this.#oldest = this.#newest = undefined;
  }

  #hold(run: Run): RunLog {
    const owned = (): Run => {
      if (run.owner !== log) throw journalErrors.lost(run.runId);
      return run;
    };
    const log: RunLog = {
      append: (record) => this.#append(owned(), record),
      // The sandbox's own blobs live as long as this journal can, so there is nothing to keep.
      putBlob: () => void owned(),
      release: (status) => this.#release(owned(), status),
    };
    return (run.owner = log);
  }

  #append(run: Run, record: Uint8Array): void {
    // A copy, because a view would keep the encoder's whole buffer alive, and none of that would be counted.
    run.records.push(new Uint8Array(record));
    run.bytes += record.length;
    this.#bytes += record.length;
    this.#makeRoom();
  }

  #release(run: Run, status: RunStatus): void {
    run.owner = undefined;
    run.status = status;
    run.updatedAt = Date.now();
    if (isFinished(status)) {
      run.older = this.#newest;
      if (this.#newest) this.#newest.newer = run;
      else this.#oldest = run;
      this.#newest = run;
      this.#finished++;
      this.#finishedBytes += run.bytes;
    }
    this.#makeRoom();
  }

  #makeRoom(): void {
    const isFull = (): boolean =>
      this.#finished > 1 && this.#bytes > this.#maxBytes && this.#finishedBytes > this.#maxBytes / 2;
    while ((isFull() || this.#finished > this.#maxRuns) && this.#oldest) this.#remove(this.#oldest);
  }

  #remove(run: Run): void {
    this.#dequeue(run);
    this.#runs.delete(run.runId);
    this.#bytes -= run.bytes;
  }

  #dequeue(run: Run): void {
    if (run.older) run.older.newer = run.newer;
    else this.#oldest = run.newer;
    if (run.newer) run.newer.older = run.older;
    else this.#newest = run.older;
    run.older = run.newer = undefined;
    this.#finished--;
    this.#finishedBytes -= run.bytes;
  }

  #find(runId: string, scope: string): Run {
    this.#checkOpen();
    const run = this.#runs.get(runId);
    if (run?.scope !== scope) throw journalErrors.unknownRun(runId);
    return run;
  }

  #checkOpen(): void {
    if (this.#closed) throw journalErrors.closed();
  }
}

function isFinished(status: RunStatus): boolean {
  return status === "done" || status === "failed";
}

function summaryOf({ runId, scope, language, status, createdAt, updatedAt, bytes }: Run): RunSummary {
  return { runId, scope, language, status, createdAt, updatedAt, bytes };
}
