// What checking a script of 30 lines costs, in empty runs, beside a small catalog and a large one.
// Usage: node benchmarks/speed/check-cost.js [--write]
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { createSandbox } from "@tercet/core";
import { languages, readScript } from "./languages.js";
import { markdown, show } from "./report.js";

const { values } = parseArgs({ options: { write: { type: "boolean" } } });

/** Three lines, of which a script has ten sets. */
const lines = {
  js: (n) =>
    `const a${n} = await tools.t${n}({ i: ${n} });\nconst b${n} = a${n}.rows.filter((row) => row.ok);\ntext(b${n}.length);`,
  starlark: (n) =>
    `a${n} = tools.t${n}(i = ${n})\nb${n} = [row for row in a${n}["rows"] if row["ok"]]\ntext(len(b${n}))`,
  scheme: (n) =>
    `(define a${n} (tools.t${n} :i ${n}))\n(define b${n} (filter (lambda (row) (get row "ok")) (get a${n} "rows")))\n(text (length b${n}))`,
};
const inputSchema = { type: "object", properties: { i: { type: "integer" } }, required: ["i"] };

async function medians(...actions) {
  const times = actions.map(() => []);
  for (let round = 0; round < 1_500; round++) {
    for (const [index, action] of actions.entries()) {
      const start = performance.now();
      await action();
      times[index].push(performance.now() - start);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1]);
}

const rows = [["30 lines", "beside 10 tools, ms", "in empty runs", "beside 50,000 tools, ms", "in empty runs"]];
for (const language in languages) {
  rows.push([language]);
  for (const tools of [10, 50_000]) {
    const listing = {
      tools: Array.from({ length: tools }, (_, n) => ({ namespace: [], name: `t${n}`, inputSchema, execute() {} })),
    };
    const sandbox = await createSandbox({
      runtime: await languages[language].load(),
      bindings: [{ list: () => listing }],
    });
    const [script, empty] = [
      Array.from({ length: 10 }, (_, n) => lines[language](n)).join("\n"),
      readScript("empty", language),
    ];
    const [checkMs, emptyMs] = await medians(
      async () => assert.deepEqual(await sandbox.check(script), []),
      async () => assert.equal((await sandbox.run(empty)).value, 2),
    );
    rows.at(-1).push(checkMs, checkMs / emptyMs);
    await sandbox.close();
  }
}
show("check", [markdown(rows)], values.write);
