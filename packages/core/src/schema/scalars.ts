import { BlobHandle } from "../value.js";
import { Kind, kindOf, sameValue } from "./kinds.js";
import type { Bound, Rules } from "./node.js";
import { quote, shorten } from "./problem.js";

/** Whether `type`, `enum` and `const` let a value pass. */
export function admits(rules: Rules, value: unknown): boolean {
  if ((rules.kinds & kindOf(value)) === 0) return false;
  const { values } = rules;
  if (!values || values.includes(value)) return true;
  return typeof value !== "string" && values.some((allowed) => sameValue(allowed, value));
}

/** The same value as another type, where nothing is lost: `"007"` and `1.10` have no other spelling. */
export function respell(rules: Rules, value: unknown): unknown {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  if (typeof value === "boolean") return rules.values && String(value);
  if (typeof value !== "string" || value.length > 30) return undefined;
  if (/^(true|false)$/i.test(value)) return value.length === 4;
  if (!/^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)) return undefined;
  const digits = value.includes(".") ? value.replace(/\.?0*$/, "") : value;
  const number = Number(digits);
  if (digits.includes(".")) return String(number) === digits ? number : undefined;
  if (Number.isSafeInteger(number)) return digits === "-0" ? undefined : number;
  const long = BigInt(digits);
  return long >= -(2n ** 63n) && long < 2n ** 64n ? long : undefined;
}

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

type Check = [Bound, holds: (size: number, bound: number) => boolean, wanted: (bound: number) => string];

const numberChecks: readonly Check[] = [
  ["minimum", (size, bound) => size >= bound, (bound) => `be at least ${bound}`],
  ["maximum", (size, bound) => size <= bound, (bound) => `be at most ${bound}`],
  ["exclusiveMinimum", (size, bound) => size > bound, (bound) => `be more than ${bound}`],
  ["exclusiveMaximum", (size, bound) => size < bound, (bound) => `be less than ${bound}`],
];
const lengthChecks = (least: Bound, most: Bound, noun: string): readonly Check[] => [
  [least, (size, bound) => size >= bound, (bound) => `have at least ${count(bound, noun)}`],
  [most, (size, bound) => size <= bound, (bound) => `have at most ${count(bound, noun)}`],
];
const stringChecks = lengthChecks("minLength", "maxLength", "character");
const listChecks = lengthChecks("minItems", "maxItems", "item");

function codePoints(text: string): number {
  let length = 0;
  for (let index = 0; index < text.length; index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1) length++;
  return length;
}

function outOfBounds(rules: Rules, checks: readonly Check[], size: number, shown: unknown = size): string | undefined {
  for (const [keyword, holds, wanted] of checks) {
    const bound = rules.bounds?.[keyword];
    if (bound !== undefined && !holds(size, bound)) return `must ${wanted(bound)}, not ${quote(shown)}`;
  }
  return undefined;
}

/** Allows for the rounding of decimals, which grows with the quotient: 12345678.91 is a multiple of 0.01. */
function isMultiple(value: number | bigint, step: number): boolean {
  if (typeof value === "bigint" && Number.isInteger(step)) return value % BigInt(step) === 0n;
  const quotient = Number(value) / step;
  return (
    Math.abs(quotient - Math.round(quotient)) <= (Number.isInteger(step) ? 0 : 1e-6 + Math.abs(quotient) / 2 ** 51)
  );
}

const essence = (mediaType: string): string => mediaType.replace(/;.*/s, "").trim().toLowerCase();

function mediaTypeFits(wanted: string, given: string): boolean {
  const type = essence(given);
  return wanted
    .split(",")
    .map(essence)
    .some((range) => {
      if (range === "*/*" || range === "application/octet-stream" || type === "application/octet-stream") return true;
      return range.endsWith("/*") ? type.startsWith(range.slice(0, -1)) : type === range;
    });
}

/** What is wrong with the size or media type of a value that `admits` passed, as the rest of a sentence. */
export function complaint(rules: Rules, value: unknown): string | undefined {
  if (
    rules.mediaType !== undefined &&
    value instanceof BlobHandle &&
    !mediaTypeFits(rules.mediaType, value.mediaType)
  ) {
    return `must be a blob of ${shorten(rules.mediaType, 100)}, not ${quote(value)}`;
  }
  if (!rules.bounds) return undefined;
  if (typeof value === "string") return outOfBounds(rules, stringChecks, codePoints(value));
  if (Array.isArray(value)) return outOfBounds(rules, listChecks, value.length);
  if (typeof value !== "bigint" && !(kindOf(value) & Kind.number)) return undefined;
  const step = rules.bounds.multipleOf;
  if (step !== undefined && !isMultiple(value as number | bigint, step)) return `must be multiple of ${step}`;
  // A long integer is rounded as the schema's bound was, so it may meet an exclusive bound that it is truly within.
  return outOfBounds(rules, typeof value === "bigint" ? numberChecks.slice(0, 2) : numberChecks, Number(value), value);
}
