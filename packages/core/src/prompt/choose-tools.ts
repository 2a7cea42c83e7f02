import type { Entry } from "../catalog/catalog.js";
import type { Declarations, Field, Type } from "../schema/type-model.js";
import { isCommonVerb, isStopWord, runsOf, termOf, wordsOf } from "../search/words.js";
import { type Intent, isChange } from "./intent.js";

export type Choice = {
  task: string;
  intent: Intent;
  entries: readonly Entry[];
  /** Search scores for the task, from 0 to 1, best first. */
  scores: ReadonlyMap<Entry, number>;
  limit: number;
  declare(entries: readonly Entry[]): Declarations;
};

/** What links a tool to others. An id is named by its kind of thing, so that `pen_id` is `pen`. */
type Links = { subject: Set<string>; needs: string[]; gives: Set<string>; fields: Set<string> };

/** A hit that scores less than this share of the best is listed only as a link. */
const leastShare = 0.3;
/** Of the places in a list, this share goes to search hits before any link. */
const hitShare = 0.6;
/** Links are looked for among so many tools of a namespace, the best hits first. */
const mostNeighbours = 60;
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

export function fieldsIn(type: Type, { aliases }: Pick<Declarations, "aliases">, depth = deepestField): Field[] {
  const inner = (next: Type, left = depth): Field[] => fieldsIn(next, { aliases }, left);
  if (depth <= 0) return [];
  if (type.kind === "object") return type.fields.flatMap((field) => [field, ...inner(field.type, depth - 1)]);
  if (type.kind === "list") return inner(type.item);
  if (type.kind === "union") return type.options.flatMap((option) => inner(option));
  return type.kind === "ref" ? inner(aliases.find(({ name }) => name === type.name)!.type, depth - 0.5) : [];
}

function linksOf(entry: Entry, declarations: Declarations): Links {
  const { input, positional, output } = declarations.tools[0]!;
  const subject = termsIn(entry.name).filter((term) => !isCommonVerb(term));
  const kinds = (fields: readonly Field[]): string[] =>
    fields.flatMap((field) => kindOf(field) ?? []).map((kind) => kind || (subject.at(-1) ?? ""));
  const fields = fieldsIn(output, declarations);
  return {
    subject: new Set(subject),
    needs: kinds([...positional, ...input.fields].filter(({ required }) => required)),
    gives: new Set(kinds(fields)),
    fields: new Set(fields.flatMap((field) => (kindOf(field) === undefined ? termsIn(field.name) : []))),
  };
}

/** The tools that a task needs: its best search hits, then those that find the ids they take or follow the ids they give. */
export function chooseTools({ task, intent, entries, scores, limit, declare }: Choice): Entry[] {
  const usable = intent === "question" ? entries.filter(({ info }) => !isChange(info)) : entries;
  if (usable.length <= limit * hitShare) return [...usable];
  const allowed = new Set(usable);
  const hits = [...scores.keys()].filter((entry) => allowed.has(entry));
  const share = (entry: Entry): number => (scores.get(entry) ?? 0) / (scores.get(hits[0]!) ?? 1);
  const known = new Map<Entry, Links>();
  const links = (entry: Entry): Links => known.get(entry) ?? known.set(entry, linksOf(entry, declare([entry]))).get(entry)!;

  const said = new Set(termsIn(task));
  if (/\bwho(?:m|se)?\b/i.test(task)) said.add(termOf("name"));
  const fieldsSaid = (entry: Entry): number => [...links(entry).fields].filter((term) => said.has(term)).length;

  // Search does not read results, so a tool that gives what the task speaks of gains here.
  const near = (usable.length <= mostNeighbours ? usable : hits).filter((entry) => share(entry) > 0 || fieldsSaid(entry) > 0);
  const worth = (entry: Entry): number => share(entry) + 0.25 * Math.min(fieldsSaid(entry), 2);
  const ranked = near.filter((entry) => worth(entry) >= leastShare).sort((a, b) => worth(b) - worth(a));
  const changes = ranked.filter(({ info }) => isChange(info));
  const chosen = new Set([...changes.slice(0, 1), ...ranked].filter((entry, at, all) => all.indexOf(entry) === at).slice(0, Math.ceil(limit * hitShare)));

  /** How much `reader` adds to `entry`: it finds an id that `entry` takes, or reads what an id of its result points to. */
  function link(entry: Entry, reader: Entry): number {
    const [from, to] = [links(entry), links(reader)];
    const isFound = (kind: string): boolean =>
      [...chosen].some((other) => links(other).subject.has(kind) && finds(links(other), kind) && !isChange(other.info));
    if (from.needs.some((kind) => to.subject.has(kind) && finds(to, kind) && !isFound(kind))) return 1;
    if (to.needs.length !== 1) return 0;
    if (from.gives.has(to.needs[0]!)) return fieldsSaid(reader) > 0 || !from.subject.has(to.needs[0]!) ? 0.6 : 0;
    // An `owner_id` does not say what an owner is, so any tool that reads one thing by its id may be the one.
    const isRole = (kind: string): boolean => said.has(kind) && ![...chosen].some((other) => links(other).subject.has(kind));
    return to.subject.has(to.needs[0]!) && [...from.gives].some(isRole) ? 0.4 : 0;
  }

  const homeOf = ({ spelling }: Entry): string => spelling.slice(0, -1).join(".");
  const homes = new Set([...chosen].map(homeOf));
  const inHome = (entry: Entry): boolean => usable.length <= mostNeighbours || homes.has(homeOf(entry));
  const readers = [...new Set([...hits, ...usable.filter(inHome)])].filter(({ info }) => !isChange(info)).slice(0, 2 * mostNeighbours);
  while (chosen.size < limit) {
    const gains = readers
      .filter((reader) => !chosen.has(reader))
      .map((reader) => {
        const best = Math.max(0, ...[...chosen].map((entry) => link(entry, reader) * (homeOf(entry) === homeOf(reader) ? 1 : 0.6) * Math.min(worth(entry) + 0.5, 1)));
        return { reader, gain: best > 0 ? best + worth(reader) : 0 };
      });
    const next = gains.reduce((best, each) => (each.gain > best.gain ? each : best), { reader: undefined as Entry | undefined, gain: 0.3 }).reader ?? ranked.find((entry) => !chosen.has(entry) && worth(entry) >= 2 * leastShare);
    if (next === undefined) break;
    chosen.add(next);
  }
  // Reads stand before writes, as they do in a script.
  return usable.filter((entry) => chosen.has(entry)).sort((a, b) => Number(isChange(a.info)) - Number(isChange(b.info)));
}

const finds = ({ needs }: Links, kind: string): boolean => !needs.includes(kind);
