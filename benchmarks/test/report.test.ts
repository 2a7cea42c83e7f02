import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { writeReports } from "../src/index.js";
import { record, resultsOf } from "./records.js";
import { folderWith } from "./support.js";

const markup = `</script><img src=x onerror="document.title='ran'"><!-- &amp; | *x*`;

const results = resultsOf([
  ...Array.from({ length: 60 }, (_, variant) => record({ variant, passed: variant < 45 })),
  ...Array.from({ length: 4 }, (_, variant) => record({ variant, family: "g", tier: "chain", passed: variant < 1 })),
  record({
    model: markup,
    family: markup,
    tier: markup,
    passed: false,
    failure: "syntax",
    reason: markup,
    repairs: [markup],
    evidence: { answer: "=1+1", calls: [], changes: {} },
    transcript: [
      { role: "user", content: 'A "task", with;\nlines' },
      { role: "assistant", content: markup, reasoning: "A thought" },
    ],
  }),
]);

async function written() {
  const folder = folderWith();
  await writeReports(folder, results);
  return (name: string) => join(folder, name);
}

test("the CSV has a row for each case, and no formula", async () => {
  const csv = readFileSync((await written())("cases.csv"), "utf8");
  expect(csv.startsWith("\ufeffmodel,arm,assisted,tier,family,variant,trial,passed,")).toBe(true);
  expect(csv.match(/^m,js,true,/gm)).toHaveLength(64);
  expect(csv).toContain(`,"A ""task"", with;\nlines",'=1+1\n`);
});

test("names stay text in Markdown", async () => {
  const tables = readFileSync((await written())("tables.md"), "utf8");
  expect(tables).toContain("| m | js | 46/64 | 71.9% (12.2 to 97.9) |");
  expect(tables).not.toMatch(/(?<!\\)<img|amp; \|/);
});

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

describe("the report in Chromium", () => {
  if (!executablePath) return test("in a browser", ({ skip }) => skip("chromium is not on PATH"));
  let browser: Browser;
  beforeAll(async () => void (browser = await chromium.launch({ executablePath, timeout: 0 })));
  afterAll(() => browser?.close());

  /** Fails the test on any error in the page, and on any request but its own. */
  async function open(name = "report.html", width = 1200) {
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const [url, unwanted] = [pathToFileURL((await written())(name)).href, [] as string[]];
    page.setDefaultTimeout(0);
    page.on("pageerror", (error) => unwanted.push(error.message));
    page.on("console", (message) => unwanted.push(message.text()));
    page.on("request", (request) => request.url() !== url && unwanted.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(unwanted).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  test("draws each rate to scale, inside its interval", async () => {
    const row = (await open()).locator("svg g").first();
    const [bar, interval] = [
      (await row.locator("rect").first().boundingBox())!,
      (await row.locator("path").boundingBox())!,
    ];
    const scale = bar.width / (46 / 64);
    expect((interval.x - bar.x) / scale).toBeCloseTo(0.122, 1.5);
    expect((interval.x + interval.width - bar.x) / scale).toBeCloseTo(0.979, 1.5);
  });

  test("a figure leads to its cases, and a case to its transcript", async () => {
    const page = await open();
    expect(await page.locator(".case").count()).toBe(50);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await page.locator(".case").count()).toBe(65);
    await page.getByRole("button", { name: "1/4" }).click();
    expect(await page.getByRole("status").textContent()).toBe("4 of 65 cases");
    await page.locator(".case summary").first().click();
    await page.getByText("System prompt, tools and examples").click();
    await page.getByText("The system prompt", { exact: true }).waitFor();
    expect(await page.locator(".message.user pre").textContent()).toBe("A task");
  });

  test("what a model wrote stays text", async () => {
    const page = await open();
    await page.getByRole("searchbox").fill("onerror");
    await page.locator(".case summary").click();
    expect(await page.locator(".message.assistant pre").textContent()).toBe(markup);
    expect(await page.locator("td").allTextContents()).toContain(markup);
    expect([await page.locator("img").count(), await page.title()]).toEqual([0, "Evaluation: made-up"]);
  });

  test("fits a phone without scrolling sideways", async () => {
    const page = await open("report.html", 375);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
  });

  test("the chart stands alone as SVG", async () => {
    expect(await (await open("chart.svg")).locator("text").allTextContents()).toContain(markup);
  });
});
