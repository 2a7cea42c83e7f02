import { store, tools } from "@tercet/bindings";
import { createSandbox, policyRules, TercetError } from "@tercet/core";
import { describe, expect, test } from "vitest";
import { latch, open, readOnly, valueOf } from "../support/sandbox.js";

const echo = { annotations: readOnly, execute: (args) => args };
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function gauge(extra = {}) {
  const seen = { now: 0, most: 0 };
  async function execute({ n }) {
    seen.most = Math.max(seen.most, ++seen.now);
    await pause(0);
    seen.now--;
    return n;
  }
  return { seen, tool: { ...extra, execute } };
}

describe("the queue", () => {
  const fanOut = (count) => `return await Promise.all(Array.from({ length: ${count} }, (_, n) => tools.work({ n })))`;

  test("1,000 calls wait their turn", async () => {
    const { seen, tool } = gauge();
    const sandbox = await open({ work: tool }, { limits: { concurrency: 20 } });
    expect(valueOf(await sandbox.run(fanOut(1000)))).toEqual(Array.from({ length: 1000 }, (_, n) => n));
    expect(seen.most).toBe(20);
  });

  test("a tool's own concurrency holds across runs", async () => {
    const { seen, tool } = gauge({ concurrency: 2 });
    const sandbox = await open({ work: tool });
    (await Promise.all([sandbox.run(fanOut(10)), sandbox.run(fanOut(10))])).forEach(valueOf);
    expect(seen.most).toBe(2);
  });

  test("a failure starts no more writes, and waits for those in flight", async () => {
    const done = [];
    const work = {
      execute: async ({ n }) => (n === 0 ? Promise.reject(new Error("no")) : (await pause(30), done.push(n))),
    };
    const result = await (await open({ work }, { limits: { concurrency: 3 } })).run(fanOut(10));
    expect(result.fault).toMatchObject({ code: "tool_error", message: expect.stringContaining("no") });
    expect(result.calls.filter(({ status }) => status === "ok").map(({ args }) => args.n)).toEqual(done);
    expect(result.calls.at(-1).status).toBe("cancelled");
  });
});

describe("limits", () => {
  test.each([["maxCalls"], ["maxWrites"]])("%s holds at its edge and fails one past, uncatchably", async (limit) => {
    let made = 0;
    const sandbox = await open({ write: { execute: () => ++made } }, { limits: { [limit]: 3 } });
    const script = (count) => `for (let i = 0; i < ${count}; i++) try { await tools.write({}) } catch {}`;
    expect((await sandbox.run(script(3))).status).toBe("done");
    expect((await sandbox.run(script(4))).fault).toMatchObject({
      code: "limit",
      message: expect.stringContaining(limit),
    });
    expect(made).toBe(6);
  });

  test("a script past maxSourceLength is refused", async () => {
    const sandbox = await open({}, { limits: { maxSourceLength: 8 } });
    expect(valueOf(await sandbox.run("return 1"))).toBe(1);
    expect((await sandbox.run("return 12")).fault.code).toBe("limit");
  });

  test("a result past maxMessageBytes is an error, and many that fit are delivered in turn", async () => {
    const big = { annotations: readOnly, execute: ({ size }) => "x".repeat(size) };
    const sandbox = await open({ big }, { limits: { maxMessageBytes: 2000 } });
    expect((await sandbox.run("await tools.big({ size: 3000 })")).fault.code).toBe("limit");
    expect(
      valueOf(await sandbox.run("(await Promise.all([1, 2, 3].map(() => tools.big({ size: 1500 })))).join('').length")),
    ).toBe(4500);
  });
});

describe("cancellation", () => {
  test("reaches running tools; a write becomes unknown and a read cancelled", async () => {
    const [signals, both] = [[], latch()];
    const execute = (_, { signal }) => (signals.push(signal) === 2 && both.resolve(), new Promise(() => {}));
    const sandbox = await open({ read: { annotations: readOnly, execute }, write: { execute } });
    const controller = new AbortController();
    const running = sandbox.run("await Promise.all([tools.read({}), tools.write({})])", { signal: controller.signal });
    await both;
    controller.abort();
    const result = await running;
    expect(result.fault.code).toBe("aborted");
    expect(result.calls.map(({ status }) => status)).toEqual(["cancelled", "unknown"]);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  test("a signal that has already fired calls nothing", async () => {
    const result = await (await open({ echo })).run("await tools.echo({})", { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ fault: { code: "aborted" }, calls: [] });
  });

  test("closing ends live runs, and refuses new ones", async () => {
    const arrived = latch();
    const sandbox = await open({ hang: { execute: () => (arrived.resolve(), new Promise(() => {})) } });
    const running = sandbox.run("await tools.hang({})");
    await arrived;
    await sandbox.close();
    expect((await running).fault.code).toBe("aborted");
    await expect(sandbox.run("1")).rejects.toMatchObject({ code: "closed" });
  });

  test("the loser of a race is cancelled if it only reads", async () => {
    const sandbox = await open({ echo });
    const result = await sandbox.run("return await Promise.race([tools.echo({ won: true }), sleep(1e9)])");
    expect(result.value).toEqual({ won: true });
    expect(result.calls.map(({ status }) => status)).toEqual(["ok", "cancelled"]);
  });
});

describe("tool errors", () => {
  test("reach the script with their plain fields, and without the host's secrets", async () => {
    const error = Object.assign(new Error("slow down"), {
      status: 429,
      config: { headers: {} },
      apiKey: "s3cret",
      responseHeaders: { "set-cookie": "s3cret" },
      details: [{ key: "email", headers: { a: "s3cret" }, access_token: "s3cret" }],
    });
    const sandbox = await open({ send: { execute: () => Promise.reject(error) } });
    const seen = valueOf(
      await sandbox.run("try { await tools.send({}) } catch (e) { return { ...e, message: e.message } }"),
    );
    expect(seen).toMatchObject({ code: "tool_error", message: "slow down", status: 429, details: [{ key: "email" }] });
    expect(JSON.stringify(seen)).not.toMatch(/s3cret|headers|run\.test/);
  });

  test.each([
    [{ code: "ECONNRESET" }, "unknown"],
    [{ cause: { code: "UND_ERR_SOCKET" } }, "unknown"],
    [{ code: "ETIMEDOUT", syscall: "connect" }, "error"],
    [{ code: "ECONNREFUSED" }, "error"],
    [{ code: "EPIPE", outcome: "failed" }, "error"],
  ])("with %j leave a write as %s", async (fields, status) => {
    const sandbox = await open({ send: { execute: () => Promise.reject(Object.assign(new Error("lost"), fields)) } });
    expect((await sandbox.run("await tools.send({})")).calls).toMatchObject([{ status }]);
  });

  test("keep a TercetError's code and hint, and the line of the call", async () => {
    const find = { execute: () => Promise.reject(new TercetError("not_found", "no such row", { hint: "list them" })) };
    expect((await (await open({ find })).run("\n\nawait tools.find({})")).fault).toMatchObject({
      code: "not_found",
      hint: "list them",
      line: 3,
    });
  });

  test.each([
    ["a read", readOnly, 503, 3],
    ["an idempotent write", { idempotentHint: true }, 429, 3],
    ["any other write", {}, 429, 1],
    ["a lasting error", readOnly, 404, 1],
  ])("retry: %s", async (_, annotations, status, attempts) => {
    const keys = [];
    const execute = (_args, { idempotencyKey }) =>
      keys.push(idempotencyKey) < 3 ? Promise.reject(Object.assign(new Error("x"), { status })) : "ok";
    const result = await (
      await open({ flaky: { annotations, execute } }, { retry: { delayMs: 1 } })
    ).run("return await tools.flaky({})");
    expect([keys.length, new Set(keys).size, result.status]).toEqual([attempts, 1, attempts === 3 ? "done" : "failed"]);
  });

  test("a write stays unknown if any attempt may have taken effect", async () => {
    const failures = [{ message: "cut off", retryable: true, outcome: "unknown" }, { message: "refused" }];
    const put = { annotations: { idempotentHint: true }, execute: () => Promise.reject(failures.shift()) };
    const { calls } = await (await open({ put }, { retry: { delayMs: 1 } })).run("await tools.put({})");
    expect([calls[0].status, failures]).toEqual(["unknown", []]);
  });

  test("a tool that changes its arguments does not change the record", async () => {
    const result = await (
      await open({ spoil: { execute: (args) => void args.list.pop() } })
    ).run("await tools.spoil({ list: [1] })");
    expect(result.calls[0].args).toEqual({ list: [1] });
  });
});

test("events come in order, and a listener that throws harms nothing", async () => {
  const events = [];
  const sandbox = await open({ work: { execute: (_, { progress }) => progress({ progress: 1, total: 2 }) } });
  const onEvent = (event) => {
    events.push([event.type, event.call?.status ?? event.block?.text ?? event.progress]);
    throw new Error("oops");
  };
  const result = await sandbox.run("text('a'); await tools.work({}); text('b')", { onEvent });
  expect(events).toEqual([
    ["start", undefined],
    ["output", "a"],
    ["call", "waiting"],
    ["progress", 1],
    ["call", "ok"],
    ["output", "b"],
  ]);
  expect(result).toMatchObject({ status: "done", warnings: [{ code: "listener_error" }] });
});

test("a listener that rejects harms nothing either, during the run or after it", async () => {
  const late = latch();
  const sandbox = await open({ echo });
  const onEvent = async ({ type }) => {
    if (type !== "start") await late;
    throw new Error(type);
  };
  const result = await sandbox.run("await tools.echo({})", { onEvent });
  late.resolve();
  await pause(0);
  expect(result).toMatchObject({ status: "done", warnings: [{ message: "the harness's onEvent threw: start" }] });
});

test.each([
  ["Response", () => new Response("x")],
  ["Blob", () => new Blob(["x"])],
  ["stream", () => new Blob(["x"]).stream()],
])("a tool that returns a %s fails, and does not give an empty map", async (name, execute) => {
  const { fault } = await (await open({ get: { execute } })).run("await tools.get()");
  expect(fault.message).toContain(name);
});

test("without a binding, snippets are kept in memory for each scope, within a bound", async () => {
  const sandbox = await open();
  const inScope = (id, source, input) => sandbox.scope({ id }).run(source, { input });
  const save = (id, name, code, about = "") => inScope(id, "await codemode.saveSnippet(...input)", [name, code, about]);
  const twice = (id) => inScope(id, "await codemode.run('twice', 4)");
  await save("a", "twice", "input");
  await save("a", "twice", "input * 2");
  expect(valueOf(await twice("a"))).toBe(8);
  expect((await twice("b")).fault.code).toBe("unknown_snippet");
  const large = "x".repeat(5 << 20);
  valueOf(await save("b", "twice", "input + input", large));
  expect((await save("b", "more", "1", large)).fault.code).toBe("snippets_full");
  expect(valueOf(await twice("b"))).toBe(8);
  valueOf(await save("c", "more", "1", large));
  expect((await twice("a")).fault.code).toBe("unknown_snippet");
});

describe("scopes", () => {
  test("have their own store, blobs and runs, which the same id shares", async () => {
    const sandbox = await open({ who: { execute: (_, { user }) => user } }, { bindings: [store()] });
    const [a, b] = [sandbox.scope({ id: "a", user: "first" }), sandbox.scope({ id: "b" })];
    const { runId, value } = await a.run("store('k', 1); return await tools.who({})");
    const blob = a.blobs.put("secret", "text/plain");
    expect(value).toBe("first");
    expect(valueOf(await b.run("return load('k') ?? 'none'"))).toBe("none");
    expect(valueOf(await sandbox.scope({ id: "a" }).run("return load('k')"))).toBe(1);
    await expect(b.blobs.read(blob)).rejects.toMatchObject({ code: "unknown_blob" });
    await expect(b.resume(runId)).rejects.toMatchObject({ code: "unknown_run" });
    expect(await b.runs()).toHaveLength(1);
  });

  test("add bindings, and hide tools", async () => {
    const sandbox = await open({ echo, admin: { wipe: echo } });
    const scope = sandbox.scope({
      bindings: [tools({ extra: echo })],
      visible: ({ namespace }) => namespace !== "admin",
    });
    expect((await scope.catalog()).tools.map(({ path }) => path).sort()).toEqual(["echo", "extra"]);
    expect((await scope.run("await tools['ad' + 'min'].wipe({})")).fault.code).toBe("unknown_tool");
    expect((await sandbox.run("await tools.extra({})")).fault.code).toBe("unknown_tool");
  });
});

test.each([
  ["no runtime", () => createSandbox({}), /needs a runtime/],
  ["an unknown isolation", () => open({}, { isolation: "vm" }), /isolation is/],
  ["a misspelt limit", () => open({}, { limits: { timeout: 5 } }), /limits.timeout is not a limit/],
  ["a limit that is no number", () => open({}, { limits: { timeoutMs: NaN } }), /must be a number/],
  ["tools that are not wrapped", () => open({}, { bindings: [{ echo }] }), /list of bindings/],
  ["a script that is no string", async () => (await open()).run({ code: "1" }), /must be a string/],
  ["a misspelt policy", () => open({}, { polcy: () => "deny" }), /no option polcy; did you mean policy/],
  ["a limit outside limits", () => open({}, { timeoutMs: 5 }), /set it in the limits/],
  ["a path as the journal", () => open({}, { journal: ".tercet" }), /journal to be a journal/],
  ["a misspelt condition", async () => policyRules({ rules: [{ verdict: "allow", paths: "x.*" }] }), /no paths/],
  ["a misspelt dryRun", async () => (await open()).run("1", { dry_run: true }), /did you mean dryRun/],
  ["a controller as the signal", async () => (await open()).run("1", { signal: new AbortController() }), /AbortSignal/],
  ["a bare id for a scope", async () => (await open()).scope("chat-1"), /as an object: \{ id,/],
  ["an edited script by another name", async () => (await open()).resume("x", { script: "1" }), /options are.*source/],
])("misuse throws: %s", async (_, act, message) => {
  await expect(act()).rejects.toThrow(message);
});
