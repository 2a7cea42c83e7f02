import { describe, expect, test } from "vitest";
import { latch, readOnly } from "../support/sandbox.js";
import { connect, gatewayWith, kinds, png } from "./support.js";

const picture = { annotations: readOnly, execute: () => ({ type: "image", data: png, mimeType: "image/png" }) };

describe.each(kinds)("a %s client", (kind) => {
  test("sees two tools, searches, executes, and gets images and audio as content", async () => {
    const sound = {
      annotations: readOnly,
      execute: () => ({ type: "audio", data: "UklGRg==", mimeType: "audio/wav" }),
    };
    const { client, call, execute } = await connect(kind, (await gatewayWith({}, { picture, sound })).url);
    if (kind !== "1.x") expect(client.getProtocolEra()).toBe(kind === "2026" ? "modern" : "legacy");
    const { tools } = await client.listTools();
    expect(tools.map((tool: any) => tool.name)).toEqual(["search", "execute"]);
    expect(tools[1].description).toMatch(/JavaScript[^]*crm[^]*mail/);
    expect((await call("search", { query: "look up a customer" })).text).toMatch(/crm\.get_user\(.*id: number/);
    expect(await execute("return (await tools.crm.get_user({ id: 7 })).name")).toMatchObject({
      text: "user 7",
      status: "done",
    });
    expect((await execute("image(await tools.picture()); audio(await tools.sound())")).content.slice(1)).toEqual([
      { type: "image", data: png, mimeType: "image/png" },
      { type: "audio", data: "UklGRg==", mimeType: "audio/wav" },
    ]);
    expect(await execute("\nawait tools.crm.get_usr({ id: 1 })")).toMatchObject({
      isError: true,
      text: expect.stringMatching(/unknown_tool on line 2[^]*get_user/),
    });
  });

  test("gets rising progress, and its cancellation reaches the tool", async () => {
    const stopped = latch();
    const slow = {
      annotations: readOnly,
      execute(_: unknown, { progress, signal }: any) {
        const timer = setInterval(() => progress({ progress: 1, total: 4, message: "copying" }), 20);
        return new Promise(() => signal.addEventListener("abort", () => stopped.resolve(clearInterval(timer))));
      },
    };
    const { url, sandbox } = await gatewayWith({}, { slow });
    const { execute } = await connect(kind, url);
    const cancel = new AbortController();
    const seen: any[] = [];
    const onprogress = (update: any) => seen.push(update) === 3 && cancel.abort();
    await expect(execute("await tools.slow()", { onprogress, signal: cancel.signal })).rejects.toThrow();
    await stopped;
    expect(seen.map(({ progress }) => progress)).toEqual([1, 2, 3]);
    expect(seen[2].message).toBe("slow: 1/4 copying");
    expect((await execute("return 1")).text).toBe("1");
    expect(await sandbox.runs()).toEqual([]);
  });
});

test("a corrected script continues a failed run, and repeats no write", async () => {
  const { url, sent } = await gatewayWith({}, {}, { policy: undefined });
  const { call, execute } = await connect("2025", url);
  const first = 'await tools.mail.send({ to: "a" });';
  const failed = await execute(`${first} null.oops;`);
  expect(failed.text).toContain(`runId "${failed.runId}"`);
  const code = `${first} await tools.mail.send({ to: "b" }); return "both"`;
  expect((await call("execute", { runId: failed.runId, code })).text).toContain("both");
  expect((await call("execute", { runId: failed.runId })).text).toContain("both");
  expect(sent).toEqual(["a", "b"]);
});

test("search describes a path, and says when nothing fits and why a server is missing", async () => {
  const warnings = [{ code: "server_unavailable", message: 'the MCP server "sky" is unavailable: it exited' }];
  const listing = { tools: [], warnings };
  const { call } = await connect("2025", (await gatewayWith({}, {}, { bindings: [{ list: () => listing }] })).url);
  expect((await call("search", { query: "tools.crm.get_user" })).text).toMatch(/declare[^]*name\?: string/);
  expect((await call("search", { query: "telescope" })).text).toMatch(/^No tool matches[^]*"sky" is unavailable/);
});

test("search with code reads the catalog and the specs, and nothing else", async () => {
  const spec = { annotations: { ...readOnly, title: "OpenAPI document" }, execute: () => ({ paths: { "/pets": {} } }) };
  const policy = ({ namespace }: any) => (namespace === "secret" ? "deny" : "allow");
  const { url, sent } = await gatewayWith({}, { shop: { spec }, secret: { spec } }, { policy });
  const { call, execute } = await connect("2025", url);
  const search = async (code: string) => (await call("search", { code })).text;
  expect(await search("return (await catalog.tools()).filter((t) => t.write).map((t) => t.path)")).toBe(
    '["mail.send"]',
  );
  expect(await search('return (await catalog.tool("mail.send")).inputSchema.required')).toBe('["to"]');
  expect(await search('return (await catalog.tools({ namespace: "mail", schemas: true }))[0].inputSchema.type')).toBe(
    "object",
  );
  expect(await search("return Object.keys((await tools.shop.spec()).paths)")).toBe('["/pets"]');
  expect(await search('return (await codemode.search("send an email"))[0].path')).toBe("mail.send");
  for (const target of ['mail.send({ to: "a" })', "crm.get_user({ id: 1 })", "secret.spec()"]) {
    expect(await search(`return await tools.${target}`)).toMatch(/denied/);
  }
  await search('store("k", 1)');
  expect((await execute('return load("k") ?? "unset"')).text).toBe("unset");
  expect(sent).toEqual([]);
});

test("bad arguments are errors that the model can read, and empty ones are left out", async () => {
  const { call } = await connect("2025", (await gatewayWith()).url);
  const failure = (pattern: RegExp) => ({ isError: true, text: expect.stringMatching(pattern) });
  expect(await call("execute")).toMatchObject(failure(/needs code/));
  expect(await call("execute", { code: 7 })).toMatchObject(failure(/code: .*expected string/));
  expect(await call("execute", { runId: "gone" })).toMatchObject(failure(/^unknown_run/));
  expect(await call("search", { query: "a", code: "b" })).toMatchObject(failure(/either query or code/));
  expect((await call("execute", { code: "return 2", runId: "" })).text).toBe("2");
  expect((await call("search", { query: "email", code: null, limit: "1" })).text).toContain("mail.send");
  await expect(call("mail.send")).rejects.toThrow("through execute");
});

test.each([
  [7, "image"],
  [6, "text"],
])("with room for %i bytes, an image of 7 comes back as %s", async (maxMediaBytes, type) => {
  const { execute } = await connect("2025", (await gatewayWith({ maxMediaBytes }, { picture })).url);
  expect((await execute("image(await tools.picture())")).content[1].type).toBe(type);
});

test("a server that never starts does not hold up the list of tools", async () => {
  const listing = { tools: [], namespaces: [{ name: "mute", pending: new Promise(() => {}) }] };
  const { client } = await connect("2025", (await gatewayWith({}, {}, { bindings: [{ list: () => listing }] })).url);
  expect((await client.listTools()).tools[1].description).toContain("JavaScript");
});

test("input reaches the script as it was sent, and stays with the run", async () => {
  const { call } = await connect("2026", (await gatewayWith()).url);
  const input = 'a `b` ${c} "d" \\e\r\n'.repeat(1_000);
  const { runId } = await call("execute", { code: "null.oops", input });
  const code = "return [input.length, input.slice(0, 19)]";
  const expected = JSON.stringify([input.length, input.slice(0, 19)]);
  expect((await call("execute", { runId, code })).text).toBe(expected);
  expect((await call("execute", { runId, code, input })).text).toBe(expected);
  expect((await call("execute", { runId, code, input: "other" })).text).toContain("keeps the input that it began with");
  expect((await call("execute", { code: "input.a[0]", input: { a: [1] } })).text).toBe("1");
});

test("a run that search began makes its writes when execute continues it", async () => {
  const { url, sent } = await gatewayWith({}, {}, { policy: undefined });
  const { call } = await connect("2026", url);
  const code = 'await tools.mail.send({ to: "a" })';
  await call("execute", { runId: (await call("search", { code })).runId, code });
  expect(sent).toEqual(["a"]);
});

test("direct tools stand beside search and execute under the policy, and pinned stubs are in the description", async () => {
  const named = (name: string) => ({ annotations: readOnly, execute: () => name });
  const more = { search: named("top"), a: { get: named("a"), "a b": named("space") }, b: { get: named("b") } };
  const { url, sent } = await gatewayWith({ direct: ["mail.*", "search", "a.*", "b.*"], pinned: "crm.get_*" }, more);
  const { client, call } = await connect("1.x", url);
  const { tools } = await client.listTools();
  const names = tools.map(({ name }: any) => name);
  expect(names.toSorted()).toEqual(["a__a_b", "a__get", "b__get", "execute", "search", "send", "tools__search"]);
  expect(tools[1].description).toMatch(/These need no search:[^]*get_user\([^]*name\?: string/);
  expect([(await call("tools__search")).text, (await call("b__get")).text]).toEqual(["top", "b"]);
  expect([(await call("send", { to: "a" })).status, sent]).toEqual(["paused", []]);
  await expect(call("get_user", { id: 1 })).rejects.toThrow("through execute");
  await expect(gatewayWith({ direct: true })).rejects.toThrow("option direct is wrong");
});
