import { type ProviderContext, TercetError, toJson } from "@tercet/core";
import { partsOfHeader } from "../../hider.js";
import type { OfUser } from "../../of-user.js";
import { type Failure, retryAfterMs } from "../lane.js";
import { messageOf, scrub } from "../scrub.js";

export interface EndpointOptions {
  /** Up to and including the version, such as `http://127.0.0.1:8080/v1`. */
  baseUrl: string;
  /** The environment variable that holds the key. It is read at each call. Default: no key is sent. */
  apiKeyEnv?: string;
  /** In place of `apiKeyEnv`. */
  apiKey?: string | OfUser<string | undefined>;
  headers?: Readonly<Record<string, string>> | OfUser<Readonly<Record<string, string>>>;
  /** In place of the global one, which gives up after five minutes. */
  fetch?: typeof fetch;
}

/** `problem` is the message without the server's address. `param` is the request's field that the server refused. */
export type Refusal = Error & Failure & { problem?: string; param?: string };

/** A reply that succeeded. `fail` words an error about it. */
type Answer = { bytes: Uint8Array; mediaType: string; fail(problem: string): Refusal };

type Problem = { message?: unknown; code?: unknown; param?: unknown };

const maxReplyBytes = 128 << 20;

/** OpenAI and llama.cpp nest the problem under `error`; Ollama gives a string there; vLLM may not nest it; Gemini lists it. */
export function problemIn(body: string): Problem {
  try {
    const parsed = [JSON.parse(body)].flat()[0] as Problem & { error?: Problem | string };
    const problem = typeof parsed.error === "string" ? { message: parsed.error } : (parsed.error ?? parsed);
    return { ...problem, message: typeof problem.message === "string" ? problem.message : body };
  } catch {
    return { message: body };
  }
}

async function bodyOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > maxReplyBytes) throw new RangeError("the reply is larger than 128 MiB");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** HTTP to one OpenAI-compatible server. No error that leaves here holds a key. */
export class Endpoint {
  readonly #options: EndpointOptions;
  readonly #base: URL;

  constructor(options: EndpointOptions) {
    const base = URL.canParse(options.baseUrl) ? new URL(options.baseUrl) : undefined;
    if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
      throw new TercetError("usage", "baseUrl must be an http or https URL with no user name or password in it");
    }
    this.#options = options;
    this.#base = base;
  }

  async available(user: unknown): Promise<boolean> {
    const { apiKey, apiKeyEnv } = this.#options;
    return (apiKey === undefined && apiKeyEnv === undefined) || Boolean(await this.#key(user));
  }

  async json<Reply>(path: string, body: object, context: ProviderContext): Promise<Reply> {
    const { bytes, fail } = await this.post(path, body, context);
    const text = new TextDecoder().decode(bytes);
    let reply: { error?: unknown } | null;
    try {
      reply = JSON.parse(text) as typeof reply;
    } catch {
      throw fail(text.trim() === "" ? "gave an empty reply" : `did not answer with JSON: ${text}`);
    }
    if (reply === null || reply.error) throw fail(`answered with an error: ${String(problemIn(text).message)}`);
    return reply as Reply;
  }

  async post(path: string, body: object, { signal, user }: ProviderContext): Promise<Answer> {
    const { headers: extra = {}, apiKeyEnv } = this.#options;
    const key = await this.#key(user);
    if (!key && apiKeyEnv !== undefined) throw new Error(`the environment variable ${apiKeyEnv} is not set`);
    const given = typeof extra === "function" ? await extra(user) : extra;
    const url = new URL(this.#base);
    url.pathname = url.pathname.replace(/\/*$/, path);

    const values = Object.values(given).flatMap((value) => partsOfHeader(value.trim()));
    const secrets = [key ?? "", ...values, ...url.searchParams.values()];
    const fail = (problem: string, details: Omit<Refusal, keyof Error> = {}): Refusal =>
      Object.assign(new Error(scrub(`${url.origin}${url.pathname} ${problem}`, secrets)), details, {
        problem: scrub(problem, secrets),
      });

    let response: Response;
    let bytes: Buffer;
    try {
      const headers = new Headers(given);
      if (key) headers.set("authorization", `Bearer ${key}`);
      if (!(body instanceof FormData)) headers.set("content-type", "application/json");
      const sent = body instanceof FormData ? body : toJson(body);
      // A redirect would carry the headers to another server.
      response = await (this.#options.fetch ?? fetch)(url, {
        method: "POST",
        headers,
        body: sent,
        signal,
        redirect: "manual",
      });
      bytes = await bodyOf(response);
    } catch (error) {
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      throw fail(`failed: ${cause?.message || cause?.code || messageOf(error)}`, { retryable: cause !== undefined });
    }
    if (response.ok) return { bytes, mediaType: response.headers.get("content-type") ?? "", fail };

    const { status, headers } = response;
    const { message, code, param } = problemIn(bytes.toString());
    const advice = headers.get("x-should-retry");
    throw fail(`answered ${status}: ${String(message).trim() || response.statusText}`, {
      status,
      retryAfterMs: retryAfterMs((name) => headers.get(name)),
      ...(status === 409 && { retryable: true }),
      ...((advice === "true" || advice === "false") && { retryable: advice === "true" }),
      ...(code === "insufficient_quota" && { retryable: false }),
      ...(typeof param === "string" && { param }),
    });
  }

  async #key(user: unknown): Promise<string | undefined> {
    const { apiKey, apiKeyEnv } = this.#options;
    const key = typeof apiKey === "function" ? await apiKey(user) : (apiKey ?? (apiKeyEnv && process.env[apiKeyEnv]));
    return key?.trim();
  }
}
