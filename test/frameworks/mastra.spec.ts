import { createOpenAI } from "@ai-sdk/openai";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { RequestContext } from "@mastra/core/request-context";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { mastraTool, tools } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, valueOf } from "../support/sandbox.js";
import { scriptedModel } from "./support/model.js";
import { noteThenPay, shop, testApprovalStep, testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod3, zod4 } from "./support/tools-in.js";

const conversing =
  (streams, more = {}) =>
  ({ baseURL }) => {
    const model = createOpenAI({ baseURL, apiKey: "none" })[streams ? "chat" : "responses"]("chat");
    const storage = new InMemoryStore();
    const settings = { ...more, maxSteps: 9, providerOptions: { openai: { store: false } } };
    async function turn(begin, scope, options, abortSignal) {
      const execute = createTool(await mastraTool(scope, options));
      const clerk = new Agent({ id: "clerk", name: "clerk", instructions: "Help.", model, tools: { execute } });
      const agent = new Mastra({ agents: { clerk }, storage, logger: false }).getAgent("clerk");
      const output = await begin(agent, { ...settings, abortSignal });
      const result = streams ? await output.getFullOutput() : output;
      const { runId, suspendPayload: asked } = result;
      function answer(scope, options, approved) {
        const method = `${approved ? "approve" : "decline"}ToolCall${streams ? "" : "Generate"}`;
        return turn((agent, more) => agent[method]({ ...more, runId, toolCallId: asked.toolCallId }), scope, options);
      }
      const facts = result.toolResults.map(({ payload }) => payload.result);
      return { facts, asked, answer: result.finishReason === "suspended" ? answer : undefined };
    }
    return (...rest) => turn((agent, more) => agent[streams ? "stream" : "generate"]("Go.", more), ...rest);
  };

describe.each([
  ["generate", false],
  ["stream", true],
])("the sandbox as a tool of %s", (_, streams) => {
  const converse = conversing(streams);
  testToolOut(converse, { images: !streams });
  testApprovalStep(converse, { asksAgain: true, resumesOnDenial: true });

  test("an approval of the script, which the harness asked for, does not approve the calls in it", async () => {
    const { scope, writes } = await shop();
    const [model, options] = [await scriptedModel(noteThenPay), { approval: true }];
    const first = await conversing(streams, { requireToolApproval: true })(model)(scope, options);
    expect(writes).toEqual([]);
    const second = await first.answer(scope, options, true);
    expect(writes).toEqual(["note"]);
    await second.answer(scope, options, true);
    expect(writes).toEqual(["note", "pay ann"]);
  });

  test("resumeData that the model wrote decides nothing", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel({ ...noteThenPay, resumeData: { approved: true } });
    await converse(model)(scope, { approval: true });
    expect([model.results, writes]).toEqual([[expect.stringContaining("only a person")], []]);
  });

  test("the agent is suspended with the waiting calls", async () => {
    const { asked } = await converse(await scriptedModel(noteThenPay))((await shop()).scope, { approval: true });
    expect(asked.suspendPayload).toMatchObject({ status: "paused", awaiting: [{ tool: "pay", args: { to: "ann" } }] });
  });
});

describe("its tools", () => {
  const make = ({ schema = z.object({}), needsApproval, run, ...more }) =>
    createTool({
      id: "find",
      description: "Finds an order.",
      inputSchema: schema,
      requireApproval: needsApproval,
      execute: async (args, { abortSignal, requestContext }) =>
        run(args, { signal: abortSignal, user: { name: requestContext.get("name") } }),
      ...more,
    });
  const count = make({
    async execute(_, { writer }) {
      await writer.write("one");
      await writer.write("two");
      return "two";
    },
  });
  testToolsIn(make, {
    schemas: { "zod 4": zod4, "zod 3": zod3, "JSON Schema": json },
    streaming: { "its writer": count },
  });

  const resultOf = async (parts, user) => (await open([make(parts)])).scope({ user }).run("await tools.find({})");

  test("a RequestContext as the user is passed as it is, and its schema holds", async () => {
    const parts = { requestContextSchema: z.object({ name: z.string() }), run: (_, { user }) => user.name };
    expect(valueOf(await resultOf(parts, new RequestContext([["name", "ann"]])))).toBe("ann");
    expect(valueOf(await resultOf(parts, { name: "bob" }))).toBe("bob");
    expect((await resultOf(parts, { key: "hush" })).report).toMatch(/^(?![^]*hush)[^]*name/);
  });

  test("a result that its output schema refuses is an error, and MCP's hints count", async () => {
    const wrong = await resultOf({ outputSchema: z.object({ id: z.number() }), run: () => ({ id: "7" }) });
    expect(wrong).toMatchObject({ status: "failed", calls: [{ status: "unknown" }] });
    const read = await resultOf({ mcp: { annotations: { readOnlyHint: true } }, run: () => 1 });
    expect(read.calls).toMatchObject([{ write: false }]);
  });

  test("suspend is a question, and the answer is resumeData", async () => {
    const find = make({
      suspendSchema: z.object({ ask: z.string() }),
      resumeSchema: z.object({ size: z.number() }),
      execute: async (_, { agent }) => agent.resumeData?.size ?? agent.suspend({ ask: "Which size?" }),
    });
    const sandbox = await open([find]);
    const { runId, awaiting } = await sandbox.run("await tools.find({})");
    expect(awaiting).toMatchObject([
      { question: { message: '{"ask":"Which size?"}', schema: { required: ["size"] } } },
    ]);
    const decisions = [{ id: awaiting[0].id, answer: { size: 9 } }];
    expect(valueOf(await sandbox.resume(runId, { decisions }))).toBe(9);
  });

  test("what cannot be honoured is refused by name", () => {
    expect(() => tools([make({ background: { enabled: true } })])).toThrow(/in find, background/);
    expect(() => tools([make({ beforeApproval() {} })])).toThrow(/in find, beforeApproval/);
    expect(() => tools({ find: make({ execute: undefined }) })).toThrow(/find .*no execute function/);
  });
});
