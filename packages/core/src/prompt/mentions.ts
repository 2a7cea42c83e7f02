// What a task speaks of, judged by English words alone.
import { leftOut } from "./intent.js";
import { termsIn } from "./links.js";

export type Mentions = {
  /** Less those that it quotes. */
  terms: Set<string>;
  /** The nouns that stand before an id, as in "pen 7". */
  identified: Set<string>;
  /** The nouns that it speaks of as many, as in "pens" or "every pen". */
  plural: Set<string>;
  /** The nouns that follow a possessive, as in "Ada's pen", or that are to be told, as in "tell the keeper". */
  owned: Set<string>;
  /** How many proper names and quotations it has, which some tool may have to turn into an id. */
  names: number;
  /** What its one name is likely of, by its form and the word before it. */
  named: "person" | "thing" | undefined;
  /** It has an id with letters in it, such as "B12". */
  hasCode: boolean;
  /** It has an email address or a telephone number. */
  hasAddress: boolean;
  /** It picks things out, or depends on how they are. */
  selects: boolean;
};

const quotations = /"[^"]*"|“[^”]*”|(?<!\p{L})['‘][^'’]*['’](?!\p{L})/gu;
const calendar =
  /\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|June|July|August|(?:Sept|Nov|Dec)ember|October)\b/g;
/** The first word of a sentence has a capital anyway, so it is a name only with a second one, a possessive or a verb. */
const properNames =
  /(?<=[\p{L}\d,] )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*|(?<!\p{L})(?!Wh|How|Let|(?:It|That|This|There|He|She|We|They|\p{L}*(?:one|body|thing))\b)\p{Lu}\p{Ll}+(?=['’]s\b| (?:is|was|has|can|will|needs|wants)\b)/gu;

/** The words of a message, which are only passed on. */
const messageText =
  /(?<=\b(?:tell|know|text|e?mail|message|notify|remind|inform|warn|say|saying)\b[^.?!]*) that (?:the|their|we|it|they|there|our|your|his|her)\b[^.?!]*/gi;

export function mentionsOf(task: string): Mentions {
  const text = [quotations, messageText, leftOut, /\b(?:all|any|every|each) pages?\b/gi].reduce(
    (rest, pattern) => rest.replaceAll(pattern, " …"),
    task,
  );
  const found = (pattern: RegExp): Set<string> =>
    new Set([...text.matchAll(pattern)].flatMap((match) => termsIn(match.slice(1).join(" "))));
  const asksName = /(?:^|[.?!,] |\b(?:me|know|out|to|by|and) )who(?:m|se)?\b/i.test(text);
  const undated = text.replaceAll(calendar, "");
  const names = (undated.match(properNames)?.length ?? 0) + (task.match(quotations)?.length ?? 0);
  const isThing = /\b(?:the|in|at|on) \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*(?![\p{L}'’]| \p{Lu})/u.test(undated);
  const isPerson = /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+(?:['’]s| is\b| has\b)|\b(?:is|does|did|has) \p{Lu}\p{Ll}+ \p{Lu}/u.test(
    undated,
  );
  return {
    terms: new Set(termsIn(asksName ? `${text} name` : text)),
    identified: found(/(\p{L}+?)(?: (?:is|was|numbers?|no\.|ids?))? #?[\w-]*\d/giu),
    plural: found(/\b(\p{L}+s)\b(?! #?\d)|\b(?:every|each|any|which|\p{L}+est|most|least) (\p{L}+(?: \p{L}+)?)/giu),
    owned: found(
      /\p{Lu}\p{Ll}+['’]s (\p{L}+)|\b(?:[Ss]end|[Tt]ell|[Tt]ext|[Ee]?mail|[Nn]otify|[Ll]et) (?:the|its|their) (\p{Ll}+)\b(?! \p{Lu})/gu,
    ),
    names,
    named: names !== 1 ? undefined : isThing ? "thing" : isPerson ? "person" : undefined,
    hasCode: /\b[A-Za-z]+[-_]?\d/.test(text),
    hasAddress: /\S@\S|\d{3}[ -]\d{4}|\+\d{6}/.test(task),
    selects:
      /\b(?:if|unless|every\w*|each|all|any|whose|who|which|whichever|whoever|where|except|only|whole|same|by|up|down|more|less|copy|\p{L}+est|its|their|of)\b|'s\b/iu.test(
        text,
      ),
  };
}
