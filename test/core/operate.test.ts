import { store } from "@tercet/bindings";
import { memoryJournal, sqliteJournal } from "@tercet/core";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { latch, open, readOnly, scratch, valueOf } from "../support/sandbox.js";

/** `slow` answers once `go` is resolved. The policy asks about `risky`. */
function shop() {
  const world = { paid: 0, arrived: latch(), go: latch() };
  const pay = { execute: () => ++world.paid };
  const slow = { annotations: readOnly, execute: () => (world.arrived.resolve(), world.go) };
  const policy = ({ name }) => (name === "risky" ? "ask" : "allow");
  return Object.assign(world, { open: (options) => open({ pay, risky: pay, slow }, { policy, ...options }) });
}

const payThenWait = "const n = await tools.pay(); await tools.slow(); return n";

describe("a request key", () => {
  test("joins a live run, also from another sandbox, and is the scope's own", async () => {
    const [world, directory] = [shop(), scratch()];
    const [a, b] = await Promise.all([1, 2].map(() => world.open({ journal: sqliteJournal(directory) })));
    const sent = [a, a, b].map((sandbox) => sandbox.run(payThenWait, { key: "k" }));
    await world.arrived;
    world.go.resolve();
    const results = await Promise.all(sent);
    expect([results.map(valueOf), new Set(results.map(({ runId }) => runId)).size]).toEqual([[1, 1, 1], 1]);
    expect(valueOf(await a.scope().run(payThenWait, { key: "k" }))).toBe(2);
  });

  test("continues a run whose sender gave up", async () => {
    const [world, controller] = [shop(), new AbortController()];
    const sandbox = await world.open();
    const first = sandbox.run(payThenWait, { key: "k", signal: controller.signal });
    await world.arrived;
    const second = sandbox.run(payThenWait, { key: "k" });
    controller.abort();
    expect((await first).fault.code).toBe("aborted");
    world.go.resolve();
    expect([valueOf(await second), world.paid]).toEqual([1, 1]);
  });

  test("runs no other script, and is not used up by a dry run", async () => {
    const world = shop();
    const sandbox = await world.open();
    await sandbox.run("await tools.pay()", { key: "k", dryRun: true });
    await sandbox.run("await tools.pay()", { key: "k" });
    const other = await sandbox.run("await tools.pay(); 2", { key: "k" });
    expect([world.paid, other.warnings]).toMatchObject([1, [{ code: "key_reused" }]]);
  });
});

describe.each([
  ["memory", () => memoryJournal()],
  ["SQLite", () => sqliteJournal(scratch())],
])("with a journal in %s", (_, journal) => {
  test("one list has all that waits, and the evidence says who decided", async () => {
    const sandbox = await shop().open({ journal: journal() });
    const [a, b] = ["a", "b"].map((id) => sandbox.scope({ id }));
    const { runId } = await a.run("await tools.risky()", { metadata: { ticket: 7 } });
    await b.run("await tools.risky()");
    await b.run("1", { key: "k" });
    expect(await sandbox.runs({ status: "paused", everyScope: true })).toMatchObject([
      { scope: "b", awaiting: [{ path: "risky" }] },
      { scope: "a", metadata: { ticket: 7 } },
    ]);
    expect(await b.runs({ limit: 1 })).toMatchObject([{ key: "k", awaiting: [] }]);
    await expect(a.runs({ everyScope: true })).rejects.toMatchObject({ code: "usage" });
    const before = Date.now();
    await a.resume(runId, { approve: "all", by: "ops" });
    const { decisions } = await a.inspect(runId);
    expect(decisions).toEqual([{ id: 1, approve: true, by: "ops", at: expect.toSatisfy((at) => at >= before) }]);
  });

  test.each([payThenWait, "await tools.pay(); await tools.risky()"])("cancelling is for good: %s", async (source) => {
    const world = shop();
    const sandbox = await world.open({ journal: journal() });
    const running = sandbox.run(source, { runId: "r" });
    await Promise.race([running, world.arrived]);
    await expect(sandbox.scope().cancel("r")).rejects.toMatchObject({ code: "unknown_run" });
    expect((await sandbox.cancel("r", { by: "ops" })).fault.code).toBe("cancelled");
    for (const options of [{ approve: "all" }, { source }]) {
      await expect(sandbox.resume("r", options)).rejects.toMatchObject({ code: "cancelled" });
    }
    expect(await sandbox.inspect("r")).toMatchObject({ status: "failed", awaiting: [], cancelled: { by: "ops" } });
    expect(world.paid).toBe(1);
  });

  test("a pause that nobody decides on expires", async () => {
    const world = shop();
    const sandbox = await world.open({ journal: journal(), limits: { maxPauseMs: 20 } });
    const [{ runId }] = [await sandbox.run("await tools.risky()"), await sandbox.run("await tools.risky()")];
    await new Promise((resolve) => setTimeout(resolve, 30));
    expect([(await sandbox.resume(runId, { approve: "all" })).fault.code, world.paid]).toEqual(["expired", 0]);
    expect((await sandbox.runs()).map(({ status }) => status)).toEqual(["failed", "failed"]);
  });

  test("erasing ends a scope's paused runs, and can take its records", async () => {
    const sandbox = await shop().open({ journal: journal() });
    const [gone, kept] = ["a", "b"].map((id) => sandbox.scope({ id }));
    const [{ runId }] = [await gone.run("await tools.risky()"), await kept.run("await tools.risky()")];
    await gone.erase();
    await expect(gone.resume(runId, { approve: "all" })).rejects.toMatchObject({ code: "cancelled" });
    await gone.erase({ runs: true });
    expect(await sandbox.runs({ everyScope: true })).toMatchObject([{ scope: "b", status: "paused" }]);
  });
});

test("erased records are in no file of the journal", async () => {
  const directory = scratch();
  const sandbox = await open({}, { journal: sqliteJournal(directory) });
  const isThere = () =>
    readdirSync(directory, { withFileTypes: true }).some(
      (file) => file.isFile() && readFileSync(join(directory, file.name)).includes("private"),
    );
  await sandbox.run('"private"');
  expect(isThere()).toBe(true);
  await sandbox.erase({ runs: true });
  expect(isThere()).toBe(false);
});

test("a journal in memory is freed of an expired run that nobody looks at", async () => {
  const journal = memoryJournal();
  await (await shop().open({ journal, limits: { maxPauseMs: 1 } })).run("await tools.risky()");
  await vi.waitFor(() => expect(journal.list()).toMatchObject([{ status: "failed" }]), 10_000);
});

test("closed scopes with made-up ids give up their stores, oldest first, and named ones never", async () => {
  const sandbox = await open({}, { bindings: [store()] });
  const scopes = [sandbox.scope({ id: "named" }), ...Array.from({ length: 5 }, () => sandbox.scope())];
  for (const scope of scopes) await scope.run('store("k", new Uint8Array(15e6))').then(scope.close);
  const sizes = scopes.slice(0, 3).map(({ id }) => sandbox.scope({ id }).run('load("k")?.length').then(valueOf));
  expect(await Promise.all(sizes)).toEqual([15e6, null, 15e6]);
});

test("a tool's question pauses the run, and its answer reaches the tool in another process", async () => {
  const [directory, keys] = [scratch(), new Set()];
  function execute(_, { answer, idempotencyKey }) {
    keys.add(idempotencyKey);
    if (answer === undefined) throw { question: { message: "Which room?" }, state: "s1" };
    return answer;
  }
  const start = () => open({ book: { execute } }, { journal: sqliteJournal(directory) });
  const { runId, awaiting } = await (await start()).run("[await tools.book(), await tools.book()]");
  expect(awaiting).toMatchObject([{ id: 1, status: "waiting", question: { message: "Which room?" } }]);
  const later = await start();
  await later.resume(runId, { decisions: [{ id: 1, answer: { room: 4 } }] });
  expect(valueOf(await later.resume(runId, { deny: "all" }))).toEqual([
    { accepted: true, content: { room: 4 }, state: "s1" },
    { accepted: false, state: "s1" },
  ]);
  expect(keys.size).toBe(2);
});
