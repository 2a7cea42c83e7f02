import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { sqliteJournal } from "@tercet/core";
import { Sqlite } from "@tercet/core/sqlite";
import { expect, test } from "vitest";
import { durableContract, journalContract, store } from "./contract.js";
import { bytes, closing, codeOf, errorOf, run, startFixture, temporaryFolder, texts } from "./support.js";
import { execSql } from "../support/sqlite.js";

function place() {
  const directory = join(temporaryFolder(), "state");
  const file = join(directory, "journal.db");
  return {
    directory,
    file,
    child: { directory },
    open: (options?: object) => closing(sqliteJournal(directory, options)),
    async sql(text: string) {
      const db = new Sqlite(file);
      const rows = db.all(text);
      db.close();
      return rows;
    },
  };
}

const filesOf = (directory: string) =>
  readdirSync(directory, { recursive: true }).map((name) => join(directory, String(name)));
const sizeOf = (directory: string) => filesOf(directory).reduce((sum, file) => sum + statSync(file).size, 0);

/** A journal as a crash leaves it: the run "r" is in the write-ahead log alone. */
async function crashed() {
  const found = place();
  const owner = startFixture("owner.js", found.child);
  await owner.next();
  await owner.kill();
  return found;
}

journalContract(place);
durableContract(place);

test("looking at a journal does not make one", async () => {
  const { open, directory } = place();
  const journal = open();
  expect([await journal.list(), await journal.prune({ maxBytes: 0 })]).toEqual([[], []]);
  expect(existsSync(directory)).toBe(false);
});

test("only its user can read its files", async () => {
  const { open, directory } = place();
  await (await open().create(run("r"))).append(bytes("secret"), true);
  const paths = [directory, ...filesOf(directory)];
  expect(paths.length).toBeGreaterThan(5);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test("an owner that was wrongly taken for dead is fenced off", async () => {
  const { open, child, directory } = place();
  const owner = startFixture("owner.js", child);
  await owner.next();
  rmSync(join(directory, "journal.owners"), { recursive: true });
  await open().claim("r", "s");
  owner.child.stdin.write("late\n");
  expect(await owner.next()).toBe("run_busy");
  expect(texts((await open().read("r", "s")).records)).toEqual(["one", "two"]);
});

test("the lock files of dead owners are swept, and those of living ones are not", async () => {
  const { open, directory } = await crashed();
  await (await open().create(run("live"))).append(bytes("a"), false);
  const owners = join(directory, "journal.owners");
  for (const file of filesOf(owners)) utimesSync(file, 1, 1);
  const journal = open();
  await journal.claim("r", "s");
  expect(
    filesOf(owners)
      .map((file) => statSync(file).mtimeMs === 1000)
      .toSorted(),
  ).toEqual([false, true]);
  expect(await codeOf(() => journal.claim("live", "s"))).toBe("run_busy");
});

test("a newer format is journal_version, and every file is left as it was", async () => {
  const { open, sql, directory } = place();
  const journal = open();
  await store(journal, "r", "paused");
  await journal.close();
  await sql("PRAGMA user_version = 2");
  const contents = () =>
    filesOf(directory).map((file) => [file, statSync(file).isFile() && readFileSync(file, "base64")]);
  const before = contents();
  expect(await errorOf(() => open().create(run("new")))).toMatchObject({
    code: "journal_version",
    message: `the journal in ${directory} has format 2, newer than 1`,
  });
  expect(contents()).toEqual(before);
});

test("the log of a newer format is not folded into its database", async () => {
  const { open, sql, child, file } = place();
  const owner = startFixture("owner.js", child);
  await owner.next();
  await sql("PRAGMA user_version = 2");
  await owner.kill();
  const contents = () => [file, `${file}-wal`].map((path) => readFileSync(path, "base64"));
  const before = contents();
  expect(await codeOf(() => open().list())).toBe("journal_version");
  expect(contents()).toEqual(before);
});

test.each<[string, (file: string) => void]>([
  ["text in place of the database", (file) => writeFileSync(file, "not a database, ".repeat(100))],
  ["an emptied database", (file) => truncateSync(file, 0)],
  ["half a database", (file) => truncateSync(file, statSync(file).size / 2)],
  ["overwritten pages", (file) => writeFileSync(file, readFileSync(file).fill(0xa5, 4096))],
  ["another program's database", (file) => (rmSync(file), execSql(file, "CREATE TABLE t (a)"))],
])("%s is journal_damaged", async (_, damage) => {
  const { open, file } = place();
  const journal = open();
  await (await journal.create(run("r"))).append(bytes("a"), true);
  await journal.close();
  // A copy stands for what a later process finds: on Node 20 this one holds the closed file until it is collected.
  const stored = readFileSync(file);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix, { force: true });
  writeFileSync(file, stored);
  damage(file);
  expect(await codeOf(() => open().read("r", "s"))).toBe("journal_damaged");
});

test.each<[string, (log: string) => void]>([
  ["deleted", (log) => rmSync(log)],
  ["cut short", (log) => truncateSync(log, statSync(log).size / 2)],
  ["overwritten in the middle", (log) => writeFileSync(log, readFileSync(log).fill(0xa5, 9000, 9010))],
])("a write-ahead log that was %s is journal_damaged, until the loss is accepted", async (_, damage) => {
  const { open, file, directory } = await crashed();
  damage(`${file}-wal`);
  const journal = open();
  const mark = join(directory, "journal.mark");
  const error = await errorOf(() => journal.claim("r", "s"));
  expect(error).toMatchObject({ code: "journal_damaged", hint: expect.stringContaining(mark) });
  expect(await codeOf(() => journal.list())).toBe("journal_damaged");
  rmSync(mark);
  expect(await journal.list()).toEqual([]);
});

test("deleting the database starts a new journal", async () => {
  const { open, file } = await crashed();
  rmSync(file);
  await store(open(), "r", "done");
  expect(await open().list()).toMatchObject([{ runId: "r", status: "done" }]);
});

test("at the file-size limit an append is journal_full, later ones too, and the run can go on elsewhere", async () => {
  const { open, child } = place();
  const owner = startFixture("owner.js", child, 'ulimit -f 1000; exec "$@"');
  await owner.next();
  owner.child.stdin.write(`${"x".repeat(2_000_000)}\nsmall\n`);
  expect([await owner.next(), await owner.next()]).toEqual(["journal_full", "journal_full"]);
  await owner.kill();
  await (await open().claim("r", "s")).append(bytes("three"), true);
  expect(texts((await open().read("r", "s")).records)).toEqual(["one", "two", "three"]);
});

test("pruning gives the space back", async () => {
  const { open, directory } = place();
  const journal = open();
  for (let i = 0; i < 70; i++) await store(journal, `r${i}`, "done", 100_000);
  expect(sizeOf(directory)).toBeGreaterThan(7_000_000);
  expect(await journal.prune({ maxBytes: 0 })).toHaveLength(70);
  expect(sizeOf(directory)).toBeLessThan(200_000);
});

test("a path that cannot be a directory gets a clear error", async () => {
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  const error = await errorOf(() => sqliteJournal(file).create(run("r")));
  expect(error).toMatchObject({ code: "journal_unavailable", message: expect.stringContaining(file) });
  expect(await codeOf(() => sqliteJournal(undefined as any))).toBe("usage");
});
