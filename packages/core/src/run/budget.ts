import { type Fault, TercetError } from "../fault.js";
import type { Budget } from "../guest-port.js";
import type { History } from "../journal/history.js";
import type { Recorder } from "../journal/recorder.js";
import type { Limits } from "../limits.js";
import type { Usage } from "../result.js";
import { after, scriptTime } from "../timing.js";
import type { ModelUsage } from "../tool.js";
import type { RunState } from "./run-state.js";

/** What a run has used of its limits. Spending one ends the run. */
export class RunBudget {
  limits: Limits;
  readonly usage: Usage;
  /** What guests have emitted, which counts against `maxOutputBytes`. */
  outputBytes = 0;
  /** The highest id that a call has. */
  lastCall: number;
  writes = 0;
  private readonly state: RunState;
  private readonly recorder: Recorder;
  private calls: number;
  private deadline = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(limits: Limits, state: RunState, recorder: Recorder, history: History | undefined) {
    this.limits = limits;
    this.state = state;
    this.recorder = recorder;
    this.usage = history?.usage ?? { modelCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
    this.lastCall = history?.lastCall ?? 0;
    this.calls = history?.latest.calls.size ?? 0;
    for (const { record, idempotencyKey, fate } of history?.calls.values() ?? []) {
      if (record.write && idempotencyKey !== undefined && fate !== "claimed") this.writes++;
    }
  }

  get timeLeft(): number {
    return this.deadline - scriptTime();
  }

  get spentMs(): number {
    return this.limits.timeoutMs - this.timeLeft;
  }

  startClock(spentMs: number): void {
    this.deadline = scriptTime() + this.limits.timeoutMs - spentMs;
    this.stopClock();
    this.setTimer();
  }

  /** The clock may have stood still since the timer was set. */
  private setTimer(): void {
    this.timer = after(this.timeLeft, () => (this.timeLeft > 0 ? this.setTimer() : this.timeUp()));
  }

  stopClock(): void {
    clearTimeout(this.timer);
  }

  timeUp(place?: Pick<Fault, "line">): void {
    this.state.halt({
      code: "timeout",
      ...place,
      message: `the script did not end within ${this.limits.timeoutMs} ms`,
      hint: "look for a loop that never ends, make independent calls in parallel, or do the work in parts",
    });
  }

  /** What a guest may use for one message. */
  forStep(now: number): Budget {
    const { memoryBytes, maxOutputBytes, maxMessageBytes: messageBytes } = this.limits;
    return {
      timeMs: this.deadline - scriptTime(now),
      memoryBytes,
      outputBytes: maxOutputBytes - this.outputBytes,
      messageBytes,
    };
  }

  /** A script's own options can lower the limits, and never raise them. */
  lower(wanted: Partial<Limits>): void {
    const lower = Object.entries(wanted).filter(([name, value]) => value < this.limits[name as keyof Limits]!);
    if (lower.length === 0) return;
    const { spentMs } = this;
    this.limits = { ...this.limits, ...Object.fromEntries(lower) };
    this.recorder.add(["limits", this.limits]);
    this.startClock(spentMs);
  }

  /** Gives the id of the first of `count` new calls. */
  spendCalls(count: number): number {
    if ((this.calls += count) > this.limits.maxCalls) {
      const message = `the script makes more than ${this.limits.maxCalls} calls, which is limits.maxCalls`;
      this.state.fail({ code: "limit", message, hint: "look for a loop that never ends, or do the work in parts" });
    }
    return (this.lastCall += count) - count + 1;
  }

  /** For a call that the host makes on the script's behalf. False if there is no room for it. */
  spendExtraCall(): boolean {
    return this.calls < this.limits.maxCalls && ++this.calls > 0;
  }

  spendWrite(line: number | undefined): void {
    if (++this.writes <= this.limits.maxWrites) return;
    const message = `the script makes more than ${this.limits.maxWrites} writes, which is limits.maxWrites`;
    this.state.fail({ code: "limit", message, ...(line && { line }) });
  }

  async metered<T extends { usage?: ModelUsage }>(call: () => Promise<T>): Promise<T> {
    const { usage, limits } = this;
    const overTokens = usage.inputTokens + usage.outputTokens >= limits.maxModelTokens;
    if (overTokens || usage.modelCalls >= limits.maxModelCalls) {
      const name = overTokens ? "maxModelTokens" : "maxModelCalls";
      const message = `the script has used up limits.${name}, which is ${limits[name]}`;
      this.state.fail({ code: "limit", message });
      throw new TercetError("limit", message);
    }
    usage.modelCalls++;
    const reply = await call();
    usage.inputTokens += reply.usage?.input ?? 0;
    usage.outputTokens += reply.usage?.output ?? 0;
    usage.cost += reply.usage?.cost ?? 0;
    this.recorder.add(["usage", { ...usage }]);
    return reply;
  }
}
