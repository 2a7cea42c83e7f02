import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  compareResults,
  type ExportOptions,
  mergeResults,
  readResults,
  regrade,
  type Results,
  summarize,
  type Summary,
  toChatLines,
  toText,
  writeReports,
  writeResults,
} from "@tercet/benchmarks";
import { TercetError } from "@tercet/core";
import { exitCodes } from "../flags.js";
import { count, note, print } from "../terminal/print.js";
import { type SuiteFlags, suiteOf } from "./inputs.js";

type OutputFlags = { out?: string; json?: boolean; gzip?: boolean };

/** The changed cases that a comparison prints. `--json` has them all. */
const mostChanges = 20;

/** Turns a folder that cannot be written, or a full disk, into a message. */
export function onDisk<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: NodeJS.ErrnoException) => {
    throw error?.syscall === undefined ? error : new TercetError("usage", `cannot write the results: ${error.message}`);
  });
}

export async function present(results: Results, { out, json }: OutputFlags): Promise<Summary> {
  const summary = out === undefined ? summarize(results) : await onDisk(writeReports(out, results));
  print(json ? JSON.stringify({ ...summary, out }, null, 2) : toText(summary));
  if (out !== undefined) note(`The report is ${join(out, "report.html")}`);
  return summary;
}

/** Results in `out` are replaced only if they are among the sources, so that none are lost. */
async function save(results: Results, sources: readonly string[], flags: OutputFlags): Promise<Summary> {
  if (flags.out !== undefined) {
    const [plain, packed] = [resolve(flags.out, "results.jsonl"), resolve(flags.out, "results.jsonl.gz")];
    const file = flags.gzip || (existsSync(packed) && !existsSync(plain)) ? packed : plain;
    if (existsSync(file) && !sources.some((source) => [file, resolve(flags.out!)].includes(resolve(source)))) {
      throw new TercetError("usage", `${flags.out} already holds other results`, { hint: "choose another --out" });
    }
    await onDisk(writeResults(file, results));
  }
  return present(results, flags);
}

export async function report(paths: string[], flags: OutputFlags): Promise<void> {
  const { missingShards } = await save(mergeResults(await Promise.all(paths.map(readResults))), paths, flags);
  // One shard may be looked at alone, but a merge is meant to be the whole.
  if (paths.length > 1 && missingShards.length > 0) {
    note(`The merge lacks ${count(missingShards.length, "shard")}.`);
    process.exitCode = exitCodes.failed;
  }
}

export async function gradeAgain(path: string, flags: OutputFlags & SuiteFlags): Promise<void> {
  const before = await readResults(path);
  const after = await regrade(before, await suiteOf(flags));
  const changed = after.cases.filter(({ passed }, index) => passed !== before.cases[index]!.passed).length;
  await save(after, [path], flags);
  note(
    `${count(changed, "case")} changed.${flags.out === undefined ? " Nothing was saved; pass --out to keep the new grades." : ""}`,
  );
}

export async function exportChats(paths: string[], { out, ...options }: ExportOptions & OutputFlags): Promise<void> {
  const runs = await Promise.all(paths.map(readResults));
  const lines = [...new Set(runs.flatMap((results) => toChatLines(results, options)))];
  if (lines.length === 0) {
    throw new TercetError("usage", `no passing case matches, with --split ${options.split ?? "development"}`, {
      hint: "run tercet eval with --split development, or name another split here",
    });
  }
  if (out === undefined) return print(lines.join("\n"));
  if (existsSync(out)) throw new TercetError("usage", `${out} already exists`, { hint: "choose another --out" });
  await onDisk(writeFile(out, `${lines.join("\n")}\n`));
  note(`Wrote ${count(lines.length, "conversation")} to ${out}`);
}

/** Fails if some rate fell clearly, or by more than `maxDrop` points. */
export async function compare(
  before: string,
  after: string,
  { json, maxDrop = 10 }: OutputFlags & { maxDrop?: number },
): Promise<void> {
  const comparison = compareResults(await readResults(before), await readResults(after));
  const { differences, changed } = comparison;
  for (const { model, a, failedA, failedB, pairs, clear } of differences) {
    const drop = ((failedA - failedB) * 100) / pairs;
    if (drop <= (clear ? 0 : maxDrop)) continue;
    note(`${model}, ${a}: down by ${drop.toFixed(1)} points.`);
    process.exitCode = exitCodes.failed;
  }
  if (json) return print(JSON.stringify(comparison, null, 2));
  const lines = changed.slice(0, mostChanges).map(({ passed, model, arm, assisted, family, variant }) => {
    return `  now ${passed ? "passes" : "fails "}  ${model} ${arm}${assisted ? "" : " unassisted"} ${family} #${variant}`;
  });
  const rest = changed.length > mostChanges ? [`  and ${changed.length - mostChanges} more`] : [];
  print([toText(differences), `${count(changed.length, "case")} changed.`, ...lines, ...rest].join("\n"));
}
