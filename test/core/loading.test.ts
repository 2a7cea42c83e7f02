import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createSandbox, serveRuntimes } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { quickjs } from "@tercet/runtime-quickjs";
import { expect, test } from "vitest";
import { open, valueOf } from "../support/sandbox.js";

test("no module that a run loads counts against its time", async () => {
  const scripts = [
    "const n: number = 1",
    'await tools.find({ code: "a" })',
    'store("k", 1)',
    'await codemode.search("x")',
  ];
  const program = fileURLToPath(new URL("loading/slow-modules.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [program, ...scripts]);
  expect(stdout.trim().split("\n")).toEqual(scripts.map(() => "done after loading"));
});

test.each(["worker", "process"])("nor does the start of a new %s, or what it loads later", async (isolation) => {
  const options = { url: quickjs().guest.url, delayMs: 2000 };
  const runtime = { ...quickjs(), guest: { url: new URL("loading/slow-guest.js", import.meta.url).href, options } };
  const sandbox = await open({}, { runtime, isolation });
  expect((await sandbox.scope({ limits: { timeoutMs: 100 } }).run("block")).fault?.code).toBe("timeout");
  expect(valueOf(await sandbox.scope({ limits: { timeoutMs: 1500 } }).run("return 7"))).toBe(7);
});

test("a lazy module loads once, is tried again after a failure, and leaves the clock running", async () => {
  let tries = 0;
  const part = lazyModule(async () => (++tries === 1 ? Promise.reject(new Error("offline")) : tries));
  await expect(part()).rejects.toThrow("offline");
  expect([await part(), await part()]).toEqual([2, 2]);
  const sandbox = await open({}, { limits: { timeoutMs: 50 } });
  expect((await sandbox.run("await sleep(60000)")).fault?.code).toBe("timeout");
});

test("a page's worker is refused where it cannot work", async () => {
  const runtime = quickjs();
  await expect(createSandbox({ runtime, worker: {} })).rejects.toThrow("worker must be a function");
  await expect(createSandbox({ runtime, worker() {}, isolation: "inline" })).rejects.toThrow('isolation "inline"');
  expect(() => serveRuntimes([runtime])).toThrow("belongs in the file of a page's worker");
});
