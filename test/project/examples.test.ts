import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mcp } from "@tercet/bindings";
import { quickjs } from "@tercet/runtime-quickjs";
import { scheme } from "@tercet/runtime-scheme";
import { starlark } from "@tercet/runtime-starlark";
import { expect, test, vi } from "vitest";
import { demoTools } from "../../examples/playground/tools.js";
import { root } from "../../scripts/workspace.js";
import { open } from "../support/sandbox.js";

// Node has no canvas.
vi.mock("../../examples/playground/chart.js", () => ({ drawBars: () => Uint8Array.of(1) }));

const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
const folder = join(root, "examples/tour");

test.each([quickjs(), starlark(), scheme()])("the examples in $language draw no warning", async (runtime) => {
  const files = mcp({ files: { command: process.execPath, args: [server, folder], trust: true } });
  const sandbox = await open({}, { runtime, bindings: [demoTools, files] });
  for (const name of ["tour/tour", "playground/samples/chart"]) {
    const source = readFileSync(join(root, "examples", name + runtime.extensions[0]), "utf8");
    const { status, warnings, report } = await sandbox.run(source, { input: { root: folder } });
    expect([status, warnings], report).toEqual(["done", []]);
  }
});
