// What the SQLite journal adds to 1,000 parallel reads, and how replay grows from 1,000 to 10,000 calls.
// Usage: node benchmarks/speed/durability/journal-cost.js [--rounds N] [--isolation I] [--directory DIR] [--json | --write]
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createSandbox, sqliteJournal } from "@tercet/core";
import { languages } from "../languages.js";
import { markdown, show } from "../report.js";

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "100" },
    isolation: { type: "string", default: "worker" },
    directory: { type: "string", default: tmpdir() },
    json: { type: "boolean" },
    write: { type: "boolean" },
  },
});
const rounds = Number(values.rounds);
assert(Number.isInteger(rounds) && rounds > 0, "--rounds takes a whole number above 0");

let executed = 0;
const get = {
  namespace: ["rows"],
  name: "get",
  annotations: { readOnlyHint: true },
  execute: ({ id }) => (executed++, { id }),
};
const listing = { tools: [get] };
const scripts = {
  parallel: `const rows = await Promise.all(Array.from({ length: input }, (_, id) => tools.rows.get({ id })));
             return rows.reduce((sum, row) => sum + row.id, 0);`,
  sequential: `let sum = 0;
               for (let id = 0; id < input; id++) sum += (await tools.rows.get({ id })).id;
               return sum;`,
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const round = (number) => Number(number.toFixed(2));

async function measure(calls, operation) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = await operation();
  const [wallMs, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  assert.equal(result.value, (calls * (calls - 1)) / 2, result.report);
  return { wallMs, cpuMs: (user + system) / 1000 };
}

/** The two take turns, so that drift hits both. The mean includes SQLite's occasional checkpoints. */
async function overhead(memory, sqlite) {
  const samples = { memory: [], sqlite: [] };
  for (let i = -20; i < rounds; i++) {
    const arms = Object.entries({ memory, sqlite });
    for (const [name, sandbox] of i % 2 ? arms : arms.toReversed()) {
      const sample = await measure(1000, () => sandbox.run(scripts.parallel, { input: 1000 }));
      if (i >= 0) samples[name].push(sample);
    }
  }
  const measures = [
    ["median ms", median, "wallMs"],
    ["mean ms", mean, "wallMs"],
    ["mean CPU ms", mean, "cpuMs"],
  ];
  return measures.map(([name, reduce, field]) => {
    const [base, durable] = [samples.memory, samples.sqlite].map((arm) => reduce(arm.map((sample) => sample[field])));
    return {
      measure: name,
      memory: round(base),
      sqlite: round(durable),
      addedPercent: round((durable / base - 1) * 100),
    };
  });
}

async function replay(sandbox, shape, calls) {
  const { runId } = await sandbox.run(scripts[shape], { input: calls });
  const before = executed;
  const samples = [];
  for (let i = 0; i < 7; i++) samples.push(await measure(calls, () => sandbox.replay(runId)));
  assert.equal(executed, before, "a replay called a tool");
  const [wallMs, cpuMs] = ["wallMs", "cpuMs"].map((field) => median(samples.map((sample) => sample[field])));
  return { shape, calls, medianMs: round(wallMs), cpuMs: round(cpuMs), microsPerCall: round((wallMs * 1000) / calls) };
}

function tablesOf(results) {
  const overheads = results.overhead.map(Object.values);
  const replays = results.replay.map(({ shape, calls, medianMs }) => [
    `${calls.toLocaleString("en")} ${shape} calls`,
    medianMs,
  ]);
  return [
    markdown([["1,000 parallel reads", "in memory", "SQLite", "added, %"], ...overheads]),
    markdown([["replay", "median ms"], ...replays]),
  ];
}

const folder = mkdtempSync(join(values.directory, "tercet-journal-cost-"));
const open = async (journal) =>
  createSandbox({
    runtime: await languages.js.load(),
    isolation: values.isolation,
    bindings: [{ list: () => listing }],
    journal,
  });
const [memory, sqlite] = [await open(), await open(sqliteJournal(folder))];
try {
  const results = { overhead: await overhead(memory, sqlite), replay: [] };
  for (const shape of Object.keys(scripts)) {
    for (const calls of [1000, 10_000]) results.replay.push(await replay(sqlite, shape, calls));
  }
  if (values.json) console.log(JSON.stringify(results));
  else show("journal", tablesOf(results), values.write);
} finally {
  await Promise.all([memory.close(), sqlite.close()]);
  rmSync(folder, { recursive: true, force: true });
}
