import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { snippets, store } from "@tercet/bindings";
import { sqliteJournal } from "@tercet/core";
import { describe, expect, test } from "vitest";
import { open, readOnly, scratch, valueOf } from "../support/sandbox.js";

/** A snippets file with these scripts in it, and sandboxes over it whose `send` records what it sends. */
function shelf(scripts: Record<string, string> = {}, language = "js") {
  const folder = scratch();
  const path = join(folder, "snippets.json");
  const entries = Object.entries(scripts).map(([name, code]) => ({ name, language, code }));
  writeFileSync(path, JSON.stringify({ version: 1, snippets: entries }));
  const sent: unknown[] = [];
  const definitions = {
    send: { execute: ({ to }) => sent.push(to) },
    gated: { execute: () => "opened" },
    double: { annotations: readOnly, execute: ({ n }) => n * 2 },
  };
  const sandbox = (options = {}) => open(definitions, { bindings: [snippets({ path }), store()], ...options });
  return { folder, path, sent, sandbox };
}

const askGated = ({ name }) => (name === "gated" ? "ask" : "allow");
const caught = (call: string) => `try { await ${call} } catch (e) { return { code: e.code, message: e.message } }`;

describe("saving", () => {
  test("a saved script is found, described, listed in the prompt and run, by a later sandbox too", async () => {
    const { sandbox, path, sent } = shelf();
    const code = "await tools.send({ to: input.to }); return 'sent'";
    const save = `await codemode.saveSnippet("greet", ${JSON.stringify(code)}, "Welcomes a customer")`;
    const first = await sandbox();
    expect(await first.search("welcome")).toEqual([]);
    expect(valueOf(await first.run(`${save}; return (await codemode.search("welcome"))[0].path`))).toBe("greet");
    expect(sent).toEqual([]);
    expect(JSON.parse(readFileSync(path, "utf8")).snippets).toMatchObject([{ name: "greet", language: "js", code }]);

    const later = await sandbox({ isolation: "worker" });
    const signature = expect.stringMatching(/^codemode\.run\(.*"greet"/);
    expect(await later.search("welcoming clients")).toMatchObject([{ kind: "snippet", name: "greet", signature }]);
    expect(await later.describe("greet")).toContain(code);
    await expect(later.describe("gret")).rejects.toMatchObject({ hint: "did you mean the snippet greet?" });
    expect(await later.prompt()).toContain('- "greet": Welcomes a customer');
    expect(await later.prompt({ maxTokens: 10 })).toContain("1 saved snippet.");
    expect(valueOf(await later.run(`return await codemode.run("greet", { to: "ann" })`))).toBe("sent");
    expect(sent).toEqual(["ann"]);
  });

  test.each([
    ["return (", "syntax"],
    ["1;\nawait tools.sedn({})", "unknown_tool"],
  ])("%j is not saved", async (code, fault) => {
    const box = await shelf().sandbox();
    const result = await box.run(`await codemode.saveSnippet("bad", input)`, { input: code });
    expect(result.fault).toMatchObject({ code: fault, message: expect.stringContaining("was not saved") });
    expect(await box.search("bad")).toEqual([]);
  });

  test("is a write: a policy can refuse it, and a dry run leaves the file alone", async () => {
    const box = await shelf().sandbox();
    const save = `await codemode.saveSnippet("one", "return 1")`;
    const strict = box.scope({ id: "default", policy: ({ write }) => (write ? "deny" : "allow") });
    expect((await strict.run(save)).fault).toMatchObject({ code: "denied" });
    expect((await box.run(save, { dryRun: true })).status).toBe("done");
    expect(await box.search("one")).toEqual([]);
  });

  test("many saves in one script are all kept", async () => {
    const box = await shelf().sandbox();
    const script = `const all = [...Array(40).keys()];
      await Promise.all(all.map((n) => codemode.saveSnippet("s" + n, "return " + n)));
      return await Promise.all(all.map((n) => codemode.run("s" + n)))`;
    expect(valueOf(await box.run(script))).toEqual([...Array(40).keys()]);
  });

  test("each scope has its own", async () => {
    const box = await shelf().sandbox();
    valueOf(await box.scope({ id: "ann" }).run(`await codemode.saveSnippet("mine", "return 1")`));
    const run = `return await codemode.run("mine")`;
    expect(valueOf(await box.scope({ id: "ann" }).run(run))).toBe(1);
    for (const other of [box, box.scope({ id: "bob" })]) {
      expect((await other.run(run)).fault).toMatchObject({ code: "unknown_snippet" });
      expect(await other.search("mine")).toEqual([]);
    }
  });

  test("a damaged file costs only the snippets", async () => {
    const { path, sandbox } = shelf();
    writeFileSync(path, "{");
    const box = await sandbox();
    expect(await box.search("double")).toMatchObject([{ path: "double" }]);
    expect(await box.prompt()).toContain("double(");
    expect((await box.catalog()).warnings).toMatchObject([{ code: "snippets_damaged" }]);
    for (const call of [`codemode.run("a")`, `codemode.saveSnippet("a", "1")`])
      expect((await box.run(`await ${call}`)).fault).toMatchObject({ code: "snippets_damaged" });
    expect(readFileSync(path, "utf8")).toBe("{");
  });
});

describe("running", () => {
  test("its calls, output and store are the caller's, and its calls stand at the caller's line", async () => {
    const code = `console.log("inside"); store("b", load("a") + 1); return await tools.double({ n: input })`;
    const box = await shelf({ twice: code }).sandbox();
    const result = await box.run(`store("a", 1);\nreturn await codemode.run("twice", 4)`);
    expect(result).toMatchObject({ value: 8, output: [{ text: "inside" }] });
    expect(result.calls).toContainEqual(expect.objectContaining({ path: "double", line: 2, status: "ok" }));
    expect(valueOf(await box.run(`return load("b")`))).toBe(2);
    expect(await box.replay(result.runId)).toMatchObject({ status: "done", value: 8 });
  });

  test("blobs pass in and out by handle", async () => {
    const box = await shelf({ shout: "return await blobs.create((await blobs.text(input)).toUpperCase())" }).sandbox();
    const script = `return await blobs.text(await codemode.run("shout", await blobs.create("hi")))`;
    expect(valueOf(await box.run(script))).toBe("HI");
  });

  test("one that nobody awaits still makes its writes, and one that is cancelled makes no more", async () => {
    const { sandbox, sent } = shelf({ late: "console.log(0); await sleep(input); await tools.send({ to: input })" });
    const box = await sandbox();
    expect(valueOf(await box.run(`void codemode.run("late", 5); return 1`))).toBe(1);
    const stop = new AbortController();
    const onEvent = ({ type }) => type === "output" && stop.abort();
    const result = await box.run(`await codemode.run("late", 50_000)`, { signal: stop.signal, onEvent });
    expect([result.fault?.code, sent]).toEqual(["aborted", [5]]);
  });

  test("a failure names the snippet and its line, and can be caught", async () => {
    const box = await shelf({ broken: "1;\nthrow new Error('no luck')" }).sandbox();
    expect(valueOf(await box.run(caught(`codemode.run("broken")`))).message).toMatch(/broken, line 2: .*no luck/);
    expect((await box.run(`await codemode.run("borken")`)).fault).toMatchObject({ hint: "did you mean broken?" });
  });

  test("it has no more rights than its caller", async () => {
    const { sandbox, sent } = shelf({ mail: "await tools.send({ to: 1 })" });
    const box = await sandbox();
    const run = `await codemode.run("mail")`;
    const denying = box.scope({ id: "default", policy: ({ name }) => (name === "send" ? "deny" : "allow") });
    expect((await denying.run(run)).fault).toMatchObject({ code: "denied" });
    const blind = box.scope({ id: "default", visible: ({ name }) => name !== "send" });
    expect((await blind.run(run)).fault).toMatchObject({ code: "unknown_tool" });
    expect((await box.run(run, { dryRun: true })).calls).toContainEqual(expect.objectContaining({ planned: true }));
    expect(sent).toEqual([]);
  });

  test.each([
    ["for (let n = 0; n < 9; n++) await tools.double({ n })", { maxCalls: 5 }, "limit"],
    ["for (let n = 0; n < 9; n++) await tools.send({ to: n })", { maxWrites: 5 }, "limit"],
    ["for (;;);", { timeoutMs: 500 }, "timeout"],
    ["const all = []; for (;;) all.push('x'.repeat(1e6) + all.length)", { memoryBytes: 8 << 20 }, "out_of_memory"],
    [`return await codemode.run("greedy")`, {}, "stack_overflow"],
    [`await Promise.all([codemode.run("greedy"), codemode.run("greedy")])`, {}, "limit"],
  ])("%s spends the caller's limit, which cannot be caught", async (greedy, limits, code) => {
    const box = await shelf({ greedy }).sandbox();
    const result = await box.scope({ id: "default", limits }).run(caught(`codemode.run("greedy")`));
    expect(result).toMatchObject({ status: "failed", fault: { code } });
    expect(valueOf(await box.run("return 1"))).toBe(1);
  });

  test("a recursion that ends is fine, even with one call at a time", async () => {
    const down = `return input === 0 ? await tools.double({ n: 1 }) : 1 + await codemode.run("down", input - 1)`;
    const box = await shelf({ down }).sandbox({ limits: { concurrency: 1 } });
    expect(valueOf(await box.run(`return await codemode.run("down", 15)`))).toBe(17);
    expect((await box.run(`return await codemode.run("down", 16)`)).fault).toMatchObject({ code: "stack_overflow" });
  });

  test("a pause inside it resumes in another sandbox, with the code and chance of the first, and no repeat", async () => {
    const inner = `const to = Math.random(); await tools.send({ to }); return [to, await tools.gated({})]`;
    const { sandbox, sent, folder, path } = shelf({ inner, outer: `return await codemode.run("inner")` });
    const first = await sandbox({ policy: askGated, journal: sqliteJournal(folder) });
    const paused = await first.run(`return await Promise.all([codemode.run("outer"), codemode.run("inner")])`);
    expect(paused).toMatchObject({ status: "paused", awaiting: [{ path: "gated" }, { path: "gated" }] });
    await first.close();
    rmSync(path);
    const second = await sandbox({ policy: askGated, journal: sqliteJournal(folder) });
    const value = valueOf(await second.resume(paused.runId, { approve: "all" }));
    expect(new Set(sent).size).toBe(2);
    expect(new Set(value)).toEqual(new Set(sent.map((to) => [to, "opened"])));
  });

  test("no two snippet runs draw the same numbers, on either side of a pause", async () => {
    const box = await shelf({ draw: "return Math.random()" }).sandbox({ policy: askGated });
    const script = `const a = await codemode.run("draw"); await tools.gated({}); return [a, await codemode.run("draw")]`;
    const [before, after] = valueOf(await box.resume((await box.run(script)).runId, { approve: "all" }));
    expect(after).not.toBe(before);
  });

  test("an edited script reuses the writes that a snippet made", async () => {
    const { sandbox, sent } = shelf({ mail: "await tools.send({ to: Math.random() }); return 7" });
    const box = await sandbox();
    const failed = await box.run(`const n = await codemode.run("mail"); return n.a.b`);
    const fixed = await box.resume(failed.runId, { source: `return await codemode.run("mail")` });
    expect([failed.status, valueOf(fixed), sent.length]).toEqual(["failed", 7, 1]);
  });

  test("an absent runtime names the package to install", async () => {
    const box = await shelf({ other: "1" }, "starlark").sandbox();
    expect((await box.run(`await codemode.run("other")`)).fault).toMatchObject({
      code: "missing_runtime",
      message: expect.stringContaining("add the runtime of starlark"),
    });
  });
});
