import { BlobHandle, isMap } from "../value.js";
import { closest, namesAgree } from "./closest.js";
import { Kind } from "./kinds.js";

export type Path = readonly (string | number)[];

/** One thing that is wrong at `path` in a call's arguments. */
export type Problem = { path: Path } &
  /** Any one of `others`, which lie beside it, would do as well. */
  (
    | { kind: "missing"; others?: readonly string[] }
    /** `known` holds the declared keys that the call has not used. */
    | { kind: "unknown"; known: readonly string[] }
    /** A value of one of `kinds`, or one of `values`, was wanted. */
    | { kind: "mismatch"; kinds: number; values: readonly unknown[]; got: unknown }
    | { kind: "other"; text: string }
  );

/** No more are collected, so that a long list of wrong items costs little. */
export const maxProblems = 20;
const maxShown = 8;

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}

export function quote(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value, 40));
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof BlobHandle) return `a blob of ${shorten(value.mediaType, 60)}`;
  return value instanceof Uint8Array ? "bytes" : Array.isArray(value) ? "a list" : "an object";
}

export function spell(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === "number") return `[${step}]`;
    if (/^[\p{L}\p{N}_$@-]{1,60}$/u.test(step)) return index === 0 ? step : `.${step}`;
    return index === 0 ? quote(step) : `[${quote(step)}]`;
  });
  return (steps.length > 10 ? [...steps.slice(0, 4), "…", ...steps.slice(-4)] : steps).join("") || "the arguments";
}

function series(items: readonly string[], word: string): string {
  if (items.length > 12) return `${items.slice(0, 10).join(", ")} ${word} ${items.length - 10} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

const kindWords: readonly [number, string][] = [
  [Kind.string, "a string"],
  [Kind.binary, "a blob"],
  [Kind.number, "a number"],
  [Kind.integer, "an integer"],
  [Kind.boolean, "a boolean"],
  [Kind.list, "a list"],
  [Kind.map, "an object"],
  [Kind.null, "null"],
];

function mismatch(kinds: number, values: readonly unknown[], got: unknown): string {
  const wanted = [...new Set(values.map(quote))];
  for (const [mask, word] of kindWords) {
    if ((kinds & mask) !== mask) continue;
    wanted.push(word);
    kinds &= ~mask;
  }
  if (wanted.length === 0) return "is not allowed";
  const near =
    typeof got === "string"
      ? closest(
          got,
          values.filter((value) => typeof value === "string"),
        )
      : undefined;
  return `must be ${series(wanted, "or")}, not ${quote(got)}${near === undefined ? "" : ` (did you mean ${quote(near)}?)`}`;
}

/** For a whole record that stands where one of its fields was wanted. */
function fieldToPass(got: unknown, path: Path): string {
  const keys = isMap(got) ? Object.keys(got) : [];
  const alike = keys.filter((key) => namesAgree(key, String(path.at(-1))));
  const choices = (alike.length > 0 ? alike : keys).map((key) => spell([key]));
  return choices.length === 0 ? "" : ` (pass its field ${series(choices, "or")})`;
}

function sentence(problem: Problem): string {
  const { path } = problem;
  const noun = path.length === 1 ? "argument" : "field";
  switch (problem.kind) {
    case "missing": {
      const others = (problem.others ?? []).map((key) => spell([...path.slice(0, -1), key]));
      return `missing ${noun} ${series([spell(path), ...others], "or")}`;
    }
    case "unknown": {
      const near = closest(String(path.at(-1)), problem.known);
      const choices = (near === undefined ? problem.known : [near]).map((key) => spell([key]));
      return `unknown ${noun} ${spell(path)}${choices.length > 0 ? ` (did you mean ${series(choices, "or")}?)` : ""}`;
    }
    case "mismatch":
      return `${spell(path)} ${mismatch(problem.kinds, problem.values, problem.got)}${fieldToPass(problem.got, path)}`;
    case "other":
      return `${spell(path)} ${problem.text}`;
  }
}

export const samePath = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);
export const startsWith = (path: Path, start: Path): boolean => start.every((step, index) => step === path[index]);

/** One sentence for each place that is wrong. */
export function sentences(problems: readonly Problem[]): string[] {
  const distinct = problems.filter(
    (problem, index) => problems.findIndex((p) => samePath(p.path, problem.path)) === index,
  );
  const shown = distinct.slice(0, maxShown).map(sentence);
  return distinct.length > maxShown ? [...shown, "and more"] : shown;
}
