import { outcomeBytes, outcomeValue } from "../abi/messages.js";
import type { Entry } from "../catalog/catalog.js";
import type { Match } from "../catalog/resolve.js";
import { spanAfter } from "../journal/past.js";
import type { Decision } from "../result.js";
import { finalArguments } from "../schema/arguments.js";
import { inputOf } from "../schema/input.js";
import { BlobHandle, blobsIn, copyValue, isMap, type ValueMap } from "../value.js";
import { type Admission, refuse, validate } from "./admit.js";
import { authorize, type Ruling } from "./authorize.js";
import { canonical } from "./call-key.js";
import type { Call } from "./call.js";
import { accept, allPages, execute, failWith, isSafeToRepeat, isUnguarded } from "./execute.js";
import { placeholder } from "./placeholder.js";

/** Carries an admitted call to its outcome, or to a hold. Never rejects. */
export async function proceed(call: Call, { match, refusal }: Admission): Promise<void> {
  try {
    if (refusal !== undefined) return call.fail(refusal);
    const { run, record, prior } = call;
    const { entry } = match!;
    // A tool that was read-only when the run paused may no longer be.
    record.write ||= entry.info.write;
    if (prior !== undefined && (await settleByDecision(call, match!, prior.decision))) return;
    const parsed =
      prior?.parsed || (inputOf(entry.tool.inputSchema).standard !== undefined && (await parse(call, entry)));

    const asking = isUnguarded(entry) ? undefined : authorize(run.scope, entry, record.args, run.id);
    const ruling = asking instanceof Promise ? await asking : asking;
    if (call.finished) return;
    if (ruling?.verdict === "deny") return deny(call, ruling.reason ?? "the policy does not allow it");
    if (run.earlier?.hasOutstanding && call.kind === "tool") await placeAmongEarlier(call);
    if (call.recordedRead !== undefined && (await answerFromRecord(call, match!))) return;
    if (call.finished) return;
    if (record.write && run.begin.dryRun) return plan(call, entry);
    const reason = reasonToHold(call, entry, ruling);
    if (reason !== undefined) return call.hold(reason, call.conflict?.earlier);
    if (call.conflict !== undefined) run.earlier!.decided(call, call.conflict.earlier, false);
    void execute(call, match!, parsed);
  } catch (error) {
    failWith(call, error);
  }
}

function deny(call: Call, reason: string): void {
  call.fail({ code: "denied", message: `${call.record.path} was denied: ${reason}` }, { reason }, "denied");
}

function plan(call: Call, entry: Entry): void {
  const { conflict, record, run } = call;
  const message = `${record.path} would need a decision: ${conflict?.reason}`;
  if (conflict !== undefined) run.output.warn({ code: "write_conflict", message, line: record.line });
  call.finish("cancelled", outcomeBytes(true, placeholder(entry)), { planned: true });
}

/** For a call that goes on from a record. True if a decision ends it, or its arguments are no longer valid. */
async function settleByDecision(call: Call, match: Match, decision: Decision | undefined): Promise<boolean> {
  const { run, record } = call;
  const { conflict, input, asked, parsed } = call.prior!;
  const isWaiting = call.past !== undefined || decision !== undefined;
  if (conflict !== undefined && isWaiting && conflict.fate === undefined && !call.prior!.started) {
    call.conflict = { earlier: conflict, reason: record.reason ?? "" };
  }
  if (decision !== undefined && "reuse" in decision) {
    if (call.conflict !== undefined) {
      run.earlier!.decided(call, conflict!, true);
      [call.inherited, call.span] = [conflict, conflict!.span];
      call.reuse(conflict!, match);
      return true;
    }
    // Another call has reused that write, so this one is judged afresh.
    call.prior!.decision = undefined;
    delete record.reason;
  } else if (decision !== undefined && "result" in decision) {
    call.span = call.prior!.span;
    await accept(call, match, decision.result);
    return true;
  } else if (decision !== undefined && "approve" in decision && !decision.approve && !record.question) {
    deny(call, decision.reason ?? "it was not approved");
    return true;
  }
  const { args, refusal } = await validate(call, match, input);
  const changed = canonical(args) !== canonical(input);
  if (refusal !== undefined) call.fail(refusal);
  else if (changed && input === asked)
    call.fail(refuse(call, match.entry, "its schema has changed since it was called"));
  else if (changed && !parsed) run.recorder.add(["args", record.id, (record.args = args), false]);
  return call.finished;
}

function isPlain(value: unknown): boolean {
  if (Array.isArray(value) || isMap(value)) return Object.values(value).every(isPlain);
  return value === null || value instanceof BlobHandle || !["object", "function", "symbol"].includes(typeof value);
}

/**
 * Applies a Standard Schema's defaults and transforms once, so that the policy, the approval, the journal and every
 * attempt have the same arguments. False if the journal could not hold them, as with a `Date` or a blob's base64.
 */
async function parse(call: Call, { tool }: Entry): Promise<boolean> {
  const { record, run } = call;
  if (blobsIn(record.args).length > 0) return false;
  const args = await finalArguments(tool, copyValue(record.args) as ValueMap, run.blobs);
  if (call.finished || !isMap(args) || !isPlain(args)) return false;
  if (canonical(args) !== canonical(record.args)) run.recorder.add(["args", record.id, (record.args = args), true]);
  return true;
}

/** Lets the script ask for all that it can reuse first, so that the order within a batch does not matter. */
async function placeAmongEarlier(call: Call): Promise<void> {
  const { run, record, script, past, inherited } = call;
  if (call.conflict !== undefined || record.reason !== undefined || past?.started || past?.retries) return;
  script.idle.add(call);
  await new Promise<void>((resolve) => run.waiting.defer(() => resolve(void script.idle.delete(call))));
  if (call.finished || !run.earlier!.hasOutstanding) return;
  const place = run.earlier!.place(call, inherited?.record.status === "unknown" ? inherited : undefined);
  if (place === undefined) return;
  if ("conflict" in place) {
    call.conflict = place.conflict;
    // An approval that an earlier version got did not show this conflict.
    if (call.prior !== undefined) call.prior.decision = undefined;
    return;
  }
  call.span = spanAfter(place.retries, record.id);
  if (!run.isRehearsal) run.recorder.add(["retry", record.id, place.retries.record.id]);
}

async function answerFromRecord(call: Call, match: Match): Promise<boolean> {
  const { run, recordedRead } = call;
  if (run.begin.allPages) {
    const { unfinished } = await allPages();
    if (unfinished(match.entry, call.record.args, outcomeValue(recordedRead!.outcome!))) return false;
  }
  const blobs = await Promise.allSettled((recordedRead!.blobs ?? []).map((blob) => run.blobs.item(blob)));
  if (run.reads === undefined || blobs.some(({ status }) => status === "rejected")) return false;
  call.reuse(recordedRead!, match);
  return true;
}

function reasonToHold(call: Call, entry: Entry, ruling: Ruling | undefined): string | undefined {
  const { record, conflict, run, prior } = call;
  if (prior?.decision !== undefined) return undefined;
  if (record.reason !== undefined) return record.reason;
  if (record.status === "unknown" && !isSafeToRepeat(entry)) {
    return `it was started, and may or may not have happened${conflict ? `; ${conflict.reason}` : ""}`;
  }
  const isApproved = run.begin.confirm || record.status === "unknown";
  const asked = ruling?.verdict === "ask" && !isApproved ? (ruling.reason ?? "it needs approval") : undefined;
  return conflict?.reason ?? record.question?.message ?? asked;
}
