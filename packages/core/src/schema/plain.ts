// Most tools' schemas only give types, bounds and required fields. Those are checked here, because the validation library
// would add its load to a cold start, and about a tenth to the benchmark's "sequential call".
import { Kind, kindOf } from "./kinds.js";
import { type Node, reachable } from "./node.js";
import { admits, complaint } from "./scalars.js";

export function isPlain(root: Node): boolean {
  for (const { rules } of reachable(root)) {
    const { all, unions, patterns, dependents, side, bounds, problem, pattern } = rules;
    if ([all, unions, patterns, dependents, Object.keys(side)].some(({ length }) => length > 0)) return false;
    if (rules.unique || (problem ?? pattern ?? bounds?.minProperties ?? bounds?.maxProperties) !== undefined)
      return false;
  }
  return true;
}

/** For a schema that `isPlain`. */
export function fitsPlain(node: Node | undefined, value: unknown): boolean {
  if (node === undefined || (value === null && node.rules.nullable)) return true;
  const { rules } = node;
  if (!admits(rules, value) || complaint(rules, value) !== undefined) return false;
  if (Array.isArray(value)) return value.every((item, index) => fitsPlain(rules.prefix[index] ?? rules.items, item));
  if (kindOf(value) !== Kind.map) return true;
  const map = value as Record<string, unknown>;
  for (const key of Object.keys(map)) if (!fitsPlain(rules.properties.get(key) ?? rules.extra, map[key])) return false;
  return rules.required.every((key) => Object.hasOwn(map, key));
}
