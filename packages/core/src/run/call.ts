import { type GuestCall, outcomeBytes, outcomeValue, soleMap } from "../abi/messages.js";
import type { Tool } from "../binding.js";
import { MediaCatcher } from "../blobs/media.js";
import { isIntrinsic } from "../catalog/intrinsic.js";
import type { Match } from "../catalog/resolve.js";
import { type Fault, faultOf, TercetError } from "../fault.js";
import { defaultKey, type ResultNotes } from "../journal/entries.js";
import type { PastCall } from "../journal/history.js";
import { finalArguments } from "../schema/arguments.js";
import { delay } from "../timing.js";
import { copyValue, isMap, type Value, type ValueMap } from "../value.js";
import type { Admission } from "./admit.js";
import { authorize, isSafeToRepeat, type Ruling } from "./authorize.js";
import { CallContext } from "./call-context.js";
import { Gate } from "./gate.js";
import { placeholder } from "./placeholder.js";
import type { CallRecord, CallStatus } from "./result.js";
import type { Run } from "./run.js";
import type { Script } from "./script.js";
import { toolFailure } from "./tool-error.js";

const toolGates = new WeakMap<Tool, Gate>();

function gateOf(tool: Tool): Gate | undefined {
  if (tool.concurrency === undefined) return undefined;
  if (!toolGates.has(tool)) toolGates.set(tool, new Gate(tool.concurrency));
  return toolGates.get(tool);
}

/** One host call, from the guest's request to its outcome. */
export class Call {
  readonly run: Run;
  readonly script: Script;
  readonly request: GuestCall;
  readonly record: CallRecord;
  /** What the journal already holds about this very call. */
  readonly past: PastCall | undefined;
  /** The guest's clock when it made the call. */
  readonly time: number;
  /** For a snippet. It is drawn here, because replay makes every call again but runs no finished snippet. */
  readonly seed: number;
  /** The call of an earlier version of the script whose place this one takes. */
  inherited: PastCall | undefined;
  outcome: Uint8Array | undefined;
  /** The tool has been called. */
  started = false;
  /** It waits for a decision. */
  held = false;
  private admission: Admission | undefined;
  private recorded: boolean;
  private controller: AbortController | undefined;
  private startedAt = 0;
  /** An attempt before the last may have taken effect. */
  private doubted = false;

  constructor(script: Script, id: number, request: GuestCall) {
    this.run = script.run;
    this.script = script;
    this.request = request;
    this.time = script.time;
    this.seed = request.path[0] === "codemode" && request.path[1] === "run" ? script.nextSeed() : 0;
    this.past = this.run.past?.calls.get(id);
    this.recorded = this.past !== undefined;
    this.outcome = this.past?.outcome;
    this.record = this.past?.record ?? { id, path: "", tool: "", args: {}, status: "waiting", write: true };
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

  /** The key under which this write was started before. */
  get earlierKey(): string | undefined {
    return (this.past ?? this.inherited)?.idempotencyKey;
  }

  get idempotencyKey(): string {
    return this.earlierKey ?? defaultKey(this.run.id, this.record.id);
  }

  /** Puts the call on the record, taking the place of an earlier one if it can. */
  enter(admission: Admission): void {
    const { record, run } = this;
    const entry = admission.match?.entry;
    this.admission = admission;
    record.args = admission.args;
    if (this.recorded) return;
    this.recorded = true;
    record.path = entry?.path ?? this.request.path.slice(this.request.path[0] === "tools" ? 1 : 0).join(".");
    record.tool = entry?.info.path ?? record.path;
    record.write = entry?.info.write ?? false;
    const repeatable = entry === undefined || (isIntrinsic(entry.tool) && entry.tool.nested);
    if (admission.refusal === undefined && !repeatable) this.inherited = run.inheritance?.claim(record);
    const from = this.inherited?.record;
    run.recorder.add([
      "call",
      record.id,
      record.path,
      record.tool,
      record.args === soleMap(this.request) ? null : record.args,
      record.write,
      record.line ?? 0,
      from?.id ?? 0,
    ]);
    run.calls.push(record);
    if (from !== undefined) record.args = from.args;
    if (from?.status === "unknown") record.status = "unknown";
  }

  /** Carries the call to its outcome, or to a hold. Never rejects. */
  async proceed(): Promise<void> {
    const { run, record, inherited } = this;
    const { match, refusal } = this.admission!;
    let gate: Gate | undefined;
    let runGate: Gate | undefined;
    try {
      if (refusal !== undefined) return this.fail(refusal);
      if (inherited?.record.status === "ok")
        return this.finish("ok", inherited.outcome!, { reused: true, blobs: inherited.blobs });
      const { entry } = match!;
      const read = record.write || this.script.isNesting(this) ? undefined : run.reads?.take(record);
      if (read !== undefined) {
        await Promise.all((read.blobs ?? []).map((blob) => run.blobs.item(blob)));
        return this.finish("ok", read.outcome!, { reused: true, blobs: read.blobs });
      }
      if (record.write || !isIntrinsic(entry.tool)) {
        const ruling = authorize(this, entry, (this.past ?? inherited)?.decision);
        const ruled = ruling instanceof Promise ? await ruling : ruling;
        if (this.finished) return;
        if (ruled.do !== "run") return await this.obey(ruled, match!);
        const turn = (gate = gateOf(entry.tool))?.enter();
        if (turn !== undefined) await turn;
        const room = (runGate = run.gate).enter();
        if (room !== undefined) await room;
      }
      if (this.finished) return;
      const final = finalArguments(entry.tool, copyValue(record.args) as ValueMap, run.blobs);
      const args = final instanceof Promise ? await final : final;
      if (record.write && !this.finished) {
        const committed = run.intend(this);
        if (committed !== undefined) await committed;
      }
      if (this.finished) return;

      this.started = true;
      this.startedAt = performance.now();
      if (run.listening) run.announce({ type: "call", call: { ...record, status: "waiting" } });
      let value: unknown;
      try {
        value = this.execute(match!, args);
        if (typeof (value as PromiseLike<unknown> | undefined)?.then === "function") value = await value;
      } catch (error) {
        value = await this.retry(match!, error);
      }
      if (run.paused && this.script.isNesting(this)) return;
      const accepted = this.accept(match!, value);
      if (accepted !== undefined) await accepted;
    } catch (error) {
      const { fault, fields, uncertain } = toolFailure(error);
      this.fail(fault, fields, (uncertain || this.doubted) && record.write ? "unknown" : "error");
    } finally {
      runGate?.leave();
      gate?.leave();
    }
  }

  /** Ends the call without its result. A write that has started becomes `unknown`. */
  cancel(reason: Fault): void {
    if (this.finished) return;
    if (!this.recorded) {
      const { args, named } = this.request;
      this.enter({ args: named ?? (isMap(args[0]) ? args[0] : {}), refusal: reason });
    }
    const unknown = this.record.status === "unknown" || (this.started && this.record.write);
    this.finish(
      unknown ? "unknown" : "cancelled",
      outcomeBytes(false, { code: "cancelled", message: reason.message }),
      {},
    );
    if (this.started) (this.controller ??= new AbortController()).abort(new TercetError(reason.code, reason.message));
  }

  private execute({ entry: { tool }, envelope }: Match, args: ValueMap): unknown {
    if (isIntrinsic(tool)) return tool.perform(args, this);
    return envelope ? tool.envelope!(args, new CallContext(this)) : tool.execute(args, new CallContext(this));
  }

  private async retry(match: Match, firstError: unknown): Promise<unknown> {
    const { attempts, delayMs } = this.run.scope.shared.retry;
    let error = firstError;
    for (let attempt = 1; attempt < attempts && isSafeToRepeat(match.entry); attempt++) {
      const { retryable, retryAfterMs, uncertain } = toolFailure(error);
      this.doubted ||= uncertain;
      const waitMs = Math.max(retryAfterMs, delayMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2));
      if (!retryable || this.finished || waitMs >= this.run.timeLeft()) break;
      await delay(waitMs, this.signal);
      if (this.finished) break;
      try {
        return await this.execute(
          match,
          await finalArguments(match.entry.tool, copyValue(this.record.args) as ValueMap, this.run.blobs),
        );
      } catch (again) {
        error = again;
      }
    }
    throw error;
  }

  private async obey(ruling: Ruling, match: Match): Promise<void> {
    const { record, run } = this;
    if (ruling.do === "plan") {
      this.finish("cancelled", outcomeBytes(true, placeholder(match.entry)), { planned: true });
    } else if (ruling.do === "answer") {
      await this.accept(match, ruling.value);
    } else if (ruling.do === "deny") {
      this.fail(
        { code: "denied", message: `${record.path} was denied: ${ruling.reason}` },
        { reason: ruling.reason },
        "denied",
      );
    } else if (ruling.do === "hold") {
      record.reason = ruling.reason;
      run.recorder.add(["hold", record.id, record.status === "unknown" ? "unknown" : "waiting", ruling.reason]);
      this.held = true;
      this.script.rest(this);
    }
  }

  /** Takes a tool's result: media become handles, and the rest is encoded once. */
  private accept({ entry, envelope }: Match, value: unknown): Promise<void> | undefined {
    if (this.finished) return undefined;
    const { run, record } = this;
    const media = new MediaCatcher(run.blobs);
    let outcome: Uint8Array;
    try {
      outcome = outcomeBytes(true, value, media);
      if (outcome.length > run.limits.maxMessageBytes) {
        const message = `it is ${outcome.length} bytes, and limits.maxMessageBytes is ${run.limits.maxMessageBytes}`;
        throw new TercetError("limit", message, { hint: "ask the tool for less at a time" });
      }
    } catch (error) {
      return void this.undeliverable(error);
    }
    const notes: ResultNotes = {};
    let status: CallStatus = "ok";
    if (envelope && isMap(value) && value["isError"] === true) {
      status = "error";
      notes.error = { code: "tool_error", message: `its result has isError set: ${envelopeText(value)}` };
      run.output.warn({
        code: "failed_call",
        message: `${record.path} failed, and ${notes.error.message}`,
        line: record.line,
      });
    } else if (!envelope && entry.tool.outputSchema === undefined && run.isFirstResultOf(entry)) {
      run.scope.discovery.learn(entry, outcome.length < 1 << 14 ? outcomeValue(outcome) : (value as Value), (fault) =>
        run.output.warn(fault),
      );
    }
    if (media.found.length === 0) return void this.finish(status, outcome, notes);
    notes.blobs = media.found;
    return Promise.all([run.scope.shared.store.spilling, ...media.found.map((blob) => run.blobs.item(blob))]).then(
      () => this.finish(status, outcome, notes),
      (error: unknown) => this.undeliverable(error),
    );
  }

  /** The tool did its work, so a write counts as made even though the script gets an error. */
  private undeliverable(error: unknown): void {
    const fault = faultOf(error, "bad_value");
    fault.message = `${this.record.path} ran, but its result cannot be used: ${fault.message}`;
    this.fail(fault, {}, this.record.write ? "unknown" : "error");
  }

  private fail(error: Fault, fields: object = {}, status: CallStatus = "error"): void {
    const shown = this.run.scope.shared.hints ? error : { code: error.code, message: error.message };
    // Refusing to repeat a write tells nothing about whether it happened.
    const unknown = this.record.status === "unknown" && !this.started;
    this.finish(unknown ? "unknown" : status, outcomeBytes(false, { ...fields, hint: undefined, ...shown }), {
      error: shown,
    });
  }

  private finish(status: CallStatus, outcome: Uint8Array, notes: ResultNotes): void {
    if (this.finished) return;
    const { record, run } = this;
    this.outcome = outcome;
    record.status = status;
    if (this.started) record.durationMs = Math.round(performance.now() - this.startedAt);
    if (notes.error !== undefined) record.error = notes.error;
    if (notes.reused) record.reused = true;
    if (notes.planned) record.planned = true;
    if (record.reason !== undefined) delete record.reason;
    if (notes.blobs !== undefined) {
      run.recorder.keep(notes.blobs);
      run.output.made(notes.blobs, record);
    }
    const wrote = record.write && this.started;
    const durationMs = this.started ? record.durationMs! : null;
    const isPlain = (notes.error ?? notes.blobs ?? notes.reused ?? notes.planned) === undefined;
    run.recorder.add(["result", record.id, status, outcome, durationMs, isPlain ? null : notes], wrote);
    if (wrote) void run.commit();
    if (run.listening && !notes.reused) run.announce({ type: "call", call: { ...record } });
    this.script.finished(this);
  }
}

function envelopeText({ content }: ValueMap): string {
  const texts = Array.isArray(content) ? content.map((block) => (isMap(block) ? block["text"] : undefined)) : [];
  return texts
    .filter((text) => typeof text === "string")
    .join(" ")
    .slice(0, 300);
}
