// A script that finds nothing, or changes nothing, may be right. It is doubted only beside a second sign.
import type { Fault, RunResult } from "@tercet/core";
import { printedBy } from "./job.js";
import { leavesOf, type Sources, standsIn } from "./made-up.js";
import type { Candidate } from "./rehearsals.js";

const saysNothingFound = /\bnot found\b|\bno (?:\w+ ){1,3}found\b|\b(?:error|unable|failed)\b/i;
const saysNo = /\b(?:no|not|none|nothing|0|already)\b|n't\b/i;
const comparisons = /(?:[=!]==?|equal\? \([^()]*\)) *(["'])([^"'\n]{2,})\1/g;

export function emptyDoubts(
  result: RunResult & { status: "done" },
  { parts, isRepair, foundNothing = [] }: Candidate,
  { script, task, shown, results }: Sources,
): Fault[] {
  const { calls, value, stored = [] } = result;
  const said = typeof value === "string" ? value : printedBy(result);
  const changesNothing = parts.intent === "change" && stored.length === 0 && calls.every(({ write }) => !write);
  const isEmpty = value === 0 || (Array.isArray(value) && value.length === 0) || saysNothingFound.test(said);
  if (calls.length === 0 || calls.some(({ planned }) => planned) || !(isEmpty || changesNothing)) return [];
  const doubt = (message: string, hint: string): Fault[] => [{ code: "no_result", message, hint }];

  const known = [
    task,
    shown,
    "string number object undefined fulfilled rejected",
    ...results.map((leaf) => leaf.value),
  ];
  const invented = [...script.matchAll(comparisons)].find(
    ([, , text]) => !known.some((each) => standsIn(String(each), text!)),
  );
  const hasFailures = calls.some(({ error }) => error !== undefined);
  if (invented && !hasFailures)
    return doubt(
      `the script finds nothing, and compares with "${invented[2]}", which is not in the task or in any result`,
      "compare only with what the task says",
    );
  const search = calls.find(
    ({ tool, args }) =>
      foundNothing.includes(tool) &&
      leavesOf(args).some(({ key, value: text }) => key !== "" && typeof text === "string"),
  );
  if (search && changesNothing && said !== "" && script.includes(said) && !saysNo.test(said))
    return doubt(
      `the script says ${JSON.stringify(said)}, but ${search.path} found nothing, and nothing is changed`,
      "find the record with another tool",
    );
  if (isRepair && isEmpty && !task.includes(said || "\0") && !results.some((leaf) => leaf.value === value))
    return doubt(
      "the corrected script finds nothing, where the one before it failed",
      "mend the cause of that failure",
    );
  return [];
}
