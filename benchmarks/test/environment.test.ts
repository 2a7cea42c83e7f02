import { expect, onTestFinished, test } from "vitest";
import {
  builtInSuite,
  defineSuite,
  type Environment,
  type EnvironmentOptions,
  everydaySuite,
  openEnvironment,
} from "../src/index.js";
import { evaluate, fence, saying, solutionScripts } from "./support.js";

async function open(options: EnvironmentOptions): Promise<Environment> {
  const environment = await openEnvironment({ isolation: "inline", ...options });
  onTestFinished(() => environment.close());
  return environment;
}

const counter = (more = {}) =>
  defineSuite({
    name: "counter",
    world: () => ({ count: 0 }),
    tools: (world) => ({ add: { description: "Adds one.", execute: () => ++world.count } }),
    state: ({ world }) => world,
    tasks: [{ id: "add", prompt: "Add one.", changes: { count: 1 } }],
    ...more,
  });

const addOnce = fence("return await tools.add()");

test("the grade is the reward, and each reset gives a fresh world", async () => {
  const environment = await open({ suite: counter() });
  const ends = [];
  for (const reply of [addOnce, fence("await tools.add(); return await tools.add()"), `<think>So.</think>${addOnce}`]) {
    expect((await environment.reset()).messages.at(-1)!.content).toMatch(/Add one\.$/);
    let step = await environment.step(reply);
    while (!step.done) step = await environment.step(reply);
    ends.push([step.reward, step.record.evidence.changes]);
  }
  expect(ends).toEqual([
    [1, { count: 1 }],
    [0, { count: 2 }],
    [1, { count: 1 }],
  ]);
});

test("a model sees and scores the same as in an evaluation, through a repair and a fresh draw", async () => {
  const replies = [fence("return await tools.subtract()"), fence("return ((("), addOnce];
  const { model, asked } = saying(...replies);
  const [evaluated] = (await evaluate({ models: [{ model }], suite: counter(), arms: ["js"] })).cases;

  const environment = await open({ suite: counter() });
  const steps: any[] = [{ reward: 0, observation: await environment.reset() }];
  for (const reply of replies) steps.push(await environment.step(reply));
  const seen = steps.slice(0, -1).map(({ observation }) => observation);
  expect(seen.map(({ messages }) => messages.map(({ content }: any) => content))).toEqual(
    asked.map(({ options }) => options.prompt.map(({ content }: any) => content[0].text ?? content)),
  );
  expect(seen.map(({ sampling }) => sampling?.temperature ?? 0)).toEqual(
    asked.map(({ options }) => options.temperature),
  );
  expect(steps.map(({ reward }) => reward)).toEqual([0, 0, 0, 1]);
  const { transcript, evidence, slips } = evaluated!;
  expect(steps.at(-1).record).toMatchObject({ transcript, evidence, slips, firstTry: false });
});

test.each(["{}", {}])("the json arm takes a chat message, with the arguments %j", async (args) => {
  const environment = await open({ suite: counter(), arm: "json" });
  const { tools } = await environment.reset();
  expect(tools).toMatchObject([{ type: "function", function: { name: "add" } }]);
  const call = { id: "c1", function: { name: "add", arguments: args } };
  const { observation } = await environment.step({ content: null, tool_calls: [call] });
  const [said, result] = observation!.messages.slice(-2);
  expect(result).toEqual({ role: "tool", tool_call_id: said!.tool_calls![0]!.id, content: "1" });
  expect(await environment.step("Answer: 1")).toMatchObject({ done: true, reward: 1 });
});

test("a built-in task is passed by its reference script, in the language that was chosen", async () => {
  const environment = await open({ arm: "scheme" });
  const task = environment.tasks.findLast(({ tier }) => tier === "single")!;
  const { given } = builtInSuite.families.find(({ id }) => id === task.family)!.task(task.variant) as any;
  await environment.reset(task);
  const [script] = await solutionScripts("scheme", task.family, given);
  expect(await environment.step(fence(script!))).toMatchObject({ reward: 1, record: { ...task, arm: "scheme" } });
});

test("the test split is kept back unless it is asked for", async () => {
  const splits = async (split?: "test") => {
    const { tasks } = await open({ suite: everydaySuite, split });
    return new Set(tasks.map(({ family }) => everydaySuite.families.find(({ id }) => id === family)!.split));
  };
  expect([await splits(), await splits("test")]).toEqual([new Set(["development"]), new Set(["test"])]);
});

test("an episode is torn down before the next is set up, and at the end", async () => {
  const events: string[] = [];
  const suite = counter({ setup: () => events.push("up"), teardown: () => events.push("down") });
  const environment = await open({ suite });
  await environment.reset();
  const [overtaken, last] = [environment.reset(), environment.reset()];
  await expect(overtaken).rejects.toMatchObject({ code: "aborted" });
  await last;
  await environment.close();
  expect(events).toEqual(["up", "down", "up", "down"]);
  await expect(environment.reset()).rejects.toMatchObject({ code: "closed" });
});

test("a fault of the suite gives no reward", async () => {
  const tasks = [{ prompt: "Add one.", grade: () => JSON.parse("{") }];
  const environment = await open({ suite: counter({ tasks }) });
  await environment.reset();
  await expect(environment.step(addOnce)).rejects.toMatchObject({ code: "harness" });
});

test("a reply that ran out of tokens is graded as truncated", async () => {
  const environment = await open({ suite: counter(), arm: "json" });
  await environment.reset();
  const step = await environment.step({ content: "I will", truncated: true });
  expect(step).toMatchObject({ reward: 0, record: { failure: "truncated" } });
});

test("misuse is refused, and the episode goes on", async () => {
  await expect(open({ arms: ["js"] } as never)).rejects.toThrow(/no option arms/);
  await expect(open({ split: "dev" } as never)).rejects.toThrow(/split/);
  const environment = await open({ suite: counter() });
  await expect(environment.step(addOnce)).rejects.toThrow("no episode waits for a reply");
  await environment.reset();
  await expect(environment.reset({ family: "add", variant: 1 })).rejects.toThrow("not one of the environment's tasks");
  await expect(environment.step({ text: addOnce } as never)).rejects.toThrow("no content and no tool_calls");
  const step = environment.step(addOnce);
  await expect(environment.step(addOnce)).rejects.toThrow("no episode waits for a reply");
  expect((await step).reward).toBe(1);
});
