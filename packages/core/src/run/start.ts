import type { RunOptions } from "../api.js";
import { normalized } from "../check/prepare.js";
import type { Begin } from "../journal/entries.js";
import type { RunResult } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { isThenable, type ValueMap } from "../value.js";
import { asValue } from "./as-value.js";
import { demandRuntime } from "./launch.js";
import { startRun } from "./run.js";

/** Starts a new run, unless its key is that of an earlier one. */
export async function runScript(scope: ScopeState, source: string, options: RunOptions): Promise<RunResult> {
  const { input, signal, onEvent, dryRun, confirm, key, metadata, readsFrom } = options;
  const { journal } = scope.shared;
  const runtime = demandRuntime(scope.runtimes, options.language);
  const { language } = runtime;
  const begin: Begin = {
    seed: (Math.random() * 2 ** 32) >>> 0,
    time: Date.now(),
    input: asValue(input),
    dryRun: !!dryRun,
    confirm: !!confirm,
    source: normalized(source),
    language,
    limits: scope.limits,
  };
  if (options.allPages) begin.allPages = true;
  if (metadata) begin.metadata = asValue(metadata) as ValueMap;
  const reads = readsFrom?.length
    ? await (await import("./recorded-reads.js")).recordedReads(journal, scope.id, readsFrom)
    : undefined;
  // The first id loads Node's crypto, which can overlap with the start of a thread.
  const id = options.runId ?? crypto.randomUUID();
  const loading = scope.shared.guests(runtime);
  if (loading instanceof Promise) await loading;
  if (typeof key === "string") {
    return (await import("./keyed.js")).runKeyed(scope, { begin: { ...begin, key }, signal, onEvent, reads });
  }
  const created = journal.create({ runId: id, scope: scope.id, language });
  const log = isThenable(created) ? await created : created;
  return startRun(scope, { id, log, begin, entries: [["begin", begin, "edit"]], signal, onEvent, reads });
}
