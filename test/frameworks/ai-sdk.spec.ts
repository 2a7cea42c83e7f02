import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { aiSdkTool, tools } from "@tercet/bindings";
import * as ai7 from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import * as ai6 from "../support/ai-sdk-6.js";
import { open, valueOf } from "../support/sandbox.js";
import { scriptedModel } from "./support/model.js";
import { noteThenPay, shop, testApprovalStep, testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod3, zod4 } from "./support/tools-in.js";

const chat = (create) => (baseURL) => create({ name: "local", baseURL })("chat");
const responses = (baseURL) => createOpenAI({ baseURL, apiKey: "none" }).responses("chat");

const conversing = (ai, modelAt) => (model) => {
  async function turn(messages, scope, options, abortSignal) {
    const execute = await aiSdkTool(scope, options);
    const result = await ai.generateText({
      model: modelAt(model.baseURL),
      messages,
      tools: { execute },
      stopWhen: ai.stepCountIs(9),
      providerOptions: { openai: { store: false } },
      abortSignal,
    });
    const facts = result.steps.flatMap((step) => step.toolResults);
    const added = result.responseMessages ?? result.response.messages;
    const requests = result.steps.at(-1).content.filter(({ type }) => type === "tool-approval-request");
    const saved = JSON.stringify([...messages, ...added]);
    function answer(scope, options, approved) {
      const content = requests.map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved }));
      return turn([...JSON.parse(saved), { role: "tool", content }], scope, options);
    }
    // A result that follows an approval is in no step of `generateText`.
    const outputs = facts.length > 0 ? facts.map(({ output }) => output) : await scope.runs();
    return { facts: outputs, answer: requests.length > 0 ? answer : undefined };
  }
  return (...rest) => turn([{ role: "user", content: "Go." }], ...rest);
};

/** As a server for `useChat` does: the conversation is kept by the page, as UI messages. */
const throughPage = (ai, modelAt) => (model) => {
  async function turn(messages, scope, options, abortSignal) {
    const tools = { execute: await aiSdkTool(scope, options) };
    const result = ai.streamText({
      model: modelAt(model.baseURL),
      messages: await ai.convertToModelMessages(messages, { tools }),
      tools,
      stopWhen: ai.stepCountIs(9),
      abortSignal,
    });
    let message = messages[1];
    const stream = result.toUIMessageStream({ originalMessages: messages });
    for await (message of ai.readUIMessageStream({ stream, message }));
    const isAsked = ({ state }) => state === "approval-requested";
    function answer(scope, options, approved) {
      const answered = (part) => ({ ...part, state: "approval-responded", approval: { ...part.approval, approved } });
      const parts = message.parts.map((part) => (isAsked(part) ? answered(part) : part));
      return turn(JSON.parse(JSON.stringify([messages[0], { ...message, parts }])), scope, options);
    }
    const facts = message.parts.flatMap(({ output }) => output ?? []);
    return { facts, answer: message.parts.some(isAsked) ? answer : undefined };
  }
  return (...rest) => turn([{ id: "1", role: "user", parts: [{ type: "text", text: "Go." }] }], ...rest);
};

describe.each([
  ["6, generateText", conversing(ai6, chat(ai6.createOpenAICompatible)), false],
  ["6, useChat", throughPage(ai6, chat(ai6.createOpenAICompatible)), false],
  ["7, generateText", conversing(ai7, responses), true],
  ["7, useChat", throughPage(ai7, chat(createOpenAICompatible)), false],
])("the sandbox as a tool of version %s", (_, converse, images) => {
  testToolOut(converse, { images });
  testApprovalStep(converse, { asksAgain: false, resumesOnDenial: false });

  test("an approval that is sent twice, also at once, approves one pause", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel({ code: 'await tools.pay({ to: "ann" }); await tools.pay({ to: "bob" })' });
    const { answer } = await converse(model)(scope, { approval: true });
    const approve = () => answer(scope, { approval: true }, true);
    await Promise.all([approve(), approve()]);
    await approve();
    expect(writes).toEqual(["pay ann"]);
  });
});

test.each([
  [6, ai6, ai6.createOpenAICompatible],
  [7, ai7, createOpenAICompatible],
])("in version %i, an approval request leads to the calls that wait", async (_, ai, create) => {
  const { scope } = await shop();
  const model = chat(create)((await scriptedModel(noteThenPay)).baseURL);
  const tools = { execute: await aiSdkTool(scope, { approval: true }) };
  const { content } = await ai.generateText({ model, prompt: "Go.", tools });
  const { toolCall } = content.find(({ type }) => type === "tool-approval-request");
  expect(await scope.runs({ status: "paused" })).toMatchObject([
    { metadata: { toolCallId: toolCall.toolCallId }, awaiting: [{ tool: "pay" }] },
  ]);
});

test("an approval of the script, which the harness asked for, does not approve the calls in it", async () => {
  const { scope, writes } = await shop();
  const ai = {
    ...ai7,
    generateText: (all) => ai7.generateText({ ...all, toolApproval: { execute: "user-approval" } }),
  };
  const { answer } = await conversing(ai, responses)(await scriptedModel(noteThenPay))(scope, {});
  expect(writes).toEqual([]);
  await answer(scope, {}, true);
  expect(writes).toEqual(["note"]);
});

describe.each([
  [6, ai6, "experimental_context"],
  [7, ai7, "context"],
])("tools of version %i", (_, ai, contextKey) => {
  const make = ({ schema, needsApproval, run }) =>
    ai.tool({
      description: "Finds an order.",
      inputSchema: schema,
      needsApproval,
      execute: (args, options) => run(args, { signal: options.abortSignal, user: options[contextKey] }),
    });
  const count = ai.tool({
    inputSchema: z.object({}),
    async *execute() {
      yield* ["one", "two"];
    },
  });
  const id = mini.int().register(z.globalRegistry, { description: "The order's number" });
  testToolsIn(make, {
    schemas: {
      "zod 4": zod4,
      "zod 3": zod3,
      "zod/mini": mini.object({ id, kind: mini.enum(["new", "used"]) }),
      "jsonSchema()": ai.jsonSchema(json),
      "jsonSchema() of a promise": ai.jsonSchema(async () => json),
      "zodSchema()": ai.zodSchema(zod3),
      "a lazy schema": () => ai.jsonSchema(json),
    },
    streaming: { "a generator": count },
  });

  test("the validate function of jsonSchema() is used", async () => {
    const validate = ({ id }) =>
      id > 0 ? { success: true, value: { id: -id } } : { success: false, error: new Error("too low") };
    const sandbox = await open({
      find: make({ schema: ai.jsonSchema({ type: "object" }, { validate }), run: ({ id }) => id }),
    });
    expect(valueOf(await sandbox.run("await tools.find({ id: 1 })"))).toBe(-1);
    expect((await sandbox.run("await tools.find({ id: 0 })")).report).toContain("too low");
  });

  test("hooks are called, examples are shown, and toModelOutput draws a warning", async () => {
    const order = [];
    const find = ai.dynamicTool({
      inputSchema: zod4,
      inputExamples: [{ input: { id: 12345, kind: "new" } }],
      onInputStart: () => order.push("start"),
      onInputAvailable: ({ input, abortSignal }) => order.push(input.id, abortSignal.aborted),
      execute: () => order.push("execute"),
      toModelOutput: () => ({ type: "text", value: "" }),
    });
    const sandbox = await open({ find });
    await sandbox.run('await tools.find({ id: 7, kind: "new" })');
    expect(order).toEqual(["start", 7, false, "execute"]);
    expect(await sandbox.stubs()).toContain("12345");
    expect((await sandbox.catalog()).warnings).toMatchObject([{ message: expect.stringContaining("toModelOutput") }]);
  });

  test("a tool that the client answers is refused by name", () => {
    expect(() => tools({ confirm: ai.tool({ inputSchema: zod4 }) })).toThrow(/confirm .*no execute function/);
  });
});

test("a contextSchema checks and parses the scope's user", async () => {
  const me = ai7.tool({
    inputSchema: z.object({}),
    contextSchema: z.object({ name: z.string(), role: z.string().default("guest") }),
    needsApproval: (_, { context }) => context.role !== "guest",
    execute: (_, { context }) => context,
  });
  const sandbox = await open({ me });
  const runAs = (user) => sandbox.scope({ user }).run("await tools.me({})");
  expect(valueOf(await runAs({ name: "ann" }))).toEqual({ name: "ann", role: "guest" });
  expect((await runAs({ name: 7 })).report).toMatch(/contextSchema.*name/);
});

test("what cannot be honoured is refused by name", () => {
  const search = createOpenAI({ apiKey: "none" }).tools.webSearch();
  expect(() => tools({ search })).toThrow(/search is a tool of the type provider/);
  const find = ai7.tool({ description: () => "Finds.", inputSchema: zod4, execute() {} });
  expect(() => tools({ find })).toThrow(/in find, description/);
});
