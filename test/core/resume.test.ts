import { store } from "@tercet/bindings";
import { memoryJournal, policyRules, sqliteJournal } from "@tercet/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { latch, open, readOnly, scratch, valueOf } from "../support/sandbox.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const askWrites = ({ write }) => (write ? "ask" : "allow");

function mail() {
  const world = { sent: [], reads: 0, down: new Set() };
  world.tools = {
    send: {
      inputSchema: { type: "object", properties: { to: {}, body: { type: "string" } } },
      outputSchema: { type: "object", properties: { id: { type: "integer" } } },
      execute({ to }) {
        if (world.down.has(to)) throw new Error("429 rate limited");
        return { id: world.sent.push(to) };
      },
    },
    count: { annotations: readOnly, execute: () => (world.reads++, world.sent.length) },
    after: { annotations: readOnly, execute: ({ ms }) => pause(ms).then(() => ms) },
  };
  return world;
}

/** Opens sandbox after sandbox on one journal, as one process after another would. */
function restarts() {
  const directory = scratch();
  return (definitions, options) => open(definitions, { journal: sqliteJournal(directory), ...options });
}

describe("approval", () => {
  const three =
    "return (await Promise.allSettled([1, 2, 3].map(to => tools.send({ to })))).map(r => r.value?.id ?? r.reason.message)";

  test("one question covers a batch; some can be approved, edited or denied, and the rest keep waiting", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites });
    const { runId, awaiting } = await sandbox.run(three);
    expect(awaiting.map(({ id, args, status }) => [id, args.to, status])).toEqual([
      [1, 1, "waiting"],
      [2, 2, "waiting"],
      [3, 3, "waiting"],
    ]);
    const second = await sandbox.resume(runId, { decisions: [{ id: 2, approve: true, args: { to: "edited" } }] });
    expect(second.awaiting.map(({ id }) => id)).toEqual([1, 3]);
    const last = await sandbox.resume(runId, { approve: "all", deny: [3], reason: "not that one" });
    expect(last.value).toEqual([2, 1, expect.stringContaining("not that one")]);
    expect(world.sent).toEqual(["edited", 1]);
  });

  test("an approval applies once, and only to what was shown", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites });
    const { runId } = await sandbox.run("await tools.send({ to: 1 }); await tools.send({ to: 1 }); return 'both'");
    await expect(sandbox.resume(runId, { approve: [1, 2] })).rejects.toMatchObject({ code: "usage" });
    expect((await sandbox.resume(runId, { approve: [1] })).awaiting).toMatchObject([{ id: 2 }]);
    expect((await sandbox.resume(runId, { approve: [1] })).awaiting).toMatchObject([{ id: 2 }]);
    for (const _ of [1, 2]) expect(valueOf(await sandbox.resume(runId, { approve: "all" }))).toBe("both");
    expect(world.sent).toEqual([1, 1]);
  });

  test("edited arguments are validated, and the policy can still deny them", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: ({ args }) => (args.to === "root" ? "deny" : "ask") });
    const { runId } = await sandbox.run(three);
    const decisions = [
      { id: 1, approve: true, args: { body: [] } },
      { id: 2, approve: true, args: { to: "root" } },
    ];
    const { calls } = await sandbox.resume(runId, { decisions, deny: "all" });
    expect(calls.map(({ error }) => error.code)).toEqual(["invalid_arguments", "denied", "denied"]);
    expect(world.sent).toEqual([]);
  });

  test("a pause runs no clean-up code, and replay repeats no event, clock, entropy or race", async () => {
    const [world, start, events] = [mail(), restarts(), []];
    const script = `text('hello'); const key = [Math.random(), Date.now()];
      const winner = await Promise.race([tools.after({ ms: 30 }), tools.after({ ms: 1 })]);
      try { await tools.send({ to: [key, winner] }) } finally { await tools.count({}) } return [key, winner]`;
    const onEvent = ({ type }) => events.push(type);
    const paused = await (await start(world.tools, { policy: askWrites })).run(script, { onEvent });
    expect(world.reads).toBe(0);
    const result = await (
      await start({ ...world.tools, added: world.tools.count }, { policy: askWrites })
    ).resume(paused.runId, { approve: "all", onEvent });
    expect([result.value, world.reads, result.output]).toEqual([
      paused.awaiting[0].args.to,
      1,
      [{ type: "text", text: "hello" }],
    ]);
    expect(events.filter((type) => type !== "call")).toEqual(["start", "output", "pause"]);
    expect(events.filter((type) => type === "call")).toHaveLength(8);
  });

  test("an approved call keeps its tool when another takes its spelling", async () => {
    const start = restarts();
    const named = (name) => ({ execute: () => name });
    const { runId } = await (
      await start({ "wipe-all": named("approved") }, { policy: askWrites })
    ).run("return await tools.wipe_all({})");
    const later = await start({ "wipe-all": named("approved"), wipe_all: named("newcomer") }, { policy: askWrites });
    expect(valueOf(await later.resume(runId, { approve: "all" }))).toBe("approved");
  });

  test("blobs survive a restart", async () => {
    const start = restarts();
    const definitions = {
      make: { annotations: readOnly, execute: (_, { blobs }) => blobs.put("kept", "text/plain") },
      take: { execute: async ({ file }, { blobs }) => Buffer.from(await blobs.read(file)).toString() },
    };
    const first = await start(definitions, { policy: askWrites });
    const { runId } = await first.run("return await tools.take({ file: await tools.make({}) })");
    await first.close();
    expect(valueOf(await (await start(definitions)).resume(runId, { approve: "all" }))).toBe("kept");
  });

  test("two resumes at once: one goes ahead", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites });
    const { runId } = await sandbox.run("await tools.send({ to: 1 })");
    const outcomes = await Promise.allSettled([1, 2].map(() => sandbox.resume(runId, { approve: "all" })));
    expect(outcomes.map(({ value, reason }) => value?.status ?? reason.code)).toEqual(["done", "run_busy"]);
    expect(world.sent).toEqual([1]);
  });

  test("confirm asks once, about the whole script", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites });
    const [yes, no] = [await sandbox.run(three, { confirm: true }), await sandbox.run(three, { confirm: true })];
    expect(yes.awaiting).toMatchObject([{ path: "script", args: { source: three } }]);
    expect((await sandbox.resume(no.runId, { deny: "all" })).fault.code).toBe("denied");
    expect(world.sent).toEqual([]);
    expect(valueOf(await sandbox.resume(yes.runId, { approve: "all" }))).toEqual([1, 2, 3]);
  });

  test("a dry run reads, and lists the writes", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites, bindings: [store()] });
    const result = await sandbox.run(
      "store('k', 1); await tools.count({}); return (await tools.send({ to: 'a' })).id",
      { dryRun: true },
    );
    expect([result.value, world.reads, world.sent, result.calls[1].planned]).toEqual([0, 1, [], true]);
    expect(result.report).toContain('left out (1): send {"to":"a"}');
    expect(valueOf(await sandbox.run("return load('k') ?? 'unset'"))).toBe("unset");
  });

  test.each([
    [
      () => {
        throw new Error("bug");
      },
    ],
    [() => Promise.reject(new Error("bug"))],
    [() => true],
  ])("a broken policy denies: %#", async (policy) => {
    const world = mail();
    expect((await (await open(world.tools, { policy })).run("await tools.send({ to: 1 })")).fault.code).toBe("denied");
    expect(world.sent).toEqual([]);
  });
});

describe("policy rules", () => {
  const policy = policyRules({
    rules: [
      { verdict: "allow", path: "my-fs.*", args: { path: { glob: "notes/*" } } },
      { verdict: "deny", annotations: { destructiveHint: true } },
      { verdict: "ask", path: ["*.read_secret"] },
      { verdict: "deny", args: { "options.force": true } },
    ],
  });
  test.each([
    [{ path: "my-fs.write", args: { path: "notes/a" } }, "allow"],
    [{ path: "my-fs.write", args: { path: "notes/../.ssh" } }, "ask"],
    [{ path: "my-fs.write", args: { path: ["notes/a", "etc"] } }, "ask"],
    [{ path: "my-fs.write", args: { path: "notes/a", options: { force: true } } }, "deny"],
    [{ path: "my-fs.wipe", args: { path: "notes/a" }, annotations: { destructiveHint: true } }, "deny"],
    [{ path: "my-fs.read", write: false }, "allow"],
    [{ path: "vault.read_secret", write: false }, "ask"],
  ])("%j is %s", (call, verdict) => {
    const answer = policy({ write: true, args: {}, annotations: {}, ...call });
    expect(answer.verdict ?? answer).toBe(verdict);
  });
});

describe("fix and continue", () => {
  const ten = "for (let to = 1; to <= 10; to++) await tools.send({ to })";
  const oneToTen = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

  test.each([
    ten,
    "await Promise.all(Array.from({ length: 10 }, (_, n) => tools.send({ to: n + 1 })))",
    "for (let to = 1; to <= 10; to++) await tools.send({ to }).catch(() => {})",
  ])("when the sixth of ten fails, none is sent twice: %s", async (source) => {
    const world = mail();
    const sandbox = await open(world.tools);
    world.down.add(6);
    const { runId } = await sandbox.run(source);
    const before = world.sent.length;
    world.down.clear();
    const result = await sandbox.resume(runId, { source: `${source}; return 'ok'` });
    expect([valueOf(result), world.sent.toSorted((a, b) => a - b)]).toEqual(["ok", oneToTen]);
    expect(result.calls.filter(({ reused }) => reused)).toHaveLength(before);
    expect(result.report).toContain(`not called again: send ×${before}`);
  });

  test("however often it is edited and fails, each write happens once", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.option(fc.integer({ min: 1, max: 10 })), { maxLength: 5 }), async (failures) => {
        const world = mail();
        const sandbox = await open(world.tools);
        const { runId } = await sandbox.run("null.x");
        for (const at of failures) {
          world.down = new Set([at]);
          await sandbox.resume(runId, { source: at === null ? "syntax error here" : ten });
        }
        world.down.clear();
        valueOf(await sandbox.resume(runId, { source: ten }));
        expect(world.sent).toEqual(oneToTen);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test("the edit inherits the seed, the times and the starting store", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { bindings: [store()] });
    await sandbox.run("store('n', 1); store('other', 'old')");
    const start =
      "store('n', load('n') + 1); store('other', 'new'); await tools.after({ ms: 5 }); await tools.send({ to: [load('n'), Math.random(), Date.now()] });";
    const { runId } = await sandbox.run(`${start} null.x`);
    await pause(5);
    expect(
      valueOf(await sandbox.resume(runId, { source: `const was = load('other'); ${start} return [load('n'), was]` })),
    ).toEqual([2, "old"]);
    expect(world.sent).toHaveLength(1);
  });

  test("reads are reused only until the first new write", async () => {
    const world = mail();
    const sandbox = await open(world.tools);
    const { runId } = await sandbox.run("await tools.count({}); await tools.count({}); null.x");
    const source = "const a = await tools.count({}); await tools.send({ to: 1 }); return [a, await tools.count({})]";
    expect([valueOf(await sandbox.resume(runId, { source })), world.reads]).toEqual([[0, 1], 3]);
  });

  test("a write in other words pauses, and a dropped one is a warning", async () => {
    const world = mail();
    const sandbox = await open(world.tools);
    const { runId } = await sandbox.run("await tools.send({ to: 1, body: 'hi' }); null.x");
    const paused = await sandbox.resume(runId, { source: "await tools.send({ to: 1, body: 'Hi!' })" });
    expect(paused.awaiting).toMatchObject([{ reason: expect.stringContaining("other arguments") }]);
    expect(world.sent).toEqual([1]);
    expect((await sandbox.resume(runId, { approve: "all" })).warnings).toMatchObject([
      { code: "dropped_writes", message: expect.stringContaining('"hi"') },
    ]);
  });

  test.each([
    [{}, { result: "went through" }, 1],
    [{}, { result: undefined }, 1],
    [{}, { approve: true }, 2],
    [{ idempotentHint: true }, undefined, 2],
  ])(
    "a write caught in flight (%j, decision %j) is made %i times, under one key",
    async (annotations, decision, times) => {
      const [keys, arrived, controller] = [[], latch(), new AbortController()];
      const pay = {
        annotations,
        execute: (_, { idempotencyKey }) =>
          keys.push(idempotencyKey) > 1 ? "paid" : (arrived.resolve(), new Promise(() => {})),
      };
      const sandbox = await open({ pay });
      const source = "return await tools.pay({})";
      const running = sandbox.run(source, { signal: controller.signal });
      await arrived;
      controller.abort();
      const { runId } = await running;
      let result = await sandbox.resume(runId, { source, approve: "all" });
      if (decision !== undefined) {
        expect(result.awaiting).toMatchObject([{ status: "unknown" }]);
        const both = { id: result.awaiting[0].id, approve: false, result: 1 };
        await expect(sandbox.resume(runId, { decisions: [both] })).rejects.toThrow("either approve");
        result = await sandbox.resume(runId, { decisions: [{ id: result.awaiting[0].id, ...decision }] });
      }
      const value = times === 1 ? (decision.result ?? null) : "paid";
      expect([valueOf(result), keys.length, new Set(keys).size]).toEqual([value, times, 1]);
    },
  );
});

describe("evidence and replay", () => {
  /** A journal whose records can be changed on their way back, as another build or a bug would change them. */
  function tampered(from, to) {
    const journal = memoryJournal();
    const swap = (record) => Buffer.from(Buffer.from(record).toString("latin1").replaceAll(from, to), "latin1");
    const read = (...args) => ({ ...journal.read(...args), records: journal.read(...args).records.map(swap) });
    return new Proxy(journal, {
      get: (target, key) => (key === "read" ? read : (target[key]?.bind?.(target) ?? target[key])),
    });
  }

  test("a recorded run shows its results, and replays with no tools", async () => {
    const [world, start] = [mail(), restarts()];
    const first = await (
      await start(world.tools)
    ).run("text('hi'); return [await tools.send({ to: 1 }), Math.random()]");
    const offline = await start({});
    expect(await offline.replay(first.runId)).toEqual(first);
    expect(await offline.inspect(first.runId)).toMatchObject({
      status: "done",
      value: first.value,
      calls: [{ path: "send", result: { id: 1 } }],
    });
    expect(world.sent).toEqual([1]);
  });

  test("a replay that diverges fails loudly, and writes nothing", async () => {
    const world = mail();
    const sandbox = await open(world.tools, { policy: askWrites, journal: tampered("20 + 1", "20 + 2") });
    const { runId } = await sandbox.run("await tools.send({ to: 20 + 1 })");
    expect((await sandbox.replay(runId)).fault.code).toBe("diverged");
    expect((await sandbox.resume(runId, { approve: "all" })).fault.code).toBe("diverged");
    expect(world.sent).toEqual([]);
  });

  test("on another build of the runtime, resume matches calls and keeps the approval", async () => {
    const world = mail();
    const sandbox = await open(world.tools, {
      policy: ({ args }) => (args.to === 2 ? "ask" : "allow"),
      journal: tampered(/(?<=hash(?:[\xa1-\xbf]|\xd9.))./gs, "!"),
    });
    const { runId } = await sandbox.run("return [await tools.send({ to: 1 }), await tools.send({ to: 2 })]");
    const result = await sandbox.resume(runId, { approve: "all" });
    expect([valueOf(result), result.calls[0].reused, world.sent]).toEqual([[{ id: 1 }, { id: 2 }], true, [1, 2]]);
  });

  test.each([
    [/^(\xdd.{4})\x02/gs, "$1\x03", "journal_version"],
    [/begin/g, "bogus", "journal_damaged"],
  ])("%s → %j gives %s", async (from, to, code) => {
    const sandbox = await open({}, { journal: tampered(from, to) });
    await expect(sandbox.resume((await sandbox.run("return 1")).runId)).rejects.toMatchObject({ code });
  });
});
