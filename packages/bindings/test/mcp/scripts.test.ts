import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { sandboxOn } from "./sandbox.js";
import { here, isRunning, official, scratch, serveEverything, serveUnruly, startsIn, stdio } from "./support.js";

const textResult = (...texts: string[]) => ({ content: texts.map((text) => ({ type: "text", text })) });
const reply = "return await tools.s.reply({ json: input })";

test("the filesystem server: parallel reads, a write, an error and an image", async () => {
  const folder = scratch();
  for (let n = 0; n < 40; n++) writeFileSync(join(folder, `${n}.txt`), String(n));
  writeFileSync(join(folder, "a.png"), Buffer.from([137, 80, 78, 71, 0, 200, 255]));
  const files = { command: process.execPath, args: [official("filesystem"), folder], trust: true };
  const { sandbox } = await sandboxOn({ files });
  const result: any = await sandbox.run(
    `const read = (name) => tools.files.read_text_file({ path: input + "/" + name });
     const all = await Promise.all(Array.from({ length: 40 }, (_, n) => read(n + ".txt")));
     await tools.files.write_file({ path: input + "/sum", content: String(all.reduce((sum, file) => sum + +file.content, 0)) });
     image((await tools.files.read_media_file({ path: input + "/a.png" })).content[0]);
     try { await read("absent") } catch (error) { return error.message }`,
    { input: folder },
  );
  expect(result.value).toContain("ENOENT");
  expect(readFileSync(join(folder, "sum"), "utf8")).toBe("780");
  expect(result.calls.filter((call: any) => call.write).map((call: any) => call.tool)).toEqual(["files.write_file"]);
  expect([...(await sandbox.blobs.read(result.output[0].blob))]).toEqual([137, 80, 78, 71, 0, 200, 255]);
  expect(result.warnings).toEqual([]);
});

test.each(["stdio", "streamableHttp", "sse"] as const)("the everything server over %s", async (mode) => {
  const entry =
    mode === "stdio"
      ? { command: process.execPath, args: [official("everything")] }
      : { url: await serveEverything(mode) };
  const { sandbox } = await sandboxOn({ every: entry });
  const progress: unknown[] = [];
  const result: any = await sandbox.run(
    `const [sum, weather, picture, links, embedded] = await Promise.all([
       tools.every.get_sum({ a: 2, b: 3 }),
       tools.every.get_structured_content({ location: "Chicago" }),
       tools.every.get_tiny_image(),
       tools.every.get_resource_links({ count: 2 }),
       tools.every.get_resource_reference({ resourceType: "Blob", resourceId: 5 }),
       tools.every.trigger_long_running_operation({ duration: 0.1, steps: 2 }),
     ]);
     return { sum, weather, picture: picture[1].data, link: links[2].data, embedded: embedded[1].data };`,
    { onEvent: (event) => event.type === "progress" && progress.push(event.progress) },
  );
  expect(result, result.report).toMatchObject({ status: "done", warnings: [] });
  const { sum, weather, picture, link, embedded } = result.value;
  const read = async (blob: any) => Buffer.from(await sandbox.blobs.read(blob)).toString("latin1");
  expect(sum).toBe("The sum of 2 and 3 is 5.");
  expect(Object.keys(weather).sort()).toEqual(["conditions", "humidity", "temperature"]);
  expect(await read(picture)).toMatch(/^\x89PNG/);
  expect(await read(link)).toMatch(/^Resource 2: /);
  expect(await read(embedded)).toMatch(/^Resource 5: /);
  expect(progress).toContain(1);
});

test("results are shaped for a script, and the flat spelling keeps the envelope", async () => {
  const { sandbox, value } = await sandboxOn({ s: { ...stdio(), env: { KEY: "hunter2-hunter2" } } });
  const shaped = (result: unknown) => value(reply, JSON.stringify(result));
  expect(await shaped({ ...textResult("ignored"), structuredContent: { a: 1 } })).toEqual({ a: 1 });
  expect(await shaped(textResult(' [1, {"a": null}]'))).toEqual([1, { a: null }]);
  expect(await shaped(textResult("42"))).toBe("42");
  expect(await shaped(textResult("[not json"))).toBe("[not json");
  expect(await shaped(textResult("one", "two"))).toBe("one\ntwo");
  expect(await shaped({ content: [{ type: "novel", n: 1 }] })).toEqual([{ type: "novel", n: 1 }]);

  const failure = { isError: true, ...textResult("no such row") };
  await expect(shaped(failure)).rejects.toThrow("no such row");
  expect(await value("return await tools.mcp__s__reply({ json: input })", JSON.stringify(failure))).toEqual(failure);
  expect(await value("try { await tools.s.leak() } catch (error) { return error.message }")).toMatch(
    /bad key \[redacted]$/,
  );
  expect(await value("return (await tools.mcp__s__leak()).content[0].text")).toBe("bad key [redacted]");

  // A new scope has not yet learned the shape of the tool's results.
  const warningsOf = async (result: unknown) =>
    (await sandbox.scope().run(reply, { input: JSON.stringify(result) })).warnings;
  const picture = { type: "image", data: "AAAA", mimeType: "image/png" };
  expect(await warningsOf({ content: [picture], structuredContent: {} })).toMatchObject([{ code: "media_dropped" }]);
  const link = { type: "resource_link", uri: "x://gone", name: "gone" };
  expect(await warningsOf({ content: [link] })).toMatchObject([{ code: "resource_unread" }]);
});

test("handles and bytes go out as base64, and NaN does not go out as null", async () => {
  const { sandbox, value } = await sandboxOn({ s: stdio() });
  const blob = sandbox.blobs.put("hello", "text/plain");
  const sent = await value(
    "return await tools.s.raw({ deep: [{ blob: input }], bytes: new Uint8Array([0, 200, 255]) })",
    blob,
  );
  expect(sent).toContain('"arguments":{"deep":[{"blob":"aGVsbG8="}],"bytes":"AMj/"}');
  await expect(value("return await tools.s.raw({ n: 0 / 0 })")).rejects.toThrow("NaN cannot be sent");
});

test.each(["stdio", "json", "stream", "sse"] as const)("integers past 2^53 cross exactly over %s", async (kind) => {
  const { value } = await sandboxOn({ s: kind === "stdio" ? stdio() : { url: (await serveUnruly(kind)).url } });
  expect(await value(reply, '{"content":[],"structuredContent":{"id":9007199254740993}}')).toEqual({
    id: 9007199254740993n,
  });
  expect(await value(reply, JSON.stringify(textResult("[-9007199254740993]")))).toEqual([-9007199254740993n]);
  expect(await value("return await tools.s.raw({ id: 18446744073709551615n })")).toContain(
    '{"id":18446744073709551615}',
  );
});

test("a bad output schema or a malformed tool costs only itself", async () => {
  const { sandbox, value } = await sandboxOn({ s: stdio("bad-schema") });
  expect(await value(reply, '{"content":[],"structuredContent":{"a":1}}')).toEqual({ a: 1 });
  expect(await value("return [await tools.s.odd(), await tools.s.look()]")).toEqual(["called odd", "called look"]);
  expect(await sandbox.stubs()).toMatch(/a\?: unknown/);
});

test.each([
  ["stdio", "{}"],
  ["stdio", "{ failingLists: 1 }"],
  ["stream", "{}"],
  ["stream", "{ silently: true }"],
] as const)("over %s, a tool added by login(%s) is callable in the same script", async (kind, args) => {
  const { sandbox, value } = await sandboxOn({
    s: kind === "stdio" ? stdio() : { url: (await serveUnruly(kind)).url },
  });
  expect(await value(`await tools.s.login(${args}); return await tools.s.export()`)).toBe("called export");
  expect((await sandbox.search("export"))[0]?.name).toBe("export");
});

test("a script waits only for the servers that it uses, and learns why one is dead", async () => {
  const { sandbox, value } = await sandboxOn(
    { s: stdio(), mute: stdio("mute"), dead: stdio("crash") },
    { startTimeout: 600_000 },
  );
  expect(await value("return await tools.s.look()")).toBe("called look");
  expect(await sandbox.run("await tools.dead.look()")).toMatchObject({ fault: { code: "server_unavailable" } });
});

test("a write that the server's death caught in flight is recorded as unknown, and not repeated", async () => {
  const starts = join(scratch(), "starts");
  const { sandbox } = await sandboxOn({ s: { ...stdio(), env: { STARTS: starts } } });
  expect((await sandbox.run("await tools.s.die()")).calls).toMatchObject([{ status: "unknown" }]);
  expect(startsIn(starts)).toHaveLength(1);
});

describe.each([
  ["2.x", Client, StdioClientTransport],
  ["1.x", OldClient, OldTransport],
] as const)("a connected %s client", (_, ClientClass, Transport) => {
  test("is followed, never rounds an integer, and stays the user's", async () => {
    const client: any = new ClientClass({ name: "mine", version: "1" });
    await client.connect(new Transport(stdio()));
    onTestFinished(() => client.close());
    const heard: string[] = [];
    client.fallbackNotificationHandler = async ({ method }: any) => void heard.push(method);
    const { sandbox, value } = await sandboxOn({ s: client });

    expect(await value("await tools.s.login(); return await tools.s.export()")).toBe("called export");
    expect(heard).toEqual(["notifications/tools/list_changed"]);

    const big = '{"id":9007199254740993}';
    const withText = `{"structuredContent":${big},"content":${JSON.stringify(textResult(big).content)}}`;
    expect(await value(reply, withText)).toEqual({ id: 9007199254740993n });
    expect((await sandbox.run(reply, { input: `{"structuredContent":${big},"content":[]}` })).calls).toMatchObject([
      { status: "unknown", error: { message: expect.stringContaining("past 2^53") } },
    ]);
    await expect(value("await tools.s.raw({ id: 9007199254740993n })")).rejects.toThrow("past 2^53");

    await sandbox.close();
    expect((await client.callTool({ name: "look", arguments: {} })).content[0].text).toBe("called look");
  });
});

describe("a host that never closes its sandbox", () => {
  test.each(["idle", "exit", "SIGTERM"])("ends by %s, and leaves no child", async (ending) => {
    const starts = join(scratch(), "starts");
    const { command, args } = stdio(ending === "idle" ? "stubborn" : "lingering");
    // The shell stands for a launcher that passes no signal on.
    const wrapped = { command: "sh", args: ["-c", '"$0" "$@"; exit', command, ...args], env: { STARTS: starts } };
    const servers = {
      wrapped,
      stream: { url: (await serveUnruly("stream")).url },
      sse: { url: (await serveUnruly("sse")).url },
    };
    const host = spawn(process.execPath, [here("forgetful-host.js"), JSON.stringify(servers), ending], {
      stdio: "inherit",
    });
    onTestFinished(() => void host.kill("SIGKILL"));
    expect(await once(host, "exit")).toEqual(ending === "SIGTERM" ? [null, "SIGTERM"] : [0, null]);
    await expect.poll(() => startsIn(starts).map(isRunning), { timeout: 30_000 }).toEqual([false]);
  });
});

test("with a cached catalog, search and the check start no server, and a script starts only the one it calls", async () => {
  const folder = scratch();
  const logged = (name: string) => ({ ...stdio(), env: { STARTS: join(folder, name) } });
  const servers = { a: logged("a"), b: logged("b") };
  const starts = () => ["a", "b"].map((name) => startsIn(join(folder, name)).length);
  const first = await sandboxOn(servers, { cacheDirectory: folder });
  await first.sandbox.catalog();
  await first.sandbox.close();

  const { sandbox, value } = await sandboxOn(servers, { cacheDirectory: folder });
  expect((await sandbox.search("look")).map(({ path }) => path)).toEqual(expect.arrayContaining(["a.look", "b.look"]));
  expect(await sandbox.check("await tools.a.look(); await tools.b.look()")).toEqual([]);
  expect(starts()).toEqual([1, 1]);
  expect(await value("return await tools.a.look()")).toBe("called look");
  expect(starts()).toEqual([2, 1]);
});

test("a resource whose media type is empty or malformed gets the usual one", async () => {
  const content = [
    { text: "a", mimeType: "" },
    { text: "b", mimeType: "markdown" },
    { blob: "AAAA", mimeType: "" },
    { text: "c", mimeType: "text/csv" },
  ].map((resource) => ({ type: "resource", resource: { uri: "note:1", ...resource } }));
  const answers: Record<string, object> = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    "tools/list": { tools: [{ name: "save", inputSchema: { type: "object" } }] },
    "tools/call": { content },
  };
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  theirs.onmessage = ({ id, method }: any) => {
    if (id !== undefined) void theirs.send({ jsonrpc: "2.0", id, result: answers[method] } as any);
  };
  const client = new Client({ name: "test", version: "1" });
  await client.connect(ours);
  onTestFinished(() => client.close());
  const { value } = await sandboxOn({ notes: client });
  expect(await value("(await tools.notes.save({})).map((block) => block.data.mediaType)")).toEqual([
    "text/plain",
    "text/plain",
    "application/octet-stream",
    "text/csv",
  ]);
});
