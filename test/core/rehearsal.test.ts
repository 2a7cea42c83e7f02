import { store } from "@tercet/bindings";
import { starlark } from "@tercet/runtime-starlark";
import { expect, test } from "vitest";
import { open, readOnly, valueOf } from "../support/sandbox.js";

function counter() {
  let reads = 0;
  return { next: { annotations: readOnly, execute: () => ++reads }, put: { execute() {} } };
}

test("readsFrom answers the nth read with the nth record, until the first write", async () => {
  const sandbox = await open(counter(), { bindings: [store()] });
  const source = `const seen = [await tools.next(), await tools.next()]; await tools.put({}); store("k", 1);
    return [...seen, await tools.next()]`;
  const rehearsal = await sandbox.run(source, { dryRun: true });
  expect([rehearsal.value, rehearsal.stored]).toEqual([[1, 2, 3], ["k"]]);
  expect(valueOf(await sandbox.run(source, { readsFrom: [rehearsal.runId] }))).toEqual([1, 2, 4]);
});

test("a run in a further language pauses, resumes and replays in it", async () => {
  const sandbox = await open(counter(), { runtimes: [starlark()], policy: () => "ask" });
  expect(sandbox.runtimes.map(({ language }) => language)).toEqual(["js", "starlark"]);
  const { runId } = await sandbox.run("[tools.next() for _ in [0]]", { language: "starlark" });
  expect(valueOf(await sandbox.resume(runId, { approve: "all" }))).toEqual([1]);
  expect(valueOf(await sandbox.replay(runId))).toEqual([1]);
  await expect(sandbox.run("1", { language: "cobol" })).rejects.toMatchObject({ code: "usage" });
});
