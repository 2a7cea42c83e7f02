// Finds the reads that lead from what a task gives, which is ids and names, to what it asks for.
import { shares } from "./links.js";
import { describePlan } from "./plan-features.js";
import { type Feature, weights } from "./plan-weights.js";
import type { Option, Situation } from "./situation.js";

/** `worth` is the logarithm of how likely the plan is to be the right one, but for a constant. */
export type Plan = { reads: Option[]; worth: number };

type Weights = Record<Feature, readonly [number, number]>;

/** A read is listed if it is this likely to be needed. One that is missing does more harm than one too many. */
const leastChance = 0.3;
/** For a read that the model has named as the one that gives the answer. */
const goalWorth = 8;
const longestPlan = 4;
/** About so many plans of each length are weighed. */
const mostWeighed = 400;

/** Whether a read gives all that another does, as a search does that gives whole records. */
export const givesSame = (read: Option, other: Option): boolean =>
  read === other ||
  (!other.opaque && shares(read.subject, other.subject) && [...other.fields].every((term) => read.fields.has(term)));

/** The plans that a beam search finds, the best first. Of those with the same reads, only the best order is kept. */
export function plansFor(
  situation: Situation,
  { goals = [], table = weights }: { goals?: readonly Option[]; table?: Weights } = {},
): Plan[] {
  const { reads, changes } = situation;
  const column = changes.length > 0 ? 1 : 0;
  function weighed(plan: Option[]): Plan {
    let worth = goalWorth * goals.filter((goal) => plan.some((read) => givesSame(read, goal))).length;
    describePlan(situation, plan, (feature, amount = 1) => (worth += table[feature][column] * amount));
    return { reads: plan, worth };
  }
  const byWorth = (a: Plan, b: Plan): number => b.worth - a.worth;
  const levels = [[weighed([])]];
  while (levels.length <= longestPlan) {
    const best = new Map<string, Plan>();
    for (const shorter of levels.at(-1)!.slice(0, mostWeighed / (reads.length || 1))) {
      for (const read of reads.filter((each) => !shorter.reads.includes(each))) {
        const plan = weighed([...shorter.reads, read]);
        const key = String(plan.reads.map((each) => reads.indexOf(each)).sort((a, b) => a - b));
        if (plan.worth > (best.get(key)?.worth ?? -Infinity)) best.set(key, plan);
      }
    }
    levels.push([...best.values()].sort(byWorth));
  }
  return levels.flat().sort(byWorth);
}

/** The reads that are likely to be needed and the `more` next likeliest, in the order of their calls. */
export function likelyReads(plans: readonly Plan[], more = 0): Option[] {
  const odds = new Map<Option, number>();
  let total = 0;
  for (const { reads, worth } of plans) {
    const share = Math.exp(worth - plans[0]!.worth);
    total += share;
    for (const read of reads) odds.set(read, (odds.get(read) ?? 0) + share);
  }
  const ranked = [...odds.keys()].sort((a, b) => odds.get(b)! - odds.get(a)!);
  const likely = ranked.filter((read) => plans[0]!.reads.includes(read) || odds.get(read)! >= leastChance * total);
  const stepOf = (read: Option): number => plans.find(({ reads }) => reads.includes(read))!.reads.indexOf(read);
  return [...new Set([...likely, ...ranked])].slice(0, likely.length + more).sort((a, b) => stepOf(a) - stepOf(b));
}
