/** The two SQLite libraries that need no compiler: Node's own, and `libsql` for a Node that has none. */
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, TercetError } from "../../fault.js";

/** What both offer. `Sqlite` evens out the rest. */
export interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  loadExtension(path: string): void;
  close(): void;
}

export interface Statement {
  columns(): { name: string; type: string | null }[];
  get(...values: unknown[]): Record<string, unknown> | undefined;
  all(...values: unknown[]): Record<string, unknown>[];
  run(...values: unknown[]): { changes: number; lastInsertRowid: number };
}

export interface Driver {
  connect(file: string, readonly: boolean): Connection;
  /** The arguments of a statement's methods, for these values. */
  spread(values: unknown[]): unknown[];
  /** A closed connection keeps its files open until its statements are garbage collected. */
  closesLate: boolean;
}

let loaded: Driver | undefined;

export function driver(): Driver {
  return (loaded ??= nodeDriver() ?? libsqlDriver());
}

function nodeDriver(): Driver | undefined {
  // Node 22 prints that the module is experimental, which the user of a command can do nothing about.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const module = process.getBuiltinModule("node:sqlite") as
    | { DatabaseSync: new (file: string, options: object) => Connection; StatementSync?: { prototype: object } }
    | undefined;
  process.emitWarning = emitWarning;
  // `columns` came in 22.16, and so did full-text search.
  if (module?.StatementSync === undefined || !("columns" in module.StatementSync.prototype)) return undefined;
  return {
    connect: (file, readOnly) => new module.DatabaseSync(file, { readOnly, allowExtension: true }),
    spread: (values) => values,
    closesLate: false,
  };
}

function libsqlDriver(): Driver {
  let Libsql: new (file: string) => Connection;
  try {
    // A bundle in CommonJS has no `import.meta`.
    Libsql = createRequire(import.meta.url ?? process.argv[1])("libsql") as typeof Libsql;
  } catch (cause) {
    const message = `SQLite needs Node 22.16, or else the package libsql: ${messageOf(cause).split("\n")[0]}`;
    const hint = "install it with `npm install libsql`, with its optional dependencies";
    throw new TercetError("missing_dependency", message, { hint, cause });
  }
  return {
    connect(file, readonly) {
      try {
        // A URL, so that no path is taken for the address of a server.
        return new Libsql(file === ":memory:" ? file : `${pathToFileURL(resolve(file))}${readonly ? "?mode=ro" : ""}`);
      } catch (cause) {
        throw Object.assign(new Error("unable to open database file", { cause }), { rawCode: 14 });
      }
    },
    // It would take a lone null or byte array for a map of named values.
    spread: (values) => [values],
    closesLate: true,
  };
}
