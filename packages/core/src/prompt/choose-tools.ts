import type { Entry } from "../catalog/catalog.js";
import type { ToolType } from "../schema/type-model.js";
import { type Intent, isChange } from "./intent.js";
import { type Links, linksOf, type Mentions, mentionsOf, termsIn } from "./links.js";
import { isIdle, linkWeight, type Listed, shares } from "./reasons.js";

export type Choice = {
  task: string;
  intent: Intent;
  entries: readonly Entry[];
  /** Search scores for the task, best first. */
  scores: ReadonlyMap<Entry, number>;
  limit: number;
  /** Lists `limit` tools even if fewer seem to be needed. */
  fill: boolean;
  declare(entry: Entry): ToolType;
};

/** A tool, and its search score as a share of the best hit's. */
type Option = Links & { entry: Entry; changes: boolean; score: number; worth: number };

/** A read that is worth less is listed only as a link. */
const leastRead = 0.5;
/** Of the best change's score. A change below it is listed only if the task has its verb. */
const leastChange = 0.8;
/** What a tool gains for each field of its result that the task names, up to two. Search does not read results. */
const fieldWorth = 0.25;
/** What is left of a tool's worth outside the namespace of the best hit. */
const otherNamespace = 0.8;
/** So many tools are weighed: the hits, and then the rest of their namespaces. */
const mostWeighed = 200;

const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");

/** The tools that may serve, the worthiest first. */
function optionsOf({ intent, entries, scores, limit, declare }: Choice, task: Mentions): Option[] {
  const usable = new Set(intent === "question" ? entries.filter(({ info }) => !isChange(info)) : entries);
  const hits = [...scores.keys()].filter((entry) => usable.has(entry));
  const homes = new Set(hits.slice(0, limit).map(homeOf));
  const neighbours = [...usable].filter((entry) => usable.size <= mostWeighed || homes.has(homeOf(entry)));
  const [best] = hits;
  const options = [...new Set([...hits, ...neighbours])].slice(0, mostWeighed).map((entry): Option => {
    const links = linksOf(entry.name, declare(entry));
    const score = best ? (scores.get(entry) ?? 0) / scores.get(best)! : 0;
    const fields = Math.min([...links.fields].filter((term) => task.terms.has(term)).length, 2);
    const share = best === undefined ? 2 : homeOf(entry) === homeOf(best) ? 1 : otherNamespace;
    return { ...links, entry, changes: isChange(entry.info), score, worth: (score + fieldWorth * fields) * share };
  });
  return options.sort((a, b) => b.worth - a.worth);
}

function changesFor({ task: text, intent }: Choice, task: Mentions, options: readonly Option[]): Option[] {
  const all = options.filter(({ changes }) => changes).sort((a, b) => b.score - a.score);
  const verb = termsIn(text)[0] ?? "";
  const isNamed = ({ entry, about }: Option): boolean =>
    task.terms.has(termsIn(entry.name)[0]!) || (intent === "change" && about.has(verb));
  if (all.some((option) => isNamed(option) || option.worth >= leastChange))
    return all.filter((option) => isNamed(option) || option.score >= leastChange * all[0]!.score).slice(0, 3);
  // The task's words fit no change well, so it may have other words for any of them.
  return intent === "change" || !text.includes("?") ? all.slice(0, 5) : [];
}

/** Each read stands after one that gives the ids that it takes, and the changes stand last. */
function inCallOrder(chosen: readonly Option[], task: Mentions): Option[] {
  const [ordered, left] = [[] as Option[], chosen.filter(({ changes }) => !changes)];
  const known = new Set(task.identified);
  while (left.length > 0) {
    const ranks = left.map(({ needs, takes, searches }): number => {
      if (!needs.every((kind) => known.has(kind))) return 0;
      return (searches && task.names) || shares(takes, known) ? 2 : 1;
    });
    const [next] = left.splice(ranks.indexOf(Math.max(...ranks)), 1) as [Option];
    ordered.push(next);
    for (const kind of next.gives) known.add(kind);
  }
  return [...ordered, ...chosen.filter(({ changes }) => changes)];
}

/**
 * The tools that a task needs: its best search hits, and those that link them by an id. A small model calls whatever it
 * is shown, so a tool is listed only for a reason.
 */
export function chooseTools(choice: Choice): Entry[] {
  const { intent, limit, fill } = choice;
  if (limit === Infinity) return [...choice.entries];
  const task = mentionsOf(choice.task);
  const options = optionsOf(choice, task);
  const changes = changesFor(choice, task, options);
  let left = options.filter((option) => !option.changes);
  // A change that is given all that it takes needs no read but its links.
  const isPlain = intent === "change" && changes.length > 0 && !task.selects;
  const worthy = isPlain ? [] : left.filter(({ worth }) => worth >= leastRead);
  let chosen = [...changes, ...worthy.slice(0, 2)].slice(0, limit);
  const listed = (): Listed => ({ task, all: chosen, reads: chosen.filter((option) => !option.changes) });

  while (chosen.length < limit) {
    left = left.filter((option) => !chosen.includes(option));
    const gains = left.map((option) => linkWeight(option, listed()) * (1 + option.worth));
    const next =
      left[gains.indexOf(Math.max(...gains, Number.MIN_VALUE))] ?? worthy.find((option) => left.includes(option));
    if (next === undefined) break;
    chosen.push(next);
  }
  if (fill || chosen.length === 0) chosen = [...new Set([...chosen, ...options])].slice(0, limit);
  else
    for (const option of chosen)
      if (!option.changes && isIdle(option, listed())) chosen = chosen.filter((other) => other !== option);
  return inCallOrder(chosen, task).map(({ entry }) => entry);
}
