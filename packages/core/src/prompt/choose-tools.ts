import type { Entry } from "../catalog/catalog.js";
import type { Field, ToolType, Type } from "../schema/type-model.js";
import { isCommonVerb, isStopWord, runsOf, termOf, wordsOf } from "../search/words.js";
import { type Intent, isChange } from "./intent.js";

export type Choice = {
  task: string;
  intent: Intent;
  entries: readonly Entry[];
  /** Search scores for the task, from 0 to 1, best first. */
  scores: ReadonlyMap<Entry, number>;
  limit: number;
  /** Lists `limit` tools even if fewer seem to be needed. */
  fill: boolean;
  declare(entry: Entry): ToolType;
};

/** What links a tool to others. An id is named by its kind of thing, so that `pen_id` is `pen`. */
type Links = {
  subject: Set<string>;
  /** The ids that it requires, and all that it takes. */
  needs: string[];
  takes: string[];
  gives: Set<string>;
  /** The terms of its result's other fields. */
  fields: Set<string>;
  /** It finds things by a name or by words. */
  searches: boolean;
};

/** A tool that is worth less than this share of the best hit is listed only as a link. */
const leastWorth = 0.4;
const fieldWorth = 0.25;
/** What is left of a tool's worth outside the namespace of the best hit. */
const otherNamespace = 0.75;
/** Of the places in a list, this share goes to search hits before any link. */
const hitShare = 0.5;
/** So many tools are weighed: the hits, and then the rest of their namespaces. */
const mostNeighbours = 200;
const deepestField = 3;

const termsIn = (text: string): string[] =>
  runsOf(text)
    .flatMap(wordsOf)
    .filter((word) => !isStopWord(word))
    .map(termOf);

/** `pen` for `pen_id` or `penIds`, the empty text for a bare `id`, and undefined for any other field. */
function kindOf({ name }: Field): string | undefined {
  const words = name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return /^(?:ids?|uuid|key|number|code|slug|sku)$/.test(words.at(-1)!) ? termOf(words.at(-2) ?? "") : undefined;
}

function fieldsIn(type: Type, depth = deepestField): Field[] {
  if (type.kind === "list") return fieldsIn(type.item, depth);
  if (type.kind === "union") return type.options.flatMap((option) => fieldsIn(option, depth));
  if (type.kind !== "object" || depth === 0) return [];
  return type.fields.flatMap((field) => [field, ...fieldsIn(field.type, depth - 1)]);
}

function linksOf(entry: Entry, { input, positional, output }: ToolType): Links {
  const subject = termsIn(entry.name).filter((term) => !isCommonVerb(term));
  const kinds = (fields: readonly Field[]): string[] =>
    fields.flatMap((field) => kindOf(field) ?? []).map((kind) => kind || (subject.at(-1) ?? ""));
  const fields = fieldsIn(output);
  return {
    subject: new Set(subject),
    needs: kinds([...positional, ...input.fields].filter(({ required }) => required)),
    takes: kinds([...positional, ...input.fields]),
    searches: input.fields.some(({ name }) => /name|title|query|search|keyword|^q$/i.test(name)),
    gives: new Set(kinds(fields)),
    fields: new Set(fields.flatMap((field) => (kindOf(field) === undefined ? termsIn(field.name) : []))),
  };
}

const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");

/** Weighs tools against one task. */
class Relevance {
  readonly #choice: Choice;
  readonly #best: Entry | undefined;
  readonly #links = new Map<Entry, Links>();
  readonly #said: Set<string>;
  /** The kinds of thing whose id the task gives, as in "pen 7". */
  readonly #identified: Set<string>;
  /** The task has a proper name, which some tool must turn into an id. */
  readonly #hasName: boolean;

  constructor(choice: Choice, best: Entry | undefined) {
    const { task } = choice;
    this.#choice = choice;
    this.#best = best;
    this.#said = new Set(termsIn(/\bwho(?:m|se)?\b/i.test(task) ? `${task} name` : task));
    this.#hasName = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+|\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}/u.test(task.replaceAll(/"[^"]*"/g, ""));
    this.#identified = new Set([...task.matchAll(/(\p{L}+) #?[\w-]*\d/gu)].flatMap(([, word]) => termsIn(word!)));
  }

  /** Its search score as a share of the best. Search does not read results, so a field that the task names adds to it. */
  worth(entry: Entry): number {
    const { scores } = this.#choice;
    if (this.#best === undefined) return this.#fieldsSaid(entry) * 2 * fieldWorth;
    const share = (scores.get(entry) ?? 0) / scores.get(this.#best)!;
    const { subject, takes } = this.#linksOf(entry);
    // With the id in hand, a list of all such things only tempts a model to search it.
    if (
      !isChange(entry.info) &&
      takes.every((kind) => !this.#identified.has(kind)) &&
      [...subject].some((kind) => this.#identified.has(kind) && this.#hasGetter(kind))
    )
      return share * leastWorth * 0.9;
    return (share + fieldWorth * this.#fieldsSaid(entry)) * (homeOf(entry) === homeOf(this.#best) ? 1 : otherNamespace);
  }

  /** What `reader` adds to the chosen tools: it finds an id that one takes, or reads what an id in a result points to. */
  link(reader: Entry, chosen: readonly Entry[]): number {
    const to = this.#linksOf(reader);
    const isAbout = (entry: Entry, kind: string): boolean =>
      this.#linksOf(entry).subject.has(kind) && !isChange(entry.info);
    const finds = (entry: Entry, kind: string): boolean =>
      isAbout(entry, kind) && !this.#linksOf(entry).needs.includes(kind);
    const isOpen = (kind: string): boolean =>
      !this.#identified.has(kind) &&
      !chosen.some((entry) => finds(entry, kind) && (this.#linksOf(entry).searches || !to.searches || !this.#hasName));
    const [kind, ...more] = to.needs;
    if (kind !== undefined && more.length === 0 && to.subject.has(kind) && this.#identified.has(kind)) {
      // A change that is given its id may not need to read the thing first.
      if (!chosen.every(({ info }) => isChange(info))) return 0.9;
    }
    const weights = chosen.map((entry) => {
      const from = this.#linksOf(entry);
      const wanted = this.#hasName && (to.searches || to.fields.has("name")) ? from.takes : from.needs;
      if (wanted.some((needed) => finds(reader, needed) && isOpen(needed))) return this.#hasName && to.searches ? 2 : 1;
      if (kind === undefined || more.length > 0) return 0;
      if (from.gives.has(kind))
        return this.#fieldsSaid(reader) > 0 || (this.#said.has(kind) && !from.subject.has(kind)) ? 0.6 : 0;
      // An `owner_id` does not say what an owner is, so a neighbour that reads one thing by its id may be the one.
      const isRole = (role: string): boolean => this.#said.has(role) && !chosen.some((other) => isAbout(other, role));
      return homeOf(entry) === homeOf(reader) && to.subject.has(kind) && [...from.gives].some(isRole) ? 0.4 : 0;
    });
    return Math.max(0, ...weights);
  }

  #hasGetter(kind: string): boolean {
    return [...this.#choice.scores.keys()].some((entry) => {
      const { subject, needs } = this.#linksOf(entry);
      return !isChange(entry.info) && subject.has(kind) && needs.join() === kind;
    });
  }

  #fieldsSaid(entry: Entry): number {
    return Math.min([...this.#linksOf(entry).fields].filter((term) => this.#said.has(term)).length, 2);
  }

  #linksOf(entry: Entry): Links {
    if (!this.#links.has(entry)) this.#links.set(entry, linksOf(entry, this.#choice.declare(entry)));
    return this.#links.get(entry)!;
  }
}

/** The tools that a task needs: its best search hits, then those that link them by an id. Reads stand before writes. */
export function chooseTools(choice: Choice): Entry[] {
  const { intent, entries, scores, limit, fill } = choice;
  if (limit === Infinity) return [...entries];
  const usable = intent === "question" ? entries.filter(({ info }) => !isChange(info)) : entries;
  const allowed = new Set(usable);
  const hits = [...scores.keys()].filter((entry) => allowed.has(entry));
  const homes = new Set(hits.slice(0, limit).map(homeOf));
  const neighbours = usable.length <= mostNeighbours ? usable : usable.filter((entry) => homes.has(homeOf(entry)));
  const relevance = new Relevance(choice, hits[0]);
  const pool = [...new Set([...hits, ...neighbours])].slice(0, mostNeighbours);
  const ranked = pool.sort((a, b) => relevance.worth(b) - relevance.worth(a));
  const worthy = ranked.filter((entry) => relevance.worth(entry) >= leastWorth);
  const change = intent === "change" && limit > 0 ? hits.filter(({ info }) => isChange(info)).slice(0, 1) : [];
  const chosen = [...new Set([...change, ...worthy])].slice(0, Math.ceil(limit * hitShare));

  while (chosen.length < limit) {
    const left = ranked.filter((entry) => !chosen.includes(entry));
    const gains = left.map((entry) => {
      const link = isChange(entry.info) ? 0 : relevance.link(entry, chosen);
      return link > 0 ? link + relevance.worth(entry) : 0;
    });
    const linked = left[gains.indexOf(Math.max(...gains, Number.MIN_VALUE))];
    const takesAny = fill || worthy.length === 0 || usable.length <= limit * hitShare;
    const next = linked ?? left.find((entry) => takesAny || worthy.includes(entry));
    if (next === undefined) break;
    chosen.push(next);
  }
  return usable
    .filter((entry) => chosen.includes(entry))
    .sort((a, b) => Number(isChange(a.info)) - Number(isChange(b.info)));
}
