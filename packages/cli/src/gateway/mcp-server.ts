import manifest from "#manifest" with { type: "json" };
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  isInputRequiredResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { type Sandbox, TercetError } from "@tercet/core";
import { faultText, shorten } from "../terminal/format.js";
import { Approvals } from "./approvals.js";
import { type Caller, Callers } from "./callers.js";
import { textResult } from "./content.js";
import type { Exchange } from "./exchange.js";
import type { ServeOptions } from "./options.js";
import { inTime } from "./patience.js";
import { definitionOf } from "./plain-tools.js";
import { reportProgress } from "./progress.js";
import { Prompts } from "./prompts.js";
import { Resources } from "./resources.js";
import { Tools, type ToolsView } from "./tools.js";
import { Unanswered } from "./unanswered.js";

/** A handshake waits no longer than this for servers that are still starting. */
const instructionsPatienceMs = 3_000;
/** Of one server. Clients put them before the model in every conversation. */
const maxInstructionsLength = 8_000;

const changing = { listChanged: true };
const capabilities = { tools: changing, resources: changing, prompts: changing, completions: {} };

/** Whom one protocol instance serves, and how. */
export type Connection = {
  scope: string;
  era: "legacy" | "modern";
  /** Overrides the gateway's setting. */
  passthrough?: boolean;
  /** For an instance that does not outlive its request, and so cannot announce changes itself. */
  request?: { method: unknown; name: unknown; toolsChanged(): void };
};

/** Makes protocol instances: one for a connection or a session, and in the 2026 protocol on HTTP, one for a request. */
export class McpServers {
  readonly onError: (error: Error) => void;
  /** Each tells some clients to ask for every list again. */
  readonly announcers = new Set<() => void>();
  readonly #callers: Callers;
  readonly #approvals: Approvals;
  readonly #tools: Tools;
  readonly #resources: Resources;
  readonly #prompts: Prompts;

  constructor(sandbox: Sandbox, options: ServeOptions) {
    this.onError = (error) => options.onError?.(error);
    this.#callers = new Callers(sandbox, options, this.onError);
    this.#approvals = new Approvals(this.#callers, new Unanswered(options.requestsDirectory));
    this.#tools = new Tools(this.#approvals);
    this.#resources = new Resources(this.#approvals);
    this.#prompts = new Prompts(this.#approvals, this.#resources);
  }

  async create(connection: Connection): Promise<McpServer> {
    const { scope, passthrough, request } = connection;
    const greets = request === undefined || request.method === "server/discover";
    const instructions = greets ? await inTime(this.#callers.lend(scope, instructionsOf), instructionsPatienceMs) : "";
    const instance = new McpServer(
      { name: "tercet", version: manifest.version },
      { capabilities, instructions: instructions || undefined, requestState: { verify: this.#approvals.verify } },
    );
    const { server } = instance;
    const changed = request?.toolsChanged ?? (() => void server.sendToolListChanged().catch(() => {}));
    const view = { passthrough, changed };
    if (request?.method === "tools/call") await this.#declareHeaders(instance, scope, view, String(request.name));
    this.#handle(server, connection, view);
    if (request === undefined) this.#announceThrough(server);
    return instance;
  }

  /** New requests go to `sandbox`. Resolves when those that use the one before it have ended. */
  replace(sandbox: Sandbox, options: ServeOptions): Promise<void> {
    const drained = this.#callers.replace(sandbox, options);
    for (const announce of this.announcers) announce();
    return drained;
  }

  /** Says that nobody can have this scope again. */
  end(scope: string): Promise<void> {
    return this.#callers.end(scope);
  }

  close(): Promise<void> {
    return this.#callers.close();
  }

  #handle(server: Server, connection: Connection, view: ToolsView): void {
    const lend = <T>(work: (caller: Caller) => Promise<T>) =>
      this.#callers.lend(connection.scope, work).catch((error: unknown) => {
        throw this.#protocolError(error);
      });
    const exchange = <T>(
      context: ServerContext,
      name: string,
      args: Exchange["args"],
      work: (made: Exchange) => Promise<T>,
    ) => {
      const { mcpReq: request, http } = context;
      const { onEvent, stop } = reportProgress(request);
      const controls = { signal: request.signal, onEvent };
      // In the 2025 protocol a lost connection cancels nothing, but the answer has nowhere to go.
      const isAwaited = () => !request.signal.aborted && !http?.req?.signal.aborted;
      return lend((caller) => {
        const elicitation = elicitationOf(server, connection, request, caller.settings);
        return work({ caller, name, args, request, elicitation, controls, isAwaited }).catch((error: unknown) => {
          throw request.signal.aborted ? new ProtocolError(ProtocolErrorCode.InternalError, "cancelled") : error;
        });
      }).finally(stop);
    };
    const [tools, resources, prompts] = [this.#tools, this.#resources, this.#prompts];
    server.setRequestHandler("tools/list", ({ params }) => lend((caller) => tools.list(caller, view, params?.cursor)));
    server.setRequestHandler("tools/call", async ({ params }, context) => {
      const answer = await exchange(context, params.name, params.arguments ?? {}, (made) =>
        tools.call(made, view).catch((error: unknown) => {
          if (error instanceof TercetError) return textResult(this.#protocolError(error).message, true);
          throw error;
        }),
      );
      return isInputRequiredResult(answer) ? answer : server.projectCallToolResult(answer, undefined);
    });
    server.setRequestHandler("resources/list", ({ params }) =>
      lend((caller) => resources.list(caller, params?.cursor)),
    );
    server.setRequestHandler("resources/templates/list", ({ params }) =>
      lend((caller) => resources.templates(caller, params?.cursor)),
    );
    server.setRequestHandler("resources/read", ({ method, params: { uri } }, context) =>
      exchange(context, method, { uri }, (made) => resources.read(made, uri)),
    );
    server.setRequestHandler("prompts/list", ({ params }) => lend((caller) => prompts.list(caller, params?.cursor)));
    server.setRequestHandler("prompts/get", ({ method, params }, context) =>
      exchange(context, method, { name: params.name, arguments: params.arguments }, (made) =>
        prompts.get(made, params),
      ),
    );
    server.setRequestHandler("completion/complete", ({ params }) => lend((caller) => prompts.complete(caller, params)));
  }

  /** What a caller is told of a failure. */
  #protocolError(error: unknown): ProtocolError {
    if (error instanceof ProtocolError) return error;
    const isCoded = error instanceof TercetError;
    // A full or damaged journal is for whoever runs the gateway to mend.
    if (!isCoded || error.code.startsWith("journal_")) this.onError(error as Error);
    const message = isCoded ? faultText(error) : "the gateway failed; its log has the cause";
    return new ProtocolError(ProtocolErrorCode.InternalError, message);
  }

  /** The SDK holds `Mcp-Param` headers to a call's arguments, but only for a tool that is registered with it. */
  async #declareHeaders(instance: McpServer, scope: string, view: ToolsView, name: string): Promise<void> {
    const found = await this.#callers.lend(scope, (caller) => this.#tools.find(caller, view, name));
    if (found === undefined) return;
    const { inputSchema } = await definitionOf(found);
    const jsonSchema = { input: () => inputSchema, output: () => inputSchema };
    const standard = { version: 1, vendor: "tercet", validate: (value: unknown) => ({ value }), jsonSchema } as const;
    // The handler of `tools/call` is ours, so this one is never called.
    instance.registerTool(name, { inputSchema: { "~standard": standard } }, () => ({ content: [] }));
  }

  #announceThrough(server: Server): void {
    const announce = () =>
      void Promise.allSettled([
        server.sendToolListChanged(),
        server.sendResourceListChanged(),
        server.sendPromptListChanged(),
      ]);
    this.announcers.add(announce);
    server.onclose = () => this.announcers.delete(announce);
  }
}

/** What the servers that this caller can see say of their own use. */
async function instructionsOf({ scope }: Caller): Promise<string> {
  const { tools, namespaces } = await scope.catalog();
  const visible = new Set(tools.map(({ namespace }) => namespace));
  return namespaces
    .filter(({ name, instructions }) => instructions && visible.has(name))
    .map(({ name, instructions }) => `## ${name}\n\n${shorten(instructions!.trim(), maxInstructionsLength)}`)
    .join("\n\n");
}

function elicitationOf(
  server: Server,
  { era }: Connection,
  { envelope }: ServerContext["mcpReq"],
  settings: ServeOptions,
): Exchange["elicitation"] {
  const claimed = (envelope as Record<string, ClientCapabilities | undefined>)?.[CLIENT_CAPABILITIES_META_KEY];
  const offered = (era === "modern" ? claimed : server.getClientCapabilities())?.elicitation;
  const modes = settings.elicitation === false ? undefined : offered;
  // An empty capability means forms, as it did before there were modes.
  const form = modes !== undefined && (modes.form !== undefined || modes.url === undefined);
  return { via: era === "modern" ? "result" : "request", form, url: modes?.url !== undefined };
}
