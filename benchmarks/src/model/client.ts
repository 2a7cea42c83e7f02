import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LlamaCppOptions } from "@tercet/bindings";
import { TercetError } from "@tercet/core";
import { digest } from "../random.js";
import { type ChatRequest, defaultTimeoutMs, EndpointError, type ModelOptions, parseJson, type Reply } from "./chat.js";
import { connect, isLocal } from "./provider.js";
import { toolsInPrompt, toolsInTemplate } from "./text-calls.js";

/** `ms` is what the endpoint took when it made the reply, even if this copy comes from the cache. */
export type TimedReply = Reply & { ms: number; retries: number; fromCache: boolean };

export type Ask = (request: Omit<ChatRequest, "maxTokens">, signal: AbortSignal) => Promise<TimedReply>;

export type ModelClient = {
  name: string;
  /** Everything that decides its replies. It holds no address and no secret. */
  settings: Record<string, unknown>;
  about: Record<string, unknown>;
  ask: Ask;
  close(): Promise<void>;
};

export type ClientOptions = {
  cache?: string;
  concurrency?: number;
  onDownload?: LlamaCppOptions["progress"];
  retry?: { attempts?: number; delayMs?: number };
};

const cacheVersion = 2;
const longestWaitMs = 120_000;

export function modelName(options: ModelOptions): string {
  const { name, model } = options;
  return name ?? (typeof model !== "string" ? model.modelId : isLocal(options) ? basename(model, ".gguf") : model);
}

export function checkModel(options: ModelOptions): void {
  const { model, baseUrl } = options;
  if (typeof model !== "string") {
    if (typeof model?.doGenerate === "function") return;
    throw new TercetError("usage", "a model is the id that an endpoint knows, or an AI SDK language model");
  }
  if (isLocal(options)) return;
  if (baseUrl === undefined || !URL.canParse(baseUrl) || !/^https?:/i.test(baseUrl)) {
    const found =
      baseUrl === undefined ? "has no base URL" : `has the base URL ${baseUrl}, which is not an HTTP address`;
    throw new TercetError("usage", `the model ${model} ${found}`, {
      hint: "give one such as http://127.0.0.1:8080/v1",
    });
  }
}

/** Moves `<think>` text out of the reply. Some templates open the tag themselves, and a cut reply never closes it. */
export function setReasoningAside(reply: Reply): Reply {
  const end = reply.text.lastIndexOf("</think>");
  if (end < 0 && !reply.text.trimStart().startsWith("<think>")) return reply;
  const [thought, text] =
    end < 0 ? [reply.text, ""] : [reply.text.slice(0, end), reply.text.slice(end + "</think>".length)];
  return { ...reply, text: text.trimStart(), reasoning: thought.replace("<think>", "").trim() || reply.reasoning };
}

async function cached(
  directory: string | undefined,
  key: unknown,
  make: () => Promise<TimedReply>,
): Promise<TimedReply> {
  if (directory === undefined) return make();
  const file = join(directory, `${digest([cacheVersion, key], 40)}.json`);
  const found = parseJson(await readFile(file, "utf8").catch(() => "")) as TimedReply | undefined;
  if (found) return { ...found, retries: 0, fromCache: true };
  const reply = await make();
  const draft = `${file}.${randomUUID()}`;
  await mkdir(directory, { recursive: true });
  await writeFile(draft, JSON.stringify(reply));
  await rename(draft, file);
  return reply;
}

export async function openModel(
  options: ModelOptions,
  client: ClientOptions,
  stopped: AbortSignal,
): Promise<ModelClient> {
  const {
    model,
    contextTokens,
    maxTokens = 400,
    temperature = 0,
    topP,
    stop,
    body,
    timeoutMs = defaultTimeoutMs,
  } = options;
  const { attempts = 4, delayMs = 1000 } = client.retry ?? {};
  const { complete, close, ...facts } = await connect(options, client, stopped);
  const toolStyle = options.toolStyle ?? (facts.hasTools === false ? "prompt" : "native");
  const id =
    typeof model === "string" ? modelName({ ...options, name: undefined }) : `${model.provider}/${model.modelId}`;
  const settings = { model: id, contextTokens, maxTokens, temperature, topP, stop, body, toolStyle };
  const about = { ...facts.about, ...options.about };
  const name = modelName(options);
  // A server that says nothing of its weights is told apart by its address, since it may serve anything under one id.
  const identity = [name, settings, about, facts.about ? null : options.baseUrl];

  async function withRetries(request: ChatRequest, signal: AbortSignal): Promise<TimedReply> {
    for (let retries = 0; ; retries++) {
      const [started, attempt] = [performance.now(), new AbortController()];
      const abort = () => attempt.abort(new Error(`no reply within ${timeoutMs} ms`));
      const timer = setTimeout(abort, timeoutMs);
      let wait: number;
      signal.addEventListener("abort", abort);
      try {
        signal.throwIfAborted();
        const reply = setReasoningAside(await complete(request, attempt.signal));
        return { ...reply, ms: Math.round(performance.now() - started), retries, fromCache: false };
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof EndpointError)) throw error;
        if (attempt.signal.aborted) error.message = (attempt.signal.reason as Error).message;
        error.message = error.message.slice(0, 500);
        if (error.kind !== "passing" || retries + 1 >= attempts) throw error;
        wait = Math.min(error.retryAfterMs ?? delayMs * 2 ** retries, longestWaitMs);
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      }
      await sleep(wait, undefined, { signal });
    }
  }

  const ask: Ask = async (asked, signal) => {
    const whole = { ...asked, maxTokens };
    const request = toolStyle === "prompt" ? toolsInPrompt(whole) : toolsInTemplate(whole, facts.callTag);
    const characters = request.messages.reduce(
      (total, { content }) => total + content.length,
      JSON.stringify(request.tools).length,
    );
    const tooLong = (tokens: number) =>
      new EndpointError("overflow", `about ${tokens} tokens do not fit in a context of ${contextTokens}`);
    if (contextTokens && characters / 4 > contextTokens) throw tooLong(Math.round(characters / 4));
    const reply = await cached(client.cache, [identity, request], () => withRetries(request, signal));
    const used = reply.tokens ? reply.tokens.input + reply.tokens.output : 0;
    if (contextTokens && used > contextTokens) throw tooLong(used);
    return reply;
  };
  return { name, settings, about, ask, close };
}
