import type { Task } from "../task.js";
import { isRecord } from "./state.js";

type Question = Pick<Task, "prompt" | "answer" | "ordered" | "rivals">;
type Scalar = string | number | boolean;

const isScalar = (value: unknown): value is Scalar => ["string", "number", "boolean"].includes(typeof value);
const close = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.max(Number.isInteger(b) ? 0 : Math.abs(b), 1);

const numeral = String.raw`(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?!\w)`;

export const numbersIn = (text: string): number[] =>
  (text.match(new RegExp(numeral, "g")) ?? []).map((digits) => Number(digits.replaceAll(",", "")));

/** Finds `value` as a whole word, in any case. */
export function wholeWord(value: Scalar): RegExp {
  const word = String(value).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}]|[\\p{L}\\p{N}]\\.)${word}(?!\\.?[\\p{L}\\p{N}])`, "iu");
}

/** The end of a text that denies what comes next, such as "not on the ". */
const denial =
  /(?:\b(?:not|never|no longer|neither|nor|rather than|instead of)|n['’]t)(?: (?:an?|at|be|been|called|currently|for|from|have|in|named|of|on|the|to|use|using|yet))* ["'`*$]*$/i;

/** The matches that the text states, without those that it denies. */
export const stated = (text: string, pattern: RegExp): RegExpExecArray[] =>
  [...text.matchAll(new RegExp(pattern, `${pattern.flags.replace("g", "")}g`))].filter(
    ({ index }) => !denial.test(text.slice(Math.max(0, index - 60), index)),
  );

/** Where the text first states `value`; -1 if it does not. */
function position(text: string, value: Scalar): number {
  // A task can have hundreds of rivals, and a pattern with Unicode classes takes milliseconds to compile.
  if (!text.toLowerCase().includes(String(value).toLowerCase())) return -1;
  return stated(text, wholeWord(value))[0]?.index ?? -1;
}

/** Where numbers stand that only explain another: in brackets, in a date, or as in "across 3 pages". */
const asides = [
  /\([^()]*\)|\d{4}-\d\d-\d\d/g,
  new RegExp(
    String.raw`\b(?:across|after|among|at|for|from|in|on|out of|over|with) (?:all |the |[a-z]+ #?)?\$?${numeral}`,
    "gi",
  ),
];

/** The number that a text gives as its answer: one that opens it alone, or else the last that is no aside. */
function numberGiven(text: string, ignored: readonly number[]): number | undefined {
  const opening = new RegExp(String.raw`^[\s*$]*(${numeral})\**(?:\.\s|[;\n]|\s[-–—]\s(?!\d))`).exec(text);
  const isList = /^\W*1\.\s[^]*\s2\.\s/.test(text);
  if (opening && !isList) return numbersIn(opening[1]!)[0];
  const candidates = (part: string) =>
    stated(part, new RegExp(numeral))
      .flatMap(([digits]) => numbersIn(digits))
      .filter((number) => !ignored.includes(number));
  const main = asides.reduce((part, aside) => {
    const shorter = part.replace(aside, " ");
    return candidates(shorter).length > 0 ? shorter : part;
  }, text);
  const hedges = new RegExp(String.raw`${numeral},? or (?:maybe )?\$?${numeral}`, "i").test(main);
  return hedges ? undefined : candidates(main).at(-1);
}

/** Text that is JSON counts as that value, and a wrapper around one thing counts as the thing. */
function unwrap(given: unknown, expected: unknown): unknown {
  if (typeof given === "string") {
    if (typeof expected === "string" && given.trim() === expected) return expected;
    const text = given
      .trim()
      .replace(/^Answer:\s*/, "")
      .replace(/^```\w*\n([^]*?)\n?```$/, "$1");
    try {
      const parsed: unknown = JSON.parse(text);
      return typeof parsed === "object" ? unwrap(parsed, expected) : text;
    } catch {
      return text;
    }
  }
  if (isRecord(given) ? isRecord(expected) : !Array.isArray(given) || Array.isArray(expected)) return given;
  const inside = Object.values(given as object);
  return inside.length === 1 ? unwrap(inside[0], expected) : given;
}

export function sameValue(given: unknown, expected: unknown, ordered = true): boolean {
  if (Array.isArray(expected)) {
    if (!Array.isArray(given) || given.length !== expected.length) return false;
    if (ordered) return expected.every((item, index) => sameValue(given[index], item));
    return pairsUp(expected, given, (wanted, item) => sameValue(item, wanted));
  }
  if (isRecord(expected)) {
    const keys = Object.keys(expected);
    if (!isRecord(given) || Object.keys(given).length !== keys.length) return false;
    return keys.every((key) => sameValue(given[key], expected[key]));
  }
  if (typeof expected === "number" && typeof given === "number") return close(given, expected);
  if (!isScalar(given) || !isScalar(expected)) return given === expected;
  return String(given).trim().toLowerCase() === String(expected).trim().toLowerCase();
}

/** Those of `wanted` that cannot have an item of their own. It backtracks, because one item may suit several. */
export function unpaired<A, B>(wanted: readonly A[], items: readonly B[], fits: (a: A, b: B) => boolean): A[] {
  const owners = new Map<number, A>();
  const place = (one: A, seen: Set<number>): boolean =>
    items.some((item, index) => {
      if (seen.has(index) || !fits(one, item)) return false;
      seen.add(index);
      if (owners.has(index) && !place(owners.get(index)!, seen)) return false;
      owners.set(index, one);
      return true;
    });
  return wanted.filter((one) => !place(one, new Set()));
}

export const pairsUp = <A, B>(wanted: readonly A[], items: readonly B[], fits: (a: A, b: B) => boolean): boolean =>
  unpaired(wanted, items, fits).length === 0;

function proseMatches(whole: string, { prompt, answer, ordered, rivals = [] }: Question): boolean {
  const text = whole.split(/\banswer(?: is\b:?|:)/i).at(-1)!;
  if (rivals.some((rival) => position(text, rival) >= 0 && prompt.search(wholeWord(rival)) < 0)) return false;
  if (typeof answer === "number") {
    const known = numbersIn(prompt).filter((number) => number !== answer);
    const given = numberGiven(text, known);
    return given !== undefined && close(given, answer);
  }
  if (typeof answer === "boolean") {
    const words = stated(text, /\b(?:true|yes|false|no)\b/gi);
    return words.length > 0 && words.every(([word]) => /true|yes/i.test(word) === answer);
  }
  const wanted: unknown[] = Array.isArray(answer) ? answer : [answer];
  if (wanted.length === 0 || !wanted.every((item) => isScalar(item) && item !== "")) return false;
  const places = wanted.map((item) => position(text, item as Scalar));
  return places.every((place, index) => place >= 0 && (!ordered || index === 0 || place > places[index - 1]!));
}

/** One rule for every arm, whether the answer is a script's value or a model's sentence. */
export function answerMatches(given: unknown, question: Question): boolean {
  const value = unwrap(given, question.answer);
  if (sameValue(value, question.answer, question.ordered ?? false)) return true;
  return typeof value === "string" && proseMatches(value, question);
}
