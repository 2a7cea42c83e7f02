// What a task speaks of, judged by English words alone.
import { leftOut } from "./intent.js";
import { termsIn } from "./links.js";

/** A proper name or a quotation, which some tool may have to turn into an id. */
export type Name = {
  /** By the words around it. With no such sign it is just one `word`, or several `words`. */
  of: "person" | "thing" | "word" | "words" | "quotation";
  /** Its own terms and those beside it, as in "the Otter Bay pen". */
  beside: Set<string>;
  /** What follows its possessive, as in "Ada's pen". */
  owns: Set<string>;
};

export type Mentions = {
  /** Less those that it quotes. */
  terms: Set<string>;
  /** For each number or code that may be an id, the term before it, as in "pen 7". A code has letters, as "B12" has. */
  ids: { term: string; isCode: boolean }[];
  /** The nouns that it speaks of as many, as in "pens" or "every pen". */
  plural: Set<string>;
  /** The nouns after "which", "what" or "how many", and the last after a possessive. */
  asked: Set<string>;
  names: Name[];
  asksWho: boolean;
  /** It counts, adds up or ranks things, or speaks of them all. */
  ofMany: boolean;
  /** The terms of the fields that would answer it, as `price` does "how much". */
  answerTerms: Set<string>;
  hasDate: boolean;
  /** It has an email address or a telephone number. */
  hasAddress: boolean;
  /** It depends on how things are, as with "unless", or on a present value, as with "10% more". */
  conditional: boolean;
  relative: boolean;
};

/** Further ones are most likely in a text that was pasted into the task. */
const mostNames = 8;

const quotations = /"[^"]*"|“[^”]*”|(?<!\p{L})['‘][^'’]*['’](?!\p{L})/gu;
const calendar =
  /\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|June|July|August|(?:Sept|Nov|Dec)ember|October)\b/g;
const notNames = String.raw`(?!Wh|How|Let|(?:It|That|This|There|He|She|We|They|\p{L}*(?:one|body|thing))\b)`;
const verbAfter = String.raw`(?=['’]s\b| (?:is|was|has|can|will|needs|wants|just|\p{Ll}+(?:ed|ght))\b)`;
/** The first word of a sentence has a capital anyway, so it is a name only before a possessive or a verb. */
const properNames = new RegExp(
  String.raw`(?<=[\p{L}\d,] )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*|(?<!\p{L})${notNames}\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?${verbAfter}`,
  "gu",
);
/** The words of a message, which are only passed on. */
const messageText =
  /(?<=\b(?:tell|know|text|e?mail|message|notify|remind|inform|warn|say|saying)\b[^.?!]*) (?:that (?:the|their|we|it|they|there|our|your|his|her|he|she|I|\w+ is)|(?:to|and) (?:say|ask|thank)|asking|saying)\b[^.?!]*/gi;
const notIds =
  /\d{4}-\d\d-\d\d|\d+:\d\d|\d+ ?%|\b(?:to|by|under|over|than|above|below) \d+|[$€£]\d+|\S+@\S+|\d{3}[ -]\d{4}/g;

const answers: readonly [RegExp, string][] = [
  [
    /\b(?:how much|costs?|spen[dt]|owes?|paid|worth|cheap\w*|expensive|earns?|bill)\b/i,
    "price amount total cost fee rate balance",
  ],
  [/\b(?:when|what (?:time|day|date))\b/i, "date time due start"],
  [/\bwhere\b/i, "address city country location room"],
  [/\b(?:how long|longest|shortest)\b/i, "duration seconds minutes hours days"],
  [/\b(?:ring|call|reach|['’]s number|the number)\b/i, "phone mobile telephone"],
  [/\b(?:says?|said)\b/i, "text body content"],
  [/\b(?:left|free|spare|remaining)\b/i, "capacity stock available"],
];

function nameAt(text: string, name: string, at: number): Name {
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  const isThing = /\b(?:the|in|at|on|my|our|a|two|all) $/i.test(before) || name.startsWith("The ");
  const isPerson =
    /^(?:Dr|Mr|Mrs|Ms|Prof)\b/.test(name) ||
    /\b(?:text|e?mail|tell|ring|call|give|let|remind|ask|pay|does|did|has|with) $/i.test(before) ||
    /^['’]s\b|^ (?:is|was|has|wants|needs|says|\w+ing)\b|\b(?:he|she|him|his|her)\b/.test(after);
  const form = name.includes(" ") ? (isPerson ? "person" : "words") : "word";
  const owned = /^['’]s ((?:\p{L}+ ?){1,2})/u.exec(after)?.[1];
  const beside = [/(\p{L}+) $/u.exec(before)?.[1], name, /^ (?:the )?(\p{L}+)/u.exec(after)?.[1]];
  return {
    of: /^\W/.test(name) ? "quotation" : isThing ? "thing" : form,
    beside: new Set(termsIn(beside.join(" "))),
    owns: new Set(termsIn(owned ?? "")),
  };
}

function namesIn(task: string, text: string): Name[] {
  // A capital at the start is no part of the name that follows it.
  const undated = text
    .replaceAll(calendar, "")
    .replaceAll(/(?<=\b(?:Dr|Mrs?|Ms|Prof))\./g, "")
    .replace(/^\p{Lu}(?=\p{Ll}+ \p{Lu}\p{Ll}+ \p{Lu})/u, "x");
  const found = (within: string, pattern: RegExp): Name[] =>
    [...within.matchAll(pattern)].slice(0, mostNames).map((match) => nameAt(within, match[0], match.index));
  return [...found(undated, properNames), ...found(task, quotations)];
}

export function mentionsOf(task: string): Mentions {
  const text = [quotations, messageText, leftOut, /\b(?:all|any|every|each) pages?\b/gi].reduce(
    (rest, pattern) => rest.replaceAll(pattern, " …"),
    task,
  );
  const found = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].flatMap((match) => termsIn(match.slice(1).join(" ")));
  const ids = ` ${text}`
    .replaceAll(notIds, "…")
    .matchAll(/(\p{L}*?)(?: (?:is|was|numbers?|no\.|ids?))? #?([\w-]*\d)/giu);
  return {
    terms: new Set(termsIn(text)),
    ids: [...ids].map(([, word, id]) => ({ term: termsIn(word!)[0] ?? "", isCode: /^[a-z]/i.test(id!) })),
    plural: new Set(
      found(/\b(\p{L}+s)\b(?! #?\d)|\b(?:every|each|any|which|\p{L}+est|most|least) (\p{L}+(?: \p{L}+)?)/giu),
    ),
    asked: new Set(found(/\b(?:which|what|what['’]s the|what is the|how many) (\p{L}+)|['’]s (\p{L}+)\?/giu)),
    names: namesIn(task, text),
    asksWho: /(?:^|[.?!,] |\b(?:me|know|out|to|by|and) )who(?:m|se)?\b/i.test(text),
    ofMany: /\b(?:how many|total|all|altogether|every\w*|each|average|most|least|\w{3,}est)\b/i.test(text),
    answerTerms: new Set(answers.flatMap(([question, fields]) => (question.test(text) ? termsIn(fields) : []))),
    hasDate: /\d{4}-\d\d-\d\d|\bto(?:day|night|morrow)\b/i.test(text) || text.search(calendar) >= 0,
    hasAddress: /\S@\S|\d{3}[ -]\d{4}|\+\d{6}/.test(task),
    conditional: /\b(?:if|unless|except|provided|as long as)\b/i.test(text),
    relative: /%|\b(?:by \d|percent|same|whole|full|double|half|raise|lower|increase|reduce|extend|copy)/i.test(text),
  };
}
