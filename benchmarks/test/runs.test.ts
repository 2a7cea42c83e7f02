import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  defineSuite,
  type EvaluateOptions,
  mergeResults,
  type Progress,
  readResults,
  regrade,
  type Results,
  summarize,
  writeResults,
} from "../src/index.js";
import { drain } from "../src/run/drain.js";
import { record, resultsOf } from "./records.js";
import { evaluate, fence, folderWith, scripted } from "./support.js";

const suiteOf = (answerTo = (number: number) => number + 100, prompt = "Number") =>
  defineSuite({
    name: "s",
    tools: { add: { execute: ({ n }: any) => n + 100 } },
    tasks: [1, 2, 3, 4, 5, 6].map((number) => ({ prompt: `${prompt} ${number}`, answer: answerTo(number) })),
  });

/** The model gets every task right but the last. */
async function run(options: Partial<EvaluateOptions> = {}) {
  const { model, asked } = scripted(({ task }) =>
    fence(`return await tools.add({ n: ${Math.min(Number(task.at(-1)), 5)} })`),
  );
  return { ...(await evaluate({ models: [{ model }], arms: ["js"], suite: suiteOf(), ...options })), asked };
}

const outcomes = ({ cases }: Results) =>
  cases.map(({ family, trial, passed }) => `${family} ${trial} ${passed}`).sort();

describe("stopping and resuming", () => {
  test("an interrupted run keeps its cases, and a resumed one asks only for the rest", async () => {
    const [out, stop] = [folderWith(), new AbortController()];
    const first = await run({ out, signal: stop.signal, onProgress: ({ done }) => done === 2 && stop.abort() });
    expect([first.interrupted, first.cases.length]).toEqual([true, 2]);
    await expect(run({ out })).rejects.toThrow("already holds results");

    appendFileSync(join(out, "results.jsonl"), '{"type":"case","model":"cut sh');
    const seen: Progress[] = [];
    const second = await run({ out, resume: true, onProgress: (progress) => seen.push(progress) });
    expect([second.interrupted, second.asked.length]).toEqual([false, 4]);
    expect(seen[0]).toEqual({ done: 2, total: 6, resumed: 2 });
    expect(seen.at(-1)).toMatchObject({ done: 6, remainingMs: 0 });
    expect(outcomes(await readResults(out))).toEqual(outcomes(await run()));
  });

  test("a compressed folder is resumed too, and is not overwritten without resume", async () => {
    const out = folderWith();
    await writeResults(join(out, "results.jsonl.gz"), await run({ limit: 4 }));
    await expect(run({ out })).rejects.toThrow("already holds results");
    expect((await run({ out, resume: true })).asked).toHaveLength(2);
  });

  test.each<[Partial<EvaluateOptions>, string]>([
    [{ maxRepairs: 0 }, "maxRepairs"],
    [{ build: "other" }, "the arm js has build"],
    [{ suite: suiteOf(() => 1) }, "the suite has version"],
    [{ models: [{ model: scripted(() => "").model, temperature: 1 }] }, "has temperature"],
  ])("unlike results are not mixed, and none is lost (%#)", async (options, message) => {
    const out = folderWith();
    await run({ out, limit: 1 });
    await expect(run({ out, resume: true, ...options })).rejects.toThrow(message);
    expect((await readResults(out)).cases).toHaveLength(1);
  });
});

test("the cache answers a repeat, but never another trial", async () => {
  const cache = folderWith();
  const first = await run({ cache });
  const second = await run({ cache, trials: 2 });
  expect([first.asked.length, second.asked.length]).toEqual([6, 6]);
  expect(second.cases.map(({ trial, cachedReplies }) => trial + cachedReplies)).toEqual(Array(12).fill(1));
  expect((await run({ cache: folderWith(), ablation: true, concurrency: 1 })).asked).toHaveLength(6);
});

test("shards are disjoint, and merge into the whole run", async () => {
  const shards = await Promise.all([1, 2, 3].map((index) => run({ shard: { index, count: 3 }, trials: 2 })));
  const whole = await run({ trials: 2, concurrency: 3 });
  expect(shards.flatMap(outcomes).sort()).toEqual(outcomes(whole));
  expect(shards.filter(({ cases }) => cases.length > 0).length).toBeGreaterThan(1);
  expect(summarize(mergeResults([...shards, shards[0]!])).cells).toMatchObject([{ passed: 10, total: 12 }]);
});

test("saved evidence is graded again by new rules, but not against new prompts", async () => {
  const results = await run();
  const again = await regrade(
    results,
    suiteOf((number) => Math.min(number, 5) + 100),
  );
  expect([results, again].map((each) => summarize(each).cells[0]!.passed)).toEqual([5, 6]);
  await expect(regrade(results, suiteOf(undefined, "Reworded"))).rejects.toThrow("must be run again");
});

test.each<[Partial<EvaluateOptions>, string]>([
  [{ models: [] }, "no model"],
  [{ models: [{ model: "m", baseUrl: "localhost:8080" }] }, "not an HTTP address"],
  [{ arms: ["cobol"] }, 'cannot load "cobol"'],
  [{ limit: 0 }, "limit must be"],
  [{ trials: 1.5 }, "trials must be"],
  [{ shard: { index: 0, count: 2 } }, "i from 1 to n"],
  [{ tiers: ["hard"] }, "no tier named hard"],
  [{ examples: 4 }, "there are 3 worked examples"],
])("%j is refused", async (options, message) => {
  await expect(run(options)).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(message) });
});

test("workers keep to a lane each, and share the last one", async () => {
  const started: string[] = [];
  await drain(
    [
      ["a1", "a2"],
      ["b1", "b2", "b3", "b4", "b5", "b6"],
    ],
    2,
    new AbortController(),
    async (job) => void started.push(job),
  );
  expect(started.slice(0, 5)).toEqual(["a1", "b1", "a2", "b2", "b5"]);
  expect(started.sort()).toEqual(["a1", "a2", "b1", "b2", "b3", "b4", "b5", "b6"]);
});

describe("results files", () => {
  const results = resultsOf([record(), record({ variant: 1, passed: false, reason: "é\n\u2028" })]);

  async function saved(change: (text: string) => string | Buffer) {
    const file = join(folderWith(), "results.jsonl");
    await writeResults(file, results);
    writeFileSync(file, change(readFileSync(file, "utf8")));
    return readResults(file);
  }

  test("read the same with a byte order mark, CRLF and blank lines", async () => {
    expect(await saved((text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`)).toEqual(results);
  });

  test.each<[string, (text: string) => string | Buffer]>([
    ["has format version 3", (text) => text.replace('"version":2', '"version":3')],
    ["is damaged at line 5: passed", (text) => text.replace('"passed":true', '"passed":"yes"')],
    ["JSON Lines in UTF-8", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["is not a results file", () => ""],
  ])("one that %s is refused", async (message, change) => {
    await expect(saved(change)).rejects.toThrow(message);
  });
});
