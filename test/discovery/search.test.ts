import { models } from "@tercet/bindings";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, valueOf } from "../support/sandbox.js";
import { described, office, pathsOf, tickets } from "./support.js";

describe("ranking", () => {
  test.each([
    ["create ticket", "help_desk.create_ticket"],
    ["please create a ticket for Alice about the broken printer", "help_desk.create_ticket"],
    ["closing tickets", "help_desk.close_ticket"],
    ["craete tikcet", "help_desk.create_ticket"],
    ["create repositroy", "GitHub.create_repository"],
    ["snd mesage", "slack.send_message"],
    ["post to slack", "slack.send_message"],
    ["remove a document", "files.delete_file"],
    ["mkdir", "files.create_directory"],
    ["new folder", "files.create_directory"],
    ["github PRs", "GitHub.listPullRequests"],
    ["http status", "GitHub.getHTTPStatus"],
    ["readfile", "files.read_file"],
    ["log in", "slack.login"],
    ["reposit", "GitHub.create_repository"],
    ["PDFs", "files.merge_pdf"],
    ["turn off the lamp", "lamp.turn_off"],
    ["turn on the lamp", "lamp.turn_on"],
    ["tools.help_desk.close_ticket", "help_desk.close_ticket"],
    ["天气", "world.a"],
    ["北京天气怎么样", "world.a"],
    ["weather", "world.a"],
    ["删除文件", "files.delete_file"],
    ["カレンダー", "world.b"],
    ["ｶﾚﾝﾀﾞｰ", "world.b"],
    ["주문 취소", "world.c"],
    ["CAFE", "world.d"],
    ["письмо", "world.e"],
  ])("%s finds %s, and not weakly", async (query, path) => {
    const [hit] = await (await open(office)).search(query);
    expect([hit?.path, hit?.weak]).toEqual([path, undefined]);
  });

  test("a hit has the original name, the script's path and a signature", async () => {
    const inputSchema = z.object({ iban: z.string().describe("Where the wages go") });
    const sandbox = await open({ "my-bank": { "pay-out": { description: "Pays", inputSchema, execute() {} } } });
    expect(await sandbox.search("wages")).toEqual([
      {
        kind: "tool",
        path: "my_bank.pay_out",
        namespace: "my-bank",
        name: "pay-out",
        description: "Pays",
        signature: "tools.my_bank.pay_out({ iban: string }) // gives unknown",
        score: 1,
      },
    ]);
  });

  test("one common word in common is a weak hit with a hint, and none is no hit", async () => {
    const sandbox = await open({ tickets });
    const hint = expect.stringContaining("try other words");
    expect(await sandbox.search("create telescope booking")).toMatchObject([{ weak: true, hint }]);
    for (const query of ["telescope", "", " ?! ", "sleep", "the"]) expect(await sandbox.search(query)).toEqual([]);
    const hits = await sandbox.search("close ticket");
    expect(hits.map(({ weak, hint }) => [weak, hint])).toEqual([undefined, true, true].map((is) => [is, undefined]));
  });

  test("a tool's own name comes first, however many others use its words", async () => {
    const rivals = Array.from({ length: 500 }, (_, n) => [`get_user_${n}`, "Get user. Gets the user."]);
    const sandbox = await open({ crm: described({ ...Object.fromEntries(rivals), get_user: "" }) });
    for (const query of ["get_user", "getUser", "crm.get_user"])
      expect((await sandbox.search(query))[0].path).toBe("crm.get_user");
  });

  test("models are found by what they do and by name", async () => {
    const provider = { id: "acme", models: [{ type: "speech", id: "nightingale" }] };
    const sandbox = await open(office, { bindings: [models({ providers: [provider] })] });
    for (const query of ["speak", "nightingale"])
      expect((await sandbox.search(query))[0]).toMatchObject({ kind: "model", path: "models.speak" });
  });

  test("any text is a query, and a shorter list is the start of a longer one", async () => {
    const sandbox = await open(office);
    const word = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("create", "file", "\ud800", "constructor"));
    const property = fc.asyncProperty(fc.array(word), fc.integer({ min: 1, max: 4 }), async (words, limit) => {
      const all = await sandbox.search(words.join(" "), { limit: Infinity });
      expect(pathsOf(await sandbox.search(words.join(" "), { limit }))).toEqual(pathsOf(all.slice(0, limit)));
      for (const [at, { score }] of all.entries()) expect(score > 0 && score <= (all[at - 1]?.score ?? 1)).toBe(true);
    });
    await fc.assert(property, { seed: 7 });
  });

  test("a broken schema or description costs only itself", async () => {
    const broken = [{ properties: 7 }, { properties: { a: null, b: { description: 1, enum: [{}] } } }, "x"];
    const tools = broken.map((inputSchema, n) => ({ namespace: [], name: `odd${n}`, inputSchema, description: n }));
    const listing = { tools };
    const hits = await (await open({}, { bindings: [{ list: () => listing }] })).search("odd");
    expect(hits.map(({ description }) => description)).toEqual(["", "", ""]);
  });
});

describe("options", () => {
  test("a namespace narrows the search in any spelling, and with no words lists it", async () => {
    const sandbox = await open(office);
    for (const namespace of ["help-desk", "help_desk", "tools.help_desk", "mcp__help_desk"])
      expect(pathsOf(await sandbox.search("create", { namespace }))).toEqual(["help_desk.create_ticket"]);
    expect(pathsOf(await sandbox.search("", { namespace: "lamp" }))).toEqual(["lamp.turn_on", "lamp.turn_off"]);
    await expect(sandbox.search("send", { namespace: "slak" })).rejects.toMatchObject({ hint: "did you mean slack?" });
  });

  test("a bad limit or a huge query is refused", async () => {
    const sandbox = await open(office);
    for (const limit of [0, -1, 1.5, NaN, "3"])
      await expect(sandbox.search("file", { limit })).rejects.toThrow(/limit must/);
    expect(await sandbox.search("file ".repeat(20_000))).not.toEqual([]);
    await expect(sandbox.search("x".repeat(100_001))).rejects.toThrow("the most is 100000");
  });
});

describe("scopes and changes", () => {
  test("hidden tools change nothing: not the hits, the scores or the corrections", async () => {
    const secret = described({ tickle: "Create a ticket in the vault", create_ticket: "tiket" });
    const [whole, alone] = [await open({ tickets, secret }), await open({ tickets })];
    expect(pathsOf(await whole.search("vault"))).toEqual(["secret.tickle"]);
    const scope = whole.scope({ visible: ({ namespace }) => namespace !== "secret" });
    for (const query of ["vault", "create ticket", "tiket", "tickle"])
      expect(await scope.search(query)).toEqual(await alone.search(query));
    expect(await scope.prompt({ maxTokens: 0 })).toBe(await alone.prompt({ maxTokens: 0 }));
    await expect(scope.search("x", { namespace: "secret" })).rejects.toMatchObject({ code: "unknown_tool" });
  });

  test("a tool is read at the first search, and once for all scopes and later listings", async () => {
    let reads = 0;
    const tool = (name: string) => ({ namespace: ["s"], name, execute() {} });
    const watched = Object.defineProperty(tool("watched"), "description", { get: () => String(++reads) });
    let listing = { tools: [watched, tool("import_rows")] };
    let changed;
    const binding = { list: () => listing, watch: (given) => ((changed = given), () => {}) };
    const sandbox = await open({}, { bindings: [binding] });
    await sandbox.run("1");
    expect(reads).toBe(0);
    const scope = sandbox.scope({ visible: () => true });
    const both = async () => (await Promise.all([sandbox.search("rows"), scope.search("rows")])).flatMap(pathsOf);
    expect(await both()).toEqual(["s.import_rows", "s.import_rows"]);
    listing = { tools: [tool("export_rows"), watched] };
    changed();
    expect(await both()).toEqual(["s.export_rows", "s.export_rows"]);
    expect(reads).toBe(1);
  });

  test("a scope's own tool replaces the sandbox's there, and is unknown elsewhere", async () => {
    const sandbox = await open({ tickets });
    const listing = { tools: [{ namespace: ["tickets"], name: "close_ticket", description: "Shred", execute() {} }] };
    const scope = sandbox.scope({ bindings: [{ list: () => listing }] });
    expect(await scope.search("close")).toMatchObject([{ description: "Shred" }]);
    expect(await sandbox.search("shred")).toEqual([]);
  });
});

test("Pi's search functions give the same hits", async () => {
  const script = `return [(await searchTools("mkdir"))[0].name, await api({ query: "mkdir", limit: 1 })]`;
  expect(valueOf(await (await open(office)).run(script))).toEqual([
    "files.create_directory",
    expect.stringContaining("tools.files.create_directory("),
  ]);
});

describe("the prompt", () => {
  test("keeps to its budget, on either side of the switch to discovery", async () => {
    const sandbox = await open(office);
    const least = Math.ceil((await sandbox.prompt({ maxTokens: 0 })).length / 4);
    const kinds = new Set();
    for (let maxTokens = least; maxTokens < 900; maxTokens += 7) {
      const prompt = await sandbox.prompt({ maxTokens });
      expect(prompt.length).toBeLessThanOrEqual(maxTokens * 4);
      expect(prompt.includes("create_ticket(")).toBe(!prompt.includes("codemode.search"));
      kinds.add(prompt.includes("create_ticket("));
    }
    expect([...kinds]).toEqual([false, true]);
    await expect(sandbox.prompt({ maxTokens: NaN })).rejects.toMatchObject({ code: "usage" });
  });

  test("counts CJK text as the many tokens that it is", async () => {
    const prompt = async (character: string) =>
      (await open(described({ act: character.repeat(200) }))).prompt({ maxTokens: 350 });
    expect(await prompt("a")).toContain("act(");
    expect(await prompt("查")).not.toContain("act(");
  });

  test("a fence in a description does not end the stubs", async () => {
    const prompt = await (await open(described({ act: "Takes ```js code```" }))).prompt();
    expect(prompt).toMatch(/\n````js\n[^]*\n````\n$/);
  });

  test("stays small for 50,000 tools, any of which search finds", async () => {
    const tools = Array.from({ length: 50_000 }, (_, n) => ({ namespace: [`s${n % 999}`], name: `get_${n}` }));
    const listing = { tools };
    const sandbox = await open({}, { bindings: [{ list: () => listing }] });
    const prompt = await sandbox.prompt();
    expect(prompt).toMatch(/There are 50000 tools, in tools\.s0, .* more\./);
    expect(prompt.length).toBeLessThan(2_500);
    expect((await sandbox.search("fetch 43210"))[0].name).toBe("get_43210");
  });
});
