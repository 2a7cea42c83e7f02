import type { Blobs, JsonSchema, ModelUsage } from "./binding.js";
import type { Awaitable, BlobHandle } from "./value.js";

export type ModelType = "chat" | "classifier" | "image" | "embedding" | "speech" | "transcription";

/** A model as its provider declares it. One id may be declared under several types. */
export type ModelSpec = {
  type: ModelType;
  id: string;
  /** Default: the id. */
  name?: string;
  input?: readonly ("text" | "image" | "audio")[];
  /** In tokens. */
  contextWindow?: number;
  /** The price of a million tokens, from which usage gets its cost. */
  cost?: { input: number; output: number };
};

export type ModelInfo = ModelSpec & Required<Pick<ModelSpec, "name" | "input">> & { provider: string; api: string };

/** Any `ModelInfo`, or `"provider/id"`, or an id that only one provider has. */
export type ModelRef = string | { provider: string; id: string };

export type TextBlock = { type: "text"; text: string };

/** A provider is always given base64, and the host always gets it back. A script gets a handle. */
export type MediaBlock<Data = string> = { type: "image" | "audio"; data: Data; mimeType: string };

/** Media as the host or a provider may hand it over: base64, bytes or a handle. */
export type Media = MediaBlock<string | Uint8Array | BlobHandle> | BlobHandle;

export type ChatMessage<M = MediaBlock> = {
  role: "system" | "user" | "assistant";
  content: string | readonly (TextBlock | M)[];
};

export type GenerateRequest<M = MediaBlock> = {
  messages: readonly ChatMessage<M>[];
  /** Asks for JSON of this shape. The reply is checked against it. */
  schema?: JsonSchema;
  maxTokens?: number;
  temperature?: number;
  /** Makes sampling repeatable, where the provider can. */
  seed?: number;
};

/** `arguments` is JSON text as the model wrote it. `extra` is the provider's own, and goes back to it unread. */
export type ToolCall = { id: string; name: string; arguments: string; extra?: unknown };

/** A conversation in which the model may call tools in its own format. */
export type ChatRequest = Omit<GenerateRequest, "messages" | "schema"> & {
  messages: readonly (
    | { role: "system" | "user"; content: string }
    | { role: "assistant"; content: string; calls?: readonly ToolCall[] }
    | { role: "tool"; content: string; callId: string; name: string }
  )[];
  tools?: readonly { name: string; description: string; parameters: object }[];
  topP?: number;
  stop?: readonly string[];
};

/** `cachedTokens` is the part of the input that a prefix cache supplied. */
export type ChatReply = {
  text: string;
  calls: ToolCall[];
  reasoning?: string;
  truncated?: boolean;
  cachedTokens?: number;
};

export type Question =
  /** `criteria` maps each choice to its meaning. */
  | { type: "choice"; instructions: string; criteria: Readonly<Record<string, string>> }
  /** `criteria` describes each level, lowest first. */
  | { type: "score"; instructions: string; criteria: readonly string[] }
  | { type: "bool"; instructions: string; criteria?: { true: string; false: string } };

/**
 * Probabilities are measured, unless `stated` says that they are the model's own estimate. If the model gave neither, they and
 * `confidence` are absent, and a bool has `value` in place of `probability`.
 */
export type Answer = { stated?: true } & (
  | { type: "choice"; choice: string; probabilities?: Record<string, number>; confidence?: number }
  /** From 0 to the number of levels less one. */
  | { type: "score"; score: number; confidence?: number }
  | { type: "bool"; probability?: number; value?: boolean }
);

export type ClassifyRequest<M = MediaBlock> = {
  /** What the questions are about. */
  state: unknown;
  images?: readonly M[];
  questions: Readonly<Record<string, Question>>;
};

export type ImagesRequest<M = MediaBlock> = {
  input: readonly (TextBlock | M)[];
  /** Such as `16:9`. One that the model is known to miss by more than 2% is refused. */
  aspectRatio?: string;
  /** Roughly the longer side. */
  size?: "1K" | "2K" | "4K";
};

export type EmbedRequest = { texts: readonly string[] };
export type SpeakRequest = { text: string; voice?: string; format?: string; speed?: number };
export type TranscribeRequest<M = MediaBlock> = { audio: M; language?: string; prompt?: string };

export interface ProviderContext {
  /** Fires when the caller gives up, or the call runs out of time. */
  readonly signal: AbortSignal;
  /** As given to `sandbox.scope`. */
  readonly user: unknown;
  /** Absent when the host calls without them. */
  readonly blobs?: Blobs;
}

type ProviderMethod<Request, Fields> = (
  model: ModelInfo,
  request: Request,
  context: ProviderContext,
) => Awaitable<Fields & { usage?: ModelUsage; responseId?: string; unsupported?: readonly string[] }>;

/**
 * A source of models. Each method returns only the fields that are its own, or throws. An error with `status` 408, 429
 * or 5xx, or with `retryable: true`, is tried again, after `retryAfterMs` if it has that. `unsupported` names the
 * fields of the request that the model turned out not to take.
 */
export interface Provider {
  readonly id: string;
  /** The protocol, for `ModelInfo`. Default: the id. */
  readonly api?: string;
  readonly models: readonly ModelSpec[];
  /** Calls in flight at once, across runs. */
  readonly concurrency?: number;
  /** For one attempt, in place of the `timeoutMs` of `models()`. */
  readonly timeoutMs?: number;
  /** False keeps its models out of `getAvailableOfType`, as when its key is not set. Default: true. */
  available?(context: { user: unknown }): Awaitable<boolean>;
  /** `truncated` says that the text stopped at the token limit. */
  generate?: ProviderMethod<GenerateRequest, { text: string; truncated?: boolean }>;
  /** For evaluations, which compare scripts with tool calls. Scripts and `ask` use `generate`. */
  chat?: ProviderMethod<ChatRequest, ChatReply>;
  classify?: ProviderMethod<ClassifyRequest, { answers: Record<string, Answer> }>;
  generateImages?: ProviderMethod<ImagesRequest, { output: readonly (TextBlock | Media)[] }>;
  embed?: ProviderMethod<EmbedRequest, { embeddings: readonly ArrayLike<number>[] }>;
  speak?: ProviderMethod<SpeakRequest, { audio: Media }>;
  transcribe?: ProviderMethod<TranscribeRequest, { text: string; language?: string }>;
  close?(): Awaitable<void>;
}

/** Unless `stopReason` is `"stop"`, `errorMessage` says why, and the other fields hold only what did arrive. */
export type ModelReply = {
  api: string;
  provider: string;
  model: string;
  timestamp: number;
  responseId?: string;
  stopReason: "stop" | "error" | "aborted";
  errorMessage?: string;
  /** What the reply lacks though it is usable, such as a `temperature` that the model does not take. A run gets these too. */
  warnings?: string[];
  usage?: { input: number; output: number; totalTokens: number; cost: { total: number } };
};

/** `blobs` is needed only to pass handles. */
export type ModelCallOptions = { signal?: AbortSignal; user?: unknown; blobs?: Blobs };

type ModelCall<Request, Fields> = (
  model: ModelRef,
  request: Request,
  options?: ModelCallOptions,
) => Promise<ModelReply & Fields>;

/** What a script has as `models.*`, for the host. A wrong shape or model throws; a provider's failure resolves. */
export interface Models {
  getModelsOfType(type: ModelType, provider?: string): Promise<ModelInfo[]>;
  getAvailableOfType(type: ModelType, provider?: string): Promise<ModelInfo[]>;
  getModelOfType(type: ModelType, provider: string, id: string): Promise<ModelInfo | undefined>;
  /** `system` goes before `messages`; `prompt` and `images` go after. With `schema`, `object` is the checked value. */
  generate: ModelCall<
    Partial<GenerateRequest<Media>> & { system?: string; prompt?: string; images?: readonly Media[] },
    { text: string; object?: unknown; truncated?: true }
  >;
  classify: ModelCall<ClassifyRequest<Media>, { answers: Record<string, Answer> }>;
  generateImages: ModelCall<ImagesRequest<Media>, { output: (TextBlock | MediaBlock)[] }>;
  /** One vector for each text, in order. Absent when there is no embedding model. */
  embed?: ModelCall<EmbedRequest, { embeddings: number[][] }>;
  speak: ModelCall<SpeakRequest, { audio?: MediaBlock }>;
  transcribe: ModelCall<TranscribeRequest<Media>, { text: string; language?: string }>;
}
