// Every route to a hosted model, with the vendors' own provider packages for AI SDK 6 and 7, against a server on loopback.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createAnthropic as createAnthropic7 } from "@ai-sdk/anthropic-7";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createGoogleGenerativeAI as createGoogle7 } from "@ai-sdk/google-7";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAI as createOpenAI7 } from "@ai-sdk/openai-7";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createOpenAICompatible as createCompatible7 } from "@ai-sdk/openai-compatible-7";
import { aiSdk, models, openaiCompatible } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { completion, openaiServer, png } from "../support/openai-server.js";
import { open } from "../support/sandbox.js";

const versions = [
  {
    version: 6,
    openai: createOpenAI,
    compatible: createOpenAICompatible,
    google: createGoogleGenerativeAI,
    anthropic: createAnthropic,
  },
  {
    version: 7,
    openai: createOpenAI7,
    compatible: createCompatible7,
    google: createGoogle7,
    anthropic: createAnthropic7,
  },
];

const apiKey = "sk-made-up";
const image = { type: "image", data: png, mimeType: "image/png" } as const;
const jpeg = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16]).toString("base64");
const cat = [{ type: "text", text: "a cat" }] as const;
const drawn = { created: 1, data: [{ b64_json: jpeg }] };
const refusal = (status, error, headers = {}) => Response.json({ error }, { status, headers });
const near = (value) => expect.closeTo(value);
const questions = {
  kind: { type: "choice", instructions: "Kind?", criteria: { idea: "a wish", bug: "a fault" } },
  anger: { type: "score", instructions: "Anger?", criteria: ["calm", "cross", "livid"] },
  urgent: { type: "bool", instructions: "Urgent?" },
} as const;
const asked = { state: { title: "It broke" }, questions };
const weighed = (more = {}) => ({
  kind: {
    type: "choice",
    choice: "bug",
    probabilities: { idea: near(0.25), bug: near(0.75) },
    confidence: near(0.75),
    ...more,
  },
  anger: { type: "score", score: near(0.75), confidence: near(0.75), ...more },
  urgent: { type: "bool", probability: near(0.25), ...more },
});

/** A model that holds the second option three times as likely as the first, and shows that as it is asked to. */
function judge({ body }, { logprobs = body.top_logprobs > 0, states = true } = {}) {
  const [system, user] = body.messages;
  const [first, second] = Array.from(user.content.matchAll(/^"(.*)": /gm), ([, label]) => label);
  if (states && system.content.includes("probabilities"))
    return completion(JSON.stringify({ answer: second, probabilities: { [first]: 0.25, [second]: 0.75 } }));
  const top = [first, second].map((token, index) => ({ token, logprob: Math.log(0.1 + 0.2 * index) }));
  const plain = (token) => ({ token, logprob: 0, top_logprobs: [] });
  const content = [plain('{"answer":"'), { ...top[1], top_logprobs: top }, plain('"}')];
  return completion(`{"answer":"${second}"}`, logprobs ? { logprobs: { content } } : {});
}

async function served(answer, providerAt) {
  const { baseUrl, seen } = await openaiServer(answer);
  const provider = providerAt(baseUrl);
  return { all: models({ providers: [provider], retry: { delayMs: 0 } }), provider, seen };
}

const types = ["chat", "embedding", "image", "speech", "transcription"] as const;
const routes = [
  {
    route: "openaiCompatible",
    providerOf: (baseUrl, id) => openaiCompatible({ baseUrl, apiKey, models: types.map((type) => ({ type, id })) }),
  },
  ...versions.map(({ version, openai }) => ({
    route: `OpenAI in AI SDK ${version}`,
    providerOf(baseURL, id) {
      const sdk = openai({ baseURL, apiKey });
      return aiSdk({
        id: "sdk",
        secrets: [apiKey],
        ...Object.fromEntries(types.map((type) => [type, [sdk[type](id)]])),
      });
    },
  })),
];

describe.each(routes)("$route", ({ providerOf }) => {
  const setUp = (answer, id = "m") => served(answer, (baseUrl) => providerOf(baseUrl, id));

  test("sends images, and a script's schema as one that is not strict", async () => {
    const { all, seen } = await setUp(() => completion('{"n":2}'));
    const schema = { type: "object", properties: { n: { type: "integer" } } };
    const result = await all.generate("m", { system: "Count.", prompt: "?", images: [image], schema });
    expect(result).toMatchObject({ object: { n: 2 }, usage: { input: 7, output: 3 }, responseId: "chatcmpl-1" });
    expect(seen[0].body).toMatchObject({
      response_format: { json_schema: { schema, strict: false } },
      messages: [
        { content: expect.stringContaining("Count.") },
        { content: [{ image_url: { url: `data:image/png;base64,${png.toString("base64")}` } }, { text: "?" }] },
      ],
    });
  });

  test("refuses media that would be dropped", async () => {
    const { all, seen } = await setUp(() => completion("ok"));
    for (const role of ["system", "assistant"] as const) {
      const sending = all.generate("m", { messages: [{ role, content: [image] }], prompt: "?" });
      await expect(sending).rejects.toThrow(`role ${role} cannot hold image`);
    }
    expect(seen).toEqual([]);
  });

  test("a server without JSON schemas is asked for JSON, and the reply is still checked", async () => {
    const { all, seen } = await setUp(({ body }) =>
      body.response_format?.type === "json_schema"
        ? refusal(400, { message: "This response_format type is unavailable" })
        : completion('{"n":"2"}'),
    );
    const schema = { type: "object", properties: { n: { type: "integer" } } };
    expect((await all.generate("m", { prompt: "?", schema })).errorMessage).toContain("breaks its schema");
    expect(seen[1].body.response_format).toEqual({ type: "json_object" });
    expect(seen[1].body.messages[0].content).toContain(JSON.stringify(schema));
  });

  test("classifies by log-probabilities, under a strict schema", async () => {
    const { all, seen } = await setUp((request) => judge(request));
    const { answers, usage, warnings } = await all.classify("m", asked);
    expect([answers, usage!.totalTokens, warnings]).toEqual([weighed(), 30, undefined]);
    expect(seen[0].body).toMatchObject({ top_logprobs: 20, response_format: { json_schema: { strict: true } } });
  });

  test("learns that log-probabilities are capped, also from calls that overlap", async () => {
    const { all, seen } = await setUp((request) =>
      request.body.top_logprobs > 5
        ? refusal(400, { message: "Invalid value: must be less than or equal to 5.", param: "top_logprobs" })
        : judge(request),
    );
    const replies = await Promise.all([all.classify("m", asked), all.classify("m", asked)]);
    expect(replies.map(({ answers }) => answers)).toEqual([weighed(), weighed()]);
    expect(seen.length).toBeLessThanOrEqual(8);
  });

  test.each([
    ["by name", () => refusal(403, { message: "You are not allowed to request logprobs from this model" })],
    ["in a list", () => Response.json([{ error: { message: "Logprobs is not enabled" } }], { status: 400 })],
    [
      "as an extra field",
      () => Response.json({ detail: [{ type: "extra_forbidden", loc: ["body", "logprobs"] }] }, { status: 422 }),
    ],
    ["in silence", (request) => judge(request, { logprobs: false })],
  ])("where log-probabilities are refused %s, the model states its own, and they are marked", async (_, refuse) => {
    const { all, seen } = await setUp((request) => (request.body.logprobs ? refuse(request) : judge(request)));
    expect((await all.classify("m", asked)).answers).toEqual(weighed({ stated: true }));
    const before = seen.length;
    await all.classify("m", asked);
    expect(seen.length - before).toBe(3);
  });

  test("claims no probability where the model gives none", async () => {
    const { all } = await setUp((request) => judge(request, { logprobs: false, states: false }));
    const { answers, warnings } = await all.classify("m", asked);
    expect(answers).toEqual({
      kind: { type: "choice", choice: "bug" },
      anger: { type: "score", score: 1 },
      urgent: { type: "bool", value: false },
    });
    expect(warnings).toEqual(["the model gave no probabilities for kind, anger, urgent"]);
  });

  test("a sampling setting that the model refuses is named in the run, and a bad value is an error", async () => {
    const { all, seen } = await setUp(({ body }) => {
      if (body.temperature > 2) return refusal(400, { message: "must be at most 2", param: "temperature" });
      if (body.seed) return refusal(400, { message: 'Invalid JSON payload. Unknown name "seed"' });
      return completion("ok");
    });
    expect((await all.generate("m", { prompt: "?", temperature: 3 })).errorMessage).toContain("at most 2");
    const sandbox = await open({}, { bindings: [all] });
    const script = '(await models.generate("m", { prompt: "?", seed: 1, temperature: 1 })).text';
    for (const _ of [1, 2]) {
      const { value, warnings } = await sandbox.run(script);
      expect([value, warnings]).toMatchObject(["ok", [{ message: expect.stringContaining("does not support seed") }]]);
    }
    expect(seen.map(({ body }) => body.temperature)).toEqual([3, 1, 1, 1]);
  });

  test("a model that takes no stop sequence is cut at it", async () => {
    const { provider } = await setUp(({ body }) =>
      body.stop ? refusal(400, { message: "Unsupported parameter", param: "stop" }) : completion("one END two"),
    );
    const request = { messages: [{ role: "user", content: "?" }], stop: [" END"] };
    expect((await provider.chat(provider.models[0], request, { signal: AbortSignal.timeout(60_000) })).text).toBe(
      "one",
    );
  });

  test("tool calls go there and back", async () => {
    const call = { id: "c1", type: "function", function: { name: "add", arguments: '{"n":1}' } };
    const { provider, seen } = await setUp(() =>
      completion(null, { message: { role: "assistant", tool_calls: [call] } }),
    );
    const calls = [{ id: "c1", name: "add", arguments: '{"n":1}' }];
    const messages = [
      { role: "user", content: "?" },
      { role: "assistant", content: "", calls },
      { role: "tool", content: "2", callId: "c1", name: "add" },
    ];
    const request = { messages, tools: [{ name: "add", description: "Adds", parameters: { type: "object" } }] };
    expect(await provider.chat(provider.models[0], request, { signal: AbortSignal.timeout(60_000) })).toMatchObject({
      calls,
    });
    expect(seen[0].body.messages).toMatchObject([{}, { tool_calls: [call] }, { tool_call_id: "c1", content: "2" }]);
  });

  const vectors = (input) => ({ data: input.map((text, index) => ({ index, embedding: [text.length] })) });

  test("no batch of embeddings can pass 300,000 tokens, or holds an empty text", async () => {
    const { all, seen } = await setUp(({ body }) => vectors(body.input));
    const texts = ["", ...Array.from({ length: 60 }, (_, index) => "語".repeat(7_000 + index))];
    expect((await all.embed!(texts)).flat()).toEqual(texts.map((text) => text.length || 1));
    const sizes = seen.map(({ body }) => Buffer.byteLength(body.input.join("")));
    expect([sizes.length, Math.max(...sizes) <= 300_000]).toEqual([5, true]);
  });

  test("a batch that is refused is halved, and a text that is refused is named", async () => {
    const { all } = await setUp(({ body: { input } }) => {
      if (input.length > 3) return refusal(413, { message: "the batch is too large" });
      return input.includes("long") ? refusal(400, { message: "too many tokens" }) : vectors(input);
    });
    const texts = Array.from({ length: 20 }, (_, index) => "x".repeat(index + 1));
    expect((await all.embed!(texts)).flat()).toEqual(texts.map((text) => text.length));
    await expect(all.embed!(texts.with(7, "long"))).rejects.toThrow(/texts\[7\]: .*too many tokens/);
  });

  test.each([
    ["gpt-image-1", {}, undefined],
    ["gpt-image-1.5", { aspectRatio: "3:2" }, "1536x1024"],
    ["dall-e-3", { aspectRatio: "9:16" }, "1024x1792"],
    ["gpt-image-2", { aspectRatio: "16:9" }, "1088x608"],
    ["gpt-image-2.6-flare", { size: "4K" }, "2880x2880"],
    ["gpt-image-2", { aspectRatio: "16:9", size: "4K" }, "3840x2160"],
    ["flux", { aspectRatio: "16:9", size: "2K" }, "2048x1152"],
  ] as const)("%s draws at %o, and the image is typed by its bytes", async (id, options, size) => {
    const { all, seen } = await setUp(() => drawn, id);
    const { output, stopReason } = await all.generateImages(id, { input: cat, ...options });
    expect([stopReason, output]).toEqual(["stop", [{ type: "image", data: jpeg, mimeType: "image/jpeg" }]]);
    expect([seen[0].body.size, seen[0].body.response_format]).toEqual([
      size,
      id.startsWith("gpt") ? undefined : "b64_json",
    ]);
  });

  test.each([
    ["gpt-image-1", { aspectRatio: "16:9" }, "aspectRatio 16:9", "1:1, 3:2, 2:3"],
    ["openai/gpt-image-1-mini", { size: "2K" }, "size 2K", "1K"],
    ["dall-e-2", { aspectRatio: "3:2" }, "aspectRatio 3:2", "1:1"],
    ["gpt-image-2", { aspectRatio: "4:1" }, "aspectRatio 4:1", "1:3 to 3:1"],
  ] as const)("%s refuses %o before it is paid for", async (id, options, option, offered) => {
    const { all, seen } = await setUp(() => drawn, id);
    await expect(all.generateImages(id, { input: cat, ...options })).rejects.toMatchObject({
      code: "invalid_arguments",
      message: `${id} does not support the ${option}`,
      hint: `it offers ${offered}`,
    });
    expect(seen).toEqual([]);
  });

  test("edits an image", async () => {
    const { all, seen } = await setUp(() => drawn);
    await all.generateImages("m", { input: [...cat, image] });
    expect([seen[0].path, Buffer.from(await seen[0].body.get("image").arrayBuffer())]).toEqual([
      "/v1/images/edits",
      png,
    ]);
  });

  test.each([
    ["whisper-1", "language", { language: "fr" }],
    ["gpt-transcribe", "languages[]", { languages: [{ code: "fr" }] }],
  ])("%s gets the language, the prompt and the audio's format", async (id, field, detected) => {
    const { all, seen } = await setUp(() => ({ text: "salut", ...detected }), id);
    const audio = { type: "audio", data: Buffer.from("sound"), mimeType: "audio/webm" } as const;
    expect(await all.transcribe(id, { audio, language: "fr", prompt: "Ada" })).toMatchObject({ text: "salut" });
    const { body } = seen[0];
    expect([body.get(field), body.get("prompt"), body.get("file").name]).toEqual(["fr", "Ada", "audio.webm"]);
    expect([...body.keys()].filter((key) => key.startsWith("language"))).toEqual([field]);
  });

  test("speaks", async () => {
    const { all, seen } = await setUp(
      () => new Response("fLaC…", { headers: { "content-type": "application/octet-stream" } }),
    );
    const { audio } = await all.speak("m", { text: "Hello", voice: "ash", format: "flac", speed: 2 });
    expect(audio!.mimeType).toBe("audio/flac");
    expect(seen[0].body).toMatchObject({ input: "Hello", voice: "ash", response_format: "flac", speed: 2 });
  });

  test("only the binding retries, a spent quota is not retried, and the key stays out of the message", async () => {
    const { all, seen } = await setUp((_, index) =>
      refusal(
        429,
        { message: `${apiKey} is busy`, code: index < 3 ? null : "insufficient_quota" },
        { "retry-after": "0" },
      ),
    );
    expect((await all.generate("m", { prompt: "?" })).errorMessage).toMatch(
      /429: \[redacted\] is busy \(tried 3 times\)$/,
    );
    await all.generate("m", { prompt: "?" });
    expect(seen).toHaveLength(4);
  });
});

describe.each(versions)("other models of AI SDK $version", ({ openai, compatible, google, anthropic }) => {
  const setUp = (answer, modelsAt) =>
    served(answer, (baseURL) => aiSdk({ id: "sdk", ...modelsAt({ baseURL, apiKey }) }));

  test("the Responses API gives log-probabilities, and takes no seed", async () => {
    const top = ["yes", "no"].map((token, index) => ({ token, logprob: Math.log(0.8 - 0.6 * index) }));
    const plain = (token) => ({ token, logprob: 0, top_logprobs: [] });
    const logprobs = [plain('{"answer":"'), { ...top[0], top_logprobs: top }, plain('"}')];
    const content = [{ type: "output_text", text: '{"answer":"yes"}', annotations: [], logprobs }];
    const output = [{ type: "message", id: "m1", role: "assistant", content }];
    const { all, seen } = await setUp(
      () => ({ id: "r1", created_at: 1, model: "m", output, usage: { input_tokens: 7, output_tokens: 3 } }),
      (access) => ({ chat: [openai(access)("gpt-4.1")] }),
    );
    const { answers } = await all.classify("gpt-4.1", { state: "x", questions: { urgent: questions.urgent } });
    expect(answers).toEqual({ urgent: { type: "bool", probability: near(0.8) } });
    const { warnings } = await all.generate("gpt-4.1", { prompt: "?", schema: { type: "object" }, seed: 1 });
    expect(warnings).toEqual(["the model does not support seed, so it was left out"]);
    expect(seen.map(({ body }) => body.text.format.strict)).toEqual([true, false]);
  });

  test("a compatible server gets no strict schema, no option of ours, and a ratio as pixels", async () => {
    const { all, seen } = await setUp(
      ({ path }) => (path.includes("images") ? drawn : completion("{}")),
      (access) => {
        const sdk = compatible({ ...access, name: "mine", supportsStructuredOutputs: true });
        return { chat: [sdk("m")], image: [sdk.imageModel("m")] };
      },
    );
    await all.generate("m", { prompt: "?", schema: { type: "object" } });
    expect(Object.keys(seen[0].body).sort()).toEqual(["messages", "model", "response_format"]);
    expect(seen[0].body.response_format.json_schema.strict).toBe(false);
    expect((await all.generateImages("m", { input: cat, aspectRatio: "16:9" })).stopReason).toBe("stop");
    expect(seen[1].body.size).toBe("1024x576");
  });

  test("Claude gets its system messages first and an image, and states its probabilities", async () => {
    const text = '{"answer":"no","probabilities":{"yes":0.1,"no":0.9}}';
    const usage = { input_tokens: 7, output_tokens: 3 };
    const id = "claude-sonnet-4-5";
    const { all, seen } = await setUp(
      () => ({ type: "message", id: "m1", content: [{ type: "text", text }], stop_reason: "end_turn", usage }),
      (access) => ({ chat: [anthropic(access)(id)] }),
    );
    const messages = [
      { role: "user", content: "Hi" },
      { role: "system", content: "Look." },
    ] as const;
    expect((await all.generate(id, { messages, images: [image] })).text).toBe(text);
    expect(seen[0].body).toMatchObject({
      system: [{ text: "Look." }],
      messages: [{ content: [{ text: "Hi" }, { source: { media_type: "image/png", data: png.toString("base64") } }] }],
    });
    const { answers } = await all.classify(id, { state: "x", questions: { urgent: questions.urgent } });
    expect(answers).toEqual({ urgent: { type: "bool", probability: near(0.1), stated: true } });
  });

  test("Gemini gets both the ratio and the size of an image, and at most 100 texts", async () => {
    const content = { role: "model", parts: [{ inlineData: { mimeType: "image/jpeg", data: jpeg } }] };
    const id = "gemini-3-pro-image-preview";
    const { all, seen } = await setUp(
      ({ body }) =>
        body.requests
          ? { embeddings: body.requests.map(() => ({ values: [1] })) }
          : { candidates: [{ content, finishReason: "STOP" }] },
      (access) => ({ image: [google(access).image(id)], embedding: [google(access).embedding("e")] }),
    );
    const reply = await all.generateImages(id, { input: cat, aspectRatio: "16:9", size: "2K" });
    expect(reply).toMatchObject({ stopReason: "stop", output: [{ mimeType: "image/jpeg" }] });
    expect(seen[0].body.generationConfig.imageConfig).toEqual({ aspectRatio: "16:9", imageSize: "2K" });
    expect(await all.embed!(Array(130).fill("a"))).toHaveLength(130);
    expect(seen.slice(1).map(({ body }) => body.requests.length)).toEqual([100, 30]);
  });

  test("a format that the provider replaces is an error, which keeps the audio", async () => {
    const { all } = await setUp(
      () => new Response("ID3 sound"),
      (access) => ({ speech: [openai(access).speech("m")] }),
    );
    expect(await all.speak("m", { text: "Hello", format: "aiff" })).toMatchObject({
      stopReason: "error",
      errorMessage: "the model does not support format",
      audio: { mimeType: "audio/mpeg" },
    });
  });
});

test("the AI SDK route refuses what it cannot pass on", async () => {
  const model = { specificationVersion: "v3", provider: "other.transcription", modelId: "m" };
  const all = models({ providers: [aiSdk({ id: "sdk", transcription: [model] })] });
  const audio = { type: "audio", data: "AAAA", mimeType: "audio/wav" } as const;
  await expect(all.transcribe("m", { audio, language: "fr" })).rejects.toThrow("m does not support language");
  expect(() => aiSdk({ id: "sdk", chat: [{ ...model, specificationVersion: "v1" }] })).toThrow("specification v1");
});
