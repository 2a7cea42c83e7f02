import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { effectOf } from "../../examples/playground/repairs.js";
import { runtimes } from "../../examples/playground/runtimes.js";
import { repairNames } from "../../packages/core/src/check/repairs.js";
import { browsers } from "../support/browsers.js";
import { usePages } from "../support/pages.js";
import { latch } from "../support/sandbox.js";
import { button, choose, editor, outcome, run, start, statusIs, texts, view } from "./controls.js";
import { playground, serve } from "./site.js";

let site;
beforeAll(async () => void (site = await serve(playground)));
afterAll(() => site?.close());
afterEach(() => void (site.before = undefined));

/** Longer than the limit that the script is given, which in turn is long enough for a busy machine. */
const slowDownload = { ms: 10_500, limit: "10 s limit" };
const markup = "</textarea><i id=planted>x</i>";

test("every repair has its words", () => {
  const names = [...repairNames, ...runtimes.flatMap(({ repairs }) => repairs)];
  expect(names.filter((name) => effectOf(name) === "")).toEqual([]);
});

test("the build has the notices of what it bundles", async () => {
  const notices = await (await fetch(`${site.url}licences.txt`)).text();
  for (const part of [
    "# Tercet",
    "Fabrice Bellard",
    "Python Software Foundation",
    "| starlark ",
    "scheme.wasm",
    "## ata-validator",
    "## acorn",
  ])
    expect(notices).toContain(part);
});

describe.each(browsers)("$name", (browser) => {
  const open = usePages(browser);
  const eventually = (read) => expect.poll(read, { timeout: 200_000 });

  /** A tab that lasts for one test. Scheme has the smallest engine. */
  async function visit(hash = "#language=scheme", options = {}) {
    const page = await open(site.url + hash, options);
    onTestFinished(() => page.close());
    return page;
  }

  describe("scripts", () => {
    let page;
    beforeAll(async () => void (page = browser.absent ? undefined : await open(site.url)));
    afterAll(() => page?.close());

    describe.each([
      { language: "JavaScript", stub: "region: string", recursion: "const f = () => f() + 1; f()" },
      { language: "Python", stub: "region: str", recursion: "def f():\n  return f() + 1\nf()" },
      { language: "Starlark", stub: "get_sales(region=str,", recursion: "def f():\n  return f() + 1\nf()" },
      { language: "Scheme", stub: ":region string", recursion: "(define (f) (+ (f) 1)) (f)" },
    ])("$language", ({ language, stub, recursion }) => {
      test("fans out, shows a real PNG, and passes it on as a handle", async () => {
        await choose(page, language);
        const { status, report, notes, calls } = await run(page);
        expect({ status, notes }, report).toEqual({ status: "Done", notes: [] });
        expect(report).toMatch(/"best": ?"east",\s*"total": ?227400/);
        expect(calls).toEqual([
          "shop.list_regions",
          ...Array(5).fill("shop.get_sales"),
          "chart.draw_bars",
          "mail.send",
        ]);
        expect(await page.locator("#stubs").textContent()).toContain(stub);

        const image = page.locator("#media img");
        expect(await image.evaluate((node) => node.decode().then(() => node.naturalWidth))).toBe(520);
        expect(await image.getAttribute("src")).toMatch(/^data:image\/png;base64,iVBOR/);
        const [id] = (await page.locator("figcaption").textContent()).match(/blob_\w+/);
        expect((await texts(page, "#calls .arguments")).at(-1)).toContain(id);
        expect(report).not.toContain("iVBOR");
      });

      test("shows what its repairs changed", async () => {
        await choose(page, language, "forgiven");
        const { status, report } = await run(page);
        expect([status, report]).toEqual(["Done", expect.stringContaining("48300")]);
        const note = page.locator(".repair", { hasText: `Forgiven: name_case ${effectOf("name_case")}` });
        expect(await note.locator("dd").allTextContents()).toEqual([
          expect.stringMatching(/get(Sales|-sales).*"3"/),
          'shop.get_sales {"region":"north","quarter":3}',
        ]);
      });

      test("refuses an unknown tool before any call, and leads to its line", async () => {
        await choose(page, language, "refused");
        const report = expect.stringContaining("get_sales");
        expect(await run(page)).toMatchObject({ notes: ["Fault: unknown_tool"], calls: [], report });
        expect(await texts(page, "#gutter .fault")).toEqual(["4"]);
        await button(page, "Line 4").click();
        const selected = await editor(page).evaluate((area) =>
          area.value.slice(area.selectionStart, area.selectionEnd),
        );
        expect(selected).toMatch(/^.*get_sails.*$/);
      });

      test("ends a runaway loop and endless recursion, and runs the next script", async () => {
        await choose(page, language, "runaway");
        expect((await run(page, "2 s limit")).status).toBe("Failed: timeout");
        await editor(page).fill(recursion);
        expect((await run(page)).report).toMatch(/stack_overflow|RecursionError/);
        await editor(page).fill("4242");
        expect(await run(page)).toMatchObject({ status: "Done", report: expect.stringContaining("4242") });
      });
    });

    async function runJs(script) {
      await choose(page, "JavaScript");
      await editor(page).fill(script);
      return run(page);
    }

    test("URL works, and the globals of the page and the worker are out of reach", async () => {
      const { report } = await runJs(
        `[new URL("https://a.test/b").pathname, typeof window, typeof postMessage, typeof fetch].join()`,
      );
      expect(report).toContain("/b,undefined,undefined,undefined");
    });

    test("the store outlasts a run, and a blob can be hashed", async () => {
      await runJs('store("kept", await blobs.create("abc"))');
      const { report } = await runJs('await blobs.hash(load("kept"))');
      expect(report).toContain(createHash("sha256").update("abc").digest("hex"));
    });

    test("markup in a script, its output, its repairs, its arguments and its faults stays text", async () => {
      const { status } = await runJs(
        `text("${markup}"); await tools.shop.getSales({ region: "${markup}", quarter: 1 })`,
      );
      expect(status).toBe("Failed: tool_error");
      await page.locator("summary").click();
      for (const place of ["#report", "#notes .fault", ".repair dl", "summary", "details dd:last-child"])
        expect(await page.locator(place).textContent()).toContain(markup);
      expect(await page.locator("#planted").count()).toBe(0);
    });

    test("the keyboard reaches every call, and its whole arguments and result", async () => {
      await runJs(`for (let i = 0; i < 200; i++) await tools.shop.list_regions();
        await tools.mail.send({ subject: "x".repeat(5000) + "end" });`);
      await button(page, "Show more").press("Enter");
      await page.keyboard.press("Enter");
      await eventually(() => texts(page, "details[open] dd")).toEqual([
        `{\n  "subject": "${"x".repeat(5000)}end"\n}`,
        '{\n  "attachedBytes": 0\n}',
      ]);
      expect(await button(page, "Show more").isVisible()).toBe(false);
    });

    test("loading counts against no script, even after Ready", async () => {
      // Nothing has needed the TypeScript reader or the search yet.
      const asked = [];
      await choose(page, "JavaScript");
      await statusIs(page, "Ready");
      site.before = (path) => sleep(slowDownload.ms, void asked.push(path));
      await editor(page).fill(`const words: string = "sales"; (await codemode.search(words))[0].path`);
      expect(await run(page, slowDownload.limit)).toMatchObject({
        status: "Done",
        report: expect.stringContaining("shop."),
      });
      expect(asked.length).toBeGreaterThanOrEqual(2);
    });
  });

  test("Stop ends a busy script and keeps its calls, and the next worker's download is not the next script's time", async () => {
    const page = await visit();
    await editor(page).fill('(tools.mail.send :subject "sent") (let loop () (loop))');
    await start(page);
    await statusIs(page, "Running…");
    // A Stop that came before the call would prove nothing, so then it is tried again.
    await eventually(async () => {
      await sleep(1000);
      await button(page, "Stop").press("Enter");
      await page.locator("#report", { hasText: "aborted" }).waitFor();
      const calls = await texts(page, "#calls .tool");
      if (calls.length === 0) await start(page);
      return calls;
    }).toEqual(["mail.send"]);
    expect([await texts(page, "#status"), await texts(page, ":focus")]).toEqual([["Stopped"], ["Run"]]);

    const engine = latch();
    site.before = (path) => path.endsWith(".wasm") && sleep(slowDownload.ms).then(engine.resolve);
    await editor(page).fill("(+ 1 2)");
    expect(await run(page, slowDownload.limit)).toMatchObject({ status: "Done" });
    await engine;
  });

  test("Escape stops a run that still waits for its engine", async () => {
    const engine = latch();
    site.before = (path) => path.endsWith(".wasm") && engine;
    const page = await visit();
    await start(page);
    await page.keyboard.press("Escape");
    engine.resolve();
    await page.locator("#stubs:not(:empty)").waitFor();
    expect([await texts(page, "#status"), await texts(page, "#report")]).toEqual([["Stopped"], ["None yet."]]);
  });

  test("the keyboard is enough, and edits outlast a change of language and a reload", async () => {
    const page = await visit("#language=scheme&limit=60000");
    await page.getByRole("radio", { name: "Scheme" }).focus();
    for (const key of [...Array(5).fill("Tab"), "ControlOrMeta+A"]) await page.keyboard.press(key);
    await page.keyboard.type("(* 3 111)");
    await page.keyboard.press("Control+Enter");
    expect(await outcome(page)).toMatchObject({ status: "Done", report: expect.stringContaining("333") });

    await choose(page, "JavaScript", "refused");
    await editor(page).fill("// at the last moment");
    await page.reload();
    const script = "// at the last moment";
    expect(await view(page)).toEqual({
      language: "js",
      sample: "A refused mistake",
      limit: "60000",
      script,
      notice: "",
    });
    await choose(page, "Scheme");
    expect(await editor(page).inputValue()).toBe("(* 3 111)");
  });

  test("Back and Forward keep the controls with their script, and Back undoes Reset", async () => {
    const page = await visit("");
    await editor(page).fill("1 + 1");
    const first = await view(page);
    await page.getByRole("radio", { name: "Scheme" }).check();
    await editor(page).fill("(+ 2 2)");
    const second = await view(page);
    await button(page, "Reset").click();
    expect((await view(page)).script).toMatch(/^;; Asks every region/);
    for (const [step, expected] of [
      [-1, second],
      [-1, first],
      [1, second],
    ]) {
      await page.evaluate((delta) => history.go(delta), step);
      await eventually(() => view(page)).toEqual(expected);
    }
    await page.getByRole("link", { name: "Licences" }).click();
    await page.waitForURL(/licences\.txt$/);
    await page.evaluate("history.back()");
    await eventually(() => view(page)).toEqual(second);
  });

  test("a link opens the same view elsewhere, as text, and runs nothing by itself", async () => {
    const script = `;; ${markup} &v=2 #100% + é 🙂\n\t(tools.mail.send :subject "x")\n`;
    const author = await visit("#language=scheme&limit=60000");
    await editor(author).fill(script);
    await button(author, "Share").click();
    await author.locator("#notice", { hasText: "It holds the whole script." }).waitFor();
    const link = await author.evaluate("location.hash");

    const reader = await visit();
    await editor(reader).fill("my own edit");
    await reader.evaluate((hash) => void (location.hash = hash), link);
    const notice = "This script came from a link. Read it before you run it.";
    const shared = { language: "scheme", sample: "From a link", limit: "60000", script, notice };
    await eventually(() => view(reader)).toEqual(shared);
    await editor(reader).fill(`${script};; more`);
    await reader.reload();
    expect(await view(reader)).toEqual({ ...shared, script: `${script};; more` });
    await choose(reader, "Scheme");
    expect((await view(reader)).script).toBe("my own edit");

    const stranger = await visit(link);
    await statusIs(stranger, "Ready");
    expect([await view(stranger), await texts(stranger, "#report, #planted, .tool")]).toEqual([shared, ["None yet."]]);
  });

  test("a link that cannot be used says why, and a script too long for one survives a reload", async () => {
    const page = await visit("#language=scheme&script=(cut");
    expect(await view(page)).toMatchObject({ language: "js", notice: expect.stringContaining("cut short") });
    const links = {
      "#script=1&v=2": "another version",
      "#language=__proto__": "not here",
      [`#script=${"x".repeat(100_000)}&v=1`]: "longer than",
    };
    for (const [hash, reason] of Object.entries(links)) {
      await page.evaluate((next) => void (location.hash = next), hash);
      await eventually(() => view(page)).toMatchObject({
        sample: "Fan out, then chart",
        notice: expect.stringContaining(reason),
      });
    }
    await page.evaluate(() => void (location.hash = "#sample=none&limit=1e9"));
    await eventually(() => view(page)).toMatchObject({ sample: "Fan out, then chart", limit: "10000", notice: "" });

    const script = "é".repeat(20_000);
    await editor(page).fill(script);
    await button(page, "Share").click();
    expect((await view(page)).notice).toBe("This script is too long for a link.");
    await page.reload();
    expect((await view(page)).script === script).toBe(true);
  });

  test("on a phone whose download fails, it says why, tries again, opens a call at a touch, and fits", async () => {
    site.before = (path) => path.endsWith(".wasm") && 503;
    const phone = await visit("#language=scheme", { hasTouch: true, viewport: { width: 360, height: 700 } });
    expect((await outcome(phone)).report).toMatch(/\.wasm: status 503/);
    site.before = undefined;
    expect((await run(phone)).status).toBe("Done");
    // Playwright cannot send Firefox a touch.
    await phone.locator("summary", { hasText: "draw_bars" })[browser.name === "Firefox" ? "click" : "tap"]();
    await eventually(() => texts(phone, "details[open] dd")).toEqual([
      expect.stringContaining('"label": "west"'),
      expect.stringContaining("image/png"),
    ]);
    const tooWide = await phone
      .locator("body, .bar, .scrolls")
      .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
    expect(tooWide).toBe(0);
  });
});
