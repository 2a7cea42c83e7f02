import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { prelude, program } from "./programs.js";
import { openSandbox, printed } from "./support.js";

const { sandbox } = await openSandbox({ limits: { maxCalls: 100_000 } });

const count = Number(process.env["PYTHON_PROGRAMS"] ?? 40);
const perRun = 10;

const native = (source: string) =>
  spawnSync("python3", ["-X", "utf8", "-W", "ignore", "-"], { input: source, encoding: "utf8", maxBuffer: 1 << 26 });

test(`${count} generated programs print what a native python3 prints`, async ({ skip }) => {
  // Earlier versions have no `except*`.
  if (native("import sys; assert sys.version_info >= (3, 11)").status !== 0)
    skip("python3 is absent, or older than 3.11");
  let calls = 0;
  for (let first = 0; first < count; first += perRun) {
    const source = prelude + Array.from({ length: perRun }, (_, n) => program(first + n)).join("\n");
    const { stdout, stderr } = native(`def ask(value): return value\n${source}`);
    const result = await sandbox.run(`def ask(value): return tools.crm.echo(value=value)["value"]\n${source}`);
    expect([result.status, stderr], result.report).toEqual(["done", ""]);
    expect(`${printed(result).join("\n")}\n`, `seeds from ${first}`).toBe(stdout);
    calls += result.calls.length;
  }
  expect(calls).toBeGreaterThan(count * 5);
}, 600_000);
