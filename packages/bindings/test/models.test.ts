import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { models } from "../src/models/index.js";
import { retryAfterMs } from "../src/models/lane.js";
import { pixelsOf } from "../src/models/providers/image-size.js";
import { weighLabels } from "../src/models/providers/logprobs.js";

const types = ["chat", "classifier", "image", "embedding", "speech", "transcription"] as const;
const withProvider = (methods: object, options: object = {}) =>
  models({
    providers: [{ id: "p", models: types.map((type) => ({ type, id: type })), ...methods }],
    retry: { delayMs: 0 },
    ...options,
  });
const failure = (message: string, fields: object) => Object.assign(new Error(message), fields);
const mood = { type: "choice", instructions: "Mood?", criteria: { glad: "glad", sad: "sad" } } as const;

test("an unknown option is named, and the call is still made", async () => {
  const all = withProvider({ generate: () => ({ text: "hi" }) });
  const { text, warnings } = await all.generate("chat", { prompt: "?", max_tokens: 5, stop: null } as never);
  expect([text, warnings]).toEqual(["hi", [expect.stringMatching(/no option max_tokens.*maxTokens\?/)]]);
});

describe("finding models", () => {
  const chat = (id: string) => ({
    id,
    models: [{ type: "chat" as const, id: "org/m" }],
    generate: (model) => ({ text: `${model.provider} ${model.id}` }),
  });

  test("an alias is listed and answers under its own name, and the provider gets the original", async () => {
    const all = models({ providers: [chat("a")], aliases: { "acme/judge": "a/org/m" } });
    const alias = await all.getModelOfType("chat", "acme", "judge");
    expect(alias).toEqual({ type: "chat", provider: "acme", id: "judge", name: "org/m", api: "a", input: ["text"] });
    expect(await all.generate(alias!, { prompt: "?" })).toMatchObject({
      provider: "acme",
      model: "judge",
      text: "a org/m",
    });
  });

  test("a bare id works unless two providers have it", async () => {
    expect((await models({ providers: [chat("a")] }).generate("org/m", { prompt: "?" })).text).toBe("a org/m");
    const both = models({ providers: [chat("a"), chat("b")] });
    await expect(both.generate("org/m", { prompt: "?" })).rejects.toThrow("both a and b");
    expect((await both.generate("b/org/m", { prompt: "?" })).text).toBe("b org/m");
  });

  test("a provider that is not available is listed but not offered", async () => {
    const all = models({ providers: [chat("a"), { ...chat("b"), available: () => false }] });
    expect(await all.getModelsOfType("chat")).toHaveLength(2);
    expect((await all.getAvailableOfType("chat")).map(({ provider }) => provider)).toEqual(["a"]);
    expect(all.embed).toBeUndefined();
  });

  test.each([
    [{ providers: [chat("a"), chat("a")] }, "two providers"],
    [{ providers: [chat("a")], aliases: { "x/y": "a/gone" } }, "the models are: a/org/m"],
    [{ providers: [chat("a")], aliases: { plain: "a/org/m" } }, "provider/id"],
    [{ providers: [{ id: "a", models: [{ type: "llm", id: "m" }] }] }, "chat, classifier"],
    [{ providers: [chat("a")], concurrency: 0 }, "at least 1"],
  ])("bad options are refused: %#", (options, message) => {
    expect(() => models(options as never)).toThrow(message);
  });
});

describe("wrong shapes throw before the provider is called", () => {
  const image = { type: "image", data: "AAAA", mimeType: "image/png" };
  test.each([
    ["classify", "p/image", {}, "is of type image, not classifier", '"p/classifier"'],
    ["classify", undefined, {}, "must be a model", '"p/classifier"'],
    ["classify", "p/classifier", { state: {}, questions: {} }, "questions must map", "models.classify(model, { state"],
    [
      "classify",
      "p/classifier",
      { state: {}, questions: { q: { ...mood, criteria: ["a"] } } },
      "questions.q.criteria",
      "label: meaning",
    ],
    [
      "classify",
      "p/classifier",
      { state: {}, questions: { q: { ...mood, type: "score", criteria: ["a"] } } },
      "two or more",
      "lowest",
    ],
    ["generate", "p/chat", { system: "alone" }, "no prompt", "{ prompt"],
    ["generate", "p/chat", { prompt: "?", schema: { $ref: "#/gone" } }, "schema is broken", "schema?"],
    [
      "generate",
      "p/chat",
      { prompt: "?", images: [{ ...image, data: "./cat.png" }] },
      "images[0] holds no image",
      "handle",
    ],
    ["generateImages", "p/image", { input: [image], aspectRatio: "wide" }, "width:height", "16:9"],
    ["embed", "p/embedding", { texts: "one" }, "list of strings", "texts"],
    ["transcribe", "p/transcription", { audio: image }, "must be audio, not image/png", undefined],
    [
      "transcribe",
      "p/transcription",
      { audio: { data: new Uint8Array((50 << 20) + 1), mimeType: "audio/wav" } },
      "past 50 MiB",
      "audio",
    ],
  ])("%s %s %#", async (name, model, request, message, hint) => {
    const method = vi.fn();
    const error = await withProvider({ [name]: method })
      [name](model, request)
      .catch((thrown) => thrown);
    expect(error.message).toContain(message);
    if (hint) expect(error.hint).toContain(hint);
    expect(method).not.toHaveBeenCalled();
  });
});

describe("a bad reply resolves as an error", () => {
  const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
  const asked = { state: "x", questions: { mood } };
  test.each([
    ["generate", "chat", { prompt: "?" }, { text: " " }, "is empty"],
    ["generate", "chat", { prompt: "?" }, undefined, "is empty"],
    [
      "generate",
      "chat",
      { prompt: "?", schema },
      { text: '{"n": 1', truncated: true },
      "not JSON; it stopped at the token limit",
    ],
    ["generate", "chat", { prompt: "?", schema }, { text: '{"n": "1"}' }, "breaks its schema"],
    ["generate", "chat", { prompt: "?" }, { stopReason: "error", errorMessage: "no credit" }, "no credit"],
    ["classify", "classifier", asked, { answers: {} }, '"mood" is missing'],
    ["classify", "classifier", asked, { answers: { mood: { choice: "toString" } } }, "not one of glad, sad"],
    ["generateImages", "image", { input: [{ type: "text", text: "cat" }] }, { output: [] }, "no image"],
    ["embed", "embedding", { texts: ["a", "b"] }, { embeddings: [[1]] }, "1 vectors for 2 texts"],
    ["embed", "embedding", { texts: ["a"] }, { embeddings: [[Number.NaN]] }, "not numbers"],
    ["speak", "speech", { text: "hi" }, {}, "no audio"],
  ])("%s %#", async (name, model, request, reply, message) => {
    const result = await withProvider({ [name]: () => reply })[name](model, request);
    expect(result).toMatchObject({ stopReason: "error", errorMessage: expect.stringContaining(message) });
  });

  test("text that breaks its schema is kept, and still costs", async () => {
    const provider = {
      models: [{ type: "chat", id: "m", cost: { input: 1, output: 10 } }],
      generate: () => ({ text: "{}", usage: { input: 2e6, output: 1e6 } }),
    };
    const result = await withProvider(provider).generate("m", { prompt: "?", schema });
    expect(result).toMatchObject({ stopReason: "error", text: "{}", usage: { totalTokens: 3e6, cost: { total: 12 } } });
    expect(result).not.toHaveProperty("object");
  });

  test("a fenced reply is read, with large integers whole", async () => {
    const all = withProvider({ generate: () => ({ text: '```json\r\n{"n": 9007199254740993}\r\n```\n' }) });
    expect((await all.generate("chat", { prompt: "?", schema })).object).toEqual({ n: 9007199254740993n });
  });

  test("an answer with no probabilities is given none", async () => {
    const all = withProvider({ classify: () => ({ answers: { mood: { choice: "sad" } } }) });
    const { answers, warnings } = await all.classify("classifier", asked);
    expect([answers, warnings]).toEqual([
      { mood: { type: "choice", choice: "sad" } },
      ["the model gave no probabilities for mood"],
    ]);
  });

  test("Binding.embed gives vectors, and throws on a failure", async () => {
    expect(await withProvider({ embed: () => ({ embeddings: [Float32Array.of(1, 2)] }) }).embed!(["a"])).toEqual([
      [1, 2],
    ]);
    await expect(withProvider({ embed: () => ({}) }).embed!(["a"])).rejects.toMatchObject({ code: "model_error" });
  });
});

describe("the lane", () => {
  test.each([
    [{ status: 429 }, 3, "busy (tried 3 times)"],
    [{ status: 503 }, 3, "busy (tried 3 times)"],
    [{ retryable: true }, 3, "busy (tried 3 times)"],
    [{ status: 400 }, 1, "busy"],
    [{ status: 429, retryable: false }, 1, "busy"],
    [{ status: 429, retryAfterMs: 3_600_000 }, 1, "busy (try again in 3600 s)"],
  ])("%o is tried %i times", async (fields, times, errorMessage) => {
    const generate = vi.fn(() => Promise.reject(failure("busy", fields)));
    expect(await withProvider({ generate }).generate("chat", { prompt: "?" })).toMatchObject({
      stopReason: "error",
      errorMessage,
    });
    expect(generate).toHaveBeenCalledTimes(times);
  });

  test("Retry-After replaces the backoff", async () => {
    const generate = vi
      .fn()
      .mockRejectedValueOnce(failure("busy", { status: 429, retryAfterMs: 1 }))
      .mockReturnValue({ text: "ok" });
    const all = withProvider({ generate }, { retry: { delayMs: 60_000 } });
    expect((await all.generate("chat", { prompt: "?" }, { signal: AbortSignal.timeout(50_000) })).text).toBe("ok");
  });

  test("Retry-After is read in each of its forms", () => {
    const read = (headers: Record<string, string>) => retryAfterMs((name) => headers[name]);
    expect([read({ "retry-after": "2" }), read({ "retry-after": "2", "retry-after-ms": "30" })]).toEqual([2000, 30]);
    expect([read({}), read({ "retry-after": "soon" }), read({ "retry-after": new Date(0).toUTCString() })]).toEqual([
      undefined,
      undefined,
      0,
    ]);
    expect(read({ "retry-after": new Date(Date.now() + 1e7).toUTCString() })).toBeGreaterThan(9e6);
  });

  test("a provider that hangs and ignores its signal gives up its place", async () => {
    const generate = vi
      .fn()
      .mockReturnValueOnce(new Promise(() => {}))
      .mockReturnValue({ text: "ok" });
    const all = withProvider({ generate }, { concurrency: 1, timeoutMs: 20 });
    const [hung, next] = await Promise.all([1, 2].map(() => all.generate("chat", { prompt: "?" })));
    expect([hung.errorMessage, next.text]).toEqual(["the provider gave no reply within 20 ms", "ok"]);
    expect(generate.mock.calls[0][2].signal.aborted).toBe(true);
  });

  test("cancelling ends the running and the queued, and leaves every place free", async () => {
    const cancel = new AbortController();
    const generate = vi
      .fn()
      .mockImplementationOnce(() => new Promise(() => cancel.abort()))
      .mockReturnValue({ text: "ok" });
    const all = withProvider({ generate }, { concurrency: 1 });
    const results = await Promise.all([1, 2, 3].map(() => all.generate("chat", { prompt: "?" }, cancel)));
    expect(results.map(({ stopReason }) => stopReason)).toEqual(["aborted", "aborted", "aborted"]);
    expect((await all.generate("chat", { prompt: "?" })).text).toBe("ok");
    expect(generate).toHaveBeenCalledTimes(2);
  });

  test("a key from the environment is scrubbed from any provider's error, before it is cut", async ({
    onTestFinished,
  }) => {
    vi.stubEnv("ACME_API_KEY", "sk-made-up/value");
    onTestFinished(() => void vi.unstubAllEnvs());
    const generate = () => Promise.reject(new Error(`sk-made-up%2Fvalue ${"x".repeat(973)} sk-made-up/value`));
    const { errorMessage } = await withProvider({ generate }).generate("chat", { prompt: "?" });
    expect(errorMessage).toMatch(/^\[redacted\] x+ \[redacted\]$/);
  });
});

describe("weighing labels", () => {
  const token = (text: string, chances: Record<string, number> = { [text]: 1 }) => ({
    token: text,
    logprob: Math.log(chances[text]),
    top_logprobs: Object.entries(chances).map(([other, chance]) => ({ token: other, logprob: Math.log(chance) })),
  });

  test("labels that begin alike are told apart, and other words do not count", () => {
    const tokens = [
      token('{"answer":'),
      token(' "', { ' "': 0.5, " ": 0.5 }),
      token("bug", { bug: 0.4, idea: 0.1, well: 0.5 }),
      token("fix", { fix: 0.75, '"': 0.25 }),
      token('"}'),
    ];
    const weights = weighLabels(["bug", "bugfix", "idea"], "bugfix", tokens);
    expect(weights.map((weight) => weight.toFixed(6))).toEqual(["0.200000", "0.600000", "0.200000"]);
  });

  test("a character that spans tokens is read by its bytes", () => {
    const part = (bytes: number[], chance: number) => ({ token: "\ufffd", bytes, logprob: Math.log(chance) });
    const [yes, no] = [[...Buffer.from("是")], [...Buffer.from("否")]];
    const first = {
      ...part(yes.slice(0, 2), 0.6),
      top_logprobs: [part(yes.slice(0, 2), 0.6), part(no.slice(0, 2), 0.4)],
    };
    const tokens = [token('{"answer":"'), first, part(yes.slice(2), 1), token('"}')];
    expect(weighLabels(["是", "否"], "是", tokens)).toEqual([expect.closeTo(0.6), expect.closeTo(0.4)]);
  });

  test("null is no chance, and tokens that show no choice give no weights", () => {
    const chosen = { token: "a", logprob: -1, top_logprobs: [{ token: "b", logprob: null }] };
    expect(weighLabels(["a", "b"], "a", [token('{"answer":"'), chosen, token('"}')])).toEqual([1, 0]);
    expect(weighLabels(["a", "b"], "a", [{ token: '{"answer":"a"}', logprob: -1, top_logprobs: [] }])).toBeUndefined();
    expect(weighLabels(["é", "b"], "é", [token('{"answer":"\\u00e9"}')])).toBeUndefined();
  });

  test("weights sum to one, however the reply is cut into tokens", () => {
    const labels = fc.uniqueArray(fc.string({ minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(labels, fc.integer({ min: 1, max: 4 }), (all, width) => {
      const pieces = all.map((answer) => JSON.stringify({ answer }).match(new RegExp(`.{1,${width}}`, "g"))!);
      const tokens = pieces[0].map((piece, at) =>
        token(piece, Object.fromEntries(pieces.map((other) => [other[at] ?? "", 0.1]))),
      );
      expect(weighLabels(all, all[0], tokens).reduce((sum, weight) => sum + weight)).toBeCloseTo(1);
    });
    fc.assert(property, { seed: 5 });
  });
});

test("a size for a GPT image model is within its published bounds, and has the ratio that was asked for", () => {
  const side = fc.integer({ min: 1, max: 40 });
  const property = fc.property(side, side, fc.constantFrom("1K", "2K", "4K"), (across, down, size) => {
    const draw = () => pixelsOf("gpt-image-2", { input: [], aspectRatio: `${across}:${down}`, size });
    if (across > 3 * down || down > 3 * across) return void expect(draw).toThrow("aspectRatio");
    const [width, height] = draw()!.split("x").map(Number);
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    expect([width % 16, height % 16, long <= 3840, long <= 3 * short]).toEqual([0, 0, true, true]);
    expect([width * height >= 655_360, width * height <= 8_294_400]).toEqual([true, true]);
    expect(Math.abs(width / height / (across / down) - 1)).toBeLessThan(0.021);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
