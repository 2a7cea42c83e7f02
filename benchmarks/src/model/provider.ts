// A model's options as one of the providers that `ask` uses, so that an evaluation speaks to it as the product does.
import { stat } from "node:fs/promises";
import { aiSdk, isLocalModel, llamaCpp, type LlamaCppOptions, openaiCompatible } from "@tercet/bindings";
import { type ModelInfo, type Provider, TercetError } from "@tercet/core";
import { Agent, fetch as undiciFetch } from "undici";
import { type ChatRequest, EndpointError, endpointError, type ModelOptions, type Reply } from "./chat.js";
import { type ServerFacts, serverFacts } from "./server-facts.js";

export type Connection = ServerFacts & {
  complete(request: ChatRequest, signal: AbortSignal): Promise<Reply>;
  close(): Promise<void>;
};

type Sharing = { concurrency?: number; onDownload?: LlamaCppOptions["progress"] };
type ProviderError = Error & { status?: number; retryAfterMs?: number; problem?: string; param?: string };

export const isLocal = ({ model, baseUrl }: ModelOptions): boolean =>
  typeof model === "string" && baseUrl === undefined && isLocalModel(model);

function providerOf(options: ModelOptions, { concurrency, onDownload }: Sharing): Provider {
  const { model, baseUrl, apiKey, headers, body, contextTokens, threads } = options;
  const secrets = Object.values(headers ?? {}).flatMap((value) => [value, ...value.split(" ")]);
  if (typeof model !== "string")
    return aiSdk({ id: "sdk", chat: [model], headers, secrets, providerOptions: body as never });
  if (isLocal(options)) return llamaCpp({ model, contextTokens, threads, concurrency, progress: onDownload });
  // A model on a CPU can take longer than the global `fetch` waits, whatever `timeoutMs` says.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const fetch = ((url: URL, init: object) => undiciFetch(url, { ...init, dispatcher })) as never;
  return openaiCompatible({ baseUrl: baseUrl!, apiKey, headers, body, models: [model], fetch });
}

export async function connect(options: ModelOptions, sharing: Sharing, stopped: AbortSignal): Promise<Connection> {
  const provider = providerOf(options, sharing);
  const info = provider.models[0] as ModelInfo;
  const close = async (): Promise<void> => provider.close?.();
  /** A field that the options' `body` sets or removes is left to it. */
  const unless = <T>(field: string, value: T): T | undefined =>
    options.body && field in options.body ? undefined : value;
  let answered = false;

  async function complete(
    { messages, tools, maxTokens, trial, sampling }: ChatRequest,
    signal: AbortSignal,
  ): Promise<Reply> {
    const temperature = Math.max(options.temperature ?? 0, sampling?.temperature ?? 0);
    const request = {
      messages,
      tools,
      maxTokens: unless("max_tokens", maxTokens),
      temperature: unless("temperature", temperature),
      topP: unless("top_p", options.topP),
      stop: unless("stop", options.stop),
      seed: unless("seed", temperature > 0 ? trial + 1 + 1000 * (sampling?.seed ?? 0) : undefined),
    };
    try {
      const {
        text,
        calls,
        reasoning,
        truncated,
        usage,
        cachedTokens = 0,
        unsupported,
      } = await provider.chat!(info, request, { signal, user: undefined });
      answered = true;
      const tokens = usage ? { input: usage.input, output: usage.output, cached: cachedTokens } : null;
      return { text, calls, reasoning, finish: truncated ? "length" : "stop", tokens, unsupported };
    } catch (error) {
      if (error instanceof TercetError) throw error;
      const { status, retryAfterMs, message, problem = message } = error as ProviderError;
      // llama.cpp and Ollama answer 500 when the model writes a broken tool call. That is the model's doing.
      if (status === 500 && /failed to parse|error parsing tool call|does not match the expected/i.test(problem))
        return { text: "", calls: [], finish: "malformed", tokens: null };
      // A server that has answered may be restarting. One that never has was most likely not started.
      if (!answered && /ECONNREFUSED|ENOTFOUND|bad port/.test(problem))
        throw new EndpointError("unreachable", `nothing answers: ${message}`);
      answered ||= status !== undefined;
      throw endpointError(status, problem.replace(/^(?:the provider )?answered \d+: /, ""), retryAfterMs);
    }
  }

  if (typeof options.model !== "string") return { complete, close };
  if (!isLocal(options)) return { complete, close, ...(await serverFacts(options, stopped)) };
  // One token with a tool on offer loads the model, and shows whether its template has a place for tools.
  const probe = {
    messages: [{ role: "user", content: "Hi" } as const],
    tools: [{ name: "a", description: "", parameters: {} }],
    maxTokens: 1,
  };
  const hasTools = await Promise.resolve(provider.chat!(info, probe, { signal: stopped, user: undefined })).then(
    () => true,
    async (error: ProviderError) => error.param !== "tools" && close().then(() => Promise.reject(error)),
  );
  const bytes = (await stat(options.model).catch(() => undefined))?.size;
  return { complete, close, hasTools, about: { server: "node-llama-cpp", bytes } };
}
