import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Sqlite } from "../dist/node/sqlite/index.js";

function open(name = "a.db") {
  const folder = mkdtempSync(join(tmpdir(), "tercet-sqlite-"));
  const file = join(folder, name);
  const db = new Sqlite(file);
  onTestFinished(() => (db.close(), rmSync(folder, { recursive: true })));
  db.exec(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; CREATE TABLE t (key INTEGER PRIMARY KEY, text TEXT, bytes BLOB) STRICT",
  );
  return { db, file };
}
const coded = (code: string) => expect.objectContaining({ code });

test("text and bytes come back whole and in order, NUL and byte order mark included", () => {
  const { db } = open();
  const text = fc.string({ unit: fc.constantFrom("\0", "\uFEFF", "a", "?", "'", "é", "😀") });
  const row = fc.record({ text: fc.option(text), bytes: fc.option(fc.uint8Array()) }, { noNullPrototype: true });
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      db.run("DELETE FROM t");
      for (const each of rows) db.run("INSERT INTO t (text, bytes) VALUES (?, :bytes)", each.text, each);
      const found = db.all<any>("SELECT text, bytes FROM t WHERE ':x?' != '' ORDER BY key DESC");
      expect(found.map(({ text, bytes }) => ({ text, bytes: bytes && Uint8Array.from(bytes) }))).toEqual(
        rows.toReversed(),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a lone null or byte array is a value", () => {
  const { db } = open();
  expect([null, Uint8Array.of(1)].map((value) => db.get("SELECT typeof(?) AS type", value))).toEqual([
    { type: "null" },
    { type: "blob" },
  ]);
});

test("a failed transaction leaves nothing, and errors have SQLite's codes", () => {
  const { db, file } = open("odd ?#%20 name.db");
  const twice = () => [1, 1].forEach((key) => db.run("INSERT INTO t (key) VALUES (?)", key));
  expect(() => db.transaction("immediate", twice)).toThrow(coded("SQLITE_CONSTRAINT"));
  expect(db.all("SELECT key FROM t")).toEqual([]);
  const [reader, writer] = [new Sqlite(file, { readonly: true }), new Sqlite(file)];
  expect(() => reader.exec("INSERT INTO t (key) VALUES (1)")).toThrow(coded("SQLITE_READONLY"));
  db.transaction("immediate", () => expect(() => writer.exec("BEGIN IMMEDIATE")).toThrow(coded("SQLITE_BUSY")));
  for (const connection of [reader, writer]) connection.close();
  expect(() => new Sqlite(`${file}.absent`, { readonly: true })).toThrow(coded("SQLITE_CANTOPEN"));
});

test("syncs reach the disk on macOS, and closing leaves everything in the main file", () => {
  const { db, file } = open();
  expect(db.get("PRAGMA fullfsync")).toEqual({ fullfsync: 1 });
  db.close();
  expect(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  expect(() => db.get("SELECT 1")).toThrow("closed");
});
