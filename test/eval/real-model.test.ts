import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../cli/support.js";
import { describeLlama } from "../support/llama.js";

describeLlama(
  "tercet eval with a real model",
  (llama) => {
    // Whether so small a model passes can depend on the CPU's rounding, so only the measuring is checked.
    test("runs a case as a script and as tool calls, and records what served it", { timeout: 900_000 }, async () => {
      const { folder, json } = project();
      const flags =
        "--arms js,json --families cancel-order --limit 1 --examples 1 --max-tokens 64 --max-turns 2 --out run".split(
          " ",
        );
      const [code, { cells, models }] = await json(
        "eval",
        "--model",
        llama.model,
        "--base-url",
        llama.baseUrl,
        ...flags,
      );
      expect(code).toBe(0);
      expect(cells).toMatchObject(["js", "json"].map((arm) => ({ arm, total: 1, faults: 0 })));
      for (const { tokensIn, tokensOut } of cells) expect([tokensIn > 300, tokensOut > 0]).toEqual([true, true]);
      expect(models).toMatchObject([
        {
          settings: { toolStyle: "prompt" },
          about: { parameters: 134_515_008, server: expect.stringMatching(/^llama\.cpp \S/) },
        },
      ]);
      const lines = readFileSync(join(folder, "run/results.jsonl"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const replies = lines.filter(({ type }) => type === "case").map(({ transcript }) => transcript[1]);
      expect(replies.map(({ role, content, calls = [] }) => [role, content !== "" || calls.length > 0])).toEqual([
        ["assistant", true],
        ["assistant", true],
      ]);
    });
  },
  "smollm2-135m",
);
