import type { Entry } from "../catalog/catalog.js";
import type { ToolType } from "../schema/type-model.js";
import { type Intent, isChange } from "./intent.js";
import { type Links, linksOf, type Mentions, mentionsOf, termsIn } from "./links.js";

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

/** Shares of the best hit's score. A read below the first is listed only as a link, and a change below the second only if the task has its verb. */
const leastRead = 0.5;
const leastChange = 0.8;
/** What a read gains for each field of its result that the task names, up to two. Search does not read results. */
const fieldWorth = 0.25;
/** What is left of a tool's worth outside the namespace of the best hit. */
const otherNamespace = 0.8;
/** So many tools are weighed: the hits, and then the rest of their namespaces. */
const mostWeighed = 200;

const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");
const changes = ({ info }: Entry): boolean => isChange(info);
const shares = (some: Iterable<string>, others: ReadonlySet<string>): boolean =>
  [...some].some((term) => others.has(term));

/** A small model calls whatever it is shown, so a tool is listed only for a reason. */
class Chooser {
  readonly #choice: Choice;
  readonly #task: Mentions;
  readonly #known = new Map<Entry, Links>();

  constructor(choice: Choice) {
    this.#choice = choice;
    this.#task = mentionsOf(choice.task);
  }

  choose(): Entry[] {
    const { intent, entries, scores, limit, fill } = this.#choice;
    const usable = new Set(intent === "question" ? entries.filter((entry) => !changes(entry)) : entries);
    const hits = [...scores.keys()].filter((entry) => usable.has(entry));
    const homes = new Set(hits.slice(0, limit).map(homeOf));
    const neighbours = [...usable].filter((entry) => usable.size <= mostWeighed || homes.has(homeOf(entry)));
    const worth = new Map(
      [...hits, ...neighbours].slice(0, mostWeighed).map((entry) => [entry, this.#worth(entry, hits[0])]),
    );
    const ranked = [...worth.keys()].sort((a, b) => worth.get(b)! - worth.get(a)!);

    const written = hits.filter((entry) => changes(entry) && (intent === "change" || worth.get(entry)! >= leastRead));
    const wanted = written.filter(
      (entry) =>
        scores.get(entry)! >= leastChange * scores.get(written[0]!)! || this.#task.terms.has(termsIn(entry.name)[0]!),
    );
    const reads = ranked.filter((entry) => !changes(entry));
    // A change that is given all that it takes needs no read but its links.
    const worthy =
      intent === "change" && wanted.length > 0 && !this.#task.selects
        ? []
        : reads.filter((entry) => worth.get(entry)! >= leastRead);
    const half = Math.ceil(limit / 2);
    let chosen = [...wanted.slice(0, half), ...worthy.slice(0, Math.max(half - wanted.length, 2))].slice(0, limit);

    for (;;) {
      const left = reads.filter((entry) => !chosen.includes(entry));
      const gains = left.map((entry) => this.#link(entry, chosen) * (1 + worth.get(entry)!));
      const next =
        left[gains.indexOf(Math.max(...gains, Number.MIN_VALUE))] ?? worthy.find((entry) => left.includes(entry));
      if (next === undefined || chosen.length >= limit) break;
      chosen.push(next);
    }
    if (fill || chosen.length === 0) chosen = [...new Set([...chosen, ...ranked])].slice(0, limit);
    else
      for (const entry of chosen) if (this.#isIdle(entry, chosen)) chosen = chosen.filter((other) => other !== entry);
    return this.#inCallOrder(chosen);
  }

  #links(entry: Entry): Links {
    if (!this.#known.has(entry)) this.#known.set(entry, linksOf(entry.name, this.#choice.declare(entry)));
    return this.#known.get(entry)!;
  }

  #fieldsSaid(entry: Entry): number {
    return Math.min([...this.#links(entry).fields].filter((term) => this.#task.terms.has(term)).length, 2);
  }

  #worth(entry: Entry, best: Entry | undefined): number {
    const { scores } = this.#choice;
    if (best === undefined) return 2 * fieldWorth * this.#fieldsSaid(entry);
    const share = (scores.get(entry) ?? 0) / scores.get(best)!;
    return (share + fieldWorth * this.#fieldsSaid(entry)) * (homeOf(entry) === homeOf(best) ? 1 : otherNamespace);
  }

  /** How much `reader` adds to the chosen tools: it finds an id that one takes, or reads what an id points to. */
  #link(reader: Entry, chosen: readonly Entry[]): number {
    const { identified, names, selects, terms } = this.#task;
    const to = this.#links(reader);
    const links = chosen.map((entry) => this.#links(entry));
    const readers = chosen.filter((entry) => !changes(entry)).map((entry) => this.#links(entry));
    const finds = ({ subject, needs }: Links, kind: string): boolean => subject.has(kind) && !needs.includes(kind);
    const isOpen = (kind: string): boolean => finds(to, kind) && !identified.has(kind);

    if (names && to.searches) {
      const isSearched = readers.some((other) => other.searches && shares(other.subject, to.subject));
      if (!isSearched && links.some(({ takes, subject }) => [...takes, ...subject].some(isOpen))) return 3;
    }
    const isNamed = names && (to.fields.has("name") || to.fields.has("titl"));
    const wanted = links.flatMap(({ takes, needs }) => (isNamed ? takes : needs));
    if (
      wanted.some(
        (kind) =>
          isOpen(kind) &&
          !readers.some(
            (other) => finds(other, kind) || (other.gives.has(kind) && !other.needs.includes(kind) && !isNamed),
          ),
      )
    )
      return 2;

    const readsNames = ({ searches, fields }: Links): boolean => searches || fields.has("name") || fields.has("titl");
    if (isNamed && to.needs.length === 0 && identified.size === 0 && !links.some(readsNames))
      return to.searches ? 1.5 : 0.5;

    const [kind, ...more] = to.needs;
    if (kind === undefined || more.length > 0) return 0;
    if (to.subject.has(kind) && identified.has(kind))
      return readers.length > 0 || selects || chosen.length === 0 ? 2 : 0;
    const givers = readers.filter(({ gives }) => gives.has(kind));
    if (givers.length > 0)
      return this.#fieldsSaid(reader) > 0 ||
        (shares(to.subject, terms) && givers.some(({ subject }) => !shares(subject, to.subject)))
        ? 1
        : 0;
    // An `owner_id` does not say what an owner is, so a neighbour that reads one thing by its id may be the one.
    const isRole = (role: string): boolean => terms.has(role) && !readers.some(({ subject }) => subject.has(role));
    const hasRole = chosen.some(
      (entry) => homeOf(entry) === homeOf(reader) && [...this.#links(entry).gives].some(isRole),
    );
    return hasRole && to.subject.has(kind) ? 0.5 : 0;
  }

  /** Of the tools that get, list and search one kind of thing, a task seldom needs more than one. */
  #isIdle(entry: Entry, chosen: readonly Entry[]): boolean {
    const { identified, plural, names } = this.#task;
    const { subject, needs, takes, fields, searches } = this.#links(entry);
    const others = chosen.filter((other) => other !== entry && !changes(other)).map((other) => this.#links(other));
    const twins = others.filter(
      (other) => shares(subject, other.subject) && [...fields].every((term) => other.fields.has(term)),
    );
    if (changes(entry) || fields.size === 0) return false;
    const isAtHand = (kind: string): boolean =>
      identified.has(kind) || others.some((other) => other.gives.has(kind) && !other.subject.has(kind));
    const hasGetter = twins.some(
      (twin) => twin.needs.length === 1 && subject.has(twin.needs[0]!) && isAtHand(twin.needs[0]!),
    );
    if (needs.length > 0)
      return (
        needs.length === 1 &&
        subject.has(needs[0]!) &&
        !isAtHand(needs[0]!) &&
        twins.some((twin) => twin.needs.length === 0)
      );
    if (searches) return !names && (hasGetter || twins.some((twin) => twin.needs.length === 0 && !twin.searches));
    if (shares(subject, plural) || takes.some((kind) => identified.has(kind) || (isAtHand(kind) && !hasGetter)))
      return false;
    return names ? twins.some((twin) => twin.searches) : hasGetter;
  }

  /** Each read stands after one that gives the ids that it takes, and the changes stand last. */
  #inCallOrder(chosen: readonly Entry[]): Entry[] {
    const [ordered, left] = [[] as Entry[], chosen.filter((entry) => !changes(entry))];
    const known = new Set(this.#task.identified);
    while (left.length > 0) {
      const ranks = left.map((entry): number => {
        const { needs, takes, searches } = this.#links(entry);
        if (!needs.every((kind) => known.has(kind))) return 0;
        return (searches && this.#task.names) || shares(takes, known) ? 2 : 1;
      });
      const [next] = left.splice(ranks.indexOf(Math.max(...ranks)), 1) as [Entry];
      ordered.push(next);
      for (const kind of this.#links(next).gives) known.add(kind);
    }
    return [...ordered, ...chosen.filter(changes)];
  }
}

/** The tools that a task needs: its best search hits, and those that link them by an id. */
export function chooseTools(choice: Choice): Entry[] {
  return choice.limit === Infinity ? [...choice.entries] : new Chooser(choice).choose();
}
