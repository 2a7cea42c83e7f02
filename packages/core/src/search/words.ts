import { stem } from "porter2";

/** Scripts that are written without spaces, or with endings joined on. */
const unspaced = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const startsUnspaced = new RegExp(`^[${unspaced}]`, "u");
const runs = new RegExp(String.raw`(?:(?=[\p{L}\p{M}])[${unspaced}])+|(?:(?![${unspaced}])[\p{L}\p{M}\p{N}])+`, "gu");
const asciiRuns = /[A-Za-z\d]+/g;
/** The parts of `getHTTPStatus2`, and `IDs` whole. */
const parts = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}]+|\p{N}+/gu;
/** Longer runs of letters are keys, hashes and the like. */
const maxWordLength = 64;

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const stopWords =
  setOf(`a about above after again all also am an and any anything are as at be because been before being
  below between both but by can could d did do does doing don down during each either else even ever every few for from had
  has have having he hello her here hers hey hi him his how i if in into is it its itself just kindly let ll m may me might
  mine more most much must my myself no nor not of off on once only onto or other our ours out over own per please quite re
  really s same shall she should so some something such t than thank thanks that the their them then there these they this
  those through to too under until up upon us ve very via was we were what when where whether which while who whom whose
  why will with within would you your yours 的 了 和 是 在 我 请 吗 一 个 の を に は が と で`);

/** Words of a request that say nothing of its subject. */
const fillers = setOf(`able allow api assist assistance available based best certain could give good help information
  interested know like look make many need new particular possible provide related see specific tell thing tool try use want
  way wonder`);

/** Verbs that half of any catalog shares, so that they alone make no match. */
const commonVerbs = setOf(`add change check create delete fetch find generate get list read remove retrieve return run
  search set show update view write`);

const irregular: ReadonlyMap<string, string> = new Map(
  `children:child people:person indices:index matrices:matrix analyses:analysis analyse:analyze analysis:analyze
  sent:send wrote:write written:write ran:run built:build bought:buy sold:sell paid:pay found:find made:make got:get
  took:take taken:take spent:spend spoken:speak drawn:draw hidden:hide chosen:choose colour:color favourite:favorite
  cancelled:cancel catalogue:catalog licence:license centre:center summary:summarize summaries:summarize
  creation:create deletion:delete description:describe subscription:subscribe transcription:transcribe
  transcript:transcribe conversion:convert classification:classify notification:notify verification:verify
  modification:modify financial:finance`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

export const isUnspaced = (word: string): boolean => startsUnspaced.test(word);

export const isStopWord = (word: string): boolean => stopWords.has(word);

/** What the forms of a word have in common. */
export function termOf(word: string): string {
  if (!/^[a-z]+$/.test(word)) return word;
  // The stemmer leaves the plural of an abbreviation with no vowel, such as `pdfs`.
  if (/^[^aeiouys]{2,4}s$/.test(word) && word.length > 3) return word.slice(0, -1);
  return stem(irregular.get(word) ?? word.replace(/(?<=[a-z]{3})is(?=(e[sd]?|ing|ations?)$)/, "iz"));
}

const fillerTerms = new Set([...fillers].map(termOf));
const verbTerms = new Set([...commonVerbs].map(termOf));

export const isFiller = (term: string): boolean => fillerTerms.has(term);

export const isCommonVerb = (term: string): boolean => verbTerms.has(term);

/** The stretches of letters and digits in a text. */
export function runsOf(text: string): string[] {
  return (/[^\0-\x7f]/.test(text) ? text.normalize("NFKC").match(runs) : text.match(asciiRuns)) ?? [];
}

/**
 * The words of one run, in lower case and without accents. `GitHub` gives `git`, `hub` and `github`. Text without
 * spaces gives each character and each pair of neighbours, which needs no dictionary.
 */
export function wordsOf(run: string): string[] {
  if (isUnspaced(run)) {
    const characters = [...run];
    return [...characters, ...characters.slice(1).map((character, index) => characters[index] + character)];
  }
  if (run.length > maxWordLength) return [];
  const plain = run.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  const words = plain.match(parts) ?? [];
  return (words.length > 1 ? [...words, plain] : words).map((word) => word.toLowerCase());
}
