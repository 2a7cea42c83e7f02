import type { RequestOptions } from "@modelcontextprotocol/client";
import type { ToolContext } from "@tercet/core";
import type { Connection, ServerQuestion } from "./connection.js";
import { foreverMs, later } from "./deadline.js";
import type { Fields } from "../fields.js";
import { type KnownReply, Paused } from "./questions.js";

/** A call whose run is paused is cancelled after this long. */
const maxParkedMs = 60 * 60 * 1_000;
/** How long a question waits for calls to end, when any of several may have caused it. */
const attributionMs = 5_000;

const queuedMessage =
  "The server waits for the answer to another call's question. Approve to keep waiting for this call.";

/** `causes` are the calls that may have caused it: those that were open when it came. */
type Asked = ServerQuestion & { causes: OpenCall[]; reply(reply: Fields): void; overdue?: boolean };

export type Work = (
  options: RequestOptions & Required<Pick<RequestOptions, "signal" | "onprogress">>,
) => Promise<Fields>;

/** A call that the server has not answered yet. It outlives a pause of its run. */
class OpenCall {
  readonly key: string;
  readonly connection: Connection;
  readonly stop = new AbortController();
  /** Of the run that waits for it now, or did last. */
  context: ToolContext;
  result!: Promise<Fields>;
  ended = false;
  asked: Asked | undefined;
  known: KnownReply | undefined;
  /** Set while a run waits for it. */
  waiter: { pause(paused: Paused): void; silence: NodeJS.Timeout } | undefined;
  unpark: (() => void) | undefined;

  constructor(connection: Connection, context: ToolContext) {
    this.key = context.idempotencyKey;
    this.connection = connection;
    this.context = context;
  }
}

/**
 * One server's calls in flight. A 2025 server asks its question while the call is open, so the call is parked here for
 * as long as its run is paused.
 */
export class OpenCalls {
  readonly #timeoutMs: number;
  readonly #redact: (text: string) => string;
  readonly #calls = new Map<number, OpenCall>();
  /** Questions that no call has been given yet, oldest first. */
  #asked: Asked[] = [];
  #serial = 0;

  constructor(timeoutMs: number, redact: (text: string) => string) {
    this.#timeoutMs = timeoutMs;
    this.#redact = redact;
  }

  get size(): number {
    return this.#calls.size;
  }

  /** Gives the result of `work`, or throws `Paused`. */
  start(connection: Connection, context: ToolContext, work: Work, known?: KnownReply): Promise<Fields> {
    const id = ++this.#serial;
    const call = Object.assign(new OpenCall(connection, context), { known });
    this.#calls.set(id, call);
    const options: Parameters<Work>[0] = {
      signal: call.stop.signal,
      timeout: foreverMs,
      // It never reaches the server. A connection of ours uses it to tell which call a question is about.
      relatedRequestId: connection.ownership && id,
      onprogress: ({ progress, total, message }) => {
        call.waiter?.silence.refresh();
        call.context.progress({ progress, total, message: message && this.#redact(message) });
      },
    };
    call.result = connection
      .using(() => work(options))
      .finally(() => {
        call.ended = true;
        if (call.asked !== undefined) call.asked.reply({ action: "cancel" });
        this.#attribute();
      });
    return this.#wait(id, call);
  }

  /** Goes on with a parked call. Undefined if it is not here, or its connection ended before its result came. */
  async resume(
    context: ToolContext,
    reply: Fields,
  ): Promise<{ result: Promise<Fields>; connection: Connection } | undefined> {
    const [id, call] = [...this.#calls].find(([, each]) => each.unpark && each.key === context.idempotencyKey) ?? [];
    if (id === undefined || call === undefined) return undefined;
    const { asked, connection } = call;
    call.unpark!();
    Object.assign(call, { context, asked: undefined, unpark: undefined });
    if (call.ended && !connection.usable && !(await call.result.then(Boolean, () => false))) {
      this.#calls.delete(id);
      return undefined;
    }
    if (asked !== undefined && (call.ended || asked.signal.aborted)) {
      context.warn({
        code: "question_expired",
        message: "the server stopped waiting before its question was answered",
      });
    }
    asked?.reply(reply);
    if (asked === undefined && reply.action !== "accept") call.stop.abort(new Error("it was cancelled by a person"));
    return { result: this.#wait(id, call), connection };
  }

  close(): void {
    for (const call of this.#calls.values()) if (call.unpark) call.stop.abort(new Error("its binding was closed"));
  }

  ask(connection: Connection, question: ServerQuestion): Promise<Fields> {
    return new Promise((reply) => {
      const own = question.during === undefined ? undefined : this.#calls.get(Number(question.during));
      const open = [...this.#calls.values()].filter((call) => call.connection === connection && !call.ended);
      // A call that waits for an answer is taken not to ask more, unless no other could have.
      const free = open.filter((call) => call.asked === undefined || call.asked.signal.aborted);
      const asked: Asked = { ...question, causes: own ? [own] : free.length > 0 ? free : open, reply };
      this.#asked.push(asked);
      later(attributionMs, () => {
        asked.overdue = true;
        this.#attribute();
      });
      this.#attribute();
    });
  }

  async #wait(id: number, call: OpenCall): Promise<Fields> {
    const { signal } = call.context;
    const cancel = () => call.stop.abort(signal.reason);
    const timedOut = () => call.stop.abort(Object.assign(new Error("Request timed out"), { code: "REQUEST_TIMEOUT" }));
    const silence = setTimeout(timedOut, this.#timeoutMs);
    signal.addEventListener("abort", cancel);
    if (signal.aborted) cancel();
    try {
      return await new Promise((resolve, reject) => {
        call.result.then(resolve, (error) => reject(call.stop.signal.reason ?? error));
        const pause = (paused: Paused) => {
          call.waiter = undefined;
          call.unpark = later(maxParkedMs, () => {
            this.#calls.delete(id);
            call.stop.abort(new Error("nobody answered its question"));
          });
          reject(paused);
        };
        call.waiter = { pause, silence };
        if (this.#asked.length > 0) this.#attribute();
      });
    } finally {
      call.waiter = undefined;
      clearTimeout(silence);
      signal.removeEventListener("abort", cancel);
      if (call.unpark === undefined) this.#calls.delete(id);
    }
  }

  /** Gives each question to a call. Over stdio and legacy SSE, nothing in a question says which call caused it. */
  #attribute(): void {
    this.#asked = this.#asked.filter(({ signal }) => !signal.aborted);
    for (const asked of this.#asked) {
      const suspects = asked.causes.filter(({ ended }) => !ended);
      const waiting = suspects.filter(({ waiter }) => waiter !== undefined);
      const questions = this.#asked.filter(({ causes }) => causes.some((call) => waiting.includes(call))).length;
      const oneScope = suspects.every(({ context }) => context.scope === suspects[0]?.context.scope);
      // A parked call that asks once more does so when its run resumes.
      if (waiting.length === 0 && suspects.length > 0) continue;
      if (!asked.overdue && (!oneScope || waiting.length > questions)) continue;
      this.#asked = this.#asked.filter((other) => other !== asked);
      if (waiting[0] !== undefined && oneScope) this.#give(asked, waiting[0], waiting.slice(questions));
      else dismiss(asked, waiting);
    }
  }

  /** A run pauses only once none of its calls is in flight, and the server may not get to the `others` until it has a reply. */
  #give(asked: Asked, call: OpenCall, others: OpenCall[]): void {
    const { known } = call;
    call.known = undefined;
    if (known !== undefined && JSON.stringify(known.ask) === JSON.stringify(asked.params))
      return asked.reply(known.reply);
    call.asked = asked;
    const doubt = others.length > 0 ? "The server does not say which of its waiting calls this is about." : undefined;
    call.waiter?.pause(new Paused({ kind: "open", ask: asked.params }, doubt));
    for (const other of others) other.waiter?.pause(new Paused({ kind: "queued", ask: { message: queuedMessage } }));
  }
}

/** One user's question must not be shown to another. */
function dismiss(asked: Asked, suspects: OpenCall[]): void {
  asked.reply({ action: "cancel" });
  for (const { context } of suspects) {
    context.warn({
      code: "question_unanswered",
      message: "the server asked a question while it had calls from several scopes, so the question was dismissed",
      hint: "if this call failed for it, make it again",
    });
  }
}
