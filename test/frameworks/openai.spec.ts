import { openaiResponsesTool, openaiTool, tools } from "@tercet/bindings";
import OpenAI from "openai";
import { zodFunction, zodResponsesFunction } from "openai/helpers/zod";
import { describe, expect, test } from "vitest";
import { open, valueOf } from "../support/sandbox.js";
import { testToolOut } from "./support/tool-out.js";
import { json, testToolsIn, zod3, zod4 } from "./support/tools-in.js";

const clientOf = ({ baseURL }) => new OpenAI({ baseURL, apiKey: "none" });

describe("the sandbox as a tool of the Responses API", () => {
  testToolOut((model) => async (scope, options, signal) => {
    const tool = await openaiResponsesTool(scope, options);
    const input = [{ role: "user", content: "Go." }];
    for (;;) {
      const response = await clientOf(model).responses.create(
        { model: "chat", input, tools: [tool.definition] },
        { signal },
      );
      const results = await tool.respond(response, { signal });
      if (results.length === 0) return { facts: input.flatMap(({ run }) => run ?? []) };
      input.push(...response.output, ...results);
    }
  });

  test("refuses what is not a response, and an option that it cannot honour", async () => {
    const sandbox = await open();
    const { respond } = await openaiResponsesTool(sandbox);
    for (const wrong of [{ type: "function_call" }, [], { choices: [] }, undefined]) {
      await expect(respond(wrong)).rejects.toMatchObject({ code: "usage" });
    }
    await expect(openaiResponsesTool(sandbox, { approval: true })).rejects.toThrow(/approval/);
  });
});

describe("the sandbox as a tool of Chat Completions", () => {
  testToolOut((model) => async (scope, options, signal) => {
    const tool = await openaiTool(scope, options);
    const messages = [{ role: "user", content: "Go." }];
    for (;;) {
      const request = { model: "chat", messages, tools: [tool.definition] };
      const [{ message }] = (await clientOf(model).chat.completions.create(request, { signal })).choices;
      if (!message.tool_calls) return { facts: messages.flatMap(({ run }) => run ?? []) };
      messages.push(message, ...(await tool.respond(message, { signal })));
    }
  });
});

describe.each([zodResponsesFunction, zodFunction])("tools of $name", (helper) => {
  const make = ({ schema, needsApproval, run }) =>
    Object.assign(
      helper({
        name: "find",
        description: "Finds an order.",
        parameters: schema,
        function: (args, runner, user) => run(args, { signal: runner.controller.signal, user }),
      }),
      { needsApproval },
    );
  testToolsIn(make, { schemas: { "zod 4": zod4, "zod 3": zod3 } });

  test("one with no function is refused by name", () => {
    expect(() => tools([helper({ name: "find", parameters: zod4 })])).toThrow(/find .*no function/);
  });
});

test("a list may hold the tools of runTools, and definitions of the Responses API with an execute function", async () => {
  const sandbox = await open([
    { type: "function", function: { name: "a", parameters: json, parse: JSON.parse, function: ({ id }) => id } },
    { type: "function", name: "b", parameters: json, execute: ({ kind }) => kind },
  ]);
  const script = "return [await tools.a(input), await tools.b(input)]";
  expect(valueOf(await sandbox.run(script, { input: { id: 7, kind: "new" } }))).toEqual([7, "new"]);
  expect((await sandbox.run("await tools.b({ id: 7 })")).fault.code).toBe("invalid_arguments");
});
