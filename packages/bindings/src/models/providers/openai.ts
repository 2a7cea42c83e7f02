import {
  type ChatMessage,
  checkOptions,
  type ImagesRequest,
  type MediaBlock,
  type ModelSpec,
  type Provider,
  type ProviderContext,
  TercetError,
  type TextBlock,
} from "@tercet/core";
import { bytesOf } from "../media.js";
import { Endpoint, type EndpointOptions } from "./endpoint.js";
import { Completions, type Usage, usageOf } from "./openai-chat.js";
import { classifyByChat, withSchema } from "./questions.js";

export interface OpenaiCompatibleOptions extends EndpointOptions {
  /** Default: `"openai"`. */
  id?: string;
  /** A string is the id of a chat model. Each chat model is a classifier too. */
  models: readonly (string | ModelSpec)[];
  concurrency?: number;
  /** Added to each chat request, such as `{ seed: 1 }`. */
  body?: Readonly<Record<string, unknown>>;
}

type Images = {
  data?: { b64_json?: string; url?: string; revised_prompt?: string }[];
  output_format?: string;
  usage?: Usage;
};

/** OpenAI takes 2,048 texts a request, but only 300,000 tokens. */
const textsPerRequest = 128;

const audioTypes: Readonly<Record<string, string>> = {
  mp3: "audio/mpeg",
  wav: "audio/wav",
  opus: "audio/ogg",
  aac: "audio/aac",
  flac: "audio/flac",
  pcm: "audio/pcm",
};

/** Servers tell formats apart by the extension. */
function extensionOf({ mimeType }: MediaBlock): string {
  const subtype = /\/(?:x-|vnd\.)?(\w+)/.exec(mimeType.toLowerCase())?.[1] ?? "bin";
  return subtype === "mpeg" ? "mp3" : subtype === "wave" ? "wav" : subtype;
}

function form(fields: Record<string, string | undefined>, name: string, files: readonly MediaBlock[]): FormData {
  const data = new FormData();
  for (const [key, value] of Object.entries(fields)) if (value !== undefined) data.set(key, value);
  for (const file of files) {
    data.append(name, new Blob([bytesOf(file)], { type: file.mimeType }), `${file.type}.${extensionOf(file)}`);
  }
  return data;
}

function partOf(block: TextBlock | MediaBlock): object {
  if (block.type === "text") return block;
  if (block.type === "audio")
    return { type: "input_audio", input_audio: { data: block.data, format: extensionOf(block) } };
  return { type: "image_url", image_url: { url: `data:${block.mimeType};base64,${block.data}` } };
}

/** At 1K, OpenAI's models take only a square and one oblong. Other sizes must be multiples of 16. */
function sizeOf(model: string, { aspectRatio, size }: ImagesRequest): string | undefined {
  if (aspectRatio === undefined && size === undefined) return undefined;
  const [width = 1, height = 1] = (aspectRatio ?? "1:1").split(":").map(Number);
  const long = { "1K": 1024, "2K": 2048, "4K": 3840 }[size ?? "1K"];
  const oblong = model.startsWith("dall-e-3") ? 1792 : /^(chat)?gpt-image/.test(model) ? 1536 : undefined;
  if (long === 1024 && oblong) return `${width > height ? oblong : long}x${height > width ? oblong : long}`;
  return [width, height].map((side) => Math.round((side * long) / Math.max(width, height) / 16) * 16).join("x");
}

/** Any server with OpenAI's API: llama.cpp, Ollama, vLLM, OpenAI itself. */
export function openaiCompatible(options: OpenaiCompatibleOptions): Provider {
  if (!Array.isArray(options?.models)) throw new TercetError("usage", "openaiCompatible() needs a list of models");
  const access = { baseUrl: "any", apiKeyEnv: "string", apiKey: "any", headers: "any", fetch: "function" } as const;
  checkOptions(
    "openaiCompatible()",
    options,
    { ...access, id: "string", models: "list", concurrency: "any", body: "object" },
    "warn",
  );
  const endpoint = new Endpoint(options);
  const specs = options.models.map((spec): ModelSpec => (typeof spec === "string" ? { type: "chat", id: spec } : spec));
  const classifiers = specs
    .filter(({ type, id }) => type === "chat" && !specs.some((other) => other.type === "classifier" && other.id === id))
    .map((spec): ModelSpec => ({ ...spec, type: "classifier" }));

  const completions = new Completions(endpoint, options.body);

  function chat(model: string, messages: readonly ChatMessage[], fields: object, context: ProviderContext) {
    const wire = messages.map(({ role, content }) => ({
      role,
      content: typeof content === "string" ? content : content.map(partOf),
    }));
    return completions.complete(model, { messages: wire, ...fields }, context);
  }

  const format = (schema: unknown, strict: boolean) => ({
    type: "json_schema",
    json_schema: { name: "reply", schema, strict },
  });

  return {
    id: options.id ?? "openai",
    api: "openai-compatible",
    models: [...specs, ...classifiers],
    concurrency: options.concurrency,
    available: ({ user }) => endpoint.available(user),

    generate({ id }, { messages, schema, maxTokens, temperature, seed }, context) {
      const fields = { max_tokens: maxTokens, temperature, seed, response_format: schema && format(schema, false) };
      return chat(id, schema ? withSchema(messages, schema) : messages, fields, context);
    },

    chat: ({ id }, request, context) => completions.chat(id, request, context),

    classify: ({ id }, request, context) =>
      classifyByChat(request, (messages, schema) => {
        const fields = { temperature: 0, logprobs: true, top_logprobs: 20, response_format: format(schema, true) };
        return chat(id, messages, fields, context);
      }),

    async embed({ id }, { texts }, context) {
      const embeddings: number[][] = [];
      const usage = { input: 0, output: 0 };
      for (let start = 0; start < texts.length; start += textsPerRequest) {
        // An empty string is refused, and would fail its whole batch.
        const input = texts.slice(start, start + textsPerRequest).map((text) => text || " ");
        type Reply = { data?: { index: number; embedding: number[] }[]; usage?: Usage };
        const reply = await endpoint.json<Reply>(
          "/embeddings",
          { model: id, input, encoding_format: "float" },
          context,
        );
        embeddings.push(...(reply.data ?? []).sort((a, b) => a.index - b.index).map(({ embedding }) => embedding));
        usage.input += usageOf(reply.usage)?.input ?? 0;
      }
      return { embeddings, usage };
    },

    async generateImages({ id }, request, context) {
      const files = request.input.filter((block) => block.type !== "text");
      const fields = {
        model: id,
        prompt: request.input.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n"),
        size: sizeOf(id, request),
        // The GPT image models always give base64, and refuse to be asked for it.
        response_format: /^(chat)?gpt-image/.test(id) ? undefined : "b64_json",
      };
      const reply = await (files.length === 0
        ? endpoint.json<Images>("/images/generations", fields, context)
        : endpoint.json<Images>("/images/edits", form(fields, files.length > 1 ? "image[]" : "image", files), context));
      const output = (reply.data ?? []).flatMap(
        ({ b64_json: data, revised_prompt: text }): (TextBlock | MediaBlock)[] => {
          if (!data) throw new Error("the reply holds an image without its bytes; links are not followed");
          const image: MediaBlock = { type: "image", data, mimeType: `image/${reply.output_format ?? "png"}` };
          return text ? [image, { type: "text", text }] : [image];
        },
      );
      return { output, usage: usageOf(reply.usage) };
    },

    async speak({ id }, { text, voice = "alloy", format = "mp3", speed }, context) {
      const body = { model: id, input: text, voice, response_format: format, speed };
      const { bytes, mediaType, fail } = await endpoint.post("/audio/speech", body, context);
      if (bytes.length === 0) throw fail("gave an empty reply");
      if (/json|^text\//.test(mediaType)) throw fail(`did not answer with audio: ${new TextDecoder().decode(bytes)}`);
      const mimeType = /^audio\/[\w.+-]+/.exec(mediaType)?.[0] ?? audioTypes[format] ?? "audio/mpeg";
      return { audio: { type: "audio", data: bytes, mimeType } };
    },

    async transcribe({ id }, { audio, language, prompt }, context) {
      const body = form({ model: id, language, prompt, response_format: "json" }, "file", [audio]);
      type Reply = { text: string; language?: string; usage?: Usage };
      const reply = await endpoint.json<Reply>("/audio/transcriptions", body, context);
      return { text: reply.text, language: reply.language, usage: usageOf(reply.usage) };
    },
  };
}
