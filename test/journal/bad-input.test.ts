import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, type Journal, sqliteJournal, TercetError } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { expect, test } from "vitest";
import { closing, codeOf, errorOf, startFixture, temporaryFolder } from "./support.js";
import { execSql } from "../support/sqlite.js";

const source = "await tools.send({ n: 1 }); await tools.send({ n: 2 }); return 'sent';";

/** Sandboxes that share a directory and a list of sends, as processes would. The second send needs approval. */
function setUp() {
  const directory = temporaryFolder();
  const sent: unknown[] = [];
  const listing = { tools: [{ namespace: [], name: "send", execute: ({ n }: any) => (sent.push(n), n) }] };
  const open = async (
    journal: Journal = sqliteJournal(directory),
    policy = (call: any) => (call.args.n === 2 ? "ask" : "allow"),
  ) =>
    closing(
      await createSandbox({
        runtime: quickjs(),
        isolation: "inline",
        journal,
        policy,
        bindings: [{ list: () => listing }],
      } as any),
    );
  async function paused() {
    const sandbox = await open();
    const { runId, status } = await sandbox.run(source);
    expect([status, sent]).toEqual(["paused", [1]]);
    await sandbox.close();
    return runId;
  }
  const sql = (text: string) => execSql(join(directory, "journal.db"), text);
  return { directory, sent, open, paused, sql };
}

test.each([600, 901, 1337])(
  "a disk that fills at %i blocks stops the run, and no write goes unrecorded",
  async (blocks) => {
    const { directory, sent, open } = setUp();
    const file = join(directory, "sent");
    const sender = startFixture("sender.js", { directory, sent: file }, `ulimit -f ${blocks}; exec "$@"`);
    expect(await sender.next()).toEqual({ code: "journal_full", message: expect.stringContaining("no room left") });
    await sender.exited;
    sent.push(...readFileSync(file, "utf8").trim().split("\n").map(Number));
    const sandbox = await open(undefined, () => "allow");
    const recorded = (await sandbox.inspect("r")).calls.filter((call) => ["ok", "unknown"].includes(call.status));
    expect(recorded.map((call) => call.args.n)).toEqual(sent);

    let result = await sandbox.resume("r");
    if (result.status === "paused") {
      result = await sandbox.resume("r", {
        decisions: result.awaiting.map(({ id, args }) => ({ id, result: args.n })),
      });
    }
    expect(result).toMatchObject({ status: "done", value: "all sent" });
    expect(sent).toEqual(Array.from({ length: 200 }, (_, n) => n));
  },
);

test("whichever append is the first to fail, every write that happened is in the journal", async () => {
  for (let allowed = 0, code: unknown = "journal_full"; code === "journal_full"; allowed++) {
    const { directory, sent, open } = setUp();
    const journal = sqliteJournal(directory);
    const create = journal.create.bind(journal);
    let appends = 0;
    journal.create = async (run) => {
      const log = await create(run);
      const append = (record: Uint8Array, sync: boolean) => {
        if (appends++ === allowed) throw new TercetError("journal_full", "full");
        return log.append(record, sync);
      };
      return { ...log, append };
    };
    const running = (await open(journal, () => "allow")).run(source, { runId: "r" });
    code = await running.then(
      (result: any) => result.fault?.code,
      (error) => error.code,
    );
    expect(code).toBe(appends > allowed ? "journal_full" : undefined);
    const calls = sent.length > 0 ? (await (await open()).inspect("r")).calls : [];
    expect(calls.filter((call) => call.status !== "waiting").map((call) => call.args.n)).toEqual(sent);
  }
});

test("the intent of a write is synced before it starts", async () => {
  const { directory, sent, open } = setUp();
  const journal = sqliteJournal(directory);
  const create = journal.create.bind(journal);
  journal.create = async (run) => {
    const log = await create(run);
    return {
      ...log,
      append: async (record, sync) => (await log.append(record, sync), void sent.push(sync ? "synced" : "lazy")),
    };
  };
  await (await open(journal, () => "allow")).run(source);
  expect([1, 2].map((n) => sent[sent.indexOf(n) - 1])).toEqual(["synced", "synced"]);
});

test.each([
  ["journal_damaged", "UPDATE records SET data = unhex(hex(data) || '00') WHERE seq = 0"],
  ["journal_damaged", "DELETE FROM records WHERE seq = (SELECT max(seq) FROM records)"],
  ["journal_version", "PRAGMA user_version = 99"],
])("resume gives %s, and writes nothing, after: %s", async (code, change) => {
  const { directory, sent, open, paused, sql } = setUp();
  const runId = await paused();
  sql(change);
  const sandbox = await open();
  for (const options of [{ approve: "all" as const }, { source }]) {
    const error = await errorOf(() => sandbox.resume(runId, options));
    expect(error).toMatchObject({ code, message: expect.stringContaining(directory) });
  }
  expect(sent).toEqual([1]);
});

test("a new run on a newer journal writes nothing", async () => {
  const { sent, open, paused, sql } = setUp();
  await paused();
  sql("PRAGMA user_version = 99");
  expect(await codeOf(async () => (await open()).run(source))).toBe("journal_version");
  expect(sent).toEqual([1]);
});

test("an unknown run, and another scope's, are unknown_run", async () => {
  const { sent, open, paused } = setUp();
  const runId = await paused();
  const sandbox = await open();
  const error = await errorOf(() => sandbox.resume("nope"));
  expect(error).toMatchObject({ code: "unknown_run", message: expect.stringContaining("nope") });
  expect(await codeOf(() => sandbox.scope({ id: "other" }).resume(runId, { approve: "all" }))).toBe("unknown_run");
  expect(sent).toEqual([1]);
});

test.each([1, 2])(
  "of two resumes at once in %i sandboxes, one is run_busy and the write is made once",
  async (count) => {
    const { sent, open, paused } = setUp();
    const runId = await paused();
    const first = await open();
    const sandboxes = [first, count === 1 ? first : await open()];
    const codes = await Promise.all(
      sandboxes.map((sandbox) => codeOf(() => sandbox.resume(runId, { approve: "all" }))),
    );
    expect([codes.toSorted(), sent]).toEqual([
      ["run_busy", undefined],
      [1, 2],
    ]);
  },
);

test("a resume that is refused leaves the run paused", async () => {
  const { open, paused } = setUp();
  const runId = await paused();
  const sandbox = await open();
  expect(await codeOf(() => sandbox.resume(runId, { approve: [99] }))).toBe("usage");
  expect(await sandbox.runs()).toMatchObject([{ runId, status: "paused" }]);
  expect(await sandbox.resume(runId, { approve: "all" })).toMatchObject({ status: "done", value: "sent" });
});
