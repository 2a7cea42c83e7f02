import { existsSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { tools } from "@tercet/bindings";
import { createSandbox, sqliteJournal } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { expect, test } from "vitest";
import { project } from "./support.js";

const append = (word: string) => `await tools.bash({ command: "echo ${word} >> log" });`;

/** A project whose scripts append words to a log, with approval. */
function logging(files: Record<string, string>) {
  const made = project({ "c.json": { tools: { bash: true }, memory: false }, ...files });
  const log = () => (existsSync(join(made.folder, "log")) ? readFileSync(join(made.folder, "log"), "utf8") : "");
  const common = ["--config", "c.json", "--isolation", "inline"];
  const run = (...args: string[]) => made.json("run", ...args, ...common);
  const resume = (...args: string[]) => made.json("resume", ...args, ...common);
  return { ...made, log, run, resume };
}

test("a key is one run, whose metadata, waiting calls and decisions are on record", async () => {
  const { run, resume, tercet, json, log } = logging({ "a.js": append("a") });
  const [code, { runId }] = await run("a.js", "--key", "k 1", "--metadata", '{"ticket": 7, "apiKey": "hidden-value"}');
  expect(code).toBe(3);
  expect((await tercet("runs", "--status", "paused")).stdout).toMatch(
    /paused .* key "k 1" {2}\{"ticket":7,"apiKey":"\[redacted\]"\}\n {2}#1 bash \{"command":"echo a/,
  );
  await resume(runId, "--approve", "all", "--by", "ops");
  expect(await run("a.js", "--key", "k 1", "--yes")).toMatchObject([0, { runId }]);
  expect(log()).toBe("a\n");
  expect((await tercet("runs", runId)).stdout).toMatch(/decisions\n {2}#1 approved by "ops" at 2\d{3}-/);
  expect(await json("runs", "--status", "paused")).toEqual([0, []]);
  expect(await tercet("run", "a.js", "--metadata", "[1]")).toMatchObject({ code: 2, stdout: "" });
});

test("a run that was cancelled, or whose pause has expired, makes no write", async () => {
  const { run, resume, tercet, json, log } = logging({ "a.js": append("a") });
  const [, cancelled] = await run("a.js");
  const [, overdue] = await run("a.js", "--max-pause", "0.001");
  expect(await tercet("cancel", cancelled.runId)).toMatchObject({ code: 0 });
  await expect(resume(cancelled.runId, "--approve", "all")).rejects.toThrow("cancelled");
  expect(await json("runs", cancelled.runId)).toMatchObject([0, { cancelled: { by: userInfo().username } }]);
  expect(await resume(overdue.runId, "--approve", "all")).toMatchObject([1, { fault: { code: "expired" } }]);
  expect(log()).toBe("");
});

test.for([
  ["--reuse", "all", "a\n"],
  ["--approve", "all", "a\nb\n"],
  ["--restart", "--yes", "a\nb\n"],
])("--yes leaves a conflict with an earlier write to the person, who gives %s", async ([flag, value, written]) => {
  const { run, resume, tercet, log } = logging({
    "a.js": `${append("a")} throw new Error("late")`,
    "b.js": append("b"),
  });
  const [, { runId }] = await run("a.js", "--yes");
  await resume(runId, "--script", "b.js", "--yes");
  expect(await tercet("resume", runId, "--yes", "--config", "c.json")).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/earlier: #1 .*echo a.*\n.*now: .*echo b.*\n.*differs in "command"[^]*--reuse 2/),
  });
  expect(await resume(runId, flag!, value!)).toMatchObject([0, { status: "done" }]);
  expect(log()).toBe(written);
});

test("erasing needs consent, ends the scope's paused runs, and spares other scopes", async () => {
  const { folder, run, tercet, json } = logging({
    "a.js": `store("k", 1); ${append("a")}`,
    "b.js": 'load("k") ?? "none"',
  });
  const journal = sqliteJournal(join(folder, ".tercet"));
  const bindings = [tools({ send: { execute: () => 1 } })];
  const sandbox = await createSandbox({
    runtime: quickjs(),
    journal,
    bindings,
    policy: () => "ask",
    isolation: "inline",
  });
  await sandbox.scope({ id: "caller" }).run("await tools.send({})");
  await sandbox.close();
  await run("a.js", "--yes");
  await run("a.js");
  const paused = async () => (await json("runs", "--status", "paused"))[1].map(({ scope }: any) => scope);
  expect(await tercet("erase", "default")).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(await paused()).toEqual(["default", "caller"]);
  await tercet("erase", "default", "--runs", "--yes", "--config", "c.json");
  expect(await json("runs")).toMatchObject([0, [{ scope: "caller", awaiting: [{ tool: "send" }] }]]);
  expect(await run("b.js")).toMatchObject([0, { value: "none" }]);
});
