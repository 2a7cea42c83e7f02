import { outcomeValue } from "../abi/messages.js";
import type { ListedRun, RunEvidence, RunFilter } from "../api.js";
import { type Fault, TercetError } from "../fault.js";
import type { Begin } from "../journal/entries.js";
import { entriesIn, type History } from "../journal/history.js";
import type { RunSummary } from "../journal/journal.js";
import { isReserved, messageScope } from "../journal/names.js";
import type { PastCall } from "../journal/past.js";
import type { RunResult } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { demandRuntime, findRuntime } from "./launch.js";
import { replayScript } from "./replay.js";
import { expiryOf, type Home, readRun, recordedResult, withRun } from "./resume.js";
import { runOwner } from "./run.js";

/** For what another caller, or retention, has got to first. */
function unlessTaken(error: unknown): void {
  if (!(error instanceof TercetError && (error.code === "run_busy" || error.code === "unknown_run"))) throw error;
}

/** Ends the run if its pause is overdue. */
export async function expire(home: Home, runId: string): Promise<void> {
  await withRun(home, runId, async () => undefined).catch(unlessTaken);
}

/** All that is recorded of a run, even of one that is live here or overdue. */
async function current(home: Home, runId: string): Promise<{ summary: RunSummary; history: History }> {
  await home.shared.live.get(runId)?.recorder.commit(true);
  const run = await readRun(home, runId);
  if (run.summary.status !== "paused" || expiryOf(run.history.latest) === undefined) return run;
  await expire(home, runId);
  return readRun(home, runId);
}

const labelsOf = ({ key, metadata }: Begin): Pick<Begin, "key" | "metadata"> => ({
  ...(key !== undefined && { key }),
  ...(metadata && { metadata }),
});

export async function listRuns({ shared, id }: Home, { everyScope, ...filter }: RunFilter): Promise<ListedRun[]> {
  const { journal } = shared;
  const scope = everyScope ? undefined : id;
  await Promise.all(Array.from(shared.live.values(), ({ recorder }) => recorder.commit(true)));
  // A run that cannot be read is still listed, and `inspect` says what is wrong with it.
  const paused = new Map<string, History | void>();
  for (const run of filter.status === "done" ? [] : await journal.list({ scope, status: "paused" })) {
    const reading = isReserved(run) ? undefined : current({ shared, id: run.scope }, run.runId);
    paused.set(run.runId, await reading?.then(({ history }) => history).catch(() => {}));
  }
  const { limit = Infinity } = filter;
  let [found, asked]: [RunSummary[], number] = [[], limit];
  do found = await journal.list({ ...filter, scope, limit: asked });
  while (found.length >= asked && found.filter((run) => !isReserved(run)).length < limit && (asked *= 2));
  const listed: ListedRun[] = [];
  for (const run of found.filter((one) => !everyScope || !isReserved(one)).slice(0, Math.max(0, limit))) {
    const first = async (): Promise<Begin> =>
      entriesIn((await journal.read(run.runId, run.scope, 1)).records[0]!)[0]![1] as Begin;
    const history = run.status === "paused" ? paused.get(run.runId) : undefined;
    const begin = history?.latest.begin ?? (await first().catch(() => undefined));
    listed.push({ ...run, ...(begin && labelsOf(begin)), awaiting: history?.awaiting ?? [] });
  }
  return listed;
}

function withResult({ record, outcome }: PastCall): RunEvidence["calls"][0] {
  return record.status === "ok" ? { ...record, result: outcomeValue(outcome!) } : record;
}

export async function inspect(scope: Home, runId: string): Promise<RunEvidence> {
  const { summary, history } = await current(scope, runId);
  const { latest, awaiting, decisions, cancelled } = history;
  const { begin, output, ending } = latest;
  const calls = [...history.calls.values()].sort((a, b) => a.record.id - b.record.id);
  return {
    ...summary,
    ...labelsOf(begin),
    source: begin.source,
    calls: calls.filter(({ version }) => version === latest).map(withResult),
    earlierWrites: calls.filter(({ version, started }) => version !== latest && started).map(withResult),
    awaiting,
    decisions,
    output,
    ...(cancelled && { cancelled }),
    ...(ending?.status === "done" ? { value: ending.value } : ending && { fault: ending.faults[0] }),
  };
}

export async function cancel(scope: ScopeState, runId: string, by: string | undefined): Promise<RunResult> {
  const fault: Fault = { code: "cancelled", message: "the run was cancelled" };
  const live = scope.shared.live.get(runId);
  if (live?.scope.id === scope.id) {
    live.state.halt(fault);
    await live.result;
  }
  const { history } = await withRun(scope, runId, async ({ history: { latest, cancelled }, end }) => {
    if (!cancelled && latest.ending?.status !== "done") await end(fault, ["cancel", { by, at: Date.now() }]);
    return undefined;
  });
  return recordedResult(scope, history);
}

/** Cancels every run of the scope that has not ended, or is still queued for a worker. Rejects if another process is running one. */
export async function cancelAll(scope: ScopeState): Promise<void> {
  const { journal, live } = scope.shared;
  for (const request of await journal.list({ scope: messageScope(scope.id), status: "paused" })) {
    const withdraw = async (): Promise<void> => (await journal.claim(request.runId, request.scope)).release("failed");
    await withdraw().catch(unlessTaken);
  }
  const ids = new Set([...live].filter(([, run]) => run.scope.id === scope.id).map(([runId]) => runId));
  for (const status of ["running", "paused"] as const) {
    for (const { runId } of await journal.list({ scope: scope.id, status })) ids.add(runId);
  }
  for (const outcome of await Promise.allSettled(Array.from(ids, (runId) => cancel(scope, runId, undefined)))) {
    if (outcome.status === "rejected" && outcome.reason?.code !== "unknown_run") throw outcome.reason;
  }
}

export async function eraseRuns({ shared, id }: Home): Promise<void> {
  for (const { runId } of await shared.journal.list({ scope: id })) {
    shared.store.unshelve(shared.finished, runOwner(runId));
    shared.store.replace(runOwner(runId), []);
  }
  await shared.journal.erase!(id);
  // Each erasure rewrites a SQLite file.
  const [message] = await shared.journal.list({ scope: messageScope(id), limit: 1 });
  if (message !== undefined) await shared.journal.erase!(message.scope);
}

export async function replay(scope: ScopeState, runId: string): Promise<RunResult> {
  const { history } = await readRun(scope, runId);
  const { latest } = history;
  demandRuntime(scope.runtimes, latest.begin.language);
  if (latest.ending === undefined && latest.shown.size === 0) {
    throw new TercetError("usage", `run ${runId} has neither ended nor paused, so there is no result to replay`);
  }
  const { memoryBytes, maxMessageBytes, timeoutMs } = latest.begin.limits;
  const budget = { timeMs: timeoutMs, memoryBytes, outputBytes: Infinity, messageBytes: maxMessageBytes };
  for (const script of latest.scripts.values()) {
    const runtime = findRuntime(scope.runtimes, script.launch.language);
    if (runtime === undefined) continue;
    const guest = (await scope.shared.guests(runtime)).isolation.open();
    const end = await replayScript(script, latest, (message) => guest.send(message, budget)).finally(() =>
      guest.stop(),
    );
    if ("fault" in end) return recordedResult(scope, history, { status: "failed", faults: [end.fault] });
  }
  return recordedResult(scope, history);
}
