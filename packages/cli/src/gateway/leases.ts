import { TercetError } from "@tercet/core";

type Closable = { close(): Promise<void> };
type Entry<T> = { item: T; holders: number; timer?: NodeJS.Timeout };

export type Lease<T> = { item: T; release(): void };

/** Things that are closed once nobody has held them for `idleMs`, or sooner, longest idle first, to make room. */
export class Leases<T extends Closable> {
  readonly #entries = new Map<string, Entry<T>>();
  readonly #closing = new Set<Promise<void>>();
  readonly #capacity: number;
  readonly #idleMs: number;
  readonly #onError: (error: Error) => void;
  /** Set by `drain`. */
  #onIdle: (() => void) | undefined;

  constructor(capacity: number, idleMs: number, onError: (error: Error) => void) {
    this.#capacity = capacity;
    this.#idleMs = Math.min(idleMs, 2 ** 31 - 1);
    this.#onError = onError;
  }

  peek(key: string): T | undefined {
    return this.#entries.get(key)?.item;
  }

  /** Throws `gateway_full` if it would have to make one while all are held. Release each lease once. */
  hold(key: string, make: () => T): Lease<T> {
    const entry = this.#entries.get(key) ?? this.#add(key, make);
    entry.holders++;
    clearTimeout(entry.timer);
    const release = () => {
      if (--entry.holders > 0 || this.#entries.get(key) !== entry) return;
      // The map's order is that of last use.
      this.#entries.delete(key);
      this.#entries.set(key, entry);
      entry.timer = setTimeout(() => void this.drop(key), this.#idleMs).unref();
      this.#onIdle?.();
    };
    return { item: entry.item, release };
  }

  async drop(key: string): Promise<void> {
    const entry = this.#entries.get(key);
    if (entry === undefined) return;
    this.#entries.delete(key);
    clearTimeout(entry.timer);
    this.#onIdle?.();
    const closing = entry.item.close().catch(this.#onError);
    this.#closing.add(closing);
    await closing;
    this.#closing.delete(closing);
  }

  async dropIfIdle(key: string): Promise<void> {
    if (this.#entries.get(key)?.holders === 0) await this.drop(key);
  }

  /** Closes all, once none is held. */
  async drain(): Promise<void> {
    while ([...this.#entries.values()].some(({ holders }) => holders > 0)) {
      await new Promise<void>((resolve) => (this.#onIdle = resolve));
    }
    await this.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#closing, ...[...this.#entries.keys()].map((key) => this.drop(key))]);
  }

  #add(key: string, make: () => T): Entry<T> {
    if (this.#entries.size >= this.#capacity) {
      const idle = [...this.#entries].find(([, { holders }]) => holders === 0);
      if (idle === undefined) throw new TercetError("gateway_full", `the gateway has ${this.#capacity} busy callers`);
      void this.drop(idle[0]);
    }
    const entry = { item: make(), holders: 0 };
    this.#entries.set(key, entry);
    return entry;
  }
}
