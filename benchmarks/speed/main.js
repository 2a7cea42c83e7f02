// Tercet beside its peers. Each contender has a process of its own, they take turns, and every result is checked.
// Usage: npm run bench -- [--table early|hot] [--cases a,b] [--only "js inline,pi inline"] [--rounds N] [--json | --write]
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { cases, tables } from "./cases.js";
import { floors } from "./floors.js";
import { everyLanguage } from "./languages.js";
import { installPeers } from "./peers.js";
import { fullTable, machine, markdown, publish, shortTable, show } from "./report.js";
import { targets } from "./targets.js";

const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const { values } = parseArgs({
  options: { table: text, cases: text, only: text, rounds: text, json: flag, write: flag },
});

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function chosen(all, list) {
  const names = list?.split(",") ?? Object.keys(all);
  return names.every((name) => Object.hasOwn(all, name))
    ? names
    : refuse(`choose among ${Object.keys(all).join(", ")}`);
}

const [table] = chosen(tables, values.table ?? "early");
const { plans, others } = tables[table];
const caseNames = chosen(plans, values.cases);
if (!/^[1-9]\d*$/.test(values.rounds ?? "1")) refuse("--rounds takes a whole number, from 1");

const ours = (language, isolation) => ({
  module: "tercet",
  language,
  isolation,
  only: language === "js" ? undefined : others,
});
const everyone = {
  "js worker": ours("js", "worker"),
  "pi worker": { module: "pi", isolation: "worker" },
  "run worker": { module: "run" },
  "js inline": ours("js", "inline"),
  "pi inline": { module: "pi", isolation: "inline" },
  monty: { module: "monty" },
};
for (const language in everyLanguage) everyone[`${language} worker`] ??= ours(language, "worker");
if (table === "hot")
  everyone["js engine"] = { module: "engine", only: ["empty", "sequential", "parallel", "rows", "fib"] };
const usual = Object.keys(everyone);
for (const language in everyLanguage) everyone[`${language} inline`] ??= ours(language, "inline");

let names = values.only === undefined ? usual : chosen(everyone, values.only);
if (parseInt(process.versions.node) < 22 && names.some((name) => everyone[name].module === "pi")) {
  console.error("Pi needs Node 22 or later, so it is left out, with the ratios that depend on it.");
  names = names.filter((name) => everyone[name].module !== "pi");
}
if (values.write && (values.cases !== undefined || String(names) !== String(usual))) {
  refuse("--write needs every case and every contender");
}
if (names.some((name) => !["tercet", "engine"].includes(everyone[name].module))) installPeers();

async function startContender(contender, name) {
  const settings = JSON.stringify({ entry: everyone[contender], name, plan: plans[name] });
  const child = fork(new URL("measure.js", import.meta.url), [settings], {
    execArgv: ["--expose-gc", "--no-warnings"],
  });
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`${contender} failed the case ${name}`)));
  const reply = async () => (await Promise.race([once(child, "message"), failed]))[0];
  await reply();
  return { round: () => (child.send("round"), reply()), stop: () => (child.disconnect(), exited) };
}

/** Cases that are compared with each other take turns too. */
async function measureTogether(group) {
  const { fresh, idleMs, rounds } = plans[group[0]];
  const entrants = names.flatMap((contender) =>
    group
      .filter((name) => everyone[contender].only?.includes(name) ?? true)
      .map((name) => ({ contender, name, samples: [] })),
  );
  // The round in which a process warms up has no idleness before its run, so it does not count.
  for (let round = idleMs ? -1 : 0; round < Number(values.rounds ?? rounds); round++) {
    for (const entrant of entrants) {
      // Each is idle while the others take their turns, and the whole machine is idle before each turn.
      if (idleMs) await setTimeout(idleMs / entrants.length);
      const running = entrant.running ?? (await startContender(entrant.contender, entrant.name));
      const sample = await running.round();
      if (round >= 0) entrant.samples.push(sample);
      if (fresh) await running.stop();
      else entrant.running = running;
    }
  }
  await Promise.all(entrants.map(({ running }) => running?.stop()));
  for (const name of group) results[name] = {};
  for (const { contender, name, samples } of entrants) {
    results[name][contender] = samples.toSorted((a, b) => a.value - b.value)[samples.length >> 1];
  }
}

const results = {};
for (const name of caseNames) {
  if (name in results) continue;
  console.error(`${cases[name].title}…`);
  await measureTogether(
    caseNames.filter((other) => cases[other].script === cases[name].script && cases[other].kind === cases[name].kind),
  );
}
const lowest = table === "hot" ? await floors(new Set(names.flatMap((name) => everyone[name].language ?? []))) : [];
const verdicts = targets(table, results);

if (values.json) {
  console.log(JSON.stringify({ machine, results, targets: verdicts, floors: lowest }));
} else {
  const parts = [fullTable(results, names)];
  if (lowest.length > 0) parts.push(markdown([["floor", "µs"], ...lowest.map(({ floor, micros }) => [floor, micros])]));
  const rows = verdicts.map(({ target, bound, measured, met }) => [target, bound, measured, met ? "met" : "MISSED"]);
  show(table, parts, values.write);
  console.log(`\n${markdown([["target", "bound", "measured", ""], ...rows])}`);
  if (values.write && table === "early") publish("README.md", table, shortTable(results));
}
