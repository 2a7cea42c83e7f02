import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@tercet/cli";
import { describe, expect, test } from "vitest";
import { latch, readOnly, scratch } from "../support/sandbox.js";
import { connect, gatewayWith, kinds, served } from "./support.js";

const code =
  'await tools.mail.send({ to: "a" }); await tools.wait(); await tools.mail.send({ to: "b" }); return "sent"';

/** A gateway whose tool `wait` holds its callers until `open` is resolved. */
async function slowGateway(options = {}) {
  const [entered, open] = [latch(), latch()];
  const wait = { annotations: readOnly, execute: () => (entered.resolve(), open) };
  const parts = await gatewayWith(options, { wait }, { policy: undefined });
  return { ...parts, url: `${parts.url}?caller=ada`, entered, open };
}

describe.each(kinds)("a %s client", (kind) => {
  test("that gave up gets the same run, and after its answer a new one", async () => {
    const { url, sent, entered, open } = await slowGateway();
    const { execute } = await connect(kind, url);
    const giveUp = new AbortController();
    void entered.then(() => giveUp.abort());
    await expect(execute(code, { signal: giveUp.signal })).rejects.toThrow();
    const again = execute(code);
    setTimeout(open.resolve, 100);
    expect((await again).text).toMatch(/^sent[^]*Nothing was repeated/);
    expect(sent).toEqual(["a", "b"]);
    expect((await execute(code)).text).toBe("sent");
    expect(sent).toEqual(["a", "b", "a", "b"]);
  });

  test("whose connection was lost gets the same run from a new one", async () => {
    const { url, sent, entered, open, sandbox } = await slowGateway();
    const first = await connect(kind, url);
    first.execute(code).catch(() => {});
    await entered;
    await first.client.close();
    const { execute } = await connect(kind, url);
    await execute("1");
    open.resolve();
    await expect.poll(() => sandbox.runs({ status: "running", everyScope: true })).toEqual([]);
    expect((await execute(code)).status).toBe("done");
    expect(sent).toEqual(["a", "b"]);
  });
});

test.each(["run", "edit"])(
  "a %s that is sent again while it goes on joins it, but another caller's does not",
  async (kind) => {
    const { url, sent, entered, open } = await slowGateway();
    const { call, execute } = await connect("2025", url);
    const args = { code, ...(kind === "edit" && { runId: (await execute("null.oops")).runId }) };
    const first = call("execute", args);
    await entered;
    const second = call("execute", args);
    const other = (await connect("2025", url.replace("ada", "bo"))).execute(code);
    await expect.poll(() => sent).toEqual(["a", "a"]);
    open.resolve();
    expect(await second).toMatchObject({ status: "done", runId: (await first).runId });
    await other;
    expect(sent).toEqual(["a", "a", "b", "b"]);
  },
);

test("a result that was collected by its id counts as the answer, in a later gateway too", async () => {
  const options = { requestsDirectory: scratch() };
  const { url, sandbox, paused, sent } = await gatewayWith(options);
  const send = 'await tools.mail.send({ to: "a" })';
  const { runId } = await (await connect("2026", url)).execute(send);
  await paused[0].resume({ approve: "all" });
  const later = await serve(sandbox, { ...options, http: { port: 0 } });
  const { call, execute } = await connect("2026", later.url);
  expect((await call("execute", { runId })).status).toBe("done");
  expect([readdirSync(options.requestsDirectory), (await execute(send)).status, sent]).toEqual([[], "paused", ["a"]]);
  await later.close();
});

test("a request is forgotten after an hour, and one that cannot be noted is not run", async () => {
  const requestsDirectory = scratch();
  const stale = join(requestsDirectory, "0".repeat(64));
  writeFileSync(stale, "");
  utimesSync(stale, 0, 0);
  const { execute } = await connect("2026", (await gatewayWith({ requestsDirectory })).url);
  const send = 'await tools.mail.send({ to: "a" })';
  const { runId } = await execute(send);
  const [noted, ...others] = readdirSync(requestsDirectory).map((name) => join(requestsDirectory, name));
  expect([others, (await execute(send)).runId]).toEqual([[], runId]);
  utimesSync(noted!, 0, 0);
  expect((await execute(send)).runId).not.toBe(runId);

  const { url, sent } = await gatewayWith({ requestsDirectory: join(noted!, "below") }, {}, { policy: undefined });
  expect([(await (await connect("2026", url)).execute(send)).text, sent]).toEqual([
    expect.stringContaining("was not run"),
    [],
  ]);
});

test.each(["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"] as const)(
  "a request survives the end of its gateway by %s",
  async (signal) => {
    const ledger = { command: process.execPath, args: [new URL("ledger-server.js", import.meta.url).pathname] };
    const { listening, folder, json } = served({ mcpServers: { ledger }, policy: { default: "allow" }, memory: false });
    const entries = () => readFileSync(join(folder, "ledger"), { encoding: "utf8", flag: "a+" });
    const script = 'await tools.ledger.add({ entry: "paid " }); await tools.ledger.add({ entry: "hang " })';
    // With its tool list cached, a gateway starts its server only after it has set its own handlers.
    await json("search", "add", "--config", "tools.json");
    const first = await listening();
    (await connect("2026", first.url)).execute(script).catch(() => {});
    await expect.poll(entries, { timeout: 60_000 }).toBe("paid hang ");
    first.child.kill(signal);
    expect((await first.done).code).toBe(signal === "SIGKILL" ? null : 0);
    const { text, status } = await (await connect("2026", (await listening()).url)).execute(script);
    expect([status, text, entries()]).toEqual(["paused", expect.stringContaining("hang"), "paid hang "]);
  },
);
