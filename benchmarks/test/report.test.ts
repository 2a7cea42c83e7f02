import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { summarize } from "../src/index.js";
import { advice } from "../src/report/advice.js";
import { record, resultsOf } from "./records.js";
import { written } from "./report.js";

test("the CSV has a row for each case, and no formula", async () => {
  const csv = readFileSync((await written())("cases.csv"), "utf8");
  expect(csv.startsWith("\ufeffmodel,arm,assisted,tier,family,variant,trial,passed,")).toBe(true);
  expect(csv.match(/^m,js,true,/gm)).toHaveLength(64);
  expect(csv).toContain(`,"A ""task"", with;\nlines",'=1+1,,\n`);
});

test("names stay text in Markdown", async () => {
  const tables = readFileSync((await written())("tables.md"), "utf8");
  expect(tables).toContain("| m | js | 46/64 | 71.9% (12.0 to 98.0) |");
  expect(tables).not.toMatch(/(?<!\\)<img|amp; \|/);
});

test.each<[Record<string, number>, RegExp]>([
  [{ js: 18, json: 2 }, /^Use js\. It passed 90\.0% .*69\.9% to 97\.2%\), clearly more than json\.$/],
  [{ json: 2, mine: 17, js: 18 }, /^Use js\. .* clearly more than json, but this run cannot tell it from mine\.$/],
  [{ js: 9, json: 10 }, /^No arm is clearly best\. Try json first.* from js\.$/],
  [{ js: 9 }, /^Only js was run/],
  [{ js: 0, json: 0 }, /^No arm passed a task/],
])("the advice after %j passes in 20", (passes, text) => {
  const cases = Object.entries(passes).flatMap(([arm, count]) =>
    Array.from({ length: 20 }, (_, index) => record({ arm, family: `f${index}`, passed: index < count })),
  );
  expect(advice(summarize(resultsOf(cases)))).toEqual([["m", expect.stringMatching(text)]]);
});
