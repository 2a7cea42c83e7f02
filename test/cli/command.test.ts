import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isRunning, official, startsIn, stdio } from "../../packages/bindings/test/mcp/support.js";
import { launcher, project, start } from "./support.js";

const files = { command: process.execPath, args: [official("filesystem"), "${workspaceFolder}"], trust: true };
const unruly = { ...stdio(), trust: true, env: { STARTS: "starts" } };
const config = ["--config", "c.json"];
const patiently = { timeout: 60_000 };

describe("usage", () => {
  test("help lists the commands and exits with 0", async () => {
    const { code, stdout } = await project().tercet("--help");
    expect(code).toBe(0);
    for (const name of ["run", "check", "stubs", "search", "describe", "runs", "resume"])
      expect(stdout).toContain(`  ${name} `);
  });

  test.each([
    [["rnu"], "Did you mean"],
    [["run", "absent.js"], "cannot read absent.js: there is no such file"],
    [["run", "a.cob"], "with --lang"],
    [["run", "a.js", "--timeout", "soon"], "must be a number"],
    [["run", "a.js", "--input", "{a: 1}"], "--input:1:2: not valid JSON"],
    [["stubs", "--lang", "cobol"], "the built-in languages are"],
    [["stubs", "--config", "a.js"], "a.js:1:2: not valid JSON"],
    [["resume", "nope"], "there is no run nope"],
  ])("%j exits with 2", async (args, message) => {
    const { code, stdout, stderr } = await project({ "a.js": "1+1", "a.cob": "1" }).tercet(...args);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(message);
  });
});

describe("run", () => {
  test("prints output and value, takes exact input, and keeps the store across processes and languages", async () => {
    const { pipe, tercet, folder } = project({ "a.star": '\uFEFFx = load("id")\r\nx + 1\r\n' });
    const script = 'console.log("hi"); store("id", input.id); return { id: input.id }';
    expect(await pipe(script, "run", "-", "--input", '{"id": 9007199254740993}')).toEqual({
      code: 0,
      stdout: 'hi\n{\n  "id": 9007199254740993\n}\n',
      stderr: "",
    });
    expect(await tercet("run", "a.star", "--isolation", "process")).toMatchObject({
      code: 0,
      stdout: "9007199254740994\n",
    });
    expect(readFileSync(join(folder, ".tercet/.gitignore"), "utf8")).toBe("*\n");
  });

  test("an empty script draws a warning", async () => {
    expect(await project().pipe("\n", "run", "-")).toMatchObject({ code: 0, stderr: "warning: <stdin> is empty\n" });
  });

  test("started in the root folder, it keeps snippets in the state folder", async () => {
    const { folder, options } = project({ "c.json": {}, "a.js": 'await codemode.saveSnippet("one", "1")' });
    const args = ["run", join(folder, "a.js"), "--config", join(folder, "c.json"), "--state", join(folder, "state")];
    expect(await start(process.execPath, [launcher, ...args], { ...options, cwd: "/" }).done).toMatchObject({
      code: 0,
    });
    expect(readFileSync(join(folder, "state/.codemode-snippets.json"), "utf8")).toContain('"one"');
  });

  test("a fault exits with 1 and names its line; so does a time limit", async () => {
    const { tercet, json } = project({
      "a.ts": 'const n: number = 1;\nthrow new Error("boom " + n);',
      "loop.js": "for (;;);",
    });
    const { code, stderr } = await tercet("run", "a.ts");
    expect(code).toBe(1);
    expect(stderr).toMatch(/^a.ts:2: runtime: .*boom 1\n {2}2 \| throw/);
    expect(await json("run", "loop.js", "--timeout", "0.3")).toMatchObject([
      1,
      { status: "failed", fault: { code: "timeout" } },
    ]);
  });

  test("shown media are saved to files", async () => {
    const [code, { output }] = await project({ "a.js": 'image("data:image/png;base64,iVBORw==")' }).json("run", "a.js");
    expect([code, output[0].blob.size]).toEqual([0, 4]);
    expect(output[0].path).toMatch(/\.tercet.media.*1\.png$/);
    expect([...readFileSync(output[0].path)]).toEqual([137, 80, 78, 71]);
  });

  test("a reader that leaves early causes no error", async () => {
    const { child, done } = project({ "a.js": 'text("x".repeat(1e6)); return 1' }).begin("run", "a.js");
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: expect.not.stringContaining("EPIPE") });
  });

  test("Ctrl-C cancels the run, records it, and leaves no server", async () => {
    const { begin, json, folder } = project({ "c.json": { s: unruly }, "a.js": "await tools.s.slow({ steps: 1e6 })" });
    const { child, seen, done } = begin("run", "a.js", ...config, "--yes", "--json");
    await expect.poll(() => seen.stderr, patiently).toMatch(/s.slow: \d+\/1000000/);
    child.kill("SIGINT");
    const { code, stdout } = await done;
    expect([code, JSON.parse(stdout).fault.code]).toEqual([130, "aborted"]);
    expect(startsIn(join(folder, "starts")).map(isRunning)).toEqual([false]);
    expect(await json("runs")).toMatchObject([0, [{ status: "failed" }]]);
  });
});

test("a project's file starts nothing until it is trusted, once for each content", async () => {
  const { tercet, folder } = project({ ".mcp.json": { mcpServers: { s: unruly } }, "a.js": "await tools.s.look()" });
  expect(await tercet("run", "a.js")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/needs your trust[^]*unruly-stdio/),
  });
  expect(existsSync(join(folder, "starts"))).toBe(false);
  expect(await tercet("stubs", "--yes")).toMatchObject({ code: 0, stdout: expect.stringContaining("look") });
  expect(await tercet("run", "a.js")).toMatchObject({ code: 0, stdout: "called look\n" });
  writeFileSync(join(folder, ".mcp.json"), JSON.stringify({ mcpServers: { s: unruly }, policy: { allow: "*" } }));
  expect((await tercet("run", "a.js")).code).toBe(2);
});

test("check, search and describe work from the cached list, beside a server that cannot start", async () => {
  const { tercet, json, folder } = project({
    "c.json": { s: unruly, unset: { command: "${NOT_SET}" } },
    "bad.js": "1;\nawait tools.s.lok()",
    "good.js": "await tools.s.look()",
  });
  const described = await tercet("describe", "s.look", ...config);
  expect(described).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("look("),
    stderr: expect.stringContaining("NOT_SET"),
  });
  expect((await json("search", "login", "--limit", "1", ...config))[1]).toMatchObject([{ path: "s.login" }]);
  expect(await json("check", "good.js", ...config)).toEqual([0, []]);
  expect(startsIn(join(folder, "starts"))).toHaveLength(1);
  expect(await tercet("check", "bad.js", ...config)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^bad.js:2: unknown_tool[^]*look/),
  });
});

describe("approval", () => {
  const writer = `const write = (name) => tools.files.write_file({ path: name + ".out", content: name });
    await tools.files.list_allowed_directories();
    return (await Promise.allSettled(["a", "b", "c"].map(write))).map((each) => each.reason?.message ?? "ok");`;
  const written = (folder: string) => readdirSync(folder).filter((name) => name.endsWith(".out"));

  test("without a terminal the run pauses, and other processes decide call by call", async () => {
    const { tercet, json, folder } = project({ "c.json": { files }, "a.js": writer });
    const [code, { runId, awaiting }] = await json("run", "a.js", ...config);
    const [a, b] = awaiting.map((call: any) => String(call.id));
    expect([code, awaiting.length, written(folder)]).toEqual([3, 3, []]);
    expect(await tercet("resume", runId, ...config, "--approve", "99")).toMatchObject({ code: 2 });
    const partly = await tercet("resume", runId, ...config, "--approve", a);
    expect([partly.code, written(folder)]).toEqual([3, ["a.out"]]);
    expect(partly.stderr).toContain(`tercet resume ${runId} --config c.json --approve all`);
    const rest = await json("resume", runId, ...config, "--approve", "all", "--deny", b, "--reason", "not b");
    expect(rest).toMatchObject([0, { value: ["ok", expect.stringContaining("not b"), "ok"] }]);
    expect(written(folder)).toEqual(["a.out", "c.out"]);
  });

  test("a dry run writes nothing, --confirm asks about the script, and --yes stops at a denial", async () => {
    const policy = { rules: [{ verdict: "deny", args: { content: "b" }, reason: "never b" }] };
    const { tercet, json, folder } = project({ "c.json": { files, policy }, "a.js": writer });
    expect(await tercet("run", "a.js", ...config, "--dry-run")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("c.out"),
    });
    const [code, { awaiting }] = await json("run", "a.js", ...config, "--confirm");
    expect([code, awaiting.length, written(folder)]).toEqual([3, 1, []]);
    expect(await json("run", "a.js", ...config, "--yes")).toMatchObject([
      0,
      { value: ["ok", expect.stringContaining("never b"), "ok"] },
    ]);
  });

  const hasScript = /util-linux/.test(spawnSync("script", ["--version"], { encoding: "utf8" }).stdout ?? "");
  test("at a terminal, trust and the batch are each one question", async ({ skip }) => {
    skip(!hasScript, "util-linux's script, which makes the terminal, is absent");
    const { options, folder } = project({ ".codemode.json": { mcpServers: { files } }, "a.js": writer });
    const env = { ...options.env, NODE: process.execPath, TERCET: launcher };
    const { child, seen, done } = start("script", ["-qec", '"$NODE" "$TERCET" run a.js', "/dev/null"], {
      ...options,
      env,
    });
    for (const [question, answer] of [
      ["Trust this file?", "y"],
      ["[s]ome", "s"],
      ["Approve which", "2,4"],
      ["Reason", "too risky"],
    ]) {
      await expect.poll(() => seen.stdout, patiently).toContain(question);
      child.stdin.write(`${answer}\r`);
    }
    expect(await done).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/3 calls need[^]*"ok",\s*".*too risky.*",\s*"ok"/),
    });
    expect(written(folder)).toEqual(["a.out", "c.out"]);
  });
});

describe("the journal", () => {
  test("an edited script continues a failed run without repeating its write", async () => {
    const first = "const pid = await tools.s.pid();\n";
    const { tercet, json } = project({
      "c.json": { s: unruly },
      "a.js": `${first}pid.nope()`,
      "b.js": `${first}await tools.s.seen()`,
    });
    const { code, stderr } = await tercet("run", "a.js", ...config, "--yes");
    expect([code, stderr]).toEqual([1, expect.stringContaining("1 write went through")]);
    const runId = /tercet resume (\S+)/.exec(stderr)![1]!;
    const [resumed, { value, calls }] = await json("resume", runId, ...config, "--yes", "--script", "b.js");
    expect([resumed, calls[0].reused, value.includes("pid")]).toEqual([0, true, false]);
  });

  test("after a kill, a write in flight waits for a decision that --yes does not make", async () => {
    const { begin, json, tercet } = project({
      "c.json": { s: unruly },
      "a.js": 'await tools.s.slow({ steps: 1e6 }); return "on"',
    });
    const { child, seen, done } = begin("run", "a.js", ...config, "--yes");
    await expect.poll(() => seen.stderr, patiently).toContain("s.slow");
    child.kill("SIGKILL");
    await done;
    const [, [{ runId }]] = await json("runs");
    expect(await json("resume", runId, ...config, "--yes")).toMatchObject([3, { awaiting: [{ status: "unknown" }] }]);
    expect((await tercet("resume", runId, ...config)).stderr).toMatch(/--happened \d+\n/);
    expect(await json("resume", runId, ...config, "--happened", "all")).toMatchObject([0, { value: "on" }]);
  });

  test("runs shows full results without secrets, replays offline, and prunes", async () => {
    const { tercet, json, folder } = project(
      {
        "c.json": { s: unruly },
        "a.js": 'await tools.s.raw({ note: input, password: "typed-secret", long: "y".repeat(30000) })',
      },
      { SERVICE_TOKEN: "secret-from-env" },
    );
    const [, { runId }] = await json("run", "a.js", ...config, "--yes", "--input", '"secret-from-env"');
    const { stdout } = await tercet("runs", runId);
    expect(stdout).toMatch(/#1 s.raw .*\n *ok, write\n *"got .*y{30000}/);
    expect(stdout).not.toMatch(/typed-secret|secret-from-env/);
    expect(await json("runs", runId, "--replay")).toMatchObject([0, { status: "done" }]);
    expect(startsIn(join(folder, "starts"))).toHaveLength(1);
    expect(await json("runs", "--prune")).toEqual([0, { removed: [] }]);
    expect(await json("runs", "--prune", "--keep-days", "0")).toEqual([0, { removed: [runId] }]);
  });
});
