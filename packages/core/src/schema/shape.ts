import type { JsonSchema } from "../tool.js";
import { setField, type Value, type ValueMap } from "../value.js";
import { Kind, kindOf } from "./kinds.js";
import { spell } from "./problem.js";

/** The part of JSON Schema that shapes use. `{}` is a place that was not looked at. */
type Shape = {
  type?: string | string[];
  "x-blob"?: true;
  items?: Shape;
  properties?: Record<string, Shape>;
  /** The keys that were there every time. */
  required?: string[];
  /** For keys that are data, which are never kept. */
  additionalProperties?: Shape;
};

const maxDepth = 8;
/** Of one result, about this many values are looked at. */
const maxValues = 400;
/** From each list or map, spread evenly from first to last. */
const samples = 5;
/** An object with more keys is a map. */
const maxFields = 100;

const unseen: Shape = {};
const scalars: Readonly<Record<number, Shape>> = {
  [Kind.null]: { type: "null" },
  [Kind.boolean]: { type: "boolean" },
  [Kind.integer]: { type: "integer" },
  [Kind.fraction]: { type: "number" },
  [Kind.other]: { type: "number" },
  [Kind.string]: { type: "string" },
  [Kind.binary]: { "x-blob": true },
};

/** The keys and types of a result, from a bounded sample. It holds no value, and no key that looks like data. */
export function shapeOf(value: Value): JsonSchema {
  return sample(value, 0, { left: maxValues });
}

type Budget = { left: number };

function sample(value: Value, depth: number, budget: Budget): Shape {
  budget.left--;
  const scalar = scalars[kindOf(value)];
  if (scalar) return scalar;
  if (depth >= maxDepth || budget.left < 0) return unseen;
  if (Array.isArray(value)) {
    const items = sampleSome(value.length, (index) => value[index], depth, budget);
    return items === unseen ? { type: "array" } : { type: "array", items };
  }
  const map = value as ValueMap;
  const keys = Object.keys(map);
  const valuesOf = (some: string[]) => sampleSome(some.length, (index) => map[some[index] as string], depth, budget);
  const names = keys.length > maxFields ? [] : keys.filter(isFieldName);
  if (keys.length > 0 && (names.length * 3 <= keys.length * 2 || holdsLikeRecords(map, keys))) {
    return { type: "object", additionalProperties: valuesOf(keys) };
  }
  const properties: Record<string, Shape> = {};
  for (const name of names) setField(properties, name, sample(map[name] ?? null, depth + 1, budget));
  const shape: Shape = { type: "object", properties, required: names };
  if (names.length < keys.length) shape.additionalProperties = valuesOf(keys.filter((key) => !isFieldName(key)));
  return shape;
}

function sampleSome(length: number, at: (index: number) => Value | undefined, depth: number, budget: Budget): Shape {
  const count = Math.min(length, samples);
  let shape = unseen;
  for (let step = 0; step < count && (step === 0 || budget.left > 0); step++) {
    const index = step === 0 ? 0 : Math.round((step * (length - 1)) / (count - 1));
    shape = merge(shape, sample(at(index) ?? null, depth + 1, budget));
  }
  return shape;
}

/** Words in some case style, perhaps with a short number after them, as in `line2` and `sha256`. */
const fieldName = /^[_$@]{0,2}[A-Za-z][A-Za-z_-]*(?:\d{1,3}[A-Za-z_]*)?$/;
/** Codes (`AAPL`, `U1`), numbered things (`user_7`, `PROJ-12`), hashes, and the random tails of ids (`cus_NffrFeUfNV`). */
const idLike =
  /^(?!(?:ID|URL|URI)$)[A-Z\d]+$|[-_]\d+$|^(?!sha|md5|base|utf|iso)[A-Za-z]*\d{3}|^[a-f\d]{6,}$|_[a-z]*[A-Z].*[A-Z]/;

function isFieldName(key: string): boolean {
  if (key.length > 40 || !fieldName.test(key)) return false;
  return /^[A-Z]+(?:_[A-Z]+)+$/.test(key) || !idLike.test(key);
}

/** Objects with the same keys, under names such as `alice` and `bob`. */
function holdsLikeRecords(map: ValueMap, keys: readonly string[]): boolean {
  if (keys.length < 2 || !keys.every((key) => kindOf(map[key]) === Kind.map)) return false;
  const [first, ...others] = keys.slice(0, samples).map((key) =>
    Object.keys(map[key] as ValueMap)
      .slice(0, maxFields)
      .join(),
  );
  return first !== "" && others.every((other) => other === first);
}

const typesOf = (shape: Shape): string[] => (typeof shape.type === "string" ? [shape.type] : (shape.type ?? []));
const fieldOf = ({ properties }: Shape, key: string): Shape | undefined =>
  properties && Object.hasOwn(properties, key) ? properties[key] : undefined;

/** A shape that covers both. It is `known` itself if `seen` adds nothing. */
export function mergeShapes(known: JsonSchema, seen: JsonSchema): JsonSchema {
  return merge(known as Shape, seen as Shape);
}

function merge(a: Shape, b: Shape): Shape {
  if (a === b || (b.type === undefined && !b["x-blob"])) return a;
  if (a.type === undefined && !a["x-blob"]) return b;
  const all = new Set([...typesOf(a), ...typesOf(b)]);
  if (all.has("number")) all.delete("integer");
  const types = [...all].sort();
  const shape: Shape = types.length === 0 ? {} : { type: types.length === 1 ? types[0] : types };
  if (a["x-blob"] || b["x-blob"]) shape["x-blob"] = true;
  if (a.items || b.items) shape.items = merge(a.items ?? unseen, b.items ?? unseen);
  if (all.has("object"))
    mergeObjects(
      [a, b].filter((part) => typesOf(part).includes("object")),
      shape,
    );
  const same =
    types.join() === typesOf(a).join() &&
    shape["x-blob"] === a["x-blob"] &&
    shape.items === a.items &&
    shape.additionalProperties === a.additionalProperties &&
    shape.required?.length === a.required?.length &&
    Object.entries(shape.properties ?? {}).every(([key, field]) => field === fieldOf(a, key));
  return same ? a : shape;
}

function mergeObjects(objects: readonly Shape[], into: Shape): void {
  const properties: Record<string, Shape> = {};
  const shape = { properties };
  let rest: Shape | undefined;
  let total = 0;
  for (const object of objects) {
    for (const [key, field] of Object.entries(object.properties ?? {})) {
      setField(properties, key, merge(fieldOf(shape, key) ?? unseen, field));
      total++;
    }
    if (object.additionalProperties) rest = merge(rest ?? unseen, object.additionalProperties);
  }
  const fields = Object.values(properties);
  // Keys that never come twice, over values of one type, are data after all.
  const disjoint = objects.filter((object) => object.required?.length).length === 2 && fields.length === total;
  const scattered = disjoint && total > 2 && fields.every((field) => field.type === fields[0]?.type);
  if (scattered || fields.length > maxFields || objects.some((object) => !object.properties)) {
    into.additionalProperties = fields.reduce(merge, rest ?? unseen);
    return;
  }
  into.properties = properties;
  into.required = (objects[0]?.required ?? []).filter((key) =>
    objects.every((object) => object.required?.includes(key)),
  );
  if (rest) into.additionalProperties = rest;
}

/** How `seen` breaks what a script could rely on from `known`. Nulls, empty lists and new keys are no change. */
export function shapeChange(known: JsonSchema, seen: JsonSchema): string | undefined {
  const changes: string[] = [];
  if (known !== seen) compare(known as Shape, seen as Shape, ["result"], changes);
  if (changes.length === 0) return undefined;
  return changes.slice(0, 3).join("; ") + (changes.length > 3 ? `; and ${changes.length - 3} more` : "");
}

const typeWords: Readonly<Record<string, string>> = {
  boolean: "a boolean",
  integer: "a number",
  number: "a number",
  string: "a string",
  array: "a list",
  object: "an object",
};

function wordsOf(shape: Shape): string[] {
  return [...typesOf(shape).flatMap((type) => typeWords[type] ?? []), ...(shape["x-blob"] ? ["a blob"] : [])];
}

function compare(known: Shape, seen: Shape, path: (string | number)[], changes: string[]): void {
  if (known === seen) return;
  const [before, now] = [wordsOf(known), wordsOf(seen)];
  if (before.length > 0 && now.length > 0 && !now.some((word) => before.includes(word))) {
    changes.push(`${spell(path)} was ${before.join(" or ")} and is now ${now.join(" or ")}`);
    return;
  }
  if (known.items && seen.items) compare(known.items, seen.items, [...path, 0], changes);
  if (!known.properties && !seen.properties && known.additionalProperties && seen.additionalProperties) {
    compare(known.additionalProperties, seen.additionalProperties, [...path, "*"], changes);
  }
  if (!seen.properties) return;
  for (const key of known.required ?? []) {
    const field = fieldOf(seen, key);
    if (field) compare(fieldOf(known, key) ?? unseen, field, [...path, key], changes);
    else changes.push(`${spell([...path, key])} is gone`);
  }
}
