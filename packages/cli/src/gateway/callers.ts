import type { Sandbox, Scope, ScopeOptions } from "@tercet/core";
import { openExplorer } from "./explorer.js";
import { scopeOptionsOf } from "./identity.js";
import { Leases } from "./leases.js";
import type { GatewayUser, ServeOptions } from "./options.js";
import { callRuntime } from "./single-call.js";

export const maxCallers = 4_096;
export const defaultIdleMs = 30 * 60_000;

export class Caller {
  readonly scope: Scope;
  readonly user: GatewayUser | undefined;
  readonly settings: ServeOptions;
  readonly #sandbox: Sandbox;
  readonly #options: ScopeOptions;
  #explorer: Scope | undefined;

  constructor(sandbox: Sandbox, settings: ServeOptions, id: string) {
    const options = { ...scopeOptionsOf(id, settings.http?.auth), runtimes: [callRuntime] };
    this.settings = settings;
    this.#sandbox = sandbox;
    this.#options = options;
    this.scope = sandbox.scope(options);
    this.user = options.user as GatewayUser | undefined;
  }

  /** Where the scripts of `search` run. */
  get explorer(): Scope {
    return (this.#explorer ??= openExplorer(this.#sandbox, this.#options, this.scope));
  }

  async close(): Promise<void> {
    await Promise.all([this.scope.close(), this.#explorer?.close()]);
  }
}

type Lent = { caller: Caller; close(): Promise<void> };

/** A released caller loses nothing, unless it has ended: its runs and its store are found again by the scope's id. */
export class Callers {
  #sandbox: Sandbox;
  #settings: ServeOptions;
  #leases: Leases<Lent>;
  /** The callers of replaced sandboxes, while their requests go on. */
  readonly #draining = new Set<Leases<Lent>>();
  /** The callers that can never come back, and whose data is not erased yet. */
  readonly #ended = new Set<string>();
  readonly #sweeper: NodeJS.Timeout;
  readonly #newLeases: () => Leases<Lent>;

  constructor(sandbox: Sandbox, settings: ServeOptions, onError: (error: Error) => void) {
    const idleMs = settings.http?.idleMs ?? defaultIdleMs;
    this.#sandbox = sandbox;
    this.#settings = settings;
    this.#newLeases = () => new Leases(maxCallers, idleMs, onError);
    this.#leases = this.#newLeases();
    // Their paused runs end unseen: in another process, or by expiry.
    const sweep = async () => {
      for (const id of this.#ended) await this.end(id);
    };
    this.#sweeper = setInterval(() => sweep().catch(onError), Math.min(idleMs, defaultIdleMs)).unref();
  }

  async lend<T>(id: string, work: (caller: Caller) => Promise<T>): Promise<T> {
    const leases = this.#leases;
    const { item, release } = leases.hold(id, () => {
      const caller = new Caller(this.#sandbox, this.#settings, id);
      return { caller, close: () => caller.close().then(() => this.#eraseIfEnded(id)) };
    });
    try {
      return await work(item.caller);
    } finally {
      release();
      if (this.#ended.has(id)) await leases.dropIfIdle(id);
    }
  }

  /** Resolves when no caller has the sandbox that this one replaces. */
  async replace(sandbox: Sandbox, settings: ServeOptions): Promise<void> {
    const old = this.#leases;
    [this.#sandbox, this.#settings, this.#leases] = [sandbox, settings, this.#newLeases()];
    this.#draining.add(old);
    await old.drain();
    this.#draining.delete(old);
  }

  /** For a caller that can never come back. Its data is erased once nothing of it is in progress. */
  end(id: string): Promise<void> {
    this.#ended.add(id);
    return this.#leases.peek(id) === undefined ? this.#eraseIfEnded(id) : this.#leases.dropIfIdle(id);
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all([this.#leases, ...this.#draining].map((leases) => leases.close()));
  }

  async #eraseIfEnded(id: string): Promise<void> {
    if (!this.#ended.has(id)) return;
    const scope = this.#sandbox.scope({ id });
    try {
      // A person can still approve a paused run, or has just done so elsewhere, and the run may need the data.
      if ((await scope.runs()).some(({ status }) => status === "paused" || status === "running")) return;
      this.#ended.delete(id);
      await scope.erase();
    } finally {
      await scope.close();
    }
  }
}
