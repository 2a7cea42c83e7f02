// What ties tools to each other: ids, and the kinds of thing that they stand for.
import type { Field, ToolType, Type } from "../schema/type-model.js";
import { isCommonVerb, isStopWord, runsOf, termOf, wordsOf } from "../search/words.js";

/** The kinds of thing that an id may be of: `pen` for `pen_id`, and those in the tool's name for a bare `id`. */
export type Id = readonly string[];

export type Links = {
  /** Its namespace. */
  home: string;
  subject: Set<string>;
  /** The ids that it requires, all that it takes, and the kinds of those in its result. */
  needs: Id[];
  takes: Id[];
  gives: Set<string>;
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
  /** Its schema does not say what it gives. */
  opaque: boolean;
  /** An id that it requires is a text. */
  textId: boolean;
};

const deepestField = 3;

export const termsIn = (text: string): string[] =>
  runsOf(text.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
    .flatMap(wordsOf)
    .filter((word) => !isStopWord(word))
    .map(termOf);

export const shares = (some: Iterable<string>, others: ReadonlySet<string>): boolean =>
  [...some].some((term) => others.has(term));

const optionsIn = (type: Type): Type[] => (type.kind === "union" ? type.options : [type]);

/** Empty for a bare `id`. An image or a recording is passed by handle, so it links tools as an id does. */
function kindOf({ name, type }: Field): string | undefined {
  if (optionsIn(type).some(({ kind }) => kind === "blob")) return "blob";
  const words = name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const [last, kind = ""] = words.reverse() as [string, string?];
  const isId = /^(?:ids?|uuid|key|number|no|ref|code|slug|sku)$/.test(last);
  return isId && !/^(?:phone|page|zip|postal|country|api)$/.test(kind) ? termOf(kind) : undefined;
}

export function fieldsIn(type: Type, depth = deepestField): Field[] {
  if (type.kind === "list") return fieldsIn(type.item, depth);
  if (type.kind === "union") return type.options.flatMap((option) => fieldsIn(option, depth));
  if (type.kind !== "object" || depth === 0) return [];
  return type.fields.flatMap((field) => [field, ...fieldsIn(field.type, depth - 1)]);
}

function plainTerms(fields: readonly Field[]): string[] {
  return fields
    .filter((field) => kindOf(field) === undefined && !/cursor|page|token|more|offset|limit|^total$/i.test(field.name))
    .flatMap(({ name, type }) => [name, ...optionsIn(type).map((each) => (each.kind === "literal" ? each.value : ""))])
    .flatMap((text) => termsIn(String(text)));
}

/** Words of a tool's name that say how it reads, and not what. */
const manners = new Set(termsIn("index lookup roster browse enumerate query read view show detail info record"));

/** What a tool is about: the list that it gives, and the rest of its name or else its namespace. */
function subjectOf(name: string, { path, output }: ToolType): string[] {
  const own = termsIn(name.replace(/(?:_(?:by|for)_|(?:By|For)(?=[A-Z])).*/, "")).filter((term) => !isCommonVerb(term));
  const fields = output.kind === "object" && !output.fields.some((field) => field.name === "id") ? output.fields : [];
  const [list, another] = fields.filter(({ type }) => type.kind === "list" && type.item.kind === "object");
  const listed = list && !another && !/^(?:items|results|data|rows|records|entries|values|list)$/.test(list.name);
  const terms = [...own.filter((term) => !manners.has(term)), ...(listed ? termsIn(list.name) : [])];
  const home = termsIn(path.slice(1, -1).at(-1) ?? "");
  return [terms, home, own].find((each) => each.length > 0) ?? [];
}

export function linksOf(name: string, tool: ToolType): Links {
  const { path, doc = "", input, positional, output } = tool;
  const subject = subjectOf(name, tool);
  const about = termsIn(
    doc
      .slice(0, 200)
      .split(". ")[0]!
      .replace(/^Returns? (?:one|every|the|an?|all) /, ""),
  ).filter((term) => !isCommonVerb(term));
  const ids = (fields: readonly Field[], bare: Id = subject): Id[] =>
    fields.flatMap((field) => {
      const kind = kindOf(field);
      return kind === undefined ? [] : [kind === "" ? bare : [kind]];
    });
  const [inputs, outputs] = [[...positional, ...input.fields], fieldsIn(output)];
  const required = inputs.filter((field) => field.required);
  const opaque = output.kind === "unknown" || output.kind === "string" || output.kind === "ref";
  const hasList = output.kind === "object" && output.fields.some(({ type }) => type.kind === "list");
  const lists = output.kind === "list" || (ids(required).length === 0 && hasList) || /list|search/i.test(name);
  // What gives no record of its own, as `get_credit_score({ id })`, says only in its description whose id it takes.
  const taken =
    output.kind === "object" && output.fields.some((field) => field.name === "id") ? subject : [...subject, ...about];
  return {
    home: path.slice(0, -1).join("."),
    subject: new Set(subject),
    needs: ids(required, taken),
    takes: ids(inputs, taken),
    gives: new Set([...ids(outputs).flat(), ...(output.kind === "blob" ? ["blob"] : opaque && lists ? subject : [])]),
    fields: new Set(plainTerms(outputs).filter((term) => !subject.includes(term))),
    inputs: new Set(plainTerms(inputs)),
    about: new Set(about),
    searches: inputs.some((field) => /name|title|query|search|keyword|^(?:q|term|pattern|text)$/i.test(field.name)),
    lists,
    opaque,
    textId: required.some((field) => kindOf(field) !== undefined && field.type.kind === "string"),
  };
}
