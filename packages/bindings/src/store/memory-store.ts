import { TercetError, type Value, type ValueMap } from "@tercet/core";
import { decode, encode } from "@tercet/core/runtime";
import { checkRoom, quoteKey, type StoreLimits } from "./limits.js";

/** One scope's values. They are kept encoded, so nobody can change one in place. The sandbox pins their blobs. */
export class MemoryStore {
  bytes = 0;
  readonly #entries = new Map<string, Uint8Array>();
  readonly #limits: StoreLimits;

  constructor(limits: StoreLimits) {
    this.#limits = limits;
  }

  read(keys: readonly string[] | null): { values: ValueMap } {
    const found = (keys ?? [...this.#entries.keys()]).flatMap((key) => {
      const entry = this.#entries.get(key);
      return entry ? [decode(entry) as [string, Value]] : [];
    });
    return { values: Object.fromEntries(found) };
  }

  /** It may grow by `roomBytes`. */
  write(key: string, value: Value | undefined, roomBytes: number): void {
    const old = this.#entries.get(key);
    const others = { keys: this.#entries.size - Number(old !== undefined), bytes: this.bytes - (old?.length ?? 0) };
    const entry = value === undefined ? undefined : encode([key, value]);
    if (entry === undefined) this.#entries.delete(key);
    else {
      checkRoom(this.#limits, key, entry.length, others);
      if (others.bytes + entry.length - this.bytes > roomBytes) {
        const hint = "the harness must erase scopes that it no longer needs, or give store() a directory";
        throw new TercetError("limit", `${quoteKey(key)} was not stored: the store in memory is full`, { hint });
      }
      // A copy, so that a small value does not keep the encoder's whole buffer alive.
      this.#entries.set(key, new Uint8Array(entry));
    }
    this.bytes = others.bytes + (entry?.length ?? 0);
  }
}
