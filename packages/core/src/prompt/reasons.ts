// Why a read belongs in a task's list beside the tools that are already there, and when one has nothing left to do.
import type { Links, Mentions } from "./links.js";

/** `all` are the chosen tools, and `reads` those of them that change nothing. */
export type Listed = { task: Mentions; all: readonly Links[]; reads: readonly Links[] };

export const shares = (some: Iterable<string>, others: ReadonlySet<string>): boolean =>
  [...some].some((term) => others.has(term));

const finds = ({ subject, needs }: Links, kind: string): boolean => subject.has(kind) && !needs.includes(kind);
const showsNames = ({ fields }: Links): boolean => fields.has("name") || fields.has("titl");
const findsNames = (tool: Links): boolean => tool.needs.length === 0 && (tool.searches || showsNames(tool));
const isAskedFor = ({ subject, fields }: Links, { terms }: Mentions): boolean =>
  shares(subject, terms) || shares(fields, terms);

/** The kind of id that a tool reads by, if it requires just one. */
const keyOf = ({ needs }: Links): string | undefined => (needs.length === 1 ? needs[0] : undefined);

/** Whether the task or a result has an id for this tool, perhaps under a role that its description names, such as `owner_id`. */
function hasKey(tool: Links, { task, reads }: Listed): boolean {
  const kind = keyOf(tool);
  const points = (id: string): boolean => id === kind || (task.terms.has(id) && tool.about.has(id));
  const others = reads.filter((other) => other !== tool && !other.subject.has(kind ?? ""));
  return kind !== undefined && (task.identified.has(kind) || others.some(({ gives }) => [...gives].some(points)));
}

type Reason = { weight: number; holds(tool: Links, listed: Listed): boolean };

/** The strongest first. */
const reasons: readonly Reason[] = [
  // It searches by name for a kind of thing that a chosen tool deals with.
  {
    weight: 3,
    holds: (tool, { task, all, reads }) =>
      task.names &&
      tool.searches &&
      !reads.some((other) => other.searches && shares(other.subject, tool.subject)) &&
      all.some(({ takes, subject }) =>
        [...takes, ...subject].some((kind) => finds(tool, kind) && !task.identified.has(kind)),
      ),
  },
  // It finds an id that a chosen tool requires, and that nothing else supplies.
  {
    weight: 2,
    holds(tool, { task, all, reads }) {
      const byName = task.names && showsNames(tool);
      const supplies = (other: Links, kind: string): boolean =>
        finds(other, kind) || (!byName && other.gives.has(kind) && !other.takes.includes(kind));
      return all
        .flatMap(({ takes, needs }) => (byName ? takes : needs))
        .some(
          (kind) => finds(tool, kind) && !task.identified.has(kind) && !reads.some((other) => supplies(other, kind)),
        );
    },
  },
  // It reads the thing whose id the task gives. A plain change has no use for that.
  {
    weight: 2,
    holds: (tool, { task, all, reads }) =>
      tool.needs.length === 1 &&
      shares(tool.needs, tool.subject) &&
      shares(tool.needs, task.identified) &&
      (reads.length > 0 || task.selects || all.length === 0),
  },
  // It follows an id in a result to something that the task speaks of, or to an address for a message.
  {
    weight: 1,
    holds(tool, listed) {
      const needsAddress =
        listed.all.some(({ about }) => about.has("email") || about.has("mail")) && tool.fields.has("email");
      const isWanted =
        needsAddress ||
        keyOf(tool) === "blob" ||
        isAskedFor(tool, listed.task) ||
        shares(tool.about, listed.task.terms);
      const isGiven = listed.reads.some(({ gives }) => shares(tool.needs, gives));
      return hasKey(tool, listed)
        ? isWanted
        : tool.needs.length === 1 && isGiven && !shares(tool.needs, tool.subject) && isAskedFor(tool, listed.task);
    },
  },
  // It lists rows by the id of a kind that is at hand, and either is asked for or joins two such kinds.
  {
    weight: 1,
    holds(tool, { task, reads }) {
      const isAtHand = (kind: string): boolean =>
        task.identified.has(kind) || reads.some(({ subject }) => subject.has(kind));
      const keys = tool.takes.filter((kind) => !tool.subject.has(kind) && isAtHand(kind));
      const isJoin = keys.length > 1 && keys.some((kind) => task.terms.has(kind));
      return tool.needs.length === 0 && keys.length > 0 && (isJoin || isAskedFor(tool, task));
    },
  },
  // A name does not say what kind of thing it is of, so each kind gets a tool that finds names, unless one has the answer.
  {
    weight: 0.6,
    holds: (tool, { task, reads }) =>
      task.names &&
      findsNames(tool) &&
      showsNames(tool) &&
      !reads.some((other) => findsNames(other) && shares(other.subject, tool.subject)) &&
      !(reads.length === 1 && findsNames(reads[0]!) && shares(reads[0]!.fields, task.terms) && !task.selects),
  },
  // An `owner_id` does not say what an owner is, so any tool that reads a named thing by its id may be the one.
  {
    weight: 0.5,
    holds(tool, { task, reads }) {
      const isRole = (id: string): boolean =>
        task.terms.has(id) && !reads.some(({ subject, about }) => subject.has(id) || about.has(id));
      const isNeighbour = (other: Links): boolean => other.home === tool.home && [...other.gives].some(isRole);
      return tool.needs.length === 1 && shares(tool.needs, tool.subject) && reads.some(isNeighbour);
    },
  },
];

/** From 0, for no reason, to 3. */
export function linkWeight(tool: Links, listed: Listed): number {
  return reasons.find((reason) => reason.holds(tool, listed))?.weight ?? 0;
}

/** Of the tools that get, list and search one kind of thing, a task seldom needs more than one. */
export function isIdle(tool: Links, listed: Listed): boolean {
  const { task, reads } = listed;
  const covers = (other: Links): boolean =>
    shares(tool.subject, other.subject) && [...tool.fields].every((term) => other.fields.has(term));
  const twins = tool.fields.size === 0 ? [] : reads.filter((other) => other !== tool && covers(other));
  const hasGetter = twins.some((twin) => shares(twin.needs, tool.subject) && hasKey(twin, listed));
  if (tool.needs.length > 0)
    return shares(tool.needs, tool.subject) && !hasKey(tool, listed) && twins.some(({ needs }) => needs.length === 0);
  if (tool.searches)
    return !task.names && (hasGetter || twins.some((twin) => twin.needs.length === 0 && !twin.searches));
  if (shares(tool.subject, task.plural) || shares(tool.takes, task.identified)) return false;
  return task.names ? twins.some(({ searches }) => searches) : hasGetter;
}
