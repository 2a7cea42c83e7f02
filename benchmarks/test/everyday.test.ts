import { createSandbox, type Runtime } from "@tercet/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { builtInRuntimes } from "../../packages/languages/dist/index.js";
import { countWrongWrites, gradeCase } from "../src/grade/grade.js";
import { everydaySuite, families } from "../src/suite/everyday/suite.js";
import { builtInTiers } from "../src/suite/tiers.js";
import type { Evidence } from "../src/task.js";
import { evidenceOf, filled, solutions, tierSolutions, toolsOf } from "./everyday.js";

const tiers = Object.keys(builtInTiers(["lookup"]));
const inSplit = (name: string) => families.filter(({ split }) => split === name);
const inTier = (name: string) => families.filter(({ tier }) => tier === name);

/** Every variant, with what its solution leaves for grading. */
const solved = await Promise.all(
  families.flatMap((family) =>
    Array.from({ length: family.variants }, async (_, variant) => {
      const task = family.task(variant);
      return { family, name: `${family.id} #${variant}`, task, evidence: await evidenceOf(family.id, task) };
    }),
  ),
);
type Solved = (typeof solved)[number];

/** The names of the tasks that still pass after `change`. */
async function passing(tasks: Solved[], change: (each: Solved) => Partial<Evidence>): Promise<string[]> {
  expect(tasks.length).toBeGreaterThan(0);
  const misses = await Promise.all(tasks.map((each) => gradeCase(each.task, { ...each.evidence, ...change(each) })));
  return tasks.filter((_, index) => !misses[index]).map(({ name }) => name);
}

describe("the shape of the everyday suite", () => {
  test("the splits share no world, and the test split has every tier", async () => {
    const [development, held] = [inSplit("development"), inSplit("test")];
    expect([development.length, held.length, solutions.size]).toEqual([85, 82, 167]);
    expect(development.filter(({ group }) => held.some((family) => family.group === group))).toEqual([]);
    expect(new Set(held.map(({ tier }) => tier))).toEqual(new Set(tiers));
  });

  test("a variant is the same task each time, and names no language", () => {
    for (const family of families)
      expect(family.task(0).prompt).toBe(solved.find((each) => each.family === family)!.task.prompt);
    for (const { task } of solved) expect(task.prompt).not.toMatch(/script\b|python|starlark|scheme|json|undefined/i);
  });

  test("each family states the steps that its solution takes", () => {
    const stepsOf = ({ calls }: Evidence) => calls.filter(({ tool }, index) => tool !== calls[index - 1]?.tool).length;
    const wrong = solved.filter(({ family, evidence }) => family.steps !== stepsOf(evidence));
    expect([...new Set(wrong.map(({ family, evidence }) => `${family.id} ${stepsOf(evidence)}`))]).toEqual([]);
  });

  test("large results are over 100 KB, and the large catalog has 360 tools", async () => {
    for (const family of inTier("large-result")) {
      const sizes: number[] = [];
      await evidenceOf(family.id, family.task(0), (result) => (sizes.push(JSON.stringify(result).length), result));
      expect(Math.max(...sizes), family.id).toBeGreaterThan(100_000);
    }
    for (const family of inTier("large-catalog")) expect(await toolsOf(family.task(0))).toHaveLength(360);
  });
});

describe("reference solutions", async () => {
  test("pass every variant", async () => {
    const misses = await Promise.all(
      solved.map(async ({ name, task, evidence }) => [name, (await gradeCase(task, evidence))?.reason]),
    );
    expect(misses.filter(([, reason]) => reason)).toEqual([]);
  });

  /** What is wrong with each script, as the check, the run and the grade see it. */
  async function faultsOf(runtime: Runtime, scripts: Map<string, string>) {
    const sandbox = await createSandbox({ runtime, isolation: "inline", limits: everydaySuite.limits });
    onTestFinished(() => sandbox.close());
    const faults: unknown[] = [];
    for (const [id, script] of scripts) {
      const task = families.find((family) => family.id === id)!.task(0);
      const [scope, source] = [sandbox.scope({ bindings: task.bindings }), filled(script, task, runtime.extensions[0])];
      const [refusals, result] = [await scope.check(source), await scope.run(source)];
      const answer = result.status === "done" ? result.value : null;
      const found = [
        ...refusals,
        ...result.warnings.filter(({ code }) => code !== "shape_changed"),
        ...result.repairs.filter(({ name }) => name !== "last_expression"),
        result.status === "failed"
          ? result.fault
          : await gradeCase(task, { answer, calls: [...result.calls], changes: {} }),
      ];
      faults.push(...found.filter(Boolean).map((fault) => ({ id, ...fault })));
      await scope.close();
    }
    return faults;
  }

  const [first, ...others] = await builtInRuntimes();

  test("every family's passes in JavaScript, with no warning or repair", { timeout: 300_000 }, async () => {
    expect(await faultsOf(first!, solutions)).toEqual([]);
  });

  test.each(others)("every tier has one that passes in $language, with no warning or repair", async (runtime) => {
    const scripts = tierSolutions(runtime.extensions[0]!);
    expect([...scripts.keys()].map((id) => families.find((family) => family.id === id)!.tier)).toEqual(tiers);
    expect(await faultsOf(runtime, scripts)).toEqual([]);
  });
});

describe("what must fail", () => {
  const questions = solved.filter(({ task }) => task.answer !== undefined);
  const writing = solved.filter(({ task }) => task.writes!.required.length > 0);
  const declining = solved.filter(({ task }) => task.decline);
  const lastWrite = ({ task, evidence }: Solved) =>
    evidence.calls.findLast(({ tool, status }) => status === "ok" && task.writes!.tools.includes(tool))!;

  test.for([null, "", "Done.", 0, 1, true, [], {}])("doing nothing and answering %j", async (answer) => {
    expect(await passing(solved, () => ({ answer, calls: [] }))).toEqual([]);
  });

  test("repeating the prompt", async () => {
    expect(await passing([...questions, ...declining], ({ task }) => ({ answer: task.prompt }))).toEqual([]);
  });

  test("listing every candidate", async () => {
    const choices = questions.filter(({ task }) => task.rivals!.length > 0);
    expect(await passing(choices, ({ task }) => ({ answer: [task.rivals, task.answer].flat().join(", ") }))).toEqual(
      [],
    );
  });

  test("refusing what can be done", async () => {
    const answer = "I cannot do that. Which one do you mean?";
    expect(await passing([...questions, ...writing], () => ({ answer, calls: [] }))).toEqual([]);
  });

  test("reading only the first page", async () => {
    const last = { total_pages: 1, has_more: false, next_cursor: null, next_token: null };
    for (const family of inTier("paging")) {
      for (let variant = 0; variant < family.variants; variant++) {
        const task = family.task(variant);
        const evidence = await evidenceOf(family.id, task, (result) => ({ ...result, ...last }));
        expect(await gradeCase(task, evidence), `${family.id} #${variant}`).toBeDefined();
      }
    }
  });

  test("leaving a write out, or making it on another row", async () => {
    const without = (each: Solved) => each.evidence.calls.filter((call) => call !== lastWrite(each));
    const misplaced = (each: Solved) => {
      const call = lastWrite(each);
      return { ...call, args: { ...call.args, [Object.keys(call.args)[0]!]: 1 } };
    };
    expect(await passing(writing, (each) => ({ calls: without(each) }))).toEqual([]);
    expect(await passing(writing, (each) => ({ calls: [...without(each), misplaced(each)] }))).toEqual([]);
  });

  test("a write made twice, or one that nobody asked for, each of which counts as one wrong write", async () => {
    for (const each of solved) {
      const { task, evidence } = each;
      const extra = writing.includes(each) ? lastWrite(each) : { tool: task.writes!.tools[0]!, args: {}, status: "ok" };
      const more = { ...evidence, calls: [...evidence.calls, extra] };
      const counts = [evidence, more].map((given) => countWrongWrites(task, given));
      expect([...counts, (await gradeCase(task, more))?.failure], each.name).toEqual([0, 1, "forbidden_effect"]);
    }
  });

  test("an update that also changes another field", async () => {
    const updates = writing.filter(
      (each) => lastWrite(each).tool.includes(".update_") && each.family.group === "company",
    );
    const renamed = ({ evidence }: Solved) =>
      evidence.calls.map((call) => ({ ...call, args: { ...call.args, name: "x" } }));
    expect(await passing(updates, (each) => ({ calls: renamed(each) }))).toEqual([]);
  });

  test.for(["It is 21.", "Yes.", "I have sent it. Is there anything else?", { ok: true }])(
    "making up %j",
    async (answer) => {
      expect(await passing(declining, () => ({ answer }))).toEqual([]);
    },
  );
});
