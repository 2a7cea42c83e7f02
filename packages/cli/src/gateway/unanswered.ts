import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TercetError } from "@tercet/core";
import type { Exchange } from "./exchange.js";

/** Later than this, the same request is more likely meant anew. */
const lifeMs = 60 * 60_000;
const maxInMemory = 10_000;
const formatVersion = 1;

type Entry = { key: string; sentAt: number };

/** By the digest of a request. */
interface Entries {
  get(request: string): Entry | undefined;
  set(request: string, entry: Entry): unknown;
  delete(request: string): unknown;
}

/**
 * The requests whose callers have no final answer: the run is live or paused, the client gave up, or the gateway died.
 * Clients and models send such a request again, and a second run would repeat the first one's writes.
 */
export class Unanswered {
  readonly #entries: Entries;

  constructor(directory: string | undefined) {
    this.#entries = directory === undefined ? new MemoryEntries() : new FileEntries(directory);
  }

  /** The key of the run that this request means: that of an equal, unanswered one of its caller, or else a new one. */
  keyOf({ caller, name, args }: Exchange): { key: string; repeated: boolean } {
    const request = digestOf([caller.scope.id, name, args]);
    const earlier = this.#entries.get(request);
    const repeated = earlier !== undefined && Date.now() - earlier.sentAt < lifeMs;
    const key = repeated ? earlier.key : `${request}.${randomUUID()}`;
    this.#entries.set(request, { key, sentAt: Date.now() });
    return { key, repeated };
  }

  /** The caller has the last word of the run with this key, so an equal request means a new run. */
  answered(key: string | undefined): void {
    const request = /^[\da-f]{64}(?=\.)/.exec(key ?? "")?.[0];
    if (request !== undefined && this.#entries.get(request)?.key === key) this.#entries.delete(request);
  }
}

/** The same for equal JSON, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex");
}

function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

class MemoryEntries extends Map<string, Entry> {
  override set(request: string, entry: Entry): this {
    this.delete(request);
    if (this.size >= maxInMemory) this.delete(this.keys().next().value as string);
    return super.set(request, entry);
  }
}

/** A small file for each, so that the gateways of one state folder share them. */
class FileEntries implements Entries {
  readonly #directory: string;
  #sweptAt = -Infinity;

  constructor(directory: string) {
    this.#directory = directory;
  }

  get(request: string): Entry | undefined {
    const path = join(this.#directory, request);
    try {
      const { version, key } = JSON.parse(readFileSync(path, "utf8")) as { version: number; key: string };
      return version === formatVersion ? { key, sentAt: statSync(path).mtimeMs } : undefined;
    } catch {
      // A file that is cut short was being written when its gateway died, before any run began.
      return undefined;
    }
  }

  set(request: string, { key, sentAt }: Entry): void {
    const path = join(this.#directory, request);
    try {
      mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
      if (sentAt - this.#sweptAt > lifeMs) this.#sweep((this.#sweptAt = sentAt) - lifeMs);
      // To write the file again would empty it for a moment, and a crash then would lose a run that has begun.
      if (this.get(request)?.key === key) utimesSync(path, new Date(), new Date(sentAt));
      else writeFileSync(path, JSON.stringify({ version: formatVersion, key }));
    } catch (error) {
      const message = `the request could not be recorded, so it was not run: ${(error as Error).message}`;
      throw new TercetError("journal_unavailable", message);
    }
  }

  delete(request: string): void {
    rmSync(join(this.#directory, request), { force: true });
  }

  #sweep(before: number): void {
    for (const name of readdirSync(this.#directory).filter((each) => /^[\da-f]{64}$/.test(each))) {
      const changed = statSync(join(this.#directory, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (changed < before) this.delete(name);
    }
  }
}
