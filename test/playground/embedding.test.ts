import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { browsers } from "../support/browsers.js";
import { usePages } from "../support/pages.js";
import { serve } from "./site.js";

const manual = readFileSync(join(root, "docs/browser.md"), "utf8");

/** The manual's own files, and a page around them. */
const files = {
  ...Object.fromEntries(
    Array.from(manual.matchAll(/^```js\n\/\/ (\S+)\n([^]*?)^```/gm), ([, name, code]) => [name, code]),
  ),
  "package.json": '{ "type": "module" }',
  "index.html":
    '<!doctype html><title>A page</title><button id="stop">Stop</button><script type="module" src="./main.js"></script>',
  "main.js": `import { createSandbox, scheme } from "tercet";
    const worker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    window.app = import("./page.js").then(({ run }) => ({ run, createSandbox, scheme, worker }));`,
};

let folder, site;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "tercet-page-"));
  // A copy, since Vite treats a linked package as the project's own source.
  for (const part of ["package.json", "dist"])
    cpSync(join(root, part), join(folder, "node_modules/tercet", part), { recursive: true, dereference: true });
  symlinkSync(join(root, "node_modules/zod"), join(folder, "node_modules/zod"), "junction");
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  site = await serve(folder, { base: "./" });
});
afterAll(async () => {
  await site?.close();
  rmSync(folder, { recursive: true });
});

describe.each(browsers)("$name", (browser) => {
  const open = usePages(browser);

  test("the manual's page calls its tools, runs one script beside a busy one, and stops that", async () => {
    const page = await open(site.url);
    const seen = await page.evaluate(async () => {
      const { run } = await window.app;
      const busy = run("for (;;);");
      const stopBusy = document.querySelector("#stop").onclick;
      const beside = await run("await sleep(100); return tools.page.title()");
      stopBusy();
      return [beside.value, (await busy).fault.code, (await run("return 2")).value];
    });
    expect(seen).toEqual(["A page", "aborted", 2]);
    await page.close();
  });

  test.each([
    ["the manual's configuration", {}, /^A page$/],
    ["no configuration", { configFile: false }, /sent a page in its place.*optimizeDeps\.exclude/],
  ])("under Vite's development server, with %s", async (_, settings, expected) => {
    const listen = { host: "127.0.0.1", port: 0, watch: null };
    const server = await createServer({ root: folder, logLevel: "error", server: listen, ...settings });
    onTestFinished(() => server.close());
    await server.listen();
    const page = await open(server.resolvedUrls.local[0]);
    const seen = await page.evaluate(() =>
      window.app
        .then(({ run }) => run("return tools.page.title()"))
        .then(
          ({ report }) => report,
          ({ message }) => message,
        ),
    );
    expect(seen).toMatch(expected);
    await page.close();
  });

  test("a script runs with no worker too, and a worker that cannot serve says why", async () => {
    const page = await open(site.url, { expectedError: /absent\.js/ });
    const seen = await page.evaluate(async () => {
      const { createSandbox, scheme, worker } = await window.app;
      const tried = [undefined, worker, () => new Worker("./absent.js", { type: "module" })].map(async (each) => {
        const sandbox = await createSandbox({ runtime: scheme(), worker: each });
        return sandbox.run("(+ 1 2)").then(
          ({ value }) => value,
          ({ message }) => message,
        );
      });
      return Promise.all(tried);
    });
    expect(seen).toEqual([
      3,
      "the runtime did not load: the worker does not pass scheme to serveRuntimes",
      "the runtime did not load: the worker's script could not be loaded",
    ]);
    await page.close();
  });
});
