import { TercetError } from "@tercet/core";
import type { Reply } from "../model/chat.js";
import type { Ask } from "../model/client.js";
import type { CaseRecord } from "../records/records.js";

export type Request = Parameters<Ask>[0];

/** One case, run as in an evaluation, but which waits for its caller wherever it would ask a model. */
export class Episode {
  readonly #stop = new AbortController();
  readonly #ending: Promise<CaseRecord>;
  /** An arm's own loop may ask several times at once. */
  readonly #asked: { request: Request; answer(reply: Reply): void; fail(reason: unknown): void }[] = [];
  #onAsk: (() => void) | undefined;

  constructor(run: (ask: Ask, signal: AbortSignal) => Promise<CaseRecord>) {
    const { signal } = this.#stop;
    const ask: Ask = (request) =>
      new Promise((resolve, fail) => {
        signal.throwIfAborted();
        const answer = (reply: Reply): void => resolve({ ...reply, ms: 0, retries: 0, fromCache: false });
        this.#asked.push({ request, answer, fail });
        this.#onAsk?.();
      });
    this.#ending = run(ask, signal);
    this.#ending.catch(() => {});
  }

  /** What the case asks next, or its record once it has ended. */
  async next(): Promise<{ request: Request } | { record: CaseRecord }> {
    const asking = new Promise<void>((resolve) => (this.#asked.length > 0 ? resolve() : (this.#onAsk = resolve)));
    const record = await Promise.race([this.#ending, asking]);
    this.#stop.signal.throwIfAborted();
    return record ? { record } : { request: this.#asked[0]!.request };
  }

  /** Answers the request that `next` gave. */
  answer(reply: Reply): void {
    this.#asked.shift()!.answer(reply);
  }

  /** Resolves when the task has been torn down. */
  async abandon(): Promise<void> {
    const reason = new TercetError("aborted", "the episode was ended by reset() or close()");
    this.#stop.abort(reason);
    for (const { fail } of this.#asked.splice(0)) fail(reason);
    await this.#ending.catch(() => {});
  }
}
