import { aiSdkTool, anthropicTool, openaiTool } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { latch, open, readOnly } from "../support/sandbox.js";

/** Each sends one call of a script under an id, through a tool that is made anew, and gives the answer's text. */
const adapters = {
  "the AI SDK": async (scope, toolCallId, code, abortSignal) =>
    (await (await aiSdkTool(scope)).execute({ code }, { toolCallId, messages: [], abortSignal })).text,
  async OpenAI(scope, id, code, signal) {
    const tool_calls = [{ id, function: { name: "execute", arguments: JSON.stringify({ code }) } }];
    return (await (await openaiTool(scope)).respond({ tool_calls }, { signal }))[0].content;
  },
  async Anthropic(scope, id, code, signal) {
    const content = [{ type: "tool_use", id, name: "execute", input: { code } }];
    return (await (await anthropicTool(scope)).respond({ content }, { signal }))[0].content[0].text;
  },
};

async function shop(options = {}) {
  const state = { paid: 0, reads: 0, entered: latch(), open: latch() };
  const sandbox = await open(
    {
      pay: { execute: () => ++state.paid },
      count: { annotations: readOnly, execute: () => ++state.reads },
      wait: { annotations: readOnly, execute: () => (state.entered.resolve(), state.open) },
    },
    options,
  );
  return Object.assign(state, { scope: sandbox.scope() });
}

const slow = "await tools.pay(); await tools.wait(); return 'paid'";

describe.each(Object.entries(adapters))("through %s", (_, send) => {
  test("a call that is sent again is one run, and a new call of a finished script is another", async () => {
    const state = await shop();
    const pay = (id) => send(state.scope, id, "await tools.pay()");
    expect([await pay("call_a1b2c3"), await pay("call_a1b2c3"), await pay("call_d4e5f6")]).toEqual([
      "1",
      expect.stringMatching(/^1\n.*Nothing was repeated/),
      "2",
    ]);
  });

  test.each(["cut off", "live"])("a new call continues a run of its script that is %s", async (how) => {
    const state = await shop();
    const giveUp = new AbortController();
    const first = send(state.scope, "call_a1b2c3", slow, giveUp.signal);
    await state.entered;
    if (how === "cut off") await (giveUp.abort(), first);
    const second = send(state.scope, "call_d4e5f6", slow);
    setTimeout(state.open.resolve, 500);
    expect(await second).toMatch(/^paid/);
    await send(state.scope, "call_d4e5f6", slow);
    expect(state.paid).toBe(1);
    await send(state.scope, "call_g7h8i9", slow);
    expect(state.paid).toBe(2);
  });

  test("a paused script that is sent again gives that run's result", async () => {
    const state = await shop({ policy: () => "ask" });
    await send(state.scope, "call_a1b2c3", "await tools.pay()");
    const [{ runId }] = await state.scope.runs();
    await state.scope.resume(runId, { approve: "all" });
    expect([await send(state.scope, "call_d4e5f6", "await tools.pay()"), state.paid]).toEqual([
      expect.stringMatching(/^1\n/),
      1,
    ]);
  });

  test("an id that every reply has does not freeze a read", async () => {
    const { scope } = await shop();
    const count = () => send(scope, "call_0", "await tools.count()");
    expect([await count(), await count()]).toEqual(["1", "2"]);
  });
});

test("equal calls in one reply are several runs", async () => {
  const state = await shop();
  const { execute } = await aiSdkTool(state.scope);
  const messages = [];
  await Promise.all(["a", "b"].map((toolCallId) => execute({ code: "await tools.pay()" }, { toolCallId, messages })));
  expect(state.paid).toBe(2);
});

test("OpenAI's tool refuses what is not one message of Chat Completions", async () => {
  const { respond } = await openaiTool((await shop()).scope);
  const item = { type: "function_call", call_id: "c", name: "execute", arguments: "{}" };
  for (const wrong of [item, [item], { output: [item] }, { choices: [] }]) {
    await expect(respond(wrong)).rejects.toMatchObject({ code: "usage" });
  }
});
