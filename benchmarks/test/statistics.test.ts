import { describe, expect, test } from "vitest";
import { type CaseRecord, compareResults, summarize, toText } from "../src/index.js";
import { bootstrap, holm, passHatK, signFlipTest, wilson } from "../src/stats/statistics.js";
import { record, resultsOf } from "./records.js";

describe("formulas", () => {
  // Newcombe's worked examples (Statistics in Medicine 17, 1998).
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ])("Wilson's interval of %i in %i", (passed, total, low, high) => {
    expect(wilson(passed / total, total)).toEqual({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
  });

  test("pass^k is C(passed, k) / C(trials, k)", () => {
    expect([1, 2, 3, 4].map((k) => passHatK(3, 4, k))).toEqual([0.75, 0.5, 0.25, 0]);
  });

  test("the sign-flip test is McNemar's on single items, and weighs whole families", () => {
    expect(signFlipTest([...Array(9).fill(1), -1, 0, 0])).toBeCloseTo(22 / 1024, 12);
    expect(signFlipTest([8, 8])).toBe(0.5);
    expect(signFlipTest([0, 0])).toBe(1);
  });

  test("Holm's correction keeps the order, and never falls", () => {
    expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9]);
  });

  test("the bootstrap is wider when the wins sit in few families", () => {
    const spread = bootstrap(Array.from({ length: 20 }, (_, index) => ({ lead: 1 + (index % 2) * 2, pairs: 8 })));
    const lumped = bootstrap(Array.from({ length: 20 }, (_, index) => ({ lead: index < 5 ? 8 : 0, pairs: 8 })));
    expect(spread.low).toBeGreaterThan(0.18);
    expect(spread.high).toBeLessThan(0.32);
    expect(lumped.high - lumped.low).toBeGreaterThan(0.3);
  });
});

/** `families` families of `variants` cases, of which those in the first `passing` families pass. */
const cases = (families: number, variants: number, passing: number, fields: Partial<CaseRecord> = {}) =>
  Array.from({ length: families * variants }, (_, index) =>
    record({
      family: `f${index % families}`,
      variant: Math.floor(index / families),
      passed: index % families < passing,
      ...fields,
    }),
  );

describe("summaries", () => {
  test("a lead in many families is clear", () => {
    const summary = summarize(resultsOf([...cases(20, 2, 15), ...cases(20, 2, 5, { arm: "json" })]));
    expect(summary.cells).toMatchObject([
      { arm: "js", passed: 30, total: 40 },
      { arm: "json", passed: 10, total: 40 },
    ]);
    expect(summary.differences).toMatchObject([{ difference: 0.5, pairs: 40, families: 20, verdict: "js is better" }]);
  });

  test("the same lead from two families is no clear difference", () => {
    const summary = summarize(resultsOf([...cases(4, 10, 3), ...cases(4, 10, 1, { arm: "json" })]));
    expect(summary.differences).toMatchObject([{ difference: 0.5, clear: false }]);
    expect(toText(summary)).toContain("no clear difference");
  });

  test("faults are in no rate and no pair", () => {
    const lost = record({ family: "f0", passed: false, failure: "endpoint" });
    const { cells, differences } = summarize(
      resultsOf([lost, ...cases(3, 1, 3).slice(1), ...cases(3, 1, 0, { arm: "json" })]),
    );
    expect(cells[0]).toMatchObject({ passed: 2, total: 2, faults: 1, failures: {} });
    expect(differences[0]!.pairs).toBe(2);
  });

  test("trials give pass^k, and do not narrow the interval", () => {
    const [cell] = summarize(resultsOf([...cases(4, 1, 4), ...cases(4, 1, 2, { trial: 1 })])).cells;
    expect(cell).toMatchObject({ rate: 0.75, passHatK: [0.75, 0.5], ...wilson(0.75, 4) });
  });

  test("variants do not narrow the interval, and one large family widens it", () => {
    const cellOf = (list: CaseRecord[]) => summarize(resultsOf(list)).cells[0]!;
    expect(cellOf(cases(30, 4, 12))).toMatchObject({ total: 120, families: 30, ...wilson(0.4, 30) });
    const lopsided = cellOf([...cases(1, 6, 1, { family: "large" }), ...cases(6, 1, 0)]);
    expect(lopsided).toMatchObject(wilson(0.5, 144 / 42));
  });

  test("an interval that leaves out 0 with no clear verdict comes with the reason", () => {
    const reasons = (...others: string[]) => {
      const rest = others.flatMap((arm) => cases(12, 1, arm === "few" ? 7 : 6, { arm }));
      return summarize(resultsOf([...cases(12, 1, 12), ...rest])).differences.map(({ caveat }) => caveat);
    };
    expect(reasons("few")).toEqual(["too few families differ to tell"]);
    expect(reasons("six")).toEqual([undefined]);
    expect(reasons("six", "more")[0]).toBe("could be chance among 3 comparisons");
  });

  test("wrong writes count whether the case passed or not, and tokens that were not reported are unknown", () => {
    const tokens = { input: null, output: null, cached: null };
    const own = [record({ wrongWrites: 2 }), record({ variant: 1, wrongWrites: 1, passed: false, tokens })];
    const summary = summarize(resultsOf([...own, record({ variant: 2, wrongWrites: 0 }), record({ arm: "mine" })]));
    expect(summary.cells).toMatchObject([
      { wrongWrites: 2, tokensIn: null, tokensOut: null },
      { arm: "mine", wrongWrites: null, tokensIn: 10 },
    ]);
    expect(toText(summary)).toMatch(/ 2 +unknown +unknown +1\.0 /);
  });

  test("the ablation pairs each arm with itself, and pools the script arms", () => {
    const arms = (["js", "scheme"] as const).flatMap((arm) => [
      ...cases(12, 1, 6, { arm }),
      ...cases(12, 1, 3, { arm, assisted: false }),
    ]);
    const summary = summarize(resultsOf(arms));
    expect(summary.ablation.map(({ a, failedA, failedB }) => [a, failedA, failedB])).toEqual([
      ["js", 6, 9],
      ["scheme", 6, 9],
      ["all scripts", 12, 18],
    ]);
    expect(toText(summary)).toContain("12 against 18 (-33.3%)");
  });

  test("a comparison lists what changed, and pairs no task that was rewritten", () => {
    const after = cases(3, 1, 3, { model: "new" });
    after[2]!.transcript = [{ role: "user", content: "Another prompt" }];
    const { differences, changed } = compareResults(resultsOf(cases(3, 1, 1)), resultsOf(after));
    expect(differences).toMatchObject([{ model: "m → new", pairs: 2, difference: 0.5, clear: false }]);
    expect(changed).toMatchObject([{ family: "f1", passed: true }]);
    expect(() => compareResults(resultsOf(cases(1, 1, 1)), resultsOf(cases(1, 1, 1, { arm: "json" })))).toThrow(
      "no case in common",
    );
  });
});
