// What ties tools to each other and to a task: ids, and the kinds of thing that they stand for.
import type { Field, ToolType, Type } from "../schema/type-model.js";
import { isCommonVerb, isStopWord, runsOf, termOf, wordsOf } from "../search/words.js";

/** An id is named by its kind of thing, so that `pen_id` is `pen`. A bare `id` is of the kind in the tool's name. */
export type Links = {
  /** Its namespace. */
  home: string;
  /** The terms of the tool's name, less its common verb. */
  subject: Set<string>;
  /** The ids that it requires, all that it takes, and those in its result. */
  needs: string[];
  takes: string[];
  gives: Set<string>;
  /** The terms of its result's other fields. */
  fields: Set<string>;
  /** It finds things by a name or by words. */
  searches: boolean;
  /** The terms of its description's first sentence, which may say what else its subject is called. */
  about: Set<string>;
};

/** What a task says. */
export type Mentions = {
  terms: Set<string>;
  /** The kinds whose id it gives, as in "pen 7". */
  identified: Set<string>;
  /** The kinds that it speaks of as many, as in "pens" or "every pen". */
  plural: Set<string>;
  /** It has a proper name or quoted words, which some tool must turn into an id. */
  names: boolean;
  /** It picks things out, or depends on how they are. */
  selects: boolean;
};

const deepestField = 3;

export const termsIn = (text: string): string[] =>
  runsOf(text.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
    .flatMap(wordsOf)
    .filter((word) => !isStopWord(word))
    .map(termOf);

/** An image or a recording is passed by handle, so it links tools as an id does. */
function kindOf({ name, type }: Field): string | undefined {
  if ((type.kind === "union" ? type.options : [type]).some(({ kind }) => kind === "blob")) return "blob";
  const words = name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return /^(?:ids?|uuid|key|number|code|slug|sku)$/.test(words.at(-1)!) ? termOf(words.at(-2) ?? "") : undefined;
}

function fieldsIn(type: Type, depth = deepestField): Field[] {
  if (type.kind === "list") return fieldsIn(type.item, depth);
  if (type.kind === "union") return type.options.flatMap((option) => fieldsIn(option, depth));
  if (type.kind !== "object" || depth === 0) return [];
  return type.fields.flatMap((field) => [field, ...fieldsIn(field.type, depth - 1)]);
}

export function linksOf(name: string, { path, doc = "", input, positional, output }: ToolType): Links {
  const subject = termsIn(name).filter((term) => !isCommonVerb(term));
  const kinds = (fields: readonly Field[]): string[] =>
    fields.flatMap((field) => kindOf(field) ?? []).map((kind) => kind || (subject.at(-1) ?? ""));
  const [inputs, outputs] = [[...positional, ...input.fields], fieldsIn(output)];
  const plain = outputs.filter((field) => kindOf(field) === undefined && !/cursor|page|more/i.test(field.name));
  return {
    home: path.slice(0, -1).join("."),
    subject: new Set(subject),
    needs: kinds(inputs.filter(({ required }) => required)),
    takes: kinds(inputs),
    gives: new Set([...kinds(outputs), ...(output.kind === "blob" ? ["blob"] : [])]),
    fields: new Set(plain.flatMap((field) => termsIn(field.name)).filter((term) => !subject.includes(term))),
    about: new Set(termsIn(doc.slice(0, 200).split(". ")[0]!)),
    searches: inputs.some((field) => /name|title|query|search|keyword|^q$/i.test(field.name)),
  };
}

export function mentionsOf(task: string): Mentions {
  const found = (pattern: RegExp): Set<string> =>
    new Set([...task.matchAll(pattern)].flatMap((match) => termsIn(match.slice(1).join(" "))));
  return {
    terms: new Set(termsIn(/\bwho(?:m|se)?\b/i.test(task) ? `${task} name` : task)),
    identified: found(/(\p{L}+?)(?: (?:is|was|numbers?|no\.|ids?))? #?[\w-]*\d/giu),
    plural: found(/\b(\p{L}+s)\b(?! #?\d)|\b(?:every|each|any|which|\p{L}+est|most|least)(?: \p{L}+)?? (\p{L}+)/giu),
    names: /[\p{Ll},] \p{Lu}\p{Ll}|\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}|(?<!\p{L})["“'‘]\S/u.test(task),
    selects:
      /\b(?:if|unless|every|each|all|any|whose|who|which|whichever|where|that|except|only|whole|same|by|up|down|more|less|copy|\p{L}+est|its|their|of)\b|'s\b/iu.test(
        task,
      ),
  };
}
