import type { Fact, Term } from "../abi/flow.js";
import type { Entry } from "../catalog/catalog.js";
import { resultOutline } from "../schema/input.js";
import { Kind } from "../schema/kinds.js";
import { blank, type Outline } from "../schema/outline.js";

/** One thing that a value may be: a part of a tool's result, inside `lists` lists that the script made. */
export type Origin = {
  entry: Entry;
  /** From the result to the part. `0` stands for any item. */
  path: readonly (string | 0)[];
  outline: Outline;
  /** The outline of what holds the part. */
  owner: Outline;
  lists: number;
};

/** Null stands for a value from anywhere else. */
type Origins = readonly (Origin | "number" | null)[];

/** Whether the language has the repair, and it is on. */
export type Allows = (repair: string) => boolean;

/** Past this many, a value counts as unknown, which bounds the work. */
const maxOrigins = 16;
const maxDepth = 64;

export const isPart = (origin: Origins[number]): origin is Origin => typeof origin === "object" && origin !== null;

/**
 * What a whole result stands for when it lacks `step`, in a language that repairs that: the one list that it holds, or
 * an item of that list.
 */
export function reshaped(origin: Origin, step: string | 0, asList: boolean, allows: Allows): Origin {
  const { outline, path, lists } = origin;
  if (lists > 0 || path.length > 0 || (step !== 0 && outline.names.has(step))) return origin;
  const isList = ({ kinds }: Outline): boolean => (kinds & ~Kind.null) === Kind.list;
  const [field, another] = [...outline.names].filter((name) => isList(outline.at(name)));
  const list = isList(outline)
    ? origin
    : field !== undefined && another === undefined
      ? inside(origin, field)
      : undefined;
  if (list === undefined) return origin;
  if (asList) return allows("result_as_list") ? list : origin;
  return list.outline.at(0).names.has(String(step)) && allows("result_as_item") ? inside(list, 0) : origin;
}

function inside(origin: Origin, step: string | 0): Origin {
  return { ...origin, path: [...origin.path, step], outline: origin.outline.at(step), owner: origin.outline };
}

function partOf(whole: Origins[number], step: string | 0, allows: Allows): Origins {
  if (!isPart(whole)) return [null];
  const origin = reshaped(whole, step, step === 0, allows);
  const { outline, lists } = origin;
  if (lists > 0) return [step === 0 ? { ...origin, lists: lists - 1 } : null];
  const isThere = outline === blank || (step === 0 ? outline.kinds & Kind.list : outline.kinds & Kind.map);
  const part = inside(origin, step);
  return [isThere && part.outline.kinds !== 0 ? part : null];
}

/** Follows terms back to the calls that their values come from, whatever the order of the script's statements. */
export function tracer(facts: readonly Fact[], find: (path: readonly string[]) => Entry | undefined, allows: Allows) {
  const bindings = new Map<string, Term[]>();
  for (const fact of facts) {
    if (fact[0] === "set" && !bindings.get(fact[1])?.push(fact[2])) bindings.set(fact[1], [fact[2]]);
  }
  const known = new Map<string, Origins>();

  /** `own` is the variable that the term is bound to: `rows = rows + more` adds only `more` to it. */
  function trace(term: Term, depth = 0, own?: string): Origins {
    if (term === null || depth > maxDepth) return [null];
    const all = (terms: readonly Term[], name?: string): Origins => {
      const origins = [...new Set(terms.flatMap((option) => trace(option, depth + 1, name)))];
      return origins.length > maxOrigins ? [null] : origins;
    };
    switch (term[0]) {
      case "number":
        return ["number"];
      case "var": {
        const [, name] = term;
        if (name === own) return [];
        // While it is being traced, a variable that is defined through itself is unknown.
        if (!known.has(name)) known.set(name, [null]).set(name, all(bindings.get(name) ?? [null], name));
        return known.get(name)!;
      }
      case "call": {
        const entry = find(term[1]);
        return [entry ? { entry, path: [], outline: resultOutline(entry.tool), owner: blank, lists: 0 } : null];
      }
      case "field":
      case "item":
        return trace(term[1], depth + 1).flatMap((origin) => partOf(origin, term[2] ?? 0, allows));
      case "list":
        return trace(term[1], depth + 1).map((item) => (isPart(item) ? { ...item, lists: item.lists + 1 } : null));
      case "any":
        return all(term[1], own);
      default:
        return [null];
    }
  }
  return (term: Term): Origins => trace(term);
}
