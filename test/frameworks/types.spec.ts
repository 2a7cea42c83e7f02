import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";

test("the adapters and tools() fit the frameworks' own types", () => {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node";
  const [tsc, file] = [join(root, "node_modules/typescript/bin/tsc"), join(import.meta.dirname, "support/typed.ts")];
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags.split(" "), file], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
