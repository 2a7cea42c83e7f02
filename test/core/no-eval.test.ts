import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const host = `
  import { tools } from "@tercet/bindings";
  import { createSandbox } from "@tercet/core";
  import { quickjs } from "@tercet/runtime-quickjs";

  const n = { multipleOf: 2, not: { const: 4 }, if: { type: "string" }, then: { pattern: "^a+$" } };
  const take = { inputSchema: { properties: { n }, unevaluatedProperties: false }, execute: () => null };
  const sandbox = await createSandbox({ runtime: quickjs(), isolation: "inline", bindings: [tools({ take })] });
  for (const input of [2, 3, 4, "aa", "ab"]) {
    const { status, warnings } = await sandbox.run("await tools.take({ n: input })", { input });
    console.log(input, status, warnings.length);
  }`;

test("arguments are checked in full where eval is forbidden", () => {
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module", "--eval", host];
  const printed = execFileSync(process.execPath, flags, { encoding: "utf8", env: { NO_COLOR: "1" } });
  expect(printed.trim().split("\n")).toEqual(["2 done 0", "3 failed 0", "4 failed 0", "aa done 0", "ab failed 0"]);
});
