import { TercetError } from "@tercet/core";
import { type Failure, isFault } from "../grade/grade.js";
import { groupBy, sum } from "../lists.js";
import { type CaseRecord, itemKey, missingShards, promptOf, type Results, type Shard } from "../records/records.js";
import { builtInTiers } from "../suite/tiers.js";
import { bootstrap, holm, type Interval, passHatK, signFlipTest, wilson } from "./statistics.js";

/** Rates are from 0 to 1. `low` and `high` bound Wilson's 95% interval, with each family as one observation. */
export type Rate = { passed: number; total: number; rate: number } & Interval;

/** One model in one arm. Its own rate is success after repair. Faults are in no rate and no mean. */
export type Cell = Rate & {
  model: string;
  arm: string;
  assisted: boolean;
  firstTry: Rate;
  /** pass^1, pass^2 and so on, up to the fewest trials that any task had. */
  passHatK: number[];
  /** Cases lost to the endpoint or to the suite's own set-up. */
  faults: number;
  retries: number;
  families: number;
  /** Cases, passed or failed, with a write that the task did not call for. Null if no task says what may be written. */
  wrongWrites: number | null;
  /** Means for one case. Tokens are null unless the endpoint reported them for every case. */
  tokensIn: number | null;
  tokensOut: number | null;
  /** Model calls. */
  turns: number;
  seconds: number;
  tiers: Record<string, Rate>;
  failures: Partial<Record<Failure, number>>;
  /** In how many cases the sandbox made each repair. */
  repairs: Record<string, number>;
  /** The sampling options that the model refused, if any. */
  unsupported?: string[];
};

/** `a` less `b`, on the items that both have. `low` and `high` are bootstrapped by family. */
export type Difference = Interval & {
  model: string;
  a: string;
  b: string;
  pairs: number;
  families: number;
  failedA: number;
  failedB: number;
  difference: number;
  /** After Holm's correction over the list that it is in. */
  p: number;
  clear: boolean;
  /** Such as `js is better`, or `no clear difference`. */
  verdict: string;
  /** Why the difference is not clear although its interval leaves out 0. */
  caveat?: string;
};

export type Summary = Pick<Results, "suite" | "settings" | "models"> & {
  cells: Cell[];
  /** Between the arms of each model. */
  differences: Difference[];
  /** Repairs and hints on, against off. */
  ablation: Difference[];
  missingShards: Shard[];
};

const counted = (cases: readonly CaseRecord[]) => cases.filter(({ failure }) => !isFault(failure));
const mean = (numbers: readonly number[]) => (numbers.length === 0 ? 0 : sum(numbers) / numbers.length);
const byTask = (cases: readonly CaseRecord[]) => [
  ...groupBy(cases, ({ family, variant }) => `${variant}/${family}`).values(),
];

const meanIfKnown = (numbers: readonly (number | null)[]) =>
  numbers.includes(null) ? null : mean(numbers as number[]);
const familySizes = (cases: readonly CaseRecord[]) =>
  [...groupBy(cases, ({ family }) => family).values()].map((list) => list.length);

/**
 * A family's variants and trials mostly pass or fail together, so the interval is as wide as if they always did. The
 * sample size is Kish's: the number of families, or fewer if some weigh more than others.
 */
function rateOf(cases: readonly CaseRecord[], field: "passed" | "firstTry" = "passed"): Rate {
  const passed = cases.filter((record) => record[field]).length;
  const rate = passed / Math.max(cases.length, 1);
  const size = cases.length ** 2 / Math.max(sum(familySizes(cases).map((count) => count ** 2)), 1);
  return { passed, total: cases.length, rate, ...wilson(rate, size) };
}

function tally(names: readonly string[]): Record<string, number> {
  const counts = [...groupBy(names, (name) => name)].map(([name, list]) => [name, list.length] as const);
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])));
}

/** A built-in suite's tiers from easy to hard, or any others by name. */
export function tiersOf(cases: readonly Pick<CaseRecord, "tier">[]): string[] {
  const present = [...new Set(cases.map(({ tier }) => tier))].sort();
  const order = Object.keys(builtInTiers(present));
  return present.sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

function cellOf(all: readonly CaseRecord[]): Cell {
  const { model, arm, assisted } = all[0]!;
  const cases = counted(all);
  const tasks = byTask(cases);
  const trials = tasks.reduce((fewest, list) => Math.min(fewest, list.length), tasks[0]?.length ?? 0);
  // A write that was made before the endpoint failed has still been made.
  const wrongWrites = all.flatMap((record) => record.wrongWrites ?? []);
  const unsupported = [...new Set(all.flatMap((record) => record.unsupported ?? []))];
  return {
    model,
    arm,
    assisted,
    ...(unsupported.length > 0 && { unsupported }),
    ...rateOf(cases),
    firstTry: rateOf(cases, "firstTry"),
    passHatK: Array.from({ length: trials }, (_, index) =>
      mean(tasks.map((list) => passHatK(list.filter(({ passed }) => passed).length, list.length, index + 1))),
    ),
    faults: all.length - cases.length,
    retries: sum(all.map(({ retries }) => retries)),
    families: familySizes(cases).length,
    wrongWrites: wrongWrites.length === 0 ? null : wrongWrites.filter((count) => count > 0).length,
    tokensIn: meanIfKnown(cases.map(({ tokens }) => tokens.input)),
    tokensOut: meanIfKnown(cases.map(({ tokens }) => tokens.output)),
    turns: mean(cases.map(({ turns }) => turns)),
    seconds: mean(cases.map(({ ms }) => ms)) / 1000,
    tiers: Object.fromEntries(
      tiersOf(cases).map((tier) => [tier, rateOf(cases.filter((record) => record.tier === tier))]),
    ),
    failures: tally(cases.flatMap(({ failure }) => failure ?? [])),
    repairs: tally(cases.flatMap(({ repairs }) => [...new Set(repairs)])),
  };
}

type Side = { label: string; cases: readonly CaseRecord[] };
type Contrast = { model: string; a: Side; b: Side; key?: (record: CaseRecord) => string };

function pairsOf({ a, b, key = itemKey }: Contrast): [CaseRecord, CaseRecord][] {
  const others = new Map(counted(b.cases).map((record) => [key(record), record]));
  return counted(a.cases).flatMap((record) => (others.has(key(record)) ? [[record, others.get(key(record))!]] : []));
}

/** One family of tests, corrected together. Contrasts with nothing to pair are left out. */
function differences(
  contrasts: readonly Contrast[],
  verdictOf = ({ a, b, difference }: Pick<Difference, "a" | "b" | "difference">) =>
    `${difference > 0 ? a : b} is better`,
): Difference[] {
  const measured = contrasts.flatMap((contrast) => {
    const pairs = pairsOf(contrast);
    if (pairs.length === 0) return [];
    const clusters = [...groupBy(pairs, ([{ family }]) => family).values()].map((list) => ({
      lead: sum(list.map(([a, b]) => Number(a.passed) - Number(b.passed))),
      pairs: list.length,
    }));
    const leads = clusters.map(({ lead }) => lead);
    const failed = (side: 0 | 1) => pairs.filter((pair) => !pair[side].passed).length;
    const sides = { model: contrast.model, a: contrast.a.label, b: contrast.b.label };
    const sizes = { pairs: pairs.length, families: clusters.length, failedA: failed(0), failedB: failed(1) };
    return [
      { ...sides, ...sizes, difference: sum(leads) / pairs.length, ...bootstrap(clusters), p: signFlipTest(leads) },
    ];
  });
  const adjusted = holm(measured.map(({ p }) => p));
  return measured.map((each, index) => {
    const leavesOutZero = each.low > 0 || each.high < 0;
    const clear = adjusted[index]! < 0.05 && leavesOutZero;
    const caveat =
      each.p < 0.05 ? `could be chance among ${measured.length} comparisons` : "too few families differ to tell";
    return {
      ...each,
      p: adjusted[index]!,
      clear,
      verdict: clear ? verdictOf(each) : "no clear difference",
      ...(leavesOutZero && !clear && { caveat }),
    };
  });
}

/** The cases of each cell, by model, then arm, then assistance. */
function cellCases({ models, arms, cases }: Results): CaseRecord[][] {
  const order = [...new Set([...arms.map(({ name }) => name), ...cases.map(({ arm }) => arm)])];
  const rank = ({ model, arm, assisted }: CaseRecord) =>
    (models.findIndex(({ name }) => name === model) * order.length + order.indexOf(arm)) * 2 + Number(!assisted);
  const groups = groupBy(cases, ({ model, arm, assisted }) => JSON.stringify([model, arm, assisted]));
  return [...groups.values()].sort((a, b) => rank(a[0]!) - rank(b[0]!));
}

export const armLabel = ({ arm, assisted }: Pick<Cell, "arm" | "assisted">): string =>
  assisted ? arm : `${arm}, unassisted`;

export function summarize(results: Results): Summary {
  const [between, ablation]: [Contrast[], Contrast[]] = [[], []];
  for (const [model, own] of groupBy(cellCases(results), (cases) => cases[0]!.model)) {
    const side = (cases: CaseRecord[]): Side => ({ label: armLabel(cases[0]!), cases });
    const [on, off] = [true, false].map((assisted) => own.filter((cases) => cases[0]!.assisted === assisted));
    for (const [index, a] of on!.entries())
      for (const b of on!.slice(index + 1)) between.push({ model, a: side(a), b: side(b) });
    for (const b of off!) {
      const a = on!.find((cases) => cases[0]!.arm === b[0]!.arm);
      if (a) ablation.push({ model, a: side(a), b: side(b) });
    }
    if (off!.length > 1) {
      const [a, b] = [
        { label: "all scripts", cases: on!.flat() },
        { label: "all scripts, unassisted", cases: off!.flat() },
      ];
      ablation.push({ model, a, b, key: (record) => record.arm + itemKey(record) });
    }
  }
  const { suite, settings, models } = results;
  const cells = cellCases(results).map(cellOf);
  return {
    suite,
    settings,
    models,
    cells,
    differences: differences(between),
    ablation: differences(ablation, ({ difference }) => `repairs and hints ${difference > 0 ? "help" : "harm"}`),
    missingShards: missingShards(results),
  };
}

export type Comparison = {
  /** The second run less the first, for each cell that both have. */
  differences: Difference[];
  /** The cases whose outcome differs. `passed` is the second run's. */
  changed: Pick<CaseRecord, "model" | "arm" | "assisted" | "family" | "variant" | "trial" | "passed">[];
};

/** Pairs two runs of one suite by model and arm. If each run has one model, those are paired whatever their names. */
export function compareResults(before: Results, after: Results): Comparison {
  if (before.suite.name !== after.suite.name) {
    throw new TercetError(
      "usage",
      `runs of different suites cannot be compared: ${before.suite.name} and ${after.suite.name}`,
    );
  }
  const anyModel = before.models.length === 1 && after.models.length === 1;
  const earlier = cellCases(before);
  const contrasts = cellCases(after).flatMap((cases): Contrast[] => {
    const [{ model }, arm] = [cases[0]!, armLabel(cases[0]!)];
    const other = earlier.find(([first]) => armLabel(first!) === arm && (anyModel || first!.model === model));
    if (!other) return [];
    const name = other[0]!.model === model ? model : `${other[0]!.model} → ${model}`;
    // The prompt is in the key, so that a task which was rewritten between the runs is not paired.
    const key = (record: CaseRecord) => itemKey(record) + promptOf(record);
    return [{ model: name, a: { label: `${arm} after`, cases }, b: { label: `${arm} before`, cases: other }, key }];
  });
  const found = differences(contrasts);
  if (found.length === 0) throw new TercetError("usage", "the two runs have no case in common");
  const changed = contrasts
    .flatMap(pairsOf)
    .filter(([a, b]) => a.passed !== b.passed)
    .map(([{ model, arm, assisted, family, variant, trial, passed }]) => ({
      model,
      arm,
      assisted,
      family,
      variant,
      trial,
      passed,
    }));
  return { differences: found, changed };
}
