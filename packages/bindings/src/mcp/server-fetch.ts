import { type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { extractWWWAuthenticateParams, type FetchLike } from "@modelcontextprotocol/client";
import { TercetError } from "@tercet/core";
import { unmarkJson } from "./exact-json.js";
import { replyOf } from "./http-replies.js";
import { isRequestId, type RequestId } from "./messages.js";
import type { Secrets } from "./secrets.js";
import type { SettingsOf } from "./settings.js";

/** What an `authProvider` may have beside the SDK's members. What it throws is the call's error. */
type ScopeAware = { onInsufficientScope?(scope: string | undefined): unknown };

/**
 * The `fetch` of one connection. It adds the user's headers to requests for the server and to no others, and keeps
 * large integers exact. It is built on `node:http` because the global one cannot hold an event stream open without
 * keeping the process alive, and ends a quiet response after five minutes. The SDK follows redirects itself.
 */
export function serverFetch(settings: SettingsOf<"http">, user: unknown, secrets: Secrets): FetchLike {
  let streams = 0;
  return async (address, init = {}) => {
    const url = new URL(address);
    const upgraded = url.protocol === "https:" && url.host === settings.url.host;
    if (url.origin !== settings.url.origin && !upgraded) return fetch(url, init);
    const headers = new Headers(init.headers);
    for (const [name, value] of await headersFor(settings, user)) {
      secrets.learn(value);
      if (!headers.has(name)) headers.set(name, value);
    }
    secrets.learn(headers.get("authorization") ?? "");
    if (!headers.has("user-agent")) headers.set("user-agent", "tercet");
    const listens = (init.method ?? "GET") === "GET" && acceptsEvents(headers);
    const arriving = send(url, init, headers);
    if (listens) {
      streams++;
      const ended = () => void streams--;
      arriving.then((incoming) => incoming.once("close", ended), ended);
    }
    const incoming = await arriving;
    // Legacy SSE accepts a request with any 2xx, and answers on its stream. Streamable HTTP may do so after a 202.
    const answeredElsewhere = !acceptsEvents(headers) || (streams > 0 && incoming.statusCode === 202);
    const reply = replyOf(incoming, answeredElsewhere ? undefined : requestIdIn(init.body));
    if (reply.status === 403) await reportMissingScope(reply, settings.authProvider);
    return reply;
  };
}

function acceptsEvents(headers: Headers): boolean {
  return headers.get("accept")?.includes("text/event-stream") === true;
}

function requestIdIn(body: RequestInit["body"]): RequestId | undefined {
  if (typeof body !== "string" || !body.includes('"jsonrpc"')) return undefined;
  const { id, method } = JSON.parse(body) as { id?: unknown; method?: unknown };
  return method !== undefined && isRequestId(id) ? id : undefined;
}

async function reportMissingScope(reply: Response, provider: ScopeAware | undefined): Promise<void> {
  const { error, scope } = extractWWWAuthenticateParams(reply);
  if (error !== "insufficient_scope" || provider?.onInsufficientScope === undefined) return;
  try {
    await provider.onInsufficientScope(scope);
  } catch (advice) {
    await reply.body?.cancel();
    throw Object.assign(new Error((advice as Error).message), { name: "ForbiddenError" });
  }
}

/** Fails with a `TercetError`, by which callers know that nothing was sent. */
async function headersFor({ headers = {} }: SettingsOf<"http">, user: unknown): Promise<Headers> {
  const resolved = new Headers();
  try {
    for (const [name, given] of Object.entries(typeof headers === "function" ? await headers(user) : headers)) {
      const value: unknown = typeof given === "function" ? await given(user) : given;
      if (typeof value !== "string" || /[^\t\x20-\x7e\x80-\xff]/.test(value.trim())) {
        throw new Error(`${name} must be one line of Latin-1 text`);
      }
      resolved.set(name, value);
    }
  } catch (error) {
    throw new TercetError("tool_error", `its headers could not be made: ${(error as Error).message}`);
  }
  return resolved;
}

/** An error from before the connection was made has `unsent` set. */
function send(url: URL, { method, body, signal }: RequestInit, headers: Headers): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const secure = url.protocol === "https:";
    const options = { method, headers: Object.fromEntries(headers) };
    const request = (secure ? httpsRequest : httpRequest)(url, options, resolve);
    const abort = () => request.destroy();
    // One signal serves every request of a connection; a derived one draws no warning about its many listeners.
    const own = signal ? AbortSignal.any([signal]) : undefined;
    own?.addEventListener("abort", abort);
    request.on("close", () => own?.removeEventListener("abort", abort));
    let unsent = false;
    request.on("socket", (socket) => {
      unsent = socket.unref().connecting;
      if (unsent) socket.once(secure ? "secureConnect" : "connect", () => (unsent = false));
    });
    request.on("error", (error) => reject(Object.assign(error, { unsent })));
    request.end(body == null ? undefined : unmarkJson(String(body)));
  });
}
