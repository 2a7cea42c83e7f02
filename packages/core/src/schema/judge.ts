import { isMap, setField } from "../value.js";
import { namesAgree } from "./closest.js";
import { Kind, kindOf, sameValue } from "./kinds.js";
import { type Node, nothing, type Rules } from "./node.js";
import { maxProblems, type Problem, quote, samePath, shorten } from "./problem.js";
import { computed, type Fields, type Review } from "./reshape.js";
import { admits, complaint, respell } from "./scalars.js";

/** The value after `repairs`. The paths of `problems` start at that value. */
type Verdict = { value: unknown; problems: Problem[]; repairs: string[] };

type Mismatch = Extract<Problem, { kind: "mismatch" }>;

/**
 * Repairs values, and says in plain words what is wrong with the rest. It knows only the common keywords, so it may
 * pass what the validator refuses, but never the other way round. Without `matches`, patterns pass.
 */
export function judge(root: Node, args: unknown, review: Review, matches?: Matcher): unknown {
  const verdict = new Judge(review, matches).verdict(root, args);
  review.problems.push(...verdict.problems);
  review.repairs.push(...verdict.repairs);
  return verdict.value;
}

type Matcher = (pattern: string, text: string) => boolean;

class Judge {
  readonly #review: Review;
  readonly #matches: Matcher | undefined;
  /** Keeps branches that share a definition from judging the same value again, which would be exponential. */
  readonly #known = new Map<Node, Map<unknown, Verdict>>();
  #strict: Judge | undefined;

  constructor(review: Review, matches: Matcher | undefined) {
    this.#review = review;
    this.#matches = matches;
  }

  verdict(node: Node, value: unknown): Verdict {
    const { rules } = node;
    if (rules.all.length === 0 && rules.unions.length === 0) return this.#judge(rules, value);
    let known = this.#known.get(node);
    if (!known) this.#known.set(node, (known = new Map()));
    let verdict = known.get(value);
    if (!verdict) known.set(value, (verdict = this.#judge(rules, value)));
    return verdict;
  }

  #judge(rules: Rules, value: unknown): Verdict {
    const verdict: Verdict = { value, problems: [], repairs: [] };
    if (value === computed || (value === null && rules.nullable)) return verdict;
    if (!this.#judgeType(rules, verdict)) return verdict;
    const kind = kindOf(verdict.value);
    if (kind === Kind.map) this.#judgeMap(rules, verdict);
    else if (kind === Kind.list) this.#judgeList(rules, verdict);
    for (const part of rules.all) verdict.value = absorb(verdict, this.verdict(part, verdict.value));
    for (const { options } of rules.unions) verdict.value = absorb(verdict, this.#choose(options, verdict.value));
    const text = complaint(rules, verdict.value) ?? this.#patternComplaint(rules, verdict.value);
    if (text !== undefined) verdict.problems.push({ kind: "other", path: [], text });
    return verdict;
  }

  #patternComplaint({ pattern }: Rules, value: unknown): string | undefined {
    if (pattern === undefined || typeof value !== "string" || this.#matches?.(pattern, value) !== false)
      return undefined;
    return `must match /${shorten(pattern, 100)}/, not ${quote(value)}`;
  }

  #judgeType(rules: Rules, verdict: Verdict): boolean {
    const { value } = verdict;
    if (admits(rules, value)) return true;
    // A literal list or map may hold computed parts, which could make it equal to an allowed one.
    const kind = kindOf(value) & (Kind.list | Kind.map) & rules.kinds;
    if (this.#review.openMaps && rules.values?.some((allowed) => kindOf(allowed) === kind)) return true;
    const respelt = respell(rules, value);
    if (respelt !== undefined && admits(rules, respelt) && this.#review.allows("coerce_argument")) {
      verdict.value = respelt;
      verdict.repairs.push("coerce_argument");
      return true;
    }
    const kinds = rules.values ? 0 : rules.blob ? Kind.binary : rules.types;
    verdict.problems.push({ kind: "mismatch", path: [], kinds, values: rules.values ?? [], got: value });
    return false;
  }

  #judgeMap(rules: Rules, verdict: Verdict): void {
    const given = verdict.value as Fields;
    const { openMaps } = this.#review;
    let map = given;
    for (const key of Object.keys(given)) {
      if (verdict.problems.length >= maxProblems) break;
      const declared = rules.properties.get(key);
      const node = declared ?? (rules.patterns.length === 0 ? rules.extra : undefined);
      if (!node) continue;
      if (!declared && node === nothing) {
        const known = [...rules.properties.keys()].filter((name) => !Object.hasOwn(given, name));
        verdict.problems.push({ kind: "unknown", path: [key], known });
        continue;
      }
      const field = this.#unwrapped(node, key, given[key]);
      const needless = declared && given[key] === null && field.problems.length > 0 && !rules.required.includes(key);
      if (needless && this.#review.allows("null_argument")) {
        if (map === given) map = { ...given };
        delete map[key];
        if (!verdict.repairs.includes("null_argument")) verdict.repairs.push("null_argument");
      } else if (!Object.is(absorb(verdict, field, key), given[key])) {
        if (map === given) map = { ...given };
        setField(map, key, field.value);
      }
    }
    verdict.value = map;
    if (openMaps?.has(given)) openMaps.add(map);
    else
      for (const key of rules.required)
        if (!Object.hasOwn(map, key)) verdict.problems.push({ kind: "missing", path: [key] });
  }

  /** A result with one field may stand where that field is wanted, if their names agree: `{ tag: { tag: "x" } }`. */
  #unwrapped(node: Node, key: string, value: unknown): Verdict {
    const whole = this.verdict(node, value);
    const [problem] = whole.problems;
    if (problem?.kind !== "mismatch" || problem.path.length > 0 || !isMap(value)) return whole;
    const [only, another] = Object.keys(value);
    if (only === undefined || another !== undefined || !namesAgree(key, only)) return whole;
    const inner = this.verdict(node, value[only]);
    const fits = inner.problems.length === 0 && this.#review.allows("wrapped_argument");
    return fits ? { ...inner, repairs: [...inner.repairs, "wrapped_argument"] } : whole;
  }

  #judgeList(rules: Rules, verdict: Verdict): void {
    const given = verdict.value as unknown[];
    let list = given;
    for (let index = 0; index < given.length && verdict.problems.length < maxProblems; index++) {
      const node = rules.prefix[index] ?? rules.items;
      if (!node) break;
      const item = absorb(verdict, this.verdict(node, given[index]), index);
      if (Object.is(item, given[index])) continue;
      if (list === given) list = [...given];
      list[index] = item;
    }
    verdict.value = list;
  }

  #choose(options: readonly Node[], value: unknown): Verdict {
    const verdicts = options.map((option) => this.verdict(option, value));
    const passed = verdicts.filter((verdict) => verdict.problems.length === 0);
    const [first] = passed;
    if (!first) return { value, problems: likeliestProblems(verdicts), repairs: [] };
    if (passed.every((verdict) => Object.is(verdict.value, first.value) || sameValue(verdict.value, first.value)))
      return first;
    // Which of them holds may depend on the computed parts.
    if (this.#review.openMaps) return { value: computed, problems: [], repairs: [] };
    const untouched = passed.find((verdict) => verdict.repairs.length === 0);
    if (untouched) return untouched;
    // The repairs disagree, so there is no one meaning.
    const strict = (this.#strict ??= new Judge({ ...this.#review, allows: () => false }, this.#matches));
    return strict.#choose(options, value);
  }
}

/** Adds the findings about a part, which lies at `step` if it has one, and returns that part's value. */
function absorb(whole: Verdict, part: Verdict, step?: string | number): unknown {
  for (const repair of part.repairs) if (!whole.repairs.includes(repair)) whole.repairs.push(repair);
  for (const problem of part.problems) {
    if (whole.problems.length >= maxProblems) break;
    whole.problems.push(step === undefined ? problem : { ...problem, path: [step, ...problem.path] });
  }
  return part.value;
}

/** A wrong type rules a branch out most firmly, then a wrong tag such as `kind: "circle"`. */
function weight(problem: Problem): number {
  if (problem.kind !== "mismatch") return 1;
  return problem.path.length === 0 ? 10_000 : problem.path.length === 1 && problem.values.length === 1 ? 100 : 1;
}

/** The problems of the branch that was most likely meant, widened by what its rivals would have taken. */
function likeliestProblems(verdicts: readonly Verdict[]): Problem[] {
  const ranked = verdicts
    .map(({ problems }) => ({ problems, score: problems.reduce((sum, problem) => sum + weight(problem), 0) }))
    .sort((a, b) => a.score - b.score);
  const [best] = ranked;
  if (!best) return [];
  const tier = (score: number) => (score >= 10_000 ? 2 : score >= 100 ? 1 : 0);
  const rivals = ranked.filter(({ score }) => tier(score) === tier(best.score));
  for (const problem of best.problems) {
    if (problem.kind !== "mismatch" || weight(problem) === 1) continue;
    const alike = rivals
      .flatMap(({ problems }) => problems)
      .filter((other): other is Mismatch => other.kind === "mismatch" && samePath(other.path, problem.path));
    const kinds = alike.reduce((all, other) => all | other.kinds, 0);
    return [{ ...problem, kinds, values: [...new Set(alike.flatMap((other) => other.values))] }];
  }
  const lacking = rivals.flatMap(({ problems: [only, more] }) =>
    only?.kind === "missing" && only.path.length === 1 && !more ? [String(only.path[0]), ...(only.others ?? [])] : [],
  );
  const [key, ...others] = new Set(lacking);
  return key === undefined ? best.problems : [{ kind: "missing", path: [key], others }];
}
