// 100,000 runs in three languages on default sandboxes, eight at a time. Every tenth is a runaway script.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { store, tools } from "@tercet/bindings";
import { createSandbox } from "@tercet/core";
import { scenarioFile, splitScripts } from "../../packages/cli/dist/conformance/runner.js";
import { languages, readScript } from "../speed/languages.js";
import { handles, isFlat, report, residentMb } from "./resources.js";

const total = Number(process.argv[2] ?? 100_000);
// The photos are large enough to fill what finished runs may retain within the first twelfth.
const functions = {
  next: { execute: ({ i }) => i + 1 },
  photo: { execute: (_, { blobs }) => blobs.put(new Uint8Array(200_000), "application/octet-stream") },
};

async function openLanguage(language) {
  const runtime = await languages[language].load();
  const sandbox = await createSandbox({ runtime, bindings: [tools(functions), store()] });
  const scenarios = splitScripts(readFileSync(scenarioFile(runtime), "utf8"));
  const job = (source, expected, limits) => ({ source, expected, scope: sandbox.scope({ limits }) });
  const ordinary = [
    job(readScript("empty", language), 2),
    job(readScript("one-call", language), 2),
    job(readScript("mixed", language), 200_004),
    job(scenarios.get("error-line"), "runtime"),
    job(scenarios.get("check-unknown-tool"), "unknown_tool"),
  ];
  const runaway = [
    job(scenarios.get("limit-time"), "timeout", { timeoutMs: 5 }),
    job(scenarios.get("limit-stack"), "stack_overflow"),
    job(scenarios.get("limit-memory"), "out_of_memory", { memoryBytes: 4 << 20 }),
    job(scenarios.get("limit-output"), "limit", { maxOutputBytes: 20_000 }),
  ];
  return { sandbox, ordinary, runaway };
}

async function runAll(opened, from, to) {
  let next = from;
  async function lane() {
    for (let n; (n = next++) < to;) {
      const { ordinary, runaway } = opened[n % opened.length];
      const { source, expected, scope } = n % 10 === 0 ? runaway[(n / 10) % 4] : ordinary[Math.floor(n / 7) % 5];
      const result = await scope.run(source, { input: n });
      assert.equal(result.fault?.code ?? result.value, expected, result.report);
    }
  }
  await Promise.all(Array.from({ length: 8 }, lane));
}

const openAll = () => Promise.all(Object.keys(languages).map(openLanguage));
const closeAll = (opened) => Promise.all(opened.map(({ sandbox }) => sandbox.close()));

// Node starts some threads and files of its own on first use, and keeps them.
const first = await openAll();
await runAll(first, 0, 120);
await closeAll(first);
const before = await handles();

const opened = await openAll();
const [start, samples, parts] = [performance.now(), [], 12];
for (let part = 0; part < parts; part++) {
  await runAll(opened, Math.round((total * part) / parts), Math.round((total * (part + 1)) / parts));
  samples.push(await residentMb());
}
report(`${total} runs, each with the right outcome, in seconds`, Math.round((performance.now() - start) / 1_000));
report("resident MB after each twelfth", samples, isFlat(samples));
await closeAll(opened);
const after = await handles();
report(
  "held before and after",
  [before, after],
  Object.keys(before).every((kind) => after[kind] <= before[kind]),
);
