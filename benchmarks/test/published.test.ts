import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { everydaySuite, readResults, regrade, summarize } from "../src/index.js";
import { toSvg } from "../src/report/chart.js";
import { tierTable, withInterval } from "../src/report/tables.js";

const doc = (name: string) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
const records = async (name: string) =>
  regrade(await readResults(fileURLToPath(new URL(`../results/${name}`, import.meta.url))), everydaySuite);
const row = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
const figuresOf = (cell) => [
  `${cell.passed}/${cell.total}`,
  withInterval(cell),
  cell.wrongWrites,
  cell.tokensIn.toFixed(0),
  cell.tokensOut.toFixed(0),
  cell.turns.toFixed(1),
];

const study = await records("everyday");
const page = doc("choosing-a-language.md");

test("every arm of the study ran the same test families, each once, on one build", () => {
  const familiesOf = ({ name }) => study.cases.flatMap(({ arm, family }) => (arm === name ? family : [])).sort();
  const families = [...new Set(study.cases.map(({ family }) => family))].sort();
  expect(study.arms.map(familiesOf)).toEqual(Array(5).fill(families));
  expect(new Set(study.cases.map(({ split }) => split))).toEqual(new Set(["test"]));
  const [build, another] = new Set(study.arms.map((arm) => arm.build.split("+")[1]));
  expect([page.includes(`\`${build}\``), another]).toEqual([true, undefined]);
});

test("the published tables and chart are what the records give under today's grading", () => {
  const { cells } = summarize(study);
  for (const cell of cells) {
    expect(cell.faults).toBe(0);
    for (const text of [page, doc("../README.md")])
      expect(text).toContain(row([`\`${cell.arm}\``, ...figuresOf(cell)]));
  }
  const { head, rows } = tierTable(cells);
  for (const [at, tier] of [...head.entries()].slice(2))
    expect(page).toContain(row([`\`${tier}\``, ...rows.map((each) => each[at])]));
  expect(doc("languages.svg")).toBe(toSvg({ cells }));
});
