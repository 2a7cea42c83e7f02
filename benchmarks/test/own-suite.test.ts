import { describe, expect, test } from "vitest";
import { defineSuite, type SuiteDefinition, summarize } from "../src/index.js";
import { evaluate, fence, saying, type Turn } from "./support.js";

const run = (definition: Omit<SuiteDefinition, "name">, turn: Turn, options = {}) =>
  evaluate({
    models: [{ model: saying(turn).model }],
    arms: ["js"],
    suite: defineSuite({ name: "s", ...definition }),
    ...options,
  });

function counter() {
  let count = 0;
  return { bump: { execute: () => ++count } };
}

test("tools that a function makes are fresh in each trial", async () => {
  const { cases } = await run(
    { tools: counter, tasks: [{ prompt: "Bump.", answer: 1 }] },
    fence("return await tools.bump()"),
    { trials: 3 },
  );
  expect(cases.map(({ passed }) => passed)).toEqual([true, true, true]);
});

test("a grade function gets the evidence, and its own faults are not the model's", async () => {
  const grades = [
    ({ answer, calls }: any) => answer === 1 && calls[0].tool === "bump",
    () => ({ passed: false, reason: "too low" }),
    () => JSON.parse("{"),
    () => undefined as never,
  ];
  const results = await run(
    { tools: counter, tasks: grades.map((grade) => ({ prompt: "Bump.", grade })) },
    fence("return await tools.bump()"),
  );
  expect(results.cases).toMatchObject([
    { passed: true },
    { failure: "wrong_answer", reason: "too low" },
    { failure: "harness" },
    { failure: "harness" },
  ]);
  expect(summarize(results).cells).toMatchObject([{ passed: 1, total: 2, faults: 2 }]);
});

test("set-up and tear-down surround each trial, and tear-down survives a failure and an interrupt", async () => {
  const [events, stop] = [[] as string[], new AbortController()];
  const definition = {
    tools: { halt: { execute: () => stop.abort() } },
    setup({ trial }: any) {
      events.push(`up ${trial}`);
      if (trial === 0) throw new Error("no fixture");
    },
    teardown: ({ trial }: any) => events.push(`down ${trial}`),
    tasks: [{ prompt: "Halt.", answer: 1 }],
  };
  const results = await run(definition, fence("await tools.halt()"), { trials: 3, signal: stop.signal });
  expect(events).toEqual(["up 0", "down 0", "up 1", "down 1"]);
  expect(results).toMatchObject({ interrupted: true, cases: [{ failure: "harness", reason: "no fixture" }] });
});

test("expected changes are seen in the state and the store", async () => {
  const world = { door: { open: false } };
  const definition = {
    tools: { open: { execute: () => (world.door.open = true) } },
    setup: () => (world.door.open = false),
    state: () => world,
    tasks: [{ prompt: "Open the door.", stored: { visits: 1 }, changes: { door: { open: true }, "store.visits": 2 } }],
  };
  const both = await run(definition, fence('await tools.open(); store("visits", load("visits") + 1)'));
  const one = await run(definition, fence("await tools.open()"));
  expect([both.cases[0]!.passed, one.cases[0]!.reason]).toEqual([true, "store.visits should be 2, but did not change"]);
});

describe("a suite that is not valid", () => {
  test.each<[unknown, RegExp]>([
    [[], /tasks/],
    [[{ prompt: "p" }], /nothing could fail this task/],
    [[{ prompt: " ", answer: 1 }], /tasks\[0\]\.prompt/],
    [[{ prompt: "p", anwser: 1 }], /anwser/],
    [[{ prompt: "p", grade: "x > 1" }], /needs a suite in a \.js file/],
    [[{ prompt: "p", changes: { a: 1 } }], /no state in which to see them/],
    [[1, 2].map((answer) => ({ id: "a", prompt: "p", answer })), /two tasks have the id a/],
  ])("%j", (tasks, message) => {
    expect(() => defineSuite({ name: "s", tasks } as never)).toThrow(message);
  });

  test("an expected call to a tool that is not there is the suite's fault", async () => {
    const { cases } = await run(
      { tools: counter, tasks: [{ prompt: "Bump.", calls: [{ tool: "bmup" }] }] },
      fence("await tools.bump()"),
    );
    expect(cases).toMatchObject([{ failure: "harness", reason: expect.stringContaining("bmup"), turns: 0 }]);
  });
});

test("tools and state share their trial's world, however many trials run at once", async () => {
  const suite = defineSuite({
    name: "counter",
    world: () => ({ count: 0 }),
    tools: (world) => ({ add: { execute: () => ++world.count } }),
    state: ({ world }) => world,
    tasks: [{ prompt: "Add one.", changes: { count: 1 } }],
  });
  const { model } = saying(fence("return await tools.add()"));
  const { cases } = await evaluate({ models: [{ model }], suite, arms: ["js"], trials: 4, concurrency: 4 });
  expect([cases.map(({ passed }) => passed), suite.maxConcurrency]).toEqual([Array(4).fill(true), undefined]);
});

test("a state that can only read a shared variable allows one trial at a time", () => {
  const tasks = [{ prompt: "Add one.", changes: { count: 1 } }];
  expect(defineSuite({ name: "shared", state: () => ({ count: 0 }), tasks }).maxConcurrency).toBe(1);
});
