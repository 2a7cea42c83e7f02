import { outcomeBytes, outcomeValue } from "../abi/messages.js";
import { MediaCatcher } from "../blobs/media.js";
import type { Entry } from "../catalog/catalog.js";
import { isIntrinsic, perform } from "../catalog/intrinsic.js";
import type { Match } from "../catalog/resolve.js";
import { faultOf, TercetError } from "../fault.js";
import type { ResultNotes } from "../journal/entries.js";
import { clearHold } from "../journal/past.js";
import { finalArguments } from "../schema/arguments.js";
import { delay, lazyModule } from "../timing.js";
import type { Tool, ToolQuestion } from "../tool.js";
import { type Awaitable, copyValue, isMap, isThenable, type Value, type ValueMap } from "../value.js";
import { asValue } from "./as-value.js";
import { CallContext } from "./call-context.js";
import type { Call } from "./call.js";
import { Gate } from "./gate.js";
import { toolFailure } from "./tool-error.js";

export const allPages = lazyModule(() => import("./all-pages.js"));

const toolGates = new WeakMap<Tool, Gate>();

function gateOf(tool: Tool): Gate | undefined {
  if (tool.concurrency === undefined) return undefined;
  if (!toolGates.has(tool)) toolGates.set(tool, new Gate(tool.concurrency));
  return toolGates.get(tool);
}

export function isSafeToRepeat({ tool, info }: Entry): boolean {
  return !info.write || (tool.trusted !== false && info.annotations.idempotentHint === true);
}

/** The sandbox's own reads skip the policy and the queue. */
export const isUnguarded = ({ tool, info }: Entry): boolean => !info.write && isIntrinsic(tool);

function argumentsFor({ record, run }: Call, { tool }: Entry, parsed: boolean): Awaitable<ValueMap> {
  const args = isIntrinsic(tool) ? record.args : (copyValue(record.args) as ValueMap);
  return parsed ? args : finalArguments(tool, args, run.blobs);
}

function invoke(call: Call, { entry: { tool }, envelope }: Match, args: ValueMap, context: CallContext): unknown {
  if (isIntrinsic(tool)) return tool[perform](args, call);
  return (envelope ? (tool.envelope ?? tool.response!) : tool.execute).call(tool, args, context);
}

/** Waits for room, journals a write's intent, and calls the tool, again if that is safe. Never rejects. */
export async function execute(call: Call, match: Match, parsed: boolean): Promise<void> {
  const { run, record } = call;
  const { entry } = match;
  const { tool } = entry;
  const toolGate = gateOf(tool);
  const runGate = isUnguarded(entry) ? undefined : run.gate;
  const turn = toolGate?.enter();
  if (turn !== undefined) await turn;
  const room = runGate?.enter();
  if (room !== undefined) await room;
  try {
    const context = new CallContext(call);
    const { attempts, delayMs } = run.scope.shared.retry;
    for (let attempt = 1; !call.finished; attempt++) {
      const final = argumentsFor(call, entry, parsed);
      const args = final instanceof Promise ? await final : final;
      if (attempt === 1) {
        const committed = record.write && !call.finished ? intend(call) : undefined;
        if (committed !== undefined) await committed;
        if (call.finished) return;
        call.startedAt = performance.now();
        clearHold(record);
        call.announce("waiting");
      }
      let value: unknown;
      try {
        if (call.finished) return;
        const { aroundCall } = run.output;
        value = aroundCall
          ? aroundCall(record.id, () => invoke(call, match, args, context))
          : invoke(call, match, args, context);
        if (isThenable(value)) value = await value;
      } catch (error) {
        if (isQuestion(error)) return holdForAnswer(call, error);
        const { retryable, retryAfterMs, uncertain } = toolFailure(error);
        const waitMs = Math.max(retryAfterMs, delayMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2));
        if (!retryable || !(attempt < attempts) || !isSafeToRepeat(entry) || waitMs >= run.budget.timeLeft) throw error;
        if (uncertain && record.write) record.status = "unknown";
        await delay(waitMs, call.signal);
        continue;
      }
      if (run.begin.allPages && call.kind === "tool" && !record.write && !match.envelope) {
        value = await (await allPages()).withAllPages(call, entry, value);
      }
      // A snippet or a sleep that was paused has not ended.
      const accepted = run.state.phase.is === "paused" ? undefined : accept(call, match, value);
      if (accepted !== undefined) await accepted;
      return;
    }
  } catch (error) {
    failWith(call, error);
  } finally {
    runGate?.leave();
    toolGate?.leave();
  }
}

/** If the journal fails, or the write is one too many, the run ends, which cancels the call. */
function intend(call: Call): Promise<void> | undefined {
  const { run, record } = call;
  const earlierKey = call.prior?.idempotencyKey;
  if (earlierKey === undefined) run.budget.spendWrite(record.line);
  if (call.finished) return undefined;
  run.reads = undefined;
  run.recorder.add(["intent", record.id, earlierKey ?? null], true);
  return run.recorder.commit();
}

function isQuestion(error: unknown): error is { question: ToolQuestion; state?: Value } {
  return typeof (error as { question?: ToolQuestion } | undefined)?.question?.message === "string";
}

function holdForAnswer(call: Call, { question, state = null }: { question: ToolQuestion; state?: Value }): void {
  if (call.finished) return;
  // Throws, and so fails the call, if the journal could not hold them.
  const [kept, keptState] = asValue([question, state]) as [ToolQuestion & ValueMap, Value];
  call.startedAt = undefined;
  call.record.question = kept;
  call.run.recorder.add(["question", call.record.id, kept, keptState, call.idempotencyKey]);
  call.hold(question.message);
}

export function failWith(call: Call, error: unknown): void {
  const { fault, fields, uncertain } = toolFailure(error);
  call.fail(fault, fields, uncertain && call.record.write && call.startedAt !== undefined ? "unknown" : "error");
}

/** Takes a tool's result: media become handles, and the rest is encoded once. */
export function accept(call: Call, { entry, envelope }: Match, value: unknown): Promise<void> | undefined {
  if (call.finished) return undefined;
  const { run, record } = call;
  const { maxMessageBytes } = run.budget.limits;
  const media = new MediaCatcher(run.blobs);
  let outcome: Uint8Array;
  try {
    outcome = outcomeBytes(true, value, media);
    if (outcome.length > maxMessageBytes) {
      const message = `it is ${outcome.length} bytes, and limits.maxMessageBytes is ${maxMessageBytes}`;
      throw new TercetError("limit", message, { hint: "ask the tool for less at a time" });
    }
  } catch (error) {
    return void undeliverable(call, error);
  }
  const notes: ResultNotes = {};
  if (envelope && isMap(value) && value["isError"] === true) {
    notes.error = { code: "tool_error", message: `its result has isError set: ${envelopeText(value)}` };
    const message = `${record.path} failed, and ${notes.error.message}`;
    run.output.warn({ code: "failed_call", message, line: record.line });
  } else if (!envelope && entry.tool.outputSchema === undefined && !run.learned.has(entry)) {
    run.learned.add(entry);
    const sample = outcome.length < 1 << 14 ? outcomeValue(outcome) : (value as Value);
    run.scope.discovery.learn(entry, sample, (fault) => run.output.warn(fault));
  }
  if (!envelope) run.review.saw(entry, record, value);
  const status = notes.error === undefined ? "ok" : record.status === "unknown" ? "unknown" : "error";
  if (media.found.length === 0) return void call.finish(status, outcome, notes);
  notes.blobs = media.found;
  return Promise.all([run.scope.shared.store.spilling, ...media.found.map((blob) => run.blobs.item(blob))]).then(
    () => call.finish(status, outcome, notes),
    (error: unknown) => undeliverable(call, error),
  );
}

/** The tool did its work, so a write counts as made even though the script gets an error. */
function undeliverable(call: Call, error: unknown): void {
  const fault = faultOf(error, "bad_value");
  fault.message = `${call.record.path} ran, but its result cannot be used: ${fault.message}`;
  call.fail(fault, {}, call.record.write ? "unknown" : "error");
}

function envelopeText({ content }: ValueMap): string {
  const texts = Array.isArray(content) ? content.map((block) => (isMap(block) ? block["text"] : undefined)) : [];
  return texts
    .filter((text) => typeof text === "string")
    .join(" ")
    .slice(0, 300);
}
