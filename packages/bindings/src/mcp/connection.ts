import type { Client, RequestOptions, Transport } from "@modelcontextprotocol/client";
import { type Fields, fieldsOf } from "../fields.js";
import { duringKey, type RequestId } from "./messages.js";
import type { McpClient } from "./settings.js";

/** A result schema for either SDK that takes anything, so that one odd tool or block does not void the rest. */
const anyResult = {
  safeParse: (data: unknown) => ({ success: true, data }),
  "~standard": { version: 1 as const, vendor: "tercet", validate: (value: unknown) => ({ value: value as Fields }) },
};

const methodNotFoundCode = -32_601;

export type ListKind = "tools" | "resources" | "prompts";

/** A 2025 server's question, which it sends as a request of its own while one of ours is open. */
export type ServerQuestion = {
  params: Fields;
  /** The `relatedRequestId` of that request of ours, where the transport shows which it is. */
  during: RequestId | undefined;
  /** Fires when the server no longer waits for the reply. */
  signal: AbortSignal;
};

/** What we know about a connection that we opened. */
export interface Ownership {
  /** Says why the connection ended. */
  ending?(): string | undefined;
  close(): Promise<void>;
}

/** One connected client, until its transport ends or it is retired. */
export class Connection {
  readonly client: Client;
  /** Absent for the user's client, which rounds large integers and answers the server's questions itself. */
  readonly ownership: Ownership | undefined;
  /** Called when the server says that a list changed. */
  onchange: ((kind: ListKind) => void) | undefined;
  onquestion: ((question: ServerQuestion) => Promise<Fields>) | undefined;

  readonly #transport: Transport;
  readonly #unhook: () => void;
  readonly #closed = new AbortController();
  /** By `relatedRequestId`, the id that the SDK gave to a request in flight. */
  readonly #sentAs = new Map<RequestId, RequestId>();
  #inFlight = 0;
  #retired = false;
  #closing: Promise<void> | undefined;

  constructor(connected: McpClient, ownership?: Ownership) {
    this.client = connected as Client;
    this.ownership = ownership;
    const transport = this.client.transport;
    if (transport === undefined) throw new Error(ownership?.ending?.() ?? "its client is not connected");
    this.#transport = transport;
    // A client has one handler for each notification, and that one may be the user's.
    const deliver = transport.onmessage;
    const observe: Transport["onmessage"] = (message, extra) => {
      const kind =
        "method" in message && /^notifications\/(tools|resources|prompts)\/list_changed$/.exec(message.method);
      if (kind) this.onchange?.(kind[1] as ListKind);
      deliver?.(message, extra);
    };
    transport.onmessage = observe;
    this.#unhook = () => {
      if (transport.onmessage === observe) transport.onmessage = deliver;
    };
    if (ownership !== undefined) this.#takeQuestions();
  }

  get usable(): boolean {
    return !this.#retired && this.client.transport === this.#transport && this.ending === undefined;
  }

  get ending(): string | undefined {
    return this.ownership?.ending?.();
  }

  /** True for the 2026 protocol, which a 1.x client does not know. */
  get modern(): boolean {
    return this.client.getProtocolEra?.() === "modern";
  }

  /** True for the 2026 protocol over HTTP. */
  get repeatsParams(): boolean {
    return this.modern && !("pid" in this.#transport);
  }

  announces(kind: ListKind): boolean {
    return this.client.getServerCapabilities()?.[kind]?.listChanged === true;
  }

  /** The 2026 protocol sends changes only to subscribers. A server that refuses the subscription is still usable. */
  async subscribe(timeout: number): Promise<void> {
    const kinds = (["tools", "resources", "prompts"] as const).filter((kind) => this.announces(kind));
    if (!this.modern || kinds.length === 0) return;
    const filter = Object.fromEntries(kinds.map((kind) => [`${kind}ListChanged`, true]));
    await this.client.listen(filter, { timeout, signal: this.#closed.signal }).then(
      (subscription) => void subscription.closed.then(() => this.retire()),
      () => {},
    );
  }

  async request(method: string, params: Fields, options: RequestOptions): Promise<Fields> {
    try {
      const result = (await this.using(() => this.client.request({ method, params }, anyResult, options))) as Fields;
      if (this.ownership !== undefined && result.resultType === "complete") delete result.resultType;
      return result;
    } finally {
      if (options.relatedRequestId !== undefined) this.#sentAs.delete(options.relatedRequestId);
    }
  }

  /** Keeps a retired connection open until `work` has ended. */
  async using<T>(work: () => Promise<T>): Promise<T> {
    this.#inFlight++;
    try {
      return await work();
    } finally {
      if (--this.#inFlight === 0 && this.#retired) void this.close();
    }
  }

  /** Takes no more calls, and closes when those in flight have ended. */
  retire(): void {
    this.#retired = true;
    if (this.#inFlight === 0) void this.close();
  }

  close(): Promise<void> {
    this.#retired = true;
    this.onchange = undefined;
    this.#unhook();
    this.#closed.abort();
    return (this.#closing ??= Promise.resolve(this.ownership?.close()).catch(() => {}));
  }

  #takeQuestions(): void {
    const send = this.#transport.send.bind(this.#transport);
    this.#transport.send = (message, options) => {
      const related = options?.relatedRequestId;
      if (related !== undefined && "method" in message && "id" in message) this.#sentAs.set(related, message.id);
      return send(message, options);
    };
    // The SDK would refuse a form that strays from its schema before a registered handler saw it.
    this.client.fallbackRequestHandler = async ({ method, params }, { mcpReq: { signal } }) => {
      if (method !== "elicitation/create" || this.onquestion === undefined) {
        throw Object.assign(new Error("Method not found"), { code: methodNotFoundCode });
      }
      const { _meta, ...asked } = fieldsOf(params);
      const during = [...this.#sentAs].find(([, id]) => id === fieldsOf(_meta)[duringKey])?.[0];
      return this.onquestion({ params: asked, during, signal });
    };
  }
}
