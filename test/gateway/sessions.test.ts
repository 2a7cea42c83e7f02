import { readdirSync } from "node:fs";
import { store } from "@tercet/bindings";
import { expect, test } from "vitest";
import { latch, readOnly, scratch } from "../support/sandbox.js";
import { connect, gatewayWith } from "./support.js";

/** `stores` counts the scopes that have data. */
async function gatewayOnDisk(http = {}, more = {}) {
  const directory = scratch();
  const errors: Error[] = [];
  const options = { http, onError: (error: Error) => errors.push(error) };
  const parts = await gatewayWith(options, more, { bindings: [store({ directory })] });
  return { ...parts, errors, stores: () => readdirSync(directory).length };
}

test("a session's data goes when its client ends it, unless the caller has a name", async () => {
  const { url, stores } = await gatewayOnDisk();
  const clients = [await connect("2025", url), await connect("2025", `${url}?caller=ada`)];
  for (const { execute } of clients) await execute('store("k", 1)');
  expect(stores()).toBe(2);
  for (const { transport } of clients) await transport.terminateSession();
  expect(stores()).toBe(1);
  expect((await (await connect("2025", `${url}?caller=ada`)).execute('load("k")')).text).toBe("1");
});

test("it goes when the session is released as idle", async () => {
  const { url, stores } = await gatewayOnDisk({ idleMs: 2_000 });
  const { client, execute } = await connect("2025", url);
  await execute('store("k", 1)');
  expect(stores()).toBe(1);
  await client.close();
  await expect.poll(stores, { timeout: 60_000 }).toBe(0);
});

test("it goes when the gateway stops, even in mid-run", async () => {
  const entered = latch();
  const wait = { annotations: readOnly, execute: () => (entered.resolve(), latch()) };
  const { url, gateway, stores, errors } = await gatewayOnDisk({}, { wait });
  await (await connect("2025", url)).execute('store("k", 1)');
  (await connect("2025", url)).execute('store("k", 2); await tools.wait()').catch(() => {});
  await entered;
  expect(stores()).toBe(2);
  await gateway.close();
  expect([stores(), errors]).toEqual([0, []]);
});

test("it stays for as long as a run of the session waits for a person", async () => {
  const { url, stores, paused, sent } = await gatewayOnDisk();
  const { execute, transport } = await connect("2025", url);
  await execute('store("k", 1); await tools.mail.send({ to: "bo" }); store("after", 2)');
  await transport.terminateSession();
  expect(stores()).toBe(1);
  expect((await paused[0].resume({ approve: "all" })).status).toBe("done");
  expect([sent, stores()]).toEqual([["bo"], 0]);
});

test("it goes after such a run has been decided elsewhere", async () => {
  const { url, stores, paused, sandbox } = await gatewayOnDisk({ idleMs: 2_000 });
  const { execute, transport } = await connect("2025", url);
  const { runId } = await execute('store("k", 1); await tools.mail.send({ to: "bo" })');
  await transport.terminateSession();
  await sandbox.scope({ id: paused[0].scope }).resume(runId, { approve: "all" });
  await expect.poll(stores, { timeout: 60_000 }).toBe(0);
});
