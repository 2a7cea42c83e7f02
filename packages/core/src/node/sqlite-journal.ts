import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkOptions } from "../check-options.js";
import { TercetError } from "../fault.js";
import type { Journal, RunLog, RunStatus, RunSummary } from "../journal/journal.js";
import { BlobHandle } from "../value.js";
import { journalErrors, openBlob, openRecords, type Part, retentionBytes, sealBlob, sealPart } from "./journal-kit.js";
import { Database, databaseFile } from "./sqlite/database.js";
import { codeOf, journalError } from "./sqlite/errors.js";
import { OwnerLock } from "./sqlite/owner-lock.js";

/** What a run's rows and index entries cost beside its records, so that many tiny runs are bounded too. */
const runOverheadBytes = 512;
/** Retention leaves this many free bytes in the file, for the next runs to use. */
const slackBytes = 64 << 20;

const recountMs = 10_000;

const summaryColumns =
  "run_id AS runId, scope, language, status, created_at AS createdAt, updated_at AS updatedAt, bytes";

type RunRow = RunSummary & { key: number; owner: string | null; records: number };
type BlobRow = { key: number; mediaType: string; size: number };

/** This journal's hold on one run. */
type Hold = {
  runId: string;
  scope: string;
  language: string;
  /** Unset until the first change stores the run, which saves `create` a transaction. */
  key: number | undefined;
  records: number;
  /** Why an append failed. No later one may succeed, or the run would have a hole. */
  failure?: unknown;
};

/**
 * Keeps runs and their blobs in `directory`, which the processes of one machine can share. Nothing is loaded or made
 * before first use. Past `maxBytes` (default: 1 GiB) finished runs go, oldest first, but never the one that just ended.
 */
export function sqliteJournal(directory: string, options: { maxBytes?: number } = {}): Journal {
  if (typeof directory !== "string" || directory === "") {
    throw new TercetError("usage", "sqliteJournal takes the path of a directory");
  }
  checkOptions("sqliteJournal()", options, { maxBytes: "any" }, "warn");
  return new SqliteJournal(resolve(directory), retentionBytes(options.maxBytes, 1 << 30));
}

class SqliteJournal implements Journal {
  readonly durable = true;
  readonly #directory: string;
  readonly #maxBytes: number;
  readonly #holds = new Map<string, Hold>();
  #database: Database | undefined;
  #lock: OwnerLock | undefined;
  #closed = false;
  #unfinished = { bytes: 0, countedAt: 0 };

  constructor(directory: string, maxBytes: number) {
    this.#directory = directory;
    this.#maxBytes = maxBytes;
  }

  create({ runId, scope, language }: { runId: string; scope: string; language: string }): RunLog {
    if (this.#holds.has(runId) || this.#use((db) => db.get("SELECT 1 FROM runs WHERE run_id = ?", runId))) {
      throw journalErrors.duplicateRun(runId);
    }
    return this.#hold({ runId, scope, language, key: undefined, records: 0 });
  }

  async claim(runId: string, scope: string): Promise<RunLog> {
    if (this.#holds.get(runId)?.scope === scope) throw journalErrors.busy(runId);
    if (this.#isAbsent()) throw journalErrors.unknownRun(runId);
    const { owner } = this.#use((db) => findRun(db, runId, scope));
    const lock = this.#use(() => this.#ownLock());
    // Our own token without a hold is left by a release that could not be written.
    if (owner !== null && owner !== lock.token) {
      const dead = await lock.outlives(owner).catch((error: unknown) => {
        throw journalError(this.#directory, error);
      });
      if (!dead) throw journalErrors.busy(runId);
    }
    const { key, language, records } = this.#use((db) =>
      db.write(() => {
        const run = findRun(db, runId, scope);
        if (run.owner !== owner) throw journalErrors.busy(runId);
        const take = "UPDATE runs SET owner = ?, status = 'running', updated_at = ? WHERE key = ?";
        db.run(take, lock.token, Date.now(), run.key);
        dropPartialBlobs(db, run.key);
        return run;
      }),
    );
    return this.#hold({ runId, scope, language, key, records });
  }

  read(runId: string, scope: string, count = Infinity): { summary: RunSummary; records: Uint8Array[] } {
    if (this.#isAbsent()) throw journalErrors.unknownRun(runId);
    return this.#use((db) =>
      db.read(() => {
        const { key, owner: _owner, records, ...summary } = findRun(db, runId, scope);
        const sql = "SELECT seq, checksum, data FROM records WHERE run = ? ORDER BY seq LIMIT ?";
        const parts = db.all<Part>(sql, key, count === Infinity ? -1 : count);
        return { summary, records: openRecords(this.#directory, runId, Math.min(records, count), parts) };
      }),
    );
  }

  list({ scope, status, limit = Infinity }: { scope?: string; status?: RunStatus; limit?: number } = {}): RunSummary[] {
    if (this.#isAbsent()) return [];
    const sql = `SELECT ${summaryColumns} FROM runs WHERE ${scope === undefined ? "" : "scope = @scope AND"}
                 status = coalesce(@status, status) ORDER BY key DESC LIMIT @limit`;
    const values = { scope, status: status ?? null, limit: limit === Infinity ? -1 : Math.max(0, Math.ceil(limit)) };
    return this.#use((db) => db.all<RunSummary>(sql, values));
  }

  findBlob(id: string, scope: string): BlobHandle | undefined {
    const row = this.#isAbsent() ? undefined : this.#use((db) => findBlob(db, id, scope));
    return row && new BlobHandle(id, row.mediaType, row.size);
  }

  async *readBlob(id: string, scope: string, range: { start: number; end: number }): AsyncGenerator<Uint8Array> {
    const row = this.#isAbsent() ? undefined : this.#use((db) => findBlob(db, id, scope));
    if (!row) throw journalErrors.unknownBlob(id);
    yield* openBlob(this.#directory, new BlobHandle(id, row.mediaType, row.size), range, (seq) =>
      this.#use((db) => {
        const part = db.get<Part>("SELECT seq, checksum, data FROM chunks WHERE blob = ? AND seq = ?", row.key, seq);
        if (!part && !db.get("SELECT 1 FROM blobs WHERE key = ?", row.key)) throw journalErrors.unknownBlob(id);
        return part;
      }),
    );
  }

  prune({ before = -Infinity, maxBytes = Infinity }: { before?: number; maxBytes?: number }): string[] {
    if (this.#isAbsent()) return [];
    return this.#use((db) => {
      const removed: string[] = [];
      // In batches, so that other processes get their turn, and the log of a nearly full disk stays short.
      for (let batch; (batch = db.write(() => removeOldest(db, { before, maxBytes, most: 64 }))).length > 0;) {
        removed.push(...batch);
      }
      db.shrink(0);
      return removed;
    });
  }

  erase(scope: string): void {
    if (this.#isAbsent()) return;
    this.#use((db) => {
      db.write(() => db.run("DELETE FROM runs WHERE scope = ? AND status IN ('done', 'failed')", scope));
      // Deleted rows would otherwise stay readable in the file's free space, and in its log.
      db.run("VACUUM");
      db.shrink(-1);
    });
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#holds.clear();
    this.#database?.close();
    this.#lock?.close();
  }

  #hold(hold: Hold): RunLog {
    this.#holds.set(hold.runId, hold);
    return {
      append: (record, sync) => this.#append(hold, record, sync),
      putBlob: (blob, chunks) => this.#putBlob(hold, blob, chunks),
      release: (status) => this.#release(hold, status),
    };
  }

  #append(hold: Hold, record: Uint8Array, sync: boolean): void {
    if (hold.failure) throw hold.failure;
    const { seq, checksum } = sealPart(hold.runId, hold.records, record);
    try {
      this.#change(hold, sync, (db, key) => {
        db.run("INSERT INTO records VALUES (?, ?, ?, ?)", key, seq, checksum, record);
        db.run("UPDATE runs SET records = ?, bytes = bytes + ? WHERE key = ?", seq + 1, record.length, key);
      });
    } catch (error) {
      throw (hold.failure = error);
    }
    hold.records++;
  }

  async #putBlob(hold: Hold, blob: BlobHandle, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const grow = "UPDATE runs SET bytes = bytes + ? WHERE key = ?";
    const fresh = this.#change(hold, false, (db, key) => {
      dropPartialBlobs(db, key);
      const stored = findBlob(db, blob.id, hold.scope)?.key;
      const insert = "INSERT INTO blobs (scope, blob_id, media_type, size, complete) VALUES (?, ?, ?, ?, 0)";
      const blobKey = stored ?? db.run(insert, hold.scope, blob.id, blob.mediaType, blob.size).lastInsertRowid;
      const pinned = db.run("INSERT OR IGNORE INTO pins VALUES (?, ?)", key, blobKey).changes > 0;
      if (stored === undefined) return blobKey;
      if (pinned) db.run(grow, blob.size, key);
      return undefined;
    });
    if (fresh === undefined) return;
    for await (const { seq, checksum, data } of sealBlob(blob, chunks)) {
      this.#change(hold, false, (db) => db.run("INSERT INTO chunks VALUES (?, ?, ?, ?)", fresh, seq, checksum, data));
    }
    this.#change(hold, false, (db, key) => {
      db.run("UPDATE blobs SET complete = 1 WHERE key = ?", fresh);
      db.run(grow, blob.size, key);
    });
  }

  #release(hold: Hold, status: RunStatus): void {
    try {
      // A run that could not be stored at all has nothing to give up.
      if (hold.key === undefined && hold.failure) return;
      const removed = this.#change(hold, false, (db, key) => {
        dropPartialBlobs(db, key);
        const ids = removeOldest(db, { before: -Infinity, maxBytes: this.#retainedBytes(db), most: Infinity });
        db.run("UPDATE runs SET owner = NULL, status = ? WHERE key = ?", status, key);
        return ids;
      });
      if (removed.length > 0) this.#use((db) => db.shrink(slackBytes));
    } finally {
      if (this.#holds.get(hold.runId) === hold) this.#holds.delete(hold.runId);
    }
  }

  /** Runs that may go on count for at most half of `maxBytes`. Adding them up reads every row, so it is done seldom. */
  #retainedBytes(db: Database): number {
    const isFull = db.get<{ bytes: number }>("SELECT bytes FROM totals")!.bytes > this.#maxBytes;
    if (isFull && Date.now() - this.#unfinished.countedAt > recountMs) {
      const sql = "SELECT total(bytes) AS bytes FROM runs WHERE status NOT IN ('done', 'failed')";
      this.#unfinished = { bytes: db.get<{ bytes: number }>(sql)!.bytes, countedAt: Date.now() };
    }
    return Math.max(this.#maxBytes, this.#unfinished.bytes + this.#maxBytes / 2);
  }

  /** Runs `body` in a transaction that first makes sure that the run is still ours. */
  #change<T>(hold: Hold, sync: boolean, body: (db: Database, key: number) => T): T {
    if (this.#holds.get(hold.runId) !== hold) throw journalErrors.lost(hold.runId);
    return this.#use((db) => {
      const { token } = this.#ownLock();
      let { key } = hold;
      const result = db.write(() => {
        key ??= insertRun(db, hold, token);
        const touch = "UPDATE runs SET updated_at = ? WHERE run_id = ? AND owner = ?";
        if (db.run(touch, Date.now(), hold.runId, token).changes > 0) return body(db, key);
        this.#holds.delete(hold.runId);
        throw journalErrors.lost(hold.runId);
      }, sync);
      hold.key = key;
      return result;
    });
  }

  #use<T>(body: (db: Database) => T): T {
    if (this.#closed) throw journalErrors.closed();
    try {
      return body((this.#database ??= new Database(this.#directory)));
    } catch (error) {
      throw journalError(this.#directory, error);
    }
  }

  #ownLock(): OwnerLock {
    return (this.#lock ??= new OwnerLock(this.#directory));
  }

  /** Looking at a journal does not make one. */
  #isAbsent(): boolean {
    return !this.#closed && !this.#database && !existsSync(databaseFile(this.#directory));
  }
}

function insertRun(db: Database, { runId, scope, language }: Hold, owner: string): number {
  const now = Date.now();
  try {
    const sql = "INSERT INTO runs VALUES (NULL, ?, ?, ?, 'running', ?, ?, ?, 0, 0)";
    const key = Number(db.run(sql, runId, scope, language, owner, now, now).lastInsertRowid);
    db.run("UPDATE runs SET bytes = ? WHERE key = ?", runOverheadBytes, key);
    return key;
  } catch (error) {
    throw codeOf(error) === "SQLITE_CONSTRAINT_UNIQUE" ? journalErrors.duplicateRun(runId) : error;
  }
}

function findRun(db: Database, runId: string, scope: string): RunRow {
  const sql = `SELECT key, owner, records, ${summaryColumns} FROM runs WHERE run_id = ? AND scope = ?`;
  const run = db.get<RunRow>(sql, runId, scope);
  if (!run) throw journalErrors.unknownRun(runId);
  return run;
}

function findBlob(db: Database, id: string, scope: string): BlobRow | undefined {
  const sql = "SELECT key, media_type AS mediaType, size FROM blobs WHERE scope = ? AND blob_id = ? AND complete";
  return db.get<BlobRow>(sql, scope, id);
}

/** A run writes one blob at a time and keys only rise, so a blob that it left unfinished is its newest. */
function dropPartialBlobs(db: Database, run: number): void {
  const sql = "SELECT blob, complete FROM pins JOIN blobs ON key = blob WHERE run = ? ORDER BY blob DESC LIMIT 1";
  const newest = db.get<{ blob: number; complete: number }>(sql, run);
  if (newest?.complete === 0) db.run("DELETE FROM pins WHERE run = ? AND blob = ?", run, newest.blob);
}

function removeOldest(db: Database, rule: { before: number; maxBytes: number; most: number }): string[] {
  const sql = `DELETE FROM runs
               WHERE key = (SELECT key FROM runs WHERE status IN ('done', 'failed') ORDER BY updated_at, key LIMIT 1)
               AND (updated_at < ? OR (SELECT bytes FROM totals) > ?) RETURNING run_id AS runId`;
  const removed: string[] = [];
  while (removed.length < rule.most) {
    const run = db.get<{ runId: string }>(sql, rule.before, rule.maxBytes);
    if (!run) break;
    removed.push(run.runId);
  }
  return removed;
}
