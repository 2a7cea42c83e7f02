import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { isRunning, official, startsIn, stdio } from "../../packages/bindings/test/mcp/support.js";
import { launcher } from "../cli/support.js";
import { startIssuer } from "./issuer.js";
import { connect, initialize, kinds, png, served } from "./support.js";

const files = { command: process.execPath, args: [official("filesystem"), "."], trust: true };
const write = 'await tools.files.write_file({ path: "out.txt", content: "hi" });';

test.each(kinds)("a %s client on stdio searches, executes, approves in a form, and gets progress", async (kind) => {
  const { program, folder } = served({ mcpServers: { files } });
  const forms: string[] = [];
  const form = ({ message }: any) => (forms.push(message), { action: "accept", content: {} });
  const { client, call, execute } = await connect(kind, program, { form });
  expect((await client.listTools()).tools.map((tool: any) => tool.name)).toEqual(["search", "execute"]);
  expect((await call("search", { query: "write a file" })).text).toContain("files.write_file");
  const progress: unknown[] = [];
  const show = 'image((await tools.files.read_media_file({ path: "a.png" })).content[0])';
  const { content } = await execute(write + show, { onprogress: (update: unknown) => progress.push(update) });
  expect(content[1]).toEqual({ type: "image", data: png, mimeType: "image/png" });
  expect(forms).toEqual(['Allow this call?\n  #1 files.write_file {"path":"out.txt","content":"hi"}']);
  expect(readFileSync(join(folder, "out.txt"), "utf8")).toBe("hi");
  expect(progress).not.toEqual([]);

  const cancel = new AbortController();
  const endless = "await tools.files.list_allowed_directories(); await sleep(50000)";
  await expect(execute(endless, { signal: cancel.signal, onprogress: () => cancel.abort() })).rejects.toThrow();
  expect((await execute("return 1")).text).toBe("1");
});

test("the command that the model passes on works from any folder, and the result outlives the gateway", async () => {
  const { program, folder, options } = served({ mcpServers: { files } });
  const first = await connect("1.x", program);
  const { text, runId } = await first.execute(`${write} return "written"`);
  await first.client.close();
  expect(text).not.toContain("--approve");
  expect(existsSync(join(folder, "out.txt"))).toBe(false);
  const command = /`(cd .*)`/.exec(text)![1];
  const script = `tercet() { "$0" '${launcher}' "$@"; }; ${command} --approve all`;
  await promisify(execFile)("sh", ["-c", script, process.execPath], { cwd: "/", env: options.env });
  expect(readFileSync(join(folder, "out.txt"), "utf8")).toBe("hi");
  expect((await (await connect("2026", program)).call("execute", { runId })).text).toBe("written");
});

test("over HTTP, tercet resume approves a caller's run, with no more tools than its token opened", async () => {
  const issuer = await startIssuer();
  const auth = { issuer: issuer.url, scopes: { crm: "files.write_file" } };
  const { listening, tercet, folder } = served({ mcpServers: { files }, gateway: { auth } });
  const { url, child, seen, done } = await listening();
  const { call, execute } = await connect("2026", url, { token: await issuer.token(url, "crm") });
  const hidden = 'tools.files["read_" + "text_file"]({ path: "out.txt" })';
  const { runId, text } = await execute(`${write} try { return await ${hidden} } catch (error) { return error.code }`);
  expect(text).not.toContain(folder);
  await expect.poll(() => seen.stderr).toContain(`tercet resume ${runId}`);
  expect(await tercet("resume", runId, "--config", "tools.json", "--approve", "all")).toMatchObject({ code: 0 });
  expect((await call("execute", { runId })).text).toMatch(/^unknown_tool/);
  expect(readFileSync(join(folder, "out.txt"), "utf8")).toBe("hi");
  child.kill("SIGTERM");
  expect(await done).toMatchObject({ code: 0, stdout: "" });
});

test("memory follows a token's subject through a new client, other grants and tercet resume", async () => {
  const issuer = await startIssuer();
  const auth = { issuer: issuer.url, scopes: { crm: "memory.*", mail: "mail.*" } };
  const { listening, tercet } = served({ gateway: { auth } });
  const { url } = await listening();
  const as = async (claims: object) =>
    (await connect("2026", url, { token: await issuer.signed({ aud: url, scope: "crm", ...claims }) })).execute;
  for (const claims of [
    { sub: "ana", client_id: "old" },
    { sub: undefined, client_id: "robot" },
  ]) {
    const { runId } = await (await as(claims))(`await memory.remember("I use ${claims.client_id}")`);
    expect(await tercet("resume", runId, "--config", "tools.json", "--approve", "all")).toMatchObject({ code: 0 });
  }
  const known = async (claims: object) =>
    (await (await as(claims))("(await memory.list()).map(({ content }) => content)")).text;
  expect(await known({ sub: "ana", client_id: "new", scope: "crm mail" })).toBe('["I use old"]');
  expect(await known({ sub: undefined, client_id: "robot" })).toBe('["I use robot"]');
  expect(await known({ sub: "robot", client_id: "old" })).toBe("[]");
  expect(await known({ sub: undefined, client_id: "ana" })).toBe("[]");
}, 60_000);

test.each([
  ["starlark", "[n * 2 for n in [1, 2]]"],
  ["scheme", "(map (lambda (n) (* n 2)) '(1 2))"],
])("the language can be %s", async (language, code) => {
  const { client, execute } = await connect("2025", served({ language }).program);
  expect((await client.listTools()).tools[1].inputSchema.properties.code.description.toLowerCase()).toContain(language);
  expect((await execute(code)).text).toBe("[2,4]");
});

test("stdout holds only the protocol, and when the client leaves, the gateway and its servers end", async () => {
  const { begin, args, folder } = served({ mcpServers: { s: { ...stdio("lingering"), env: { STARTS: "starts" } } } });
  const { child, seen, done } = begin(...args, "--passthrough");
  child.stdin.write(`not JSON\n${JSON.stringify(initialize)}\n{"jsonrpc":"2.0","id":2,"method":"tools/list"}\n`);
  await expect.poll(() => seen.stdout, { timeout: 60_000 }).toContain("s__look");
  child.stdin.end();
  const { code, stdout } = await done;
  expect([
    code,
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).id),
  ]).toEqual([0, [1, 2]]);
  expect(startsIn(join(folder, "starts")).map(isRunning)).toEqual([false]);
});

test("a file that lists the gateway itself does not start gateways without end", async () => {
  const entry = (...flags: string[]) => ({ command: process.execPath, args: [launcher, "serve", ...flags] });
  const { program } = served({ mcpServers: { plain: entry(), named: entry("--config", "tools.json") } });
  const { text } = await (await connect("2025", program)).call("search", { query: "anything" });
  expect(text).toMatch(/"named" is unavailable.*lists this gateway among its own servers/);
  expect(text).not.toContain('"plain"');
});

test("bad flags and unsafe settings end with exit code 2", async () => {
  const { tercet, args } = served({});
  const cases = [
    [["--http", "70000"], "from 0 to 65535"],
    [["--host", "localhost"], "--host goes with --http"],
    [["--http", "0", "--host", "192.0.2.1"], "needs authentication"],
  ] as const;
  for (const [flags, problem] of cases) {
    expect(await tercet(...args, ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
});
