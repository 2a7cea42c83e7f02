import {
  type ChatMessage,
  checkOptions,
  type MediaBlock,
  type ModelSpec,
  type Provider,
  type ProviderContext,
  TercetError,
  type TextBlock,
} from "@tercet/core";
import { bytesOf, imageOf, speechOf } from "../media.js";
import { ChatClassifier } from "./chat-classifier.js";
import { embedInBatches } from "./embedding-batches.js";
import { Endpoint, type EndpointOptions } from "./endpoint.js";
import { pixelsOf } from "./image-size.js";
import { Completions, type Usage, usageOf } from "./openai-chat.js";
import { refuseMisplacedMedia, withSchema } from "./questions.js";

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

/** OpenAI takes 2,048, but Gemini 100 and Cohere 96. */
const textsPerRequest = 96;

const extensions: Readonly<Record<string, string>> = { mpeg: "mp3", wave: "wav", opus: "ogg" };

/** Servers tell formats apart by the extension. */
function extensionOf({ mimeType }: MediaBlock): string {
  const subtype = /\/(?:x-|vnd\.)?(\w+)/.exec(mimeType.toLowerCase())?.[1] ?? "bin";
  return extensions[subtype] ?? subtype;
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
  const classifier = new ChatClassifier();

  function chat(model: string, messages: readonly ChatMessage[], fields: object, context: ProviderContext) {
    refuseMisplacedMedia(messages);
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
      classifier.classify(id, request, (messages, schema, topLogprobs) => {
        const logprobs = topLogprobs && { logprobs: true, top_logprobs: topLogprobs };
        return chat(id, messages, { temperature: 0, ...logprobs, response_format: format(schema, true) }, context);
      }),

    embed: ({ id }, { texts }, context) =>
      embedInBatches(texts, textsPerRequest, async (input) => {
        type Reply = { data?: { index?: number; embedding: number[] }[]; usage?: Usage };
        const body = { model: id, input, encoding_format: "float" };
        const { data = [], usage } = await endpoint.json<Reply>("/embeddings", body, context);
        // Gemini leaves out an index of 0.
        const embeddings = data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
        return { embeddings, tokens: usageOf(usage)?.input };
      }),

    async generateImages({ id }, request, context) {
      const files = request.input.filter((block) => block.type !== "text");
      const fields = {
        model: id,
        prompt: request.input.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n"),
        size: pixelsOf(id, request),
        // The GPT image models always give base64, and refuse to be asked for it.
        response_format: /^(chat)?gpt-image/.test(id) ? undefined : "b64_json",
      };
      const reply = await (files.length === 0
        ? endpoint.json<Images>("/images/generations", fields, context)
        : endpoint.json<Images>("/images/edits", form(fields, files.length > 1 ? "image[]" : "image", files), context));
      const output = (reply.data ?? []).flatMap(
        ({ b64_json: data, revised_prompt: text }): (TextBlock | MediaBlock)[] => {
          if (!data) throw new Error("the reply holds an image without its bytes; links are not followed");
          const image = imageOf(data, reply.output_format);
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
      return { audio: speechOf(bytes, mediaType, format) };
    },

    async transcribe({ id }, { audio, language, prompt }, context) {
      const languageField = id.startsWith("gpt-transcribe") ? "languages[]" : "language";
      const body = form({ model: id, [languageField]: language, prompt, response_format: "json" }, "file", [audio]);
      type Reply = { text: string; language?: string; languages?: { code: string }[]; usage?: Usage };
      const reply = await endpoint.json<Reply>("/audio/transcriptions", body, context);
      return { text: reply.text, language: reply.language ?? reply.languages?.[0]?.code, usage: usageOf(reply.usage) };
    },
  };
}
