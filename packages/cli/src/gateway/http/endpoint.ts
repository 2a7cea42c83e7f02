import { createHash, randomUUID } from "node:crypto";
import {
  CLIENT_INFO_META_KEY,
  createMcpHandler,
  isInitializeRequest,
  isJsonContentType,
  isLegacyRequest,
  type McpHttpHandler,
  PARSE_ERROR,
  WebStandardStreamableHTTPServerTransport as SessionTransport,
} from "@modelcontextprotocol/server";
import { defaultIdleMs, maxCallers } from "../callers.js";
import { Leases } from "../leases.js";
import type { McpServers, Connection } from "../mcp-server.js";
import type { HttpOptions } from "../options.js";
import { refusal } from "./refusal.js";
import type { Traffic } from "./traffic.js";

/** A request that has passed the checks on its headers. */
export type Visit = {
  /** The scope that its token names, whose traffic is already counted. Undefined without authentication. */
  owner: string | undefined;
  /** What its traffic counts under while it has no caller. */
  peer: string;
  /** Resolves when the response has ended, or the client has left. */
  ended: Promise<unknown>;
};

type Session = { owner: string | undefined; scope: string; transport: SessionTransport; close(): Promise<void> };

/** How the scope of a session with no token and no name begins. Only that session can reach it. */
const anonymous = "session:";

const shortDigest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/**
 * The MCP endpoint. The 2026 protocol has no sessions. The 2025 protocol gets them, because without one a form cannot
 * reach its client, and neither can a cancellation reach its call.
 */
export class Endpoint {
  readonly #servers: McpServers;
  readonly #traffic: Traffic;
  readonly #sessions: Leases<Session>;
  readonly #modern: McpHttpHandler;
  readonly #connections = new WeakMap<object, Connection>();

  constructor(servers: McpServers, traffic: Traffic, { idleMs = defaultIdleMs }: HttpOptions) {
    this.#servers = servers;
    this.#traffic = traffic;
    this.#sessions = new Leases(maxCallers, idleMs, servers.onError);
    // A stream from the start keeps a long call alive through proxies and clients that give up on silence.
    this.#modern = createMcpHandler(
      ({ requestInfo }) => servers.create(this.#connections.get(requestInfo as Request) as Connection),
      {
        legacy: "reject",
        responseMode: "sse",
        maxSubscriptions: maxCallers,
      },
    );
    const { notify } = this.#modern;
    servers.announcers.add(() => (notify.toolsChanged(), notify.resourcesChanged(), notify.promptsChanged()));
  }

  async fetch(request: Request, visit: Visit): Promise<Response> {
    const parsedBody = request.method === "POST" ? await bodyOf(request) : undefined;
    if (parsedBody instanceof Response) return (await this.#admit(visit, undefined)) ?? parsedBody;
    const query = new URL(request.url).searchParams;
    const codemode = query.get("codemode");
    const passthrough = codemode === null ? undefined : codemode === "false";
    const name = query.get("caller");
    const named =
      visit.owner ?? (name ? `caller:${/^[\w.-]{1,64}$/.test(name) ? name : shortDigest(name)}` : undefined);

    if (!(await isLegacyRequest(request, parsedBody))) {
      const scope = named ?? `client:${shortDigest(clientNameIn(parsedBody))}`;
      const { method, params } = (parsedBody ?? {}) as { method?: unknown; params?: { name?: unknown } };
      const sole = { method, name: params?.name, toolsChanged: this.#modern.notify.toolsChanged };
      this.#connections.set(request, { scope, era: "modern", passthrough, request: sole });
      return (await this.#admit(visit, scope)) ?? this.#modern.fetch(request, { parsedBody });
    }
    if (isInitializeRequest(parsedBody)) {
      const connection: Connection = { scope: named ?? anonymous + randomUUID(), era: "legacy", passthrough };
      return (await this.#admit(visit, named)) ?? this.#openSession(request, parsedBody, visit, connection);
    }
    const id = request.headers.get("mcp-session-id");
    const session = this.#sessions.peek(id ?? "");
    if (id === null || session === undefined || session.owner !== visit.owner) {
      const [status, problem] =
        id === null ? [400, "Send initialize first, then its Mcp-Session-Id"] : [404, "Session not found"];
      return (await this.#admit(visit, undefined)) ?? refusal(status, problem);
    }
    void visit.ended.then(this.#sessions.hold(id, () => session).release);
    return (await this.#admit(visit, session.scope)) ?? session.transport.handleRequest(request, { parsedBody });
  }

  async close(): Promise<void> {
    await Promise.all([this.#modern.close(), this.#sessions.close()]);
  }

  #admit({ owner, peer, ended }: Visit, scope: string | undefined): Promise<Response | undefined> | undefined {
    return owner === undefined ? this.#traffic.admit(scope ?? peer, ended) : undefined;
  }

  async #openSession(
    request: Request,
    parsedBody: unknown,
    { owner, ended }: Visit,
    connection: Connection,
  ): Promise<Response> {
    const id = randomUUID();
    const drop = () => this.#sessions.drop(id);
    const transport = new SessionTransport({ sessionIdGenerator: () => id, onsessionclosed: drop });
    const server = await this.#servers.create(connection);
    const close = async () => {
      await server.close();
      if (connection.scope.startsWith(anonymous)) await this.#servers.end(connection.scope);
    };
    const session = { owner, scope: connection.scope, transport, close };
    await server.connect(transport);
    try {
      void ended.then(this.#sessions.hold(id, () => session).release);
    } catch (error) {
      await close();
      throw error;
    }
    const response = await transport.handleRequest(request, { parsedBody });
    if (transport.sessionId === undefined) await drop();
    return response;
  }
}

/** A page can post plain text to any address without asking, but not JSON. */
async function bodyOf(request: Request): Promise<unknown> {
  if (!isJsonContentType(request.headers.get("content-type")))
    return refusal(415, "The Content-Type must be application/json");
  const body: unknown = await request.json().catch(() => refusal(400, "The body is not JSON", {}, PARSE_ERROR));
  // Batches left the protocol in June 2025, and one would count as a single request.
  return Array.isArray(body) && body.length > 16 ? refusal(400, "A batch holds at most 16 messages") : body;
}

function clientNameIn(body: unknown): string {
  const meta = (body as { params?: { _meta?: Record<string, { name?: unknown }> } })?.params?._meta;
  const name = meta?.[CLIENT_INFO_META_KEY]?.name;
  return typeof name === "string" ? name : "";
}
