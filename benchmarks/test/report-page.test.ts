import { fileURLToPath, pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { browsers } from "../../test/support/browsers.js";
import { usePages } from "../../test/support/pages.js";
import { readResults } from "../src/index.js";
import { record, resultsOf } from "./records.js";
import { markup, results, written } from "./report.js";

describe.each(browsers)("$name", (browser) => {
  const openPage = usePages(browser);

  async function open(name = "report.html", width = 1280, given = results) {
    const page = await openPage(pathToFileURL((await written(given))(name)).href, { viewport: { width, height: 900 } });
    onTestFinished(() => page.close());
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
    const expected = ["15 of 65 cases", ["", "js", "single", "", "any failure", ""], ["f #57"]];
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
    const arms = ["js", "python", "starlark", "scheme", "json", "mine"];
    const said = { prompt: "A task", transcript: [{ role: "user" as const, content: "The tools\n\nTask: A task" }] };
    const cases = arms.flatMap((arm) => [0, 1].map((variant) => record({ arm, variant, ...said })));
    const page = await open("report.html", 1280, resultsOf(cases));
    await page.locator(".case summary").first().click();
    await page.getByRole("link", { name: "See this task in every arm" }).click();
    await page.getByText("f #0 with m, in every arm").waitFor();
    const boxes = await Promise.all((await page.locator("article").all()).map((each) => each.boundingBox()));
    expect(boxes.map((box) => box!.y)).toEqual(arms.map(() => boxes[0]!.y));
    expect(await page.locator("article pre").first().textContent()).toBe("A task");
    await page.getByText("System prompt, tools and examples").first().click();
    await page.locator(".prefix").getByText("The tools").waitFor();
    await page.getByRole("link", { name: "Back to the list" }).click();
    await page.locator(".case[open] > summary:focus", { hasText: "f #0" }).waitFor();
  });

  test("the contents lead to a section and to every failure, and a repair to its cases", async () => {
    const page = await open();
    await page.getByRole("link", { name: "Forgiven mistakes" }).press("Enter");
    await page.locator("h2:focus", { hasText: "Forgiven mistakes" }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByText("1 of 65 cases").waitFor();
    expect(await page.locator("[name=repair]").inputValue()).toBe(markup);
    await page.getByRole("link", { name: "Every failed case" }).click();
    await page.getByText("19 of 65 cases").waitFor();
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
      const overflow = await page.locator("html").evaluate((html: any) => html.scrollWidth - html.clientWidth);
      expect([overflow, cutOff]).toEqual([0, []]);
    }
  });

  test("the chart stands alone as SVG", async () => {
    expect(await (await open("chart.svg")).locator("text").allTextContents()).toContain(markup);
  });
});
