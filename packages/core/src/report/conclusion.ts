import type { Fault, Repair } from "../fault.js";
import type { Ending } from "../journal/entries.js";
import { toJson } from "../json.js";
import type { Limits } from "../limits.js";
import type { Block, CallRecord, RunResult, Usage } from "../result.js";
import type { Value } from "../value.js";
import { callLines, listCalls } from "./calls.js";
import { clip, clipMiddle, render, shrink, shrinkText } from "./shrink.js";

export type Facts = {
  runId: string;
  source: string;
  limits: Limits;
  output: Block[];
  calls: CallRecord[];
  awaiting: CallRecord[];
  warnings: Fault[];
  repairs: Repair[];
  usage: Usage;
  /** The keys that the script stored or deleted. */
  stored?: string[];
};

/** Keeps a text as a blob, and gives its id. */
type Keep = (text: string, mediaType: string) => string;

const charactersPerToken = 4;
const callsLength = 560;
const shownFaults = 5;
/** These are about the harness's set-up, which a script cannot mend. */
const forTheHarness: ReadonlySet<string> = new Set(["listener_error", "bad_schema", "bad_option", "weak_validation"]);

function faultText({ code, message, line, hint }: Fault, source: string | undefined): string {
  const written = line === undefined ? undefined : source?.split("\n", line)[line - 1]?.trim();
  const lines = [`${code}${line === undefined ? "" : ` on line ${line}`}: ${clip(message, 400)}`];
  if (written) lines.push(`  ${line} | ${clip(written, 120)}`);
  if (hint !== undefined) lines.push(`  Hint: ${clip(hint, 400)}`);
  return lines.join("\n");
}

function some(faults: readonly Fault[], write: (fault: Fault) => string): string[] {
  const more = faults.length - shownFaults;
  return [...faults.slice(0, shownFaults).map(write), ...(more > 0 ? [`… and ${more} more`] : [])];
}

function pointer(keep: Keep, text: string, mediaType: string, what: string): string {
  try {
    return `(${what} is cut; the next script can read all ${text.length} characters with blobs.text("${keep(text, mediaType)}"))`;
  } catch {
    return `(${what} is cut)`;
  }
}

function printed(blocks: readonly Block[], length: number, keep: Keep): string {
  const texts = blocks.map((block) => (block.type === "text" ? block.text : `Shown: ${block.blob}`));
  const whole = texts.join("\n");
  if (whole.length <= length) return whole;
  const note = pointer(keep, whole, "text/plain", "The output");
  const room = Math.max(0, length - note.length - 1);
  // Short blocks stay whole, and long ones share what is left. Of very many blocks, those at each end stay.
  let left = room - texts.length;
  const sizes = texts.map((text) => text.length).sort((a, b) => a - b);
  const first = sizes.findIndex((size, index) => size * (sizes.length - index) > left || ((left -= size), false));
  const share = Math.floor(left / (sizes.length - first));
  if (texts.length === 1 || share >= 200) return `${texts.map((text) => shrinkText(text, share)).join("\n")}\n${note}`;
  const end = (from: readonly string[]): string[] => {
    const kept: string[] = [];
    let space = (room - 40) / 2;
    for (const text of from) {
      const short = shrinkText(text, Math.max(200, Math.floor(room / 8)));
      if ((space -= short.length + 1) < 0) break;
      kept.push(short);
    }
    return kept;
  };
  const head = end(texts);
  const tail = end(texts.slice(head.length).reverse()).reverse();
  return [...head, `… ${texts.length - head.length - tail.length} more lines …`, ...tail, note].join("\n");
}

function returned(value: Value, whole: string, length: number, keep: Keep): string {
  if (whole.length <= length) return whole;
  const note =
    typeof value === "string"
      ? pointer(keep, value, "text/plain", "The result")
      : pointer(keep, toJson(value), "application/json", "The result");
  const room = length - note.length - 1;
  const cut = (size: number): string => (typeof value === "string" ? shrinkText(value, size) : shrink(value, size));
  return room < 3 ? cut(length) : `${cut(room)}\n${note}`;
}

function whyHeld({ id, reason = "", question, earlier }: CallRecord): string {
  const before = earlier === undefined ? "" : `; the earlier script called ${listCalls([earlier], 200)}`;
  return ` (call ${id}: ${clip(question?.message ?? reason, question ? 200 : 100)}${before})`;
}

function report(facts: Facts, ending: Ending | undefined, hints: boolean, keep: Keep): string {
  const { runId, calls, output, stored = [] } = facts;
  const length = Math.floor(facts.limits.maxOutputTokens * charactersPerToken);
  const source = hints ? facts.source : undefined;
  const head: string[] = [];
  const foot = callLines(calls, Math.min(callsLength, length / 4), ending?.status === "done");
  if (stored.length > 0 && ending?.status !== "done") foot.push(`Keys that were stored: ${shrink(stored, 200)}`);
  // A missing field that ended the script has been named by its fault.
  const fault = ending?.status === "failed" ? ending.faults[0] : undefined;
  const isTold = ({ code, line }: Fault): boolean =>
    code === "missing_field" && line === fault?.line && /\bkeys\b/.test(`${fault?.message} ${fault?.hint}`);
  const warnings = facts.warnings.filter((warning) => !forTheHarness.has(warning.code) && !isTold(warning));
  foot.push(...some(warnings, (warning) => `Warning, ${faultText(warning, undefined)}`));
  if (ending === undefined) {
    const waiting = listCalls(facts.awaiting, callsLength, whyHeld);
    head.push(
      `Run ${runId} is paused until a person decides on: ${waiting}`,
      "Do not send the script again; the run goes on after the decision.",
    );
  } else if (ending.status === "failed") {
    head.push(
      calls.length + stored.length === 0 ? "Script failed, and called nothing." : "Script failed.",
      ...some(ending.faults, (fault) => faultText(fault, source)),
    );
    const isOver = ending.faults.some(({ code }) => code === "cancelled" || code === "expired");
    if (hints && !isOver && calls.some(({ status }) => status === "ok" || status === "unknown")) {
      foot.push(
        `To continue, send the whole corrected script with runId "${runId}": calls that succeeded are reused, not repeated.`,
      );
    }
  }
  const value = ending?.status === "done" ? ending.value : null;
  if (ending?.status === "done" && value === null && output.length === 0)
    head.push("Script ended with no result and no output.");

  const hasBody = value !== null || output.length > 0;
  const frameLength = hasBody ? Math.floor(length * (ending?.status === "done" ? 0.4 : 0.7)) : length;
  const top = clip(head.join("\n"), foot.length > 0 ? Math.floor(frameLength * 0.6) : frameLength);
  const bottom = clipMiddle(foot.join("\n"), Math.max(0, frameLength - top.length - 1));
  const label = output.length > 0 && value !== null ? "Result: " : "";
  const outputLabel = top === "" || output.length === 0 ? "" : "Output:\n";
  const room = length - top.length - bottom.length - label.length - outputLabel.length - 3;
  const whole = value === null ? "" : typeof value === "string" && value !== "" ? value : render(value);
  const text = output.length === 0 ? "" : printed(output, Math.max(room - whole.length, Math.floor(room / 2)), keep);
  const result = value === null ? "" : label + returned(value, whole, room - text.length, keep);
  return clip(
    [top, outputLabel + text, result, bottom].filter((part) => part !== "").join("\n"),
    length,
  ).toWellFormed();
}

function withoutHint({ hint: _, ...fault }: Fault): Fault {
  return fault;
}

/** A run's result, with its report. `ending` is undefined for a pause. */
export function conclusion(facts: Facts, outcome: Ending | undefined, hints: boolean, keep: Keep): RunResult {
  const ending =
    outcome?.status === "failed" && !hints ? { ...outcome, faults: outcome.faults.map(withoutHint) } : outcome;
  const { runId, output, calls, warnings, repairs, usage, awaiting } = facts;
  const rest = { runId, output, calls, warnings, repairs, usage, report: report(facts, ending, hints, keep) };
  if (facts.stored?.length) Object.assign(rest, { stored: facts.stored });
  if (ending === undefined) return { status: "paused", awaiting, ...rest };
  if (ending.status === "done") return { status: "done", value: ending.value, ...rest };
  return { status: "failed", fault: ending.faults[0]!, faults: ending.faults, ...rest };
}
