import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Results, writeResults } from "@tercet/benchmarks";
import { expect, test } from "vitest";
import { record, resultsOf } from "../../benchmarks/test/records.js";
import { project } from "../cli/support.js";

async function withRuns(runs: Record<string, Results>) {
  const made = project();
  for (const [name, results] of Object.entries(runs))
    await writeResults(join(made.folder, name, "results.jsonl"), results);
  return made;
}

test("compare fails after a fall, however few the tasks, and not after a rise", async () => {
  const passing = (count: number) =>
    resultsOf([0, 1, 2, 3].map((index) => record({ family: `f${index}`, passed: index < count })));
  const { tercet } = await withRuns({ good: passing(4), bad: passing(2) });
  expect(await tercet("eval", "compare", "good", "bad", "--json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("down by 50.0 points"),
  });
  expect((await tercet("eval", "compare", "bad", "good")).code).toBe(0);
});

test("a merge that lacks a shard names it, and fails", async () => {
  const part = (index: number) => ({
    ...resultsOf([record({ variant: index })]),
    shards: [{ model: "m", index, count: 3 }],
  });
  const { tercet } = await withRuns({ one: part(1), three: part(3) });
  expect(await tercet("eval", "merge", "one", "three")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("the results of m lack shard 2/3"),
  });
});

test("export takes the test split only when told to, and replaces no file", async () => {
  const messages = [
    { role: "user", content: "A task" },
    { role: "assistant", content: "A reply" },
  ] as const;
  const { folder, tercet } = await withRuns({ run: resultsOf([record({ transcript: [...messages] })]) });
  const exporting = (...flags: string[]) => tercet("eval", "export", "run", "--out", "chats.jsonl", ...flags);
  expect(await exporting()).toMatchObject({ code: 2, stderr: expect.stringContaining("--split development") });
  expect((await exporting("--split", "test", "--arms", "js")).code).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, "chats.jsonl"), "utf8")).messages.slice(1)).toEqual(messages);
  expect(await exporting("--split", "all")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already exists"),
  });
});
