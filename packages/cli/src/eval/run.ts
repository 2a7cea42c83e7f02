import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { evaluate, type EvaluateOptions, readResults, type Results } from "@tercet/benchmarks";
import { TercetError } from "@tercet/core";
import { exitCodes } from "../flags.js";
import { downloadBar } from "../download-bar.js";
import { onStop } from "../signals.js";
import { count, note } from "../terminal/print.js";
import { armsOf, howToGetAModel, type ModelFlags, modelsOf, type SuiteFlags, suiteOf } from "./inputs.js";
import { progressDisplay } from "./progress.js";
import { onDisk, present } from "./saved.js";

export type EvalFlags = Omit<EvaluateOptions, "models" | "suite" | "arms"> &
  ModelFlags &
  SuiteFlags & { arms?: string[]; attempts?: number; failUnder?: number; json?: boolean; quiet?: boolean };

const runsFolder = join(".tercet", "eval");

/** As a shell reports a program that Ctrl-C ended. */
const interruptedCode = 130;

async function defaultFolder(resume: boolean | undefined): Promise<string> {
  if (!resume) return join(runsFolder, new Date().toISOString().replace(/[:.]/g, "-"));
  const latest = (await readdir(runsFolder).catch(() => [])).sort().at(-1);
  if (latest === undefined)
    throw new TercetError("usage", `${runsFolder} holds no run to resume`, { hint: "name its folder with --out" });
  return join(runsFolder, latest);
}

export async function runEvaluation(flags: EvalFlags): Promise<void> {
  const [models, suite, arms] = [await modelsOf(flags), await suiteOf(flags), await armsOf(flags.arms)];
  const out = flags.out ?? (await defaultFolder(flags.resume));
  if ((flags.trials ?? 1) > 1 && models.some(({ temperature }) => !temperature)) {
    note("warning: at temperature 0 the trials will be alike; set --temperature to measure pass^k");
  }

  // The first signal lets tear-down run and the reports be written. A second one ends the process at once.
  const stop = new AbortController();
  const release = onStop(() => stop.abort());
  const display = flags.quiet ? undefined : progressDisplay();
  const run = {
    cache: flags.cache ?? join(out, "cache"),
    retry: { attempts: flags.attempts },
    signal: stop.signal,
    onProgress: display?.show,
    onDownload: flags.quiet ? false : downloadBar(),
  };
  let results: Results;
  let down: TercetError | undefined;
  try {
    results = await onDisk(evaluate({ ...flags, ...run, models, suite, arms, out }));
  } catch (error) {
    if (!(error instanceof TercetError)) throw error;
    if (error.code === "unreachable") throw new TercetError("usage", error.message, { hint: howToGetAModel });
    if (error.code !== "endpoint" && error.code !== "harness") throw error;
    [down, results] = [error, await readResults(out)];
  } finally {
    display?.end();
    release();
  }

  const { cells } = await present(results, { ...flags, out });
  const faulted = results.cases.filter(({ failure }) => failure === "endpoint" || failure === "harness");
  const refused = results.cases.filter(({ failure }) => failure === "write_refused").length;
  if (refused > 0) {
    note(`warning: in ${count(refused, "case")} a call that may write to a live server was refused.`);
    note('hint: pass --allow-writes; for reads, give the server "trust": true or list its tools under "readOnly"');
  }
  if (down) note(`tercet: ${down.message}`);
  else if (faulted.length > 0) note(`tercet: ${count(faulted.length, "case")} could not run: ${faulted[0]!.reason}`);
  if (stop.signal.aborted || faulted.length > 0)
    note("Finished cases are kept. To go on, repeat the command with --resume.");

  const below = cells.some(({ assisted, rate }) => assisted && rate * 100 < (flags.failUnder ?? 0));
  if (stop.signal.aborted) process.exitCode = interruptedCode;
  else if (faulted.length > 0 || below) process.exitCode = exitCodes.failed;
}
