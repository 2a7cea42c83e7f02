import {
  checkOptions,
  type GenerateRequest,
  type MediaBlock,
  type ModelSpec,
  type Provider,
  TercetError,
  type TextBlock,
} from "@tercet/core";
import type * as Ai from "ai";
import { retryAfterMs } from "../lane.js";
import { bytesOf } from "../media.js";
import { messageOf, scrub } from "../scrub.js";
import { sdkChat, type SdkChatModel } from "./ai-sdk-chat.js";
import { optionalPeer } from "./optional-peer.js";
import { classifyByChat } from "./questions.js";

/** A model object of the AI SDK, typed loosely so that these declarations do not need the package. */
type SdkModel = { readonly modelId: string };

export interface AiSdkOptions {
  id: string;
  /** Each is a classifier too. */
  chat?: readonly SdkModel[];
  image?: readonly SdkModel[];
  embedding?: readonly SdkModel[];
  speech?: readonly SdkModel[];
  transcription?: readonly SdkModel[];
  concurrency?: number;
  /** Passed on with each call. */
  providerOptions?: Readonly<Record<string, Record<string, unknown>>>;
  /** Sent with each call. */
  headers?: Record<string, string>;
  /** Keys to keep out of messages, beside those in the environment. */
  secrets?: readonly string[];
}

const kinds = ["chat", "image", "embedding", "speech", "transcription"] as const;

function partOf(block: TextBlock | MediaBlock): Ai.TextPart | Ai.FilePart {
  return block.type === "text" ? block : { type: "file", data: bytesOf(block), mediaType: block.mimeType };
}

/** Models of the Vercel AI SDK, version 6: Anthropic, Google and the rest. */
export function aiSdk(options: AiSdkOptions): Provider {
  const lists = Object.fromEntries(kinds.map((kind) => [kind, "list" as const]));
  checkOptions(
    "aiSdk()",
    options,
    { id: "string", ...lists, concurrency: "any", providerOptions: "object", headers: "object", secrets: "list" },
    "warn",
  );
  const models = kinds.flatMap((type) =>
    (options[type] ?? []).flatMap((model): ModelSpec[] => {
      const id = model?.modelId;
      if (typeof id !== "string") throw new TercetError("usage", `${type} of aiSdk() must list model objects`);
      return type === "chat"
        ? [
            { type, id },
            { type: "classifier", id },
          ]
        : [{ type, id }];
    }),
  );
  const find = <Model>(type: (typeof kinds)[number], id: string) =>
    options[type]!.find(({ modelId }) => modelId === id) as Model;

  type Common = {
    abortSignal: AbortSignal;
    maxRetries: 0;
    headers: Record<string, string> | undefined;
    providerOptions: Record<string, Record<string, Ai.JSONValue>>;
  };

  const providerOptions = (options.providerOptions ?? {}) as Common["providerOptions"];

  /** Retries are the binding's, so the SDK's errors are put in its terms. */
  function refuse(error: unknown): never {
    const { name, statusCode, isRetryable, responseHeaders } = error as Partial<Ai.APICallError>;
    const message = `${statusCode ? `the provider answered ${statusCode}: ` : ""}${messageOf(error)}`;
    throw Object.assign(new Error(scrub(message, options.secrets)), {
      status: name === "AI_LoadAPIKeyError" ? 401 : statusCode,
      retryable: isRetryable ?? false,
      retryAfterMs: retryAfterMs((header) => responseHeaders?.[header]),
    });
  }

  async function using<T>(abortSignal: AbortSignal, work: (ai: typeof Ai, common: Common) => Promise<T>): Promise<T> {
    const ai = await optionalPeer("ai@6", import("ai"));
    return work(ai, { abortSignal, maxRetries: 0, providerOptions, headers: options.headers }).catch(refuse);
  }

  const chat = (id: string, { messages, schema, maxTokens, temperature, seed }: GenerateRequest, signal: AbortSignal) =>
    using(signal, async (ai, common) => {
      const parts = messages.map(({ role, content }) => {
        if (typeof content === "string") return { role, content };
        if (role !== "system") return { role, content: content.map(partOf) };
        return { role, content: content.map((block) => (block.type === "text" ? block.text : "")).join("\n") };
      });
      // The text is taken as it comes: the binding checks it, and keeps it if it is wrong.
      const responseFormat = Promise.resolve({ type: "json", schema: schema as Ai.JSONSchema7 } as const);
      const { text, finishReason, usage, response } = await ai.generateText({
        ...common,
        model: find<Ai.LanguageModel>("chat", id),
        system: parts.filter(({ role }) => role === "system") as Ai.SystemModelMessage[],
        messages: parts.filter(({ role }) => role !== "system") as Ai.ModelMessage[],
        maxOutputTokens: maxTokens,
        temperature,
        seed,
        output: schema ? { ...ai.Output.text(), responseFormat } : undefined,
      });
      if (finishReason === "content-filter") throw new Error("the provider's content filter stopped the reply");
      if (finishReason === "error") throw new Error("the model stopped with an error");
      const used = { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 };
      return { text, truncated: finishReason === "length", usage: used, responseId: response.id };
    });

  return {
    id: options.id,
    api: "ai-sdk",
    models,
    concurrency: options.concurrency,

    generate: ({ id }, request, { signal }) => chat(id, request, signal),

    chat: ({ id }, request, { signal: abortSignal }) =>
      sdkChat(find<SdkChatModel>("chat", id), request, {
        abortSignal,
        providerOptions,
        headers: options.headers,
      }).catch(refuse),

    classify: ({ id }, request, { signal }) =>
      classifyByChat(request, (messages, schema) => chat(id, { messages, schema }, signal)),

    embed: ({ id }, { texts }, { signal }) =>
      using(signal, async (ai, common) => {
        const model = find<Ai.EmbeddingModel>("embedding", id);
        const { embeddings, usage } = await ai.embedMany({ ...common, model, values: [...texts], maxParallelCalls: 1 });
        return { embeddings, usage: { input: usage.tokens, output: 0 } };
      }),

    generateImages: ({ id }, { input, aspectRatio, size }, { signal }) =>
      using(signal, async (ai, common) => {
        const text = input.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
        const given = input.filter((block) => block.type !== "text").map(bytesOf);
        const side = size && 1024 * Number.parseInt(size);
        const { images, usage } = await ai.generateImage({
          ...common,
          model: find<Ai.ImageModel>("image", id),
          prompt: given.length > 0 ? { text, images: given } : text,
          aspectRatio: aspectRatio as `${number}:${number}` | undefined,
          // The SDK takes a ratio or a size, not both.
          size: side && !aspectRatio ? `${side}x${side}` : undefined,
        });
        return {
          output: images.map(({ base64, mediaType }): MediaBlock => ({
            type: "image",
            data: base64,
            mimeType: mediaType,
          })),
          usage: { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 },
        };
      }),

    speak: ({ id }, { text, voice, format, speed }, { signal }) =>
      using(signal, async (ai, common) => {
        const model = find<Ai.SpeechModel>("speech", id);
        const { audio } = await ai.experimental_generateSpeech({
          ...common,
          model,
          text,
          voice,
          speed,
          outputFormat: format,
        });
        return { audio: { type: "audio", data: audio.base64, mimeType: audio.mediaType } };
      }),

    transcribe: ({ id }, { audio }, { signal }) =>
      using(signal, async (ai, common) => {
        const model = find<Ai.TranscriptionModel>("transcription", id);
        const { text, language } = await ai.experimental_transcribe({ ...common, model, audio: bytesOf(audio) });
        return { text, language };
      }),
  };
}
