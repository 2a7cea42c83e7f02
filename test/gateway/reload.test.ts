import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isRunning, startsIn, stdio } from "../../packages/bindings/test/mcp/support.js";
import { latch } from "../support/sandbox.js";
import { connect, fixture, served } from "./support.js";

const patient = { timeout: 60_000 };
const policy = { default: "allow" };

/** Saves as editors do. */
function save(folder: string, config: unknown) {
  writeFileSync(join(folder, "next"), typeof config === "string" ? config : JSON.stringify(config));
  renameSync(join(folder, "next"), join(folder, "tools.json"));
}

test.each(["2025", "2026"] as const)(
  "a %s client hears of a new configuration, and its live run ends on the old",
  async (kind) => {
    const old = { ...stdio(), env: { STARTS: "starts" } };
    const { listening, folder } = served({ mcpServers: { old }, policy, memory: false });
    const { url, seen } = await listening();
    const [changed, started] = [latch(), latch()];
    const listChanged = { tools: { debounceMs: 0, onChanged: (_: unknown, tools: unknown) => changed.resolve(tools) } };
    const { execute } = await connect(kind, url, { client: { listChanged } });
    const waits = 'store("k", 7); await tools.old.look(); await sleep(4000); await tools.old.look(); return "whole"';
    const live = execute(waits, { onprogress: started.resolve });
    await started;
    save(folder, {
      mcpServers: { fresh: fixture("f") },
      policy,
      memory: false,
      gateway: { direct: ["fresh.visit", "frsh.*"], idleMs: 9 },
    });
    await changed;
    expect((await execute("await tools.fresh.test_simple_text()")).status).toBe("done");
    expect((await live).text).toBe("whole");
    expect((await execute('load("k")')).text).toBe("7");
    expect((await execute("await tools.old.look()")).text).toContain("unknown_tool");
    await expect.poll(() => startsIn(join(folder, "starts")).some(isRunning), patient).toBe(false);
    await expect
      .poll(() => seen.stderr, patient)
      .toMatch(/only with a restart[^]*no tool matches frsh\.\*, of gateway\.direct/);
  },
);

test("a bad or missing file leaves the configuration as it was, and reload can be switched off", async () => {
  const { listening, folder } = served({ limits: { maxCalls: 1 }, memory: false });
  const { url, seen, child, done } = await listening();
  const { execute } = await connect("2026", url);
  const sleeps = async () => (await execute("await sleep(1); await sleep(1)")).status;
  const changes = [
    () => save(folder, '{ "limits": '),
    () => save(folder, { limits: { maxCals: 2 } }),
    () => save(folder, { language: "cobol" }),
    () => save(folder, ""),
    () => rmSync(join(folder, "tools.json")),
  ];
  for (const [index, change] of changes.entries()) {
    change();
    await expect.poll(() => seen.stderr.match(/stays as it was: /g)?.length, patient).toBe(index + 1);
    expect(await sleeps()).toBe("failed");
  }
  save(folder, { memory: false, gateway: { reload: false } });
  await expect.poll(sleeps, patient).toBe("done");
  save(folder, { limits: { maxCalls: 1 } });
  await execute("await sleep(1500)");
  expect(await sleeps()).toBe("done");
  child.kill("SIGTERM");
  expect((await done).code).toBe(0);
});
