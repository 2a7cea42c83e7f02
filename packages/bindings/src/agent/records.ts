// Doubts that come from setting the task, and the ids in a call, beside the records that the script has read.
import { type CallRecord, type Fault, type RunResult, toJson } from "@tercet/core";
import { printedBy } from "./job.js";
import { isPlain, kindOf, type Leaf, leavesOf, type Sources, standsIn, wordsIn } from "./made-up.js";

type Row = Record<string, unknown>;

/** Every object in a value. */
export function recordsOf(value: unknown): Row[] {
  if (Array.isArray(value)) return value.flatMap(recordsOf);
  return isPlain(value) ? [value, ...Object.values(value).flatMap(recordsOf)] : [];
}

const idsOf = ({ args }: CallRecord): Leaf[] => leavesOf(args).filter((leaf) => kindOf(leaf) === "id");

/** `get_pen({ id: keeper.id })`, where the keeper has a `pen_id`. */
export function wrongIdDoubts(call: CallRecord, { task, records }: Sources): Fault[] {
  return idsOf(call).flatMap(({ key, value }): Fault[] => {
    // A bare id is of what the tool's name ends with.
    const kind = wordsIn(key).at(-2) ?? wordsIn(call.path).at(-1);
    const isOfKind = (name: string): boolean => wordsIn(name).join(" ") === `${kind} id`;
    const holders = records.filter((record) => Object.values(record).includes(value));
    const fieldIn = (record: Row): string | undefined => Object.keys(record).find(isOfKind);
    const isMistaken = (record: Row): boolean =>
      record.id === value && ![value, null, undefined].includes(record[fieldIn(record) ?? ""] as never);
    if (standsIn(task, value) || holders.length === 0 || !holders.every(isMistaken)) return [];
    const field = fieldIn(holders[0]!)!;
    // A `parent_id` may be the id of a record that has a parent of its own.
    if (/^(?:parent|thread|manager|reply|previous|next|root|source|original)$/.test(kind!)) return [];
    const message = `${call.path} is given ${key} ${toJson(value)}, which is the id of a record, and not its ${field}`;
    return [{ code: "id_misuse", message, line: call.line, hint: `pass that record's ${field}` }];
  });
}

const negation = /\b(?:not|no|never|nobody|nothing)\b|n['’]t\b/i;

/** The words with which a task ends a clause that rules something out, as in "unless it has shipped". */
function exclusionsIn(task: string): string[] {
  const clauses = task.matchAll(
    /\b(unless|except|if|as long as|provided) ((?:(?!\b(?:and|or|but|then)\b)[^.,;?!])+)(\w+)?/gi,
  );
  return [...clauses].flatMap(([, word, clause, conjunction]) => {
    // "If it has not shipped, mail me" may well have an "otherwise".
    const rulesOut = /^(?:unless|except)$/i.test(word!) !== negation.test(clause!) && conjunction === undefined;
    return rulesOut ? ` ${wordsIn(clause!.replace(/(?: (?:yet|already|now))+\s*$/i, "")).join(" ")}` : [];
  });
}

/** A change to a record that is in the very state which the task rules out. */
export function excludedDoubts(call: CallRecord, { task, records }: Sources): Fault[] {
  const exclusions = /\b(?:otherwise|else|instead)\b/i.test(task) ? [] : exclusionsIn(task);
  const verb = wordsIn(call.path.slice(call.path.lastIndexOf(".") + 1))[0]!;
  // A second action may be meant for the case that is ruled out, so only the first is judged.
  if (exclusions.length === 0 || !standsIn(task.split(/[.?!] /)[0]!, verb)) return [];
  const ids: unknown[] = idsOf(call).map(({ value }) => value);
  const fields = records.filter(({ id }) => ids.includes(id)).flatMap((record) => Object.entries(record));
  const excluded = fields.find(([key, value]) => {
    const state = value === true ? key.replace(/^is(?:_|(?=[A-Z]))/, "") : typeof value === "string" ? value : "";
    return /^\D{3}/.test(state) && exclusions.some((clause) => clause.endsWith(` ${wordsIn(state).join(" ")}`));
  });
  if (excluded === undefined) return [];
  const message = `${call.path} changes a record whose ${excluded[0]} is ${toJson(excluded[1])}, which the task rules out`;
  return [{ code: "excluded_write", message, line: call.line, hint: `do not call ${call.path} in that case` }];
}

/** A field that sorts a list's rows into groups, which the task speaks of and the script leaves alone. */
export function ignoredDoubts(result: RunResult, { script, task, lists }: Sources): Fault[] {
  const spaced = (text: string): string => wordsIn(text).join(" ");
  const used = spaced(`${script} ${printedBy(result)} ${result.status === "done" ? toJson(result.value ?? null) : ""}`);
  const unquoted = spaced(task.replaceAll(/"[^"]*"|“[^”]*”/g, ""));
  const literals = [...script.matchAll(/(["'`])(.{3,}?)\1|\b\d{2,}\b/g)].map(([whole, , text]) =>
    (text ?? whole).toLowerCase(),
  );
  const stated = literals.filter((literal) => task.toLowerCase().includes(literal));
  const isWrittenOut = (value: unknown): boolean =>
    stated.some((literal) =>
      typeof value === "string" ? value.toLowerCase().includes(literal) : String(value) === literal,
    );
  for (const rows of lists.map((list) => list.filter(isPlain))) {
    // Of a row that the task names, it may say more than is needed, or say what it is to become.
    const named = rows.flatMap((row) => Object.values(row).filter((value) => isWrittenOut(value)));
    if (named.some((value) => named.indexOf(value) === named.lastIndexOf(value))) continue;
    for (const key of Object.keys(rows[0] ?? {})) {
      const values = [...new Set(rows.map((row) => row[key]))];
      const isGrouping =
        values.length > 1 &&
        values.length < rows.length &&
        values.every((value) => /^(?:string|boolean)$/.test(typeof value));
      const names = isGrouping
        ? [key, ...values.filter((value) => typeof value === "string" && /^\D{3,40}$/.test(value))]
        : [];
      const spoken = names.map((name) => spaced(name as string)).filter((name) => standsIn(unquoted, name));
      if (spoken.length === 0 || [spaced(key), ...spoken].some((name) => used.includes(name))) continue;
      const message = `the task says "${spoken[0]}", but the script takes rows whatever their ${key}`;
      return [{ code: "ignored_condition", message, hint: `keep only the rows with the right ${key}` }];
    }
  }
  return [];
}
