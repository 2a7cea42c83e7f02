import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/sandbox.js";

const script = `import asyncio, random
names = {f"n{random.random()}" for _ in range(3)}
order = sorted(names, key=lambda name: tools.log(name=name))
await asyncio.gather(tools.crash(), tools.crash())
[order, await tools.pay(names=list(names))]`;

/** Each process takes the run as far as it can. The first is killed during a read. */
const host = `
import { appendFileSync } from "node:fs";
import { tools } from "@tercet/bindings";
import { createSandbox, sqliteJournal } from "@tercet/core";
import { python } from "@tercet/runtime-python";
const [folder, step] = process.argv.slice(1);
const write = { execute: (args) => (appendFileSync(folder + "/writes", JSON.stringify(args) + "\\n"), 1) };
const crash = { annotations: { readOnlyHint: true }, execute: () => step === "start" && process.kill(process.pid, "SIGKILL") };
const sandbox = await createSandbox({
  runtime: python(),
  isolation: "inline",
  journal: sqliteJournal(folder),
  bindings: [tools({ log: write, pay: write, crash })],
  policy: ({ args }) => (args.names ? "ask" : "allow"),
});
const result = await (step === "start"
  ? sandbox.run(${JSON.stringify(script)}, { runId: "one" })
  : sandbox.resume("one", step === "approve" ? { approve: "all" } : {}));
console.log(JSON.stringify({ status: result.status, value: result.value, asked: result.awaiting?.[0].args }));
await sandbox.close();`;

test("a run survives a kill and then an approval, each in a new process, and repeats no write", () => {
  const folder = scratch();
  const [killed, paused, done] = ["start", "resume", "approve"].map((step) =>
    spawnSync(process.execPath, ["--input-type=module", "-e", host, folder, step], { encoding: "utf8" }),
  );
  expect([killed.signal, paused.stderr, done.stderr]).toEqual(["SIGKILL", "", ""]);
  const writes = readFileSync(join(folder, "writes"), "utf8").trim().split("\n");
  const names = writes.slice(0, 3).map((line) => JSON.parse(line).name);
  expect(JSON.parse(paused.stdout)).toEqual({ status: "paused", asked: { names } });
  expect(JSON.parse(done.stdout)).toEqual({ status: "done", value: [names, 1] });
  expect(writes.slice(3)).toEqual([JSON.stringify({ names })]);
}, 120_000);
