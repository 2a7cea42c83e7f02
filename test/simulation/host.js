// One process of a harness: a sandbox whose tools, journal, store and timers the simulation holds, and which can die.
import { toolsOf } from "./world.js";

/** Far past any other timer, so that only a mishap reaches it. */
export const timeLimitMs = 1e8;

/** Replaces `setTimeout` until `restore`. A timer fires only when the simulation says so, and its delay passes at once. */
export function holdTimers() {
  const real = { setTimeout, clearTimeout };
  const realNow = performance.now.bind(performance);
  let skippedMs = 0;
  performance.now = () => realNow() + skippedMs;
  const timers = new Set();
  globalThis.setTimeout = (action, delayMs = 0) => {
    const timer = { action, delayMs, ref: () => timer, unref: () => timer };
    timers.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => timers.delete(timer) || real.clearTimeout(timer);
  return {
    /** Fires the timers with a delay in this range. */
    fire(fromMs, toMs) {
      const due = [...timers].filter(({ delayMs }) => delayMs >= fromMs && delayMs <= toMs);
      skippedMs += Math.max(0, ...due.map(({ delayMs }) => delayMs));
      for (const timer of due) if (timers.delete(timer)) timer.action();
    },
    restore() {
      Object.assign(globalThis, real);
      delete performance.now;
    },
  };
}

/** `target` with some members replaced. */
const overlay = (target, members) =>
  new Proxy(members, { get: (_, name) => members[name] ?? target[name]?.bind?.(target) ?? target[name] });

export class Host {
  alive = true;
  sandbox;
  /** The tool calls in flight, each with `resolve` and `reject`. */
  pending = [];
  #history;
  /** Each run that this process owns, and its records that are not synced yet. */
  #logs = new Map();

  constructor(history) {
    this.#history = history;
  }

  async open(tercet, runtime, schema, asks) {
    const history = this.#history;
    const execute = (call) =>
      new Promise((resolve, reject) => {
        this.#demandAlive();
        history.oracle.called(call);
        this.pending.push({ call, resolve, reject });
      });
    const store = {
      read: () => ({ values: structuredClone(history.stored) }),
      write: (key, value) => {
        this.#demandAlive();
        // The store is on the journal's disk, and one is not kept without the other.
        this.#sync();
        history.stored[key] = structuredClone(value);
      },
    };
    this.sandbox = await tercet.createSandbox({
      runtime,
      isolation: "inline",
      bindings: [tercet.tools(toolsOf(schema, execute)), { store: () => store }],
      journal: this.#journal(history.disk, tercet),
      policy: ({ name }) => (asks.includes(name) ? "ask" : "allow"),
      limits: { timeoutMs: timeLimitMs },
      retry: { attempts: 2, delayMs: 1 },
    });
  }

  /** Nothing that the sandbox does from here on reaches the world or the disk. */
  die(losesUnsynced) {
    if (!losesUnsynced) this.#sync();
    for (const log of this.#logs.keys()) log.release("running");
    this.#logs.clear();
    this.alive = false;
  }

  #demandAlive() {
    if (!this.alive) throw new Error("the process is dead");
  }

  #sync() {
    for (const [log, records] of this.#logs) for (const record of records.splice(0)) log.append(record, true);
  }

  /** `disk` is a journal in memory that outlives this host. */
  #journal(disk, { TercetError }) {
    const history = this.#history;
    const own = (log, newRunId) => {
      const unsynced = [];
      this.#logs.set(log, unsynced);
      return overlay(log, {
        append: (record, sync) => {
          this.#demandAlive();
          // A run is not on the disk before its first record, so a mishap there leaves nothing to judge.
          if (newRunId !== undefined) {
            [history.runId, newRunId] = [newRunId, undefined];
            return log.append(record, true);
          }
          const mishap = history.mishapOn("record");
          if (mishap?.kind === "full disk") throw new TercetError("journal_full", "the disk is full");
          if (mishap === undefined || mishap.after) unsynced.push(record.slice());
          if (sync && mishap?.kind !== "power loss") this.#sync();
          if (mishap !== undefined) history.crash(mishap);
          this.#demandAlive();
        },
        release: (status) => {
          this.#demandAlive();
          this.#sync();
          this.#logs.delete(log);
          log.release(status);
        },
      });
    };
    return overlay(disk, {
      durable: true,
      create: (run) => own(disk.create(run), run.runId),
      claim: (...args) => (this.#demandAlive(), own(disk.claim(...args))),
      read: (...args) => (this.#sync(), disk.read(...args)),
      close() {},
    });
  }
}
