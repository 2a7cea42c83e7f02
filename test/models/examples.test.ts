import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { project } from "../cli/support.js";
import { needModel, recordSpeech } from "../support/local-models.js";
import { openaiServer, png } from "../support/openai-server.js";

/** A copy of the examples. Models come from the usual cache. */
function examples(variables = {}) {
  const made = project({}, { ...process.env, ...variables });
  cpSync(join(root, "examples/models"), made.folder, { recursive: true });
  return { ...made, run: (...args) => made.json("run", ...args, "--config", "codemode.json", "--yes") };
}

describe.each(["js", "py", "star", "scm"])("in %s", (extension) => {
  test("triage stores 100 scores from real embeddings, and returns the furious", async (context) => {
    await needModel("Xenova/all-MiniLM-L6-v2", context);
    const { run, pipe } = examples();
    const [code, { value, usage, report }] = await run(`triage.${extension}`);
    expect([code, value?.length, usage.modelCalls], report).toEqual([0, 12, 100]);
    expect(value.filter(({ text }) => /furious|outrageous/.test(text)).length).toBeGreaterThanOrEqual(10);
    expect((await pipe('load("triage").length', "run", "-")).stdout).toBe("100\n");
  });

  test("a picture is shown and saved, and neither it nor the key is in the result or the journal's text", async () => {
    const base64 = png.toString("base64");
    const { baseUrl, seen } = await openaiServer(() => ({ data: [{ b64_json: base64 }] }));
    const { run, folder } = examples({ IMAGES_BASE_URL: baseUrl, IMAGES_API_KEY: "key-for-this-test" });
    const [code, result] = await run(`picture.${extension}`);
    expect([code, seen[0]?.headers.get("authorization")], result.report).toEqual([0, "Bearer key-for-this-test"]);
    expect(readFileSync(result.output[0].path)).toEqual(png);
    const kept = JSON.stringify(result) + readFileSync(join(folder, ".tercet/journal.db"), "latin1");
    expect([kept.includes("lighthouse"), kept.includes(base64), kept.includes("key-for-this-test")]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("audio goes from a tool to a real model, and on to another tool", async (context) => {
    await needModel("Xenova/whisper-tiny", context);
    const { run, folder } = examples();
    recordSpeech("Please call me back tomorrow morning.", join(folder, "a.wav"), context);
    const [, { value, report }] = await run(`voicemail.${extension}`, "--input", '"a.wav"');
    expect(value, report).toEqual({
      said: expect.stringMatching(/tomorrow morning/i),
      bytes: statSync(join(folder, "a.wav")).size,
    });
  });
});
