import { Kind, kindOf } from "./kinds.js";
import { type Node, nothing } from "./node.js";

type Step = string | number;

type Facts = {
  kinds: number;
  /** Some branch takes a blob as it is. */
  blob: boolean;
  /** Every key that any branch speaks of. */
  names: ReadonlySet<string>;
  /** The keys that every branch requires. */
  required: ReadonlySet<string>;
  /** `listed`: properties are declared. `open`: more are allowed in so many words. `free`: nothing is said. */
  keys: "free" | "listed" | "open";
  /** Other keys are forbidden in so many words. */
  closed: boolean;
  /** Items from this index on share one outline. */
  tupleLength: number;
};

/** All the schemas that may apply at one place in a value, seen as one. It needs no value to choose a branch. */
export type Outline = Facts & { at(step: Step): Outline };

const none: ReadonlySet<string> = new Set();
const silent: Facts = {
  kinds: Kind.any,
  blob: false,
  names: none,
  required: none,
  keys: "free",
  closed: false,
  tupleLength: 0,
};

/** Nothing is known here, or anywhere below. */
export const blank: Outline = { ...silent, at: () => blank };

function outline(facts: Facts, child: (step: Step) => Outline): Outline {
  const children = new Map<Step, Outline>();
  const { names, tupleLength } = facts;
  const at = (step: Step): Outline => {
    // Undeclared keys share one entry, so that a script cannot grow the cache.
    const slot = typeof step === "number" ? Math.min(step, tupleLength) : names.has(step) ? step : -1;
    let found = children.get(slot);
    if (!found) children.set(slot, (found = child(step)));
    return found;
  };
  return { ...facts, at };
}

function pooled(parts: readonly Outline[]): Pick<Facts, "blob" | "names" | "tupleLength"> {
  return {
    blob: parts.some((part) => part.blob),
    names: new Set(parts.flatMap((part) => [...part.names])),
    tupleLength: parts.reduce((longest, part) => Math.max(longest, part.tupleLength), 0),
  };
}

function allOf(outlines: readonly Outline[]): Outline {
  const parts = [...new Set(outlines)].filter((part) => part !== blank);
  if (parts.length < 2) return parts[0] ?? blank;
  const has = (keys: Facts["keys"]) => parts.some((part) => part.keys === keys);
  const facts: Facts = {
    ...pooled(parts),
    kinds: parts.reduce<number>((kinds, part) => kinds & part.kinds, Kind.any),
    required: new Set(parts.flatMap((part) => [...part.required])),
    keys: has("open") ? "open" : has("listed") ? "listed" : "free",
    closed: parts.some((part) => part.closed),
  };
  return outline(facts, (step) => allOf(parts.map((part) => part.at(step))));
}

function anyOf(outlines: readonly Outline[]): Outline {
  const options = [...new Set(outlines)];
  if (options.length < 2) return options[0] ?? blank;
  const maps = options.filter((option) => option.kinds & Kind.map);
  const has = (keys: Facts["keys"]) => maps.some((option) => option.keys === keys);
  const facts: Facts = {
    ...pooled(options),
    kinds: options.reduce((kinds, option) => kinds | option.kinds, 0),
    required: new Set([...(maps[0]?.required ?? none)].filter((key) => maps.every((map) => map.required.has(key)))),
    keys: has("open") ? "open" : has("free") ? "free" : "listed",
    closed: maps.length > 0 && maps.every((map) => map.closed),
  };
  return outline(facts, (step) => {
    const holders =
      typeof step === "number"
        ? options.filter((option) => option.kinds & Kind.list)
        : maps.filter((option) => option.keys !== "listed" || option.names.has(step));
    return anyOf(holders.map((option) => option.at(step)));
  });
}

const outlines = new WeakMap<Node, Outline>();

export function outlineOf(node: Node): Outline {
  let found = outlines.get(node);
  if (found) return found;
  const { rules } = node;
  found = allOf([
    ownOutline(node),
    ...rules.all.map(outlineOf),
    ...rules.unions.map(({ options }) => anyOf(options.map(outlineOf))),
    ...rules.maybe.map((part) => anyOf([outlineOf(part), blank])),
  ]);
  outlines.set(node, found);
  return found;
}

function ownOutline({ rules }: Node): Outline {
  const { properties, patterns, prefix, items, values, blob, side } = rules;
  const extra = rules.extra ?? side.unevaluatedProperties;
  const open = (extra && extra !== nothing) || patterns.length > 0 || side.propertyNames || rules.problem;
  const keys =
    open || values?.some((value) => kindOf(value) === Kind.map) ? "open" : properties.size ? "listed" : "free";
  const kinds = rules.kinds & (values?.reduce<number>((all, value) => all | kindOf(value), 0) ?? Kind.any);
  const names = new Set([...properties.keys(), ...rules.required, ...rules.dependents.map(([key]) => key)]);
  if (kinds === Kind.any && keys === "free" && names.size === 0 && prefix.length === 0 && !items) return blank;
  const closed = extra === nothing;
  const facts: Facts = {
    kinds,
    blob,
    names,
    required: new Set(rules.required),
    keys,
    closed,
    tupleLength: prefix.length,
  };
  return outline(facts, (step) => {
    if (typeof step === "number") return outlineOrBlank(prefix[step] ?? items);
    if (properties.has(step) || patterns.length === 0) return outlineOrBlank(properties.get(step) ?? rules.extra);
    return anyOf([...patterns.map(([, node]) => node), ...(extra ? [extra] : [])].map(outlineOf));
  });
}

const outlineOrBlank = (node: Node | undefined): Outline => (node ? outlineOf(node) : blank);

/** True where a blob must become base64. */
export function wantsText({ kinds, blob }: Outline): boolean {
  return !blob && kinds !== Kind.any && (kinds & Kind.string) !== 0;
}
