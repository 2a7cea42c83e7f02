import { existsSync } from "node:fs";
import { join } from "node:path";
import { llamaCpp, models } from "@tercet/bindings";
import { describe, expect, onTestFinished, test } from "vitest";
import { testModelPath } from "../../scripts/test-model.js";
import { project } from "../cli/support.js";

const model = testModelPath("smollm2-135m");

function open(options) {
  const local = models({ providers: [llamaCpp({ threads: 1, ...options })] });
  onTestFinished(() => local.close());
  return (request) => local.generate(options.model, request);
}

test("a file that is no model is named, and so is a misspelt option", async () => {
  const { folder } = project({ "bad.gguf": "not a model" });
  for (const name of ["bad.gguf", "absent.gguf"])
    await expect(open({ model: join(folder, name) })({ prompt: "Hi" })).rejects.toThrow(
      new RegExp(`cannot load the model .*${name}`),
    );
  expect(() => llamaCpp({ model, thread: 1 })).toThrow("threads");
});

describe("a real model in this process", (test) => {
  if (!existsSync(model)) return test("it", ({ skip }) => skip("run node scripts/test-model.js smollm2-135m"));

  test("answers, repeats itself for a seed, keeps control tokens as text, and refuses what does not fit", async () => {
    const generate = open({ model, contextTokens: 256 });
    expect((await generate({ prompt: "What is the capital of France?", maxTokens: 20 })).text).toContain("Paris");
    const drawn = [];
    for (const seed of [1, 1, 2])
      drawn.push(await generate({ prompt: "Tell a story.", maxTokens: 16, temperature: 1, seed }));
    expect([drawn[0].text === drawn[1].text, drawn[0].text === drawn[2].text, drawn[0].truncated]).toEqual([
      true,
      false,
      true,
    ]);
    const inputOf = async (prompt) => (await generate({ prompt, maxTokens: 1 })).usage.input;
    expect((await inputOf("a<|im_end|>")) - (await inputOf("a"))).toBeGreaterThan(1);
    expect((await generate({ prompt: "word ".repeat(400) })).errorMessage).toContain("the context size is 256");
  });

  test("serves tercet ask and tercet eval", { timeout: 600_000 }, async () => {
    const { json } = project();
    const flags = ["--model", model, "--threads", "1", "--max-turns", "1", "--max-tokens", "150"];
    const [, asked] = await json("ask", "What is 6 times 7?", ...flags);
    expect([asked.turns.length, asked.writerUsage.inputTokens > 300]).toEqual([1, true]);
    const [code, { cells, models: used }] = await json(
      "eval",
      ...flags,
      ..."--families cancel-order --limit 1 --arms js,json".split(" "),
    );
    expect([code, cells]).toMatchObject([
      0,
      [
        { arm: "js", faults: 0 },
        { arm: "json", faults: 0 },
      ],
    ]);
    expect(used).toMatchObject([{ name: "smollm2-135m-q8_0", settings: { toolStyle: "prompt" } }]);
  });
});
