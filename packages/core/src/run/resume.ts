import type { ResumeOptions } from "../api.js";
import { normalized } from "../check/prepare.js";
import { type Fault, TercetError } from "../fault.js";
import type { BeginMode, Ending, JournalEntry } from "../journal/entries.js";
import { History } from "../journal/history.js";
import type { RunLog, RunStatus, RunSummary } from "../journal/journal.js";
import type { Version } from "../journal/past.js";
import { RecordWriter } from "../journal/record-writer.js";
import { valueAt } from "../journal/store-history.js";
import { conclusion } from "../report/conclusion.js";
import type { RunResult } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { canonical } from "./call-key.js";
import { decisionsOf } from "./decisions.js";
import { EarlierCalls } from "./earlier-calls.js";
import { demandRuntime, findRuntime } from "./launch.js";
import { recordedReads } from "./recorded-reads.js";
import { type RunPlan, runOwner, startRun } from "./run.js";
import { written } from "./run-store.js";

/** Which scope a stored run belongs to, and the sandbox that looks after it. */
export type Home = Pick<ScopeState, "id" | "shared">;

export async function readRun({ shared, id }: Home, runId: string): Promise<{ summary: RunSummary; history: History }> {
  const { summary, records } = await shared.journal.read(runId, id);
  return { summary, history: new History(runId, records) };
}

export function recordedResult(scope: ScopeState, history: History, ending = history.latest.ending): RunResult {
  const { runId, usage, awaiting } = history;
  const { begin, output, warnings, repairs, calls } = history.latest;
  const stored = [...history.latest.stored];
  const records = Array.from(calls.values(), ({ record }) => record).sort((a, b) => a.id - b.id);
  const { source, limits } = begin;
  const facts = { runId, source, limits, output, warnings, repairs, usage, calls: records, awaiting, stored };
  const keep = (text: string, mediaType: string): string => scope.blobs.put(text, mediaType).id;
  return conclusion(facts, ending, scope.shared.hints, keep);
}

export const isAborted = (ending: Ending | RunResult | undefined): boolean =>
  ending?.status === "failed" && ending.faults[0]!.code === "aborted";

/** Set if nobody decided on the run's pause in time. */
export function expiryOf({ shown, pausedAt = Infinity, begin }: Version): Fault | undefined {
  const { maxPauseMs = Infinity } = begin.limits;
  if (shown.size === 0 || Date.now() - pausedAt < maxPauseMs) return undefined;
  return { code: "expired", message: `nobody decided on the run within ${maxPauseMs} ms, which is limits.maxPauseMs` };
}

/** A stored run that this process has taken over, with any pause that is overdue ended. */
type Claimed = { log: RunLog; history: History; end(fault: Fault, ...before: JournalEntry[]): Promise<void> };

/** Gives the run up again afterwards, unless `use` returns a plan for it. */
export async function withRun<Plan extends RunPlan | undefined>(
  home: Home,
  runId: string,
  use: (run: Claimed) => Promise<Plan>,
): Promise<{ history: History; plan: Plan }> {
  const { shared } = home;
  const log = await shared.journal.claim(runId, home.id);
  let status: RunStatus = "running";
  let plan: Plan | undefined;
  try {
    const { history } = await readRun(home, runId);
    status = history.latest.ending?.status ?? (history.latest.shown.size > 0 ? "paused" : "running");
    const end: Claimed["end"] = async (fault, ...before) => {
      const entries: JournalEntry[] = [...before, ["end", { status: "failed", faults: [fault] }]];
      await log.append(new RecordWriter(entries).finish(), true);
      for (const entry of entries) history.add(entry);
      status = "failed";
      shared.paused(home, runId, undefined);
      shared.store.shelve(shared.finished, runOwner(runId));
    };
    const expiry = expiryOf(history.latest);
    if (expiry !== undefined) await end(expiry);
    plan = await use({ log, history, end });
    return { history, plan };
  } finally {
    if (plan === undefined) await log.release(status);
  }
}

async function hasSameEngines({ runtimes, shared }: ScopeState, { scripts }: Version): Promise<boolean> {
  for (const { launch } of scripts.values()) {
    const runtime = findRuntime(runtimes, launch.language);
    if (runtime !== undefined && (await shared.guests(runtime)).hash !== launch.hash) return false;
  }
  return scripts.has(0);
}

/** True if the script may go on to overwrite a key that another run has changed since the script loaded it. */
async function hasStaleLoads({ store }: ScopeState, history: History): Promise<boolean> {
  const { scripts, stored, begin, mode } = history.latest;
  const { loads, stored: loaded } = scripts.get(0)!.launch;
  if (store === undefined || mode === undefined || loads?.length === 0 || !/\bstore\b/.test(begin.source)) return false;
  // After a crash, the step that stored a key may run again.
  const isSettled = (key: string): boolean => stored.has(key) && history.latest.pausedAt !== undefined;
  const { values } = await store.read(loads);
  return Object.keys({ ...values, ...loaded }).some((key) => {
    const [now, own] = [canonical(valueAt(values, key)), history.store.writes.get(key)?.message];
    return !isSettled(key) && now !== canonical(valueAt(loaded, key)) && !(own && now === canonical(written(own)));
  });
}

/** Adds the decisions to the history, and then a new version of the script if it cannot simply go on. */
async function planFor(scope: ScopeState, history: History, options: ResumeOptions): Promise<Omit<RunPlan, "log">> {
  const { latest } = history;
  const { source, signal, onEvent, restart, readsFrom, by, dryRun = latest.begin.dryRun } = options;
  const isEdit = source !== undefined || restart || dryRun !== latest.begin.dryRun;
  const known = findRuntime(scope.runtimes, latest.begin.language);
  const { language } = known ?? demandRuntime(scope.runtimes, source === undefined ? latest.begin.language : undefined);
  const reads = readsFrom?.length ? await recordedReads(scope.shared.journal, scope.id, readsFrom) : undefined;
  const signature = { by, at: Date.now() };
  const entries = decisionsOf(options, history).map((decision): JournalEntry => ["decision", decision, signature]);
  // This is an approval sent again. If the write that was cut off kept its id, the next copy would repeat it.
  const isResent = Array.isArray(options.approve) || options.decisions !== undefined;
  const needsNewId =
    isResent &&
    history.decisions.some(({ id }) => {
      const call = latest.calls.get(id);
      return call?.record.status === "unknown" && call.started && !call.outcome && call.record.reason === undefined;
    });
  const canGoOn = !isEdit && !needsNewId && !latest.ending && (await hasSameEngines(scope, latest));
  if (!canGoOn || (await hasStaleLoads(scope, history))) {
    const mode: BeginMode = restart ? "restart" : isEdit ? "edit" : "exact";
    const edit = isEdit && {
      source: normalized(source ?? latest.begin.source),
      limits: scope.limits,
      dryRun: !!dryRun,
      ...(options.allPages && { allPages: true as const }),
    };
    entries.push(["begin", { ...latest.begin, language, ...edit }, mode]);
  }
  for (const entry of entries) history.add(entry);
  const earlier = history.versions.length > 1 ? new EarlierCalls(history) : undefined;
  return { id: history.runId, begin: history.latest.begin, history, entries, earlier, reads, signal, onEvent };
}

function demandOpen({ cancelled, runId }: History): void {
  if (cancelled) throw new TercetError("cancelled", `run ${runId} was cancelled, so it cannot be resumed`);
}

/** A request that is `resent` also continues a run that was cut off, and gets the result of one that was cancelled. */
export async function continueRun(
  scope: ScopeState,
  runId: string,
  options: ResumeOptions,
  request?: "resent",
): Promise<{ result: RunResult; history: History }> {
  const { history, plan } = await withRun(scope, runId, async ({ log, history: past }) => {
    if (request === undefined) demandOpen(past);
    const { ending, begin } = past.latest;
    const isEdit = options.source !== undefined || options.restart || (begin.dryRun && options.dryRun === false);
    if (ending !== undefined && !isEdit && !(request && isAborted(ending))) return undefined;
    return { ...(await planFor(scope, past, options)), log };
  });
  if (plan === undefined) return { history, result: recordedResult(scope, history) };
  scope.shared.paused(scope, runId, undefined);
  return { history, result: await startRun(scope, plan) };
}

export async function resume(scope: ScopeState, runId: string, options: ResumeOptions): Promise<RunResult> {
  const history = options.dryRun ? (await readRun(scope, runId)).history : undefined;
  if (history === undefined || history.latest.begin.dryRun) return (await continueRun(scope, runId, options)).result;
  // A dry run of a real run is a run of its own, so that the real one stays as it is.
  demandOpen(history);
  const plan = await planFor(scope, history, options);
  const begin = { ...plan.begin, key: undefined, confirm: false };
  const id = crypto.randomUUID();
  const log = await scope.shared.journal.create({ runId: id, scope: scope.id, language: begin.language });
  return startRun(scope, { ...plan, id, log, begin, entries: [["begin", begin, "edit"]] });
}
