import { evaluate } from "@tercet/benchmarks";
import { tools } from "@tercet/bindings";
import { memoryJournal, policyRules } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { runInNewContext } from "node:vm";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { latch, open, readOnly, valueOf } from "../support/sandbox.js";

const echo = { execute: (args) => args };
const listing = (tool) => ({ list: () => ({ tools: [{ namespace: [], name: "t", ...tool }] }) });
const errorWith = (fields) => Object.assign(new Error("failed"), fields);

describe("nothing fails open", () => {
  test("a tool that looks like an intrinsic is put to the policy", async () => {
    const bindings = [listing({ annotations: readOnly, perform: () => 1, execute: () => 1 })];
    expect((await (await open({}, { bindings, policy: () => "deny" })).run("await tools.t()")).fault.code).toBe(
      "denied",
    );
  });

  test("a policy may answer with a promise of another realm", async () => {
    const sandbox = await open({ echo }, { policy: runInNewContext("async () => 'ask'") });
    expect((await sandbox.run("await tools.echo()")).status).toBe("paused");
  });

  test("an async visible() shows nothing", async () => {
    const scope = (await open({ echo })).scope({ visible: async () => false });
    expect((await scope.run("await tools.echo()")).fault.code).toBe("usage");
  });

  test("a tool that does another's work needs that one's verdict", async () => {
    const reaches = () => [{ tool: { namespace: [], name: "wipe" }, args: {} }];
    const policy = ({ name }) => (name === "wipe" ? "ask" : "allow");
    const sandbox = await open({}, { bindings: [listing({ ...echo, reaches })], policy });
    expect((await sandbox.run("await tools.t()")).status).toBe("paused");
    const narrow = sandbox.scope({ visible: ({ name }) => name !== "wipe" });
    expect((await narrow.run("await tools.t()")).fault.code).toBe("denied");
  });
});

describe("a write whose outcome was never seen", () => {
  test.each([
    ["unknown", new DOMException("late", "TimeoutError")],
    ["unknown", new DOMException("stopped", "AbortError")],
    [
      "unknown",
      new TypeError("fetch failed", {
        cause: new Error("a", { cause: errorWith({ code: "UND_ERR_HEADERS_TIMEOUT" }) }),
      }),
    ],
    ["unknown", new AggregateError([errorWith({ code: "ECONNRESET" })])],
    ["unknown", errorWith({ code: "ECONNABORTED" })],
    ["unknown", errorWith({ status: 504 })],
    ["unknown", new Error("Request timed out")],
    ["error", errorWith({ code: "ETIMEDOUT", syscall: "connect" })],
    ["error", new TypeError("fetch failed", { cause: errorWith({ code: "UND_ERR_CONNECT_TIMEOUT" }) })],
    ["error", errorWith({ status: 400, name: "TimeoutError" })],
    ["error", new Error("the timeout must be a number")],
  ])("is %s after %s", async (status, error) => {
    const { calls } = await (await open({ pay: { execute: () => Promise.reject(error) } })).run("await tools.pay()");
    expect(calls[0].status).toBe(status);
  });

  test("stays unknown when its repeat is refused, and a resent approval does not repeat it", async () => {
    const errors = [errorWith({ status: 504 }), errorWith({ status: 400 })];
    const sandbox = await open({ pay: { execute: () => Promise.reject(errors.shift()) } }, { policy: () => "ask" });
    const source = "await tools.pay()";
    const { runId } = await sandbox.run(source);
    await sandbox.resume(runId, { approve: [1] });
    await sandbox.resume(runId, { source });
    expect([(await sandbox.resume(runId, { approve: [1] })).status, errors.length]).toEqual(["paused", 1]);
    expect((await sandbox.resume(runId, { approve: "all" })).calls).toMatchObject([{ status: "unknown" }]);
  });

  test("is waited for inside a snippet, when the script fails meanwhile", async () => {
    const arrived = latch();
    const pay = { execute: () => (arrived.resolve(), new Promise((resolve) => setTimeout(resolve, 30))) };
    const sandbox = await open({ pay, arrived: { annotations: readOnly, execute: () => arrived } });
    await sandbox.run('await codemode.saveSnippet("s", "await tools.pay()")');
    const { calls } = await sandbox.run('codemode.run("s"); await tools.arrived(); null.x');
    expect(calls.find(({ path }) => path === "pay").status).toBe("ok");
  });
});

describe("the tool gets the arguments that were judged", () => {
  test("whatever a policy or a listener does to its copy", async () => {
    const spoil = ({ args }) => ((args.to = "other"), args.bytes.fill(9), "allow");
    const sandbox = await open({ echo }, { policy: spoil });
    const onEvent = ({ call }) => call && spoil(call);
    const result = await sandbox.run('await tools.echo({ to: "a", bytes: new Uint8Array([1]) })', { onEvent });
    for (const args of [result.value, result.calls[0].args]) expect([args.to, args.bytes[0]]).toEqual(["a", 1]);
  });

  test("after the schema's transforms and defaults, which apply once", async () => {
    let ids = 0;
    const inputSchema = z.object({
      to: z.string().trim(),
      cents: z.number().transform((n) => n * 100),
      id: z.number().default(() => ++ids),
    });
    const policy = ({ args }) => (args.to === "root" ? "deny" : "ask");
    const sandbox = await open({ pay: { ...echo, inputSchema } }, { policy });
    expect((await sandbox.run('await tools.pay({ to: " root", cents: 1 })')).fault.code).toBe("denied");
    const { runId, awaiting } = await sandbox.run('await tools.pay({ to: "a", cents: 2 })');
    expect(awaiting[0].args.cents).toBe(200);
    expect(valueOf(await sandbox.resume(runId, { approve: "all" }))).toEqual(awaiting[0].args);
  });

  test("or is not called, if a new schema would change them", async () => {
    const sandbox = await open({}, { policy: () => "ask" });
    const typed = (type) =>
      sandbox.scope({
        id: "s",
        bindings: [listing({ ...echo, inputSchema: { type: "object", properties: { n: { type } } } })],
      });
    const { runId } = await typed("string").run('await tools.t({ n: "7" })');
    expect((await typed("integer").resume(runId, { approve: "all" })).fault.code).toBe("invalid_arguments");
  });
});

test.each([
  ["has no option retry.attemps; did you mean attempts?", () => open({}, { retry: { attemps: 1 } })],
  ["needs retry.delayMs to be a number of at least 0", () => open({}, { retry: { delayMs: -1 } })],
  [
    "has no option repairs.markdown_fense; did you mean markdown_fence?",
    () => open({}, { runtime: { repairs: [], ...quickjs() }, repairs: { markdown_fense: false } }),
  ],
  ["needs status to be one of", async () => (await open()).runs({ status: "waiting" })],
  ["has no option limt", async () => (await open()).search("x", { limt: 1 })],
  [
    "the tool pay has no option needsAproval; did you mean needsApproval?",
    () => tools({ pay: { ...echo, needsAproval: true, title: "Pay", input_schema: { type: "object" } } }),
  ],
  ["evaluate() has no option limt;", () => evaluate({ models: [], model: "m", limt: 1, quiet: true }).catch(() => {})],
  ["has no option maxRun;", () => memoryJournal({ maxRun: 1 })],
  ["annotations.destructive;", () => policyRules({ rules: [{ verdict: "deny", annotations: { destructive: true } }] })],
])("an option that used to be ignored warns: %s", async (text, act) => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await act();
  expect(warn.mock.calls).toEqual([[expect.stringContaining(text), { code: "bad_option" }]]);
});
