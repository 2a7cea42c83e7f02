import { checkOptions } from "../check-options.js";
import { TercetError } from "../fault.js";
import type { Journal, RunLog, RunStatus, RunSummary } from "../journal/journal.js";
import {
  journalErrors,
  openBlob,
  openRecords,
  type Part,
  retentionBytes,
  sealBlob,
  sealPart,
} from "../node/journal-kit.js";
import { BlobHandle } from "../value.js";
import { type Query, type SqliteStorage, transaction, where } from "./tables.js";

/** What a run's rows cost beside its records, so that many tiny runs are bounded too. */
const runOverheadBytes = 512;
const pieceBytes = 1 << 20;

const summaryColumns =
  "run_id AS runId, scope, language, status, created_at AS createdAt, updated_at AS updatedAt, bytes";

type RunRow = RunSummary & { key: number; records: number };
type StoredPart = Omit<Part, "data"> & { data: ArrayBuffer };

/** A journal's hold on one run. `failure` is why an append failed: no later one may succeed, or the run has a hole. */
type Hold = { journal: Journal; key: number; runId: string; scope: string; records: number; failure?: unknown };

/** An object has one instance at a time, so a run that is not held here has no living owner. */
const holdsByStorage = new WeakMap<SqliteStorage, Map<string, Hold>>();

/**
 * Keeps runs and their blobs in the SQLite of a Durable Object, in tables whose names start with `tercet_`. `storage` is
 * its `ctx.storage`. Past `maxBytes` (default: 512 MiB) finished runs go, oldest first, but never the one that just ended.
 */
export function durableObjectJournal(storage: SqliteStorage, options: { maxBytes?: number } = {}): Journal {
  if (typeof storage?.transactionSync !== "function") {
    throw new TercetError("usage", "durableObjectJournal takes the ctx.storage of a Durable Object");
  }
  checkOptions("durableObjectJournal()", options, { maxBytes: "any" });
  return new DurableObjectJournal(storage, retentionBytes(options.maxBytes, 512 << 20));
}

class DurableObjectJournal implements Journal {
  readonly durable = true;
  readonly #storage: SqliteStorage;
  readonly #maxBytes: number;
  readonly #holds: Map<string, Hold>;
  #closed = false;

  constructor(storage: SqliteStorage, maxBytes: number) {
    this.#storage = storage;
    this.#maxBytes = maxBytes;
    this.#holds = holdsByStorage.get(storage) ?? new Map();
    holdsByStorage.set(storage, this.#holds);
  }

  create({ runId, scope, language }: { runId: string; scope: string; language: string }): RunLog {
    const sql = `INSERT INTO tercet_runs VALUES (NULL, ?1, ?2, ?3, 'running', ?4, ?4, 0, ${runOverheadBytes})
                 ON CONFLICT DO NOTHING RETURNING key`;
    const [run] = this.#use((query) => query<{ key: number }>(sql, runId, scope, language, Date.now()));
    if (!run) throw journalErrors.duplicateRun(runId);
    return this.#hold({ journal: this, key: run.key, runId, scope, records: 0 });
  }

  claim(runId: string, scope: string): RunLog {
    const { key, records } = this.#use((query) => {
      const run = findRun(query, runId, scope);
      if (this.#holds.has(runId)) throw journalErrors.busy(runId);
      setStatus(query, run.key, "running");
      return run;
    });
    return this.#hold({ journal: this, key, runId, scope, records });
  }

  read(runId: string, scope: string, count = Infinity): { summary: RunSummary; records: Uint8Array[] } {
    return this.#use((query) => {
      const { key, records, ...summary } = findRun(query, runId, scope);
      const wanted = Math.min(records, count);
      const sql = "SELECT seq, checksum, data FROM tercet_records WHERE run = ? AND seq < ? ORDER BY seq, piece";
      return { summary, records: openRecords(where, runId, wanted, joinPieces(query<StoredPart>(sql, key, wanted))) };
    });
  }

  list({ scope, status, limit = Infinity }: { scope?: string; status?: RunStatus; limit?: number } = {}): RunSummary[] {
    const sql = `SELECT ${summaryColumns} FROM tercet_runs WHERE ${scope === undefined ? "" : "scope = ?1 AND"}
                 status = coalesce(?2, status) ORDER BY key DESC LIMIT ?3`;
    const most = limit === Infinity ? -1 : Math.max(0, Math.ceil(limit));
    return this.#use((query) => query<RunSummary>(sql, scope ?? null, status ?? null, most));
  }

  findBlob(id: string, scope: string): BlobHandle | undefined {
    const sql = "SELECT media_type AS type, size FROM tercet_pins WHERE scope = ? AND blob_id = ? AND complete LIMIT 1";
    const [pin] = this.#use((query) => query<{ type: string; size: number }>(sql, scope, id));
    return pin && new BlobHandle(id, pin.type, pin.size);
  }

  async *readBlob(id: string, scope: string, range: { start: number; end: number }): AsyncGenerator<Uint8Array> {
    const blob = this.findBlob(id, scope);
    if (!blob) throw journalErrors.unknownBlob(id);
    const sql = "SELECT seq, checksum, data FROM tercet_chunks WHERE scope = ? AND blob_id = ? AND seq = ?";
    yield* openBlob(where, blob, range, (seq) => {
      const [part] = joinPieces(this.#use((query) => query<StoredPart>(sql, scope, id, seq)));
      if (!part && !this.findBlob(id, scope)) throw journalErrors.unknownBlob(id);
      return part;
    });
  }

  prune({ before = -Infinity, maxBytes = Infinity }: { before?: number; maxBytes?: number }): string[] {
    return this.#use((query) => removeOldest(query, before, maxBytes - unfinishedBytes(query)));
  }

  erase(scope: string): void {
    this.#use((query) => query("DELETE FROM tercet_runs WHERE scope = ? AND finished", scope));
  }

  close(): void {
    this.#closed = true;
    for (const [runId, { journal }] of this.#holds) if (journal === this) this.#holds.delete(runId);
  }

  #hold(hold: Hold): RunLog {
    this.#holds.set(hold.runId, hold);
    return {
      append: (record, sync) => this.#append(hold, record, sync),
      putBlob: (blob, chunks) => this.#putBlob(hold, blob, chunks),
      release: (status) => this.#release(hold, status),
    };
  }

  /** The runtime holds back the object's messages until its writes are stored, so only `sync` needs to wait. */
  #append(hold: Hold, record: Uint8Array, sync: boolean): Promise<void> | undefined {
    if (hold.failure) throw hold.failure;
    const { seq, checksum } = sealPart(hold.runId, hold.records, record);
    try {
      this.#change(hold, (query) => {
        for (let at = 0; at === 0 || at < record.length; at += pieceBytes) {
          const piece = record.subarray(at, at + pieceBytes);
          query("INSERT INTO tercet_records VALUES (?, ?, ?, ?, ?)", hold.key, seq, at / pieceBytes, checksum, piece);
        }
        const grow = "UPDATE tercet_runs SET records = ?, bytes = bytes + ?, updated_at = ? WHERE key = ?";
        query(grow, seq + 1, record.length, Date.now(), hold.key);
      });
    } catch (error) {
      throw (hold.failure = error);
    }
    hold.records++;
    return sync ? this.#storage.sync() : undefined;
  }

  async #putBlob(hold: Hold, blob: BlobHandle, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const { key, scope } = hold;
    const pin = "INSERT OR IGNORE INTO tercet_pins VALUES (?, ?, ?, ?, ?, 0)";
    this.#change(hold, (query) => query(pin, key, scope, blob.id, blob.mediaType, blob.size));
    if (!this.findBlob(blob.id, scope)) {
      // An id is the hash of the bytes, so runs that store one blob at once write the same chunks.
      const insert = "INSERT OR REPLACE INTO tercet_chunks VALUES (?, ?, ?, ?, ?)";
      for await (const { seq, checksum, data } of sealBlob(blob, chunks))
        this.#change(hold, (query) => query(insert, scope, blob.id, seq, checksum, data));
    }
    this.#change(hold, (query) => {
      const complete = "UPDATE tercet_pins SET complete = 1 WHERE run = ? AND blob_id = ? AND NOT complete RETURNING 1";
      if (query(complete, key, blob.id).length > 0)
        query("UPDATE tercet_runs SET bytes = bytes + ? WHERE key = ?", blob.size, key);
    });
  }

  #release(hold: Hold, status: RunStatus): void {
    try {
      this.#change(hold, (query) => {
        // Runs that may go on count for at most half of `maxBytes`.
        removeOldest(query, -Infinity, Math.max(this.#maxBytes - unfinishedBytes(query), this.#maxBytes / 2));
        setStatus(query, hold.key, status);
      });
    } finally {
      if (this.#holds.get(hold.runId) === hold) this.#holds.delete(hold.runId);
    }
  }

  /** Runs `body` in a transaction that first makes sure that the run is still ours, and still there. */
  #change(hold: Hold, body: (query: Query) => unknown): void {
    if (this.#holds.get(hold.runId) !== hold) throw journalErrors.lost(hold.runId);
    this.#use((query) => {
      if (query("SELECT 1 FROM tercet_runs WHERE key = ? AND run_id = ?", hold.key, hold.runId).length === 0)
        throw journalErrors.lost(hold.runId);
      body(query);
    });
  }

  #use<T>(body: (query: Query) => T): T {
    if (this.#closed) throw journalErrors.closed();
    return transaction(this.#storage, body);
  }
}

function findRun(query: Query, runId: string, scope: string): RunRow {
  const sql = `SELECT key, records, ${summaryColumns} FROM tercet_runs WHERE run_id = ? AND scope = ?`;
  const [run] = query<RunRow>(sql, runId, scope);
  if (!run) throw journalErrors.unknownRun(runId);
  return run;
}

/** For a run that changes hands, so a blob that it left unfinished goes. */
function setStatus(query: Query, key: number, status: RunStatus): void {
  query("DELETE FROM tercet_pins WHERE run = ? AND NOT complete", key);
  query("UPDATE tercet_runs SET status = ?, updated_at = ? WHERE key = ?", status, Date.now(), key);
}

function joinPieces(rows: readonly StoredPart[]): Part[] {
  const pieces = new Map<number, StoredPart[]>();
  for (const row of rows) pieces.set(row.seq, [...(pieces.get(row.seq) ?? []), row]);
  return Array.from(pieces.values(), (all) => ({
    ...all[0]!,
    data: Buffer.concat(all.map(({ data }) => new Uint8Array(data))),
  }));
}

function unfinishedBytes(query: Query): number {
  return query<{ bytes: number }>("SELECT total(bytes) AS bytes FROM tercet_runs WHERE finished = 0")[0]!.bytes;
}

/** Removes the finished runs that were last changed before `before`, and more until the rest fit in `maxBytes`. */
function removeOldest(query: Query, before: number, maxBytes: number): string[] {
  const sql = `DELETE FROM tercet_runs
               WHERE key = (SELECT key FROM tercet_runs WHERE finished = 1 ORDER BY updated_at, key LIMIT 1)
               AND (updated_at < ? OR (SELECT finished_bytes FROM tercet_journal) > ?) RETURNING run_id AS runId`;
  const removed: string[] = [];
  for (let run; (run = query<{ runId: string }>(sql, before, maxBytes)[0]);) removed.push(run.runId);
  return removed;
}
