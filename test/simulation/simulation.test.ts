import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as tercet from "../../dist/index.js";
import { expect, test } from "vitest";
import { loadBuild, play } from "./history.js";
import { firstRetrySeed, planOf } from "./plans.js";

const main = fileURLToPath(new URL("main.js", import.meta.url));

test("no history of a fixed sample breaks the rule for writes", async () => {
  const [stdout, stderr] = await new Promise<string[]>((resolve) =>
    execFile(process.execPath, [main, "--histories", "1000", "--json"], (_, ...printed) => resolve(printed)),
  );
  expect(stderr).toBe("");
  const { faults, pauses, events } = JSON.parse(stdout!);
  expect(faults).toEqual({});
  expect(Object.values(pauses).filter(({ histories }: any) => histories === 0)).toEqual([]);
  const ends = ["done", "paused", "aborted", "timeout", "journal_full"].map((end) => `ended ${end}`);
  const decisions = ["restart", "reuse in a conflict", "it went through"].map((each) => `decision: ${each}`);
  expect(Object.keys(events)).toEqual(expect.arrayContaining([...ends, ...decisions, "crash", "request sent again"]));
}, 600_000);

test("nor does any of a sample of retried items", async () => {
  const build = await loadBuild(tercet);
  for (let seed = firstRetrySeed; seed < firstRetrySeed + 500; seed++) {
    expect([seed, ...(await play(build, planOf(seed))).faults]).toEqual([seed]);
  }
}, 600_000);

test.each([
  [7623, "a failed read whose item was retried is not retried again by the next version"],
  [24344, "a reworded write is not taken for the correction of a call that has since been made"],
  [36811, "nor for that of a call that has since been corrected"],
  [34842, "a failed item does not pass a later step's write to the same record"],
  [50698, "a write does not get the idempotency key of a read that a power loss took out of the journal"],
  [74582, "a retried item that waited for approval outdates the later reads of its record"],
  [9476, "a replay takes its own record of a read, and not an older version's"],
])("history %i: %s", async (seed) => {
  expect([...(await play(await loadBuild(tercet), planOf(seed))).faults]).toEqual([]);
});

/** Each spoils a sandbox in one way, which the oracle must notice. */
const spoilers = {
  "write made twice": ({ run }) => ({ run: (source, options) => run(source, { ...options, key: undefined }) }),
  "write missing from the evidence": ({ inspect }) => ({
    inspect: async (runId) => ({ ...(await inspect(runId)), earlierWrites: [] }),
  }),
  "earlier write not named in a warning": ({ resume }) => ({
    resume: async (...args) => ({ ...(await resume(...args)), warnings: [] }),
  }),
  "world is not that of one pass": ({ resume }) => ({
    async resume(runId, options) {
      let result = await resume(runId, options);
      while (result.awaiting?.every(({ earlier }) => earlier)) {
        const decisions = result.awaiting.map(({ id, tool, args, earlier }) =>
          JSON.stringify([tool, args]) === JSON.stringify([earlier.tool, earlier.args]) && earlier.status === "ok"
            ? { id, reuse: true }
            : { id, approve: true },
        );
        result = await resume(runId, { decisions });
      }
      return result;
    },
  }),
};

test.each(Object.entries(spoilers))("the oracle finds the fault: %s", async (kind, spoil) => {
  const createSandbox = async (options) => {
    const sandbox = await tercet.createSandbox(options);
    return { ...sandbox, ...spoil(sandbox) };
  };
  const build = await loadBuild({ ...tercet, createSandbox });
  let found = false;
  for (let seed = 0; seed < 500 && !found; seed++) found = (await play(build, planOf(seed))).faults.has(kind);
  expect(found).toBe(true);
});
