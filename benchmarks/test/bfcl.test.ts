import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../test/support/shared.js";
import { gradeCase } from "../src/grade/grade.js";
import { isRecord } from "../src/grade/state.js";
import { loadBfcl, summarize } from "../src/index.js";
import { evaluate, fence, folderWith, saying, scripted, type Turn } from "./support.js";

const properties = {
  city: { type: "string" },
  days: { type: "integer" },
  at: { type: "tuple", items: { type: "float" } },
};
const question = {
  id: "simple_python_0",
  question: [[{ role: "user", content: "Plan two days in New York." }]],
  function: [
    {
      name: "trip.plan",
      description: "Plan a trip.",
      parameters: { type: "dict", properties, required: ["city", "days"] },
    },
  ],
};
const answer = {
  id: question.id,
  ground_truth: [{ "trip.plan": { city: ["New York", "NYC"], days: [2], at: ["", [1.5, 2]] } }],
};
const data = (files = {}) =>
  folderWith({
    "BFCL_v4_simple_python.json": question,
    "possible_answer/BFCL_v4_simple_python.json": answer,
    ...files,
  });

const plan = (args: object, times = 1): Turn => ({ calls: Array(times).fill(["trip_plan", args]) });

test.each<[Turn, string | undefined]>([
  [plan({ city: "new-york", days: 2 }), undefined],
  [plan({ city: "NYC", days: 2, at: [1.5, 2] }), undefined],
  [plan({ city: "NYC", days: 2, at: [2, 1.5] }), "wrong_arguments"],
  [plan({ city: "NYC", days: "2" }), "wrong_arguments"],
  [plan({ city: "NYC" }), "wrong_arguments"],
  [plan({ city: "NYC", days: 2, more: 1 }), "wrong_arguments"],
  [plan({ city: "NYC", days: 2 }, 2), "wrong_tool"],
  ["Go to a museum.", "no_code"],
])("the first reply %j gives %s", async (turn, failure) => {
  const { model, asked } = saying(turn, plan({ city: "NYC", days: 2 }));
  const { cases } = await evaluate({ models: [{ model }], arms: ["json"], suite: await loadBfcl(data()) });
  expect([cases[0]!.failure, asked.length]).toEqual([failure, 1]);
  expect(asked[0]!.options.tools[0].inputSchema).toMatchObject({
    type: "object",
    properties: { at: { type: "array", items: { type: "number" } } },
  });
});

test("a script is graded by its calls", async () => {
  const { model } = saying(fence('await tools.trip_plan({ city: "NYC", days: 2 })'));
  expect((await evaluate({ models: [{ model }], arms: ["js"], suite: await loadBfcl(data()) })).cases).toMatchObject([
    { passed: true },
  ]);
});

test.each([
  ["return `It costs ${plan.price}`", 2, { passed: true, firstTry: true }],
  ["return plan.stops.join()", 2, { passed: true, firstTry: true }],
  ["return `It costs ${plan.price}`", 3, { passed: false, failure: "wrong_arguments" }],
  ["return plan.stops.join()", 3, { passed: false, failure: "wrong_arguments" }],
])("what a script does with a call's empty result does not count: %s, for %i days", async (use, days, grade) => {
  const { model } = saying(fence(`const plan = await tools.trip_plan({ city: "NYC", days: ${days} });\n${use}`));
  const { cases } = await evaluate({ models: [{ model }], arms: ["js"], suite: await loadBfcl(data()) });
  expect(cases).toMatchObject([grade]);
});

test("bad folders get a message that names the cause", async () => {
  await expect(loadBfcl(folderWith())).rejects.toThrow("holds none of BFCL_v4_simple_python.json");
  await expect(loadBfcl(data({ "BFCL_v4_simple_python.json": "{}" }))).rejects.toThrow("line 1 of");
  await expect(loadBfcl(data({ "possible_answer/BFCL_v4_simple_python.json": "" }))).rejects.toThrow(
    "no answer for simple_python_0",
  );
});

describeShared("the published data", () => {
  const choose = (value: any): any =>
    Array.isArray(value) ? value.map(choose) : isRecord(value) ? argumentsOf(value) : value;
  const argumentsOf = (accepted: object, required: string[] = []) =>
    Object.fromEntries(
      Object.entries(accepted)
        .map(([key, options]) => [key, Array.isArray(options) ? options : [options]] as const)
        .filter(([key, options]) => required.includes(key) || !options.includes(""))
        .map(([key, options]) => [key, choose(options.find((option) => option !== "") ?? options[0])]),
    );
  const lines = (file: string) =>
    readFileSync(sharedPath("bfcl", file), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const truths = new Map<string, [string, object][]>();
  for (const category of ["simple_python", "multiple", "parallel", "parallel_multiple"]) {
    const questions = lines(`BFCL_v4_${category}.json`);
    for (const [index, { id, ground_truth }] of lines(`possible_answer/BFCL_v4_${category}.json`).entries()) {
      const required = (name: string) =>
        questions[index].function.find((each: any) => each.name === name)?.parameters.required;
      truths.set(
        id,
        ground_truth
          .flatMap(Object.entries)
          .map(([name, accepted]: any) => [name.replaceAll(".", "_"), argumentsOf(accepted, required(name))]),
      );
    }
  }

  test("its own answers pass, and fail with a call missing", async () => {
    const { families } = await loadBfcl(sharedPath("bfcl"));
    const wrong: string[] = [];
    for (const { id, task } of families) {
      const calls = truths.get(id)!.map(([tool, args]) => ({ tool, args: args as never, status: "ok" }));
      const grade = (made: typeof calls) => gradeCase(task(0), { answer: null, calls: made, changes: {} });
      if ((await grade(calls.toReversed())) || !(await grade(calls.slice(1)))) wrong.push(id);
    }
    expect([families.length, wrong]).toEqual([999, []]);
  });

  test("they pass through the json arm too", async () => {
    const suite = await loadBfcl(sharedPath("bfcl"));
    const ids = new Map(suite.families.toReversed().map(({ id, task }) => [task(0).prompt, id]));
    const { model } = scripted(({ task }) => ({ calls: truths.get(ids.get(task)!)! }));
    const results = await evaluate({
      models: [{ model }],
      arms: ["json"],
      suite,
      tiers: ["parallel_multiple"],
      limit: 40,
    });
    expect(summarize(results).cells).toMatchObject([{ passed: 40, total: 40 }]);
  });
});
