import type { CallRecord } from "../result.js";
import { delay } from "../timing.js";
import type { RunState } from "./run-state.js";

/** A pause waits this long for sleeps to end, so that the held calls of a staggered batch are shown together. */
const maxPauseDelayMs = 1_000;

/** Notices when none of a run's scripts can go on. It then wakes the calls that wait for that, or pauses the run. */
export class Waiting {
  readonly scripts = new Set<{ readonly stuck: boolean }>();
  /** The calls that wait for a decision. */
  readonly held = new Set<CallRecord>();
  private readonly state: RunState;
  private deferred: (() => void)[] = [];
  /** What ends each sleep early, and when it is due. */
  private readonly sleeps = new Map<AbortController, number>();
  private pauseBy: number | undefined;

  constructor(state: RunState) {
    this.state = state;
  }

  hold(record: CallRecord): void {
    this.pauseBy ??= performance.now() + maxPauseDelayMs;
    this.held.add(record);
    this.check();
  }

  /** Calls `wake` once every call that can end unaided has ended, sleeps aside. */
  defer(wake: () => void): void {
    this.deferred.push(wake);
    this.check();
  }

  /** Resolves after `ms`, or as soon as `signal` fires or the run pauses. */
  async sleep(ms: number, signal: AbortSignal): Promise<void> {
    const early = new AbortController();
    signal.addEventListener("abort", () => early.abort());
    this.sleeps.set(early, performance.now() + ms);
    this.check();
    await delay(ms, early.signal);
    this.sleeps.delete(early);
  }

  check(): void {
    if (this.deferred.length + this.held.size === 0) return;
    for (const script of this.scripts) if (!script.stuck) return;
    if (this.deferred.length > 0) return this.deferred.splice(0).forEach((wake) => wake());
    for (const due of this.sleeps.values()) if (due <= this.pauseBy!) return;
    this.state.pause([...this.held].sort((a, b) => a.id - b.id));
    for (const early of this.sleeps.keys()) early.abort();
  }
}
