// Finds the reads that lead from what a task gives, which is ids and names, to what it asks for.
import { type Id, type Links, shares, termsIn } from "./links.js";
import type { Mentions } from "./mentions.js";

/** `score` is the tool's search score for the task, as a share of the best hit's. */
export type Option = Links & { score: number };

/** The reads to make, in order, and what they cost. A call that follows an id costs 1. */
type Route = { reads: Option[]; cost: number };

/** A list that the script must filter by an id itself, and a getter that is only guessed to take an `owner_id`. */
const [filterCost, guessCost] = [1.4, 1.8];
/** A read that nothing leads to, though the task has an id or a name to start from. */
const unlinkedCost = 3;
/** The same, for a list of what the task speaks of as many. */
const pluralCost = 2.6;
const longestRoute = 4;
const mostNeighbours = 3;

const showsNames = ({ fields, opaque }: Links): boolean => opaque || fields.has("name") || fields.has("titl");
const isGetter = ({ needs, subject, lists }: Links): boolean =>
  needs.length === 1 && !lists && shares(needs[0]!, subject);
const findsNames = (tool: Links): boolean =>
  tool.needs.length === 0 && (tool.searches || (tool.lists && showsNames(tool)));
const phoneFields = termsIn("phone mobile telephone");
const contactFields = ["email", ...phoneFields];
const namedBy = ({ fields }: Links): Mentions["named"] =>
  !fields.has("name")
    ? fields.has("titl")
      ? "thing"
      : undefined
    : shares(contactFields, fields)
      ? "person"
      : undefined;
const cheapest = (routes: readonly (Route | undefined)[]): Route | undefined =>
  routes.reduce((best, route) => (route && (!best || route.cost < best.cost) ? route : best), undefined);

/** One choice of reads for a task. */
class Plan {
  readonly chosen: Option[] = [];
  /** How well the chosen reads cover the task, less their cost. */
  worth = 0;
  readonly #planner: Planner;
  /** The read that finds what the task names. */
  readonly #start: Option | undefined;
  /** The task's terms that no chosen tool accounts for. */
  readonly #open: Set<string>;

  constructor(planner: Planner, start: Option | undefined, goals: readonly Option[]) {
    const { task, changes, reads, given } = planner;
    [this.#planner, this.#start] = [planner, start];
    this.#open = new Set(
      [...task.terms].filter((term) => !shares(planner.kindsOf(term), given) || planner.isMany(term)),
    );
    if (start) this.#add({ reads: [start], cost: start.searches ? 0.5 : filterCost });
    // In "Ada's keeper" and "Ada and her pens", the name is not a keeper's or a pen's.
    if (start && shares([...task.owned, ...task.plural].flatMap(planner.kindsOf), start.subject)) this.worth -= 1;
    if (start && task.named && namedBy(start)) this.worth += namedBy(start) === task.named ? 0.2 : -0.3;
    for (const goal of goals) this.#reach((read) => read === goal);
    for (const id of changes.flatMap(({ needs }) => needs)) this.#supply(id);
    for (const term of changes.flatMap(({ subject, about, inputs }) => [...subject, ...about, ...inputs]))
      if (!planner.isMany(term)) this.#open.delete(term);
    if (changes.length === 0 || task.selects) while (this.#coverMore());
    for (const field of planner.addressFields) this.#reach((read) => read.fields.has(field));
    // A condition or a relative amount is about the thing that is changed.
    const readsOwn = changes.length === 0 ? this.chosen.length === 0 : task.selects;
    for (const read of reads.filter((each) => readsOwn && isGetter(each) && shares(each.needs[0]!, given)))
      this.#add({ reads: [read], cost: 0 });
    if (changes.length === 0) this.#followIds();
    if (start === undefined || this.#uses(start)) return;
    this.worth -= 1;
    if (this.chosen.length + changes.length > 1) this.chosen.shift();
  }

  /** Whether the task names a field or a list that the plan gives. */
  get answers(): boolean {
    const { task, kindsOf } = this.#planner;
    const many = [...task.plural].flatMap(kindsOf);
    return this.chosen.some((read) => shares(read.fields, task.terms) || (read.lists && shares(many, read.subject)));
  }

  /** The reads that are one call away. */
  neighbours(): Option[] {
    const known = this.#known();
    const isTwin = (read: Option): boolean =>
      this.chosen.some((other) => !other.opaque && shares(other.subject, read.subject));
    return [...this.#routes()]
      .filter(([read, { cost }]) => cost <= 1 && read.takes.some((id) => shares(id, known)) && !isTwin(read))
      .map(([read]) => read)
      .filter((read) => !this.chosen.includes(read))
      .slice(0, mostNeighbours);
  }

  #known(): Set<string> {
    return new Set([...this.#planner.given, ...this.chosen.flatMap(this.#planner.kindsGiven)]);
  }

  /** Whether the task speaks of what the read gives, or another tool takes it. */
  #uses(read: Option): boolean {
    const { task, changes, addressFields } = this.#planner;
    const takers = [...this.chosen, ...changes].filter((other) => other !== read);
    const kinds = new Set(this.#planner.kindsGiven(read));
    return (
      takers.some(({ takes, gives }) => takes.some((id) => shares(id, kinds)) || shares(gives, read.subject)) ||
      shares(addressFields, read.fields) ||
      ((changes.length === 0 || task.selects) && (shares(read.subject, task.terms) || shares(read.fields, task.terms)))
    );
  }

  /** The cheapest way to each read from what is known by now. */
  #routes(): Map<Option, Route> {
    const { reads, task } = this.#planner;
    const known = this.#known();
    const toKind = new Map([...known].map((kind): [string, Route] => [kind, { reads: [], cost: 0 }]));
    const toId = (id: Id): Route | undefined => cheapest(id.map((kind) => toKind.get(kind)));
    const roles = [...known].filter(
      (kind) => !this.#planner.isKind(kind) && (task.terms.has(kind) || task.terms.has("name")),
    );
    const routes = new Map<Option, Route>();
    for (let round = 0; round < longestRoute; round++) {
      for (const read of reads) {
        const after = (cost: number, ...before: (Route | undefined)[]): Route | undefined =>
          before.every((route) => route !== undefined)
            ? {
                reads: [...before.flatMap((route) => route.reads), read],
                cost: before.reduce((sum, route) => sum + route.cost, cost),
              }
            : undefined;
        const ways =
          read.needs.length > 0
            ? [
                after(1, ...read.needs.map(toId)),
                roles.length > 0 && isGetter(read) && showsNames(read) ? after(guessCost) : undefined,
              ]
            : [
                after(this.#startCost(read, known)),
                ...read.takes.map((id) => after(1, toId(id))),
                ...(read.lists && !read.searches ? [...read.gives] : []).map((kind) => after(filterCost, toId([kind]))),
              ];
        const route = this.chosen.includes(read) ? { reads: [], cost: 0 } : cheapest(ways);
        if (route === undefined) continue;
        routes.set(read, route);
        for (const kind of this.#planner.kindsGiven(read)) toKind.set(kind, cheapest([toKind.get(kind), route])!);
      }
    }
    return routes;
  }

  #startCost(read: Option, known: ReadonlySet<string>): number {
    const { task } = this.#planner;
    if (read.searches && read.lists && task.names === 0) return known.size === 0 ? 2 : unlinkedCost + 1;
    if (known.size === 0) return 1;
    if (task.names > 1 && findsNames(read)) return 0.9;
    return shares(read.subject, task.plural) ? pluralCost : unlinkedCost;
  }

  /** How much of a task's term a read accounts for. */
  #covers(read: Option, term: string): number {
    // A name that the task gives is not the one that it asks for.
    if (term === "name" && this.#start && shares(read.subject, this.#start.subject)) return 0;
    const kinds = this.#planner.kindsOf(term);
    const givesMany = (read.lists || isGetter(read)) && shares(kinds, read.subject);
    if (this.#planner.isMany(term) && !givesMany) return read.gives.has(term) ? 0.5 : 0;
    if (read.fields.has(term) || shares(kinds, read.subject)) return 1;
    return read.gives.has(term) || read.about.has(term) || read.inputs.has(term) ? 0.6 : 0;
  }

  #gain(reads: readonly Option[]): number {
    return [...this.#open].reduce(
      (sum, term) => sum + Math.max(0, ...reads.map((read) => this.#covers(read, term))),
      0,
    );
  }

  #add({ reads, cost }: Route): void {
    this.worth += this.#gain(reads) - cost / 3;
    for (const read of reads) if (!this.chosen.includes(read)) this.chosen.push(read);
    for (const term of this.#open) if (reads.some((read) => this.#covers(read, term) > 0.5)) this.#open.delete(term);
  }

  /** Adds the best route to a read that is `wanted`, if one is worth `least`. */
  #reach(wanted: (read: Option) => boolean, least = -Infinity): boolean {
    const { task } = this.#planner;
    let best: Route | undefined;
    for (const [read, route] of this.#routes()) {
      if (!wanted(read)) continue;
      const isNear = this.chosen.some(({ home }) => home === read.home);
      const fit = read.score / 5 + (shares(read.subject, task.terms) ? 0.1 : 0) + (isNear ? 0.15 : 0);
      const worth = this.#gain(route.reads) - route.cost / 3 + fit;
      if (worth > least) [best, least] = [route, worth];
    }
    if (best) this.#add(best);
    return best !== undefined;
  }

  #coverMore(): boolean {
    return this.#reach(
      (read) => !this.chosen.includes(read) && this.#gain([read]) > 0,
      this.chosen.length > 0 ? 0.1 : -1,
    );
  }

  #supply(id: Id): void {
    const { task, given } = this.#planner;
    const finds = (read: Option): boolean => read.lists && shares(id, read.subject);
    if (shares(id, given) || this.chosen.some(finds)) return;
    const isFound = (task.names > 1 || shares(id, task.plural)) && this.#reach(finds);
    if (!isFound && !this.chosen.some(({ gives }) => shares(id, gives))) this.#reach((read) => shares(id, read.gives));
  }

  /** An id is seldom the answer, nor is a recording, so one that the task speaks of is followed to what it holds. */
  #followIds(): void {
    const { task, given, kindsOf } = this.#planner;
    for (const kind of this.chosen.flatMap(({ gives }) => [...gives])) {
      const id = kindsOf(kind);
      if (kind === "blob") this.#reach(({ needs }) => needs.flat().includes(kind));
      else if (task.terms.has(kind) && !shares(id, given) && !this.chosen.some(({ subject }) => shares(id, subject)))
        this.#reach((read) => isGetter(read) && shares(id, read.subject));
    }
  }
}

/** What all plans for one task share. */
export class Planner {
  readonly task: Mentions;
  readonly reads: readonly Option[];
  /** The kinds whose id the task gives. */
  readonly given: Set<string>;
  changes: readonly Option[] = [];
  readonly #kinds: ReadonlySet<string>;
  readonly #aliases = new Map<string, string[]>();
  readonly #many: ReadonlySet<string>;

  constructor(task: Mentions, reads: readonly Option[]) {
    [this.task, this.reads] = [task, reads];
    this.#kinds = new Set(reads.flatMap(({ subject }) => [...subject]));
    for (const { about, subject } of reads.filter(isGetter))
      for (const term of about)
        if (!this.#kinds.has(term)) this.#aliases.set(term, [...this.kindsOf(term), ...subject]);
    const isListed = (term: string): boolean =>
      reads.some((read) => read.lists && shares(this.kindsOf(term), read.subject));
    this.#many = new Set([...task.plural].filter((term) => !task.identified.has(term) && isListed(term)));
    const taken = new Set(reads.flatMap(({ takes }) => takes.flat()));
    const given = [...task.identified].flatMap(this.kindsOf).filter((kind) => taken.has(kind));
    const coded = task.hasCode && given.length < 2 ? reads.filter((read) => isGetter(read) && read.textId) : [];
    this.given = new Set([...given, ...(coded.length === 1 ? coded[0]!.needs.flat() : [])]);
  }

  isKind = (term: string): boolean => this.kindsOf(term).some((kind) => this.#kinds.has(kind));

  /** Whether the task speaks of many of a kind that some tool lists. */
  isMany = (term: string): boolean => this.#many.has(term);

  /** A term, and the kinds that a getter's description calls by it: "Get a flat" for `get_unit`. */
  kindsOf = (term: string): string[] => this.#aliases.get(term) ?? [term];

  /** An `advisor_id` leads to a teacher only in a task that speaks of an advisor, or asks who. */
  kindsGiven = ({ gives }: Option): string[] =>
    [...gives].flatMap((kind) => (shares([kind, "name"], this.task.terms) ? this.kindsOf(kind) : kind));

  /** What a message is sent to, if the task does not say. */
  get addressFields(): string[] {
    if (this.task.hasAddress) return [];
    return this.changes.flatMap(({ needs, subject, about }) => {
      if (needs.length > 0) return [];
      const terms = new Set([...subject, ...about]);
      return shares(["email", "mail"], terms) ? "email" : shares(["sms", ...phoneFields], terms) ? phoneFields : [];
    });
  }

  /** The reads for the task and its `changes`, in the order of their calls. `goals` are known to give its answer. */
  readsFor(changes: readonly Option[], goals?: readonly Option[]): { reads: Option[]; answers: boolean } {
    this.changes = changes;
    // A name does not say what kind of thing it is of, so each tool that finds names gets a plan.
    const finders = this.task.names > 0 ? this.reads.filter(findsNames) : [];
    const hasSearch = ({ subject }: Option): boolean =>
      finders.some((other) => other.searches && other.lists && shares(subject, other.subject));
    const starts = finders.filter((read) => read.searches || !hasSearch(read)).slice(0, 8);
    // Beside an id, a name may be only text.
    const needsNoName =
      starts.length === 0 || (this.given.size > 0 && changes.every(({ needs }) => needs.length === 0));
    const plans = [...starts, ...(needsNoName ? [undefined] : [])].map((start) => new Plan(this, start, goals ?? []));
    const best = plans.sort((a, b) => b.worth - a.worth)[0]!.worth;
    const kept = plans.filter(({ worth }) => worth > best - 0.25).slice(0, 4);
    const { answers } = kept[0]!;
    const neighbours = answers || goals || changes.length > 0 || kept.length > 2 ? [] : kept[0]!.neighbours();
    const stepOf = (read: Option): number => Math.max(...kept.map(({ chosen }) => chosen.indexOf(read)));
    const reads = [...new Set(kept.flatMap(({ chosen }) => chosen))].sort((a, b) => stepOf(a) - stepOf(b));
    // A list adds nothing to a search for the same things, unless something narrows it.
    const isIdle = (list: Option): boolean =>
      list.lists &&
      !list.searches &&
      ![...list.subject].some(this.isMany) &&
      reads.some((read) => read.searches && shares(read.subject, list.subject)) &&
      !list.takes.some((id) => shares(id, this.given) || reads.some((read) => shares(id, read.subject)));
    return { reads: [...new Set([...reads.filter((read) => !isIdle(read)), ...neighbours])], answers };
  }
}
