import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createSandbox, type RunEvidence, type RunSummary, type Scope, sqliteJournal, toJson } from "@tercet/core";
import type { RunsFlags } from "./commands/runs.js";
import { loadConfig, secretsOf } from "./config/load.js";
import { printResult } from "./drive.js";
import { exitCodes } from "./flags.js";
import { Languages } from "./languages.js";
import { mediaFolder } from "./media.js";
import { redact } from "./redact.js";
import { findRun, loadSetup, placesOf, withJournal } from "./setup.js";
import { callText, faultText, valueText } from "./terminal/format.js";
import { count, note, print } from "./terminal/print.js";

const dayMs = 24 * 60 * 60 * 1_000;

export async function listRuns(flags: RunsFlags): Promise<void> {
  const runs = await withJournal(flags, async (journal) => journal.list({ status: flags.status, limit: flags.limit }));
  if (flags.json) print(toJson(runs, 2));
  else if (runs.length === 0) note(`no runs in ${placesOf(flags).state}`);
  else print(runs.map(summaryText).join("\n"));
}

export async function showRun(runId: string, flags: RunsFlags): Promise<void> {
  const evidence = redact(await withRecorded(runId, flags, (scope) => scope.inspect(runId)), await knownSecrets(flags));
  print(flags.json ? toJson(evidence, 2) : evidenceText(evidence));
}

/** It succeeds when the replay ends as the run did, so a run that failed the same way again counts. */
export async function replayRun(runId: string, flags: RunsFlags): Promise<void> {
  await withRecorded(runId, flags, async (scope) => {
    const secrets = await knownSecrets(flags);
    const recorded = await scope.inspect(runId);
    const replayed = await scope.replay(runId);
    const { result, source } = redact({ result: replayed, source: recorded.source }, secrets);
    await printResult(result, scope, placesOf(flags).state, flags, { name: runId, source });
    const diverged = result.status === "failed" && result.fault.code === "diverged";
    note(diverged ? "the replay differs from the record" : "the replay matches the record");
    if (diverged) process.exitCode = exitCodes.failed;
  });
}

export async function pruneRuns(flags: RunsFlags): Promise<void> {
  const keepDays = flags.keepDays ?? (flags.keepMb === undefined ? 30 : undefined);
  const before = keepDays === undefined ? undefined : Date.now() - keepDays * dayMs;
  const maxBytes = flags.keepMb === undefined ? undefined : Math.floor(flags.keepMb * 1e6);
  const { state } = placesOf(flags);
  const media = dirname(mediaFolder(state, "any"));
  const folders = existsSync(media) ? readdirSync(media).map((name) => join(media, name)) : [];
  const removed = await withJournal(flags, async (journal) => {
    const ids = await journal.prune({ before, maxBytes });
    // The journal also drops runs by itself when it is full, and their media go now.
    const kept = new Set((await journal.list()).map((run) => mediaFolder(state, run.runId)));
    for (const folder of folders) if (!kept.has(folder)) rmSync(folder, { recursive: true, force: true });
    return ids;
  });
  print(flags.json ? toJson({ removed }, 2) : `removed ${count(removed.length, "run")}`);
}

/** A sandbox with the journal and no tools, so that looking at a run can start and change nothing. */
async function withRecorded<T>(runId: string, flags: RunsFlags, work: (scope: Scope) => Promise<T>): Promise<T> {
  const { language, scope: id } = await findRun(runId, flags);
  // Only a replay runs the script, and only a language from the configuration needs the user's trust.
  const builtIn = await Languages.load();
  const isBuiltIn = builtIn.runtimes.some((runtime) => runtime.language === language);
  const choice = flags.replay ? { lang: flags.lang, recorded: language } : {};
  const runtime = await (flags.replay && !isBuiltIn ? (await loadSetup(flags)).languages : builtIn).choose(choice);
  const sandbox = await createSandbox({ runtime, journal: sqliteJournal(placesOf(flags).state) });
  try {
    return await work(id === sandbox.id ? sandbox : sandbox.scope({ id }));
  } finally {
    await sandbox.close();
  }
}

async function knownSecrets(flags: RunsFlags): Promise<string[]> {
  const config = await loadConfig(placesOf(flags), process.env).catch((error: Error) => {
    note(`warning: the configuration's own secrets are not redacted: ${error.message}`);
    return undefined;
  });
  return secretsOf(config, process.env);
}

function summaryText({ runId, status, language, createdAt, bytes, scope }: RunSummary): string {
  const time = `${new Date(createdAt).toISOString().slice(0, 19)}Z`;
  const size = `${Math.ceil(bytes / 1_000)} kB`.padStart(9);
  return [runId, status.padEnd(7), language.padEnd(8), time, size, scope === "default" ? [] : scope].flat().join("  ");
}

function evidenceText(run: RunEvidence): string {
  const indent = (text: string) => text.trimEnd().replace(/^/gm, "  ");
  const section = (title: string, lines: string[]) =>
    lines.length === 0 ? [] : `${title}\n${indent(lines.join("\n"))}`;
  const calls = run.calls.map((call) => {
    const marks = [call.status, call.write && "write", call.reused && "reused", call.planned && "planned", call.reason];
    const outcome = call.error ? faultText(call.error) : call.result === undefined ? [] : toJson(call.result, 2);
    return [callText(call), indent([marks.filter(Boolean).join(", "), outcome].flat().join("\n"))].join("\n");
  });
  const output = run.output.map((block) => (block.type === "text" ? block.text : `${block.type}: ${block.blob}`));
  return [
    summaryText(run),
    section("script", [run.source]),
    section("calls", calls),
    section("output", output),
    section("value", run.value === undefined ? [] : [valueText(run.value)]),
    section("fault", run.fault === undefined ? [] : [faultText(run.fault)]),
  ]
    .flat()
    .join("\n\n");
}
