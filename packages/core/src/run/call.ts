import { type GuestCall, outcomeBytes, outcomeValue } from "../abi/messages.js";
import type { ScopeBlobs } from "../blobs/scope-blobs.js";
import type { Entry } from "../catalog/catalog.js";
import type { Match } from "../catalog/resolve.js";
import type { Review } from "../check/review.js";
import { type Fault, TercetError } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import { type Begin, type CallKind, defaultKey, type ResultNotes } from "../journal/entries.js";
import { clearHold, type PastCall, type Span, type Version } from "../journal/past.js";
import type { Recorder } from "../journal/recorder.js";
import type { CallRecord, CallStatus } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { copyValue, isMap, type ValueMap } from "../value.js";
import type { RunBudget } from "./budget.js";
import { hashOf, keyOf } from "./call-key.js";
import type { Conflict, EarlierCalls } from "./earlier-calls.js";
import type { Gate } from "./gate.js";
import type { Output } from "./output.js";
import type { RecordedReads } from "./recorded-reads.js";
import type { RunState } from "./run-state.js";
import type { RunStore } from "./run-store.js";
import type { Waiting } from "./waiting.js";

/** What the calls and scripts of one run share. */
export interface RunParts {
  readonly id: string;
  readonly scope: ScopeState;
  readonly begin: Begin;
  /** What the journal holds of this version of the script. */
  readonly past: Version | undefined;
  readonly earlier: EarlierCalls | undefined;
  /** The earlier calls are another run's, so this run's journal cannot name them. */
  readonly isRehearsal: boolean;
  /** Unset by the first write. */
  reads: RecordedReads | undefined;
  readonly state: RunState;
  readonly budget: RunBudget;
  readonly recorder: Recorder;
  readonly blobs: ScopeBlobs;
  readonly output: Output;
  readonly store: RunStore;
  readonly review: Review;
  readonly gate: Gate;
  readonly waiting: Waiting;
  readonly calls: CallRecord[];
  /** The tools whose result's shape has been learned. */
  readonly learned: Set<Entry>;
}

/** What a call needs of the script that made it. */
export interface Caller {
  readonly runtime: Runtime;
  /** The guest's clock. */
  readonly time: number;
  /** How many snippets it is inside. */
  readonly depth: number;
  /** Set once it takes no more outcomes. */
  readonly closing: "done" | "failed" | undefined;
  lineOf(line: number | undefined): number | undefined;
  /** A seed for the next snippet that it runs. */
  nextSeed(): number;
  /** Its calls that do nothing until another call ends, a person decides or time passes. */
  readonly idle: Set<Call>;
  finished(call: Call): void;
  close(how: "done" | "failed"): void;
}

export const unneeded: Fault = { code: "aborted", message: "the script ended before this call did" };

/** One host call: what is known of it, and how it ends. */
export class Call {
  readonly run: RunParts;
  readonly script: Caller;
  readonly request: GuestCall;
  readonly record: CallRecord;
  /** What the journal already holds about this very call. */
  readonly past: PastCall | undefined;
  /** The guest's clock when it made the call. */
  readonly time: number;
  toolId: string | undefined;
  kind: CallKind;
  asked: ValueMap;
  /** For a snippet. Replay draws it too, as it makes every call again but runs no finished snippet. */
  seed: number;
  /** The snippet that it is running. */
  child: Caller | undefined;
  /** The call of an earlier version of the script whose place this one takes. */
  inherited: PastCall | undefined;
  /** The call of another run that can answer it. */
  recordedRead: PastCall | undefined;
  conflict: Conflict | undefined;
  /** Where it stands among the calls of earlier versions, if not after all of them. */
  span: Span | undefined;
  outcome: Uint8Array | undefined;
  /** Set while the tool has the call. */
  startedAt: number | undefined;
  private controller: AbortController | undefined;
  private readKey: string | undefined;

  constructor(run: RunParts, script: Caller, id: number, request: GuestCall) {
    const past = run.past?.calls.get(id);
    this.run = run;
    this.script = script;
    this.request = request;
    this.past = past;
    this.time = script.time;
    this.record = past?.record ?? { id, path: "", tool: "", args: {}, status: "waiting", write: false };
    this.toolId = past?.toolId;
    this.kind = past?.kind ?? "local";
    this.asked = past?.asked ?? this.record.args;
    this.seed = past?.kind === "script" ? script.nextSeed() : 0;
    this.span = past?.outcome || past?.retries ? past.span : undefined;
    this.outcome = past?.outcome;
    const line = script.lineOf(request.line);
    if (line !== undefined) this.record.line = line;
  }

  get guestId(): number {
    return this.request.id;
  }

  get finished(): boolean {
    return this.outcome !== undefined;
  }

  get signal(): AbortSignal {
    return (this.controller ??= new AbortController()).signal;
  }

  /** The record that it goes on from. */
  get prior(): PastCall | undefined {
    return this.past ?? this.inherited;
  }

  get idempotencyKey(): string {
    const { prior, run, record } = this;
    if (prior?.idempotencyKey !== undefined || record.write)
      return prior?.idempotencyKey ?? defaultKey(run.id, record.id);
    // A read is not synced before it starts, so after a power loss its id can go to another call.
    return (this.readKey ??= `${defaultKey(run.id, record.id)}:${hashOf(`${run.budget.writes}${keyOf(this)}`)}`);
  }

  /** Its arguments as far as they can be told without its tool. */
  get given(): ValueMap {
    const { args, named } = this.request;
    return this.past?.record.args ?? named ?? (isMap(args[0]) ? args[0] : {});
  }

  announce(status: CallStatus): void {
    const { output } = this.run;
    if (!output.listening) return;
    output.announce({ type: "call", call: { ...this.record, args: copyValue(this.record.args) as ValueMap, status } });
  }

  /** Waits for a decision, which pauses the run once nothing else can go on. */
  hold(reason: string, earlier?: PastCall): void {
    const { record, run, script } = this;
    if (script.closing === "failed") return this.cancel(unneeded);
    record.reason = reason;
    delete record.earlier;
    if (earlier !== undefined) record.earlier = { ...earlier.record };
    const status = record.status === "unknown" ? "unknown" : "waiting";
    run.recorder.add(["hold", record.id, status, reason, earlier?.record.id ?? 0]);
    script.idle.add(this);
    run.waiting.hold(record);
  }

  /** Gives it the outcome of a recorded call. */
  reuse({ record: { status, error }, outcome, blobs }: PastCall, { entry, envelope }: Match): void {
    if (status === "ok" && !envelope) this.run.review.saw(entry, this.record, outcomeValue(outcome!));
    this.finish(status, outcome!, { reused: true, blobs, error });
  }

  /** Ends the call without its result. A write that has started becomes `unknown`. */
  cancel(reason: Fault): void {
    if (this.finished) return;
    const started = this.startedAt !== undefined;
    const unknown = this.record.status === "unknown" || (started && this.record.write);
    const outcome = outcomeBytes(false, { code: "cancelled", message: reason.message });
    this.finish(unknown ? "unknown" : "cancelled", outcome, {});
    if (started) (this.controller ??= new AbortController()).abort(new TercetError(reason.code, reason.message));
  }

  fail(error: Fault, fields: object = {}, status: CallStatus = "error"): void {
    const shown = this.run.scope.shared.hints ? error : { code: error.code, message: error.message };
    const outcome = outcomeBytes(false, { ...fields, hint: undefined, ...shown });
    // No failure of a later attempt tells whether an earlier one took effect.
    this.finish(this.record.status === "unknown" ? "unknown" : status, outcome, { error: shown });
  }

  finish(status: CallStatus, outcome: Uint8Array, notes: ResultNotes): void {
    if (this.finished) return;
    const { record, run, startedAt } = this;
    this.outcome = outcome;
    record.status = status;
    const durationMs = startedAt === undefined ? null : (record.durationMs = Math.round(performance.now() - startedAt));
    if (notes.error !== undefined) record.error = notes.error;
    if (notes.reused) record.reused = true;
    if (notes.planned) record.planned = true;
    if (record.reason !== undefined) run.waiting.held.delete(record);
    clearHold(record);
    if (notes.blobs !== undefined) {
      run.recorder.keep(notes.blobs);
      run.output.made(notes.blobs, record);
    }
    const wrote = record.write && startedAt !== undefined;
    const isPlain = (notes.error ?? notes.blobs ?? notes.reused ?? notes.planned) === undefined;
    run.recorder.add(["result", record.id, status, outcome, durationMs, isPlain ? null : notes], wrote);
    if (wrote) void run.recorder.commit();
    if (!notes.reused) this.announce(status);
    this.script.finished(this);
  }
}
