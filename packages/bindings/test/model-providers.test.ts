import { afterEach, describe, expect, test, vi } from "vitest";
import { completion, openaiServer, png } from "../../../test/support/openai-server.js";
import { models, onnx, openaiCompatible } from "../src/models/index.js";

const image = { type: "image", data: png, mimeType: "image/png" } as const;
const audio = { type: "audio", data: Buffer.from("ID3 sound"), mimeType: "audio/mpeg" } as const;
const cat = { type: "text", text: "a cat" } as const;
const images = { created: 1, data: [{ b64_json: png.toString("base64") }] };
const refusal = (status: number, error: unknown, headers = {}) => Response.json({ error }, { status, headers });

afterEach(() => void vi.unstubAllEnvs());

describe("an OpenAI-compatible endpoint", () => {
  async function setUp(answer: Parameters<typeof openaiServer>[0], options = {}) {
    const { baseUrl, seen } = await openaiServer(answer);
    const specs = (["embedding", "speech", "transcription"] as const).map((type) => ({ type, id: type }));
    const painters = ["gpt-image-1"].map((id) => ({ type: "image" as const, id }));
    const provider = openaiCompatible({ baseUrl, models: ["chat", ...specs, ...painters], ...options });
    return { all: models({ providers: [provider], retry: { delayMs: 0 } }), seen };
  }

  test("chat sends images, the schema and the key", async () => {
    vi.stubEnv("MADE_UP", "sk-made-up\n");
    const { all, seen } = await setUp(() => completion('{"n":2}'), { apiKeyEnv: "MADE_UP", body: { seed: 1 } });
    const schema = { type: "object" };
    const result = await all.generate("chat", {
      system: "Count.",
      prompt: "How many?",
      images: [image],
      schema,
      maxTokens: 9,
    });
    expect(result).toMatchObject({
      stopReason: "stop",
      object: { n: 2 },
      responseId: "chatcmpl-1",
      usage: { input: 7, output: 3 },
    });
    expect([seen[0].path, seen[0].headers.get("authorization")]).toEqual(["/v1/chat/completions", "Bearer sk-made-up"]);
    expect(seen[0].body).toEqual({
      model: "chat",
      seed: 1,
      max_tokens: 9,
      response_format: { type: "json_schema", json_schema: { name: "reply", schema, strict: false } },
      messages: [
        { role: "system", content: 'Count.\n\nReply with JSON alone, of this schema: {"type":"object"}' },
        {
          role: "user",
          content: [
            { type: "image_url", image_url: { url: `data:image/png;base64,${png.toString("base64")}` } },
            { type: "text", text: "How many?" },
          ],
        },
      ],
    });
  });

  test("a request's limit on tokens wins over the one in `body`", async () => {
    const { all, seen } = await setUp(() => completion("ok"), { body: { max_completion_tokens: 900 } });
    await all.generate("chat", { prompt: "?", maxTokens: 5 });
    await all.generate("chat", { prompt: "?" });
    expect(seen.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([
      [undefined, 5],
      [undefined, 900],
    ]);
  });

  test("a limit that the model refuses as `max_tokens` is renamed, and that is remembered", async () => {
    const { all, seen } = await setUp(({ body }) =>
      "max_tokens" in body ? refusal(400, { message: "Unsupported parameter", param: "max_tokens" }) : completion("ok"),
    );
    for (const _ of [1, 2])
      expect(await all.generate("chat", { prompt: "?", maxTokens: 5 })).not.toHaveProperty("warnings");
    expect(seen.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 5, 5]);
  });

  test("a format that `body` asks for is not given up", async () => {
    const answer = () => refusal(400, { message: "response_format is not supported" });
    const { all, seen } = await setUp(answer, { body: { response_format: { type: "json_object" } } });
    expect([(await all.generate("chat", { prompt: "?" })).stopReason, seen.length]).toEqual(["error", 1]);
  });

  test("a first vector with no index stays first", async () => {
    const { all } = await setUp(() => ({ data: [{ index: 1, embedding: [1] }, { embedding: [0] }] }));
    expect(await all.embed!(["a", "b"])).toEqual([[0], [1]]);
  });

  test("embeddings go in batches and come back in order", async () => {
    const { all, seen } = await setUp(({ body }) => ({
      data: body.input.map((text, index) => ({ index, embedding: [Number(text)] })).reverse(),
      usage: { prompt_tokens: body.input.length },
    }));
    const numbers = [...Array(130).keys()];
    const result = await all.embed!("embedding", { texts: numbers.map(String) });
    expect([result.embeddings.flat(), result.usage!.input, seen.length]).toEqual([numbers, 130, 2]);
  });

  test("an image to edit and audio to transcribe go as files", async () => {
    const { all, seen } = await setUp(({ path }) => (path.endsWith("edits") ? images : { text: "hello" }));
    await all.generateImages("gpt-image-1", { input: [cat, image] });
    expect((await all.transcribe("transcription", { audio, language: "en" })).text).toBe("hello");
    const files = [seen[0].body.get("image"), seen[1].body.get("file")];
    expect(seen.map(({ path }) => path)).toEqual(["/v1/images/edits", "/v1/audio/transcriptions"]);
    expect(files.map(({ name }) => name)).toEqual(["image.png", "audio.mp3"]);
    expect(await Promise.all(files.map(async (file) => Buffer.from(await file.arrayBuffer())))).toEqual([
      png,
      audio.data,
    ]);
  });

  test("speech takes its type from the format when the server names none", async () => {
    const { all, seen } = await setUp(
      () => new Response("samples", { headers: { "content-type": "application/octet-stream" } }),
    );
    const result = await all.speak("speech", { text: "Hello", format: "wav" });
    expect(result.audio).toEqual({ type: "audio", data: btoa("samples"), mimeType: "audio/wav" });
    expect(seen[0].body).toEqual({ model: "speech", input: "Hello", voice: "alloy", response_format: "wav" });
  });

  test.each([
    ["a rate limit", () => refusal(429, { message: "slow down" }), "answered 429: slow down", 3],
    ["a long wait", () => refusal(429, { message: "later" }, { "retry-after": "600" }), "try again in 600 s", 1],
    ["a spent quota", () => refusal(429, { message: "pay", code: "insufficient_quota" }), "429: pay", 1],
    ["a lock", () => refusal(409, { message: "locked" }), "409: locked", 3],
    ["advice not to retry", () => refusal(500, { message: "no" }, { "x-should-retry": "false" }), "500: no", 1],
    ["advice to retry", () => refusal(400, { message: "no" }, { "x-should-retry": "true" }), "400: no", 3],
    ["Gemini's list", () => Response.json([{ error: { message: "bad key" } }], { status: 400 }), "400: bad key", 1],
    ["a failure in mid-reply", () => completion("par", { finish_reason: "error" }), "stopped with an error", 3],
    ["Ollama's error", () => refusal(404, "no such model"), "404: no such model", 1],
    ["a proxy's page", () => new Response("<h1>Bad gateway</h1>", { status: 502 }), "502: <h1>Bad", 3],
    ["a redirect", () => new Response(null, { status: 307, headers: { location: "/elsewhere" } }), "answered 307", 1],
    ["an empty body", () => new Response(""), "empty reply", 1],
    ["an error under 200", () => refusal(200, { message: "overloaded" }), "overloaded", 1],
    ["no choices", () => ({ choices: [] }), "no choices", 1],
    ["null content", () => completion(null), "is empty", 1],
    ["a refusal", () => completion(null, { message: { refusal: "I cannot" } }), "refused: I cannot", 1],
    ["a filter", () => completion("par", { finish_reason: "content_filter" }), "content filter", 1],
  ])("%s resolves as an error", async (_, answer, message, requests) => {
    const { all, seen } = await setUp(answer);
    expect(await all.generate("chat", { prompt: "?" })).toMatchObject({
      stopReason: "error",
      errorMessage: expect.stringContaining(message),
    });
    expect(seen).toHaveLength(requests);
  });

  test("each user's key and headers are sent, and scrubbed when they are echoed", async () => {
    const echo = ({ headers }) =>
      refusal(401, { message: `bad ${headers.get("authorization")} ${headers.get("x-team")}` });
    const { all, seen } = await setUp(echo, {
      apiKey: async (user) => `key-of-${user}`,
      headers: { "x-team": "team-secret" },
    });
    const { errorMessage } = await all.generate("chat", { prompt: "?" }, { user: "ada" });
    expect(seen[0].headers.get("authorization")).toBe("Bearer key-of-ada");
    expect(errorMessage).toMatch(/401: bad Bearer \[redacted\] \[redacted\]$/);
  });

  test("an unset key is named, and nothing is sent", async () => {
    const { all, seen } = await setUp(() => completion("ok"), { apiKeyEnv: "MADE_UP_UNSET" });
    expect(await all.getAvailableOfType("chat")).toEqual([]);
    expect((await all.generate("chat", { prompt: "?" })).errorMessage).toBe(
      "the environment variable MADE_UP_UNSET is not set",
    );
    expect(seen).toEqual([]);
  });
});

test("a local Whisper refuses a prompt, before it loads", async () => {
  const all = models({ providers: [onnx({ models: [{ type: "transcription", id: "./absent" }] })] });
  await expect(all.transcribe("./absent", { audio, prompt: "Ada" })).rejects.toThrow("does not support prompt");
});
