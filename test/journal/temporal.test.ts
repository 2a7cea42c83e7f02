import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate, mergeResults, readResults, type Results } from "@tercet/benchmarks";
import { createSandbox, type Journal, memoryJournal } from "@tercet/core";
import { decode, encode } from "@tercet/core/runtime";
import { quickjs } from "@tercet/runtime-quickjs";
import { connectRuns, postgresJournal, type RunClient, runShards } from "@tercet/temporal";
import { afterAll, beforeAll, expect, test } from "vitest";
import { endpoint } from "../../benchmarks/test/endpoint.js";
import { completion } from "../support/openai-server.js";
import { describeWith, startPostgres, startTemporal } from "../support/services.js";
import { codeOf, errorOf, fixture } from "./support.js";

describeWith(["postgres", "temporal"], "runs on Temporal workers", () => {
  const folder = mkdtempSync(join(tmpdir(), "tercet-temporal-"));
  const workers: ChildProcess[] = [];
  const stops: (() => Promise<unknown>)[] = [];
  let url: string;
  let address: string;
  let journal: Journal;
  let runs: RunClient;

  async function startWorker(shards = false) {
    const setup = JSON.stringify({ url, address, folder, shards });
    const child = spawn(process.execPath, [fixture("temporal-worker.js"), setup], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    workers.push(child);
    const exited = once(child, "exit");
    stops.push(() => (child.kill("SIGKILL"), exited));
    await once(child.stdout, "data");
  }

  const effects = (runId: string) => readFileSync(join(folder, runId), "utf8").trim().split("\n").map(Number);
  const hungWorker = (runId: string) => Number(readFileSync(join(folder, "hung", runId, "pid"), "utf8"));
  const hung = (runId: string) => expect.poll(() => hungWorker(runId), { timeout: 60_000 }).toBeGreaterThan(0);

  beforeAll(async () => {
    const postgres = await startPostgres();
    stops.push(postgres.stop);
    const temporal = await startTemporal();
    stops.push(temporal.stop);
    [url, address] = [postgres.url, temporal.address];
    journal = postgresJournal(url);
    runs = await connectRuns({ address, journal, heartbeatMs: 3000 });
    stops.push(async () => journal.close(), runs.close);
    await startWorker(true);
  });
  afterAll(async () => {
    for (const stop of stops.toReversed()) await stop();
    rmSync(folder, { recursive: true });
  });

  test("an unknown option is refused, and nothing is queued", async () => {
    const before = await journal.list();
    for (const options of [
      { dry_run: true },
      { key: 7 },
      { key: "k", runId: "r" },
      { signal: AbortSignal.abort() },
    ] as object[])
      expect(await codeOf(() => runs.run("await tools.send({ n: 1 })", options))).toBe("usage");
    expect(await codeOf(() => runs.resume("any", { approve: "all", denied: [1] } as object))).toBe("usage");
    expect(await journal.list()).toEqual(before);
  });

  test("a script and values past Temporal's payload limit arrive, and Temporal sees only ids", async () => {
    const input = { big: "hush".repeat(700_000), id: 2n ** 60n };
    const result = await runs.run("return { ...input, echo: await tools.send({ n: 'hush' }) };", {
      input,
      runId: "big",
    });
    expect(result).toMatchObject({ status: "done", value: { ...input, echo: "hush" } });
    const show = ["workflow", "show", "--address", address, "--workflow-id", "tercet/default/big", "--detailed"];
    const history = execFileSync("temporal", show, { encoding: "utf8" });
    expect(history).toContain("advanceRun");
    expect(history).not.toMatch(/hush|aHVza/);
    expect((await runs.wait("big")).report).toBe(result.report);
    expect(await codeOf(() => runs.start("1", { runId: "big" }))).toBe("usage");
    expect(await journal.list({ status: "paused" })).toEqual([]);
  });

  test("approvals are signals: one at a time, and a bad one leaves the run waiting", async () => {
    const { runId } = await runs.run("await tools.remove({ n: 1 }); await tools.remove({ n: 2 }); return 'gone';");
    expect(await codeOf(() => runs.resume(runId, { approve: [99] }))).toBe("usage");
    expect(await runs.wait(runId)).toMatchObject({ status: "paused", awaiting: [{ args: { n: 1 } }] });
    const twice = await Promise.all([1, 2].map(() => codeOf(() => runs.resume(runId, { approve: "all" }))));
    expect([twice.toSorted(), effects(runId)]).toEqual([["run_busy", undefined], [1]]);
    const result = await runs.resume(runId, { decisions: [{ id: 2, approve: true, args: { n: 20 } }] });
    expect([result, effects(runId)]).toMatchObject([{ status: "done", value: "gone" }, [1, 20]]);
  });

  test("a failed run continues with an edited script, in its own scope alone", async () => {
    const ada = runs.scope("ada");
    const { runId, status } = await ada.run("await tools.send({ n: 1 }); throw new Error('oops');");
    for (const method of ["wait", "resume", "cancel"] as const) {
      expect(await codeOf(() => runs[method](runId))).toBe("unknown_run");
    }
    const result = await ada.resume(runId, { source: "await tools.send({ n: 1 }); return tools.send({ n: 2 });" });
    expect([status, result, effects(runId)]).toMatchObject(["failed", { status: "done", value: "Ada" }, [1, 2]]);
  });

  test("a request that is sent again under its key is the same run", async () => {
    const source = "await tools.send({ n: 1 }); return tools.remove({ n: 2 });";
    const send = (options = {}) => runs.run(source, { key: "req-7", ...options });
    const [first, second] = await Promise.all([send(), send()]);
    const { runId } = first;
    expect([first.status, second]).toMatchObject(["paused", { runId, status: "paused" }]);
    await runs.resume(runId, { approve: "all" });
    expect(await send()).toMatchObject({ runId, status: "done", value: 2 });
    expect(await runs.start(source, { key: "req-7" })).toBe(runId);
    const other = await runs.run("await tools.send({ n: 3 })", { key: "req-7" });
    expect([other.warnings.at(-1)?.code, effects(runId)]).toEqual(["key_reused", [1, 2]]);
    expect((await send({ dryRun: true })).runId).not.toBe(runId);
    expect((await runs.scope("cy").run("1", { key: "req-7" })).runId).not.toBe(runId);
  });

  test("erasing a scope withdraws its queued requests and removes its messages", async () => {
    const unserved = await connectRuns({ address, journal, taskQueue: "nobody" });
    const sandbox = await createSandbox({ runtime: quickjs(), journal: postgresJournal(url), isolation: "inline" });
    stops.push(unserved.close, sandbox.close);
    const holders = async (text: string) => {
      const found = [];
      for (const { runId, scope, status } of await journal.list()) {
        if (Buffer.concat((await journal.read(runId, scope)).records).includes(text)) found.push(status);
      }
      return found.toSorted();
    };
    await runs.scope("bo").run("return 'private'");
    await unserved.scope("bo").start("return 'private too'");
    const { runId } = await runs.scope("bob").run("return 'kept'");
    await sandbox.scope({ id: "bo" }).erase();
    expect(await holders("private")).toEqual(["done", "done", "done", "failed"]);
    await sandbox.scope({ id: "bo" }).erase({ runs: true });
    expect(await holders("private")).toEqual([]);
    expect((await runs.scope("bob").wait(runId)).value).toBe("kept");
  });

  test("a request of a version 0.1 client is answered where that client looks", async () => {
    const log = await journal.create({ runId: "old-request", scope: "@tercet/temporal", language: "message" });
    await log.append(encode([1, { kind: "run", source: "return 7", options: {} }]), true);
    await log.release("paused");
    const input = JSON.stringify({ runId: "old", scope: "default", request: "old-request", heartbeatMs: 3000 });
    const start = ["workflow", "start", "--address", address, "--workflow-id", "tercet/default/old", "--input", input];
    execFileSync("temporal", [...start, "--type", "tercetRun", "--task-queue", "tercet"]);
    expect((await runs.wait("old")).value).toBe(7);
    const [reply] = (await journal.list({ scope: "@tercet/temporal" })).filter(({ runId }) => runId !== "old-request");
    const { records } = await journal.read(reply!.runId, reply!.scope);
    expect(decode(records[0]!)).toMatchObject([1, { result: { value: 7 } }]);
  });

  test("cancel aborts a running script", async () => {
    const runId = await runs.start("await tools.send({ n: 1, hang: true }); await tools.send({ n: 2 });");
    await hung(runId);
    await runs.cancel(runId);
    expect([await runs.wait(runId), effects(runId)]).toMatchObject([
      { status: "failed", fault: { code: "aborted" } },
      [1],
    ]);
  });

  test("a paused run outlives the cancelling of its workflow", async () => {
    const { runId } = await runs.run("return tools.remove({ n: 1 });");
    await runs.cancel(runId);
    expect(await runs.wait(runId)).toMatchObject({ status: "paused" });
    expect(await runs.resume(runId, { approve: "all" })).toMatchObject({ status: "done", value: 1 });
  });

  test("shards come back in order, a failing one is tried again, and a caller can join again", async () => {
    const shards = { address, count: 3, id: "nightly" };
    expect(await runShards({ ...shards, job: { model: "m" } })).toEqual(["m 1/3", "m 2/3", "m 3/3"]);
    expect(await runShards({ ...shards, job: { broken: true } })).toEqual(["m 1/3", "m 2/3", "m 3/3"]);
    expect(await codeOf(() => runShards({ address, count: 0 }))).toBe("usage");
  });

  test("evaluation shards merge to the whole, and one that is tried again keeps its finished cases", async () => {
    let asked = 0;
    const { baseUrl } = await endpoint(() =>
      ++asked === 4 ? Response.json({ error: "no" }, { status: 401 }) : completion("```js\n7\n```"),
    );
    const whole = { models: [{ model: "m", baseUrl }], arms: ["js" as const], limit: 4, maxTurns: 1 };
    const job = { ...whole, out: join(folder, "results") };
    const folders = await runShards<string>({ address, job, count: 2 });
    expect(asked).toBe(5);
    const outcomes = ({ cases }: Results) =>
      cases.map((each) => `${each.family} ${each.variant} ${each.failure}`).sort();
    const merged = outcomes(mergeResults(await Promise.all(folders.map(readResults))));
    expect([merged.length, merged]).toEqual([4, outcomes(await evaluate(whole))]);
  });

  test("a shard that keeps failing ends the job, and the others are told", async () => {
    const failure = await errorOf(() => runShards({ address, job: { broken: true }, count: 2, heartbeatMs: 3000 }));
    expect(failure).toMatchObject({ code: "worker_failed", message: "the model is down" });
    await expect.poll(() => effects("abandoned"), { timeout: 60_000 }).toContain(2);
  });

  test("a journal that workers cannot share is refused", async () => {
    expect(await errorOf(() => connectRuns({ address, journal: memoryJournal() }))).toMatchObject({ code: "usage" });
  });

  test("when a worker is killed in an approved write, another goes on, and no write is repeated", async () => {
    const source = `await tools.send({ n: 1 });
                    const answer = await tools.remove({ n: 2, hang: true });
                    await tools.send({ n: 3 });
                    return answer;`;
    const [waiting, { runId }] = [await runs.run("return tools.remove({ n: 9 });"), await runs.run(source)];
    const resuming = runs.resume(runId, { approve: "all" });
    await hung(runId);
    process.kill(hungWorker(runId), "SIGKILL");
    await startWorker();
    expect(await resuming).toMatchObject({ status: "paused", awaiting: [{ id: 2, status: "unknown" }] });
    const result = await runs.resume(runId, { decisions: [{ id: 2, result: "seen" }] });
    expect([result, effects(runId)]).toMatchObject([{ status: "done", value: "seen" }, [1, 2, 3]]);
    expect(await runs.resume(waiting.runId, { approve: "all" })).toMatchObject({ status: "done", value: 9 });
  });

  test("a worker that is stopped lets its process end", async () => {
    const worker = workers.at(-1)!;
    worker.stdin!.end();
    expect(await once(worker, "exit")).toEqual([0, null]);
  });
});
