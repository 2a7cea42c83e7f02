import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  createSandbox,
  type ListedRun,
  type RunEvidence,
  type Runtime,
  type Sandbox,
  type Scope,
  sqliteJournal,
  toJson,
} from "@tercet/core";
import { builtInRuntimes } from "@tercet/languages";
import type { RunsFlags } from "./commands/runs.js";
import { loadConfig, secretsOf } from "./config/load.js";
import { printResult } from "./drive.js";
import { type CommonFlags, deciderOf, exitCodes } from "./flags.js";
import { mediaFolder } from "./media.js";
import { redact } from "./redact.js";
import { findRun, loadSetup, placesOf, withJournal } from "./setup.js";
import { callText, faultText, shorten, valueText } from "./terminal/format.js";
import { count, note, print } from "./terminal/print.js";
import { waitingText } from "./terminal/waiting.js";

type RecordFlags = CommonFlags & { runtime?: Runtime };

const dayMs = 24 * 60 * 60 * 1_000;

export async function listRuns(flags: RunsFlags): Promise<void> {
  const { status, limit } = flags;
  const found = await withRecords(flags, (sandbox) => sandbox.runs({ status, limit, everyScope: true }));
  const runs = redact(found, await knownSecrets(flags));
  if (flags.json) print(toJson(runs, 2));
  else if (runs.length === 0) note(`no runs in ${placesOf(flags).state}`);
  else
    print(
      runs
        .flatMap((run) => [summaryText(run), ...(run.awaiting.length > 0 ? [waitingText(run.awaiting, 200)] : [])])
        .join("\n"),
    );
}

export async function cancelRun(runId: string, flags: CommonFlags & { by?: string }): Promise<void> {
  const result = await withRecorded(runId, flags, (scope) => scope.cancel(runId, { by: deciderOf(flags) }));
  if (flags.json) print(toJson(redact(result, await knownSecrets(flags)), 2));
  if (result.status === "done") process.exitCode = exitCodes.failed;
  note(result.status === "done" ? `run ${runId} had already finished` : `run ${runId} is cancelled`);
}

export async function showRun(runId: string, flags: RunsFlags): Promise<void> {
  const evidence = redact(await withRecorded(runId, flags, (scope) => scope.inspect(runId)), await knownSecrets(flags));
  print(flags.json ? toJson(evidence, 2) : evidenceText(evidence));
}

/** It succeeds when the replay ends as the run did, so a run that failed the same way again counts. */
export async function replayRun(runId: string, flags: RunsFlags): Promise<void> {
  const { language } = await findRun(runId, flags);
  // Only a language that is not built in needs the configuration, and so the user's trust.
  const builtIn = flags.lang === undefined ? builtInRuntimes().find((each) => each.language === language) : undefined;
  const runtime =
    builtIn ?? (await (await loadSetup(flags)).languages.choose({ lang: flags.lang, recorded: language }));
  await withRecorded(runId, { ...flags, runtime }, async (scope) => {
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

/** A sandbox with the journal and no tools, so that looking at a run can start nothing. */
async function withRecords<T>(flags: RecordFlags, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const runtimes = builtInRuntimes();
  const journal = sqliteJournal(placesOf(flags).state);
  const sandbox = await createSandbox({ runtime: flags.runtime ?? runtimes[0]!, runtimes, journal });
  try {
    return await work(sandbox);
  } finally {
    await sandbox.close();
  }
}

/** As `withRecords`, in the scope that the run belongs to. */
async function withRecorded<T>(runId: string, flags: RecordFlags, work: (scope: Scope) => Promise<T>): Promise<T> {
  const { scope: id } = await findRun(runId, flags);
  return withRecords(flags, (sandbox) => work(id === sandbox.id ? sandbox : sandbox.scope({ id })));
}

async function knownSecrets(flags: CommonFlags): Promise<string[]> {
  const config = await loadConfig(placesOf(flags), process.env).catch((error: Error) => {
    note(`warning: the configuration's own secrets are not redacted: ${error.message}`);
    return undefined;
  });
  return secretsOf(config, process.env);
}

const timeText = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19)}Z`;

function summaryText({ runId, status, language, createdAt, bytes, scope, key, metadata }: ListedRun): string {
  const size = `${Math.ceil(bytes / 1_000)} kB`.padStart(9);
  const labels = [
    scope !== "default" && scope,
    key !== undefined && `key ${toJson(key)}`,
    metadata && shorten(toJson(metadata), 200),
  ];
  return [runId, status.padEnd(7), language.padEnd(8), timeText(createdAt), size, ...labels.filter(Boolean)].join("  ");
}

const byText = ({ by, at }: { by?: string; at?: number }): string =>
  `${by === undefined ? "" : ` by ${toJson(by)}`}${at === undefined ? "" : ` at ${timeText(at)}`}`;

function decisionText(decision: RunEvidence["decisions"][number]): string {
  const what = (): string => {
    if ("reuse" in decision) return "given the earlier result";
    if ("answer" in decision) return `answered ${toJson(decision.answer)}`;
    if ("result" in decision) return "said to have gone through";
    if (decision.approve) return decision.args === undefined ? "approved" : `approved as ${toJson(decision.args)}`;
    return decision.reason === undefined ? "denied" : `denied (${toJson(decision.reason)})`;
  };
  return `#${decision.id} ${what()}${byText(decision)}`;
}

function evidenceText(run: RunEvidence): string {
  const indent = (text: string) => text.trimEnd().replace(/^/gm, "  ");
  const section = (title: string, lines: string[]) =>
    lines.length === 0 ? [] : `${title}\n${indent(lines.join("\n"))}`;
  const detailOf = (call: RunEvidence["calls"][number]): string => {
    const marks = [call.status, call.write && "write", call.reused && "reused", call.planned && "planned", call.reason];
    const outcome = call.error ? faultText(call.error) : call.result === undefined ? [] : toJson(call.result, 2);
    return [callText(call), indent([marks.filter(Boolean).join(", "), outcome].flat().join("\n"))].join("\n");
  };
  const output = run.output.map((block) => (block.type === "text" ? block.text : `${block.type}: ${block.blob}`));
  return [
    summaryText(run),
    section("script", [run.source]),
    section("calls", run.calls.map(detailOf)),
    section("writes of earlier versions", run.earlierWrites.map(detailOf)),
    section("waiting", run.awaiting.length === 0 ? [] : [waitingText(run.awaiting, Infinity).replace(/^ {2}/gm, "")]),
    section("decisions", [
      ...run.decisions.map(decisionText),
      ...(run.cancelled ? [`cancelled${byText(run.cancelled)}`] : []),
    ]),
    section("output", output),
    section("value", run.value === undefined ? [] : [valueText(run.value)]),
    section("fault", run.fault === undefined ? [] : [faultText(run.fault)]),
  ]
    .flat()
    .join("\n\n");
}
