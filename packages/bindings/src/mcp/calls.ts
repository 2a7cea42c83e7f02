import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { BlobHandle, TercetError, type ToolContext, type ValueMap } from "@tercet/core";
import { toWire } from "./arguments.js";
import { lacksMethod } from "./catalog.js";
import type { Connection } from "./connection.js";
import { wellFormed } from "./content.js";
import { unmarkJson, withIntegers } from "./exact-json.js";
import { type Diagnosis, diagnose } from "./failures.js";
import { type Fields, isFields } from "../fields.js";
import { OpenCalls, type Work } from "./open-calls.js";
import { type ListName, readPages } from "./pages.js";
import { type KnownReply, type Pause, Paused, replyTo } from "./questions.js";
import { errorText, ResultReader } from "./results.js";
import { complete, type Input, pauseForInput, type Request } from "./rounds.js";
import type { Secrets } from "./secrets.js";
import type { Settings } from "./settings.js";

const lostMessage =
  "The call ended while it waited for the answer, as its connection or process did. " +
  "Approve to make it again with that answer, which repeats whatever it did before it asked.";

type Answered = [result: Fields, connection: Connection];

/** What calls need of their server. */
export interface CallTarget {
  readonly name: string;
  readonly settings: Settings;
  readonly secrets: Secrets;
  /** A usable connection. Fails with `server_unavailable`. */
  connection(signal: AbortSignal): Promise<Connection>;
}

/** A server that speaks both protocols may have tools that work in only one, and then says so in words of its own. */
function protocolHint(message: string, { ownership, modern }: Connection): string | undefined {
  const blamesProtocol = /\b2026-07-28 (connection|protocol)|MCP 2026-07-28|io\.modelcontextprotocol\/tasks/.test(
    message,
  );
  if (ownership === undefined || !blamesProtocol) return undefined;
  return `this tool may need "protocol": "${modern ? "2025" : "2026"}" in its server's settings`;
}

/** Makes a script's calls to one server, and turns the replies into values, errors and questions. */
export class Calls {
  readonly open: OpenCalls;
  readonly #target: CallTarget;

  constructor(target: CallTarget) {
    this.#target = target;
    this.open = new OpenCalls(target.settings.timeout, (text) => target.secrets.redact(text));
  }

  async tool(tool: ToolDefinition, args: ValueMap, context: ToolContext, form: "value" | "envelope"): Promise<unknown> {
    const params = { name: tool.name, arguments: await this.#toWire(args, context) };
    const [given, connection] = await this.#send({ method: "tools/call", params, tool }, context);
    const result = wellFormed(given);
    const reader = this.#reader(connection, context);
    if (form === "envelope") {
      const envelope = await reader.envelope(result);
      return result.isError === true ? this.#redacted(envelope) : envelope;
    }
    const flatName = `tools.${`mcp__${this.#target.name}__${tool.name}`.replace(/\W/g, "_")}`;
    if (result.isError !== true) return reader.value(result, tool, flatName);
    const message = this.#target.secrets.redact(unmarkJson(errorText(result)));
    const error = new TercetError("tool_error", message, { hint: protocolHint(message, connection) });
    throw Object.assign(error, this.#dataField(result.structuredContent));
  }

  /** A request that only reads, such as `resources/read`. */
  async read(method: string, args: ValueMap, context: ToolContext): Promise<[Fields, ResultReader]> {
    const [result, connection] = await this.#send({ method, params: await this.#toWire(args, context) }, context);
    return [result, this.#reader(connection, context)];
  }

  /** Every item of a list. A server that lacks the list has none. */
  async list(name: ListName, context: ToolContext): Promise<Fields[]> {
    const work =
      (connection: Connection): Work =>
      async (options) => {
        const { items, problems } = await readPages(connection, name, options).catch((error: unknown) =>
          lacksMethod(error) ? { items: [], problems: [] } : Promise.reject(error),
        );
        for (const problem of problems) context.warn({ code: "tool_list", message: this.describe(problem) });
        return { items };
      };
    const [{ items }] = await this.#attempt(work, true, context);
    return items as Fields[];
  }

  /** Cut only after redaction, which would miss half a secret. */
  describe(problem: string): string {
    return `the MCP server "${this.#target.name}" ${this.#target.secrets.redact(problem).slice(0, 1_000)}`;
  }

  /** Sends a request, or goes on with it from the pause that the context has an answer to. */
  async #send(request: Request, context: ToolContext): Promise<Answered> {
    const { tool } = request;
    const isRead =
      tool === undefined || (this.#target.settings.trust === true && tool.annotations?.readOnlyHint === true);
    const send = (input?: Input, known?: KnownReply) =>
      this.#attempt((connection) => (options) => complete(connection, request, options, input), isRead, context, known);
    const pause = context.answer?.state as Pause | undefined;
    if (pause === undefined) return send();
    const reply = await replyTo(pause, context);
    if (pause.kind === "input") {
      const input = { ...pause, replies: { ...pause.replies, [pause.key]: reply } };
      pauseForInput(pause.asks, input);
      return send(input);
    }
    if (pause.kind === "open" || pause.kind === "queued") {
      const parked = await this.open.resume(context, reply);
      if (parked !== undefined) {
        const { result, connection } = parked;
        return [await result.catch((error: unknown) => this.#fail(error, isRead, connection, context)), connection];
      }
    }
    if (reply.action !== "accept") {
      const declined = new TercetError("denied", this.describe("needed a person's answer, and it was declined"));
      throw Object.assign(declined, pause.kind !== "visit" && !isRead && { outcome: "unknown" });
    }
    if (pause.kind === "lost") return send(undefined, pause.known);
    if (pause.kind === "visit") {
      const [ask, ...rest] = pause.rest;
      if (ask !== undefined) throw new Paused({ kind: "visit", ask, rest });
      return send();
    }
    const known = pause.kind === "open" ? { ask: pause.ask, reply } : undefined;
    if (isRead) return send(undefined, known);
    throw new Paused({ kind: "lost", ask: { message: lostMessage }, known });
  }

  /** Tries once more on a new connection if the server surely did nothing. */
  async #attempt(
    workOn: (connection: Connection) => Work,
    isRead: boolean,
    context: ToolContext,
    known?: KnownReply,
  ): Promise<Answered> {
    for (let first = true; ; first = false) {
      const connection = await this.#target.connection(context.signal);
      try {
        return [await this.open.start(connection, context, workOn(connection), known), connection];
      } catch (error) {
        const { kind } = diagnose(error);
        const didNothing = !context.signal.aborted && (kind === "expired" || kind === "unsent");
        if (didNothing) connection.retire();
        if (!didNothing || !first) this.#fail(error, isRead, connection, context);
      }
    }
  }

  #fail(error: unknown, isRead: boolean, connection: Connection, { signal }: ToolContext): never {
    signal.throwIfAborted();
    if (!(error instanceof Paused)) throw this.#callError(diagnose(error), isRead, connection);
    if (this.#target.settings.elicitation === false) {
      throw new TercetError("tool_error", this.describe(`needs an answer, and elicitation is off: ${error.message}`));
    }
    error.question.message = this.#target.secrets.redact(error.question.message);
    throw error;
  }

  #callError({ kind, message, status, rpc }: Diagnosis, isRead: boolean, connection: Connection): Error {
    const detail = rpc?.data == null ? "" : `: ${unmarkJson(JSON.stringify(rpc.data))}`;
    let problem = `answered with an error: ${message}${detail}`;
    if (kind === "timeout") problem = `sent neither a result nor progress for ${this.#target.settings.timeout} ms`;
    if (kind === "unsent") problem = `could not be reached: ${message}`;
    if (kind === "lost") problem = `failed during the call: ${connection.ending ?? message}`;
    if (kind === "unreadable") problem = `took the call, but ${message}`;
    return Object.assign(
      new TercetError("tool_error", this.describe(problem), { hint: rpc && protocolHint(message, connection) }),
      status !== undefined && { status },
      rpc !== undefined && { rpcCode: rpc.code, ...this.#dataField(rpc.data) },
      (kind === "lost" || kind === "unsent") && { retryable: true },
      (kind === "lost" || kind === "timeout" || kind === "unreadable") && !isRead && { outcome: "unknown" },
    );
  }

  #dataField(data: unknown): { data?: unknown } {
    return data == null ? {} : { data: this.#redacted(withIntegers(data)) };
  }

  #toWire(args: ValueMap, context: ToolContext): Promise<Fields> {
    return toWire(args, this.#target.settings.kind !== "client", context) as Promise<Fields>;
  }

  #reader(connection: Connection, context: ToolContext): ResultReader {
    const { secrets } = this.#target;
    return new ResultReader(connection, context, (fault) =>
      context.warn({ ...fault, message: secrets.redact(fault.message) }),
    );
  }

  #redacted(value: unknown): unknown {
    if (typeof value === "string") return this.#target.secrets.redact(value);
    if (Array.isArray(value)) return value.map((item) => this.#redacted(item));
    if (!isFields(value) || value instanceof BlobHandle) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#redacted(item)]));
  }
}
