import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { betaMemoryTool } from "@anthropic-ai/sdk/helpers/beta/memory";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { anthropicTool, tools } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { png } from "../support/openai-server.js";
import { open } from "../support/sandbox.js";
import { scriptedModel } from "./support/model.js";
import { testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod4 } from "./support/tools-in.js";

const clientOf = ({ baseURL }) => new Anthropic({ baseURL: baseURL.replace(/\/v1$/, ""), apiKey: "none" });
const request = () => ({ model: "chat", max_tokens: 100, messages: [{ role: "user", content: "Go." }] });

const byHand = (model) => async (scope, options, signal) => {
  const tool = await anthropicTool(scope, options);
  const [sent, facts] = [{ ...request(), tools: [tool.definition] }, []];
  for (;;) {
    const message = await clientOf(model).messages.create(sent, { signal });
    const results = await tool.respond(message, { signal });
    if (results.length === 0) return { facts };
    facts.push(...results.map(({ run }) => run));
    sent.messages.push({ role: "assistant", content: message.content }, { role: "user", content: results });
  }
};

const byRunner = (model) => async (scope, options, signal) => {
  const facts = [];
  const onResult = ({ runId, status, awaiting = [] }) => void facts.push({ runId, status, awaiting });
  const { runnable } = await anthropicTool(scope, { ...options, onResult });
  await clientOf(model).beta.messages.toolRunner({ ...request(), tools: [runnable] }, { signal });
  return { facts };
};

describe.each([
  ["Messages", byHand],
  ["the tool runner", byRunner],
])("the sandbox as a tool of %s", (_, converse) => {
  testToolOut(converse);

  test("a failed run is marked as an error", async () => {
    const model = await scriptedModel({ code: "null.a" });
    await converse(model)(await open(), {});
    expect(model.seen[1].body.messages.at(-1).content).toMatchObject([{ is_error: true }]);
  });
});

describe("its tools", () => {
  const make = ({ schema, needsApproval, run, ...more }) =>
    (schema === json ? betaTool : betaZodTool)({
      name: "find",
      description: "Finds an order.",
      inputSchema: schema,
      needsApproval,
      run,
      ...more,
    });
  testToolsIn(make, { schemas: { "zod 4": zod4, "JSON Schema": json }, hasUser: false });

  test("blocks of text are a string, and an image is a blob", async () => {
    const text = { type: "text", text: "a" };
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: png.toString("base64") } };
    const sandbox = await open([
      make({ name: "words", schema: json, run: () => [text, text] }),
      make({ name: "chart", schema: json, run: () => [text, image] }),
    ]);
    const script = "image((await tools.chart(input))[1]); return await tools.words(input)";
    const result = await sandbox.run(script, { input: { id: 7, kind: "new" } });
    expect(result).toMatchObject({ value: "a\na", output: [{ type: "image", blob: { size: png.length } }] });
  });

  test("what cannot be honoured is refused by name", () => {
    expect(() => tools([betaMemoryTool({})])).toThrow(/in memory, the type memory_/);
    expect(() => tools([{ type: "web_search_20250305", name: "web_search" }])).toThrow(
      /web_search is a tool of the type/,
    );
    const direct = make({ schema: zod4, run: () => "", allowed_callers: ["direct"] });
    expect(() => tools([direct])).toThrow(/in find, allowed_callers/);
  });
});
