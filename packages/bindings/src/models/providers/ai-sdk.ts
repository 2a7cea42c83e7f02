import { checkOptions, type ModelSpec, type Provider, TercetError } from "@tercet/core";
import { retryAfterMs } from "../lane.js";
import { messageOf, scrub } from "../scrub.js";
import { type ChatModel, sdkChat, type SdkChatRequest } from "./ai-sdk-chat.js";
import { sdkImages, sdkSpeech, sdkTranscript } from "./ai-sdk-media.js";
import type { CallSettings, EmbeddingModel } from "./ai-sdk-model.js";
import { ChatClassifier } from "./chat-classifier.js";
import { embedInBatches } from "./embedding-batches.js";
import { problemIn } from "./endpoint.js";
import { Fallbacks } from "./fallbacks.js";
import { refuseMisplacedMedia, withSchema } from "./questions.js";

/** A model object of the AI SDK, typed loosely so that these declarations do not need the package. */
type SdkModel = { readonly modelId: string; readonly specificationVersion?: string };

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

/** What the SDK's `APICallError` has. */
type CallError = Error & {
  statusCode?: number;
  isRetryable?: boolean;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
};

/** Models of the Vercel AI SDK, version 6 or 7: Anthropic, Google and the rest. */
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
      const { specificationVersion: version = "v2" } = model;
      if (!/^v[234]$/.test(version))
        throw new TercetError(
          "usage",
          `${id} follows the AI SDK's specification ${version}, and aiSdk() knows v2 to v4`,
        );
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

  const { headers, providerOptions = {}, secrets } = options;
  const settingsOf = (abortSignal: AbortSignal): CallSettings => ({ abortSignal, headers, providerOptions });
  const fallbacks = new Fallbacks();
  const classifier = new ChatClassifier();

  /** Retries are the binding's, so the SDK's errors are put in its terms. */
  function failed(error: unknown): never {
    if (error instanceof TercetError) throw error;
    const { name, statusCode, isRetryable = false, responseHeaders, responseBody = "" } = (error ?? {}) as CallError;
    const { code, param, message: said } = problemIn(responseBody);
    // The SDK gives only the status's text for an error in another vendor's form.
    const problem = (statusCode! >= 400 && String(said).trim()) || messageOf(error);
    const message = `${statusCode ? `the provider answered ${statusCode}: ` : ""}${problem}`;
    throw Object.assign(new Error(scrub(message, secrets)), {
      status: name === "AI_LoadAPIKeyError" ? 401 : statusCode,
      retryable: isRetryable && code !== "insufficient_quota",
      retryAfterMs: retryAfterMs((header) => responseHeaders?.[header]),
      ...(typeof param === "string" && { param }),
    });
  }

  const chat = (id: string, request: SdkChatRequest, signal: AbortSignal) =>
    sdkChat(find<ChatModel>("chat", id), request, settingsOf(signal), { fallbacks, failed });

  return {
    id: options.id,
    api: "ai-sdk",
    models,
    concurrency: options.concurrency,

    generate({ id }, request, { signal }) {
      refuseMisplacedMedia(request.messages);
      // Anthropic and Google take system messages only at the start.
      const messages = request.messages.toSorted((a, b) => Number(b.role === "system") - Number(a.role === "system"));
      // A model that cannot be held to a schema is not even shown it.
      return chat(
        id,
        { ...request, messages: request.schema ? withSchema(messages, request.schema) : messages },
        signal,
      );
    },

    chat: ({ id }, request, { signal }) => chat(id, request, signal),

    classify: ({ id }, request, { signal }) =>
      classifier.classify(id, request, (messages, schema, topLogprobs) =>
        chat(id, { messages, schema, strict: true, temperature: 0, topLogprobs }, signal),
      ),

    async embed({ id }, { texts }, { signal }) {
      const model = find<EmbeddingModel>("embedding", id);
      return embedInBatches(texts, (await model.maxEmbeddingsPerCall) || Infinity, async (values) => {
        const { embeddings, usage } = await Promise.resolve(model.doEmbed({ ...settingsOf(signal), values })).catch(
          failed,
        );
        return { embeddings, tokens: usage?.tokens };
      });
    },

    generateImages: ({ id }, request, { signal }) =>
      sdkImages(find("image", id), request, settingsOf(signal)).catch(failed),
    speak: ({ id }, request, { signal }) => sdkSpeech(find("speech", id), request, settingsOf(signal)).catch(failed),
    transcribe: ({ id }, request, { signal }) =>
      sdkTranscript(find("transcription", id), request, settingsOf(signal)).catch(failed),
  };
}
