import { setField } from "../value.js";
import { closest, foldCase } from "./closest.js";
import { Kind, kindOf } from "./kinds.js";
import { blank, type Outline } from "./outline.js";
import { maxProblems, type Problem } from "./problem.js";

export type Fields = Record<string, unknown>;

/** Stands for a value that is computed at run time. It passes every check. */
export const computed = Symbol("computed");

/** The state of one pass over one call's arguments. */
export type Review = {
  /** Asking records nothing. */
  allows(repair: string): boolean;
  repairs: string[];
  problems: Problem[];
  /** Keys that the schema allows, and that look like slips for declared ones. */
  doubts?: Problem[];
  /** Set for literal arguments: the maps that may have more keys at run time. */
  openMaps?: Set<unknown>;
};

/** Past this many undeclared keys in one object, the rest are not compared with the declared ones. */
const maxStrangers = 50;

/**
 * Settles containers and keys: makes objects of Scheme's lists, respells keys that are in another case style, and
 * reports the keys that the schema does not know. It copies only what it changes.
 */
export function reshape(outline: Outline, value: unknown, review: Review, path: (string | number)[] = []): unknown {
  if (outline === blank) return value;
  const kind = kindOf(value);
  if (kind === Kind.map) return reshapeMap(outline, value as Fields, review, path);
  if (kind !== Kind.list) return value;
  const list = value as unknown[];
  if ((outline.kinds & (Kind.list | Kind.map)) === Kind.map) {
    if (list.some((pair) => pair === computed || (Array.isArray(pair) && pair[0] === computed))) return computed;
    const map = fromPairs(list);
    return map ? reshapeMap(outline, map, review, path) : list;
  }
  let result = list;
  for (let index = 0; index < list.length; index++) {
    const item = reshapeChild(outline, index, list[index], review, path);
    if (Object.is(item, list[index])) continue;
    if (result === list) result = [...list];
    result[index] = item;
  }
  return result;
}

function reshapeChild(
  outline: Outline,
  step: string | number,
  value: unknown,
  review: Review,
  path: (string | number)[],
) {
  if (typeof value !== "object" || value === null) return value;
  path.push(step);
  const result = reshape(outline.at(step), value, review, path);
  path.pop();
  return result;
}

function fromPairs(list: readonly unknown[]): Fields | undefined {
  const map: Fields = {};
  for (const pair of list) {
    if (!Array.isArray(pair) || pair.length !== 2) return undefined;
    const [key, value]: unknown[] = pair;
    if (typeof key !== "string" || Object.hasOwn(map, key)) return undefined;
    setField(map, key, value);
  }
  return map;
}

function reshapeMap(outline: Outline, given: Fields, review: Review, path: (string | number)[]): Fields {
  let map = given;
  if (outline.names.size > 0) {
    for (const key in given) {
      if (outline.names.has(key)) continue;
      map = settleStrangers(outline, given, review, path);
      break;
    }
  }
  for (const key in map) {
    const value = reshapeChild(outline, key, map[key], review, path);
    if (Object.is(value, map[key])) continue;
    if (map === given) map = { ...given };
    setField(map, key, value);
  }
  if (review.openMaps?.has(given)) review.openMaps.add(map);
  return map;
}

function settleStrangers(outline: Outline, map: Fields, review: Review, path: readonly (string | number)[]): Fields {
  const listed = outline.keys === "listed";
  // Where other keys are welcome, one can only be a mistake for a key that the call cannot do without.
  let unused = [...(listed ? outline.names : outline.required)].filter((name) => !Object.hasOwn(map, name));
  if (unused.length === 0 && !(listed && path.length === 0)) return map;
  const renamed = new Map<string, string>();
  const strangers = Object.keys(map)
    .filter((key) => !outline.names.has(key))
    .slice(0, maxStrangers);
  for (const key of strangers) {
    const folded = foldCase(key);
    const [twin, another] = [...outline.names].filter((name) => foldCase(name) === folded);
    if (twin === undefined || another !== undefined || !unused.includes(twin)) continue;
    if (!review.allows("argument_case")) break;
    renamed.set(key, twin);
    unused = unused.filter((name) => name !== twin);
  }
  for (const key of listed ? strangers : []) {
    if (renamed.has(key) || review.problems.length >= maxProblems) continue;
    const problem: Problem = { kind: "unknown", path: [...path, key], known: unused };
    if (path.length === 0 || outline.closed) review.problems.push(problem);
    else if (isNearMiss(key, unused)) review.doubts?.push(problem);
  }
  if (renamed.size === 0) return map;
  review.repairs.push("argument_case");
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [renamed.get(key) ?? key, value]));
}

/** `line3` beside a declared `line2` is another field, not a slip. */
function isNearMiss(key: string, unused: readonly string[]): boolean {
  const near = closest(key, unused);
  return near !== undefined && near.replace(/\d/g, "") !== key.replace(/\d/g, "");
}
