import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { TercetError } from "@tercet/core";
import { Sqlite } from "@tercet/core/sqlite";
import { lazyModule } from "@tercet/core/runtime";

const sqliteVec = lazyModule(() => import("sqlite-vec"));

const formatVersion = 1;
/** "Trcm" */
const applicationId = 0x5472636d;
/** How long to wait for another process's transaction. None of them spans an `await`. */
const busyMs = 30_000;

// Keys are never reused, so work that waited for a model cannot land on a row that took the place of its own.
const schema = `
  CREATE TABLE profiles (
    key INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
    indexed INTEGER NOT NULL DEFAULT 0, terms INTEGER NOT NULL DEFAULT 0, embedder TEXT, probe BLOB
  ) STRICT;
  CREATE TABLE entries (
    key INTEGER PRIMARY KEY AUTOINCREMENT, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id TEXT NOT NULL, type TEXT NOT NULL, role TEXT, topic TEXT, topic_key TEXT, date TEXT, session TEXT,
    created INTEGER NOT NULL, updated INTEGER NOT NULL, utc_offset INTEGER NOT NULL, superseded_by TEXT,
    extracted INTEGER NOT NULL, embedded INTEGER NOT NULL DEFAULT 0, content TEXT NOT NULL, UNIQUE (profile, id)
  ) STRICT;
  CREATE INDEX entries_by_profile ON entries (profile);
  CREATE INDEX entries_by_session ON entries (profile, session) WHERE session IS NOT NULL;
  CREATE INDEX entries_by_topic ON entries (profile, topic_key) WHERE topic_key IS NOT NULL;
  CREATE INDEX unembedded ON entries (profile) WHERE embedded = 0 AND superseded_by IS NULL;
  CREATE TABLE sources (
    memory INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, session TEXT NOT NULL, message TEXT NOT NULL,
    PRIMARY KEY (memory, session, message)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX sources_by_message ON sources (message) WHERE message != '';
  CREATE TABLE forgotten (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE, id TEXT NOT NULL, session TEXT,
    PRIMARY KEY (profile, id)
  ) STRICT, WITHOUT ROWID;
  CREATE VIRTUAL TABLE words USING fts5 (terms, topic, tokenize = ascii, detail = none, columnsize = 0);
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
  CREATE TABLE passages (
    key INTEGER PRIMARY KEY, entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, vector BLOB NOT NULL
  ) STRICT;
  CREATE INDEX passages_by_entry ON passages (entry);
  CREATE TABLE signs (
    profile INTEGER NOT NULL, passage INTEGER NOT NULL UNIQUE REFERENCES passages ON DELETE CASCADE,
    bits BLOB NOT NULL, PRIMARY KEY (profile, passage)
  ) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${applicationId};
  PRAGMA user_version = ${formatVersion};
`;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);

function storageError(path: string, cause: unknown): unknown {
  if (cause instanceof TercetError || !/^(SQLITE_|E[A-Z]+$)/.test(codeOf(cause))) return cause;
  const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(cause));
  const [code, state] = isDamaged
    ? ["memory_damaged", "is damaged, or is not a memory file"]
    : ["memory_unavailable", "cannot be used"];
  return new TercetError(code, `${path} ${state}: ${(cause as Error).message}`, { cause });
}

function missingVectors(cause: unknown): TercetError {
  const message = `vector search needs the package sqlite-vec: ${(cause as Error).message.split("\n")[0]}`;
  return new TercetError("missing_dependency", message, {
    hint: "install sqlite-vec again, with its optional dependencies",
    cause,
  });
}

/** One connection to the file. Any number of processes may hold one. */
export class Database {
  readonly #path: string;
  readonly #connection: Sqlite;
  #vectors?: Promise<void>;

  private constructor(path: string, connection: Sqlite) {
    this.#path = path;
    this.#connection = connection;
  }

  static async open(path: string): Promise<Database> {
    let connection: Sqlite | undefined;
    try {
      if (path !== ":memory:") createPrivately(path);
      connection = new Sqlite(path, { busyMs });
      const database = new Database(path, connection);
      await database.#initialize();
      return database;
    } catch (error) {
      connection?.close();
      throw storageError(path, error);
    }
  }

  /** Adds sqlite-vec's functions. A memory that has no embedding model never needs them. */
  loadVectors(): Promise<void> {
    return (this.#vectors ??= sqliteVec()
      .then(({ load }) => load(this.#connection))
      .catch((error) => Promise.reject(missingVectors(error))));
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#connection.get(sql, ...values);
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#connection.all(sql, ...values);
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.all<object>(sql, ...values).map((row) => Object.values(row)[0] as Value);
  }

  run(sql: string, ...values: unknown[]): { changes: number; lastInsertRowid: number } {
    return this.#connection.run(sql, ...values);
  }

  /** `body` sees one state of the file. */
  read<T>(body: () => T): T {
    return this.#within("deferred", body);
  }

  /** All of `body` or none. */
  write<T>(body: () => T): T {
    return this.#within("immediate", body);
  }

  /** As `write`, and then empties the log, which still holds what was erased. Another process's reader can put that off. */
  erase<T>(body: () => T): T {
    const result = this.write(body);
    this.#connection.exec(
      `PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ${busyMs}`,
    );
    return result;
  }

  close(): void {
    this.#connection.close();
  }

  #within<T>(mode: "deferred" | "immediate", body: () => T): T {
    if (!this.#connection.isOpen) throw new TercetError("closed", "this memory is closed");
    try {
      return this.#connection.transaction(mode, body);
    } catch (error) {
      throw storageError(this.#path, error);
    }
  }

  async #initialize(): Promise<void> {
    this.#connection.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL");
    if (!this.#isEmpty()) return;
    // When two processes switch to WAL at once, SQLite refuses one instead of letting it wait.
    for (const deadline = Date.now() + busyMs; ; await setTimeout(10)) {
      try {
        this.#connection.exec("PRAGMA journal_mode = WAL");
        break;
      } catch (error) {
        if (!codeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      }
    }
    this.write(() => this.#isEmpty() && this.#connection.exec(schema));
  }

  /** Throws if the file is anything but empty or a memory that this version reads. */
  #isEmpty(): boolean {
    const { version, application, objects } = this.get<Record<"version" | "application" | "objects", number>>(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    )!;
    if (application === 0 && objects === 0) return true;
    if (application !== applicationId) {
      throw new TercetError("memory_damaged", `${this.#path} is some other SQLite database, not a memory file`);
    }
    if (version <= formatVersion) return false;
    throw new TercetError(
      "memory_version",
      `${this.#path} has format ${version}, and this Tercet reads up to ${formatVersion}`,
      {
        hint: "upgrade Tercet",
      },
    );
  }
}

/** SQLite gives its log the mode of this file. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Only a new file is opened: closing any descriptor of one in use would drop this process's locks on it.
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}
