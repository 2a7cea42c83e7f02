import type { Entry } from "../catalog/catalog.js";
import type { ToolType } from "../schema/type-model.js";
import { actionsOf, type Intent, isChange, isRead } from "./intent.js";
import { linksOf, shares, termsIn } from "./links.js";
import { mentionsOf } from "./mentions.js";
import { givesSame, likelyReads, plansFor } from "./plan.js";
import { type Option, Situation } from "./situation.js";

export type Wanted = {
  task: string;
  intent: Intent;
  entries: readonly Entry[];
  /** Search scores for the task, best first. */
  scores: ReadonlyMap<Entry, number>;
  limit: number;
  /** Lists `limit` tools even if fewer seem to be needed. */
  fill: boolean;
  /** So many reads are listed beyond those that are likely to be needed. */
  extra: number;
  /** The paths that settle the choice, and those to leave out. */
  settled: readonly string[] | undefined;
  without: readonly string[];
  declare(entry: Entry): ToolType;
};

/** `choice` is what the task's words leave open. */
type Chosen = { chosen: Entry[]; choice?: { of: "change" | "answer"; tools: Entry[]; complete: boolean } };

type Tool = Option & { entry: Entry };

/** So many tools are weighed: the hits, and then the rest of their namespaces. */
const mostWeighed = 200;
const mostPlanned = 60;
/** A hit whose result has no schema cannot be planned with, so it is listed if its score is this share of the best. */
const leastOpaque = 0.5;
/** A change that fits the task less than the best by more than this is left out. */
const changeMargin = 0.3;
const mostChanges = 5;
const mostToChooseFrom = 16;

const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");

/** The tools that may serve, the best hit first. */
function toolsOf({ intent, entries, scores, limit, without, declare }: Wanted): Tool[] {
  const usable = new Set(
    entries.filter(({ info }) => !without.includes(info.path) && !(intent === "question" && isChange(info))),
  );
  const hits = [...scores.keys()].filter((entry) => usable.has(entry));
  const homes = new Set(hits.slice(0, limit).map(homeOf));
  const neighbours = [...usable].filter((entry) => usable.size <= mostWeighed || homes.has(homeOf(entry)));
  return [...new Set([...hits, ...neighbours])].slice(0, mostWeighed).map((entry) => {
    const score = hits[0] ? (scores.get(entry) ?? 0) / scores.get(hits[0])! : 0;
    return { ...linksOf(entry.name, declare(entry)), entry, score };
  });
}

/** The changes that fit best. They are `sure` if each action of the task names one, by its verb and by a further word. */
function changesFor(
  { task: text, intent }: Wanted,
  situation: Situation,
  all: readonly Tool[],
): { changes: Tool[]; sure: boolean } {
  const { task, given } = situation;
  const actions = actionsOf(text).flatMap(termsIn);
  const spoken = new Set([...task.terms].flatMap((term) => situation.kindsOf(term)));
  const does = ({ entry, about }: Tool, verb: string): boolean => termsIn(entry.name).includes(verb) || about.has(verb);
  function fit(tool: Tool): number {
    const isNamed = task.terms.has(termsIn(tool.entry.name)[0]!) || actions.some((verb) => does(tool, verb));
    const unmet = tool.needs.filter((id) => !shares(id, given) && !shares(id, spoken)).length;
    const takesGiven = tool.takes.some((id) => shares(id, given));
    return tool.score + (isNamed ? 0.7 : 0) + (takesGiven ? 0.5 : 0) - (unmet > task.names.length ? 0.4 : 0);
  }
  const ranked = all.toSorted((a, b) => fit(b) - fit(a));
  const [best] = ranked;
  if (!best || (intent !== "change" && text.includes("?") && fit(best) < 0.8)) return { changes: [], sure: !best };
  const named = actions.map((verb) => ranked.find((tool) => does(tool, verb)));
  // An action that no tool is named for may be any of them in other words.
  const each = named.flatMap((tool) => tool ?? (actions.length > 1 ? ranked.slice(0, 3) : []));
  const changes = [...new Set([...each, ...ranked.filter((tool) => fit(tool) >= fit(best) - changeMargin)])];
  const hasObject = ({ subject, about, needs }: Tool): boolean =>
    [...subject, ...about, ...needs.flat()].some((term) => spoken.has(term) && !actions.includes(term));
  const sure = named.every(Boolean) && changes.every((tool) => named.includes(tool) && hasObject(tool));
  return { changes: changes.slice(0, mostChanges), sure };
}

/** All of the `rivals` if they are few, in the catalog's order, so that a model's prompt cache serves the next task. */
function choiceAmong(
  of: "change" | "answer",
  first: readonly Tool[],
  rivals: readonly Tool[],
  { entries }: Wanted,
): Chosen["choice"] {
  const shown = new Set([...new Set([...first, ...rivals])].slice(0, mostToChooseFrom).map(({ entry }) => entry));
  const cannotBe = ({ info }: Entry): boolean => (of === "change" ? isRead(info) : isChange(info));
  const tools = entries.filter((entry) => shown.has(entry));
  return { of, tools, complete: entries.every((entry) => shown.has(entry) || cannotBe(entry)) };
}

/**
 * The tools that a task needs, in the order of their calls. A small model calls whatever it is shown, so a tool is
 * listed only for a reason.
 */
export function chooseTools(wanted: Wanted): Chosen {
  const { limit, fill, settled, intent } = wanted;
  if (limit === Infinity) return { chosen: [...wanted.entries] };
  const tools = toolsOf(wanted);
  const reads = tools.filter(({ entry }) => !isChange(entry.info));
  const writes = tools.filter((tool) => !reads.includes(tool));
  const isSettled = ({ entry }: Tool): boolean => settled?.includes(entry.info.path) === true;
  const [task, weighed] = [mentionsOf(wanted.task), reads.slice(0, mostPlanned)];
  const { changes, sure } = settled
    ? { changes: writes.filter(isSettled), sure: true }
    : changesFor(wanted, new Situation(task, weighed, writes), writes);
  const situation = new Situation(task, weighed, changes);
  const goals = intent === "question" ? weighed.filter(isSettled) : [];
  const planned = likelyReads(plansFor(situation, { goals }), wanted.extra) as Tool[];
  const answers = situation.answers(planned);
  // Among many tools, some field always fits.
  const isPlanSure = answers && reads.length <= mostToChooseFrom;
  const isMissed = ({ score, subject }: Tool): boolean =>
    score === 1 && changes.length === 0 && !isPlanSure && !planned.some((read) => shares(subject, read.subject));
  const isUnmet = (goal: Tool): boolean => isSettled(goal) && !planned.some((read) => givesSame(read, goal));
  const hits = reads.filter((read) => (read.opaque && read.score >= leastOpaque) || isMissed(read) || isUnmet(read));
  const needed = [...changes.slice(0, 2), ...hits.slice(0, 2), ...planned, ...changes, ...hits];
  const rest = fill || needed.length === 0 ? (settled ? reads : tools) : [];
  const kept = new Set([...new Set([...needed, ...rest])].slice(0, limit));
  const chosen = [...new Set([...planned, ...reads, ...changes, ...writes])].filter((tool) => kept.has(tool));
  const isOpen =
    intent === "question" && !settled && !answers && reads.length > 1 && !hits.some(({ opaque }) => opaque);
  const choice = !sure
    ? choiceAmong("change", changes, writes, wanted)
    : isOpen
      ? choiceAmong("answer", planned, reads, wanted)
      : undefined;
  return { chosen: chosen.map(({ entry }) => entry), choice: limit > 0 ? choice : undefined };
}
