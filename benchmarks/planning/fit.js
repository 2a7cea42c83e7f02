// Fits the weights by which a task's tools are planned, and writes them to plan-weights.ts. With --check it writes
// nothing, and measures the plans for each third of the catalogs with weights that are fitted to the rest.
//   node benchmarks/planning/fit.js [--check [--misses]]
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { build } from "rolldown";
import { tasks } from "./tasks.js";

const { output } = await build({ input: fileURLToPath(new URL("planner.js", import.meta.url)), write: false });
const { declareCall, describePlan, likelyReads, linksOf, mentionsOf, plansFor, Situation, subjectOf, weights } =
  await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);

const [rounds, steps, plansKept] = [3, 50, 30];
/** How hard the shared part of a weight, and the part for one kind of task, are drawn to 0. */
const [sharedPenalty, ownPenalty] = [0.15, 0.6];
const features = Object.keys(weights);
const indexOf = new Map(features.map((feature, index) => [feature, index]));

async function caseOf(sandbox, { group, text, bindings, needed }) {
  const scope = sandbox.scope({ bindings });
  const [{ tools }, { isChange }] = [await scope.catalog(), await scope.promptParts("")];
  const hits = await scope.search(subjectOf(text), { limit: tools.length });
  const options = tools.map((tool) => ({
    ...linksOf(tool.name, declareCall({ path: tool.spelling, tool })),
    score: (hits.find(({ path }) => path === tool.path)?.score ?? 0) / (hits[0]?.score ?? 1),
    path: tool.path,
  }));
  const reads = options.filter(({ path }) => !isChange(path));
  const right = [...new Set(needed)].flatMap((wanted) => reads.filter(({ path }) => path === wanted));
  const changes = options.filter(({ path }) => isChange(path) && needed.includes(path));
  return { group, text, right, situation: new Situation(mentionsOf(text), reads, changes) };
}

/** The right plan, and then its strongest rivals, each as its features. */
function contestOf({ situation, right }, table) {
  const isRight = (plan) => plan.reads.length === right.length && right.every((read) => plan.reads.includes(read));
  const rivals = plansFor(situation, { table }).filter((plan) => !isRight(plan));
  const plans = [{ reads: right }, ...rivals.slice(0, plansKept)];
  return plans.map((plan) => {
    const found = [];
    describePlan(situation, plan.reads, (feature, amount = 1) =>
      found.push({ at: 2 * indexOf.get(feature) + Math.sign(situation.changes.length), amount }),
    );
    return found;
  });
}

/** The slope of the right plans' log likelihood, for each weight. */
function slopesOf(contests, values) {
  const slopes = new Float64Array(values.length);
  for (const plans of contests) {
    const odds = plans.map((plan) => Math.exp(plan.reduce((sum, { at, amount }) => sum + values[at] * amount, 0)));
    const total = odds.reduce((a, b) => a + b);
    for (const [index, plan] of plans.entries())
      for (const { at, amount } of plan) slopes[at] += amount * (Number(index === 0) - odds[index] / total);
  }
  return slopes;
}

/** Logistic regression over plans, by AdaGrad. Each round adds the rivals that the last one's weights favour. */
function fit(cases) {
  const values = new Float64Array(2 * features.length);
  const tableOf = () =>
    Object.fromEntries(features.map((feature, index) => [feature, [values[2 * index], values[2 * index + 1]]]));
  let contests = cases.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const table = tableOf();
    contests = cases.map((each, index) => {
      const plans = [...contestOf(each, table), ...contests[index].slice(1)];
      return [...new Map(plans.map((plan) => [JSON.stringify(plan), plan])).values()];
    });
    const squares = new Float64Array(values.length).fill(1e-6);
    for (let step = 0; step < steps; step++) {
      const slopes = slopesOf(contests, values).map((slope, at) => {
        const shared = (values[at] + values[at ^ 1]) / 2;
        return slope - sharedPenalty * shared - ownPenalty * (values[at] - shared);
      });
      for (const [at, slope] of slopes.entries()) values[at] += (0.7 * slope) / Math.sqrt((squares[at] += slope ** 2));
    }
  }
  return tableOf();
}

function check(cases, showMisses) {
  const counts = { tasks: cases.length, exact: 0, "lacking a read": 0, "needless reads": 0 };
  const groups = [...new Set(cases.map(({ group }) => group))];
  for (let fold = 0; fold < 3; fold++) {
    const isHeld = ({ group }) => groups.indexOf(group) % 3 === fold;
    const table = fit(cases.filter((each) => !isHeld(each)));
    for (const { group, text, situation, right } of cases.filter(isHeld)) {
      const listed = likelyReads(plansFor(situation, { table }));
      const [lacking, needless] = [
        right.filter((read) => !listed.includes(read)),
        listed.filter((read) => !right.includes(read)),
      ];
      const names = (some) => some.map(({ path }) => path).join(" ") || "none";
      if (lacking.length + needless.length === 0) counts.exact++;
      else if (showMisses) console.log(`${group}: ${text} Lacks ${names(lacking)}; needless ${names(needless)}`);
      counts["lacking a read"] += Math.sign(lacking.length);
      counts["needless reads"] += needless.length;
    }
  }
  console.log(counts);
}

function write(table) {
  const file = new URL("../../packages/core/src/prompt/plan-weights.ts", import.meta.url);
  const rounded = (feature) => table[feature].map((value) => Math.round(value * 10) / 10 + 0).join(", ");
  const text = readFileSync(file, "utf8");
  writeFileSync(
    file,
    text.replaceAll(/^( +"?([\w.]+)"?: )\[.*\]/gm, (_, start, feature) => `${start}[${rounded(feature)}]`),
  );
}

const { values: flags } = parseArgs({ options: { check: { type: "boolean" }, misses: { type: "boolean" } } });
const sandbox = await createSandbox({ runtime: quickjs(), isolation: "inline" });
const cases = [];
for (const task of tasks) cases.push(await caseOf(sandbox, task));
await sandbox.close();
if (flags.check) check(cases, flags.misses);
else write(fit(cases));
