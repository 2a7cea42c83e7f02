import { type Fault, TercetError } from "../fault.js";
import type { RunLog } from "../journal/journal.js";
import { keyedRunId } from "../journal/names.js";
import { RecordWriter } from "../journal/record-writer.js";
import type { RunResult } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { delay } from "../timing.js";
import { continueRun, isAborted } from "./resume.js";
import { type RunPlan, startRun } from "./run.js";

type Request = Omit<RunPlan, "id" | "log" | "entries">;

const pollMs = 50;
/** How much longer than its own time limit a run that another process has is waited for. */
const graceMs = 5_000;

const hasCode = (error: unknown, code: string): boolean => error instanceof TercetError && error.code === code;

/** Stores the run's beginning at once, so that of two processes with one key only one goes on. */
async function create({ shared, id: scope }: ScopeState, runId: string, { begin }: Request): Promise<RunLog> {
  const log = await shared.journal.create({ runId, scope, language: begin.language });
  const record = new RecordWriter([["begin", begin, "edit"]]);
  try {
    await log.append(record.finish(), false);
    return log;
  } catch (error) {
    await (async () => log.release("failed"))().catch(() => {});
    throw error;
  }
}

/** Starts the run that has this key, joins it, continues it, or gives its result again. */
export async function runKeyed(scope: ScopeState, request: Request): Promise<RunResult> {
  const { begin, signal = new AbortController().signal, onEvent } = request;
  const id = await keyedRunId(scope.id, begin.key!, begin.dryRun);
  const deadline = Date.now() + begin.limits.timeoutMs + graceMs;
  const checked = (result: RunResult, sources: readonly string[]): RunResult => {
    if (sources.includes(begin.source)) return result;
    const warning: Fault = {
      code: "key_reused",
      message: "this key belongs to another script, so this one did not run",
    };
    const report = `Warning ${warning.code}: ${warning.message}. The result of that script:\n${result.report}`;
    return { ...result, warnings: [...result.warnings, warning], report };
  };
  for (let isKnown = true; ;) {
    const live = scope.shared.live.get(id);
    const joined = await live?.result;
    if (joined && (!isAborted(joined) || signal.aborted || scope.shared.closed)) return checked(joined, [live!.source]);
    try {
      if (!isKnown)
        return await startRun(scope, { ...request, id, log: await create(scope, id, request), entries: [] });
      const { result, history } = await continueRun(scope, id, { signal, onEvent }, "resent");
      return checked(
        result,
        history.versions.map((version) => version.begin.source),
      );
    } catch (error) {
      const isTaken: boolean = hasCode(error, isKnown ? "run_busy" : "usage") || hasCode(error, "run_busy");
      if (isTaken ? signal.aborted || Date.now() > deadline : !hasCode(error, "unknown_run")) throw error;
      isKnown = isTaken;
      if (isTaken) await delay(pollMs, signal);
    }
  }
}
