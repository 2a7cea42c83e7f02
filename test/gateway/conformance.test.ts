import { fileURLToPath } from "node:url";
import { mcp } from "@tercet/bindings";
import { expect, test } from "vitest";
import { start } from "../cli/support.js";
import { fixture, gatewayWith } from "./support.js";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

test.each(["2025-11-25", "2026-07-28"])(
  "the official suite's scenarios for %s pass through the gateway, but for those listed",
  // Some of the suite's checks wait only half a second, which a busy machine can miss.
  { retry: 2, timeout: 300_000 },
  async (revision) => {
    const bindings = [mcp({ fixture: fixture("fixture", revision.startsWith("2026") ? "modern" : "legacy") })];
    const { url, sandbox } = await gatewayWith({ direct: "fixture.*" }, {}, { policy: undefined, bindings });
    // Starts the server and the engine, and loads what a question needs.
    await sandbox.run("await tools.fixture.test_streaming_elicitation()");
    const flags = [
      "--url",
      url,
      "--requirements",
      revision,
      "--expected-failures",
      here(`conformance-${revision}.yml`),
    ];
    const { code, stdout, stderr } = await start(process.execPath, [
      here("../mcp/conformance-cli.js"),
      "server",
      ...flags,
    ]).done;
    console.log(/=== SUMMARY[^]*/.exec(stdout)?.[0]);
    expect(code, stdout + stderr).toBe(0);
  },
);
