// A run that only looks done is not done. These are the signs that need no knowledge of the right answer.
import { type CallRecord, type Fault, type PromptParts, type RunResult, toJson } from "@tercet/core";
import { printedBy } from "./job.js";
import { firstOfMany, isMadeUp, isMadeUpDate, kindOf, leavesOf, type Sources } from "./made-up.js";
import { excludedDoubts, wrongIdDoubts } from "./records.js";

/** The sandbox's warnings that mean a wrong result more often than not. */
const tellingWarnings: ReadonlySet<string> = new Set([
  "missing_field",
  "unread_page",
  "id_misuse",
  "store_as_load",
  "rounded_number",
  "unknown_argument",
]);

/** What a missing value, or an error that was caught and printed, looks like in a sentence. */
const gaps = [/\bundefined\b/, /\bNaN\b/, /\[object Object\]/, /[a-z] null\b/, /"name":"\w*Error"(?!.*"code")/];

/** Doubts about the calls that a run made or planned. */
export function callDoubts({ calls }: RunResult, parts: PromptParts, sources: Sources): Fault[] {
  const doubts = calls.flatMap((call): Fault[] => {
    const { path, tool, args, line, error } = call;
    const isChange = parts.isChange(tool);
    if (isChange && parts.intent === "question") {
      const message = `the task only asks a question, but ${path} changes something`;
      return [{ code: "unasked_write", message, line, hint: "leave that call out, and only read" }];
    }
    if (error?.code === "unknown_tool" || error?.code === "invalid_arguments") return [{ ...error, line }];
    const [doubt] = [...wrongIdDoubts(call, sources), ...(isChange ? excludedDoubts(call, sources) : [])];
    if (doubt) return [doubt];
    return leavesOf(args).flatMap((leaf): Fault[] => {
      const given = `${path} is given ${leaf.key} ${toJson(leaf.value)}`;
      const isNumericId = kindOf(leaf) === "id" && /^\d+$/.test(String(leaf.value));
      if (((isChange || isNumericId) && isMadeUp(leaf, sources)) || (isChange && isMadeUpDate(leaf, sources))) {
        const hint = "take it from a tool's result, or say what is missing";
        return [{ code: "made_up_value", message: `${given}, which is not in the task or in any result`, line, hint }];
      }
      const rows = isChange ? firstOfMany(leaf, sources) : undefined;
      if (rows === undefined) return [];
      const message = `${given}, from the first of ${rows} rows, and the task does not single that one out`;
      return [
        { code: "made_up_value", message, line, hint: "pick the row that the task names, or ask which is meant" },
      ];
    });
  });
  return doubts.filter((doubt, index) => doubts.findIndex(({ message }) => message === doubt.message) === index);
}

/** Doubts about what a finished run gave back. */
export function resultDoubts(
  result: RunResult & { status: "done" },
  parts: PromptParts,
  { task, results }: Sources,
): Fault[] {
  const { calls, value, warnings, output } = result;
  const doubts = warnings.filter(({ code }) => tellingWarnings.has(code));
  const changed = calls.some(
    (call) => took(call) && (parts.isChange(call.tool) || (call.write && parts.intent !== "question")),
  );
  const said = [typeof value === "string" ? value : "", printedBy(result)].join("\n").trim();
  const given = (): string => [task, ...results.map((leaf) => leaf.value)].join("\n");
  const isSilent = value == null && output.length === 0 && !changed && !result.stored?.length;
  // A change that turned out not to be needed leaves nothing to say.
  if (isSilent && !(parts.intent === "change" && calls.length > 0)) {
    doubts.push({ code: "no_result", message: "the script gave no answer", hint: "end it with the answer" });
  } else if (Number.isNaN(value) || gaps.some((gap) => gap.test(said) && !gap.test(given()))) {
    doubts.push({ code: "no_result", message: `the answer has a gap in it: ${said.slice(0, 200) || "NaN"}` });
  }
  const saidId = /\bid:? #?(\w+)\W*$/i.exec(said)?.[1];
  const id = results.find(
    (leaf) => (leaf.value === value || String(leaf.value) === saidId) && /(?:^id|_id|Id)$/.test(leaf.key),
  );
  if (
    id &&
    /\b(?:who|whom|whose|name)\b/i.test(task) &&
    !/\b(?:ids?|number|code|handle|username|login)\b/i.test(task)
  ) {
    const message = `the task asks for a name, and the answer is only the ${id.key} ${toJson(id.value)}`;
    doubts.push({ code: "id_misuse", message, hint: "pass that id to the tool that reads it, and give the name" });
  }
  // "Who is older, Ada or Bo?" may be answered in its own words.
  if (
    said !== "" &&
    /^who(?:m|se)?\b(?!.*(?:\b(?:or|and)\b|,))/is.test(task) &&
    task.includes(` ${said}`) &&
    /^\p{Lu}/u.test(said)
  )
    doubts.push({
      code: "no_result",
      message: `the answer only repeats "${said}" from the task`,
      hint: "follow its id to the one who is asked for",
    });
  if (!id && typeof value === "number" && /^who(?:m|se)?\b(?!.*\b(?:ids?|number|how)\b)/i.test(task))
    doubts.push({ code: "no_result", message: "the task asks who, and the answer is a number", hint: "give the name" });
  return doubts;
}

const took = ({ status, planned }: CallRecord): boolean => status === "ok" || planned === true;

/**
 * Whether what followed a rehearsal's first write may have come from that write's not being made: the script used its
 * result, or read again after it.
 */
export function dependsOnWrites({ calls }: RunResult, script: string): boolean {
  const first = calls.findIndex(({ planned }) => planned);
  if (first < 0) return false;
  const lines = script.split("\n");
  const isStatement = ({ line }: CallRecord): boolean =>
    /^\s*(?:await\s+)?tools\.[\w.]+\((?!.*(?:\btools\.|\.then\b))/.test(lines[(line ?? 0) - 1] ?? "");
  return calls
    .slice(first)
    .some((call) => (call.planned ? !isStatement(call) : !call.write && call.error?.code !== "unknown_tool"));
}
