import { platform } from "#platform";
import { readStep, settleMessage, startMessage, type Step } from "../abi/messages.js";
import { type Fault, faultOf, TercetError } from "../fault.js";
import { emitOverhead, type Guest, type Reply } from "../guest-port.js";
import type { Runtime } from "../guest/runtime.js";
import type { Ending, Launch } from "../journal/entries.js";
import type { PastCall, PastScript } from "../journal/past.js";
import { yieldIfDue } from "../timing.js";
import type { Awaitable } from "../value.js";
import { type Admission, admit, enter } from "./admit.js";
import { Call, type Caller, type RunParts, unneeded } from "./call.js";
import { proceed } from "./pipeline.js";
import { type Replayed, replayScript } from "./replay.js";
import type { Phase } from "./run-state.js";

/** A script that has waited this long has its last step journalled, so that a kill does not make it happen again. */
const idleCommitMs = 20;

const afterAllEarlierCalls = { start: Infinity, end: Infinity };

/** Drives one guest: first through the steps that the journal has, then onward. */
export class Script implements Caller {
  readonly runtime: Runtime;
  readonly depth: number;
  readonly idle = new Set<Call>();
  time: number;
  closing: "done" | "failed" | undefined;
  private readonly run: RunParts;
  private readonly launch: Launch;
  private readonly key: number;
  private readonly guest: Guest;
  /** For a snippet, the call that runs it. Its line stands for the snippet's own, which the model never saw. */
  private readonly parent: Call | undefined;
  /** Calls that the guest has made and that are not yet on their way, those without an outcome, and those with one. */
  private asked: Call[] = [];
  private readonly open = new Set<Call>();
  private ready: Call[] = [];
  private sleeper: (() => void) | undefined;
  private snippets = 0;
  private lastGuestId = 0;

  constructor(run: RunParts, runtime: Runtime, guest: Guest, launch: Launch, parent?: Call) {
    this.run = run;
    this.runtime = runtime;
    this.guest = guest;
    this.launch = launch;
    this.parent = parent;
    this.depth = parent === undefined ? 0 : parent.script.depth + 1;
    this.key = parent?.record.id ?? 0;
    this.time = launch.time;
  }

  /** True if none of its calls will end unaided, sleeps aside. */
  get stuck(): boolean {
    return this.sleeper !== undefined && this.open.size === this.idle.size;
  }

  lineOf(line: number | undefined): number | undefined {
    return this.parent === undefined ? this.ownLine(line) : this.parent.record.line;
  }

  nextSeed(): number {
    // Mixed, or a snippet's first snippet would get the seed of its next sibling.
    let seed = this.launch.seed + Math.imul(++this.snippets, 0x9e3779b9);
    for (const factor of [0x85ebca6b, 0xc2b2ae35]) seed = Math.imul(seed ^ (seed >>> 15), factor);
    return seed >>> 0;
  }

  /** Undefined if the run paused or was stopped first. */
  async drive(): Promise<Ending | undefined> {
    const { run, parent } = this;
    const { state, waiting } = run;
    waiting.scripts.add(this);
    state.watchers.add(this);
    if (parent !== undefined) parent.child = this;
    parent?.script.idle.add(parent);
    let ending: Ending | undefined;
    try {
      ending = await this.steps(run.past?.scripts.get(this.key));
    } catch (error) {
      state.fail(faultOf(error, "runtime"));
    }
    this.guest.stop();
    if (state.phase.is !== "paused") this.close(ending?.status ?? "failed");
    while (this.open.size > 0 && state.phase.is !== "paused") await this.sleep();
    waiting.scripts.delete(this);
    state.watchers.delete(this);
    if (state.phase.is === "paused") return undefined;
    parent?.script.idle.delete(parent);
    if (ending?.status === "done") for (const { record } of this.ready) run.output.unseen(record);
    return ending;
  }

  changed(phase: Phase): void {
    if (phase.is === "halted") {
      this.guest.stop();
      for (const call of this.open) this.cancel(call, phase.fault);
    }
    if (phase.is === "paused") this.wake();
    else this.close("failed");
  }

  /** Lets writes that have started finish, in snippets too. After `done`, those that have not started still go ahead. */
  close(how: "done" | "failed"): void {
    if (this.closing !== "failed") this.closing = how;
    for (const call of this.open) {
      if (how === "failed" && call.child !== undefined) call.child.close(how);
      else if (how === "done" ? call.kind !== "script" && !call.record.write : !isWriting(call)) {
        this.cancel(call, unneeded);
      }
    }
    this.wake();
  }

  finished(call: Call): void {
    this.open.delete(call);
    this.idle.delete(call);
    this.ready.push(call);
    this.wake();
  }

  private cancel(call: Call, reason: Fault): void {
    if (call.past === undefined && call.toolId === undefined) enter(call, { args: call.given, refusal: reason });
    call.cancel(reason);
  }

  private wake(): void {
    const { sleeper } = this;
    this.sleeper = undefined;
    sleeper?.();
  }

  private sleep(): Promise<void> {
    return new Promise((resolve) => {
      this.sleeper = resolve;
      this.run.waiting.check();
    });
  }

  private ownLine(line: number | undefined): number | undefined {
    return line ? (this.launch.lines?.[line - 1] ?? line) : undefined;
  }

  private get active(): boolean {
    return this.closing === undefined && this.run.state.running;
  }

  private send(message: Uint8Array): Awaitable<Reply> {
    const now = performance.now();
    const yielding = yieldIfDue(now);
    if (yielding === undefined) return this.guest.send(message, this.run.budget.forStep(now));
    return yielding.then(() =>
      this.active
        ? this.guest.send(message, this.run.budget.forStep(performance.now()))
        : { emitted: [], fault: unneeded },
    );
  }

  private ask({ calls }: Step, firstCall: number): void {
    for (const request of calls) {
      if (request.id !== ++this.lastGuestId)
        throw new TercetError("bad_message", "the guest numbered its calls wrongly");
      const call = new Call(this.run, this, firstCall++, request);
      if (call.past?.delivered === undefined) this.asked.push(call);
    }
  }

  private async replay(past: PastScript): Promise<Replayed> {
    const { budget, output } = this.run;
    const send = async (message: Uint8Array): Promise<Reply> => {
      const reply = await this.send(message);
      this.count(reply.emitted);
      for (const bytes of reply.emitted) output.read(bytes);
      return reply;
    };
    const replayed = await replayScript(past, this.run.past!, send, (step, firstCall, time) => {
      this.time = time;
      this.ask(step, firstCall);
    });
    this.time = past.settles.at(-1)?.time ?? this.time;
    // Replay takes none of the script's time, and what was spent before the pause counts again.
    if (this.parent === undefined && this.active) budget.startClock(this.run.past!.spentMs);
    return replayed;
  }

  private count(emitted: readonly Uint8Array[]): void {
    for (const bytes of emitted) this.run.budget.outputBytes += bytes.length + emitOverhead;
  }

  /** A guest has hit a limit or a trap. */
  private spent({ line: own, ...fault }: Fault): undefined {
    const line = this.lineOf(own);
    const place = line === undefined ? {} : { line };
    const hint = this.runtime.hints?.[fault.code];
    if (fault.code === "timeout") this.run.budget.timeUp(place);
    else if (this.active) this.run.state.fail({ ...fault, ...(hint && { hint }), ...place });
  }

  private async steps(past: PastScript | undefined): Promise<Ending | undefined> {
    const { run } = this;
    const { budget, recorder } = run;
    const from = past === undefined ? { message: startMessage(this.launch) } : await this.replay(past);
    if ("fault" in from) return this.spent(from.fault);
    let message = "message" in from ? from.message : undefined;
    if (past === undefined && message!.length > budget.limits.maxMessageBytes) {
      const size = `the script with its input and stored values is ${message!.length} bytes`;
      throw new TercetError("limit", `${size}; limits.maxMessageBytes is ${budget.limits.maxMessageBytes}`);
    }
    while (this.active) {
      let step: Step;
      if (message === undefined) step = (from as { step: Step }).step;
      else {
        const sent = this.send(message);
        const { emitted, bytes, fault } = sent instanceof Promise ? await sent : sent;
        let problem: Fault | undefined;
        if (emitted.length > 0) {
          this.count(emitted);
          problem = (await run.output.take(emitted, run.store, (line) => this.lineOf(line)))();
        }
        if (fault !== undefined) return this.spent(fault);
        if (problem !== undefined) return void run.state.fail(problem);
        step = readStep(bytes!);
        const firstCall = budget.spendCalls(step.calls.length);
        if (!this.active) break;
        recorder.add(["step", this.key, firstCall, bytes!]);
        this.ask(step, firstCall);
      }
      const dispatched = this.asked.length > 0 ? this.dispatch(step.state) : undefined;
      if (dispatched !== undefined) await dispatched;
      if (step.state !== "waiting") return this.ending(step);
      if (this.open.size + this.ready.length === 0) throw new TercetError("bad_message", "the guest waits for no call");

      if (this.ready.length === 0 && this.active) {
        const timer = recorder.durable ? setTimeout(() => void recorder.commit(), idleCommitMs) : undefined;
        while (this.ready.length === 0 && this.active) await this.sleep();
        clearTimeout(timer);
      }
      // Other calls that are about to end join this batch.
      if (this.open.size > this.idle.size) await platform.breathe();
      if (!this.active) break;
      message = this.settle();
      const committed = recorder.commit();
      if (committed !== undefined) await committed;
    }
    return undefined;
  }

  private ending(step: Exclude<Step, { state: "waiting" }>): Ending | undefined {
    if (!this.run.state.running) return undefined;
    if (step.state === "done") return { status: "done", value: step.value };
    const { line, ...rest } = step.fault;
    const own = this.ownLine(line);
    return { status: "failed", faults: [own === undefined ? rest : { ...rest, line: own }] };
  }

  private dispatch(state: Step["state"]): Promise<void> | undefined {
    const calls = this.asked;
    this.asked = [];
    for (const call of calls) {
      if (call.finished) this.ready.push(call);
      else this.open.add(call);
    }
    return this.admitFrom(calls, [], state);
  }

  /** All of a batch is matched with earlier calls before any of it goes ahead. */
  private admitFrom(
    calls: Call[],
    admissions: (Admission | undefined)[],
    state: Step["state"],
  ): Promise<void> | undefined {
    while (admissions.length < calls.length) {
      const call = calls[admissions.length]!;
      const admission = call.finished ? undefined : admit(call);
      if (admission instanceof Promise) {
        return this.run.state.unlessHalted(admission).then((admitted) => {
          admissions.push(entered(call, admitted));
          return this.admitFrom(calls, admissions, state);
        });
      }
      admissions.push(entered(call, admission));
    }
    if (state !== "waiting") this.close(state);
    for (let at = 0; at < calls.length; at++) if (!calls[at]!.finished) void proceed(calls[at]!, admissions[at]!);
    return undefined;
  }

  private settle(): Uint8Array {
    const { budget, earlier, recorder } = this.run;
    const reused = earlier && firstReusedBatch(this.ready);
    let batch = reused?.calls ?? this.ready;
    let size = 0;
    const over = batch.findIndex((call) => (size += call.outcome!.length) > budget.limits.maxMessageBytes);
    if (over > 0) batch = batch.slice(0, over);
    const taken = batch.length === this.ready.length ? undefined : new Set(batch);
    this.ready = taken === undefined ? [] : this.ready.filter((call) => !taken.has(call));
    this.time = Math.max(this.time, reused?.time ?? Date.now());
    for (const call of earlier === undefined ? [] : batch) {
      const isNew = call.startedAt !== undefined || call.recordedRead?.outcome === call.outcome;
      const span = call.span ?? (isNew ? afterAllEarlierCalls : call.prior?.span);
      if (span !== undefined) earlier!.delivered(call, span, isNew ? Infinity : (call.inherited ?? call.past)!.at);
    }
    recorder.add(["settle", this.key, this.time, batch.map((call) => call.record.id)]);
    return settleMessage(this.time, batch);
  }
}

const isWriting = ({ record, startedAt }: Call): boolean => record.write && startedAt !== undefined;

function entered(call: Call, admission: Admission | undefined): Admission | undefined {
  if (!call.finished && call.past === undefined) enter(call, admission!);
  return admission;
}

/** Reused results come first, in the batches and at the times in which the earlier script got them. */
function firstReusedBatch(ready: readonly Call[]): { calls: Call[]; time: number } | undefined {
  const when = (call: Call): PastCall["delivered"] => (call.record.reused ? call.inherited?.delivered : undefined);
  const reused = ready.filter(when);
  if (reused.length === 0) return undefined;
  const first = reused.map((call) => when(call)!).reduce((a, b) => (b.batch < a.batch ? b : a));
  const batch = reused.filter((call) => when(call)!.batch === first.batch);
  return { calls: batch.sort((a, b) => when(a)!.place - when(b)!.place), time: first.time };
}
