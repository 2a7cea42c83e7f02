import { TercetError } from "@tercet/core";
import { journalErrors } from "@tercet/core/journal";
import type { ClientConfig, Pool, PoolClient } from "pg";
import { loadPostgres } from "../peers.js";

const formatVersion = 1;

/** `@` stands for the schema, here and in every query. Sizes and times are floats, which hold them exactly. */
const tables = `
  CREATE TABLE @.format (version integer NOT NULL);
  INSERT INTO @.format VALUES (${formatVersion});
  CREATE TABLE @.runs (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, run_id text NOT NULL UNIQUE, scope text NOT NULL,
    language text NOT NULL, status text NOT NULL, owner bigint, created_at float8 NOT NULL, updated_at float8 NOT NULL,
    records integer NOT NULL, bytes float8 NOT NULL
  );
  CREATE INDEX ON @.runs (scope, key);
  CREATE TABLE @.records (
    run bigint REFERENCES @.runs ON DELETE CASCADE, seq integer, checksum integer NOT NULL, data bytea NOT NULL,
    PRIMARY KEY (run, seq)
  );
  CREATE TABLE @.blobs (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, scope text NOT NULL, blob_id text NOT NULL,
    media_type text NOT NULL, size float8 NOT NULL, complete boolean NOT NULL
  );
  CREATE INDEX ON @.blobs (scope, blob_id);
  CREATE TABLE @.chunks (
    blob bigint REFERENCES @.blobs ON DELETE CASCADE, seq integer, checksum integer NOT NULL, data bytea NOT NULL,
    PRIMARY KEY (blob, seq)
  );
  ALTER TABLE @.chunks ALTER data SET STORAGE EXTERNAL;
  CREATE TABLE @.pins (
    run bigint REFERENCES @.runs ON DELETE CASCADE, blob bigint REFERENCES @.blobs ON DELETE CASCADE,
    PRIMARY KEY (run, blob)
  );
  CREATE INDEX ON @.pins (blob);
`;

export type Query = <Row>(sql: string, ...values: unknown[]) => Promise<Row[]>;

/** The tables of one journal, made on first use. Whatever goes wrong is thrown as the `Journal` contract says. */
export class Database {
  /** Names the journal in errors. It leaves out the connection, which may hold a password. */
  readonly where: string;
  readonly #config: ClientConfig;
  readonly #schema: string;
  #pool: Promise<Pool> | undefined;
  #closed = false;

  constructor(config: ClientConfig, schema: string) {
    if (typeof schema !== "string" || !/^[a-z_][a-z0-9_]{0,62}$/.test(schema)) {
      throw new TercetError("usage", `schema must be a lower-case SQL name, not ${JSON.stringify(schema)}`);
    }
    this.where = `Postgres schema ${schema}`;
    this.#config = config;
    this.#schema = schema;
  }

  readonly query: Query = (sql, ...values) => this.#use((pool) => this.#queryOn(pool)(sql, ...values));

  transaction<T>(body: (query: Query) => Promise<T>): Promise<T> {
    return this.#use((pool) => this.#transactionOn(pool, body));
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await (await this.#pool?.catch(() => undefined))?.end();
  }

  /** Keeps the driver's error as the cause. */
  translate(error: unknown): TercetError {
    if (error instanceof TercetError) return error;
    const { code = "", message = "", errors } = error as { code?: string; message?: string; errors?: unknown[] };
    if (code === "53100") return journalErrors.full(this.where, error);
    // Corrupt data or index; a missing table or column.
    if (/^(XX00[12]|42P01|42703)$/.test(code)) return journalErrors.damaged(this.where, message, error);
    // A host with several addresses fails with one error for each, and no message of its own.
    return journalErrors.unavailable(this.where, errors?.[0] ?? error);
  }

  async #use<T>(body: (pool: Pool) => Promise<T>): Promise<T> {
    if (this.#closed) throw journalErrors.closed();
    try {
      return await body(await (this.#pool ??= this.#open()));
    } catch (error) {
      throw this.translate(error);
    }
  }

  async #open(): Promise<Pool> {
    const pool = new (await loadPostgres()).Pool({ ...this.#config, allowExitOnIdle: true });
    // A connection that breaks also fails its query, if it has one; unheard, the event would end the process.
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    try {
      await this.#transactionOn(pool, (query) => this.#checkFormat(query));
      return pool;
    } catch (error) {
      this.#pool = undefined;
      await pool.end();
      throw error;
    }
  }

  async #checkFormat(query: Query): Promise<void> {
    await query("SELECT pg_advisory_xact_lock(hashtext('tercet'), hashtext($1))", this.#schema);
    const found = await query<{ table: string | null }>(
      `SELECT relname AS table FROM pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid AND relname = 'format'
       WHERE nspname = $1`,
      this.#schema,
    );
    // Asked apart, as a role may own its schema without the right to make one.
    if (found.length === 0) await query("CREATE SCHEMA @");
    if (!found[0]?.table) await query(tables);
    const version = (await query<{ version: number }>("SELECT version FROM @.format"))[0]?.version ?? 0;
    if (version > formatVersion) throw journalErrors.version(this.where, version, formatVersion);
    if (version < formatVersion) throw journalErrors.damaged(this.where, "it states no format");
  }

  async #transactionOn<T>(pool: Pool, body: (query: Query) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    let committed = false;
    try {
      // A frozen process must not keep its locks from the others.
      await client.query("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '30s'");
      const result = await body(this.#queryOn(client));
      await client.query("COMMIT");
      committed = true;
      return result;
    } finally {
      // Dropping the connection rolls back.
      client.release(!committed);
    }
  }

  #queryOn(client: Pool | PoolClient): Query {
    return async <Row>(sql: string, ...values: unknown[]) =>
      (await client.query(sql.replaceAll("@", `"${this.#schema}"`), values)).rows as Row[];
  }
}
