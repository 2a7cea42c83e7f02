import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch, serve } from "../../packages/bindings/test/mcp/support.js";
import { start } from "../cli/support.js";
import { playClient } from "./conformance-client.js";

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** Optional extensions of OAuth that `tercet login` does not do: DPoP, and a workload's own JWT. */
const failed = ["auth/dpop", "auth/dpop-nonce", "auth/wif-jwt-bearer"];
/** Tercet does not use the skills extension, so the suite skips every check of these. */
const skipped = ["no-prefetch", "verify-digest", "verify-frontmatter", "verify-size"].map(
  (name) => `sep-2640-client-${name}`,
);

/** Runs the suite, which starts all its scenarios at once. They are played one at a time. */
async function outcomesOf(flags: string[]) {
  const [userFolder, results] = [scratch(), scratch()];
  let turn: Promise<unknown> = Promise.resolve();
  const player = await serve((request, response) => {
    const { scenario, context, url } = Object.fromEntries(new URLSearchParams(request.url!.slice("/?".length))) as any;
    turn = turn
      .then(() => playClient(scenario, JSON.parse(context), url, userFolder))
      .then(
        () => response.end(),
        (error) => response.writeHead(500).end(error.message),
      );
  });
  const command = `"${process.execPath}" "${here("relay.js")}" ${player.url}`;
  const args = ["client", "--command", command, "--timeout", "500000", "--output-dir", results, ...flags];
  await start(process.execPath, [here("conformance-cli.js"), ...args]).done;

  const outcomes = { passed: [] as string[], failed: [] as string[], skipped: [] as string[] };
  for (const file of (readdirSync(results, { recursive: true }) as string[]).sort()) {
    if (!file.endsWith("checks.json")) continue;
    const statuses = JSON.parse(readFileSync(join(results, file), "utf8")).map(({ status }: any) => status);
    const outcome =
      statuses.includes("FAILURE") || statuses.includes("WARNING")
        ? "failed"
        : statuses.includes("SUCCESS")
          ? "passed"
          : "skipped";
    outcomes[outcome].push(file.replace(/-\d{4}-\d\d-\d\dT.*/, ""));
  }
  return { ...outcomes, passed: outcomes.passed.length };
}

test("every client scenario, each in its usual protocol version", async () => {
  expect(await outcomesOf(["--suite", "all"])).toEqual({ passed: 41, failed, skipped });
}, 600_000);

test("the scenarios of the 2026 protocol, all in that version", async () => {
  expect(await outcomesOf(["--requirements", "2026-07-28"])).toEqual({ passed: 36, failed, skipped: [] });
}, 600_000);
