import { createHash } from "node:crypto";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { executablePath, launch, noChromium } from "./launch.js";

let site, page;
/** Uncaught errors, complaints on the console, and requests that leave the page's folder. */
const problems: string[] = [];

async function visit(options = {}) {
  const opened = await site.browser.newPage(options);
  opened.setDefaultTimeout(100_000);
  return opened;
}

beforeAll(async () => {
  if (executablePath === undefined) return;
  site = await launch();
  page = await visit();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(site.url) || problems.push(request.url()));
  await page.goto(site.url);
});
afterAll(() => site?.close());
beforeEach(({ skip }) => skip(executablePath === undefined, noChromium));
afterEach(() => expect(problems.splice(0)).toEqual([]));

const editor = () => page.getByRole("textbox", { name: "Script" });
const texts = (selector) => page.locator(selector).allTextContents();

async function choose(language, sample = "chart") {
  await page.getByRole("radio", { name: language }).check();
  await page.getByLabel("Sample").selectOption(sample);
}

/** The longest limit is the default here, so that a busy machine fails nothing. */
async function run(limit = "60 s limit") {
  await page.getByLabel("Time limit").selectOption({ label: limit });
  await page.getByRole("button", { name: "Run" }).click();
  return outcome();
}

async function outcome() {
  const status = await page.locator("#status:is(.done, .failed)").textContent();
  const [report] = await texts("#report");
  return { status, report, notes: await texts("#notes strong"), calls: await texts("#calls td:nth-child(2)") };
}

describe.each([
  { language: "JavaScript", stub: "region: string", recursion: "const f = () => f() + 1; f()" },
  { language: "Starlark", stub: "get_sales(region=str,", recursion: "def f():\n  return f() + 1\nf()" },
  { language: "Scheme", stub: ":region string", recursion: "(define (f) (+ (f) 1)) (f)" },
])("$language", ({ language, stub, recursion }) => {
  test("fans out, shows a real PNG, and passes it on as a handle", async () => {
    await choose(language);
    const { status, report, notes, calls } = await run();
    expect({ status, notes }, report).toEqual({ status: "Done", notes: [] });
    expect(report).toMatch(/"best": ?"east",\s*"total": ?227400/);
    expect(calls).toEqual(["shop.list_regions", ...Array(5).fill("shop.get_sales"), "chart.draw_bars", "mail.send"]);
    expect(await page.locator("#stubs").textContent()).toContain(stub);

    const image = page.locator("#media img");
    expect(await image.evaluate((node) => node.decode().then(() => node.naturalWidth))).toBe(520);
    expect(await image.getAttribute("src")).toMatch(/^data:image\/png;base64,iVBOR/);
    const [id] = (await page.locator("figcaption").textContent()).match(/blob_\w+/);
    expect((await texts("#calls .arguments")).at(-1)).toContain(id);
    expect(report).not.toContain("iVBOR");
  });

  test("lists what it forgave", async () => {
    await choose(language, "forgiven");
    const { status, report, notes } = await run();
    expect([status, report]).toEqual(["Done", expect.stringContaining("48300")]);
    expect(notes).toContain("Forgiven: name_case");
  });

  test("refuses an unknown tool before any call, and leads to its line", async () => {
    await choose(language, "refused");
    expect(await run()).toMatchObject({
      notes: ["Fault: unknown_tool"],
      calls: [],
      report: expect.stringContaining("get_sales"),
    });
    expect(await texts("#gutter .fault")).toEqual(["4"]);
    await page.getByRole("button", { name: "Line 4" }).click();
    const selected = await editor().evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
    expect(selected).toMatch(/^.*get_sails.*$/);
  });

  test("ends a runaway loop and endless recursion, and runs the next script", async () => {
    await choose(language, "runaway");
    expect((await run("2 s limit")).status).toBe("Failed: timeout");
    await editor().fill(recursion);
    expect((await run()).status).toBe("Failed: stack_overflow");
    await editor().fill("4242");
    expect(await run()).toMatchObject({ status: "Done", report: expect.stringContaining("4242") });
  });
});

test("TypeScript and URL work, and the page's globals are out of reach", async () => {
  await choose("JavaScript");
  await editor().fill(`const url: URL = new URL("https://a.test/b");
    [url.pathname, typeof window, typeof document, typeof fetch].join()`);
  expect((await run()).report).toContain("/b,undefined,undefined,undefined");
});

test("the store outlasts a run, and a blob can be hashed", async () => {
  await choose("JavaScript");
  await editor().fill('store("kept", await blobs.create("abc"))');
  await run();
  await editor().fill('await blobs.hash(load("kept"))');
  expect((await run()).report).toContain(createHash("sha256").update("abc").digest("hex"));
});

test("markup in a script, its output, its arguments and its faults stays text", async () => {
  const markup = "<i id=planted>x</i>";
  await choose("JavaScript");
  await editor().fill(`text("${markup}"); await tools.shop.get_sales({ region: "${markup}", quarter: 1 })`);
  expect((await run()).status).toBe("Failed: tool_error");
  for (const place of ["#report", "#notes", "#calls"])
    expect(await page.locator(place).textContent()).toContain(markup);
  expect(await page.locator("#planted").count()).toBe(0);
});

test("the keyboard is enough, and an edit outlasts a change of language", async () => {
  await choose("JavaScript");
  await page.getByLabel("Time limit").selectOption({ label: "60 s limit" });
  await page.getByRole("radio", { name: "JavaScript" }).focus();
  for (const key of ["ArrowRight", "Tab", "Tab", "Tab", "Tab", "ControlOrMeta+A"]) await page.keyboard.press(key);
  await page.keyboard.type("len('abc') * 111");
  await page.keyboard.press("Control+Enter");
  expect(await outcome()).toMatchObject({ status: "Done", report: expect.stringContaining("333") });
  await page.keyboard.press("Tab");
  expect(await page.locator(":focus #report").count()).toBe(1);

  await choose("Scheme");
  await choose("Starlark");
  expect(await editor().inputValue()).toBe("len('abc') * 111");
});

test("the page links to the notices of what it bundles", async () => {
  const link = await page.getByRole("link", { name: "Licences" }).evaluate((anchor) => anchor.href);
  const notices = await (await fetch(link)).text();
  for (const part of ["# Tercet", "Fabrice Bellard", "| starlark ", "scheme.wasm", "## ata-validator", "## acorn"])
    expect(notices).toContain(part);
});

test("on a dark phone whose download fails, it fits, says why, and tries again", async () => {
  const phone = await visit({ colorScheme: "dark", viewport: { width: 360, height: 700 } });
  await phone.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await phone.goto(site.url);
  await phone.locator("#status.failed").waitFor();
  expect(await phone.locator("#report").textContent()).toMatch(/\.wasm: status 503/);

  await phone.getByLabel("Time limit").selectOption({ label: "60 s limit" });
  await phone.getByRole("button", { name: "Run" }).click();
  expect(await phone.locator("#status:is(.done, .failed)").textContent()).toBe("Done");
  const look = await phone
    .locator("body")
    .evaluate((body) => [body.scrollWidth, getComputedStyle(body).backgroundColor]);
  expect(look).toEqual([360, "rgb(16, 20, 19)"]);
  await phone.close();
});
