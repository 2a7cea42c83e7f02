import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readResults, summarize, writeReports } from "../src/index.js";
import { advice } from "../src/report/advice.js";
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

async function written(given = results) {
  const folder = folderWith();
  await writeReports(folder, given);
  return (name: string) => join(folder, name);
}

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
  async function open(name = "report.html", width = 1280, given = results) {
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const [url, unwanted] = [pathToFileURL((await written(given))(name)).href, [] as string[]];
    page.setDefaultTimeout(0);
    page.on("pageerror", (error) => unwanted.push(error.message));
    page.on("console", (message) => unwanted.push(message.text()));
    page.on("request", (request) => request.url().split("#")[0] !== url && unwanted.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(unwanted).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  test("draws each rate to scale, inside its interval", async () => {
    const row = (await open()).locator(".wide svg g").first();
    const [bar, interval] = [
      (await row.locator("rect").first().boundingBox())!,
      (await row.locator("path").boundingBox())!,
    ];
    const scale = bar.width / (46 / 64);
    expect((interval.x - bar.x) / scale).toBeCloseTo(0.12, 1.5);
    expect((interval.x + interval.width - bar.x) / scale).toBeCloseTo(0.98, 1.5);
  });

  test("a figure leads to its cases, and a case to its transcript", async () => {
    const page = await open();
    expect(await page.locator(".case").count()).toBe(50);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await page.locator(".case").count()).toBe(65);
    await page.getByRole("link", { name: "1/4" }).press("Enter");
    await page.locator("#cases:focus").waitFor();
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

  test("every view has an address, and Back goes to the view before", async () => {
    const page = await open();
    const view = () =>
      Promise.all([
        page.getByRole("status").textContent(),
        page.locator("select").evaluateAll((selects: any[]) => selects.map(({ value }) => value)),
        page.locator(".case[open] .name").allTextContents(),
      ]);
    const filters = { arm: "js", tier: "single", outcome: "any failure" };
    for (const [name, value] of Object.entries(filters)) await page.selectOption(`[name=${name}]`, value);
    await page.getByText("f #57").click();
    await page.waitForURL(/open=/);
    const expected = ["15 of 65 cases", ["", "js", "single", "", "any failure"], ["f #57"]];
    expect(await view()).toEqual(expected);

    await page.goBack();
    await page.locator(".case[open]").waitFor({ state: "detached" });
    await page.goBack();
    await page.getByText("60 of 65 cases").waitFor();
    await page.goForward();
    await page.goForward();
    const address = page.url();
    await page.goto("about:blank");
    await page.goto(address);
    expect(await view()).toEqual(expected);
    expect((await page.getByText("f #57").boundingBox())!.y).toBeLessThan(900);
  });

  test("failures are listed in order, and a search finds a case by its name or its grade", async () => {
    const page = await open("report.html", 1280, resultsOf(results.cases.slice(0, 64).toReversed()));
    const names = () => page.locator(".case .name").allTextContents();
    await page.getByRole("link", { name: "46/64" }).click();
    await page.getByText("18 of 64 cases").waitFor();
    const failing = Array.from({ length: 15 }, (_, index) => `f #${45 + index}`);
    expect(await names()).toEqual([...failing, "g #1", "g #2", "g #3"]);
    await page.selectOption("[name=outcome]", "");
    await page.getByRole("searchbox").fill("G #2");
    expect(await names()).toEqual(["g #2"]);
    await page.getByRole("searchbox").fill("wrong answer");
    expect(await names()).toHaveLength(18);
  });

  test("one task is shown in every arm, side by side", async () => {
    const cases = ["js", "json"].flatMap((arm) => [0, 1].map((variant) => record({ arm, variant })));
    const page = await open("report.html", 1280, resultsOf(cases));
    await page.locator(".case summary").first().click();
    await page.getByRole("link", { name: "See this task in every arm" }).click();
    await page.getByText("f #0 with m, in every arm").waitFor();
    const boxes = await Promise.all((await page.locator("article").all()).map((each) => each.boundingBox()));
    expect(boxes.map((box) => box!.y)).toEqual([boxes[0]!.y, boxes[0]!.y]);
    await page.getByRole("link", { name: "Back to the list" }).click();
    await page.getByText("4 of 4 cases").waitFor();
  });

  test("nothing is cut off on a laptop or a phone", async () => {
    const published = await readResults(fileURLToPath(new URL("../results/languages", import.meta.url)));
    const cases = [...published.cases.filter(({ variant }) => variant === 0), results.cases.at(-1)!];
    for (const width of [1280, 390]) {
      const page = await open("report.html", width, { ...published, cases });
      await page.locator(".case summary").first().click();
      const cutOff = await page.locator("main *").evaluateAll((nodes: any[]) =>
        nodes
          .filter((node) => {
            const edge = (node.closest("svg") ?? node.closest("main")).getBoundingClientRect();
            const { left, right, width } = node.getBoundingClientRect();
            return width > 0 && (left < edge.left - 1 || right > edge.right + 1);
          })
          .map((node) => node.outerHTML.slice(0, 100)),
      );
      expect([await page.evaluate("document.documentElement.scrollWidth"), cutOff]).toEqual([width, []]);
    }
  });

  test("the chart stands alone as SVG", async () => {
    expect(await (await open("chart.svg")).locator("text").allTextContents()).toContain(markup);
  });
});
