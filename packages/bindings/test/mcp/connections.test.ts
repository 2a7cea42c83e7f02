import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { mcp } from "../../src/mcp/index.js";
import { modern } from "./modern.js";
import { here, open, scratch, serve, serveUnruly, startsIn, stdio } from "./support.js";

describe("starting", () => {
  test("dead, mute and noisy servers cost only themselves", async () => {
    const closed = await serve(() => {});
    await closed.stop();
    const { binding } = open({
      noisy: stdio("noisy"),
      missing: { command: join(scratch(), "absent") },
      crash: { ...stdio("crash"), env: { KEY: "hunter2-hunter2" } },
      refused: { url: `${closed.url}/mcp?token=hunter2-hunter2` },
      mute: { ...stdio("mute"), startTimeout: 600_000 },
    });
    const first: any = binding.list!({ user: undefined });
    expect(first.namespaces.every((namespace: any) => namespace.pending instanceof Promise)).toBe(true);
    await Promise.all(first.namespaces.slice(0, 4).map((namespace: any) => namespace.pending));

    const { tools, namespaces, warnings }: any = await binding.list!({ user: undefined });
    const context = { signal: new AbortController().signal };
    expect(await tools.find((tool: any) => tool.name === "look").execute({}, context)).toBe("called look");
    expect(namespaces[4].pending).toBeInstanceOf(Promise);
    expect(warnings).toEqual(namespaces.slice(1, 4).map((namespace: any) => namespace.fault));
    expect(warnings.map((warning: any) => warning.message)).toEqual([
      expect.stringMatching(/"missing" is unavailable: the program .*absent was not found/),
      expect.stringMatching(/exited with code 3; its stderr ends: cannot log in with \[redacted]$/),
      expect.stringMatching(/"refused" is unavailable: connect ECONNREFUSED/),
    ]);
    expect(JSON.stringify(warnings)).not.toContain("hunter2");
  });

  test("a server that never answers is given up", async () => {
    const silent = await serve(() => {});
    const { list } = open(
      { a: stdio("mute"), b: { url: silent.url }, c: { url: silent.url, type: "sse" } },
      { startTimeout: 200 },
    );
    expect((await list()).warnings.map((warning: any) => warning.message)).toEqual(
      ["a", "b", "c"].map(
        (name) =>
          `the MCP server "${name}" is unavailable: it did not answer in 200 ms; if it is slow to start or to download, raise its startTimeout`,
      ),
    );
  });

  test.each([
    [{}, "needs a command, a url or a connected client"],
    [{ url: "localhost:80" }, "needs an http or https url"],
    [{ url: "http://127.0.0.1", type: "ws" }, 'has the type "ws"'],
    [{ command: "x", timeout: -1 }, "positive number of milliseconds as timeout"],
  ])("the entry %j is refused", (entry, message) => {
    expect(() => mcp({ s: entry as any })).toThrow(message);
  });

  test("a url with no type falls back in either direction, and a typed one does not", async () => {
    const [legacy, current] = [await serveUnruly("sse"), await serveUnruly("json")];
    const { list } = open({
      a: { url: `${legacy.url}/events` },
      b: { url: `${current.url}/sse` },
      c: { url: `${legacy.url}/events`, type: "http" },
    });
    const { namespaces } = await list();
    expect(namespaces.map((each: any) => each.fault?.message)).toEqual([
      undefined,
      undefined,
      expect.stringMatching(/405/),
    ]);
  });

  test("a server that answers the 2026 question with a 500 still connects", async () => {
    const { url } = await serveUnruly(
      "json",
      ({ body }, response) => body.includes("discover") && response.writeHead(500).end(),
    );
    expect(await open({ s: { url } }).call("look")).toBe("called look");
  });
});

describe("the 2026 protocol", () => {
  const expected = { region: "eu", version: "2026-07-28" };

  test("over stdio, from a server that speaks no other", async () => {
    const { call } = open({ s: { command: process.execPath, args: [here("modern.js"), "stdio"] } });
    expect(await call("where", { region: "eu" })).toEqual(expected);
  });

  test("over HTTP, with header parameters and a subscription to changes", async () => {
    const extra: string[] = [];
    const handler = createMcpHandler(() => modern(extra));
    onTestFinished(() => handler.close());
    const { call, names } = open({ s: { url: (await serve(toNodeHandler(handler))).url } });
    expect(await call("where", { region: "eu" })).toEqual(expected);
    extra.push("added");
    handler.notify.toolsChanged();
    await expect.poll(names, { timeout: 30_000 }).toEqual(["where", "added"]);
  });
});

describe("the list of tools", () => {
  test("every page is read, and an empty cursor is a cursor", async () => {
    expect(await open({ s: stdio("pages") }).names()).toEqual(["a", "b", "c"]);
  });

  test("a stuck cursor stops, with one warning and no duplicates", async () => {
    const { names, list } = open({ s: stdio("stuck") });
    expect(await names()).toEqual(["a"]);
    expect((await list()).warnings).toEqual([
      { code: "tool_list", message: expect.stringContaining("repeats a cursor") },
    ]);
  });

  test("filters apply, annotations need trust, and an unchanged listing is the same object", async () => {
    const filters = { includeTools: ["look", "die"], excludeTools: ["die"] };
    const { list } = open({ a: { ...stdio(), ...filters }, b: { ...stdio(), ...filters, trust: true } });
    const look = { name: "look", annotations: { readOnlyHint: true } };
    expect((await list()).tools).toMatchObject([
      { ...look, trusted: false },
      { ...look, trusted: true },
    ]);
    expect(await list()).toBe(await list());
  });

  test("a refresh that keeps failing leaves the old list, until a later one works", async () => {
    const { call, names, list } = open({ s: stdio() });
    const before = await names();
    await call("login", { failingLists: 3 });
    expect(await names()).toEqual(before);
    expect((await list()).warnings).toMatchObject([{ code: "stale_tools" }]);
    await call("look");
    expect((await names()).sort()).toEqual([...before, "export"].sort());
    expect((await list()).warnings).toEqual([]);
  });

  test("a refresh that hangs holds up only its own namespace", async () => {
    const { binding, call } = open({ s: stdio(), other: stdio("pages") }, { startTimeout: 600_000 });
    await call("login", { hangLists: true });
    const { namespaces } = await binding.list!({ user: undefined });
    expect(namespaces!.map((namespace) => namespace.pending !== undefined)).toEqual([true, false]);
  });
});

describe.each(["stdio", "stream", "sse"] as const)("calls over %s", (kind) => {
  const entry = async () => (kind === "stdio" ? stdio() : { url: (await serveUnruly(kind)).url });

  test("a server that dies leaves the call unknown, and is connected again for the next", async () => {
    const { call } = open({ s: await entry() });
    await expect(call("die")).rejects.toMatchObject({
      outcome: "unknown",
      message: expect.stringContaining("during the call"),
    });
    const seen = await call("seen");
    expect(seen.filter((name: string) => name === "die")).toHaveLength(kind === "stream" ? 1 : 0);
  });

  test("progress passes through and resets the timeout; silence does not", async () => {
    const { call } = open({ s: { ...(await entry()), timeout: 1_000 } });
    const updates: any[] = [];
    const [slow, hung] = await Promise.allSettled([
      call("slow", { steps: 30 }, { progress: (update: any) => updates.push(update) }),
      call("hang"),
    ]);
    expect(slow).toMatchObject({ value: "finished" });
    expect(updates.slice(0, 2)).toMatchObject([
      { progress: 1, total: 30 },
      { progress: 2, total: 30 },
    ]);
    expect(hung).toMatchObject({ reason: { outcome: "unknown", message: expect.stringContaining("1000 ms") } });
  });

  test("cancellation reaches the server, and the server's own error is not unknown", async () => {
    const { call } = open({ s: await entry() });
    const cancel = new AbortController();
    const hanging = call("hang", {}, { signal: cancel.signal }).catch((error) => error);
    await expect.poll(() => call("seen"), { timeout: 30_000 }).toContain("hang");
    cancel.abort(new Error("enough"));
    expect((await hanging).message).toBe("enough");
    await expect.poll(() => call("seen"), { timeout: 30_000 }).toContain("notifications/cancelled");
    const refusal = await call("refuse", { message: "over quota" }).catch((error) => error);
    expect(refusal.message).toContain("over quota");
    expect(refusal.outcome).toBeUndefined();
  });

  test("a call is not sent again because the server's own error reads like a lost connection", async () => {
    const { call } = open({ s: await entry() });
    await expect(call("refuse", { message: "Not connected" })).rejects.toThrow("answered with an error");
    expect((await call("seen")).filter((name: string) => name === "refuse")).toHaveLength(1);
  });
});

describe("HTTP", () => {
  test("an expired session is opened again, and each call is made once", async () => {
    const { url, sessions } = await serveUnruly("json");
    const { call, list } = open({ s: { url } });
    await list();
    sessions.clear();
    expect(await Promise.all([call("look"), call("look")])).toEqual(["called look", "called look"]);
    expect((await call("seen")).filter((name: string) => name === "look")).toHaveLength(2);
  });

  test.each([
    [429, undefined],
    [502, "unknown"],
  ])("status %i has the outcome %s, and an echoed token is hidden", async (status, outcome) => {
    const { url } = await serveUnruly("json", ({ body, headers }, response) => {
      return body.includes("tools/call") && response.writeHead(status).end(`no: ${headers.authorization.slice(7)}`);
    });
    const error = await open({ s: { url, headers: { Authorization: "Bearer s3cret-token" } } })
      .call("look")
      .catch((e) => e);
    expect([error.status, error.outcome]).toEqual([status, outcome]);
    expect(error.message).toMatch(/no: \[redacted]$/);
  });

  test("each user gets a connection and fresh headers, and closing ends the sessions", async () => {
    const { url, sessions, requests } = await serveUnruly("json");
    let serial = 0;
    const { binding, call, list } = open({
      s: { url, headers: { "X-User": async (user: any) => `${user.id}/${++serial}` } },
    });
    expect(binding.perUser).toBe(true);
    await call("login", { silently: true }, { user: { id: "a" } });
    expect(await call("seen", {}, { user: { id: "b" } })).not.toContain("login");
    expect(await call("seen", {}, { user: { id: "a" } })).toContain("login");
    expect(requests.at(-1).headers["x-user"]).toBe(`a/${serial}`);
    expect(sessions.size).toBe(2);
    expect((await list(undefined)).warnings[0].message).toContain("its headers could not be made");
    await binding.close!();
    expect(sessions.size).toBe(0);
  });

  test("a user object that is changed later lends its headers to nobody", async () => {
    const { url, requests } = await serveUnruly("json");
    const { call } = open({ s: { url, headers: { "X-User": (user: any) => user.id } } });
    const reused = { id: "a" };
    await call("look", {}, { user: reused });
    reused.id = "b";
    await call("look", {}, { user: { id: "a" } });
    const calls = requests.filter(({ body }) => body.includes("tools/call"));
    expect(calls.map(({ headers }) => headers["x-user"])).toEqual(["a", "a"]);
  });

  test("a failed result hides credentials in each part and spelling", async () => {
    const key = 'top"secret/key';
    const { url } = await serveUnruly("json");
    const login = { url: url.replace("//", "//me:open%20sesame@"), headers: { "X-Key": key } };
    const { tools } = await open({ s: login }).list();
    const reply = tools.find(({ name }: any) => name === "reply");
    const echoed = [key, encodeURIComponent(key), "open sesame", btoa("me:open sesame")];
    const args = { json: JSON.stringify({ isError: true, content: [], structuredContent: { echoed } }) };
    const context = { signal: new AbortController().signal };
    const hidden = { echoed: echoed.map(() => "[redacted]") };
    expect((await reply.envelope(args, context)).structuredContent).toEqual(hidden);
    await expect(reply.execute(args, context)).rejects.toThrow(JSON.stringify(hidden));
  });

  test("a header with a line break is refused without being shown", async () => {
    const { url, requests } = await serveUnruly("json");
    const [{ message }] = (await open({ s: { url, headers: { "X-Key": "top\nsecret" } } }).list()).warnings;
    expect(message).toMatch(/X-Key must be one line of Latin-1 text$/);
    expect(requests).toEqual([]);
  });

  test("a redirect does not carry headers to another origin", async () => {
    const other = await serveUnruly("json");
    const { url } = await serve((_, response) => response.writeHead(307, { location: other.url }).end());
    expect((await open({ s: { url, headers: { "X-Key": "secret" } } }).list()).warnings).toHaveLength(1);
    expect(other.requests).toEqual([]);
  });

  test("an auth provider supplies the token, and renews it after a 401", async () => {
    const { url } = await serveUnruly("json", ({ headers }, response) => {
      return headers.authorization !== "Bearer new" && response.writeHead(401).end();
    });
    let token = "old";
    const authProvider = { token: async () => token, onUnauthorized: async () => void (token = "new") };
    const { list } = open({ with: { url, authProvider }, without: { url } });
    expect((await list()).namespaces.map((each: any) => each.fault?.message)).toEqual([
      undefined,
      expect.stringMatching(/401/),
    ]);
  });
});

test("a cached catalog starts its server only when called, and a bad cache is a miss", async () => {
  const [cacheDirectory, starts] = [scratch(), join(scratch(), "starts")];
  const opened = (key = "first-key") =>
    open({ s: { ...stdio(), env: { STARTS: starts, KEY: key } } }, { cacheDirectory });
  const first = opened();
  const names = await first.names();
  await first.call("login");
  expect(await first.names()).toContain("export");

  const second = opened();
  expect(await second.names()).toEqual(names);
  expect(startsIn(starts)).toHaveLength(1);
  expect(await second.call("look")).toBe("called look");
  expect(startsIn(starts)).toHaveLength(2);

  const file = join(cacheDirectory, readdirSync(cacheDirectory)[0]!);
  const saved = readFileSync(file, "utf8");
  expect(saved).not.toContain("first-key");
  for (const damaged of [saved.slice(0, 40), saved.replace('"version":1', '"version":2')]) {
    writeFileSync(file, damaged);
    expect(await opened().names()).toEqual(names);
  }
  await opened("other-key").names();
  expect(startsIn(starts)).toHaveLength(5);
});

describe("a list's time to live", () => {
  /** A 2026 server that announces no changes. */
  async function living(ttlMs: number) {
    const names = ["a"];
    const handler = createMcpHandler(() => {
      const server = new Server({ name: "s", version: "1" }, { capabilities: { tools: {} } });
      const tools = names.map((name) => ({ name, inputSchema: { type: "object" as const } }));
      server.setRequestHandler("tools/list", () => ({ tools, ttlMs }));
      return server;
    });
    onTestFinished(() => handler.close());
    return { names, servers: { s: { url: (await serve(toNodeHandler(handler))).url } } };
  }

  test.each([0, 50])("of %i ms has it read again, in this process and the next", async (ttlMs) => {
    const { names, servers } = await living(ttlMs);
    const cacheDirectory = scratch();
    const first = open(servers, { cacheDirectory });
    expect(await first.names()).toEqual(["a"]);
    names.push("b");
    await expect.poll(first.names, { timeout: 30_000 }).toEqual(["a", "b"]);
    names.push("c");
    await new Promise((resolve) => setTimeout(resolve, 60));
    expect(await open(servers, { cacheDirectory }).names()).toEqual(["a", "b", "c"]);
  });

  test("that has not passed keeps it", async () => {
    const { names, servers } = await living(3_600_000);
    const cacheDirectory = scratch();
    await open(servers, { cacheDirectory }).names();
    names.push("b");
    expect(await open(servers, { cacheDirectory }).names()).toEqual(["a"]);
  });
});

test("a refusal by the server or by the auth provider is not an unknown outcome", async () => {
  const { url } = await serveUnruly("json", ({ body }, response) => {
    const challenge = { "www-authenticate": 'Bearer error="insufficient_scope", scope="mail"' };
    return body.includes("tools/call") && response.writeHead(403, challenge).end();
  });
  let token = () => "t";
  const { call } = open({ s: { url, authProvider: { token: async () => token() } } });
  const scoped = await call("look").catch((error) => error);
  expect([scoped.status, scoped.outcome, scoped.message]).toEqual([403, undefined, expect.stringContaining("mail")]);
  token = () => {
    throw new Error("the vault is sealed");
  };
  const sealed = await call("look").catch((error) => error);
  expect([sealed.outcome, sealed.message]).toEqual([undefined, expect.stringContaining("the vault is sealed")]);
});

test("a misspelt option is a warning", async () => {
  const { warnings } = await open({ s: { ...stdio(), exludeTools: ["die"] } }).list();
  expect(warnings).toEqual([{ code: "bad_option", message: expect.stringContaining("did you mean excludeTools?") }]);
});
