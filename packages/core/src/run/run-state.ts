import type { Fault } from "../fault.js";
import type { CallRecord } from "../result.js";

/** A run that is `failing` waits for its writes in flight. One that is `halted` does not. */
export type Phase =
  | { is: "running" }
  | { is: "failing"; fault: Fault }
  | { is: "halted"; fault: Fault }
  | { is: "paused"; awaiting: CallRecord[] };

const running: Phase = { is: "running" };

/** The one state that a run is in. It leaves `running` once, and the first fault is the one that counts. */
export class RunState {
  phase = running;
  readonly watchers = new Set<{ changed(phase: Phase): void }>();

  get running(): boolean {
    return this.phase === running;
  }

  fail(fault: Fault): void {
    if (this.running) this.become({ is: "failing", fault });
  }

  halt(fault: Fault): void {
    const { phase } = this;
    if (phase.is === "running") this.become({ is: "halted", fault });
    else if (phase.is === "failing") this.become({ is: "halted", fault: phase.fault });
  }

  pause(awaiting: CallRecord[]): void {
    if (this.running) this.become({ is: "paused", awaiting });
  }

  /** Undefined if the run is halted first. */
  unlessHalted<T>(promise: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const watcher = { changed: ({ is }: Phase) => is === "halted" && resolve(undefined) };
      watcher.changed(this.phase);
      this.watchers.add(watcher);
      promise.then(resolve, reject).finally(() => this.watchers.delete(watcher));
    });
  }

  private become(phase: Phase): void {
    this.phase = phase;
    for (const watcher of this.watchers) watcher.changed(phase);
  }
}
