import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compareResults, everydaySuite, readResults, regrade, summarize } from "../src/index.js";
import { groupBy } from "../src/lists.js";
import { caseKey } from "../src/records/records.js";
import { toSvg } from "../src/report/chart.js";
import { tierTable, withInterval } from "../src/report/tables.js";

const doc = (name: string) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
const records = (name: string) => readResults(fileURLToPath(new URL(`../results/${name}`, import.meta.url)));
const row = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
const figuresOf = (cell) => [
  `${cell.passed}/${cell.total}`,
  withInterval(cell),
  ...(cell.wrongWrites === null ? [] : [cell.wrongWrites]),
  cell.tokensIn.toFixed(0),
  cell.tokensOut.toFixed(0),
  cell.turns.toFixed(1),
];
const points = (share: number) => (share * 100).toFixed(1);
const gapOf = ({ difference, low, high }) => `${points(difference)} (${points(low)} to ${points(high)})`;

const study = await regrade(await records("everyday"), everydaySuite);
const direct = await regrade(await records("everyday-direct"), everydaySuite);
const bfcl = await records("bfcl");
const page = doc("choosing-a-language.md");

test.each([
  ["the study", study, 5],
  ["the direct loop", direct, 1],
  ["BFCL", bfcl, 2],
])("in %s, a model ran the same test families in every arm, each once, on the page's build", (_, results, count) => {
  for (const cases of groupBy(results.cases, ({ model }) => model).values()) {
    const familiesOf = ({ name }) => cases.flatMap(({ arm, family }) => (arm === name ? family : [])).sort();
    const families = [...new Set(cases.map(({ family }) => family))].sort();
    expect(results.arms.map(familiesOf)).toEqual(Array(count).fill(families));
  }
  expect(new Set(results.cases.map(({ split }) => split))).toEqual(new Set(["test"]));
  expect(summarize(results).cells.filter(({ faults }) => faults > 0)).toEqual([]);
  for (const { build } of results.arms) expect(page).toContain(`Commit \`${build.split("+")[1]}\``);
});

test("the study's tables and chart are what its records give under today's grading", () => {
  const { cells } = summarize(study);
  for (const cell of cells)
    for (const text of [page, doc("../README.md")])
      expect(text).toContain(row([cell.model, `\`${cell.arm}\``, ...figuresOf(cell)]));
  const { head, rows } = tierTable(cells.filter(({ model }) => model === cells[0].model));
  for (const [at, tier] of [...head.entries()].slice(2))
    expect(page).toContain(row([`\`${tier}\``, ...rows.map((each) => each[at])]));
  expect(doc("languages.svg")).toBe(toSvg({ cells }));
});

test("the page's paired differences are those of the records", () => {
  const pairs = groupBy(summarize(study).differences, ({ a, b }) => `\`${a}\` − \`${b}\``);
  expect(pairs.size).toBe(10);
  for (const [name, byModel] of pairs) {
    const figures = byModel.flatMap((pair) => [gapOf(pair), pair.p < 0.001 ? "<0.001" : pair.p.toFixed(3)]);
    expect(page).toContain(row([name, ...figures]));
  }
});

test("the loops are compared on the same tasks", () => {
  const shared = new Set(direct.cases.map(caseKey));
  const rehearsed = { ...study, cases: study.cases.filter((record) => shared.has(caseKey(record))) };
  for (const results of [rehearsed, direct]) {
    const name = results.settings.loop ?? "rehearse";
    expect(page).toContain(row([`\`${name}\``, ...figuresOf(summarize(results).cells[0])]));
  }
  expect(page).toContain(gapOf(compareResults(direct, study).differences[0]));
});

test("BFCL's records give the page's figures, and hold none of its text", () => {
  const { cells, differences } = summarize(bfcl);
  for (const cell of cells) expect(page).toContain(row([`\`${cell.arm}\``, ...figuresOf(cell)]));
  expect(page).toContain(gapOf(differences[0]));
  // Ids, classes and the names of repairs have no spaces.
  expect(JSON.stringify([bfcl.cases, bfcl.prefixes])).not.toContain(" ");
});
