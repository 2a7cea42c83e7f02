import { DynamicStructuredTool, tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { langchainTool, tools } from "@tercet/bindings";
import { createAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, valueOf } from "../support/sandbox.js";
import { scriptedModel } from "./support/model.js";
import { noteThenPay, shop, testApprovalStep, testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod3, zod4 } from "./support/tools-in.js";

const graphOf = ({ model, tools, checkpointer }) =>
  new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.bindTools(tools).invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer });

const conversing =
  (build) =>
  ({ baseURL }) => {
    const model = new ChatOpenAI({ model: "chat", apiKey: "none", configuration: { baseURL }, useResponsesApi: false });
    const checkpointer = new MemorySaver();
    async function turn(input, scope, options, signal) {
      const execute = new DynamicStructuredTool(await langchainTool(scope, options));
      const agent = build({ model, tools: [execute], checkpointer });
      const { messages, __interrupt__: asked } = await agent.invoke(input, {
        configurable: { thread_id: "1" },
        signal,
      });
      function answer(scope, options, approved) {
        const decision = typeof approved === "object" ? approved : { type: approved ? "approve" : "reject" };
        const resume = asked.map(({ id, value }) => [id, { decisions: value.actionRequests.map(() => decision) }]);
        return turn(new Command({ resume: Object.fromEntries(resume) }), scope, options);
      }
      return { facts: messages.flatMap(({ artifact }) => artifact ?? []), asked, answer: asked && answer };
    }
    return (...rest) => turn({ messages: [{ role: "user", content: "Go." }] }, ...rest);
  };

describe.each([
  ["createAgent", conversing(createAgent)],
  ["a graph with a ToolNode", conversing(graphOf)],
])("the sandbox as a tool of %s", (_, converse) => {
  testToolOut(converse);
  testApprovalStep(converse, { asksAgain: true, resumesOnDenial: true });

  test("the interrupt shows the waiting calls, and the person may edit one", async () => {
    const { scope, writes } = await shop();
    const { asked, answer } = await converse(await scriptedModel(noteThenPay))(scope, { approval: true });
    expect(asked).toMatchObject([{ value: { actionRequests: [{ name: "pay", args: { to: "ann" } }] } }]);
    await answer(scope, { approval: true }, { type: "edit", editedAction: { name: "pay", args: { to: "bob" } } });
    expect(writes).toEqual(["note", "pay bob"]);
  });
});

test("in createAgent, two calls that pause in one reply are decided apart", async () => {
  const { scope, writes } = await shop();
  const model = await scriptedModel(["ann", "bob"].map((to) => ({ code: `await tools.pay({ to: "${to}" })` })));
  let turn = await conversing(createAgent)(model)(scope, { approval: true });
  expect(turn.asked).toHaveLength(2);
  while (turn.asked) {
    turn.asked.length = 1;
    turn = await turn.answer(scope, { approval: true }, turn.asked[0].value.actionRequests[0].args.to === "bob");
  }
  expect([writes, await scope.runs({ status: "paused" })]).toEqual([["pay bob"], []]);
});

test("approval in a graph with no checkpointer is refused before the script runs", async () => {
  const { scope, writes } = await shop();
  const model = await scriptedModel(noteThenPay);
  const converse = conversing((parts) => createAgent({ ...parts, checkpointer: undefined }));
  await converse(model)(scope, { approval: true });
  expect([model.results, writes]).toEqual([[expect.stringMatching(/approval.*checkpointer/)], []]);
});

describe("its tools", () => {
  const make = ({ schema = z.object({}), needsApproval, run, ...more }) =>
    Object.assign(
      tool((args, { signal, context }) => run(args, { signal, user: context }), {
        name: "find",
        description: "Finds an order.",
        schema,
        ...more,
      }),
      { needsApproval },
    );
  const fields = { name: "count", description: "Counts.", schema: z.object({}) };
  const streaming = {
    "its writer": tool((_, { writer }) => (writer("one"), writer("two"), "two"), fields),
    "a generator": tool(async function* () {
      yield* ["one", "two"];
      return "two";
    }, fields),
  };
  testToolsIn(make, { schemas: { "zod 4": zod4, "zod 3": zod3, "JSON Schema": json }, streaming });

  const resultOf = async (parts) => (await open([make(parts)])).run("await tools.find({})");

  test("an object stays an object, and a tool of one string takes it as input", async () => {
    expect(valueOf(await resultOf({ run: () => ({ id: 7 }) }))).toEqual({ id: 7 });
    const sandbox = await open([tool((text) => text.toUpperCase(), { name: "shout" })]);
    expect(valueOf(await sandbox.run('await tools.shout({ input: "a" })'))).toBe("A");
  });

  test("an artifact is kept from the script, with a warning", async () => {
    const sandbox = await open([make({ responseFormat: "content_and_artifact", run: () => ["1 row", [{ id: 7 }]] })]);
    const result = await sandbox.run("await tools.find({})");
    expect(valueOf(result)).toBe("1 row");
    expect(result.warnings).toMatchObject([{ message: expect.stringContaining("artifact") }]);
  });

  test("inside a graph, a tool keeps its own result and the graph's config", async () => {
    const find = tool((_, config) => ({ thread: config.configurable.thread_id }), { ...fields, name: "find" });
    const model = await scriptedModel({ code: "(await tools.find({})).thread" });
    await conversing(createAgent)(model)(await open([find]), {});
    expect(model.results).toEqual(["1"]);
  });

  test("what cannot be honoured is refused by name", async () => {
    expect(() => tools([make({ returnDirect: true })])).toThrow(/in find, returnDirect/);
    expect((await resultOf({ run: () => new Command({ goto: "end" }) })).report).toMatch(/LangGraph's Command/);
    expect((await resultOf({ run: () => interrupt("Sure?") })).report).toMatch(/LangGraph's interrupt/);
    const model = await scriptedModel({ code: "await tools.find({})" });
    await conversing(createAgent)(model)(await open([make({ run: () => interrupt("Sure?") })]), {});
    expect(model.results).toEqual([expect.stringMatching(/LangGraph's interrupt/)]);
  });
});
