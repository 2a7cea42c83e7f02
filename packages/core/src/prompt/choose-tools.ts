import type { Entry } from "../catalog/catalog.js";
import type { ToolType } from "../schema/type-model.js";
import { actionsOf, type Intent, isChange } from "./intent.js";
import { linksOf, shares, termsIn } from "./links.js";
import { mentionsOf } from "./mentions.js";
import { type Option, Planner } from "./plan.js";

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

type Tool = Option & { entry: Entry };

/** So many tools are weighed: the hits, and then the rest of their namespaces. */
const mostWeighed = 200;
const mostPlanned = 60;
/** A hit whose result has no schema cannot be planned with, so it is listed if its score is this share of the best. */
const leastOpaque = 0.5;
/** A change that fits the task less than the best by more than this is left out. */
const changeMargin = 0.3;
const mostChanges = 5;

const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");

/** The tools that may serve, the best hit first. */
function toolsOf({ intent, entries, scores, limit, declare }: Choice): Tool[] {
  const usable = new Set(intent === "question" ? entries.filter(({ info }) => !isChange(info)) : entries);
  const hits = [...scores.keys()].filter((entry) => usable.has(entry));
  const homes = new Set(hits.slice(0, limit).map(homeOf));
  const neighbours = [...usable].filter((entry) => usable.size <= mostWeighed || homes.has(homeOf(entry)));
  return [...new Set([...hits, ...neighbours])].slice(0, mostWeighed).map((entry) => {
    const score = hits[0] ? (scores.get(entry) ?? 0) / scores.get(hits[0])! : 0;
    return { ...linksOf(entry.name, declare(entry)), entry, score };
  });
}

/** The changes that fit best: one for each action that the task names, and any that fit nearly as well. */
function changesFor({ task: text, intent }: Choice, { task, given, kindsOf }: Planner, all: readonly Tool[]): Tool[] {
  const actions = actionsOf(text).flatMap(termsIn);
  const spoken = new Set([...task.terms].flatMap(kindsOf));
  const does = ({ entry, about }: Tool, verb: string): boolean => termsIn(entry.name).includes(verb) || about.has(verb);
  function fit(tool: Tool): number {
    const isNamed = task.terms.has(termsIn(tool.entry.name)[0]!) || actions.some((verb) => does(tool, verb));
    const unmet = tool.needs.filter((id) => !shares(id, given) && !shares(id, spoken)).length;
    const takesGiven = tool.takes.some((id) => shares(id, given));
    return tool.score + (isNamed ? 0.7 : 0) + (takesGiven ? 0.5 : 0) - (unmet > task.names ? 0.4 : 0);
  }
  const ranked = all.toSorted((a, b) => fit(b) - fit(a));
  if (ranked.length === 0 || (intent !== "change" && text.includes("?") && fit(ranked[0]!) < 0.8)) return [];
  const near = ranked.filter((tool) => fit(tool) >= fit(ranked[0]!) - changeMargin);
  // An action that no tool is named for may be any of them in other words.
  const each = actions.flatMap((verb) => ranked.find((tool) => does(tool, verb)) ?? (actions.length > 1 ? ranked.slice(0, 3) : []));
  return [...new Set([...each, ...near])].slice(0, mostChanges);
}

/**
 * The tools that a task needs, in the order of their calls. A small model calls whatever it is shown, so a tool is
 * listed only for a reason.
 */
export function chooseTools(choice: Choice): Entry[] {
  const { limit, fill } = choice;
  if (limit === Infinity) return [...choice.entries];
  const tools = toolsOf(choice);
  const [reads, writes] = [false, true].map((changes) => tools.filter(({ entry }) => isChange(entry.info) === changes)) as [Tool[], Tool[]];
  const planner = new Planner(mentionsOf(choice.task), reads.slice(0, mostPlanned));
  const changes = changesFor(choice, planner, writes);
  const planned = planner.readsFor(changes) as Tool[];
  const isMissed = ({ score, subject }: Tool): boolean =>
    score === 1 && changes.length === 0 && !planned.some((read) => shares(subject, read.subject));
  const hits = reads.filter((read) => (read.opaque && read.score >= leastOpaque) || isMissed(read));
  const wanted = [...changes.slice(0, 2), ...hits.slice(0, 2), ...planned, ...changes, ...hits];
  const rest = fill || wanted.length === 0 ? tools : [];
  const chosen = new Set([...new Set([...wanted, ...rest])].slice(0, limit));
  return [...new Set([...planned, ...reads, ...changes, ...writes])].filter((tool) => chosen.has(tool)).map(({ entry }) => entry);
}
