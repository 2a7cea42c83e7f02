// node test/simulation/main.js [--histories N] [--seed FIRST] [--build CHECKOUT] [--no-shrink] [--json]
// Seeds from 1000000 on are all about retrying the items of loops.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { loadBuild, play } from "./history.js";
import { corrections, planOf, plansOf, settingsOf } from "./plans.js";

const { values: flags } = parseArgs({
  options: {
    histories: { type: "string", default: "1000" },
    seed: { type: "string", default: "0" },
    build: { type: "string", default: resolve(import.meta.dirname, "../..") },
    "no-shrink": { type: "boolean", default: false },
    json: { type: "boolean", default: false },
  },
});
const [histories, first] = ["histories", "seed"].map((name) => {
  if (/^\d+$/.test(flags[name])) return Number(flags[name]);
  throw new Error(`--${name} takes a whole number, not ${flags[name]}`);
});
const build = await loadBuild(await import(pathToFileURL(resolve(flags.build, "dist/index.js")).href));

/** The smallest history found with this kind of fault, which that of `seed` has. */
async function shrunk(seed, kind, outcome) {
  let smallest = outcome;
  const holds = async (plan) => {
    const tried = await play(build, plan);
    if (tried.faults.has(kind)) smallest = tried;
    return smallest !== tried;
  };
  if (kind !== "no answer" && !flags["no-shrink"])
    await fc.check(fc.asyncProperty(plansOf(seed), holds), settingsOf(seed));
  return smallest;
}

const faults = {};
const events = {};
const pauses = Object.fromEntries(corrections.map(({ name, free }) => [name, { free, histories: 0, paused: 0 }]));
for (let seed = first; seed < first + histories; seed++) {
  const plan = planOf(seed);
  const outcome = await play(build, plan);
  for (const event of outcome.events) events[event] = (events[event] ?? 0) + 1;
  if (plan.correction) {
    pauses[plan.correction].histories++;
    if (outcome.events.has("ended paused")) pauses[plan.correction].paused++;
  }
  for (const kind of outcome.faults.keys()) {
    if (!(kind in faults)) {
      const small = await shrunk(seed, kind, outcome);
      console.error(`\n== ${kind}: seed ${seed}\n${small.trace.join("\n")}\n=> ${small.faults.get(kind)}`);
    }
    const found = (faults[kind] ??= { histories: 0, seeds: [] });
    if (++found.histories <= 5) found.seeds.push(seed);
  }
}

if (flags.json) console.log(JSON.stringify({ histories, faults, pauses, events }));
else {
  const row = (count, text) => console.log(`${String(count).padStart(11)}  ${text}`);
  console.log("\nHistories in which this happened");
  for (const [event, count] of Object.entries(events).sort()) row(count, event);
  console.log("\nOrdinary corrections that paused");
  for (const [name, each] of Object.entries(pauses))
    row(`${each.paused}/${each.histories}`, name + (each.free ? " (must not)" : ""));
  console.log(`\nFaults in ${histories} histories${Object.keys(faults).length === 0 ? ": none" : ""}`);
  for (const [kind, found] of Object.entries(faults)) row(found.histories, `${kind} (seeds ${found.seeds.join(", ")})`);
}
process.exitCode = Object.keys(faults).length === 0 ? 0 : 1;
