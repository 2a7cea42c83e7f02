// Time and memory at a usual size and at ten times that, for a script, a result, a catalog and a journal.
// Usage: node benchmarks/soak/sizes.js [--write]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createSandbox, sqliteJournal } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { markdown, show } from "../speed/report.js";
import { report, residentMb } from "./resources.js";

const range = (length, make) => Array.from({ length }, (_, n) => make(n));
const tool = (name, execute) => ({
  namespace: [],
  name,
  description: `Reads ${name}`,
  execute,
  annotations: { readOnlyHint: true },
});
const next = tool("next", ({ i }) => i + 1);

function open(tools, options) {
  const listing = { tools };
  return createSandbox({ runtime: quickjs(), bindings: [{ list: () => listing }], ...options });
}

/** Each gives the usual size, and sets up a piece of work that checks its own result. */
const kinds = {
  "script, lines": [
    100,
    async (size) => {
      const sandbox = await open([next]);
      const source = `let n = 0;\n${"n = await tools.next({ i: n });\n".repeat(size)}return n;`;
      return async () => assert.equal((await sandbox.run(source)).value, size);
    },
  ],
  "result, rows of 200 bytes": [
    10_000,
    async (size) => {
      const rows = range(size, (id) => ({ id, text: `${id}`.padEnd(185, ".") }));
      const sandbox = await open([tool("rows", () => rows)]);
      return async () => assert.equal((await sandbox.run("return await tools.rows()")).value.length, size);
    },
  ],
  "catalog, tools listed, indexed and searched": [
    5_000,
    async (size) => {
      const sandbox = await open([]);
      await sandbox.run("1");
      return async () => {
        const listing = { tools: range(size, (n) => tool(`table${n}`, () => n)) };
        assert.equal(
          (await sandbox.scope({ bindings: [{ list: () => listing }] }).search("table77"))[0].name,
          "table77",
        );
      };
    },
  ],
  "journal, calls recorded in SQLite and replayed": [
    1_000,
    async (size) => {
      const directory = mkdtempSync(join(tmpdir(), "tercet-soak-"));
      process.on("exit", () => rmSync(directory, { recursive: true }));
      const sandbox = await open([next], { journal: sqliteJournal(directory) });
      return async () => {
        const { runId } = await sandbox.run("let n = 0; while (n < input) n = await tools.next({ i: n }); return n", {
          input: size,
        });
        assert.equal((await sandbox.replay(runId)).value, size);
      };
    },
  ],
};

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const [kind, size] = positionals;
if (kind === undefined) {
  const rows = [["", "size", "ms", "MB", "at ten times the size, ms", "MB"]];
  for (const [name, [usual]] of Object.entries(kinds)) {
    const measure = (n) => JSON.parse(execFileSync(process.execPath, ["--expose-gc", import.meta.filename, name, n]));
    const [small, large] = [measure(usual), measure(10 * usual)];
    report(name, { [usual]: small, [10 * usual]: large }, large.ms < 20 * small.ms);
    rows.push([name, usual, small.ms, small.peakMb, large.ms, large.peakMb]);
  }
  show("sizes", [markdown(rows)], values.write);
} else {
  const work = await kinds[kind][1](Number(size));
  const times = [];
  for (let round = 0; round < 5; round++) {
    await residentMb();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const ms = Math.round(times.sort((a, b) => a - b)[2]);
  console.log(JSON.stringify({ ms, peakMb: Math.round(process.resourceUsage().maxRSS / 1_000) }));
}
