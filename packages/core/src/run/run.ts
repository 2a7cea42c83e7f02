import { outcomeBytes } from "../abi/messages.js";
import type { RunOptions } from "../api.js";
import { ScopeBlobs } from "../blobs/scope-blobs.js";
import { Review } from "../check/review.js";
import { type Fault, faultOf } from "../fault.js";
import type { Begin, Ending, JournalEntry } from "../journal/entries.js";
import type { History } from "../journal/history.js";
import type { RunLog } from "../journal/journal.js";
import { clearHold, type PastCall } from "../journal/past.js";
import { Recorder } from "../journal/recorder.js";
import { listCalls } from "../report/calls.js";
import { conclusion } from "../report/conclusion.js";
import type { CallRecord, RunResult } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { blobsIn, type ValueMap } from "../value.js";
import { RunBudget } from "./budget.js";
import type { RunParts } from "./call.js";
import type { EarlierCalls } from "./earlier-calls.js";
import { Gate } from "./gate.js";
import { demandRuntime, launchScript } from "./launch.js";
import { Output } from "./output.js";
import type { RecordedReads } from "./recorded-reads.js";
import { RunState } from "./run-state.js";
import { RunStore } from "./run-store.js";
import { Waiting } from "./waiting.js";

export type RunPlan = Pick<RunOptions, "signal" | "onEvent"> & {
  id: string;
  log: RunLog;
  begin: Begin;
  /** What the journal does not have yet: decisions, and the beginning of a new version. */
  entries: JournalEntry[];
  /** With those entries. For a rehearsal it is another run's. */
  history?: History;
  earlier?: EarlierCalls;
  reads?: RecordedReads;
};

export const runOwner = (runId: string): string => `run:${runId}`;

function partsOf(scope: ScopeState, { id, log, begin, history, earlier, reads, onEvent }: RunPlan): RunParts {
  const { shared } = scope;
  const past = history?.latest;
  const state = new RunState();
  const blobs = new ScopeBlobs(shared, scope.id, runOwner(id));
  const recorder = new Recorder(log, shared.journal.durable, blobs, (error) =>
    state.halt(faultOf(error, "journal_unavailable")),
  );
  const output = new Output({ runId: id, scope, blobs, recorder, onEvent }, past);
  const warn = (warning: Fault): void => output.warn(warning);
  return {
    id,
    scope,
    begin,
    past,
    earlier,
    isRehearsal: history !== undefined && history.runId !== id,
    reads,
    state,
    budget: new RunBudget(begin.limits, state, recorder, history),
    recorder,
    blobs,
    output,
    store: new RunStore({ scope, blobs, recorder, dryRun: begin.dryRun, warn }, history),
    review: new Review(),
    gate: new Gate(begin.limits.concurrency),
    waiting: new Waiting(state),
    calls: past === undefined ? [] : Array.from(past.calls.values(), ({ record }) => record),
    learned: new Set(),
  };
}

/** Takes a run from its start or a resume to its end or a pause. It is among the sandbox's live runs meanwhile. */
export function startRun(scope: ScopeState, plan: RunPlan): Promise<RunResult> {
  const run = partsOf(scope, plan);
  if (scope.shared.closed || scope.closed) run.state.halt({ code: "aborted", message: "the sandbox was closed" });
  const result = drive(run, plan);
  scope.shared.live.set(plan.id, {
    scope,
    source: plan.begin.source,
    result,
    state: run.state,
    recorder: run.recorder,
  });
  return result;
}

async function drive(run: RunParts, { entries, signal, history }: RunPlan): Promise<RunResult> {
  const { state, budget, scope, output } = run;
  const abort = (): void => state.halt({ code: "aborted", message: "the run was cancelled" });
  scope.shared.store.unshelve(scope.shared.finished, runOwner(run.id));
  for (const entry of entries) run.recorder.add(entry, entry[0] === "decision");
  if (output.listening && !run.past?.scripts.size) output.announce({ type: "start", language: run.begin.language });
  budget.startClock(0);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  let ending: Ending | undefined;
  try {
    ending = await main(run, history);
  } catch (error) {
    state.fail(faultOf(error, "runtime"));
  }
  budget.stopClock();
  signal?.removeEventListener("abort", abort);
  if (ending?.status !== "failed" && "fault" in state.phase) ending = { status: "failed", faults: [state.phase.fault] };
  try {
    if (ending !== undefined && run.earlier !== undefined) warnOfEarlierWrites(run, ending);
    return await finish(run, ending);
  } finally {
    // The next stretch of the run may have begun as soon as the journal let go.
    if (scope.shared.live.get(run.id)?.state === state) scope.shared.live.delete(run.id);
  }
}

async function main(run: RunParts, history: History | undefined): Promise<Ending | undefined> {
  const { source, language, seed, time, input, confirm } = run.begin;
  for (const blob of blobsIn(input)) {
    await run.blobs.item(blob);
    run.recorder.keep([blob]);
  }
  if (!run.state.running) return undefined;
  const runtime = demandRuntime(run.scope.runtimes, language);
  const launched = await launchScript(run, { source, runtime, input, seed, time });
  if (launched === undefined) return undefined;
  if ("faults" in launched) {
    const { faults } = launched;
    return faults[0]!.code === "timeout" ? void run.budget.timeUp() : { status: "failed", faults };
  }
  const { script, guest, conflicts } = launched;
  if (conflicts.length > 0 || run.calls.some(({ tool }) => tool === "(store)")) {
    const reason = `another run has changed ${conflicts.join(", ")} since this one did; the script would go on from there`;
    if (run.begin.dryRun) run.output.warn({ code: "store_conflict", message: reason });
    else askAbout(run, history, "store", { keys: conflicts }, reason);
  }
  if (confirm && run.state.running) askAbout(run, history, "script", { source }, "the whole script needs approval");
  if (!run.state.running) return void guest.stop();
  const ending = await script.drive();
  if (ending?.status === "done" && run.state.running) await run.output.conclude(ending.value);
  return ending;
}

/** Asks for, or reads, a decision on the run as a whole. Unless it is an approval, the run stops running. */
function askAbout(run: RunParts, history: History | undefined, path: string, args: ValueMap, reason: string): void {
  const tool = `(${path})`;
  const findIn = (at: number): PastCall | undefined =>
    [...(history?.versions.at(at)?.calls.values() ?? [])].find(
      (call) => call.record.tool === tool && call.toolId !== tool,
    );
  const past = findIn(-1);
  if (past?.record.status === "ok") return;
  const record: CallRecord = past?.record ?? {
    id: ++run.budget.lastCall,
    path,
    tool,
    args,
    status: "waiting",
    write: false,
    reason,
  };
  if (past === undefined) {
    run.calls.push(record);
    run.recorder.add(["call", record.id, path, tool, args, false, 0, 0, `:${path}`, "script"]);
    run.recorder.add(["hold", record.id, "waiting", reason]);
  }
  const asked = past ?? (run.past?.mode === "exact" && path === "script" ? findIn(-2) : undefined);
  const decision = asked?.record.status === "ok" ? { approve: true } : asked?.decision;
  if (decision === undefined) return run.state.pause([record]);
  const denied = "approve" in decision && !decision.approve;
  record.status = denied ? "denied" : "ok";
  clearHold(record);
  run.recorder.add(["result", record.id, record.status, outcomeBytes(true, null), null, null]);
  const why = ("reason" in decision && decision.reason) || "it was not approved";
  if (denied) run.state.fail({ code: "denied", message: `the script was denied: ${why}` });
}

function warnOfEarlierWrites({ earlier, store, output }: RunParts, { status }: Ending): void {
  const calls = earlier!.dropped().map(({ record }) => record);
  const keys = status === "done" ? store.dropped().map((key) => `store(${JSON.stringify(key)})`) : [];
  const writes = [calls.length > 0 ? listCalls(calls, 400) : [], keys].flat().join(", ");
  if (writes !== "" && status === "done") {
    const message = `an earlier version of the script made writes that this one does not: ${writes}`;
    output.warn({ code: "dropped_writes", message, hint: "they still stand; undo them if they are not wanted" });
  } else if (writes !== "") {
    output.warn({ code: "earlier_writes", message: `the writes of earlier versions still stand: ${writes}` });
  }
  const { path, line } = earlier!.reordered?.record ?? {};
  if (path === undefined) return;
  output.warn({
    code: "reordered_writes",
    message: `the item at which ${path} failed was done after later items`,
    line,
  });
}

/** `ending` is undefined for a pause. */
async function finish(run: RunParts, ending: Ending | undefined): Promise<RunResult> {
  const { output, budget, recorder, blobs, state, store } = run;
  const { shared } = run.scope;
  const awaiting = state.phase.is === "paused" ? state.phase.awaiting : [];
  // A script may crash for lack of an item that stood on a later page.
  const hasEnded = ending?.status === "done" || (ending?.status === "failed" && ending.faults[0]?.code === "runtime");
  for (const warning of run.review.warnings(hasEnded, output.warnings)) output.warn(warning);
  const facts = {
    runId: run.id,
    source: run.begin.source,
    limits: budget.limits,
    output: output.blocks,
    warnings: output.warnings,
    repairs: output.repairs,
    usage: budget.usage,
    calls: run.calls.sort((a, b) => a.id - b.id),
    awaiting,
    stored: [...store.keys],
  };
  const keep = (text: string, mediaType: string): string => {
    const blob = blobs.put(text, mediaType);
    recorder.keep([blob]);
    return blob.id;
  };
  let result = conclusion(facts, ending, shared.hints, keep);
  if (ending !== undefined) recorder.add(["end", ending]);
  else recorder.add(["pause", awaiting.map(({ id }) => id), budget.spentMs, Date.now()], true);
  try {
    await recorder.release(result.status);
  } catch (error) {
    const faults = [faultOf(error, "journal_unavailable")];
    result = conclusion(facts, { status: "failed", faults }, shared.hints, keep);
  }
  blobs.ended = true;
  // A durable journal has a paused run's blobs.
  if (result.status !== "paused" || recorder.durable) shared.store.shelve(shared.finished, runOwner(run.id));
  else shared.paused(run.scope, run.id, budget.limits.maxPauseMs);
  if (result.status === "paused") output.announce({ type: "pause", awaiting: result.awaiting });
  return result;
}
