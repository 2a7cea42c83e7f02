// What docs/moving.md says of scripts that were written for other code modes, against a real MCP server.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mcp, models, snippets, store, tools } from "@tercet/bindings";
import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { afterAll, describe, expect, test } from "vitest";
import { open, readOnly, valueOf } from "../support/sandbox.js";

const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const block = JSON.stringify({ type: "image", data: png, mimeType: "image/png" });
const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

const get_user = {
  description: "Finds a user by id.",
  inputSchema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
  annotations: readOnly,
  execute: ({ id }) => ({ id }),
};
const provider = {
  id: "acme",
  models: [
    { type: "classifier", id: "judge" },
    { type: "image", id: "painter" },
  ],
  classify(_, { state }) {
    if (state.fail) throw new Error("overloaded");
    return { answers: { urgent: { type: "bool", probability: 0.75 } } };
  },
  generateImages: () => ({ output: [JSON.parse(block)] }),
};

const folder = mkdtempSync(join(tmpdir(), "tercet-moving-"));
const sandbox = await createSandbox({
  runtime: quickjs(),
  isolation: "inline",
  bindings: [
    tools({ crm: { get_user }, notify: { execute: () => "sent" } }),
    mcp({ "my-server": { command: process.execPath, args: [server] } }, { startTimeout: 100_000 }),
    models({ providers: [provider] }),
    snippets({ path: join(folder, "snippets.json") }),
    store(),
  ],
});
afterAll(async () => {
  await sandbox.close();
  rmSync(folder, { recursive: true });
});

/** Each script has a scope of its own, and so an empty store and no snippets. */
const run = (source) => sandbox.scope().run(source);
const gives = async (_, source, value) => expect(valueOf(await run(source))).toEqual(value);
const fails = async (_, source, code) => expect(await run(source)).toMatchObject({ status: "failed", fault: { code } });

const sum = "The sum of 2 and 3 is 5.";
const questions = `{ urgent: { type: "bool", instructions: "Urgent?", criteria: { true: "yes", false: "no" } } }`;

describe("Pi", () => {
  test.each([
    ["a tool with no namespace", "return await tools.notify({})", "sent"],
    ["the dotted MCP spelling", "return (await tools.mcp.my_server.get_sum({ a: 2, b: 3 })).content[0].text", sum],
    ["original names", 'return (await tools["mcp__my-server__get-sum"]({ a: 2, b: 3 })).content[0].text', sum],
    [
      "structured content in the envelope",
      `const { structuredContent } = await tools.mcp__my_server__get_structured_content({ location: "Chicago" });
       return typeof structuredContent.temperature`,
      "number",
    ],
    [
      "an MCP tool from ALL_TOOLS",
      `const { name } = ALL_TOOLS.find(({ name }) => name.endsWith("get_sum"));
       return [name, (await tools[name]({ a: 2, b: 3 })).content[0].text]`,
      ["mcp__my_server__get_sum", sum],
    ],
    [
      "an MCP tool from searchTools",
      `const [{ name }] = await searchTools("sum of two numbers", { limit: 1 });
       return [name, (await tools[name]({ a: 2, b: 3 })).content?.[0].text]`,
      ["mcp__my_server__get_sum", sum],
    ],
    [
      "searchTools in an MCP namespace",
      'return (await searchTools("sum", { namespace: "mcp__my_server", limit: 1 })).length',
      1,
    ],
    ["describeTool", 'return await describeTool("mcp__my_server__get_sum")', expect.stringContaining("a: number")],
    ["describeNamespace", 'return (await describeNamespace("mcp__my_server")).tools.length > 5', true],
    ["api of an MCP tool", 'return await api("mcp__my_server__get_sum")', expect.stringContaining("a: number")],
    ["api of a query", 'return await api({ query: "user", namespace: "crm" })', expect.stringContaining("get_user")],
    [
      "a classifier from a list",
      `const [model] = await models.getAvailableOfType("classifier");
       const { stopReason, answers } = await models.classify(model, { state: {}, questions: ${questions} });
       return [stopReason, answers.urgent.probability]`,
      ["stop", 0.75],
    ],
    [
      "a provider's failure",
      `const model = { provider: "acme", id: "judge" };
       return await models.classify(model, { state: { fail: true }, questions: ${questions} })`,
      expect.objectContaining({ stopReason: "error", errorMessage: expect.stringContaining("overloaded") }),
    ],
  ])("unchanged: %s", gives);

  test.each([
    ["a data URL", `image("data:image/png;base64,${png}")`],
    ["an image_url", `image({ image_url: "data:image/png;base64,${png}" })`],
    ["a block", `image(${block})`],
    [
      "an MCP result",
      `const { content } = await tools.mcp__my_server__get_tiny_image({});
       image(content.find(({ type }) => type === "image"))`,
    ],
    [
      "a generated image",
      `const model = await models.getModelOfType("image", "acme", "painter");
       const { output } = await models.generateImages(model, { input: [{ type: "text", text: "a dot" }] }, { size: "1K" });
       for (const item of output) image(item)`,
    ],
  ])("unchanged: shows %s", async (_, source) => {
    const result = await run(source);
    expect(result, result.report).toMatchObject({
      status: "done",
      output: [{ type: "image", blob: { mediaType: "image/png" } }],
    });
  });

  test.each([
    [
      "media data is a handle, which blobs.base64 reads",
      `const { data } = (await tools.mcp__my_server__get_tiny_image({})).content[1];
       return [typeof data, (await blobs.base64(data)).slice(0, 5)]`,
      ["object", "iVBOR"],
    ],
    [
      "what is not found is null",
      'return [await describeTool("no"), await describeNamespace("no"), await models.getModelOfType("image", "acme", "no")].map(String)',
      ["null", "null", "null"],
    ],
    ["storing null deletes", 'store("k", 1); store("k", null); return typeof load("k")', "undefined"],
    [
      "ALL_TOOLS has no declarations",
      'return ALL_TOOLS.find(({ name }) => name === "crm.get_user").description',
      "Finds a user by id.",
    ],
  ])("differs: %s", gives);

  test("the host's globals are tools with a root, and spread is positional", async () => {
    const add = { root: "maths", namespace: [], name: "add", positional: ["a", "b"], execute: ({ a, b }) => a + b };
    const own = await open({}, { bindings: [{ list: () => ({ tools: [add] }) }] });
    expect(await own.run("return await maths.add(2, 3)")).toMatchObject({ value: 5, repairs: [] });
  });

  test("differs: a store write outlasts the script's failure", async () => {
    const scope = sandbox.scope();
    expect((await scope.run('store("k", 1); throw new Error("late")')).status).toBe("failed");
    expect(valueOf(await scope.run('return load("k")'))).toBe(1);
  });

  test("differs: a wrong name stops the script before its first call", async () => {
    const result = await run("await tools.notify({}); await tools.mcp__my_server__get_summ({ a: 2, b: 3 })");
    expect(result).toMatchObject({ fault: { code: "unknown_tool" }, calls: [] });
  });
});

describe("Hawa Code", () => {
  test.each([
    ["an arrow function", "async () => {\n  return await codemode.my_server.get_sum({ a: 2, b: 3 });\n}", sum],
    ["a body, and a call with no arguments", "return typeof (await codemode.my_server.get_tiny_image())", "object"],
    [
      "a call by the names that search gave",
      `const [{ namespace, name }] = await search("sum of two numbers");
       return await codemode[namespace][name]({ a: 2, b: 3 })`,
      sum,
    ],
  ])("unchanged: %s", gives);
});

describe("Cloudflare", () => {
  test.each([
    ["a connector as a global", "async () => { const user = await crm.get_user({ id: 7 }); return user }", { id: 7 }],
    ["calls at once", "async () => Promise.all([1, 2].map((id) => crm.get_user({ id })))", [{ id: 1 }, { id: 2 }]],
    ["an MCP connector's text", "async () => await my_server.get_sum({ a: 2, b: 3 })", sum],
    [
      "an MCP connector's structured content",
      'async () => typeof (await my_server.get_structured_content({ location: "Chicago" })).temperature',
      "number",
    ],
    ["setTimeout", "async () => { await new Promise((resolve) => setTimeout(resolve, 1)); return 1 }", 1],
    [
      "a snippet that is an arrow function",
      `await codemode.saveSnippet("user", "async (input) => crm.get_user({ id: input.id })");
       return await codemode.run("user", { id: 3 })`,
      { id: 3 },
    ],
  ])("unchanged: %s", gives);

  test.each([
    [
      "search gives the hits alone",
      'async () => { const hits = await codemode.search("find user"); return [typeof hits.results, hits[0]] }',
      [
        "undefined",
        expect.objectContaining({ kind: "tool", path: "crm.get_user", namespace: "crm", name: "get_user" }),
      ],
    ],
    ["describe gives the types alone", 'async () => codemode.describe("crm")', expect.stringContaining("id: number")],
  ])("differs: %s", gives);

  test.each([
    ["there is no step", 'async () => codemode.step("now", () => Date.now())', "unknown_tool"],
    ["an unknown snippet throws", 'async () => codemode.run("absent")', "unknown_snippet"],
    ["arguments are validated", "async () => crm.get_user({ user: 7 })", "invalid_arguments"],
  ])("differs: %s", fails);

  test("a tool with requiresApproval waits for approval", async () => {
    const sandbox = await open({ send: { requiresApproval: true, execute() {} } });
    expect(await sandbox.run("async () => tools.send()")).toMatchObject({ awaiting: [{ tool: "send" }] });
  });

  test("differs: the clock and random numbers outlast an approval with no step", async () => {
    const scope = sandbox.scope({ policy: ({ write }) => (write ? "ask" : "allow") });
    const paused = await scope.run(`async () => {
      const args = { at: Date.now(), dice: Math.random() };
      await Promise.all([tools.notify(args), tools.notify({})]);
      return args;
    }`);
    expect(paused.awaiting).toHaveLength(2);
    expect(valueOf(await scope.resume(paused.runId, { approve: "all" }))).toEqual(paused.awaiting[0].args);
  });
});
