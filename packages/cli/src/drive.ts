import {
  type Block,
  type CallRecord,
  type RunEvent,
  type RunOptions,
  type RunResult,
  type Scope,
  toJson,
} from "@tercet/core";
import { deciderOf, exitCodes, type ResultFlags } from "./flags.js";
import { mediaFolder, saveMedia } from "./media.js";
import { onStop } from "./signals.js";
import { askDecisions } from "./terminal/approval.js";
import { atTerminal } from "./terminal/ask.js";
import { callText, faultText, noteWarnings, valueText } from "./terminal/format.js";
import { count, note, print, shellWord } from "./terminal/print.js";
import { progressLine } from "./terminal/progress.js";
import { canReuse, waitingText } from "./terminal/waiting.js";

export type Controls = Required<Pick<RunOptions, "signal" | "onEvent">>;

export type Script = { name: string; source: string };

/**
 * Takes a run as far as it can go: at a terminal, each pause becomes a question. Then prints the result and sets the
 * exit code. The first Ctrl-C cancels the run in order, and the second leaves at once.
 */
export async function drive(
  scope: Scope,
  begin: (controls: Controls) => Promise<RunResult>,
  { state, flags, script }: { state: string; flags: ResultFlags; script: Script },
): Promise<void> {
  const cancel = new AbortController();
  let stoppedCode: number | undefined;
  const stopListening = onStop((exitCode) => {
    stoppedCode = exitCode;
    note("stopping; press Ctrl-C again to leave at once");
    cancel.abort();
  });
  const progress = progressLine(flags.quiet !== true);
  const controls = { signal: cancel.signal, onEvent: (event: RunEvent) => progress.update(event) };
  try {
    let result = await begin(controls).finally(progress.clear);
    while (result.status === "paused" && atTerminal() && stoppedCode === undefined) {
      const decisions = await askDecisions(result.awaiting);
      if (decisions === undefined) break;
      result = await scope
        .resume(result.runId, { ...controls, decisions, by: deciderOf(flags) })
        .finally(progress.clear);
    }
    await printResult(result, scope, state, flags, script);
    process.exitCode = (result.status === "failed" ? stoppedCode : undefined) ?? exitCodes[result.status];
  } finally {
    stopListening();
  }
}

/** Results go to stdout, and everything about the run to stderr. */
export async function printResult(result: RunResult, scope: Scope, state: string, flags: ResultFlags, script: Script) {
  const output = await withFiles(result, scope, state);
  const saved = output.flatMap((block) => ("path" in block ? `${block.type}: ${block.path}` : []));
  if (flags.json) {
    print(toJson({ ...result, output }, 2));
    saved.forEach(note);
  } else if (flags.report) print([result.report, ...saved].join("\n"));
  else {
    for (const block of output) {
      if (block.type === "text") print(block.text);
      else if (block.path !== undefined) print(`${block.type}: ${block.path}`);
    }
    if (result.status === "done" && result.value != null) print(valueText(result.value));
    noteWarnings(result.warnings);
    if (result.status === "failed") for (const fault of result.faults) note(faultText(fault, script));
    noteCalls(result, flags);
  }
  if (result.status === "paused") notePause(result.runId, result.awaiting, flags);
}

/** Lists what waits, and the command for each way to go on. */
function notePause(runId: string, awaiting: readonly CallRecord[], flags: ResultFlags): void {
  const idsOf = (test: (call: CallRecord) => unknown): number[] => awaiting.filter(test).map(({ id }) => id);
  const [unknown, reusable, asking] = [
    idsOf(({ status }) => status === "unknown"),
    idsOf(canReuse),
    idsOf(({ question }) => question),
  ];
  const command = resumeCommand(runId, flags);
  note(`run ${runId} is paused, and waits for a decision on ${count(awaiting.length, "call")}:`);
  note(waitingText(awaiting));
  note(`to continue: ${command} --approve all   (or --approve IDS, --deny IDS)`);
  if (unknown.length > 0) note(`if it did go through: ${command} --happened ${unknown}`);
  if (reusable.length > 0) note(`to keep the earlier write in its place: ${command} --reuse ${reusable}`);
  if (awaiting.some(({ earlier }) => earlier)) note(`to run the whole script again: ${command} --restart`);
  for (const id of asking) note(`to answer: ${command} --answer ${id}='{"NAME": VALUE}'`);
}

async function withFiles({ output, runId }: RunResult, { blobs }: Scope, state: string) {
  const blocks: (Block & { path?: string })[] = [];
  let shown = 0;
  for (const block of output) {
    try {
      if (block.type === "text") blocks.push(block);
      else blocks.push({ ...block, path: await saveMedia(block.blob, blobs, mediaFolder(state, runId), ++shown) });
    } catch (error) {
      note(`warning: ${block.type} ${shown} could not be saved: ${(error as Error).message}`);
      blocks.push(block);
    }
  }
  return blocks;
}

/** Says what a dry run left out, what an edited script reused, and what a failed one had already changed. */
function noteCalls({ calls, status, runId }: RunResult, flags: ResultFlags): void {
  const lines = (chosen: typeof calls) => chosen.map((call) => `\n  ${callText(call, 200)}`).join("");
  const planned = calls.filter((call) => call.planned);
  if (planned.length > 0) note(`dry run: it would make ${count(planned.length, "write")}:${lines(planned)}`);
  const reused = calls.filter((call) => call.reused);
  if (reused.length > 0 && !flags.quiet) note(`${count(reused.length, "call")} answered from the journal`);
  if (status !== "failed") return;
  const made = calls.filter((call) => call.write && !call.planned && call.status === "ok");
  const unknown = calls.filter((call) => call.write && call.status === "unknown");
  if (made.length > 0) note(`${count(made.length, "write")} went through:${lines(made)}`);
  if (unknown.length > 0) note(`${count(unknown.length, "write")} may or may not have gone through:${lines(unknown)}`);
  if (made.length + unknown.length > 0) {
    note(`to continue without repeating them: ${resumeCommand(runId, flags)} --script FILE`);
  }
}

function resumeCommand(runId: string, { config, state, lang }: ResultFlags): string {
  const kept = Object.entries({ config, state, lang }).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []));
  return ["tercet", "resume", runId, ...kept].map(shellWord).join(" ");
}
