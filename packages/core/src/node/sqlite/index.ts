/**
 * `@tercet/core/sqlite`: a SQLite connection that behaves alike on every supported Node. The journal and memory use it.
 *
 * @module
 */
import { type Connection, driver, type Statement } from "./driver.js";

/** The result codes that callers tell apart. The low byte of an extended code is its primary code. */
const codeNames: Readonly<Record<number, string>> = {
  1: "ERROR",
  5: "BUSY",
  8: "READONLY",
  10: "IOERR",
  11: "CORRUPT",
  13: "FULL",
  14: "CANTOPEN",
  19: "CONSTRAINT",
  26: "NOTADB",
  522: "IOERR_SHORT_READ",
  778: "IOERR_WRITE",
  2067: "CONSTRAINT_UNIQUE",
  4874: "IOERR_SHMSIZE",
};

/** Runs `work`, and gives an error of SQLite's a `code` such as `SQLITE_BUSY`. */
function coded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { errcode, rawCode: number = errcode } = error as { errcode?: number; rawCode?: number };
    if (number === undefined) throw error;
    throw Object.assign(error as Error, { code: `SQLITE_${codeNames[number] ?? codeNames[number & 255] ?? number}` });
  }
}

type Query = {
  statement: Statement;
  /** For each `?`: the name that stood there, or nothing if it was positional. */
  parameters: (string | undefined)[];
  columns: { name: string; isCastText: boolean }[];
};

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * One connection. Values fill each `?` in order, and a last value that is an object fills `:name` and `@name`.
 * Statements are prepared once and kept.
 */
export class Sqlite {
  readonly #connection: Connection;
  readonly #readonly: boolean;
  readonly #queries = new Map<string, Query>();
  #isOpen = true;

  /** `busyMs` is how long to wait for another connection's lock. */
  constructor(file: string, { readonly = false, busyMs = 0 }: { readonly?: boolean; busyMs?: number } = {}) {
    this.#connection = coded(() => driver().connect(file, readonly));
    this.#readonly = readonly;
    // On macOS a plain fsync leaves the data in the drive's cache.
    this.exec(`PRAGMA busy_timeout = ${busyMs}; PRAGMA fullfsync = ON`);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  exec(sql: string): void {
    this.#requireOpen();
    coded(() => this.#connection.exec(sql));
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#use(sql, values, ({ statement, columns }, args) => {
      const row = statement.get(...args);
      return row && (rowOf(row, columns) as Row);
    });
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#use(sql, values, ({ statement, columns }, args) =>
      statement.all(...args).map((row) => rowOf(row, columns) as Row),
    );
  }

  run(sql: string, ...values: unknown[]): { changes: number; lastInsertRowid: number } {
    return this.#use(sql, values, ({ statement }, args) => statement.run(...args));
  }

  /** All of `body` or none. It must not `await`, or start another transaction. */
  transaction<T>(mode: "deferred" | "immediate", body: () => T): T {
    this.exec(`BEGIN ${mode}`);
    try {
      const result = body();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      try {
        this.exec("ROLLBACK");
      } catch {
        // After some errors, such as a full disk, SQLite has already rolled back.
      }
      throw error;
    }
  }

  loadExtension(path: string): void {
    this.#requireOpen();
    coded(() => this.#connection.loadExtension(path));
  }

  close(): void {
    if (!this.#isOpen) return;
    if (driver().closesLate && !this.#readonly && this.#queries.size > 0) {
      try {
        this.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      } catch {
        // As at SQLite's own close, a log that cannot be folded in stays for the next connection.
      }
    }
    this.#isOpen = false;
    this.#queries.clear();
    this.#connection.close();
  }

  /** `libsql` ends the process if a closed connection is used. */
  #requireOpen(): void {
    if (!this.#isOpen) throw new TypeError("the database connection is closed");
  }

  #use<T>(sql: string, values: unknown[], work: (query: Query, args: unknown[]) => T): T {
    this.#requireOpen();
    return coded(() => {
      let query = this.#queries.get(sql);
      if (query === undefined) this.#queries.set(sql, (query = prepare(this.#connection, sql)));
      const named = values.at(-1) as Record<string, unknown>;
      let next = 0;
      const ordered = query.parameters.map((name) => (name === undefined ? values[next++] : named[name]) ?? null);
      return work(query, driver().spread(ordered));
    });
  }
}

function prepare(connection: Connection, given: string): Query {
  const parameters: Query["parameters"] = [];
  const sql = given.replace(/'[^']*'|(\?|[:@](\w+))/g, (text, parameter?: string, name?: string) => {
    if (parameter === undefined) return text;
    parameters.push(name);
    return "?";
  });
  const statement = connection.prepare(sql);
  // Both libraries cut a string at its first NUL as they read it, so text is selected as bytes.
  const isSelect = /^\s*(SELECT|WITH)\b/.test(sql);
  const columns = statement.columns().map(({ name, type }) => ({ name, isCastText: isSelect && type === "TEXT" }));
  if (!columns.some(({ isCastText }) => isCastText)) return { statement, parameters, columns };
  const selected = columns.map(({ name, isCastText }) =>
    isCastText ? `CAST("${name}" AS BLOB) AS "${name}"` : `"${name}"`,
  );
  return { statement: connection.prepare(`SELECT ${selected.join(", ")} FROM (${sql})`), parameters, columns };
}

function rowOf(found: Record<string, unknown>, columns: Query["columns"]): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const { name, isCastText } of columns) {
    const value = found[name] instanceof ArrayBuffer ? new Uint8Array(found[name]) : found[name];
    row[name] = isCastText && value !== null ? utf8.decode(value as Uint8Array) : value;
  }
  return row;
}
