import { Kind } from "./kinds.js";
import { anything, childrenOf, type Node, nothing } from "./node.js";
import { isSafeForKeys, type Pattern } from "./pattern.js";
import { shorten } from "./problem.js";

type Keywords = Record<string, unknown>;

export const uncheckedPattern = (source: string, reason = "as it is malformed or needs backtracking"): string =>
  `the pattern /${shorten(source, 100)}/ was not checked, ${reason}`;

const ambiguous = (keyword: string): Keywords => ({
  unchecked: `\`${keyword}\` was not checked, as it depends on a format or on another part that is not checked`,
});

/**
 * Writes what `nodes[0]` means, whatever its draft or dialect, as one schema in draft 2020-12. `nodes` is all that it
 * reaches. The keywords that are not standard are those of `Validator`.
 */
export function translate(nodes: readonly Node[], patternOf: (source: string) => Pattern | undefined): Keywords {
  const isReadKey = (source: string) => patternOf(source) !== undefined && isSafeForKeys(source);
  const isLoose = ({ rules: { problem, pattern, patterns }, raw }: Node) =>
    (problem ?? raw.format) !== undefined ||
    raw.readOnly === true ||
    (pattern !== undefined && !patternOf(pattern)) ||
    patterns.some(([source]) => !isReadKey(source));
  const parents = new Map(nodes.map((node) => [node, [] as Node[]]));
  for (const node of nodes) for (const child of childrenOf(node)) parents.get(child)!.push(node);
  // These let through more than their author meant, so to fit one must never count against a value.
  const loose = new Set(nodes.filter(isLoose));
  for (const node of loose) for (const parent of parents.get(node)!) loose.add(parent);

  const indexes = new Map(nodes.map((node, index) => [node, index]));
  const defined = new Set<Node>();
  const refer = (node: Node): Keywords => {
    defined.add(node);
    return { allOf: [{ visit: true }, { $ref: `#/$defs/${indexes.get(node)}` }] };
  };
  const link = (node: Node): Keywords | boolean => {
    if (node === anything || node === nothing) return node === anything;
    return node.name !== undefined || parents.get(node)!.length > 1 ? refer(node) : keywords(node);
  };
  const linkAll = (entries: Iterable<[string, Node]>) =>
    Object.fromEntries(Array.from(entries, ([key, node]) => [key, link(node)]));

  function keywords(node: Node): Keywords {
    const { rules } = node;
    const { not, if: condition, then, else: otherwise, ...side } = rules.side;
    const schema: Keywords = linkAll(Object.entries(side));
    for (const bound of ["minProperties", "maxProperties", "minContains", "maxContains"] as const)
      if (rules.bounds?.[bound] !== undefined) schema[bound] = rules.bounds[bound];
    const all = rules.all.map(link);
    if (rules.kinds !== Kind.any || rules.values || rules.bounds || rules.mediaType !== undefined)
      schema.admits = indexes.get(node);
    if (rules.unique) schema.distinct = true;
    if (rules.pattern !== undefined) schema.matches = rules.pattern;
    if (rules.properties.size > 0) schema.properties = linkAll(rules.properties);
    if (rules.required.length > 0) schema.required = rules.required;
    if (rules.extra) schema.additionalProperties = link(rules.extra);
    if (rules.prefix.length > 0) schema.prefixItems = rules.prefix.map(link);
    if (rules.items) schema.items = link(rules.items);
    for (const dependent of rules.dependents) all.push({ dependentSchemas: linkAll([dependent]) });
    if (rules.patterns.length > 0) {
      const patterns = rules.patterns.map(([source, part]) =>
        isReadKey(source) ? [source, link(part)] : ["^(?:)", { unchecked: uncheckedPattern(source) }],
      );
      schema.patternProperties = Object.fromEntries(patterns);
    }
    // A broken part may have been meant for any key or item, so none counts as unevaluated.
    if (rules.problem) all.push({ unchecked: rules.problem, additionalProperties: true, items: true });

    for (const { options, exclusive } of rules.unions) {
      if (!exclusive || !options.some((option) => loose.has(option)))
        all.push({ [exclusive ? "oneOf" : "anyOf"]: options.map(link) });
      else all.push({ if: { oneOf: options.map(refer) }, else: requiring({ anyOf: options.map(refer) }, "oneOf") });
    }
    if (not) all.push(loose.has(not) ? { if: { not: link(not) }, else: ambiguous("not") } : { not: link(not) });
    if (condition && loose.has(condition)) {
      const [yes, no] = [then ?? anything, otherwise ?? anything].map((part) => part === anything || refer(part));
      all.push(conditional(link(condition), { if: yes, else: requiring(no, "if") }, no));
    } else if (condition) all.push(conditional(link(condition), link(then ?? anything), link(otherwise ?? anything)));
    if (side.contains && loose.has(side.contains) && schema.maxContains !== undefined) {
      all.push(ambiguous("maxContains"));
      delete schema.maxContains;
    }
    if (all.length > 0) schema.allOf = all;
    return rules.nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
  }

  const allOf = [link(nodes[0]!)];
  const $defs: Keywords = {};
  for (const node of defined) $defs[indexes.get(node)!] = keywords(node);
  return { allOf, $defs };
}

// oxlint-disable-next-line unicorn/no-thenable
const conditional = (test: unknown, then: unknown, otherwise: unknown) => ({ if: test, then, else: otherwise });

/** Passes what fits `schema`, and only then says that `keyword` was not checked. */
const requiring = (schema: unknown, keyword: string): Keywords => conditional(schema, ambiguous(keyword), false);
