import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { openapi } from "@tercet/bindings";
import { scheme } from "@tercet/runtime-scheme";
import { starlark } from "@tercet/runtime-starlark";
import { expect, test } from "vitest";
import { open, scratch, valueOf } from "../support/sandbox.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { specs } from "./specs.js";

const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");

describeShared("stubs of the public specs", () => {
  const services = specs.map(([file]) => [
    file.split(/\W/)[0],
    { spec: sharedPath("openapi", file), baseUrl: "http://127.0.0.1" },
  ]);
  const bindings = [openapi(Object.fromEntries(services))];
  /** Each API has three tools beside its operations. */
  const toolCount = 1641 + 3 * specs.length;
  const limits = { maxSourceLength: 16 << 20, memoryBytes: 1 << 30, timeoutMs: 110_000 };

  test("TypeScript's compiler accepts them, and finds every tool in them", async () => {
    const sandbox = await open({}, { bindings });
    const { tools } = await sandbox.catalog();
    expect(tools).toHaveLength(toolCount);
    const uses = tools.map(({ spelling }) => `${spelling.join(".")} satisfies (args: never) => Promise<unknown>;`);
    const cwd = scratch();
    writeFileSync(join(cwd, "stubs.ts"), `${await sandbox.stubs()}\n${uses.join("\n")}`);
    const { status, stdout } = spawnSync(process.execPath, [compiler, "--strict", "--noEmit", "stubs.ts"], { cwd });
    expect([String(stdout).slice(0, 2000), status]).toEqual(["", 0]);
  });

  test.each([
    ["Starlark", starlark, /^tool: /gm],
    ["Scheme", scheme, /^\(define-tool /gm],
  ])("%s runs them", async (_, runtime, declaration) => {
    const sandbox = await open({}, { bindings, runtime: runtime(), limits });
    const stubs = await sandbox.stubs();
    expect(stubs.match(declaration)?.length).toBe(toolCount);
    expect(valueOf(await sandbox.run(`${stubs}\n7`))).toBe(7);
  });
});
