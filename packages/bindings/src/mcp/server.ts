import { type Fault, TercetError } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { Calls, type CallTarget } from "./calls.js";
import type { CatalogCache } from "./catalog-cache.js";
import { type Catalog, readCatalog } from "./catalog.js";
import { Connection } from "./connection.js";
import { foreverMs, later, unlessAborted, within } from "./deadline.js";
import { diagnose } from "./failures.js";
import { Secrets } from "./secrets.js";
import { dependsOnUser, type McpOptions, type Settings } from "./settings.js";

const cacheModule = lazyModule(() => import("./catalog-cache.js"));
const stdioModule = lazyModule(() => import("./connect-stdio.js"));
const httpModule = lazyModule(() => import("./connect-http.js"));

/** How long a refresh may hold up the other servers' tools. After that, only its own namespace waits. */
const refreshGraceMs = 1_000;
/** The pause before each further try at one refresh. */
const refreshDelaysMs = [50, 250];
/** A server that could not start is tried again at the next use after a pause, which doubles between these. */
const restartDelayMs = { least: 5_000, most: 300_000 };
/** A list whose time to live is 0 would otherwise be read again before every call. */
const zeroTtlMs = 1_000;

/** What a listing shows of a server. It is replaced, never changed. */
export type ServerState = {
  catalog?: Catalog;
  pending?: Promise<void>;
  /** Why there is no catalog, or why it may be out of date. */
  fault?: Fault;
};

/** One server as one user sees it: its catalog, and a connection that is opened again whenever it is needed. */
export class Server implements CallTarget {
  readonly name: string;
  readonly settings: Settings;
  readonly secrets: Secrets;
  state: ServerState = {};

  readonly #user: unknown;
  readonly #changed: () => void;
  readonly #calls: Calls;
  readonly #cacheDirectory: string | undefined;
  readonly #closed = new AbortController();
  #cache: CatalogCache | undefined;
  #connection: Connection | undefined;
  #connecting: Promise<Connection> | undefined;
  #refresh: { done: Promise<void>; brief: Promise<unknown> } | undefined;
  /** The server announced a change after the latest list was asked for. */
  #stale = false;
  /** A call was made since the latest list, or this process has not seen a list at all. */
  #doubtful = true;
  /** The time to live of the latest list has passed. */
  #expired = false;
  #cancelExpiry: (() => void) | undefined;
  #called = false;
  #mayStart = true;
  #failedStarts = 0;
  #users = 0;

  constructor(name: string, settings: Settings, user: unknown, options: McpOptions, changed: () => void) {
    this.name = name;
    this.settings = settings;
    this.#user = user;
    this.#changed = changed;
    this.secrets = new Secrets(settings, options.secrets);
    this.#calls = new Calls(this);
    this.#cacheDirectory = dependsOnUser(settings) ? undefined : options.cacheDirectory;
  }

  get busy(): boolean {
    return this.#users + this.#calls.open.size > 0 || this.#refresh !== undefined || this.state.pending !== undefined;
  }

  /** Begins to learn the tools, if that is due. Returns what is worth a short wait before `state` is read. */
  prepare(): Promise<unknown> | undefined {
    if (this.#mayStart && !this.#closed.signal.aborted) {
      this.#mayStart = false;
      this.state = { pending: this.#start() };
    }
    if (this.#expired) {
      this.#expired = false;
      this.#beginRefresh();
      // Calls to the tools that are known need not wait for it.
      this.state = { ...this.state, pending: this.#refresh?.done };
    }
    return this.state.pending === undefined ? this.#refresh?.brief : undefined;
  }

  /** Lists again if the server may have tools that it has not announced yet. Never rejects. */
  async confirm(): Promise<void> {
    if (this.#doubtful && this.state.catalog !== undefined) this.#beginRefresh();
    await this.#refresh?.done;
  }

  async use<T>(work: (calls: Calls) => Promise<T>): Promise<T> {
    this.#users++;
    try {
      return await work(this.#calls);
    } finally {
      this.#users--;
      this.#doubtful ||= this.state.catalog?.dynamic === true;
      if (this.state.fault !== undefined && this.#connection?.usable) this.#beginRefresh();
    }
  }

  async connection(signal: AbortSignal): Promise<Connection> {
    const connection = this.#connection?.usable ? this.#connection : await this.#reconnect(signal);
    this.#called = true;
    return connection;
  }

  async close(): Promise<void> {
    this.#closed.abort(new Error("its binding was closed"));
    this.#calls.open.close();
    this.#cancelExpiry?.();
    await this.#connecting?.catch(() => {});
    await this.#connection?.close();
  }

  async #start(): Promise<void> {
    try {
      if (this.#cacheDirectory !== undefined && this.settings.kind !== "client") {
        const { CatalogCache } = await cacheModule();
        this.#cache = new CatalogCache(this.#cacheDirectory, this.settings);
      }
      this.#publish({ catalog: this.#cache?.read() ?? (await this.#list()) });
      this.#awaitExpiry();
    } catch (error) {
      this.#connection?.retire();
      this.#publish({ fault: { code: "server_unavailable", message: this.#unavailable(error) } });
      later(Math.min(restartDelayMs.least * 2 ** this.#failedStarts++, restartDelayMs.most), () => {
        this.#mayStart = true;
        this.#changed();
      });
    }
    if (this.#stale && this.state.catalog !== undefined) this.#beginRefresh();
  }

  async #list(): Promise<Catalog> {
    const connection = await this.#connect();
    this.#stale = this.#doubtful = false;
    // What calls have added, such as the tools behind a login, is not there for the next process.
    const pristine = !this.#called;
    const options = { timeout: this.settings.startTimeout, signal: this.#closed.signal };
    const catalog = await readCatalog(connection, options).catch((error) => {
      const { kind } = diagnose(error);
      const ending = connection.ending;
      if (kind === "expired") connection.retire();
      throw ending === undefined ? error : new Error(ending);
    });
    if (pristine) this.#cache?.write(catalog);
    return catalog;
  }

  #beginRefresh(): void {
    if (this.#refresh !== undefined || this.state.catalog === undefined || this.#closed.signal.aborted) return;
    const done = this.#relist().then((state) => {
      this.#refresh = undefined;
      this.#publish(state);
      this.#awaitExpiry();
      // A server that never stops announcing is asked only now and then.
      if (this.#stale) later(refreshGraceMs, () => this.#stale && this.#connection?.usable && this.#beginRefresh());
    });
    const brief = within(refreshGraceMs, done).then(() => {
      if (this.#refresh?.done === done) this.#publish({ ...this.state, pending: done });
    });
    this.#refresh = { done, brief };
    this.#changed();
  }

  async #relist(): Promise<ServerState> {
    let { catalog } = this.state;
    for (let tries = 0; ; tries++) {
      const delayMs = refreshDelaysMs[tries];
      try {
        const fresh = await this.#list();
        if (JSON.stringify(fresh) !== JSON.stringify(catalog)) catalog = fresh;
        if (!this.#stale || delayMs === undefined) return { catalog };
      } catch (error) {
        const { kind, message } = diagnose(error);
        if (delayMs === undefined || kind === "timeout" || this.#connection === undefined) {
          const problem = this.#calls.describe(`could not list its tools again, so the old list stays: ${message}`);
          return { catalog, fault: { code: "stale_tools", message: problem } };
        }
        await new Promise((resolve) => setTimeout(resolve, delayMs));
      }
    }
  }

  /** Servers that announce their changes give 0 only because their SDK does. */
  #awaitExpiry(): void {
    this.#cancelExpiry?.();
    this.#expired = false;
    const { ttlMs, dynamic } = this.state.catalog ?? {};
    if (ttlMs === undefined || (ttlMs === 0 && dynamic)) return;
    this.#cancelExpiry = later(Math.min(ttlMs || zeroTtlMs, foreverMs), () => {
      this.#expired = true;
      this.#changed();
    });
  }

  #publish(state: ServerState): void {
    const old = this.state;
    if (old.catalog === state.catalog && old.pending === state.pending && old.fault === state.fault) return;
    this.state = state;
    this.#changed();
  }

  #connect(): Promise<Connection> {
    if (this.#connection?.usable) return Promise.resolve(this.#connection);
    return (this.#connecting ??= this.#open().finally(() => (this.#connecting = undefined)));
  }

  async #open(): Promise<Connection> {
    this.#closed.signal.throwIfAborted();
    this.#connection?.retire();
    this.#connection = undefined;
    const { startTimeout } = this.settings;
    const late = new AbortController();
    const problem = `it did not answer in ${startTimeout} ms; if it is slow to start or to download, raise its startTimeout`;
    const timer = setTimeout(() => late.abort(new Error(problem)), startTimeout);
    const signal = AbortSignal.any([late.signal, this.#closed.signal]);
    try {
      const connection = await this.#dial(signal);
      connection.onquestion = (question) => this.#calls.open.ask(connection, question);
      connection.onchange = (kind) => {
        // Resources and prompts are listed on each call, so only their first appearance changes the tools.
        if (this.#stale || (kind !== "tools" && this.state.catalog?.[kind] !== undefined)) return;
        this.#stale = true;
        this.#beginRefresh();
      };
      await connection.subscribe(startTimeout);
      this.#called = false;
      this.#connection = connection;
      return connection;
    } finally {
      clearTimeout(timer);
    }
  }

  async #dial(signal: AbortSignal): Promise<Connection> {
    const { settings } = this;
    if (settings.kind === "client") return new Connection(settings.client);
    // Older stdio servers exit or fall silent on anything but `initialize`.
    const { protocol = settings.kind === "stdio" ? "2025" : "2026", elicitation = true } = settings;
    const opening = { mode: protocol === "2025" ? "legacy" : "auto", elicitation, signal } as const;
    if (settings.kind === "stdio") return (await stdioModule()).connectStdio(settings, this.secrets, opening);
    return (await httpModule()).connectHttp(settings, this.#user, this.secrets, opening);
  }

  /** A new connection may be to a server with other tools, so it is listed alongside its first call. */
  async #reconnect(signal: AbortSignal): Promise<Connection> {
    const connection = await unlessAborted(signal, this.#connect()).catch((error: unknown) => {
      signal.throwIfAborted();
      throw Object.assign(new TercetError("server_unavailable", this.#unavailable(error)), { retryable: true });
    });
    this.#beginRefresh();
    // The list is asked for ahead of the call, which might change it.
    await unlessAborted(signal, this.#refresh?.brief ?? Promise.resolve());
    return connection;
  }

  #unavailable(error: unknown): string {
    return this.#calls.describe(`is unavailable: ${diagnose(error).message}`);
  }
}
