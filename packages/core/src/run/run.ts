import { outcomeBytes } from "../abi/messages.js";
import type { RunOptions } from "../api.js";
import type { ModelUsage } from "../binding.js";
import { ScopeBlobs } from "../blobs/scope-blobs.js";
import type { Entry } from "../catalog/catalog.js";
import { type Fault, faultOf, messageOf, TercetError } from "../fault.js";
import type { Budget, Guest } from "../isolation/isolation.js";
import type { Begin, Ending, JournalEntry, Origin } from "../journal/entries.js";
import type { History, Version } from "../journal/history.js";
import type { RunLog } from "../journal/journal.js";
import { Recorder } from "../journal/recorder.js";
import type { Limits } from "../limits.js";
import { conclusion } from "../report/conclusion.js";
import { listCalls } from "../report/calls.js";
import type { ScopeState } from "../scope-state.js";
import { after } from "../timing.js";
import { blobsIn } from "../value.js";
import type { Call } from "./call.js";
import { Gate } from "./gate.js";
import { Inheritance } from "./inheritance.js";
import { launchScript, runtimeFor } from "./launch.js";
import { Output } from "./output.js";
import type { CallRecord, RunEvent, RunResult, Usage } from "./result.js";
import type { RecordedReads } from "./recorded-reads.js";
import type { Script } from "./script.js";
import { Stored } from "./stored.js";

export type RunPlan = Pick<RunOptions, "signal" | "onEvent"> & {
  id: string;
  log: RunLog;
  reads?: RecordedReads;
  /** A new version of the script. Without it, the latest version in `history` goes on. */
  begin?: Begin;
  history?: History;
  /** Decisions, which `history` already has and the journal has not. */
  entries?: JournalEntry[];
};

type Event = RunEvent extends infer E ? (E extends RunEvent ? Omit<E, "runId"> : never) : never;

/** The tool name of the question that `confirm` asks. No tool's path has brackets around it. */
const wholeScript = "(script)";

/** One stretch of a run, from its start or a resume to its end or a pause. */
export class Run {
  readonly id: string;
  readonly scope: ScopeState;
  readonly origin: Origin;
  /** What the journal holds of this version of the script. */
  readonly past: Version | undefined;
  readonly inheritance: Inheritance | undefined;
  readonly recorder: Recorder;
  readonly blobs: ScopeBlobs;
  readonly output: Output;
  readonly stored: Stored;
  readonly gate: Gate;
  readonly calls: CallRecord[];
  readonly scripts = new Set<Script>();
  readonly durable: boolean;
  readonly listening: boolean;
  readonly result: Promise<RunResult>;
  limits: Limits;
  paused = false;
  reads: RecordedReads | undefined;
  private readonly plan: RunPlan;
  private readonly source: string;
  private readonly usage: Usage;
  private readonly guests: Guest[] = [];
  private readonly haltListeners = new Set<() => void>();
  private readonly learnedFrom = new Set<Entry>();
  private readonly firstCall: number;
  private lastCall: number;
  private writes: number;
  private awaiting: CallRecord[] = [];
  private fault: Fault | undefined;
  private journalFault: Fault | undefined;
  private halted = false;
  private deadline = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(scope: ScopeState, plan: RunPlan) {
    const { history, begin } = plan;
    this.id = plan.id;
    this.scope = scope;
    this.plan = plan;
    this.reads = plan.reads;
    this.past = begin === undefined ? history!.latest : undefined;
    const current = begin ?? this.past!.begin;
    this.origin = current;
    this.source = current.source;
    this.limits = current.limits;
    const earlier = history?.versions.filter((version) => version !== this.past) ?? [];
    this.inheritance = earlier.length > 0 ? new Inheritance(earlier, this.past) : undefined;
    this.durable = scope.shared.journal.durable;
    this.listening = plan.onEvent !== undefined;
    this.blobs = new ScopeBlobs(scope.shared, scope.id, this.owner);
    this.recorder = new Recorder(plan.log, this.durable, this.blobs);
    this.output = new Output(this);
    this.stored = new Stored(this, history);
    this.gate = new Gate(this.limits.concurrency);
    this.calls = Array.from(this.past?.calls.values() ?? [], ({ record }) => record);
    this.usage = history?.usage ?? { modelCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
    this.lastCall = history?.lastCall ?? 0;
    this.firstCall = this.calls.reduce((least, { id }) => Math.min(least, id), this.lastCall + 1);
    this.writes = 0;
    for (const { calls } of history?.versions ?? []) {
      for (const call of calls.values()) if (call.idempotencyKey !== undefined && !call.claimed) this.writes++;
    }
    scope.shared.live.add(this);
    this.result = this.execute();
  }

  get stopped(): boolean {
    return this.fault !== undefined;
  }

  private get owner(): string {
    return `run:${this.id}`;
  }

  timeLeft(): number {
    return this.deadline - performance.now();
  }

  budget(now: number): Budget {
    const { memoryBytes, maxOutputBytes, maxMessageBytes } = this.limits;
    const outputBytes = maxOutputBytes - this.output.bytes;
    return { timeMs: this.deadline - now, memoryBytes, outputBytes, messageBytes: maxMessageBytes };
  }

  /** A script's own options can lower the limits, and never raise them. */
  lowerLimits(wanted: Partial<Limits>): void {
    const lower = Object.entries(wanted).filter(([name, value]) => value < this.limits[name as keyof Limits]);
    if (lower.length === 0) return;
    const spentMs = this.limits.timeoutMs - this.timeLeft();
    this.limits = { ...this.limits, ...Object.fromEntries(lower) };
    this.recorder.add(["limits", this.limits]);
    this.setClock(spentMs);
  }

  /** Replay is over. It took none of the script's time, and what was spent before the pause counts again. */
  caughtUp(): void {
    this.setClock(this.past!.spentMs);
  }

  /** Stops the guest when the run ends. */
  adopt(guest: Guest): Guest {
    this.guests.push(guest);
    return guest;
  }

  /** Gives the id of the first of `count` new calls, or fails the run if they are too many. */
  numberCalls(count: number): number {
    const first = this.lastCall + 1;
    if (first + count - this.firstCall > this.limits.maxCalls) {
      const message = `the script makes more than ${this.limits.maxCalls} calls, which is limits.maxCalls`;
      this.fail({ code: "limit", message, hint: "look for a loop that never ends, or do the work in parts" });
    } else {
      this.lastCall += count;
    }
    return first;
  }

  /** Journals that a write is about to start. If that fails, or the write is one too many, the call is cancelled. */
  intend(call: Call): Promise<void> | undefined {
    if (call.record.status !== "unknown" && ++this.writes > this.limits.maxWrites) {
      const message = `the script makes more than ${this.limits.maxWrites} writes, which is limits.maxWrites`;
      this.fail({ code: "limit", message, ...(call.record.line && { line: call.record.line }) });
      return undefined;
    }
    this.inheritance?.wrote();
    this.reads = undefined;
    this.recorder.add(["intent", call.record.id, call.earlierKey ?? null], true);
    return this.commit();
  }

  /** Never rejects: a journal that fails halts the run. */
  commit(): Promise<void> | undefined {
    return this.recorder.commit()?.catch((error: unknown) => {
      this.journalFault ??= faultOf(error, "journal_unavailable");
      this.halt(this.journalFault);
    });
  }

  isFirstResultOf(entry: Entry): boolean {
    return this.learnedFrom.size < this.learnedFrom.add(entry).size;
  }

  async metered<T extends { usage?: ModelUsage }>(call: () => Promise<T>): Promise<T> {
    const { usage, limits } = this;
    const overTokens = usage.inputTokens + usage.outputTokens >= limits.maxModelTokens;
    if (overTokens || usage.modelCalls >= limits.maxModelCalls) {
      const name = overTokens ? "maxModelTokens" : "maxModelCalls";
      const message = `the script has used up limits.${name}, which is ${limits[name]}`;
      this.fail({ code: "limit", message });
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

  announce(event: Event): void {
    try {
      const reply: unknown = this.plan.onEvent?.({ runId: this.id, ...event });
      // Left alone, an async listener's rejection would end the host's process.
      if (reply instanceof Promise) reply.catch((error) => this.blobs.ended || this.listenerThrew(error));
    } catch (error) {
      this.listenerThrew(error);
    }
  }

  private listenerThrew(error: unknown): void {
    this.output.warn({ code: "listener_error", message: `the harness's onEvent threw: ${messageOf(error)}` });
  }

  pauseIfStuck(): void {
    for (const script of this.scripts) if (!script.stuck) return;
    const held = [...this.scripts].flatMap((script) => script.held);
    if (held.length === 0 || this.stopped) return;
    this.awaiting = held.map(({ record }) => record).sort((a, b) => a.id - b.id);
    this.paused = true;
    for (const script of this.scripts) script.rouse();
  }

  /** Ends the run once the writes in flight have ended. The first fault is the one that counts. */
  fail(fault: Fault): void {
    if (this.paused) return;
    this.fault ??= fault;
    for (const script of this.scripts) script.close("failed");
  }

  /** Ends the run now. */
  halt(fault: Fault): void {
    if (this.paused) return;
    this.fault ??= fault;
    this.halted = true;
    for (const script of this.scripts) script.halt(fault);
    for (const guest of this.guests) guest.stop();
    for (const listener of this.haltListeners) listener();
  }

  /** A guest has hit a limit or a trap. */
  spent({ line: _, ...fault }: Fault, line: number | undefined): void {
    const place = line === undefined ? {} : { line };
    if (fault.code === "timeout") this.timeUp(place);
    else this.fail({ ...fault, ...place });
  }

  crash(error: unknown): void {
    this.fail(faultOf(error, "runtime"));
  }

  /** Undefined if the run is halted first. */
  unlessHalted<T>(promise: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const listener = (): void => resolve(undefined);
      if (this.halted) listener();
      this.haltListeners.add(listener);
      promise.then(resolve, reject).finally(() => this.haltListeners.delete(listener));
    });
  }

  private timeUp(place?: Pick<Fault, "line">): void {
    this.halt({
      code: "timeout",
      ...place,
      message: `the script did not end within ${this.limits.timeoutMs} ms`,
      hint: "look for a loop that never ends, make independent calls in parallel, or do the work in parts",
    });
  }

  private setClock(spentMs: number): void {
    const leftMs = this.limits.timeoutMs - spentMs;
    this.deadline = performance.now() + leftMs;
    clearTimeout(this.timer);
    this.timer = after(leftMs, () => this.timeUp());
  }

  private async execute(): Promise<RunResult> {
    const { begin, entries = [], signal } = this.plan;
    const { shared } = this.scope;
    const abort = (): void => this.halt({ code: "aborted", message: "the run was cancelled" });
    shared.store.unshelve(shared.finished, this.owner);
    for (const entry of entries) this.recorder.add(entry, true);
    if (begin !== undefined) this.recorder.add(["begin", begin]);
    if (begin !== undefined && this.listening) this.announce({ type: "start", language: begin.language });
    this.setClock(0);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    let ending: Ending | undefined;
    try {
      ending = await this.main();
    } catch (error) {
      this.crash(error);
    }
    clearTimeout(this.timer);
    signal?.removeEventListener("abort", abort);
    for (const guest of this.guests) guest.stop();
    if (ending?.status !== "failed" && this.fault !== undefined) ending = { status: "failed", faults: [this.fault] };
    try {
      return await this.finish(ending);
    } finally {
      shared.live.delete(this);
    }
  }

  private async main(): Promise<Ending | undefined> {
    const { seed, time, input } = this.origin;
    for (const blob of blobsIn(input)) {
      await this.blobs.item(blob);
      this.recorder.keep([blob]);
    }
    if (this.stopped) return undefined;
    const script = await launchScript(this, {
      source: this.source,
      runtime: runtimeFor(this.scope, (this.plan.begin ?? this.past!.begin).language),
      input,
      seed,
      time,
    });
    if (script === undefined) return undefined;
    if (Array.isArray(script))
      return script[0]!.code === "timeout" ? void this.timeUp() : { status: "failed", faults: script };
    if (this.origin.confirm && !this.confirmed()) return undefined;
    const ending = await script.drive();
    if (ending?.status !== "done" || this.stopped) return ending;
    await this.output.conclude(ending.value);
    const dropped = this.inheritance?.dropped() ?? [];
    if (dropped.length > 0) {
      const message = `an earlier version of the script made writes that this one does not: ${listCalls(dropped, 400)}`;
      this.output.warn({ code: "dropped_writes", message, hint: "they still stand; undo them if they are not wanted" });
    }
    return ending;
  }

  /** Asks for, or reads, the one decision on the whole script. */
  private confirmed(): boolean {
    const past = [...(this.past?.calls.values() ?? [])].find(({ record }) => record.tool === wholeScript);
    if (past?.record.status === "ok") return true;
    const args = { source: this.source };
    const reason = "the whole script needs approval";
    const record = past?.record ?? {
      id: ++this.lastCall,
      path: "script",
      tool: wholeScript,
      args,
      status: "waiting",
      write: false,
      reason,
    };
    if (past === undefined) {
      this.calls.push(record);
      this.recorder.add(["call", record.id, record.path, record.tool, args, false, 0, 0]);
      this.recorder.add(["hold", record.id, "waiting", reason]);
    }
    const decision = past?.decision;
    if (decision === undefined) {
      this.awaiting = [record];
      this.paused = true;
      return false;
    }
    const denied = "approve" in decision && !decision.approve;
    record.status = denied ? "denied" : "ok";
    delete record.reason;
    this.recorder.add(["result", record.id, record.status, outcomeBytes(true, null), null, null]);
    if (denied)
      this.fail({ code: "denied", message: `the script was denied: ${decision.reason ?? "it was not approved"}` });
    return !denied;
  }

  /** `ending` is undefined for a pause. */
  private async finish(ending: Ending | undefined): Promise<RunResult> {
    const { shared } = this.scope;
    const { blocks, warnings, repairs } = this.output;
    const facts = {
      runId: this.id,
      source: this.source,
      limits: this.limits,
      output: blocks,
      warnings,
      repairs,
      usage: this.usage,
      calls: this.calls.sort((a, b) => a.id - b.id),
      awaiting: this.awaiting,
    };
    const keep = (text: string, mediaType: string): string => {
      const blob = this.blobs.put(text, mediaType);
      this.recorder.keep([blob]);
      return blob.id;
    };
    let result = conclusion(facts, ending, shared.hints, keep);
    if (ending !== undefined) this.recorder.add(["end", ending]);
    else this.recorder.add(["pause", this.awaiting.map(({ id }) => id), this.limits.timeoutMs - this.timeLeft()], true);
    try {
      await this.recorder.release(result.status);
    } catch (error) {
      const fault = this.journalFault ?? faultOf(error, "journal_unavailable");
      result = conclusion(facts, { status: "failed", faults: [fault] }, shared.hints, keep);
    }
    if (this.stored.keys.size > 0) result.stored = [...this.stored.keys];
    this.blobs.ended = true;
    // A durable journal has a paused run's blobs.
    if (result.status !== "paused" || this.durable) shared.store.shelve(shared.finished, this.owner);
    if (result.status === "paused") this.announce({ type: "pause", awaiting: result.awaiting });
    return result;
  }
}
