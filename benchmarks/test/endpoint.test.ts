import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { expect, test } from "vitest";
import { completion } from "../../test/support/openai-server.js";
import { defineSuite, type EvaluateOptions, type ModelOptions, summarize } from "../src/index.js";
import { toText } from "../src/report/tables.js";
import { endpoint } from "./endpoint.js";
import { evaluate, folderWith } from "./support.js";

const suite = defineSuite({
  name: "s",
  tools: { clock: { description: "Get the hour.", returns: 9 } },
  tasks: [1, 2, 3, 4].map((number) => ({ prompt: `Task ${number}: what is the hour?`, answer: 9 })),
});

const run = (model: Partial<ModelOptions>, options: Partial<EvaluateOptions> = {}) =>
  evaluate({
    models: [{ model: "m", ...model }],
    suite,
    arms: ["json"],
    examples: 0,
    limit: 1,
    retry: { delayMs: 1 },
    ...options,
  });

const toolCall = { id: "c1", type: "function", function: { name: "clock", arguments: "{}" } };
const callThenAnswer = ({ body }: any) =>
  body.messages.at(-1).role === "tool"
    ? completion(body.messages.at(-1).content)
    : completion(null, { message: { role: "assistant", reasoning_content: "Hmm.", tool_calls: [toolCall] } });

test("each model has its own address, key and sampling, and no secret is recorded", async () => {
  const [one, two, out] = [await endpoint(callThenAnswer), await endpoint(callThenAnswer), folderWith()];
  const models = [
    {
      model: "a",
      baseUrl: one.baseUrl,
      apiKey: "a-secret-key",
      temperature: 0.7,
      maxTokens: 99,
      body: { top_k: 5, max_tokens: null },
    },
    { model: "b", baseUrl: `${two.baseUrl}/` },
  ];
  const { cases } = await run({}, { models, out, cache: out });
  expect(cases).toMatchObject(["a", "b"].map((model) => ({ model, firstTry: true, tokens: { input: 14, output: 6 } })));
  expect(cases[0]!.transcript[1]).toMatchObject({ reasoning: "Hmm." });
  expect(one.seen[0]!.body).toMatchObject({
    model: "a",
    temperature: 0.7,
    seed: 1,
    top_k: 5,
    parallel_tool_calls: true,
  });
  expect(one.seen[0]!.body).not.toHaveProperty("max_tokens");
  expect(one.seen[1]!.body.messages.slice(-2)).toMatchObject([
    { tool_calls: [toolCall] },
    { tool_call_id: "c1", content: "9" },
  ]);
  expect(two.seen[0]).toMatchObject({ path: "/v1/chat/completions", body: { temperature: 0, max_tokens: 400 } });
  expect([one, two].map(({ seen }) => seen[0]!.headers.authorization)).toEqual(["Bearer a-secret-key", undefined]);
  for (const file of readdirSync(out)) expect(readFileSync(join(out, file), "utf8")).not.toMatch(/secret|127\.0/);
});

test("a reply whose content is a list is read, and missing usage is not counted as 0", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hmm." }] },
    { type: "text", text: "9" },
  ];
  const { baseUrl } = await endpoint(() => ({ choices: [{ message: { content } }] }));
  expect((await run({ baseUrl })).cases).toMatchObject([
    { passed: true, tokens: { input: null, output: null }, transcript: [{}, { reasoning: "Hmm." }] },
  ]);
});

test("the fields that a reasoning model refuses are learned, left out and reported", async () => {
  const { baseUrl, seen } = await endpoint(({ body }) => {
    const param = ["max_tokens", "temperature"].find((name) => name in body);
    return param
      ? Response.json({ error: { message: `Unsupported parameter: ${param}`, param } }, { status: 400 })
      : completion("9");
  });
  const results = await run({ baseUrl }, { limit: 2 });
  expect(results.cases).toMatchObject([{ passed: true }, { passed: true }]);
  expect(toText(summarize(results))).toContain("m ran without these options, which it refused: temperature.");
  expect([seen.length, seen.at(-1).body.max_completion_tokens]).toEqual([4, 400]);
});

test("a model of the AI SDK works", async () => {
  const { baseUrl } = await endpoint(callThenAnswer);
  const { cases } = await run({ model: createOpenAICompatible({ name: "local", baseURL: baseUrl })("sdk") });
  expect(cases).toMatchObject([{ model: "sdk", firstTry: true, turns: 2, tokens: { input: 14, output: 6 } }]);
});

test("a llama.cpp server that is still loading is waited for, so that its template is known", async () => {
  const states = [{ error: { message: "Loading model" } }, { data: [{ owned_by: "llamacpp" }] }];
  const { baseUrl, seen } = await endpoint(
    () => completion("9"),
    () => states.shift() ?? { chat_template_caps: { supports_tools: false } },
  );
  expect((await run({ baseUrl })).models).toMatchObject([{ settings: { toolStyle: "prompt" } }]);
  expect(seen[0]!.body.messages[0].content).toContain("Get the hour.");
});

test.each([
  [
    "keeps calls",
    "offered_tool called_tool",
    { tools: [{}], messages: [{}, {}, { tool_calls: [{}] }, { role: "tool" }] },
  ],
  [
    "lists tools and drops calls",
    "offered_tool",
    {
      tools: [{}],
      messages: [{}, {}, { content: '<|tool_call|>[{"name": "clock", "arguments": {}}]' }, { role: "tool" }],
    },
  ],
  ["has no tools", "Hi", { messages: [{}, {}, { content: expect.stringMatching(/^<tool_call>/) }, { role: "user" }] }],
])("a model whose template %s is shown its own past calls", async (_, prompt, second) => {
  const facts = {
    "/v1/models": { data: [{ owned_by: "llamacpp" }] },
    "/props": { chat_template: "respond only with <|tool_call|> followed by a list" },
    "/apply-template": { prompt },
  };
  const replies = ['[{"name": "clock", "arguments": {}}]', "9"];
  const { baseUrl, seen } = await endpoint(
    () => completion(replies.shift()),
    (path) => facts[path],
  );
  expect((await run({ baseUrl })).cases).toMatchObject([{ passed: true }]);
  expect(seen[1]!.body).toMatchObject(second);
});

test("passing faults are retried, and counted apart", async () => {
  const faults = [
    new Response("busy", { status: 429, headers: { "retry-after": "0" } }),
    new Response("", { status: 503 }),
    { not: "a completion" },
  ];
  const { baseUrl } = await endpoint((request) => faults.shift() ?? callThenAnswer(request));
  expect(summarize(await run({ baseUrl })).cells).toMatchObject([{ passed: 1, retries: 3, faults: 0 }]);
});

test("a request that gets no reply in time is tried again", async () => {
  const { baseUrl } = await endpoint(() => new Promise(() => {}));
  const { cases } = await run({ baseUrl, timeoutMs: 20 }, { retry: { attempts: 2, delayMs: 1 } });
  expect(cases).toMatchObject([{ failure: "endpoint", reason: "no reply within 20 ms" }]);
});

test("an endpoint that stays down stops the run, and a resumed run tries its cases again", async () => {
  let down = true;
  const { baseUrl } = await endpoint((request) => (down ? new Response("", { status: 502 }) : callThenAnswer(request)));
  const options = { out: folderWith(), limit: 4 };
  await expect(run({ baseUrl }, options)).rejects.toMatchObject({
    code: "endpoint",
    message: expect.stringContaining("3 cases in a row"),
  });
  down = false;
  expect(summarize(await run({ baseUrl }, { ...options, resume: true })).cells).toMatchObject([
    { passed: 4, total: 4, faults: 0 },
  ]);
});

test.each([
  [400, "the request exceeds the available context size", "context_overflow"],
  [500, "Failed to parse tool call arguments", "syntax"],
  [400, "something else", "endpoint"],
])("HTTP %i, %j is %s", async (status, text, failure) => {
  const { baseUrl } = await endpoint(() => new Response(text, { status }));
  expect((await run({ baseUrl }, { maxRepairs: 0 })).cases).toMatchObject([{ failure, retries: 0 }]);
});

test("an error that echoes part of a header, the query or a key at its cut leaves no secret in the record", async () => {
  const { baseUrl } = await endpoint(
    () => new Response(`hush-token hush-query ${"x".repeat(465)} hush-api-key`, { status: 400 }),
  );
  const { cases } = await run({
    baseUrl: `${baseUrl}?key=hush-query`,
    apiKey: "hush-api-key",
    headers: { "x-auth": "Token hush-token" },
  });
  expect(cases[0]!.reason).toMatch(/^HTTP 400: \[redacted\] \[redacted\] x+ \[\w*$/);
});

test("a refused key stops the run at once, and is not repeated in the message", async () => {
  const { baseUrl, seen } = await endpoint(() => new Response("a-secret-key is wrong", { status: 401 }));
  await expect(run({ baseUrl, apiKey: "a-secret-key" }, { limit: 4 })).rejects.toThrow("HTTP 401: [redacted] is wrong");
  expect(seen).toHaveLength(1);
});
