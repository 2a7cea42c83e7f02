import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launcher, project } from "../cli/support.js";
import { startIssuer } from "../gateway/issuer.js";
import { connect, gatewayWith } from "../gateway/support.js";
import { assistant, contents, fresh, user } from "./support.js";

const talk = [user("My bike is red"), assistant("A fine colour")];

test("ingest, remember, recall, export, forget and import", async () => {
  const { tercet, json, pipe, folder } = project({
    "talk.jsonl": `\ufeff${talk.map((each) => JSON.stringify(each)).join("\r\n\r\n")}`,
  });
  expect((await tercet("memory", "ingest", "talk.jsonl", "--session", "s")).stdout).toBe(
    "added 0 memories and 2 messages\n",
  );
  const [, { id }] = await json("memory", "remember", "Ana", "likes", "tea", "--topic", "drink");
  expect((await tercet("memory", "recall", "tea")).stdout).toBe(`${id}  fact         Ana likes tea\n`);
  const { stdout: backup } = await tercet("memory", "export");
  expect(await json("memory", "forget", id)).toEqual([0, { forgotten: true }]);
  expect(await tercet("memory", "get", id)).toMatchObject({ code: 1, stdout: "" });
  expect((await pipe(backup, "memory", "import", "-", "-p", "copy")).stdout).toBe("added 1 memory and 2 messages\n");
  expect(await json("memory", "delete-session", "s")).toEqual([0, { memories: 0, messages: 2 }]);
  expect(await json("memory", "delete-profile", "copy")).toEqual([0, { memories: 1, messages: 2 }]);
  expect(readFileSync(join(folder, ".tercet/.gitignore"), "utf8")).toBe("*\n");
});

test("bad files are refused with the place named, and a look leaves no file", async () => {
  const many = Array.from({ length: 600 }, (_, at) => user(at === 550 ? "x".repeat(40_000) : `m${at}`));
  const { tercet, json, folder } = project({
    "broken.jsonl": `${JSON.stringify(talk[0])}\n{"role": \n`,
    "fenced.jsonl": `\`\`\`json\n${JSON.stringify(talk[0])}\n\`\`\``,
    "noted.jsonl": `// Monday\n${JSON.stringify(user("one"))}\n${JSON.stringify(user("two"))}\n`,
    "many.json": { messages: many },
    "empty.json": "\ufeff \r\n",
    "unversioned.json": `{ "format": "tercet-memory", // "version": 1,\n "entries": [], "forgotten": [] }`,
    "commented.json": `// Ana's\n{ "format": "tercet-memory", "version": 1, "entries": [], "forgotten": [], }`,
  });
  expect(await json("memory", "list")).toEqual([0, []]);
  expect(existsSync(join(folder, ".tercet"))).toBe(false);
  const refusal = (text: string) => ({ code: 2, stderr: expect.stringContaining(text) });
  expect(await tercet("memory", "ingest", "broken.jsonl")).toMatchObject(refusal("broken.jsonl:2:10: not valid JSON"));
  expect(await tercet("memory", "ingest", "fenced.jsonl")).toMatchObject(refusal("remove the Markdown fence"));
  expect(await json("memory", "ingest", "noted.jsonl")).toMatchObject([0, { added: 2 }]);
  expect(await tercet("memory", "ingest", "many.json")).toMatchObject(refusal("messages[550].content is 40000 bytes"));
  expect(await tercet("memory", "import", "empty.json")).toMatchObject(refusal("empty.json is empty"));
  expect(await tercet("memory", "import", "unversioned.json")).toMatchObject(refusal('a whole number as "version"'));
  expect(await json("memory", "import", "commented.json")).toEqual([0, { memories: 0, messages: 0 }]);
});

test("the gateway, a script and the command share the configured file and profile", async () => {
  const { json, options, folder } = project({
    "config.json": { memory: { path: "kept/team.db", profile: "team" }, policy: { allow: "memory.remember" } },
    "ask.star": `memory.recall("tea")["candidates"][0]["content"]`,
  });
  const config = ["--config", "config.json"];
  const { execute } = await connect("2026", {
    command: process.execPath,
    args: [launcher, "serve", ...config],
    ...options,
  });
  expect((await execute(`(await memory.remember("Ana likes tea")).type`)).text).toBe("fact");
  expect(await json("run", "ask.star", ...config)).toMatchObject([0, { value: "Ana likes tea" }]);
  expect(contents((await json("memory", "list", ...config))[1])).toEqual(["Ana likes tea"]);
  expect(existsSync(join(folder, "kept/team.db"))).toBe(true);
});

test("callers of a gateway with tokens never see each other's memories, and find their own again", async () => {
  const { memory } = await fresh();
  const issuer = await startIssuer();
  const { url } = await gatewayWith(
    { http: { auth: { issuer: issuer.url } } },
    {},
    { bindings: [memory], policy: () => "allow" },
  );
  const as = async (client: string) => connect("2026", url, { token: await issuer.token(url, "crm", client) });
  const recall = `(await memory.recall("tea")).candidates.length`;
  await (await as("one")).execute(`await memory.remember("I like tea")`);
  expect((await (await as("two")).execute(recall)).text).toBe("0");
  expect((await (await as("one")).execute(recall)).text).toBe("1");
});
