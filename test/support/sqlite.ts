import { Sqlite } from "@tercet/core/sqlite";

/** Changes a database file from outside, as another program would. */
export function execSql(file: string, sql: string) {
  const database = new Sqlite(file);
  database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
}
