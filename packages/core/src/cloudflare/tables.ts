import { messageOf, TercetError } from "../fault.js";
import { journalErrors } from "../journal/journal-errors.js";

/** The part of a Durable Object's `ctx.storage` that the journal uses. */
export interface SqliteStorage {
  readonly sql: { exec(query: string, ...values: unknown[]): { toArray(): unknown[] } };
  transactionSync<T>(body: () => T): T;
  sync(): Promise<void>;
}

export const where = "this Durable Object";

const formatVersion = 1;

/**
 * A row holds at most 2 MB, so a record is stored in numbered pieces. Rows that are read are billed, so the size of the
 * finished runs is kept as a total, and every query has an index.
 */
const schema = `
  CREATE TABLE tercet_journal (version INTEGER NOT NULL, finished_bytes INTEGER NOT NULL);
  INSERT INTO tercet_journal VALUES (${formatVersion}, 0);
  CREATE TABLE tercet_runs (
    key INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, language TEXT NOT NULL,
    status TEXT NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL,
    records INTEGER NOT NULL, bytes INTEGER NOT NULL, finished INTEGER AS (status IN ('done', 'failed'))
  );
  CREATE INDEX tercet_runs_by_scope ON tercet_runs (scope);
  CREATE INDEX tercet_runs_by_age ON tercet_runs (finished, updated_at);
  CREATE TABLE tercet_records (
    run INTEGER NOT NULL REFERENCES tercet_runs ON DELETE CASCADE, seq INTEGER NOT NULL, piece INTEGER NOT NULL,
    checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, seq, piece)
  ) WITHOUT ROWID;
  CREATE TABLE tercet_pins (
    run INTEGER NOT NULL REFERENCES tercet_runs ON DELETE CASCADE, scope TEXT NOT NULL, blob_id TEXT NOT NULL,
    media_type TEXT NOT NULL, size INTEGER NOT NULL, complete INTEGER NOT NULL, PRIMARY KEY (run, blob_id)
  ) WITHOUT ROWID;
  CREATE INDEX tercet_pins_by_blob ON tercet_pins (scope, blob_id);
  CREATE TABLE tercet_chunks (
    scope TEXT NOT NULL, blob_id TEXT NOT NULL, seq INTEGER NOT NULL,
    checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (scope, blob_id, seq)
  );
  CREATE TRIGGER tercet_blob_unpinned AFTER DELETE ON tercet_pins
    WHEN NOT EXISTS (SELECT 1 FROM tercet_pins WHERE scope = old.scope AND blob_id = old.blob_id)
    BEGIN DELETE FROM tercet_chunks WHERE scope = old.scope AND blob_id = old.blob_id; END;
  CREATE TRIGGER tercet_run_changed AFTER UPDATE OF status ON tercet_runs WHEN new.finished != old.finished
    BEGIN UPDATE tercet_journal SET finished_bytes = finished_bytes + (new.finished - old.finished) * new.bytes; END;
  CREATE TRIGGER tercet_run_removed AFTER DELETE ON tercet_runs WHEN old.finished
    BEGIN UPDATE tercet_journal SET finished_bytes = finished_bytes - old.bytes; END`;

export type Query = <Row>(sql: string, ...values: unknown[]) => Row[];

/**
 * Runs all of `body` or none of it, and throws as the `Journal` contract says. The tables are looked for each time,
 * because the object's own `deleteAll()` takes them too.
 */
export function transaction<T>(storage: SqliteStorage, body: (query: Query) => T): T {
  const query: Query = <Row>(sql: string, ...values: unknown[]) => storage.sql.exec(sql, ...values).toArray() as Row[];
  try {
    return storage.transactionSync(() => {
      if (query("PRAGMA table_info(tercet_journal)").length === 0) query(schema);
      const { version } = query<{ version: number }>("SELECT version FROM tercet_journal")[0]!;
      if (version > formatVersion) throw journalErrors.version(where, version, formatVersion);
      return body(query);
    });
  } catch (error) {
    if (error instanceof TercetError) throw error;
    const message = messageOf(error);
    if (message.includes("SQLITE_FULL")) throw journalErrors.full(where, error);
    if (/SQLITE_CORRUPT|no such table/.test(message)) throw journalErrors.damaged(where, message, error);
    throw journalErrors.unavailable(where, error);
  }
}
