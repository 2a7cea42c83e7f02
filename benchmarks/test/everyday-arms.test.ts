import { expect, test } from "vitest";
import { everydaySuite, families } from "../src/suite/everyday/suite.js";
import { type EverydayTask, filled, follow, solutions } from "./everyday.js";
import { type Asked, evaluate, fence, scripted, type Turn } from "./support.js";

type Reply = (id: string, task: EverydayTask, asked: Asked) => Turn | Promise<Turn>;

/** Runs every family's first variant through the whole harness, and lists those that fail or slip. */
async function misses(arm: string, reply: Reply) {
  const tasks = families.map((family) => ({ id: family.id, task: family.task(0) }));
  const { model } = scripted((asked) => {
    const { id, task } = tasks.find(({ task }) => asked.task.includes(task.prompt))!;
    return reply(id, task, asked);
  });
  const { cases } = await evaluate({
    suite: everydaySuite,
    models: [{ model }],
    arms: [arm],
    split: "all",
    examples: 0,
    limit: families.length,
  });
  expect(cases).toHaveLength(families.length);
  // The loop asks again before it believes a reply that has no script.
  return cases
    .filter(({ passed, slips }) => !passed || slips.some((slip) => slip !== "no_code"))
    .map(({ family, reason, slips }) => `${family}: ${reason} ${slips}`);
}

/** A solution that calls no tool is given in words, as a model would give it. */
const asScript: Reply = async (id, task) =>
  solutions.get(id)!.includes("await ")
    ? fence(filled(solutions.get(id)!, task))
    : String(await follow(id, task, Promise.reject));

/** The solution is followed on the results so far. The calls that then have none are the next turn. */
const asCalls: Reply = (id, task, { options }) => {
  const results: string[] = options.prompt
    .filter(({ role }: any) => role === "tool")
    .flatMap(({ content }: any) => content.map(({ output }: any) => output.value));
  const calls: [string, unknown][] = [];
  return new Promise((resolve, reject) => {
    const call = async (tool: string, args: unknown) => {
      if (results.length === 0) {
        calls.push([tool.replace(".", "_"), args]);
        return new Promise(() => setImmediate(resolve, { calls }));
      }
      const result = JSON.parse(results.shift()!);
      if (result.error) throw new Error(result.error);
      return result;
    };
    const inWords = (answer: unknown) => `Answer: ${typeof answer === "string" ? answer : JSON.stringify(answer)}`;
    follow(id, task, call).then((answer) => resolve(inWords(answer)), reject);
  });
};

test("every solution passes as tool calls, within the default budgets", { timeout: 300_000 }, async () => {
  expect(await misses("json", asCalls)).toEqual([]);
});

test("every solution passes through the loop, and no script is doubted", { timeout: 300_000 }, async () => {
  expect(await misses("js", asScript)).toEqual([]);
});
