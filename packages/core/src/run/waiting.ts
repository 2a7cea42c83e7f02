import type { CallRecord } from "../result.js";
import type { RunState } from "./run-state.js";

/** Notices when none of a run's scripts can go on. It then wakes the calls that wait for that, or pauses the run. */
export class Waiting {
  readonly scripts = new Set<{ readonly stuck: boolean }>();
  /** The calls that wait for a decision. */
  readonly held = new Set<CallRecord>();
  private readonly state: RunState;
  private deferred: (() => void)[] = [];

  constructor(state: RunState) {
    this.state = state;
  }

  hold(record: CallRecord): void {
    this.held.add(record);
    this.check();
  }

  /** Calls `wake` once every call that can end unaided has ended. */
  defer(wake: () => void): void {
    this.deferred.push(wake);
    this.check();
  }

  check(): void {
    if (this.deferred.length + this.held.size === 0) return;
    for (const script of this.scripts) if (!script.stuck) return;
    if (this.deferred.length === 0) return this.state.pause([...this.held].sort((a, b) => a.id - b.id));
    for (const wake of this.deferred.splice(0)) wake();
  }
}
