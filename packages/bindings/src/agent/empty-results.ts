// A script that finds nothing, or changes nothing, may be right. It is doubted only beside a second sign.
import type { Fault, RunEvidence, RunResult } from "@tercet/core";
import { printedBy } from "./job.js";
import { leavesOf, rowsOf, type Sources, standsIn } from "./made-up.js";
import type { Candidate } from "./rehearsals.js";

const saysNothingFound = /\bnot found\b|\bno (?:\w+ ){1,3}found\b|\b(?:error|unable|failed)\b/i;
const saysNo = /\b(?:no|not|none|nothing|0|already)\b|n't\b/i;
/** With one of these, a request may turn out to need no change. */
const conditions = /\b(?:if|unless|when|provided|as long as|sure|ensure)\b/i;
const quantifiers = /\b(?:every\w*|each|all|any\w*|who|whose|which|with)\b|\w+s that\b|\bthe (?:\w+ )?\w+s\b/i;
const comparisons = /(?:[=!]==?|equal\? \([^()]*\)|\.includes\() *(["'])([^"'\n]{2,})\1/g;
const keywords = "string number object undefined fulfilled rejected";

const doubt = (message: string, hint: string): Fault[] => [{ code: "no_result", message, hint }];

const isKnown = (text: string, { task, shown, results }: Sources): boolean =>
  [task, shown, keywords, ...results.map(({ value }) => String(value))].some((each) => standsIn(each, text));

/** A text or an id that the script compares with, and that comes from nowhere. */
function inventedIn(sources: Sources): string | undefined {
  const { script } = sources;
  const ids = script.match(/(?<=(?:\bid|_id|Id)["'\])]* *===? *)\d+/g) ?? [];
  return [...[...script.matchAll(comparisons)].map(([, , text]) => text!), ...ids].find(
    (text) => !isKnown(text, sources),
  );
}

/** The tools whose every call gave an empty list; or the first, if it gave a list and no result has a name that is sought. */
export function fruitlessTools(calls: RunEvidence["calls"], script: string, task: string): string[] {
  const found = new Set(calls.flatMap((call) => (rowsOf(call.result)?.length === 0 ? [] : call.tool)));
  const empty = calls.map(({ tool }) => tool).filter((tool) => !found.has(tool));
  if (empty.length > 0 || rowsOf(calls[0]?.result) === undefined) return empty;
  const names = [...script.matchAll(comparisons)].flatMap(([, , text]) =>
    /^\p{Lu}/u.test(text!) && standsIn(task, text!) ? text! : [],
  );
  if (names.length === 0) return [];
  const texts = leavesOf(calls.map(({ result }) => result)).map(({ value }) => String(value).toLowerCase());
  return names.every((name) => !texts.some((text) => text.includes(name.toLowerCase()))) ? [calls[0]!.tool] : [];
}

export function emptyDoubts(
  result: RunResult & { status: "done" },
  { parts, isRetry, foundNothing = [] }: Candidate,
  sources: Sources,
): Fault[] {
  const { calls, value, stored = [] } = result;
  const { script, task, results } = sources;
  const said = typeof value === "string" ? value : printedBy(result);
  const isForChange =
    parts.intent === "change" ||
    parts.listed.some((path) => parts.isChange(path) && script.includes(`${path.split(".").at(-1)}(`));
  const changesNothing = isForChange && stored.length === 0 && !calls.some(({ tool }) => parts.isChange(tool));
  const isEmpty = value === 0 || (Array.isArray(value) && value.length === 0) || saysNothingFound.test(said);
  if (calls.length === 0 || calls.some(({ planned }) => planned) || !(isEmpty || changesNothing)) return [];

  const invented = calls.some(({ error }) => error) ? undefined : inventedIn(sources);
  if (invented !== undefined) {
    const message = `the script finds nothing, and compares with "${invented}", which is not in the task or in any result`;
    return doubt(message, "compare only with what the task says");
  }
  const sought = calls.flatMap(({ tool, args }) => (foundNothing.includes(tool) ? Object.values(args) : []));
  // A word may be a fair guess, and a date may be worked out.
  const code = sought.find(
    (each) =>
      typeof each === "string" &&
      /^(?=.*\d)(?=.*[A-Z])[A-Z\d-]+$/.test(each) &&
      script.includes(each) &&
      !isKnown(each, sources),
  );
  if (code !== undefined)
    return doubt(
      `the script looks for "${String(code)}", which is not in the task or in any result`,
      "start from what the task says",
    );
  if (changesNothing && said !== "" && script.includes(said) && !saysNo.test(said)) {
    const claim = `the script says ${JSON.stringify(said)}, but changes nothing`;
    const search = calls.find(
      ({ tool, args }) =>
        foundNothing.includes(tool) && leavesOf(args).some((leaf) => leaf.key !== "" && typeof leaf.value === "string"),
    );
    if (search) return doubt(`${claim}, because ${search.path} found nothing`, "find the record with another tool");
    const verbs = said.match(/\b[a-z]{4,}?(?=l?ed\b)/gi) ?? [];
    const isClaim = !conditions.test(task) || verbs.some((verb) => new RegExp(`(?:^|, )${verb}`, "i").test(task));
    if (isClaim && !quantifiers.test(task)) return doubt(claim, "make the change, or say why it is not made");
  }
  if (isRetry && isEmpty && !(said && task.includes(said)) && !results.some((leaf) => leaf.value === value))
    return doubt("the script finds nothing, where an earlier one failed", "mend the cause of that failure");
  return [];
}
