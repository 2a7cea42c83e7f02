// Describes a plan, which is a few reads in order, by the features that plan-weights.ts explains.
import { type Links, media, shares } from "./links.js";
import type { Name } from "./mentions.js";
import type { Feature } from "./plan-weights.js";
import { matches, type Option, type Situation } from "./situation.js";

/** Is told each feature of a plan, and how much of it there is. */
type Note = (feature: Feature, amount?: number) => void;

/** How a name fits a tool that finds things by name, the best way first. The last three are poor. */
const fits = [
  "beside",
  "person",
  "thing",
  "quotation",
  "words",
  "word",
  "wordsAsPerson",
  "wordAsPerson",
  "argument",
  "personAsThing",
  "thingAsPerson",
  "owned",
] as const;
/** A read that has found one name ranks for the next after every fit that is not poor. */
const secondName = fits.indexOf("argument") + 0.5;

const isGetter = ({ needs, lists }: Links): boolean => needs.length > 0 && !lists;
const findsNames = ({ searches, needsName, keyed, lists, named }: Links): boolean =>
  !keyed && (searches || needsName || (lists && named));

class Description {
  readonly #situation: Situation;
  readonly #plan: readonly Option[];
  readonly #note: Note;
  /** The reads that find a name of the task. */
  readonly #finders = new Set<Option>();
  /** Those whose ids or addresses a later tool takes. */
  readonly #used = new Set<Option | undefined>();
  /** Those that account for some term better than any tool before them. */
  readonly #needed = new Set<Option>();

  constructor(situation: Situation, plan: readonly Option[], note: Note) {
    [this.#situation, this.#plan, this.#note] = [situation, plan, note];
  }

  write(): void {
    for (const name of this.#situation.task.names) this.#name(name);
    const entries = this.#plan.map((read, index) => this.#entryOf(read, this.#plan.slice(0, index)));
    for (const change of this.#situation.changes) this.#change(change);
    for (const { term, ranks } of this.#situation.terms) this.#term(term, ranks);
    for (const [index, entry] of entries.entries()) this.#read(index, entry);
    this.#whole();
  }

  #fitOf(name: Name, finder: Option): (typeof fits)[number] {
    const isAbout = (terms: Set<string>): boolean =>
      [...terms].some((term) => shares(this.#situation.kindsOf(term), finder.subject));
    if (isAbout(name.owns)) return "owned";
    if (isAbout(name.beside)) return "beside";
    if (name.of === "person") return finder.ofPeople ? "person" : "personAsThing";
    if (finder.needsName && !finder.searches) return "argument";
    if (!finder.ofPeople) return name.of;
    return name.of === "word" || name.of === "words" ? `${name.of}AsPerson` : "thingAsPerson";
  }

  #name(name: Name): void {
    const [plan, finders, note] = [this.#plan, this.#finders, this.#note];
    const rank = (read: Option): number => fits.indexOf(this.#fitOf(name, read)) + (finders.has(read) ? secondName : 0);
    const [finder] = plan.filter(findsNames).sort((a, b) => rank(a) - rank(b));
    if (finder === undefined) {
      const takesIt = ({ takesName, lists, searches }: Option): boolean => takesName && !(lists && searches);
      return note([...plan, ...this.#situation.changes].some(takesIt) ? "name.passedOn" : `unfound.${name.of}`);
    }
    note(`name.${this.#fitOf(name, finder)}`);
    if (finders.has(finder)) note("name.sharesFinder");
    if (finder !== plan[0] && !finders.has(plan[0]!)) note("name.foundLate");
    finders.add(finder);
  }

  /** How a read is reached. */
  #entryOf(read: Option, earlier: readonly Option[]): Feature {
    const situation = this.#situation;
    if (read.needs.some((id) => !situation.sourceOf(id, earlier)))
      return situation.hasSpareId ? "spareId" : "unknownId";
    const sources = read.takes.flatMap((id) => situation.sourceOf(id, earlier) ?? []);
    for (const { from } of sources) this.#used.add(from);
    if (sources[0]) return `${isGetter(read) && read.owns.size > 0 ? "get" : "list"}.${sources[0].by}`;
    if (read.keyed) return situation.hasKey ? "byKey" : "unknownKey";
    if (read.searches || read.needsName) return this.#finders.has(read) ? "searchForName" : "searchForWords";
    if (this.#finders.has(read)) return "listForName";
    const joined = situation.sourceOf([...read.owns], earlier);
    const [parent] = [...read.refers].flatMap((kind) => situation.sourceOf([kind], earlier) ?? []);
    this.#used.add((joined ?? parent)?.from);
    if (joined) return `join.${joined.by}`;
    if (parent) return "narrowed";
    return earlier.length > 0 ? "unlinked" : situation.given.size > 0 ? "firstBesideId" : "first";
  }

  #change({ takes, needs, sendsTo }: Option): void {
    const { task, hasSpareId } = this.#situation;
    for (const id of takes) {
      const source = this.#situation.sourceOf(id, this.#plan);
      const isNeeded = needs.some((need) => String(need) === String(id));
      if (!isNeeded && !(source?.by === "own" && this.#finders.has(source.from!))) continue;
      this.#used.add(source?.from);
      this.#note(`supply.${isNeeded ? (source?.by ?? (hasSpareId ? "spareId" : "missing")) : "optional"}`);
    }
    const holder = task.hasAddress ? undefined : this.#plan.findLast(({ fields }) => shares(sendsTo, fields));
    this.#used.add(holder);
    if (holder) this.#note("supply.address");
  }

  #term(term: string, ranks: ReadonlyMap<Option, number>): void {
    const { task, changes } = this.#situation;
    const [best] = [...changes, ...this.#plan]
      .filter((tool) => ranks.has(tool))
      .sort((a, b) => ranks.get(a)! - ranks.get(b)!);
    if (best === undefined || changes.includes(best)) return;
    const rank = ranks.get(best)!;
    const match = matches[rank]!;
    const isKnown = task.ids.some((id) => id.term === term) || changes.some((change) => ranks.has(change));
    const isNew = !isKnown || match === "manyListed";
    if (isNew && match !== "reference") this.#needed.add(best);
    this.#note(isNew ? `term.${match}` : "term.known");
    if (task.asked.has(term) && rank <= matches.indexOf("field")) this.#note("term.asked");
  }

  #read(index: number, entry: Feature): void {
    const { task, reads, given } = this.#situation;
    const [read, earlier, note] = [this.#plan[index]!, this.#plan.slice(0, index), this.#note];
    const [isFinder, isUsed] = [this.#finders.has(read), this.#used.has(read)];
    note(entry);
    note("searchScore", read.score);
    if (read.opaque) note("opaque");
    if (read.takes.length > 0 && !entry.includes(".")) note("unfiltered");
    if (entry === "get.given" && task.conditional) note("readsForCondition");
    if (entry === "get.given" && task.relative) note("readsPresentValue");

    const link = isFinder ? "linksName" : read.lists ? "listOnlyLinks" : "onlyLinks";
    if (!this.#needed.has(read)) note(isUsed ? link : isFinder ? "onlyFinds" : "idle");
    if (!isUsed) note(read === this.#plan.at(-1) ? "lastUnused" : "sideBranch");

    if (index > 0 && !earlier.some(({ home }) => home === read.home)) note("newNamespace");
    if (earlier.some(({ subject }) => shares(subject, read.subject))) note("sameSubject");
    const listsGiven = read.lists && read.takes.length === 0 && shares(read.owns, given);
    if (listsGiven && reads.some((other) => isGetter(other) && shares(other.owns, read.owns))) note("listsGiven");
    if (isFinder && !read.searches && reads.some((other) => other.searches && shares(other.subject, read.subject)))
      note("listsBesideSearch");
  }

  #whole(): void {
    const { task, given, changes } = this.#situation;
    const [plan, note] = [this.#plan, this.#note];
    for (const kind of given)
      if (![...plan, ...changes].some(({ takes, owns }) => owns.has(kind) || takes.flat().includes(kind)))
        note("givenIdUnused");
    if (task.ofMany && !plan.some(({ lists }) => lists)) note("noListForMany");
    if (task.ofMany && plan.some((read) => read.lists && !this.#finders.has(read))) note("listsForMany");
    if (task.hasDate && plan.some(({ dated }) => dated)) note("readsDates");

    const last = plan.at(-1);
    if (last === undefined) return note("empty");
    if (task.asksWho && !plan.some(({ named }) => named)) note("who.nobody");
    if (task.asksWho && last.named && !this.#finders.has(last)) note(last.ofPeople ? "who.person" : "who.thing");
    if (!this.#used.has(last) && shares(last.fields, task.answerTerms)) note("answerField");
    if (shares(media, last.refers)) note("endsInMedia");
    if (!last.named && !last.opaque && !shares(last.fields, task.terms)) note("endsInIds");
  }
}

export function describePlan(situation: Situation, plan: readonly Option[], note: Note): void {
  new Description(situation, plan, note).write();
}
