import { closeSync, constants, existsSync, mkdirSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { TercetError } from "../../fault.js";
import { journalErrors } from "../../journal/journal-errors.js";
import { codeOf } from "./errors.js";
import { Sqlite } from "./index.js";

const formatVersion = 1;
/** "Trct" */
const applicationId = 0x54726374;
/** How long to wait for another process's transaction. None of them spans an `await`. */
const busyMs = 30_000;

const schema = `
  CREATE TABLE totals (bytes INTEGER NOT NULL, syncs INTEGER NOT NULL) STRICT;
  INSERT INTO totals VALUES (0, 0);
  CREATE TABLE runs (
    key INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, language TEXT NOT NULL,
    status TEXT NOT NULL, owner TEXT, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL,
    records INTEGER NOT NULL, bytes INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_scope ON runs (scope);
  CREATE INDEX finished_runs ON runs (updated_at) WHERE status IN ('done', 'failed');
  CREATE TABLE records (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, seq INTEGER NOT NULL,
    checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, seq)
  ) STRICT;
  CREATE TABLE blobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT, scope TEXT NOT NULL, blob_id TEXT NOT NULL, media_type TEXT NOT NULL,
    size INTEGER NOT NULL, complete INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX blobs_by_id ON blobs (scope, blob_id);
  CREATE TABLE chunks (
    blob INTEGER NOT NULL REFERENCES blobs ON DELETE CASCADE, seq INTEGER NOT NULL,
    checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (blob, seq)
  ) STRICT;
  CREATE TABLE pins (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, blob INTEGER NOT NULL, PRIMARY KEY (run, blob)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX pins_by_blob ON pins (blob);
  CREATE TRIGGER blob_unpinned AFTER DELETE ON pins WHEN NOT EXISTS (SELECT 1 FROM pins WHERE blob = old.blob)
    BEGIN DELETE FROM blobs WHERE key = old.blob; END;
  CREATE TRIGGER run_grown AFTER UPDATE OF bytes ON runs
    BEGIN UPDATE totals SET bytes = bytes + new.bytes - old.bytes; END;
  CREATE TRIGGER run_removed AFTER DELETE ON runs BEGIN UPDATE totals SET bytes = bytes - old.bytes; END;
  PRAGMA application_id = ${applicationId};
  PRAGMA user_version = ${formatVersion};
`;

export const databaseFile = (directory: string): string => join(directory, "journal.db");

/**
 * The files of one journal. SQLite takes a damaged or missing write-ahead log for an unfinished commit and goes back
 * in time without a word, after which a resume would repeat writes. So synced commits are counted, and the count is
 * copied to `journal.mark` once each is on disk: a database that is behind its mark has lost some.
 */
export class Database {
  readonly #directory: string;
  readonly #connection: Sqlite;
  readonly #mark: number;
  #syncing = false;

  constructor(directory: string) {
    this.#directory = directory;
    const file = databaseFile(directory);
    const markFile = join(directory, "journal.mark");
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) {
      rmSync(markFile, { force: true });
      // SQLite gives its log the mode of this file.
      closeSync(openSync(file, "a", 0o600));
    } else if (existsSync(`${file}-wal`)) {
      // Closing a writable connection would fold the log into a file that may not be ours to change.
      const probe = new Sqlite(file, { readonly: true, busyMs });
      try {
        checkFormat(probe, directory);
      } finally {
        probe.close();
      }
    }
    this.#connection = new Sqlite(file, { busyMs });
    let mark: number | undefined;
    try {
      if (checkFormat(this.#connection, directory)) this.#initialize();
      this.#connection.exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
      this.#mark = mark = openSync(markFile, constants.O_RDWR | constants.O_CREAT, 0o600);
      this.#checkMark(markFile);
    } catch (error) {
      if (mark !== undefined) closeSync(mark);
      this.#connection.close();
      throw error;
    }
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#connection.get(sql, ...values);
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#connection.all(sql, ...values);
  }

  run(sql: string, ...values: unknown[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.#connection.run(sql, ...values);
  }

  /** `body` sees one state of the database. */
  read<T>(body: () => T): T {
    return this.#connection.transaction("deferred", body);
  }

  /** All of `body` or none. With `sync` it is on disk, with everything before it, when this returns. */
  write<T>(body: () => T, sync = false): T {
    if (sync !== this.#syncing) this.#connection.exec(`PRAGMA synchronous = ${sync ? "FULL" : "NORMAL"}`);
    this.#syncing = sync;
    if (!sync) return this.#connection.transaction("immediate", body);
    const count = new DataView(new ArrayBuffer(8));
    const result = this.#connection.transaction("immediate", () => {
      const totals = this.get<{ syncs: number }>("UPDATE totals SET syncs = syncs + 1 RETURNING syncs");
      count.setFloat64(0, totals?.syncs ?? 0);
      return body();
    });
    // Needs no sync or lock of its own: a mark that lags only notices less.
    writeSync(this.#mark, count, 0, 8, 0);
    return result;
  }

  /** Gives free pages back to the system, if they come to more than `slackBytes`. */
  shrink(slackBytes: number): void {
    const free = this.get<{ bytes: number }>(
      "SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size",
    );
    if (free && free.bytes > slackBytes) {
      this.#connection.exec("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)");
    }
  }

  close(): void {
    closeSync(this.#mark);
    this.#connection.close();
  }

  #initialize(): void {
    // When two processes switch to WAL at once, SQLite refuses one at once instead of letting it wait.
    for (const deadline = Date.now() + busyMs; ;) {
      try {
        this.#connection.exec("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
        break;
      } catch (error) {
        if (!codeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      }
    }
    this.#connection.transaction(
      "immediate",
      () => checkFormat(this.#connection, this.#directory) && this.#connection.exec(schema),
    );
  }

  #checkMark(markFile: string): void {
    const count = new DataView(new ArrayBuffer(8));
    readSync(this.#mark, count, 0, 8, 0);
    if (count.getFloat64(0) <= (this.get<{ syncs: number }>("SELECT syncs FROM totals")?.syncs ?? -1)) return;
    const { code, message } = journalErrors.damaged(this.#directory, "its latest records are gone");
    throw new TercetError(code, message, {
      hint: `resuming a run could repeat its writes; to go on with what is left, delete ${markFile}`,
    });
  }
}

/** Returns whether the database is still empty, and throws if it is anything but a journal that we can read. */
function checkFormat(connection: Sqlite, directory: string): boolean {
  const { version, application, objects } = connection.get<Record<"version" | "application" | "objects", number>>(
    `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
  )!;
  if (version > formatVersion) throw journalErrors.version(directory, version, formatVersion);
  if (version === formatVersion && application === applicationId) return false;
  if (version === 0 && objects === 0) return true;
  throw journalErrors.damaged(directory, "journal.db is some other SQLite database");
}
