import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { memoryJournal } from "@tercet/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { asking } from "./asking.js";
import { sandboxOn } from "./sandbox.js";
import { here, official, scratch, serve, serveEverything } from "./support.js";

/** The asking server over stdio, and the calls that it has started. */
function office(settings: object = {}) {
  const log = join(scratch(), "log");
  const servers = { s: { command: process.execPath, args: [here("asking.js"), "stdio", log], ...settings } };
  return { servers, started: () => readFileSync(log, "utf8").trim().split("\n") };
}

const print = 'return await tools.s.print({ what: "map" })';
const answer = (sandbox: any, { runId, awaiting }: any, ...answers: object[]) =>
  sandbox.resume(runId, { decisions: answers.map((given, index) => ({ id: awaiting[index].id, answer: given })) });
/** A journal that outlives its sandboxes, as one on disk does. */
const lasting = () => Object.assign(memoryJournal(), { close: async () => {} });

describe.each(["2025", "2026"])("in the %s protocol", (protocol) => {
  test("a question pauses the run, a bad answer is asked again, and the call is made once", async () => {
    const { servers, started } = office({ protocol, timeout: 60_000 });
    const { sandbox } = await sandboxOn(servers);
    const paused = await sandbox.run(print);
    const question = { message: "Print map for whom?", schema: { required: ["name"] } };
    expect(paused).toMatchObject({ status: "paused", awaiting: [{ status: "waiting", question }] });
    const again = await answer(sandbox, paused, { name: "Ada", copies: "many" });
    expect(again.awaiting[0].question.message).toMatch(/^Print map for whom\?\nThe last answer was not sent: .*copies/);
    expect(await answer(sandbox, again, { name: "Ada" })).toMatchObject({
      value: "map for Ada x1, kept",
      warnings: [],
    });
    expect(started()).toEqual(["map"]);
  });

  test("denying declines, and approving a form that needs an answer dismisses it", async () => {
    const { sandbox } = await sandboxOn(office({ protocol }).servers);
    const decide = async (options: object) => sandbox.resume((await sandbox.run(print)).runId, options);
    expect(await decide({ deny: "all" })).toMatchObject({ value: "map for decline, kept" });
    expect(await decide({ approve: "all" })).toMatchObject({
      value: "map for cancel, kept",
      warnings: [{ code: "question_unanswered" }],
    });
  });

  test("calls side by side each get their own answer, and one call may ask twice", async () => {
    const { sandbox } = await sandboxOn(office({ protocol }).servers);
    const both: any = await sandbox.run('return await Promise.all(["a", "b"].map((what) => tools.s.print({ what })))');
    expect(both.awaiting.map(({ question }: any) => question.message)).toEqual([
      "Print a for whom?",
      "Print b for whom?",
    ]);
    expect((await answer(sandbox, both, { name: "A" }, { name: "B" })).value).toEqual([
      "a for A x1, kept",
      "b for B x1, kept",
    ]);
    const second = await answer(sandbox, await sandbox.run("return await tools.s.pair()"), { name: "A" });
    expect((await answer(sandbox, second, { name: "B" })).value).toBe("A x1 and B x1");
  });

  test("with elicitation off, the call fails", async () => {
    const { sandbox } = await sandboxOn(office({ protocol, elicitation: false }).servers);
    expect(await sandbox.run(print)).toMatchObject({ status: "failed", calls: [{ status: "error" }] });
  });

  test("after a restart, the call goes on where the protocol allows, and is otherwise repeated only on approval", async () => {
    const { servers, started } = office({ protocol });
    const journal = lasting();
    const first = await sandboxOn(servers, {}, { journal });
    const paused = await first.sandbox.run(print);
    await first.sandbox.close();
    const { sandbox } = await sandboxOn(servers, {}, { journal });
    let result = await answer(sandbox, paused, { name: "Ada" });
    expect(started()).toEqual(["map"]);
    if (protocol === "2025") {
      expect(result.awaiting[0].question.message).toContain("repeats whatever it did before it asked");
      result = await sandbox.resume(paused.runId, { approve: "all" });
    }
    expect(result.value).toBe("map for Ada x1, kept");
  });
});

describe("where nothing says which call asks", () => {
  const beside = 'return await Promise.all([tools.s.wait({ forAnswer: input }), tools.s.print({ what: "a" })])';

  test("the question goes to the call that is left when the others have ended", async () => {
    const { sandbox } = await sandboxOn(office().servers);
    expect(await sandbox.run(beside, { input: false })).toMatchObject({ awaiting: [{ tool: "s.print" }] });
  });

  test("a call that cannot end before the answer pauses too, and goes on afterwards", async () => {
    const { sandbox } = await sandboxOn(office().servers);
    const { runId, awaiting }: any = await sandbox.run(beside, { input: true });
    const { id, question } = awaiting.find((call: any) => call.question.schema);
    expect(question.message).toContain("does not say which");
    const result = await sandbox.resume(runId, { decisions: [{ id, answer: { name: "A" } }], approve: "all" });
    expect(result).toMatchObject({ value: ["waited", "a for A x1, kept"] });
  });

  test("no scope is shown another's question", async () => {
    const { sandbox } = await sandboxOn(office().servers);
    await sandbox.catalog();
    const results = await Promise.all([
      sandbox.scope().run("await tools.s.wait({ forAnswer: true })"),
      sandbox.scope().run(print),
    ]);
    const warnings = [{ code: "question_unanswered" }];
    expect(results).toMatchObject([
      { status: "done", warnings },
      { value: "map for cancel, kept", warnings },
    ]);
  });
});

test("over HTTP, a question belongs to the call on whose stream it came", async () => {
  const { sandbox } = await sandboxOn({ s: { url: await serveEverything("streamableHttp") } });
  const [slow, asker] = await Promise.all([
    sandbox.scope().run("await tools.s.trigger_long_running_operation({ duration: 3, steps: 1 })"),
    sandbox.scope().run("await tools.s.trigger_elicitation_request()"),
  ]);
  expect([slow.status, slow.warnings, asker.status]).toEqual(["done", [], "paused"]);
});

test("a page to visit pauses the run, and the call is then made again", async () => {
  const state = { visited: false };
  const handler = createMcpHandler(() => asking(undefined, state));
  onTestFinished(() => handler.close());
  const { sandbox } = await sandboxOn({ s: { url: (await serve(toNodeHandler(handler))).url, protocol: "2025" } });
  const paused: any = await sandbox.run("return await tools.s.connect()");
  expect(paused.awaiting[0].question).toEqual({ message: "Sign in", url: "https://example.com/in" });
  state.visited = true;
  expect(await sandbox.resume(paused.runId, { approve: "all" })).toMatchObject({ value: "connected" });
});

describe("tasks", () => {
  test("a 2025 task is followed to its result, through its question", async () => {
    const { sandbox } = await sandboxOn({ s: { command: process.execPath, args: [official("everything")] } });
    const paused: any = await sandbox.run(
      'return await tools.s.simulate_research_query({ topic: "python", ambiguous: true })',
    );
    const [choice] = paused.awaiting[0].question.schema.properties.interpretation.oneOf;
    expect((await answer(sandbox, paused, { interpretation: choice.const })).value).toContain(
      `python (${choice.const})`,
    );
  });

  /** A 2026 server whose one tool starts a task that goes through `states`. */
  async function tasked(...states: object[]) {
    const seen: any[] = [];
    const { url } = await serve(async (request, response) => {
      const { id, method, params } = (await json(request)) as any;
      seen.push({ method, ...params });
      const task = { taskId: "t", pollIntervalMs: 1 };
      const results: any = {
        "server/discover": () => ({
          supportedVersions: ["2026-07-28"],
          capabilities: { tools: {} },
          ttlMs: 0,
          cacheScope: "private",
        }),
        "tools/list": () => ({ tools: [{ name: "build", inputSchema: { type: "object" } }] }),
        "tools/call": () => ({ resultType: "task", status: "working", ...task }),
        "tasks/get": () => ({ ...task, ...(states.length > 1 ? states.shift() : states[0]) }),
      };
      const result = { resultType: "complete", ...results[method]?.() };
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    });
    const sent = (method: string) => seen.filter((each) => each.method === method);
    return { ...(await sandboxOn({ s: { url } })), sent };
  }
  const build = "return await tools.s.build()";

  test("a 2026 task gets its answer as an update, and is asked for once", async () => {
    const asks = {
      status: "input_required",
      inputRequests: { k: { method: "elicitation/create", params: { message: "Go?" } } },
    };
    const done = { status: "completed", result: { content: [{ type: "text", text: "built" }] } };
    const { sandbox, sent } = await tasked({ status: "working" }, asks, asks, done);
    const paused = await sandbox.run(build);
    expect(await sandbox.resume(paused.runId, { approve: "all" })).toMatchObject({ value: "built" });
    expect(sent("tasks/update")).toMatchObject([{ taskId: "t", inputResponses: { k: { action: "accept" } } }]);
    expect(sent("tools/call")).toHaveLength(1);
  });

  test.each([
    [{ status: "failed", error: { code: -32603, message: "no disk" } }, "error", "no disk"],
    [{ status: "cancelled" }, "unknown", "was cancelled"],
  ])("a task that ends as %j is recorded as %s", async (state, status, cause) => {
    const { sandbox } = await tasked(state);
    expect((await sandbox.run(build)).calls).toMatchObject([
      { status, error: { message: expect.stringContaining(cause) } },
    ]);
  });

  test("cancelling the run cancels its task", async () => {
    const { sandbox, sent } = await tasked({ status: "working" });
    const stop = new AbortController();
    await sandbox.run(build, { signal: stop.signal, onEvent: ({ type }) => type === "progress" && stop.abort() });
    await expect.poll(() => sent("tasks/cancel"), { timeout: 30_000 }).toHaveLength(1);
  });
});
