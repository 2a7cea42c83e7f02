import { store } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { open, readOnly, valueOf } from "../support/sandbox.js";

/** A table with a lock. Ids in `down` and negative ones are refused. */
async function table(options = {}) {
  const world = { rows: [], notified: [], locked: false, migrated: [], down: new Set(), job: "running" };
  const refuse = (id) => {
    if (id < 0 || world.down.has(id)) throw new Error(`${id} is refused`);
  };
  const sandbox = await open(
    {
      add: { execute: ({ id }) => void (refuse(id), world.rows.push(id)) },
      notify: { execute: ({ id }) => void world.notified.push(id) },
      clear: { execute: () => void (world.rows = []) },
      lock: { execute: () => void (world.locked = true) },
      unlock: { execute: () => void (world.locked = false) },
      migrate: { execute: ({ id }) => void (refuse(id), world.migrated.push(world.locked)) },
      count: { annotations: readOnly, execute: () => world.rows.length },
      job: { annotations: readOnly, execute: () => world.job },
      get: { annotations: readOnly, execute: ({ id }) => (world.rows.includes(id) ? id : refuse(-9)) },
    },
    { bindings: [store()], ...options },
  );
  /** Runs `first`, mends what was down, and continues the run with `second`. */
  const edit = async (first, second = first, more = {}) => {
    const { runId } = await sandbox.run(first);
    world.down.clear();
    return sandbox.resume(runId, { source: second, ...more });
  };
  return { world, sandbox, edit };
}

const adds = (ids) => `for (const id of [${ids}]) await tools.add({ id });\n`;
const items = (ids) =>
  `for (const id of [${ids}]) try {\nawait tools.add({ id });\nawait tools.notify({ id })\n} catch {}\n`;
const batch = (ids) =>
  `await Promise.allSettled([${ids}].map(async (id) => {\nawait tools.add({ id });\nawait tools.notify({ id })\n}));\n`;
const locked = (id) =>
  `await tools.lock();\ntry { await tools.migrate({ id: ${id} }) }\nfinally { await tools.unlock() }`;
const codes = ({ warnings }) => warnings.map(({ code }) => code);

describe("goes through with no question", () => {
  test.each([
    ["a loop, sent again", items([1, 2, 3]), items([1, 2, 3]), ["reordered_writes"]],
    ["a loop's failed item alone", items([1, 2, 3]), items([2]), ["dropped_writes"]],
    ["a loop's corrected item", items([1, -2, 3]), items([1, 2, 3]), ["reordered_writes"]],
    ["a batch, sent again", batch([1, 2, 3]), batch([1, 2, 3]), []],
    ["a batch's failed item alone", batch([1, 2, 3]), batch([2]), ["dropped_writes"]],
  ])("%s", async (_, first, second, warnings) => {
    const { world, edit } = await table();
    world.down.add(2);
    const result = await edit(first, second);
    expect([result.status, codes(result)]).toEqual(["done", warnings]);
    expect([world.rows, world.notified]).toEqual([
      [1, 3, 2],
      [1, 3, 2],
    ]);
  });

  test("the failed calls of a batch that is written out, one by one", async () => {
    const { world, edit } = await table();
    world.down.add(1).add(3);
    const calls = (ids) => ids.map((id) => `tools.add({ id: ${id} })`);
    const first = `await tools.lock(); await Promise.all([${calls([1, 2, 3, 4])}, tools.notify({ id: 0 })])`;
    const result = await edit(first, `await tools.lock(); await ${calls([1, 3]).join("; await ")}`);
    expect([result.status, codes(result), world.rows]).toEqual(["done", ["dropped_writes"], [2, 4, 1, 3]]);
  });

  test("a loop that adds what a failed read did not find", async () => {
    const { world, edit } = await table();
    const script = (ids) =>
      `for (const id of [${ids}]) {\ntry { await tools.get({ id }) }\ncatch { await tools.add({ id }) } }`;
    expect(codes(await edit(script([1, 2, -3]), script([1, 2, 3])))).toEqual([]);
    expect(world.rows).toEqual([1, 2, 3]);
  });

  test("a script that leaves the earlier writes out, and does something else", async () => {
    const { world, edit } = await table();
    const result = await edit(adds([1, -2]), "await tools.notify({ id: 1 })");
    expect([result.status, codes(result), world.notified]).toEqual(["done", ["dropped_writes"], [1]]);
  });
});

describe("pauses before the write that would break one pass", () => {
  const caught = "try { await tools.add({ id: 2 }) } catch {}";
  test.each([
    ["a new write ahead of made ones", adds([1, 3, -4]), `await tools.clear(); ${adds([1, 3, 4])}`, "clear", "add"],
    ["a corrected write under a lock", locked(-1), locked(1), "migrate", "unlock"],
    ["a retried write under a lock", locked(2), locked(2), "migrate", "unlock"],
    ["a retry that a later write would have undone", `${caught}\nawait tools.clear()`, undefined, "add", "clear"],
    ["a retry among writes that are no loop", `${caught} await tools.add({ id: 3 })`, undefined, "add", "add"],
    [
      "a retry in a loop that is followed by a write",
      `${items([1, 2, 3])}await tools.clear()`,
      undefined,
      "add",
      "add",
    ],
    ["writes in another order", adds([1, 3, -4]), adds([3, 1]), "add", "add"],
    ["a new read that saw a later write", adds([1, -4]), `await tools.count(); ${adds([1])}`, "add", "add"],
  ])("%s", async (_, first, second, path, earlier) => {
    const { world, sandbox } = await table();
    world.down.add(2);
    const { runId } = await sandbox.run(first);
    world.down.clear();
    const before = structuredClone(world);
    const result = await sandbox.resume(runId, { source: second ?? first });
    expect(result.awaiting).toMatchObject([{ path, earlier: { path: earlier, status: "ok" } }]);
    expect(world).toEqual(before);
    expect((await sandbox.resume(runId, { source: second ?? first })).status).toBe("paused");
  });
});

test("a failed item is not retried past another step's write to its record", async () => {
  const { world, sandbox, edit } = await table();
  const later = "await tools.add({ id: 2, by: 'a later step' })";
  world.down.add(2);
  const { runId } = await edit(batch([1, 2]), batch([1]) + later);
  await sandbox.resume(runId, { approve: "all" });
  const result = await sandbox.resume(runId, { source: batch([1, 2]) + later });
  expect(result.awaiting).toMatchObject([{ args: { id: 2 }, earlier: { args: { by: "a later step" } } }]);
  expect(world.rows).toEqual([1, 2]);
});

describe("a conflict", () => {
  test("that is approved repeats each write, and the evidence has them all", async () => {
    const { world, sandbox, edit } = await table();
    let result = await edit(adds([1, 2, -3]), `await tools.clear(); ${adds([1, 2, 3])}`);
    const asked = [];
    for (; result.status === "paused"; result = await sandbox.resume(result.runId, { approve: "all" })) {
      asked.push(result.awaiting[0].args.id);
    }
    expect([asked, world.rows]).toEqual([
      [undefined, 1, 2],
      [1, 2, 3],
    ]);
    const { earlierWrites } = await sandbox.inspect(result.runId);
    expect(earlierWrites.map(({ args, status }) => [args.id, status])).toEqual([
      [1, "ok"],
      [2, "ok"],
      [-3, "error"],
    ]);
  });

  test("that is approved after a retried item does not let the next reworded write through", async () => {
    const { world, sandbox, edit } = await table();
    const { runId } = await edit(
      items([-1, 2]),
      items([-1, 2]).replaceAll("{ id }", "{ id, ...(id > 0 && { n: 1 }) }"),
    );
    expect((await sandbox.resume(runId, { approve: "all" })).awaiting).toMatchObject([{ path: "notify" }]);
    expect(world.notified).toEqual([2]);
  });

  test("that is told to reuse asks no more about the same writes", async () => {
    const { world, sandbox, edit } = await table();
    const { runId } = await edit(adds([1, 2, -3]), `await tools.count(); ${adds([1, 2, 3])}`);
    expect([(await sandbox.resume(runId, { reuse: "all" })).status, world.rows]).toEqual(["done", [1, 2, 3]]);
  });

  test("under a lock cannot reuse, and is mended by a restart", async () => {
    const { world, sandbox, edit } = await table();
    const { runId, awaiting } = await edit(locked(-1), locked(1));
    await expect(sandbox.resume(runId, { reuse: [awaiting[0].id] })).rejects.toThrow("cannot reuse");
    valueOf(await sandbox.resume(runId, { restart: true }));
    expect([world.migrated, world.locked]).toEqual([[true], false]);
  });

  test("is only a warning in a dry run, which leaves the run as it is", async () => {
    const { world, sandbox } = await table();
    const { runId } = await sandbox.run(locked(-1));
    const before = await sandbox.inspect(runId);
    const tried = await sandbox.resume(runId, { source: locked(1), dryRun: true });
    expect([tried.status, codes(tried), world.migrated]).toEqual(["done", ["write_conflict"], []]);
    expect(await sandbox.inspect(runId)).toEqual(before);
  });
});

test("a dry run stays dry until it is told otherwise", async () => {
  const { world, sandbox } = await table();
  const { runId } = await sandbox.run(adds([1]), { dryRun: true });
  await sandbox.resume(runId, { source: adds([2]) });
  expect(world.rows).toEqual([]);
  await sandbox.resume(runId, { dryRun: false });
  expect(world.rows).toEqual([2]);
});

describe("a read is made again", () => {
  const poll = 'if ((await tools.job()) !== "done") throw new Error("not ready")';
  test.each([
    ["after a wait", `await sleep(1); ${poll}`],
    ["by the same script", poll],
  ])("%s", async (_, source) => {
    const { world, sandbox } = await table();
    const { runId } = await sandbox.run(poll);
    world.job = "done";
    valueOf(await sandbox.resume(runId, { source }));
  });

  test("once it follows a write that it came before", async () => {
    const { edit } = await table();
    expect(valueOf(await edit(`await tools.count(); ${adds([1, -2])}`, `${adds([1])}await tools.count()`))).toBe(1);
  });
});

describe("a sleep", () => {
  const asking = { policy: () => "ask" };

  test.each([
    ["a deadline", "await Promise.race([tools.add({ id: 1 }), sleep(1e9)])"],
    ["a polling loop", "let made; tools.add({ id: 1 }).then(() => (made = true)); while (!made) await sleep(50)"],
  ])("does not keep a run from pausing: %s", async (_, source) => {
    const { world, sandbox } = await table(asking);
    const { runId, awaiting } = await sandbox.run(source);
    expect(awaiting).toMatchObject([{ path: "add" }]);
    expect([(await sandbox.resume(runId, { approve: "all" })).status, world.rows]).toEqual(["done", [1]]);
  });

  test("that a pause cut short begins again, so a late approval misses no deadline", async () => {
    const { sandbox } = await table(asking);
    const { runId } = await sandbox.run(`let late = false; const deadline = sleep(2000).then(() => (late = true));
      await tools.add({ id: 1 }); await sleep(50); const before = late; await deadline; [before, late]`);
    await new Promise((resolve) => setTimeout(resolve, 2100));
    expect(valueOf(await sandbox.resume(runId, { approve: "all" }))).toEqual([false, true]);
  });

  test("that is short does not split a batch into several pauses", async () => {
    const { sandbox } = await table(asking);
    const source = "await Promise.all([1, 2, 3].map(async (id) => { await sleep(id * 5); await tools.add({ id }) }))";
    expect((await sandbox.run(source)).awaiting).toHaveLength(3);
  });

  test("does not hold up the new write of an edited script", async () => {
    const { world, edit } = await table();
    valueOf(await edit(adds([1, -2]), "await Promise.race([tools.notify({ id: 1 }), sleep(1e9)])"));
    expect(world.notified).toEqual([1]);
  });
});

describe("what another run stored", () => {
  const push = (item) => `store("list", [...(load("list") ?? []), "${item}"]);`;
  const list = async (sandbox) => valueOf(await sandbox.run('load("list")'));

  test("is seen by an edited script", async () => {
    const { sandbox } = await table();
    const { runId } = await sandbox.run('load("list"); null.x');
    await sandbox.run(push("other"));
    await sandbox.resume(runId, { source: push("own") });
    expect(await list(sandbox)).toEqual(["other", "own"]);
  });

  test("on top of this run's value needs a decision", async () => {
    const { sandbox } = await table();
    const { runId } = await sandbox.run(`${push("a")} null.x`);
    await sandbox.run(push("other"));
    expect((await sandbox.resume(runId, { source: push("b") })).awaiting).toMatchObject([{ args: { keys: ["list"] } }]);
    await sandbox.resume(runId, { approve: "all" });
    expect(await list(sandbox)).toEqual(["a", "other", "b"]);
  });

  test.each([
    ["", "done", ["other", "b"]],
    [push("a"), "failed", ["a", "other"]],
  ])("during a pause is not overwritten: %j", async (first, status, stored) => {
    const { sandbox } = await table({ policy: () => "ask" });
    const { runId } = await sandbox.run(`${first} await tools.lock(); ${push("b")}`);
    await sandbox.run(push("other"));
    expect([(await sandbox.resume(runId, { approve: "all" })).status, await list(sandbox)]).toEqual([status, stored]);
  });
});

test("two tools whose paths read alike are not taken for each other", async () => {
  const made = [];
  const tool = (name) => ({ execute: () => made.push(name) });
  const sandbox = await open({ a: { "b.c": tool("one"), b: { c: tool("two") } } });
  const { runId } = await sandbox.run("await tools.a.b_c({}); null.x");
  await sandbox.resume(runId, { source: "await tools.a.b.c({})" });
  await sandbox.resume(runId, { approve: "all" });
  expect(made).toEqual(["one", "two"]);
});
