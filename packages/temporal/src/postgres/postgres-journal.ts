import { setTimeout as sleep } from "node:timers/promises";
import {
  BlobHandle,
  checkOptions,
  type Journal,
  type RunLog,
  type RunStatus,
  type RunSummary,
  TercetError,
} from "@tercet/core";
import { journalErrors, openBlob, openRecords, type Part, retentionBytes } from "@tercet/core/journal";
import type { ClientConfig } from "pg";
import { Database } from "./database.js";
import { Lease } from "./lease.js";
import { now, PostgresLog, type Shared } from "./postgres-log.js";

export interface PostgresJournalOptions {
  /** Where its tables are made, on first use. Default: `"tercet"`. */
  schema?: string;
  /** Past this, finished runs go, oldest first. It is checked now and then as runs end. Default: 1 GiB. */
  maxBytes?: number;
  /** How long a process may be silent before others can take its runs. Default: 30,000. */
  leaseMs?: number;
}

/** The server needs a moment to see that a process which has just been killed is gone. */
const dyingMs = 500;

const summaryColumns =
  'run_id AS "runId", scope, language, status, created_at AS "createdAt", updated_at AS "updatedAt", bytes';

/**
 * Keeps runs and their blobs in Postgres 14 or later, for any number of machines. `connection` is a URL, or the options
 * of a `pg` pool. It connects on first use, and never keeps the process alive.
 */
export function postgresJournal(connection: string | object, options: PostgresJournalOptions = {}): Journal {
  checkOptions("postgresJournal()", options, { schema: "any", maxBytes: "any", leaseMs: "any" }, "warn");
  const { schema = "tercet", leaseMs = 30_000 } = options;
  if (!connection)
    throw new TercetError("usage", "postgresJournal takes a postgres:// URL, or the options of a pg pool");
  if (!Number.isInteger(leaseMs) || leaseMs < 100) {
    throw new TercetError("usage", `leaseMs must be a whole number of at least 100, not ${String(leaseMs)}`);
  }
  const config: ClientConfig = {
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    ...(typeof connection === "string" ? { connectionString: connection } : connection),
  };
  const maxBytes = retentionBytes(options.maxBytes, 1 << 30);
  return new PostgresJournal(new Database(config, schema), new Lease(config, leaseMs), maxBytes);
}

class PostgresJournal implements Journal {
  readonly durable = true;
  readonly #db: Database;
  readonly #lease: Lease;
  readonly #maxBytes: number;
  readonly #shared: Shared;
  #uncheckedBytes = Infinity;

  constructor(db: Database, lease: Lease, maxBytes: number) {
    this.#db = db;
    this.#lease = lease;
    this.#maxBytes = maxBytes;
    this.#shared = { db, token: lease.token, held: new Map(), released: (runId, bytes) => this.#retain(runId, bytes) };
  }

  async create(run: { runId: string; scope: string; language: string }): Promise<RunLog> {
    const stored = await this.#db.query("SELECT FROM @.runs WHERE run_id = $1", run.runId);
    await this.#holdLease();
    if (stored.length > 0 || this.#shared.held.has(run.runId)) throw journalErrors.duplicateRun(run.runId);
    return new PostgresLog(this.#shared, { ...run, key: undefined, records: 0 });
  }

  async claim(runId: string, scope: string): Promise<RunLog> {
    const { held, token } = this.#shared;
    const wasHeld = held.has(runId);
    const find = "SELECT owner FROM @.runs WHERE run_id = $1 AND scope = $2";
    const [found] = await this.#db.query<{ owner: string | null }>(find, runId, scope);
    if (!found) throw journalErrors.unknownRun(runId);
    if (wasHeld || held.has(runId)) throw journalErrors.busy(runId);
    held.set(runId, "claiming");
    try {
      await this.#holdLease();
      // Only the death of the owner that we saw is waited for. After a release, the caller's decisions may be stale.
      for (let waitedMs = 0; waitedMs <= (found.owner === null ? 0 : dyingMs); waitedMs += 50) {
        if (waitedMs > 0) await sleep(50);
        const [run] = await this.#db.query<{ key: string; language: string; records: number }>(
          `UPDATE @.runs SET owner = $1, status = 'running', updated_at = ${now}
           WHERE run_id = $2 AND owner IS NOT DISTINCT FROM $3
           AND (owner IS NULL OR owner = $1 OR pg_try_advisory_xact_lock_shared(owner))
           RETURNING key, language, records`,
          token,
          runId,
          found.owner,
        );
        if (run) return new PostgresLog(this.#shared, { runId, scope, ...run });
      }
      throw journalErrors.busy(runId);
    } catch (error) {
      held.delete(runId);
      throw error;
    }
  }

  async read(runId: string, scope: string, count = Infinity): Promise<{ summary: RunSummary; records: Uint8Array[] }> {
    const [run] = await this.#db.query<RunSummary & { key: string; records: number }>(
      `SELECT key, records, ${summaryColumns} FROM @.runs WHERE run_id = $1 AND scope = $2`,
      runId,
      scope,
    );
    if (!run) throw journalErrors.unknownRun(runId);
    const { key, records: stored, ...summary } = run;
    const records = Math.min(stored, count);
    const sql = "SELECT seq, checksum, data FROM @.records WHERE run = $1 AND seq < $2 ORDER BY seq";
    const parts = await this.#db.query<Part>(sql, key, records);
    if (parts.length < records && !(await this.#exists("runs", key))) throw journalErrors.unknownRun(runId);
    return { summary, records: openRecords(this.#db.where, runId, records, parts) };
  }

  list({ scope, status, limit = Infinity }: { scope?: string; status?: RunStatus; limit?: number } = {}) {
    return this.#db.query<RunSummary>(
      `SELECT ${summaryColumns} FROM @.runs WHERE ($1::text IS NULL OR scope = $1) AND ($2::text IS NULL OR status = $2)
       ORDER BY key DESC LIMIT $3`,
      scope,
      status,
      limit === Infinity ? null : Math.max(0, Math.ceil(limit)),
    );
  }

  async findBlob(id: string, scope: string): Promise<BlobHandle | undefined> {
    return (await this.#findBlob(id, scope))?.blob;
  }

  async *readBlob(id: string, scope: string, range: { start: number; end: number }): AsyncGenerator<Uint8Array> {
    const found = await this.#findBlob(id, scope);
    if (!found) throw journalErrors.unknownBlob(id);
    yield* openBlob(this.#db.where, found.blob, range, async (seq) => {
      const sql = "SELECT seq, checksum, data FROM @.chunks WHERE blob = $1 AND seq = $2";
      const [part] = await this.#db.query<Part>(sql, found.key, seq);
      if (!part && !(await this.#exists("blobs", found.key))) throw journalErrors.unknownBlob(id);
      return part;
    });
  }

  prune({ before = -Infinity, maxBytes = Infinity }: { before?: number; maxBytes?: number }): Promise<string[]> {
    return this.#prune(before, maxBytes, undefined);
  }

  erase(scope: string): Promise<void> {
    return this.#db.transaction(async (query) => {
      await query("LOCK TABLE @.pins IN SHARE ROW EXCLUSIVE MODE");
      await query("DELETE FROM @.runs WHERE scope = $1 AND status IN ('done', 'failed')", scope);
      await query("DELETE FROM @.blobs WHERE scope = $1 AND NOT EXISTS (SELECT FROM @.pins WHERE blob = key)", scope);
    });
  }

  async close(): Promise<void> {
    this.#shared.held.clear();
    await this.#db.close();
    await this.#lease.close();
  }

  #prune(before: number, maxBytes: number, spared: string | undefined): Promise<string[]> {
    return this.#db.transaction(async (query) => {
      // Nobody may pin a blob between our finding it unused and removing it.
      await query("LOCK TABLE @.pins IN SHARE ROW EXCLUSIVE MODE");
      const removed = await query<{ run_id: string }>(
        `WITH finished AS (
           SELECT key, updated_at, sum(bytes) OVER (ORDER BY updated_at, key) - bytes AS older_bytes FROM @.runs
           WHERE status IN ('done', 'failed') AND run_id IS DISTINCT FROM $3
         ), removed AS (
           DELETE FROM @.runs WHERE status IN ('done', 'failed') AND key IN (
             SELECT key FROM finished WHERE updated_at < $1 OR (SELECT sum(bytes) FROM @.runs) - older_bytes > $2
           ) RETURNING key, run_id, updated_at
         ) SELECT run_id FROM removed ORDER BY updated_at, key`,
        before,
        maxBytes,
        spared,
      );
      if (removed.length > 0) await query("DELETE FROM @.blobs WHERE NOT EXISTS (SELECT FROM @.pins WHERE blob = key)");
      return removed.map((row) => row.run_id);
    });
  }

  /** A running total would be one row that every worker waits for, so each adds up after writing 1% of the budget. */
  async #retain(runId: string, bytes: number): Promise<void> {
    this.#uncheckedBytes += bytes;
    if (this.#maxBytes === Infinity || this.#uncheckedBytes < this.#maxBytes / 100) return;
    this.#uncheckedBytes = 0;
    // The run is safely stored by now, so a failure here is not its failure. The next release tries again.
    // Runs that may go on count for at most half of the budget.
    const sql = "SELECT coalesce(sum(bytes), 0) AS bytes FROM @.runs WHERE status NOT IN ('done', 'failed')";
    await this.#db
      .query<{ bytes: number }>(sql)
      .then(([row]) => this.#prune(-Infinity, Math.max(this.#maxBytes, row!.bytes + this.#maxBytes / 2), runId))
      .catch(() => (this.#uncheckedBytes = Infinity));
  }

  async #findBlob(id: string, scope: string): Promise<{ key: string; blob: BlobHandle } | undefined> {
    const sql = "SELECT key, media_type, size FROM @.blobs WHERE scope = $1 AND blob_id = $2 AND complete LIMIT 1";
    const [row] = await this.#db.query<{ key: string; media_type: string; size: number }>(sql, scope, id);
    return row && { key: row.key, blob: new BlobHandle(id, row.media_type, row.size) };
  }

  /** Tells what was pruned while we read it from what is damaged. */
  async #exists(table: "runs" | "blobs", key: string): Promise<boolean> {
    return (await this.#db.query(`SELECT FROM @.${table} WHERE key = $1`, key)).length > 0;
  }

  #holdLease(): Promise<void> {
    return this.#lease.hold().catch((error: unknown) => {
      throw this.#db.translate(error);
    });
  }
}
