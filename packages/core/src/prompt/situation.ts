// Sets what a task speaks of beside the tools that might serve it. All plans for the task share this.
import { type Id, type Links, shares } from "./links.js";
import type { Mentions } from "./mentions.js";

/** `score` is the tool's search score for the task, as a share of the best hit's. */
export type Option = Links & { score: number };

/**
 * Where an id comes from: the task, a record's own id, or an id that a record refers to. A role, such as `owner_id`, is
 * an id of a kind that no tool is about, and is taken to be a person's.
 */
export type Source = { by: "given" | "own" | "reference" | "role" | "spokenRole"; from?: Option };

/** How a tool accounts for a term of the task, the best way first. */
export const matches = ["manyListed", "subject", "field", "description", "argument", "reference"] as const;

export class Situation {
  readonly task: Mentions;
  readonly reads: readonly Option[];
  /** The changes that the task asks for. */
  readonly changes: readonly Option[];
  /** The kinds whose id the task gives. */
  readonly given: ReadonlySet<string>;
  /** The task has a number with no known kind before it. */
  readonly hasSpareId: boolean;
  /** It has a code or an address by which a record may be looked up. */
  readonly hasKey: boolean;
  /** For each of the task's terms, the tools that account for it, and how, as an index of `matches`. */
  readonly terms: { term: string; ranks: ReadonlyMap<Option, number> }[];
  readonly #aliases = new Map<string, string[]>();
  /** The kinds that some read is about, and those of them that are people. */
  readonly #kinds: ReadonlySet<string>;
  readonly #people: ReadonlySet<string>;

  constructor(task: Mentions, reads: readonly Option[], changes: readonly Option[]) {
    [this.task, this.reads, this.changes] = [task, reads, changes];
    const tools = [...reads, ...changes];
    this.#kinds = new Set(reads.flatMap(({ subject }) => [...subject]));
    this.#people = new Set(reads.flatMap(({ subject, ofPeople }) => (ofPeople ? [...subject] : [])));
    for (const { about, subject } of reads.filter((read) => !read.lists && shares(read.needs.flat(), read.subject)))
      for (const term of about)
        if (!this.#kinds.has(term)) this.#aliases.set(term, [...this.kindsOf(term), ...subject]);

    const taken = new Set(tools.flatMap(({ takes, owns }) => [...takes.flat(), ...owns]));
    const coded = new Set(tools.flatMap(({ takesCodes }) => takesCodes));
    const ids = task.ids.map(({ term, isCode }) => {
      const said = this.kindsOf(term).filter((kind) => (isCode ? coded : taken).has(kind));
      return { isCode, kinds: said.length === 0 && isCode && coded.size === 1 ? [...coded] : said };
    });
    const spare = ids.filter(({ kinds }) => kinds.length === 0);
    this.given = new Set(ids.flatMap(({ kinds }) => kinds));
    this.hasSpareId = spare.some(({ isCode }) => !isCode || coded.size > 0);
    this.hasKey = task.hasAddress || spare.some(({ isCode }) => isCode);

    this.terms = [...task.terms].flatMap((term) => {
      const ranks = tools.map((tool) => [tool, this.#rank(tool, term)] as const).filter(([, rank]) => rank >= 0);
      return ranks.length > 0 ? { term, ranks: new Map(ranks) } : [];
    });
  }

  /** A term, and the kinds that a getter's description calls by it: "Get a flat" for `get_unit`. */
  kindsOf(term: string): string[] {
    return this.#aliases.get(term) ?? [term];
  }

  /** Whether the task names a field or a list that these reads give. */
  answers(plan: readonly Option[]): boolean {
    const { terms, plural, asksWho } = this.task;
    const many = [...plural].flatMap((term) => this.kindsOf(term));
    return plan.some(
      (read) => shares(read.fields, terms) || (read.lists && shares(many, read.subject)) || (asksWho && read.ofPeople),
    );
  }

  /** The best source of an id among the task and the `earlier` reads. */
  sourceOf(id: Id, earlier: readonly Option[]): Source | undefined {
    const { terms, asksWho } = this.task;
    const wanted = id.flatMap((kind) => this.kindsOf(kind));
    if (shares(wanted, this.given)) return { by: "given" };
    const isRole = (kind: string): boolean => !this.#kinds.has(kind);
    const rolesOf = ({ refers }: Option): string[] => (shares(id, this.#people) ? [...refers].filter(isRole) : []);
    const from = (by: Source["by"], gives: (read: Option) => boolean): Source | undefined => {
      const read = earlier.findLast(gives);
      return read && { by, from: read };
    };
    // Whoever is asked for is not the one whose record is already there.
    return (
      from("spokenRole", (read) => shares(rolesOf(read), terms)) ??
      from("own", (read) => !asksWho && shares(wanted, read.owns)) ??
      from("reference", (read) => shares(id, read.refers)) ??
      from("role", (read) => asksWho && rolesOf(read).length > 0) ??
      from("own", (read) => shares(wanted, read.owns) || (read.ofPeople && id.every(isRole))) ??
      from("role", (read) => rolesOf(read).length > 0)
    );
  }

  #rank(tool: Option, term: string): number {
    const isSubject = shares(this.kindsOf(term), tool.subject);
    const isRead = this.reads.includes(tool);
    const ways = {
      manyListed: isSubject && tool.lists && this.task.plural.has(term),
      subject: isSubject,
      field: isRead && tool.fields.has(term),
      description: tool.about.has(term),
      argument: tool.inputs.has(term) || tool.takes.some((id) => id.includes(term)),
      reference: isRead && tool.refers.has(term),
    };
    return matches.findIndex((way) => ways[way]);
  }
}
