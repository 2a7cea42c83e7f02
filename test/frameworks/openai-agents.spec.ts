import {
  Agent,
  OpenAIResponsesModel,
  run,
  RunContext,
  RunState,
  setTracingDisabled,
  tool,
  webSearchTool,
} from "@openai/agents";
import { openaiAgentsTool, tools } from "@tercet/bindings";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, valueOf } from "../support/sandbox.js";
import { testApprovalStep, testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod3, zod4 } from "./support/tools-in.js";

setTracingDisabled(true);

const converse = ({ baseURL }) => {
  const model = new OpenAIResponsesModel(new OpenAI({ baseURL, apiKey: "none" }), "chat");
  async function turn(inputFor, scope, options, signal) {
    const execute = tool(await openaiAgentsTool(scope, options.approval ? { ...options, signal } : options));
    const agent = new Agent({ name: "clerk", model, tools: [execute] });
    const result = await run(agent, await inputFor(agent), { signal });
    const saved = result.state.toString();
    const deciding = (approved) => async (agent) => {
      const state = await RunState.fromString(agent, saved);
      for (const request of state.getInterruptions()) state[approved ? "approve" : "reject"](request);
      return state;
    };
    const answer = (scope, options, approved) => turn(deciding(approved), scope, options);
    const facts = result.newItems.flatMap(({ customData }) => customData ?? []);
    return { facts, answer: result.interruptions.length > 0 ? answer : undefined };
  }
  return (...rest) => turn(() => "Go.", ...rest);
};

describe("the sandbox as a tool", () => {
  testToolOut(converse);
  testApprovalStep(converse, { asksAgain: false, resumesOnDenial: false });
});

describe("its tools", () => {
  const make = ({ schema = z.object({}), needsApproval, run = () => "found", ...more }) =>
    tool({
      name: "find",
      description: "Finds an order.",
      parameters: schema,
      needsApproval: typeof needsApproval === "function" ? (_, args) => needsApproval(args) : needsApproval,
      execute: (args, { context }, { signal }) => run(args, { signal, user: context }),
      ...more,
    });
  const count = make({
    async *run() {
      yield* ["one", "two"];
    },
  });
  testToolsIn(make, {
    schemas: { "zod 4": zod4, "zod 3": zod3, "JSON Schema": json },
    streaming: { "a generator": count },
  });

  const resultOf = async (parts, user) => (await open([make(parts)])).scope({ user }).run("await tools.find({})");

  test("a field that is optional may be left out", async () => {
    const schema = z.object({ note: z.string().optional(), tag: z.string().nullable() });
    const sandbox = await open([make({ schema, run: (args) => args })]);
    expect(valueOf(await sandbox.run("await tools.find({})"))).toEqual({ tag: null });
    const rows = z.object({ rows: z.array(z.object({ id: z.number(), part: schema.optional() })) });
    const nested = await open([make({ schema: rows, run: (args) => args.rows })]);
    const result = await nested.run("await tools.find({ rows: [{ id: 1 }, { id: 2, part: {} }] })");
    expect(valueOf(result)).toEqual([{ id: 1 }, { id: 2, part: { tag: null } }]);
    expect((await nested.run("await tools.find({ rows: [{}] })")).fault.code).toBe("invalid_arguments");
  });

  test("the approval flag sees a default of JSON Schema, and draws a warning about those of zod", async () => {
    const schema = { ...json, properties: { amount: { type: "number", default: 500 } }, required: ["amount"] };
    expect(await resultOf({ schema, needsApproval: ({ amount }) => amount > 100 })).toMatchObject({
      status: "paused",
      warnings: [{ message: expect.stringContaining("before zod's defaults and transforms") }],
    });
    expect((await resultOf({ needsApproval: true })).warnings).toEqual([]);
  });

  test("a RunContext as the user is passed as it is", async () => {
    expect(valueOf(await resultOf({ run: (_, { user }) => user.name }, new RunContext({ name: "ann" })))).toBe("ann");
  });

  test("isEnabled, guardrails and the timeout hold", async () => {
    const isEnabled = ({ runContext }) => runContext.context.admin;
    expect(valueOf(await resultOf({ isEnabled }, { admin: true }))).toBe("found");
    expect((await resultOf({ isEnabled }, { admin: false })).fault.code).toBe("denied");
    const guard = [{ name: "guard", run: async () => ({ behavior: { type: "rejectContent", message: "not that" } }) }];
    expect((await resultOf({ inputGuardrails: guard })).fault).toMatchObject({
      code: "denied",
      message: expect.stringContaining("not that"),
    });
    expect((await resultOf({ outputGuardrails: guard })).report).toMatch(/^(?![^]*found)[^]*not that/);
    expect((await resultOf({ timeoutMs: 1, run: () => new Promise(() => {}) })).report).toMatch(/timed out/);
  });

  test("what cannot be honoured is refused by name", () => {
    expect(() => tools([webSearchTool()])).toThrow(/web_search is a tool of the type hosted_tool/);
    expect(() => tools([new Agent({ name: "clerk" }).asTool({})])).toThrow(/in clerk, asTool/);
    expect(() => tools([make({ allowedCallers: ["direct"] })])).toThrow(/in find, allowedCallers/);
  });
});
