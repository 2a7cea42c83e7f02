import type { ToolCall } from "@tercet/core";

export type Message =
  | { role: "system"; content: string }
  /** With `listsTools`, the request's tools are named here and not only in the system prompt. */
  | { role: "user"; content: string; listsTools?: true }
  | { role: "assistant"; content: string; calls?: ToolCall[]; reasoning?: string }
  | { role: "tool"; content: string; callId: string; name: string };

export type ToolSpec = { name: string; description: string; parameters: object };

export type ChatRequest = {
  messages: Message[];
  tools: ToolSpec[];
  maxTokens: number;
  /** Seeds sampling, and keeps the cache from giving every trial the same reply. */
  trial: number;
  /** What a loop asks for in a fresh draw. */
  sampling?: { temperature?: number; seed?: number };
};

export type Reply = {
  text: string;
  calls: ToolCall[];
  reasoning?: string;
  /** `malformed`: the server could not parse what the model wrote as a tool call. */
  finish: "stop" | "length" | "malformed";
  /** `cached` is the part of `input` that the server's prefix cache supplied. Null if the server gave no usage. */
  tokens: { input: number; output: number; cached: number } | null;
  /** The sampling options that the model refused, and that were left out. */
  unsupported?: readonly string[];
};

/** The part of an AI SDK language model (specification 2 or later) that is used. */
export interface AiSdkModel {
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}

export interface ModelOptions {
  /** The id that the endpoint knows; a GGUF file or `hf:OWNER/REPO:QUANT`, to run in this process; or an AI SDK model. */
  model: string | AiSdkModel;
  /** Its name in results. Default: the id. */
  name?: string;
  /** Of an OpenAI-compatible endpoint, such as `http://127.0.0.1:8080/v1`. */
  baseUrl?: string;
  /** Never recorded. */
  apiKey?: string;
  /** Never recorded. */
  headers?: Record<string, string>;
  /** A conversation that outgrows this is an overflow. Set it for servers that cut long prompts in silence. */
  contextTokens?: number;
  /** For one reply, reasoning included. Default: 400. */
  maxTokens?: number;
  /** Default: 0. */
  temperature?: number;
  topP?: number;
  stop?: string[];
  /** More fields for each request, where null removes one. For an AI SDK model, its `providerOptions`. */
  body?: Record<string, unknown>;
  /**
   * How the `json` arm offers tools: by the model's own template, or in the prompt's text. Default: `"native"`, unless
   * llama.cpp reports that the template has no tools.
   */
  toolStyle?: "native" | "prompt";
  /** For one request. Default: 600,000. */
  timeoutMs?: number;
  /** For a model in this process. Default: one for each core. */
  threads?: number;
  /** Facts to record, such as the hash of the weights. */
  about?: Record<string, unknown>;
}

export const defaultTimeoutMs = 600_000;

/** `passing` is worth a retry. `refused` and `unreachable` would end every case. The others are about one request. */
export type EndpointFaultKind = "passing" | "refused" | "unreachable" | "rejected" | "overflow";

export class EndpointError extends Error {
  readonly kind: EndpointFaultKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: EndpointFaultKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

const overflow = /context[ _](?:size|length|window)|maximum context|prompt is too long|too many (?:input )?tokens/i;

/** What a failed HTTP exchange means. `status` is absent if there was no response. */
export function endpointError(status: number | undefined, text: string, retryAfterMs?: number): EndpointError {
  const message = `${status === undefined ? "" : `HTTP ${status}: `}${text}`;
  if (status !== 429 && overflow.test(text)) return new EndpointError("overflow", message);
  if (status === undefined || status === 408 || status === 429 || status >= 500)
    return new EndpointError("passing", message, retryAfterMs);
  return new EndpointError([401, 402, 403, 404, 405].includes(status) ? "refused" : "rejected", message);
}

/** Undefined if `text` is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
