// Describes a plan, which is a few reads in order, by the features that say how well it serves a task.
import { type Id, type Links, media, shares } from "./links.js";
import type { Mentions, Name } from "./mentions.js";
import type { Feature } from "./plan-weights.js";

/** `score` is the tool's search score for the task, as a share of the best hit's. */
export type Option = Links & { score: number };

/** Is told each feature of a plan, and how much of it there is. */
type Note = (feature: Feature, amount?: number) => void;

/**
 * Where an id comes from: the task, a record's own id, or an id that a record refers to. A role, such as `owner_id`, is
 * an id of a kind that no tool is about, and is taken to be a person's.
 */
type Source = { by: "given" | "own" | "reference" | "role" | "spokenRole"; from?: Option };

/** How a tool accounts for a term of the task, the best way first. */
const matches = ["manyListed", "subject", "field", "description", "argument", "reference"] as const;
/** How a name fits a tool that finds things by name, the best way first. */
const fits = [
  ...([
    "beside",
    "person",
    "thing",
    "quotation",
    "words",
    "word",
    "wordsAsPerson",
    "wordAsPerson",
    "argument",
  ] as const),
  ...(["personAsThing", "thingAsPerson", "owned"] as const),
];

const isGetter = ({ needs, lists }: Links): boolean => needs.length > 0 && !lists;
const findsNames = ({ searches, needsName, keyed, lists, named }: Links): boolean =>
  !keyed && (searches || needsName || (lists && named));

/** A task, the changes that it asks for, and the reads that might serve it. */
export class Situation {
  readonly task: Mentions;
  readonly hasChanges: boolean;
  readonly #reads: readonly Option[];
  readonly #changes: readonly Option[];
  readonly #aliases = new Map<string, string[]>();
  /** The kinds that some read is about, those of them that are people, and those whose id the task gives. */
  readonly #kinds: ReadonlySet<string>;
  readonly #people: ReadonlySet<string>;
  readonly #given: ReadonlySet<string>;
  /** The task has a number with no known kind before it. */
  readonly #hasSpareId: boolean;
  /** It has a code or an address by which a record may be looked up. */
  readonly #hasKey: boolean;
  /** For each tool, how it accounts for each of the task's terms, as an index of `matches`. */
  readonly #matches = new Map<Option, number[]>();

  constructor(task: Mentions, reads: readonly Option[], changes: readonly Option[]) {
    [this.task, this.#reads, this.#changes] = [task, reads, changes];
    this.hasChanges = changes.length > 0;
    this.#kinds = new Set(reads.flatMap(({ subject }) => [...subject]));
    this.#people = new Set(reads.flatMap(({ subject, ofPeople }) => (ofPeople ? [...subject] : [])));
    for (const { about, subject, needs, lists } of reads)
      for (const term of !lists && shares(needs.flat(), subject) ? about : [])
        if (!this.#kinds.has(term)) this.#aliases.set(term, [...this.#kindsOf(term), ...subject]);
    const taken = new Set([...reads, ...changes].flatMap(({ takes, owns }) => [...takes.flat(), ...owns]));
    const coded = new Set([...reads, ...changes].flatMap(({ takesCodes }) => takesCodes));
    const kinds = task.ids.map(({ term, isCode }) => {
      const said = this.#kindsOf(term).filter((kind) => (isCode ? coded : taken).has(kind));
      return said.length === 0 && isCode && coded.size === 1 ? [...coded] : said;
    });
    this.#given = new Set(kinds.flat());
    this.#hasSpareId = task.ids.some(({ isCode }, index) => kinds[index]!.length === 0 && (!isCode || coded.size > 0));
    this.#hasKey = task.hasAddress || task.ids.some(({ isCode }, index) => isCode && kinds[index]!.length === 0);
    const terms = [...task.terms];
    for (const tool of [...reads, ...changes])
      this.#matches.set(
        tool,
        terms.map((term) => this.#match(tool, term)),
      );
  }

  /** Whether the task speaks of a kind, and whether it gives an id of it. */
  speaksOf(kind: string): boolean {
    return [...this.task.terms].some((term) => this.#kindsOf(term).includes(kind));
  }

  gives(id: Id): boolean {
    return shares(id, this.#given);
  }

  /** Whether the task names a field or a list that these reads give. */
  answers(plan: readonly Option[]): boolean {
    const { terms, plural, asksWho } = this.task;
    const many = [...plural].flatMap((term) => this.#kindsOf(term));
    return plan.some(
      (read) => shares(read.fields, terms) || (read.lists && shares(many, read.subject)) || (asksWho && read.ofPeople),
    );
  }

  describe(plan: readonly Option[], note: Note): void {
    const finders = this.#describeNames(plan, note);
    const used = new Set<Option | undefined>();
    const entries = plan.map((read, index) => this.#entry(read, plan.slice(0, index), finders.has(read), used));
    for (const entry of entries) note(entry);
    for (const change of this.#changes) this.#describeChange(change, plan, finders, used, note);
    const needed = this.#describeTerms(plan, note);
    for (const [index, read] of plan.entries()) {
      note("searchScore", read.score);
      if (index > 0 && !plan.slice(0, index).some(({ home }) => home === read.home)) note("newNamespace");
      if (read.opaque) note("opaque");
      if (read.takes.length > 0 && !entries[index]!.includes(".")) note("unfiltered");
      const isFinder = finders.has(read);
      const link = isFinder ? "linksName" : read.lists ? "listOnlyLinks" : "onlyLinks";
      if (!needed.has(read)) note(used.has(read) ? link : isFinder ? "onlyFinds" : "idle");
      if (plan.slice(0, index).some(({ subject }) => shares(subject, read.subject))) note("sameSubject");
      const isGiven = read.lists && read.takes.length === 0 && shares(read.owns, this.#given);
      if (isGiven && this.#reads.some((other) => isGetter(other) && shares(other.owns, read.owns))) note("listsGiven");
      const hasSearch = (other: Option): boolean => other.searches && shares(other.subject, read.subject);
      if (isFinder && !read.searches && this.#reads.some(hasSearch)) note("listsBesideSearch");
      if (!used.has(read)) note(index < plan.length - 1 ? "sideBranch" : "lastUnused");
      if (entries[index] === "get.given" && this.task.conditional) note("readsForCondition");
      if (entries[index] === "get.given" && this.task.relative) note("readsPresentValue");
    }
    for (const kind of this.#given)
      if (![...plan, ...this.#changes].some(({ takes, owns }) => owns.has(kind) || takes.flat().includes(kind)))
        note("givenIdUnused");
    if (plan.length === 0) note("empty");
    const last = plan.at(-1);
    if (this.task.asksWho && last?.named && !finders.has(last)) note(last.ofPeople ? "who.person" : "who.thing");
    if (last && !used.has(last) && shares(last.fields, this.task.answerTerms)) note("answerField");
    if (this.task.ofMany && !plan.some(({ lists }) => lists)) note("noListForMany");
    if (this.task.asksWho && plan.length > 0 && !plan.some(({ named }) => named)) note("who.nobody");
    if (this.task.ofMany && plan.some((read) => read.lists && !finders.has(read))) note("listsForMany");
    if (this.task.hasDate && plan.some(({ dated }) => dated)) note("readsDates");
    if (last && shares(media, last.refers)) note("endsInMedia");
    if (last && !last.named && !last.opaque && !shares(last.fields, this.task.terms)) note("endsInIds");
  }

  /** A term, and the kinds that a getter's description calls by it: "Get a flat" for `get_unit`. */
  #kindsOf(term: string): string[] {
    return this.#aliases.get(term) ?? [term];
  }

  #isRole(kind: string): boolean {
    return !this.#kinds.has(kind);
  }

  #match(tool: Option, term: string): number {
    const isSubject = shares(this.#kindsOf(term), tool.subject);
    const isChange = !this.#reads.includes(tool);
    const ways = {
      manyListed: isSubject && tool.lists && this.task.plural.has(term),
      subject: isSubject,
      field: !isChange && tool.fields.has(term),
      description: tool.about.has(term),
      argument: tool.inputs.has(term) || tool.takes.some((id) => id.includes(term)),
      reference: !isChange && tool.refers.has(term),
    };
    const index = matches.findIndex((way) => ways[way]);
    return index < 0 ? matches.length : index;
  }

  /** The best source of an id among the task and the `earlier` reads. */
  #source(id: Id, earlier: readonly Option[]): Source | undefined {
    const isRole = id.every((kind) => this.#isRole(kind));
    const wanted = id.flatMap((kind) => this.#kindsOf(kind));
    const from = (by: Source["by"], gives: (read: Option) => boolean): Source | undefined => {
      const read = earlier.findLast(gives);
      return read && { by, from: read };
    };
    const rolesOf = ({ refers }: Option): string[] =>
      shares(id, this.#people) ? [...refers].filter((kind) => this.#isRole(kind)) : [];
    return (
      (shares(wanted, this.#given) ? { by: "given" } : undefined) ??
      from("spokenRole", (read) => shares(rolesOf(read), this.task.terms)) ??
      from("own", (read) => shares(wanted, read.owns) && !this.task.asksWho) ??
      from("reference", (read) => shares(id, read.refers)) ??
      from("role", (read) => rolesOf(read).length > 0 && this.task.asksWho) ??
      from("own", (read) => shares(wanted, read.owns) || (isRole && read.ofPeople)) ??
      from("role", (read) => rolesOf(read).length > 0)
    );
  }

  /** How a read is reached. The reads whose ids it takes are added to `used`. */
  #entry(read: Option, earlier: readonly Option[], findsName: boolean, used: Set<Option | undefined>): Feature {
    if (read.needs.some((id) => !this.#source(id, earlier))) return this.#hasSpareId ? "spareId" : "unknownId";
    const sources = read.takes.flatMap((id) => this.#source(id, earlier) ?? []);
    for (const { from } of sources) used.add(from);
    if (sources[0]) return `${isGetter(read) && read.owns.size > 0 ? "get" : "list"}.${sources[0].by}`;
    if (read.keyed) return this.#hasKey ? "byKey" : "unknownKey";
    if (findsName) return read.searches || read.needsName ? "searchForName" : "listForName";
    if (read.searches || read.needsName) return "searchForWords";
    // A list that takes no id can still be searched for one, or be narrowed by one that its rows refer to.
    const joined = this.#source([...read.owns], earlier);
    if (joined) return (used.add(joined.from), `join.${joined.by}`);
    const [parent] = [...read.refers].flatMap((kind) => this.#source([kind], earlier) ?? []);
    if (parent) return (used.add(parent.from), "narrowed");
    return earlier.length > 0 ? "unlinked" : this.#given.size > 0 ? "firstBesideId" : "first";
  }

  #describeChange(
    change: Option,
    plan: readonly Option[],
    finders: ReadonlySet<Option>,
    used: Set<Option | undefined>,
    note: Note,
  ): void {
    for (const id of change.takes) {
      const source = this.#source(id, plan);
      const isNeeded = change.needs.some((need) => String(need) === String(id));
      if (!isNeeded && !(source?.by === "own" && finders.has(source.from!))) continue;
      used.add(source?.from);
      const lack = this.#hasSpareId ? "spareId" : "missing";
      note(`supply.${isNeeded ? (source?.by ?? lack) : "optional"}`);
    }
    if (change.sendsTo.length === 0 || this.task.hasAddress) return;
    const holder = plan.findLast(({ fields }) => shares(change.sendsTo, fields));
    used.add(holder);
    if (holder) note("supply.address");
  }

  #fit(name: Name, finder: Option): (typeof fits)[number] {
    const isAbout = (terms: Set<string>): boolean =>
      [...terms].some((term) => shares(this.#kindsOf(term), finder.subject));
    if (isAbout(name.owns)) return "owned";
    if (isAbout(name.beside)) return "beside";
    if (name.of === "person") return finder.ofPeople ? "person" : "personAsThing";
    if (finder.needsName && !finder.searches) return "argument";
    if (!finder.ofPeople) return name.of;
    return name.of === "word" || name.of === "words" ? `${name.of}AsPerson` : "thingAsPerson";
  }

  /** Gives the reads that find the task's names. */
  #describeNames(plan: readonly Option[], note: Note): Set<Option> {
    const finders = new Set<Option>();
    const isTaken = [...plan, ...this.#changes].some((tool) => tool.takesName && !(tool.lists && tool.searches));
    for (const name of this.task.names) {
      const rank = (read: Option): number => fits.indexOf(this.#fit(name, read)) + (finders.has(read) ? 8.5 : 0);
      const [finder] = plan.filter(findsNames).sort((a, b) => rank(a) - rank(b));
      if (finder === undefined) note(isTaken ? "name.passedOn" : `unfound.${name.of}`);
      else {
        note(`name.${this.#fit(name, finder)}`);
        if (finders.has(finder)) note("name.sharesFinder");
        if (finder !== plan[0] && !finders.has(plan[0]!)) note("name.foundLate");
        finders.add(finder);
      }
    }
    return finders;
  }

  /** Gives the reads that account for some term better than any tool before them. */
  #describeTerms(plan: readonly Option[], note: Note): Set<Option> {
    const needed = new Set<Option>();
    const tools = [...this.#changes, ...plan];
    for (const [at, term] of [...this.task.terms].entries()) {
      const rank = (tool: Option): number => this.#matches.get(tool)![at]!;
      const best = tools.reduce((a, b) => (rank(b) < rank(a) ? b : a), tools[0]!);
      const match = best && matches[rank(best)];
      if (!match || !plan.includes(best)) continue;
      const isKnown =
        this.task.ids.some((id) => id.term === term) || this.#changes.some((change) => rank(change) < matches.length);
      const isNew = !isKnown || match === "manyListed";
      if (isNew && match !== "reference") needed.add(best);
      note(isNew ? `term.${match}` : "term.known");
      if (this.task.asked.has(term) && rank(best) <= matches.indexOf("field")) note("term.asked");
    }
    return needed;
  }
}
