// What ties tools to each other: ids, and the kinds of thing that they stand for.
import type { Field, ToolType, Type } from "../schema/type-model.js";
import { isCommonVerb, isStopWord, runsOf, termOf, wordsOf } from "../search/words.js";

/** The kinds of thing that an id may be of: `pen` for `pen_id`, and those in the tool's name for a bare `id`. */
export type Id = readonly string[];

export type Links = {
  /** Its namespace. */
  home: string;
  subject: Set<string>;
  /** The ids that it requires, and all that it takes. */
  needs: Id[];
  takes: Id[];
  /** The kinds of those that are texts. */
  takesCodes: string[];
  /** The kinds of the ids in its result: those of its own records, and those that they refer to. */
  owns: Set<string>;
  refers: Set<string>;
  /** The terms of its result's other fields, and of the values that they list. */
  fields: Set<string>;
  /** The terms of its other arguments. */
  inputs: Set<string>;
  /** The terms of its description's first sentence, which may say what else its subject is called. */
  about: Set<string>;
  /** It finds things by a name or by words. */
  searches: boolean;
  /** It gives many things. */
  lists: boolean;
  /** Its records have something to call them by, and are of people. */
  named: boolean;
  ofPeople: boolean;
  /** It takes a text that may be a name, such as a city. */
  takesName: boolean;
  /** It cannot be called without such a text. */
  needsName: boolean;
  /** That text is a field of its records other than their name, such as a serial number. */
  keyed: boolean;
  /** It takes or gives a date. */
  dated: boolean;
  /** It sends something, to an address that stands in a field with one of these terms. */
  sendsTo: readonly string[];
  /** Its schema does not say what it gives. */
  opaque: boolean;
};

const deepestField = 3;

/** "Teaches" and "teacher" are one term, and so are "assigned" and "assignee". */
const rootOf = (word: string): string => termOf(word).replace(/(?<=^[a-z]{4,})(?:er|or|e)$/, "");

export const termsIn = (text: string): string[] =>
  runsOf(text.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
    .flatMap(wordsOf)
    .filter((word) => !isStopWord(word))
    .map(rootOf);

export function shares(some: Iterable<string>, others: ReadonlySet<string>): boolean {
  for (const term of some) if (others.has(term)) return true;
  return false;
}

const optionsIn = (type: Type): Type[] => (type.kind === "union" ? type.options : [type]);
const isText = ({ type }: Field): boolean => optionsIn(type).some(({ kind }) => kind === "string");
const partsOf = (name: string): string[] => name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

/** Empty for a bare `id`. An image or a recording is passed by handle, so it links tools as an id does. */
function kindOf({ name, type }: Field): string | undefined {
  if (optionsIn(type).some(({ kind }) => kind === "blob"))
    return media[/audio|sound|speech|record|voice/i.test(name) ? 1 : 0];
  const [last, kind = ""] = partsOf(name).reverse() as [string, string?];
  const isId = /^(?:ids?|uuid|key|number|no|ref|code|slug|sku)$/.test(last) && name !== "number";
  return isId && !/^(?:phone|page|zip|postal|country|api)$/.test(kind) ? rootOf(kind) : undefined;
}

export function fieldsIn(type: Type, depth = deepestField): Field[] {
  if (type.kind === "list") return fieldsIn(type.item, depth);
  if (type.kind === "union") return type.options.flatMap((option) => fieldsIn(option, depth));
  if (type.kind !== "object" || depth === 0) return [];
  return type.fields.flatMap((field) => [field, ...fieldsIn(field.type, depth - 1)]);
}

const isPlain = (field: Field): boolean =>
  kindOf(field) === undefined && !/cursor|page|token|more|offset|limit|^after$|^next/i.test(field.name);

function plainTerms(fields: readonly Field[]): string[] {
  return fields
    .filter(isPlain)
    .flatMap(({ name, type }) => [name, ...optionsIn(type).map((each) => (each.kind === "literal" ? each.value : ""))])
    .flatMap((text) => termsIn(String(text)));
}

/** Words of a tool's name that say how it reads, and not what. */
const manners = new Set(termsIn("index lookup roster browse enumerate query read view show detail info record one"));
const containers = /^(?:items|results|data|rows|records|entries|values|list|matches)$/;
const people = new Set(termsIn("user person employee member customer contact staff agent client author"));
const trades =
  /(?<!ord|fold|serv|cont|clust|filt|numb|ev|ingredi|docum|departm|segm|top|metr)(?:[eo]r|ist|ian|ic|[ae]nt|ee)s?(?![a-z])/;
const phoneTerms = termsIn("phone mobile telephone");
export const media = termsIn("image audio");

const contentOf = (text: string): string[] => termsIn(text).filter((term) => !isCommonVerb(termOf(term)));

/** What a tool is about: the list that it gives, and the rest of its name or else its namespace. */
function subjectOf(name: string, { path, output }: ToolType): string[] {
  const own = contentOf(name.replace(/(?:(?:^|_)(?:by|for)_|(?:By|For)(?=[A-Z])).*/, ""));
  const fields = output.kind === "object" && !output.fields.some((field) => field.name === "id") ? output.fields : [];
  const [list, another] = fields.filter(({ type }) => type.kind === "list" && type.item.kind === "object");
  const listed = list && !another && !containers.test(list.name);
  const terms = [...own.filter((term) => !manners.has(term)), ...(listed ? termsIn(list.name) : [])];
  const home = termsIn(path.slice(1, -1).at(-1) ?? "");
  return [terms, home, own].find((each) => each.length > 0) ?? [];
}

function sendsTo({ path, doc = "" }: ToolType, required: readonly Field[]): string[] {
  const to = required.find(({ name }) => /^(?:to|recipients?|email|phone|mobile|(?:phone_?)?number)$/i.test(name));
  if (to === undefined || path.some((part) => /^(?:create|add|update|set|change)/.test(part))) return [];
  return /sms|phone|mobile|\btexts?\b/i.test([to.name, ...path, doc].join(" ")) ? phoneTerms : ["email"];
}

export function linksOf(name: string, tool: ToolType): Links {
  const { path, doc = "", input, positional, output } = tool;
  const [inputs, outputs] = [[...positional, ...input.fields], fieldsIn(output)];
  const required = inputs.filter((field) => field.required);
  const opaque = output.kind === "unknown" || output.kind === "string" || output.kind === "ref";
  const isRecord = output.kind === "object" && output.fields.some((field) => kindOf(field) === "");
  const hasList = output.kind === "object" && output.fields.some(({ type }) => type.kind === "list");
  const lists = output.kind === "list" || (hasList && !isRecord) || /list|search/i.test(name);
  const kindsIn = (fields: readonly Field[]): string[] => fields.flatMap((field) => kindOf(field) || []);
  // `get_artist_albums({ artist_id })` is about albums.
  const whole = subjectOf(name, tool);
  const rest = whole.filter((term) => !kindsIn(required).includes(term));
  const subject = rest.length > 0 ? rest : isRecord && whole.length === 0 ? kindsIn(required) : whole;
  if (isRecord && required.length === 1) subject.push(...kindsIn(required));
  const about = contentOf(doc.slice(0, 200).split(". ")[0]!);
  // What gives no record of its own, as `get_credit_score({ id })`, says only in its description whose id it takes.
  const bare = isRecord ? subject : [...subject, ...about];
  // A `sku` or a `slug` is also a kind of its own.
  const ids = (fields: readonly Field[], kinds: Id): Id[] =>
    fields.flatMap((field) => {
      const kind = kindOf(field);
      return kind === undefined ? [] : [kind ? [kind] : /^ids?$/i.test(field.name) ? kinds : [...kinds, field.name]];
    });
  const given = ids(outputs, subject).flat();
  const isOwn = (kind: string): boolean => subject.includes(kind);
  const fields = new Set(plainTerms(outputs).filter((term) => !isOwn(term)));
  const named = outputs.some((field) => /name$|^(?:title|label|subject|company|summary|text)$/i.test(field.name));
  const texts = inputs.filter((field) => isPlain(field) && isText(field));
  const names = texts.filter((field) => !/body|text|message|subject|content|reason|date|time$|^to$/i.test(field.name));
  const key = required.length === 1 && (lists || isRecord) ? names.find((field) => field.required) : undefined;
  // A record with a name is of a person if it can be written to, or is called as trades and roles are.
  const isPerson = shares(["email", ...phoneTerms], fields) || (fields.has("name") && trades.test(name));
  return {
    home: path.slice(0, -1).join("."),
    subject: new Set(subject),
    needs: ids(required, bare),
    takes: ids(inputs, bare),
    takesCodes: ids(inputs.filter(isText), bare).flat(),
    owns: new Set(opaque && lists ? subject : given.filter(isOwn)),
    refers: new Set(output.kind === "blob" ? media : given.filter((kind) => !isOwn(kind))),
    fields,
    inputs: new Set(plainTerms(inputs)),
    about: new Set(about),
    searches: texts.some((field) => /name|title|query|search|keyword|^(?:q|term|pattern|text)$/i.test(field.name)),
    lists,
    named: named || opaque,
    ofPeople: shares(subject, people) || (named && isPerson),
    takesName: names.length > 0,
    needsName: names.some((field) => field.required),
    keyed: key !== undefined && !/name|title/i.test(key.name) && outputs.some((field) => field.name === key.name),
    dated: [...inputs, ...outputs].some((field) => /date$|^(?:day|due|start)/i.test(field.name)),
    sendsTo: sendsTo(tool, required),
    opaque,
  };
}
