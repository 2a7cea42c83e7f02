import type { Ajv2020, ErrorObject, KeywordCxt, ValidateFunction } from "ajv/dist/2020.js";
import { lazyModule } from "../timing.js";
import { type Awaitable, isMap } from "../value.js";
import { unjudgedKeywords } from "./judge.js";
import { Kind } from "./kinds.js";
import { anything, childrenOf, type Node, nothing, reachable } from "./node.js";
import { compilePattern, loadPatterns, maxTextLength, type Pattern, patternsReady } from "./pattern.js";
import { type Problem, shorten } from "./problem.js";
import { admits, complaint } from "./scalars.js";

type Keywords = Record<string, unknown>;
type Test = (value: unknown) => boolean;

type Library = Pick<typeof import("ajv/dist/2020.js"), "Ajv2020" | "_">;

const ajv = lazyModule(() => import("ajv/dist/2020.js"));
let library: Library | undefined;

/** Branches that share a recursive definition can take exponential time, so visits to definitions are rationed. */
const freeVisits = 10_000;
const visitsPerValue = 50;

/** The last word on whether a value fits a schema. */
export class Validator {
  readonly #patterns = new Map<string, Pattern | undefined>();
  readonly #validate: ValidateFunction | undefined;
  /** Set if the host forbids `eval`, and the schema has keywords that the judge does not know: says which. */
  readonly shortfall: string | undefined;
  /** What `accepts` could not check of its last value. */
  readonly skipped = new Set<string>();
  #visitsLeft = 0;

  /** A promise only while a library is still to be loaded. */
  static of(root: Node): Awaitable<Validator> {
    const nodes = [...reachable(root)];
    const needsPatterns = nodes.some(({ rules }) => rules.pattern !== undefined || rules.patterns.length > 0);
    if (library && (patternsReady() || !needsPatterns)) return new Validator(library, root, nodes);
    return Promise.all([ajv(), needsPatterns && loadPatterns()]).then(
      ([loaded]) => new Validator((library = loaded), root, nodes),
    );
  }

  private constructor(loaded: Library, root: Node, nodes: readonly Node[]) {
    try {
      this.#validate = this.#compiler(loaded).compile(this.#translate(root, nodes));
    } catch (error) {
      // Too deep for the compiler, or a page that forbids `eval`. The judge's checks still hold.
      const skipped = error instanceof EvalError ? [...new Set(nodes.flatMap(unjudgedKeywords))] : [];
      if (skipped.length > 0) this.shortfall = `${skipped.join(", ")} cannot be checked where eval is forbidden`;
      else if (!(error instanceof EvalError)) this.shortfall = "the schema is too deep to be checked in full";
    }
  }

  /** Undefined if it cannot tell. */
  accepts(value: unknown): boolean | undefined {
    if (this.skipped.size > 0) this.skipped.clear();
    const verdict =
      this.#attempt(value, freeVisits) ?? this.#attempt(value, freeVisits + visitsPerValue * sizeOf(value));
    if (this.shortfall) this.skipped.add(this.shortfall);
    else if (verdict === undefined && this.#validate)
      this.skipped.add("the schema is too intricate to be checked in full");
    return verdict;
  }

  /** Why `accepts` has just refused `value`. */
  problem(value: unknown): Problem {
    const errors = this.#validate?.errors ?? [];
    // The last error is the outermost. Unless it is that too many branches fit, an earlier one says more.
    const last = errors.at(-1);
    const error = (!last?.params.passingSchemas && errors.findLast(({ keyword }) => !vague.has(keyword))) || last;
    return error ? problemOf(error, value) : { kind: "other", path: [], text: "do not fit the schema" };
  }

  readonly matches = (source: string, text: string): boolean => {
    const pattern = this.#pattern(source);
    if (pattern && text.length <= maxTextLength) return pattern(text);
    const reason = pattern ? `on text of over ${maxTextLength} characters` : "as it is malformed or needs backtracking";
    this.skipped.add(`the pattern /${shorten(source, 100)}/ was not checked, ${reason}`);
    return true;
  };

  #attempt(value: unknown, visits: number): boolean | undefined {
    this.#visitsLeft = visits;
    try {
      return this.#validate?.(value);
    } catch {
      return undefined;
    }
  }

  #pattern(source: string): Pattern | undefined {
    if (!this.#patterns.has(source)) this.#patterns.set(source, compilePattern(source));
    return this.#patterns.get(source);
  }

  /** An instance keeps all that it compiles, so each schema has its own, which goes when the schema does. */
  #compiler({ Ajv2020, _ }: Library): Ajv2020 {
    // ajv tells patterns apart by their text.
    const matcher = (source: string) => ({
      test: (text: string) => this.matches(source, text),
      toString: () => source,
    });
    const regExp = Object.assign(matcher, { code: "pattern" });
    const ajv = new Ajv2020({
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      inlineRefs: false,
      ownProperties: true,
      multipleOfPrecision: 6,
      code: { regExp, optimize: false },
    });
    for (const keyword of ["visit", "admits", "distinct"]) {
      const code = (context: KeywordCxt) =>
        context.pass(_`${context.gen.scopeValue("keyword", { ref: context.schema })}(${context.data})`);
      ajv.addKeyword({ keyword, before: "$ref", code });
    }
    return ajv;
  }

  /** One schema in draft 2020-12, which holds only what `root` reaches. */
  #translate(root: Node, nodes: readonly Node[]): Keywords {
    const seen = new Set([root]);
    const shared = new Map<Node, number>();
    for (const child of nodes.flatMap(childrenOf)) {
      if ((seen.has(child) || child.name !== undefined) && !shared.has(child)) shared.set(child, shared.size);
      seen.add(child);
    }
    const link = (node: Node): Keywords | boolean => {
      if (node === anything || node === nothing) return node === anything;
      return shared.has(node) ? { $ref: `#/$defs/${shared.get(node)}` } : this.#keywords(node, link);
    };
    const visit: Test = () => {
      if (--this.#visitsLeft < 0) throw new RangeError("too many visits");
      return true;
    };
    const $defs = Object.fromEntries([...shared].map(([node, id]) => [id, { visit, ...this.#keywords(node, link) }]));
    return { $defs, allOf: [link(root)] };
  }

  #keywords(node: Node, link: (node: Node) => Keywords | boolean): Keywords {
    const { rules } = node;
    const { side } = rules;
    const linkAll = (entries: Iterable<[string, Node]>) =>
      Object.fromEntries([...entries].map(([k, n]) => [k, link(n)]));
    const schema: Keywords = { ...rules.bounds };
    // In place of `type` and `enum`, which know nothing of blobs and long integers.
    if (rules.kinds !== Kind.any || rules.values || rules.bounds || rules.mediaType !== undefined) {
      schema.admits = ((value) =>
        admits(rules, value) &&
        ((typeof value !== "object" && typeof value !== "bigint") || !complaint(rules, value))) satisfies Test;
    }
    // In place of `uniqueItems`, which takes quadratic time.
    if (rules.unique) schema.distinct = distinct;
    if (rules.pattern !== undefined) schema.pattern = rules.pattern;
    if (rules.properties.size > 0) schema.properties = linkAll(rules.properties);
    if (rules.required.length > 0) schema.required = rules.required;
    const patterns = rules.patterns.filter(([pattern]) => this.#pattern(pattern));
    if (patterns.length > 0) schema.patternProperties = linkAll(patterns);
    if (rules.extra && patterns.length === rules.patterns.length) schema.additionalProperties = link(rules.extra);
    if (rules.prefix.length > 0) schema.prefixItems = rules.prefix.map(link);
    if (rules.items) schema.items = link(rules.items);
    const all = [
      ...rules.all.map(link),
      ...rules.unions.map(({ options, exclusive }) => ({
        [exclusive && options.every((option) => this.#isExact(option)) ? "oneOf" : "anyOf"]: options.map(link),
      })),
      // A pattern that cannot be read passes every key, and is tried only so that it is reported.
      ...rules.patterns.flatMap(([pattern]) => (this.#pattern(pattern) ? [] : { propertyNames: { pattern } })),
      ...rules.dependents.map((dependent) => ({ dependentSchemas: linkAll([dependent]) })),
    ];
    if (all.length > 0) schema.allOf = all;
    for (const [keyword, part] of Object.entries(side)) {
      const decisive = keyword.startsWith("unevaluated")
        ? node
        : keyword === "not" || keyword === "if"
          ? part
          : anything;
      if (this.#isExact(decisive)) schema[keyword] = link(part);
    }
    if (side.contains && !this.#isExact(side.contains)) delete schema.maxContains;
    return rules.nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
  }

  /** False if some part is checked more loosely than it was meant. To fit such a schema must never count against a value. */
  #isExact(root: Node): boolean {
    let count = 0;
    for (const { rules, raw } of reachable(root)) {
      const patterns = [rules.pattern, ...rules.patterns.map(([pattern]) => pattern)];
      if (++count > 100 || rules.problem || raw.format !== undefined || raw.readOnly === true) return false;
      if (patterns.some((pattern) => pattern !== undefined && !this.#pattern(pattern))) return false;
    }
    return true;
  }
}

function sizeOf(value: unknown): number {
  const parts: unknown[] = Array.isArray(value) ? value : isMap(value) ? Object.values(value) : [];
  return parts.reduce<number>((size, part) => size + sizeOf(part), 1);
}

function fingerprint(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  if (!isMap(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => JSON.stringify(key) + fingerprint(value[key]))
    .join()}}`;
}

const distinct: Test = (value) => !Array.isArray(value) || new Set(value.map(fingerprint)).size === value.length;

const vague: ReadonlySet<string> = new Set(["anyOf", "oneOf", "if", "type", "admits"]);

const phrases: Readonly<Record<string, string>> = {
  distinct: "must not hold the same item twice",
  not: "must not have this form",
  oneOf: "must fit exactly one of the allowed forms",
  anyOf: "must fit one of the allowed forms",
  admits: "must have another type or value here",
  "false schema": "is not allowed here",
};

function problemOf({ keyword, instancePath, params, message }: ErrorObject, value: unknown): Problem {
  const path: (string | number)[] = [];
  for (const segment of instancePath.split("/").slice(1)) {
    const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
    path.push(Array.isArray(value) ? Number(key) : key);
    value = (value as Keywords | undefined)?.[key];
  }
  if (keyword === "required") return { kind: "missing", path: [...path, String(params.missingProperty)] };
  const stranger: unknown = params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName;
  if (typeof stranger === "string") return { kind: "unknown", path: [...path, stranger], known: [] };
  return { kind: "other", path, text: phrases[keyword] ?? shorten(message ?? "", 150).replace("NOT", "not") };
}
