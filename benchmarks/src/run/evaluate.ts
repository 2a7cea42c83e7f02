import { readFileSync } from "node:fs";

import type { LlamaCppOptions } from "@tercet/bindings";
import { checkOptions, type Runtime, TercetError } from "@tercet/core";
import { type Arm, type ArmDefinition, armsOf } from "../arms/arm.js";
import { mostExamples } from "../arms/examples.js";
import { isFault } from "../grade/grade.js";
import { EndpointError, type ModelOptions } from "../model/chat.js";
import { checkModel, type ClientOptions, type ModelClient, modelName, openModel } from "../model/client.js";
import { readResults, ResultsLog, resultsIn } from "../records/file.js";
import { caseKey, type CaseRecord, Ledger, type Results, type RunSettings } from "../records/records.js";
import { builtInSuite } from "../suite/built-in.js";
import type { Suite } from "../task.js";
import { Bench, type BenchOptions, type Condition } from "./bench.js";
import { drain } from "./drain.js";
import { type Item, plan, type Selection } from "./plan.js";
import { runCase } from "./run-case.js";

export type Progress = {
  done: number;
  total: number;
  /** Of `done`, those that an earlier run had finished. */
  resumed: number;
  /** Absent until a case has run without the cache. */
  remainingMs?: number;
  /** The case that just ended. Absent at the start. */
  record?: CaseRecord;
};

export interface EvaluateOptions extends Selection, BenchOptions, Partial<RunSettings> {
  models: readonly ModelOptions[];
  /** `"json"`, a language by its name, package, path or runtime, or an arm of your own. Default: every built-in one. */
  arms?: readonly (string | Runtime | ArmDefinition)[];
  /** Default: the built-in suite. */
  suite?: Suite;
  /** Also runs every script arm with the sandbox's repairs and hints switched off. */
  ablation?: boolean;
  /** A folder. Each case is added to its `results.jsonl` as it ends. */
  out?: string;
  /** Keeps the finished cases in `out`. Without it, a folder that holds results is refused. */
  resume?: boolean;
  /** A folder of replies, keyed by model, request and trial. */
  cache?: string;
  /** For endpoint faults. Default: 4 attempts, 1,000 ms before the second, doubling. */
  retry?: ClientOptions["retry"];
  /** Recorded beside Tercet's version, such as a commit. One arm's results from two builds are never mixed. */
  build?: string;
  /** Cases at once. Default: 1. For a local server, give its number of slots. */
  concurrency?: number;

  /** Ends the run early, with `interrupted` set. Finished cases are kept. */
  signal?: AbortSignal;
  /** For a model that runs in this process. */
  onDownload?: LlamaCppOptions["progress"];
  onProgress?(progress: Progress): void;
}

/** This many faults in a row mean that the endpoint or the suite is down, and that going on would only waste time. */
const mostFaultsInARow = 3;

function refuse(message: string): never {
  throw new TercetError("usage", message);
}

/** The command passes all of its flags along, so other fields are admitted. */
const optionNames = `models arms suite ablation out resume cache retry build concurrency signal onDownload onProgress split tiers
  families limit trials shard isolation allowWrites discovery examples maxTurns maxRepairs loop candidates scripts *`;
const optionSpec = Object.fromEntries(optionNames.split(/\s+/).map((name) => [name, "any" as const]));

function checkModels({ models }: EvaluateOptions): void {
  if (models.length === 0) refuse("there is no model to evaluate");
  models.forEach(checkModel);
  const twice = models.map(modelName).find((name, index, names) => names.indexOf(name) < index);
  if (twice !== undefined) refuse(`two models are named ${twice}; give each its own name`);
}

/** Checks the options that say how cases are run, and fills in their defaults. */
export function settingsOf(suite: Suite, options: Omit<EvaluateOptions, "models">): RunSettings {
  const { shard, maxTurns = 12, maxRepairs = 5, loop, candidates, scripts } = options;
  // Where only the first reply counts, figures are published for the case's own tools and no examples.
  const isSingleTurn = Boolean(suite.families[0]?.task(0).singleTurn);
  const { discovery = isSingleTurn ? "listed" : "retrieved", examples = isSingleTurn ? 0 : mostExamples } = options;
  const least = { limit: 1, trials: 1, concurrency: 1, maxTurns: 1, maxRepairs: 0, examples: 0, candidates: 1 };
  for (const [name, floor] of Object.entries(least)) {
    const value = options[name as keyof typeof least] ?? floor;
    if (!Number.isInteger(value) || value < floor)
      refuse(`${name} must be a whole number of at least ${floor}, not ${value}`);
  }
  if (examples > mostExamples) refuse(`there are ${mostExamples} worked examples, not ${examples}`);
  const choices = {
    discovery: ["retrieved", "listed", "search"],
    loop: ["rehearse", "direct"],
    scripts: ["fence", "execute"],
  };
  for (const [name, known] of Object.entries(choices)) {
    const value = options[name as keyof typeof choices] ?? known[0]!;
    if (!known.includes(value)) refuse(`${name} is one of ${known.join(", ")}, not ${String(value)}`);
  }
  if (
    shard &&
    !([shard.index, shard.count].every(Number.isInteger) && shard.index >= 1 && shard.index <= shard.count)
  ) {
    refuse(`a shard is i/n with i from 1 to n, not ${shard.index}/${shard.count}`);
  }
  return { discovery, examples, maxTurns, maxRepairs, loop, candidates, scripts };
}

type Job = { condition: Condition; item: Item };

/** Tercet's version, and the caller's label for it. */
function buildOf(label: string | undefined): string {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as {
    version: string;
  };
  return label === undefined ? version : `${version}+${label}`;
}

/**
 * Runs models × arms × tasks × trials. A failing model is a result. What stops the whole run throws a `TercetError`:
 * `usage`, `unreachable` or `refused`, or `endpoint` or `harness` after several such faults in a row.
 */
export async function evaluate(options: EvaluateOptions): Promise<Results & { interrupted: boolean }> {
  checkOptions("evaluate()", options, optionSpec, "warn");
  checkModels(options);
  const { suite = builtInSuite, out, signal } = options;
  const settings = settingsOf(suite, options);
  const arms = await armsOf(options.arms, settings);
  const levels = (arm: Arm) => (options.ablation && !arm.direct ? [true, false] : [true]);
  // One prefix serves a whole lane, and a run that is cut short still has pairs to compare. An unassisted case follows
  // its twin, so the cache gives both the same replies until the sandbox treats them differently.
  const lanes: Job[][] = plan(suite, options).flatMap((group) =>
    arms.map((arm) => group.flatMap((item) => levels(arm).map((assisted) => ({ condition: { arm, assisted }, item })))),
  );

  const ledger = new Ledger({ suite: { name: suite.name, version: suite.version }, settings });
  if (out !== undefined && resultsIn(out) !== undefined) {
    const earlier = await readResults(out);
    if (earlier.cases.some(({ failure }) => !isFault(failure))) {
      if (!options.resume) {
        throw new TercetError("usage", `${out} already holds results`, {
          hint: "pass --resume to go on, or choose another --out",
        });
      }
      ledger.absorb(earlier);
    }
  }
  const pendingFor = (model: string) =>
    lanes.map((lane) =>
      lane.filter(
        ({ condition, item }) =>
          !ledger.finished(caseKey({ model, ...condition, ...item, arm: condition.arm.name, family: item.family.id })),
      ),
    );
  const total = lanes.flat().length * options.models.length;
  const resumed = total - options.models.flatMap((model) => pendingFor(modelName(model)).flat()).length;

  const stop = new AbortController();
  const interrupt = () => stop.abort(signal!.reason);
  const bench = await Bench.open(suite, options);
  const models: ModelClient[] = [];
  let log: ResultsLog | undefined;
  let [done, paid, paidMs] = [resumed, 0, 0];
  signal?.addEventListener("abort", interrupt);
  try {
    for (const arm of arms)
      ledger.add({ type: "arm", name: arm.name, fingerprint: bench.fingerprint(arm), build: buildOf(options.build) });
    for (const model of options.models) models.push(await openModel(model, options, stop.signal));
    for (const { name, settings: used, about } of models) {
      ledger.add({ type: "model", name, settings: used, about });
      ledger.add({ type: "shard", model: name, ...(options.shard ?? { index: 1, count: 1 }) });
    }
    log = out === undefined ? undefined : await ResultsLog.open(out, ledger.results());
    signal?.throwIfAborted();
    options.onProgress?.({ done, total, resumed });

    for (const model of models) {
      let faults = 0;
      const width = Math.min(options.concurrency ?? 1, suite.maxConcurrency ?? Infinity);
      await drain(pendingFor(model.name), width, stop, async ({ condition, item }) => {
        const started = performance.now();
        const { record, prefix } = await runCase({ bench, model, settings, signal: stop.signal }, condition, item);
        for (const line of [
          { type: "prefix", id: record.prefix, ...prefix } as const,
          { type: "case", ...record } as const,
        ]) {
          if (ledger.add(line)) log?.append(line);
        }
        if (record.cachedReplies < record.turns) [paid, paidMs] = [paid + 1, paidMs + performance.now() - started];
        done++;
        const remainingMs = paid === 0 ? undefined : ((total - done) * paidMs) / paid / width;
        options.onProgress?.({ done, total, resumed, remainingMs, record });
        faults = isFault(record.failure) ? faults + 1 : 0;
        if (faults >= mostFaultsInARow) {
          throw new TercetError(
            record.failure!,
            `${faults} cases in a row could not run on ${model.name}: ${record.reason}`,
          );
        }
      });
    }
  } catch (error) {
    if (error instanceof EndpointError && error.kind === "unreachable")
      throw new TercetError(error.kind, error.message);
    if (error instanceof EndpointError) {
      const hint = "check the model's id, the key, and the base URL, which usually ends in /v1";
      throw new TercetError("refused", `the endpoint refused: ${error.message}`, { hint });
    }
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
    log?.close();
    await Promise.all([bench, ...models].map((each) => each.close()));
  }
  return { ...ledger.results(), interrupted: done < total };
}
