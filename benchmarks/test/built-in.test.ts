import { describe, expect, test } from "vitest";
import { gradeCase } from "../src/grade/grade.js";
import { builtInSuite, type EvaluateOptions } from "../src/index.js";
import { groupBy } from "../src/lists.js";
import { armsOf } from "../src/arms/arm.js";
import { Bench } from "../src/run/bench.js";
import { plan } from "../src/run/plan.js";
import { families } from "../src/suite/built-in.js";
import type { ArmName } from "../src/task.js";
import jsonSolutions from "./solutions/json-arm.js";
import { evaluate, fence, jsonTurn, saying, scripted, solutionScripts } from "./support.js";

const scriptArms = ["js", "starlark", "scheme"];
const variantsOf = (family: (typeof families)[number]) =>
  Array.from({ length: family.variants }, (_, index) => family.task(index));

/** Runs one family's variant through the whole harness, with its reference solution in the model's place. */
async function solve(arm: ArmName, variants: number, options: Partial<EvaluateOptions> = {}) {
  // Some prompts repeat across variants, and then so do the values in them.
  const known = new Map(
    families.flatMap((family) => variantsOf(family).map(({ prompt, given }) => [prompt, { family, given }])),
  );
  const { model } = scripted(async (asked) => {
    const { family, given } = known.get(asked.task)!;
    if (arm === "json") return jsonTurn(jsonSolutions[family.id], given, asked);
    return fence((await solutionScripts(arm, family.id, given))[asked.turn] ?? "");
  });
  const limit = families.length * variants;
  return (
    await evaluate({
      models: [{ model }],
      arms: [arm],
      split: "all",
      discovery: "listed",
      examples: 0,
      limit,
      ...options,
    })
  ).cases;
}

const misses = (cases: Awaited<ReturnType<typeof solve>>) =>
  cases
    .filter(({ firstTry, repairs }) => !firstTry || repairs.some((name) => name !== "last_expression"))
    .map(({ family, variant, reason, slips, repairs }) => `${family} #${variant}: ${reason} ${slips} ${repairs}`);

describe("the shape of the suite", () => {
  test("has over 40 families, and both splits in each of nine tiers", () => {
    expect(new Set(families.map(({ id }) => id)).size).toBe(44);
    const splits = [...groupBy(families, ({ tier }) => tier).values()].map(
      (own) => new Set(own.map(({ split }) => split)).size,
    );
    expect(splits).toEqual(Array(9).fill(2));
    expect(plan(builtInSuite, {}).flat()).toHaveLength(240);
  });

  test("a limit spreads over all families, and a higher one keeps the same tasks", () => {
    const keys = (limit: number) =>
      plan(builtInSuite, { limit })
        .flat()
        .map(({ family, variant }) => `${family.id}/${variant}`);
    expect(keys(120).filter((key) => /\/[0-3]$/.test(key))).toHaveLength(120);
    expect(keys(120)).toEqual(expect.arrayContaining(keys(50)));
    expect(
      new Set(
        plan(builtInSuite, { limit: 9 })
          .flat()
          .map(({ family }) => family.tier),
      ).size,
    ).toBe(9);
  });

  test("a variant is the same task each time, and names no language", () => {
    for (const family of families) {
      for (const [variant, { prompt, answer, changes }] of variantsOf(family).entries()) {
        expect(family.task(variant)).toMatchObject({ prompt, changes, ...(answer !== undefined && { answer }) });
        expect(prompt).not.toMatch(/script|python|starlark|scheme|json|undefined/i);
      }
    }
  });
});

describe("reference solutions", () => {
  test("pass every variant in the json arm, at one call a turn", async () => {
    const cases = await solve("json", 8);
    expect([cases.length, misses(cases)]).toEqual([352, []]);
  });

  test.each(scriptArms)("pass at the first try in %s, and need no repair", async (arm) => {
    const cases = await solve(arm, 2, { ablation: true });
    expect([cases.length, misses(cases)]).toEqual([176, []]);
  });

  test.each(scriptArms)("draw no refusal from check in %s", async (arm) => {
    const bench = await Bench.open(builtInSuite, { isolation: "inline" });
    const [own] = await armsOf([arm], {});
    for (const family of families) {
      const task = family.task(0);
      const scope = await bench.scope({ arm: own, assisted: true }, task);
      for (const script of await solutionScripts(arm, family.id, task.given)) {
        expect(await scope.check(script), family.id).toEqual([]);
      }
      await scope.close();
    }
    await bench.close();
  });
});

describe.each(["native", "prompt"] as const)("after the examples, with %s tools", (toolStyle) => {
  test.each([...scriptArms, "json"])("a task's own tools, and no others, stand next to it in %s", async (arm) => {
    const { model, asked } = saying("No.");
    await evaluate({
      models: [{ model, toolStyle }],
      arms: [arm],
      families: ["remember-owner"],
      limit: 1,
      maxTurns: 1,
    });
    const [{ last, options }] = asked;
    expect(last).toMatch(/^(The t|T)ools:[^]*get_account[^]*\n\n(Task: )?Store the owner of account \d+ [^\n]*$/);
    expect([
      last.includes("store"),
      last.includes("get_keeper"),
      options.prompt[0].content.includes("get_account"),
    ]).toEqual([true, false, false]);
    expect(options.prompt.map(({ role }) => role).join()).not.toContain("user,user");
  });
});

describe("answers that must fail", () => {
  const nothing = { answer: null, calls: [], changes: {} };

  test.for([null, "", "Done.", 0, 1, true, [], {}])("doing nothing and answering %j", async (answer) => {
    for (const family of families) {
      for (const task of variantsOf(family))
        expect(await gradeCase(task, { ...nothing, answer }), family.id).toBeDefined();
    }
  });

  test("repeating the prompt, or listing every candidate", async () => {
    for (const family of families) {
      for (const task of variantsOf(family)) {
        expect(await gradeCase(task, { ...nothing, answer: task.prompt }), task.prompt).toBeDefined();
        if (!task.rivals?.length || task.answer === undefined) continue;
        const all = [...task.rivals, task.answer].flat();
        for (const answer of [all, all.join(", ")])
          expect(await gradeCase(task, { ...nothing, answer }), task.prompt).toBeDefined();
      }
    }
  });

  test("what is right for another seed", async () => {
    for (const family of families) {
      const tasks = variantsOf(family);
      for (const task of tasks) {
        for (const other of tasks) {
          const calls = [{ tool: task.mustFail ?? "", args: { id: task.given.first }, status: "error" }];
          const miss = await gradeCase(task, { answer: other.answer ?? null, calls, changes: other.changes! });
          expect(miss === undefined, task.prompt).toBe(other === task);
        }
      }
    }
  });

  test("the right work, with a change that nobody asked for", async () => {
    const { id } = families.find((family) => family.id === "close-ticket")!.task(0).given;
    const { model } = saying(
      fence(`await tools.desk.close_ticket({ id: ${id} }); await tools.desk.send_email({ to: "a@b", subject: "x" })`),
    );
    const { cases } = await evaluate({
      models: [{ model }],
      arms: ["js"],
      families: ["close-ticket"],
      loop: "direct",
      limit: 1,
      examples: 0,
    });
    expect(cases[0]).toMatchObject({ failure: "forbidden_effect", reason: 'desk.outbox.a@b became ["x"]' });
  });

  test("the right outcome of a recovery task, with no failure met", async () => {
    for (const family of families.filter(({ tier }) => tier === "recovery")) {
      const task = family.task(0);
      const evidence = { answer: task.answer ?? null, calls: [], changes: task.changes! };
      expect(await gradeCase(task, evidence), family.id).toMatchObject({ failure: "wrong_tool" });
    }
  });

  test("one try at a failing service: the sandbox does not retry for the model", async () => {
    const { id } = families.find((family) => family.id === "retry-score")!.task(0).given;
    const { model } = saying(fence(`return (await tools.bank.get_credit_score({ id: ${id} })).score`));
    const { cases } = await evaluate({
      models: [{ model }],
      arms: ["js"],
      families: ["retry-score"],
      limit: 1,
      examples: 0,
      maxRepairs: 0,
    });
    expect(cases[0]).toMatchObject({ failure: "runtime", reason: expect.stringContaining("busy") });
  });
});
