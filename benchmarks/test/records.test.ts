import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { builtInSuite, mergeResults, readResults, regrade, summarize, toText, writeResults } from "../src/index.js";
import { type ExportOptions, toChatLines } from "../src/records/export.js";
import type { CaseRecord } from "../src/records/records.js";
import { record, resultsOf } from "./records.js";
import { folderWith } from "./support.js";

test("any arm's name, doubts, wrong writes and unknown tokens are read as they were written", async () => {
  const file = join(folderWith(), "results.jsonl");
  const evidence = { answer: null, calls: [], changes: {}, doubts: [{ code: "unknown_tool", message: "no tool" }] };
  const tokens = { input: null, output: null, cached: null };
  const cases = [record({ arm: "my loop", evidence, tokens, wrongWrites: 1 }), record({ arm: "js" })];
  const results = { ...resultsOf(cases), shards: [{ model: "m", index: 1, count: 2 }] };
  await writeResults(file, results);
  expect(await readResults(file)).toEqual(results);
});

test("in version 1, no input tokens means that the endpoint reported none", async () => {
  const file = join(folderWith(), "results.jsonl");
  await writeResults(file, resultsOf([record(), record({ variant: 1, tokens: { input: 0, output: 0, cached: 0 } })]));
  writeFileSync(file, readFileSync(file, "utf8").replace('"version":2', '"version":1'));
  expect((await readResults(file)).cases.map(({ tokens }) => tokens)).toEqual([
    { input: 10, output: 5, cached: 0 },
    { input: null, output: null, cached: null },
  ]);
});

test("the first suite's released records keep their grades, and grading again counts their wrong writes", async () => {
  const saved = await readResults(fileURLToPath(new URL("../results/languages", import.meta.url)));
  const again = await regrade(saved, builtInSuite);
  expect(again.cases.map(({ passed }) => passed)).toEqual(saved.cases.map(({ passed }) => passed));
  expect([saved, again].map((results) => summarize(results).cells[0]!.wrongWrites)).toEqual([null, 8]);
});

test("a merge names the shards that it lacks, for each model", () => {
  const part = (model: string, index: number, count: number) => ({
    ...resultsOf([record({ model, variant: index })]),
    shards: [{ model, index, count }],
  });
  const lacking = (...parts: ReturnType<typeof part>[]) =>
    toText(summarize(mergeResults(parts))).match(/Incomplete.*/g);
  expect(lacking(part("a", 1, 4), part("a", 3, 4), part("b", 1, 1))).toEqual([
    "Incomplete: the results of a lack shards 2/4, 4/4.",
  ]);
  expect(lacking(part("a", 2, 2), part("a", 1, 2))).toBeNull();
  expect(lacking(part("a", 1, 4), part("a", 1, 1))).toBeNull();
});

describe("chats for fine-tuning", () => {
  const said = (content: string, fields: Partial<CaseRecord> = {}) =>
    record({
      split: "development",
      transcript: [
        { role: "user", content: "A task" },
        { role: "assistant", content, reasoning: "A thought" },
        { role: "user", content: "The result" },
      ],
      ...fields,
    });
  const doubted = { answer: null, calls: [], changes: {}, doubts: [{ code: "unknown_tool", message: "" }] };
  const results = resultsOf([
    said("right"),
    said("right", { trial: 1 }),
    said("repaired", { firstTry: false, arm: "mine" }),
    said("wrong", { passed: false }),
    said("doubted", { evidence: doubted }),
    said("kept back", { split: "test" }),
  ]);

  test.each<[ExportOptions, string[]]>([
    [{}, ["right", "repaired"]],
    [{ firstTry: true }, ["right"]],
    [{ arms: ["mine"] }, ["repaired"]],
    [{ split: "all" }, ["right", "repaired", "kept back"]],
  ])("with %j are the passing cases, each up to its last reply", (options, replies) => {
    expect(toChatLines(results, options).map((line) => JSON.parse(line))).toEqual(
      replies.map((content) => ({
        messages: [
          { role: "system", content: "The system prompt" },
          { role: "user", content: "A task" },
          { role: "assistant", content },
        ],
      })),
    );
  });

  test("hold tools and their calls as OpenAI's format has them", () => {
    const tool = { name: "clock", description: "", parameters: {} };
    const transcript: CaseRecord["transcript"] = [
      { role: "user", content: "A task" },
      { role: "assistant", content: "", calls: [{ id: "c1", name: "clock", arguments: "{}" }] },
      { role: "tool", callId: "c1", name: "clock", content: "9" },
      { role: "assistant", content: "Answer: 9" },
    ];
    const [line] = toChatLines({
      ...resultsOf([said("", { transcript })]),
      prefixes: { p: { messages: [], tools: [tool] } },
    });
    expect(JSON.parse(line!)).toEqual({
      tools: [{ type: "function", function: tool }],
      messages: [
        transcript[0],
        {
          role: "assistant",
          content: "",
          tool_calls: [{ id: "c1", type: "function", function: { name: "clock", arguments: "{}" } }],
        },
        { role: "tool", tool_call_id: "c1", content: "9" },
        transcript[3],
      ],
    });
  });
});
