import type { IncomingMessage } from "node:http";
import { unescape } from "node:querystring";
import { TercetError, type ToolContext } from "@tercet/core";
import { canonical, cookiesIn, type Credentials, type Grant, isHeaderName, isHeaderValue } from "./credentials.js";
import { invalid } from "../fields.js";
import { prefixOf, resolved } from "./links.js";
import type { Payload } from "./payload.js";
import { headersOf, refusalOf, resultOf } from "./replies.js";
import type { Expected } from "./responses.js";
import type { OpenApiService } from "./settings.js";
import { encode, joinPairs, type Pair } from "./styles.js";
import { acceptEncoding, exchange, TooLarge } from "./transport.js";

/** A request as a script's arguments make it, before the host adds anything. */
export type Request = {
  method: string;
  base: URL;
  /** Encoded, and under `base`. It may end in a query. */
  path: string;
  /** Encoded. */
  query: Pair[];
  headers: Pair[];
  payload?: Payload;
  expected: readonly Expected[];
};

/** `url` is the address that answered, against which its links resolve. It is not for scripts, as a base may hold a key. */
export type Reply = { status: number; headers: Record<string, string>; body: unknown; url: URL };

export const forScript = ({ status, headers, body }: Reply) => ({ status, headers, body });

const maxRedirects = 5;
const redirects: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);

export const isRead = (method: string): boolean => method === "GET" || method === "HEAD" || method === "OPTIONS";

/** The origin comes from `base` alone: what a script gives is only ever set as a path or a query. */
export function urlOf({ base, path, query }: Request): URL {
  const [pathname = "", fixed = ""] = path.replace(/#.*/s, "").split(/\?(.*)/s);
  // A URL reads a backslash as a slash, and drops tabs and line breaks.
  if (/(^|\/)(\.|%2e){1,2}(;[^/]*)?(\/|$)|[\\\p{Cc}]/iu.test(pathname)) {
    throw invalid("a path cannot hold a backslash, a control character, or . or .. as a segment");
  }
  const url = new URL(base);
  url.pathname = prefixOf(base) + pathname;
  url.search = [fixed, joinPairs(query)].filter(Boolean).join("&");
  return url;
}

/** The host's parameters replace any of the same name, also in the form `name[]`. */
function withHostQuery(given: URL, { query }: Grant): URL {
  if (query.length === 0) return given;
  const taken = new Set(query.map(([name]) => canonical(name)));
  const isFree = (pair: string): boolean => {
    const name = canonical(unescape(pair.split("=")[0]!.replaceAll("+", " ")).trim());
    return pair !== "" && !taken.has(name) && !taken.has(name.replace(/\[.*/s, ""));
  };
  const url = new URL(given);
  const added = joinPairs(query.map(([name, value]) => [encode(name), encode(value)]));
  url.search = [...given.search.slice(1).split("&").filter(isFree), added].join("&");
  return url;
}

function requestHeaders({ headers, expected }: Request, grant: Grant): Map<string, Pair> {
  const accept = [...new Set(expected.map(({ type }) => type))].filter(isHeaderValue).join(", ") || "*/*";
  const defaults: Pair[] = [
    ["User-Agent", "tercet"],
    ["Accept", accept],
    ["Accept-Encoding", acceptEncoding],
  ];
  for (const [name, value] of headers) {
    if (!isHeaderName(name)) throw invalid(`${JSON.stringify(name)} is not the name of a header`);
    if (!isHeaderValue(value)) throw invalid(`the header ${name} must be one line of Latin-1 text`);
  }
  const all = new Map([...defaults, ...headers, ...grant.headers].map((pair) => [canonical(pair[0]), pair]));
  const [given, hosts] = [headers, grant.headers].map(
    (pairs) => pairs.findLast(([name]) => canonical(name) === "cookie")?.[1],
  );
  if (given !== undefined && hosts !== undefined) {
    const taken = new Set(cookiesIn(hosts).map(([name]) => name));
    const others = joinPairs(
      cookiesIn(given).filter(([name]) => !taken.has(name)),
      "; ",
    );
    all.set("cookie", ["Cookie", others === "" ? hosts : `${hosts}; ${others}`]);
  }
  return all;
}

/** Sends the requests of one API. No request leaves its base's origin, and no error or result holds a credential. */
export class Client {
  readonly #service: OpenApiService;
  readonly #credentials: Credentials;

  constructor(service: OpenApiService, credentials: Credentials) {
    this.#service = service;
    this.#credentials = credentials;
  }

  async send(request: Request, context: ToolContext): Promise<Reply> {
    const url = urlOf(request);
    const grant = await this.#credentials.grant(context.user);
    try {
      return await this.#send(request, url, grant, context);
    } catch (error) {
      // A token can be revoked before it expires.
      const { status, outcome } = error as { status?: number; outcome?: string };
      if (status !== 401 || outcome !== undefined || grant.token === undefined) throw error;
      return this.#send(request, url, await this.#credentials.grant(context.user, grant.token), context);
    }
  }

  async #send(request: Request, url: URL, grant: Grant, context: ToolContext): Promise<Reply> {
    const attempt = new Attempt(request, url, grant);
    let reply: IncomingMessage | undefined;
    try {
      reply = await attempt.finalReply(context.signal, this.#service.timeout);
      const status = reply.statusCode!;
      if (status >= 300 && status !== 304) throw await attempt.refusal(reply);
      const headers = headersOf(reply, grant);
      if (request.method === "HEAD" || status === 204 || status === 304) {
        await reply.toArray();
        return { status, headers, body: null, url: attempt.url };
      }
      const maxBytes = this.#service.maxResponseBytes ?? 1 << 30;
      return {
        status,
        headers,
        body: await resultOf(reply, request.expected, maxBytes, grant, context),
        url: attempt.url,
      };
    } catch (error) {
      reply?.destroy();
      throw attempt.failure(error);
    }
  }
}

/** One request, through its redirects. It knows whether the server may have acted. */
class Attempt {
  /** The address asked last. */
  url: URL;
  readonly #request: Request;
  readonly #grant: Grant;
  readonly #headers: Map<string, Pair>;
  readonly #label: string;
  #connected = false;
  /** The server answered by sending us to see the result. */
  #acted = false;
  #worded: Error | undefined;

  constructor(request: Request, url: URL, grant: Grant) {
    this.#request = request;
    this.url = url;
    this.#grant = grant;
    this.#headers = requestHeaders(request, grant);
    // The base may hold a key, as a webhook's does.
    this.#label = `${request.method} ${request.path.replace(/[?#].*/s, "").slice(0, 200)}`;
  }

  async finalReply(signal: AbortSignal, timeout: number | undefined): Promise<IncomingMessage> {
    let { method, payload } = this.#request;
    for (let hops = 0; ; hops++) {
      const { url } = this;
      const pairs = new Map(this.#headers);
      if (payload !== undefined) {
        // A type that is set for every request must not relabel a form or a file.
        if (payload.type !== "application/json" || !pairs.has("content-type")) {
          pairs.set("content-type", ["Content-Type", payload.type]);
        }
        pairs.set("content-length", ["Content-Length", String(payload.length)]);
      }
      const headers = Object.fromEntries(pairs.values());
      const onConnected = () => void (this.#connected = true);
      const reply = await exchange({
        method,
        url: withHostQuery(url, this.#grant),
        headers,
        payload,
        signal,
        timeout,
        onConnected,
      });
      const {
        statusCode: status = 0,
        headers: { location },
      } = reply;
      if (!redirects.has(status) || location === undefined) return reply;

      reply.destroy();
      // After a 301 the POST is made again, unlike in a browser: a GET in its place would pass for its success.
      if ((status === 303 && method !== "HEAD") || (status === 302 && method === "POST")) {
        [method, payload, this.#acted] = ["GET", undefined, true];
      }
      const next = resolved(location, url);
      if (next?.origin !== url.origin || next.username !== "" || next.password !== "") {
        const fields = { status, location: this.#grant.cleanError(location), retryable: false };
        throw this.#error(`answered ${status} with a redirect to another origin, which is never followed`, fields);
      }
      if (hops === maxRedirects)
        throw this.#error(`was redirected over ${maxRedirects} times`, { status, retryable: false });
      this.url = next;
    }
  }

  async refusal(reply: IncomingMessage): Promise<Error> {
    const status = reply.statusCode!;
    const { text, ...fields } = await refusalOf(reply, this.#grant);
    const summary = `answered ${status} ${reply.statusMessage ?? ""}`.trim();
    // A gateway that gave up does not know what the server behind it did.
    const doubtful = status === 502 || status === 504;
    return this.#error(text === "" ? summary : `${summary}: ${text}`, { status, ...fields }, doubtful);
  }

  failure(error: unknown): Error {
    if (error === this.#worded) return this.#worded!;
    if (error instanceof TooLarge) return this.#error(`was sent, but ${error.message}`, { retryable: false }, true);
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = message || String(code);
    if (this.#connected)
      return this.#error(`was cut off: ${reason}`, { retryable: !(error instanceof TercetError) }, true);
    return this.#error(`could not be sent: ${reason}`, {
      retryable: /^E(CONN|TIMEDOUT|AI_AGAIN|.*UNREACH)/.test(code ?? ""),
    });
  }

  #error(problem: string, fields: object, doubtful = false): Error {
    const unknown = (doubtful || this.#acted) && !isRead(this.#request.method);
    const message = `${this.#label} ${this.#grant.cleanError(problem)}`;
    const hint = unknown ? "it may have taken effect; read the current state before you repeat it" : undefined;
    return (this.#worded = Object.assign(
      new TercetError("tool_error", message, { hint }),
      fields,
      unknown && { outcome: "unknown" },
    ));
  }
}
