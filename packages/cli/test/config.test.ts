import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { describeShared, sharedPath } from "../../../test/support/shared.js";
import { findPlaces, loadConfig, secretsOf } from "../src/config/load.js";
import { policyOf } from "../src/config/policy.js";
import { fileSchema } from "../src/config/schema.js";
import { folderWith } from "./support.js";

const loadFile = (path: string, env: any = {}, project = folderWith()) =>
  loadConfig(findPlaces(path, project, env), env);

function load(content: unknown, env: any = {}, name = "codemode.json") {
  const folder = folderWith({ [name]: content });
  return loadFile(join(folder, name), env, folder);
}

async function verdict(config: any, path: string, { write = true, args = {}, yes = false } = {}) {
  const answer: any = await policyOf(config, yes)({ path, write, args, annotations: {} } as any);
  return answer.verdict ?? answer;
}

test("the published JSON Schema is current (refresh it with vitest -u)", async () => {
  const schema = z.toJSONSchema(fileSchema, { io: "input", target: "draft-7" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../assets/codemode.schema.json");
});

describeShared("the files of common clients", () => {
  const shape = async (name: string, env: any = {}, project?: string) => {
    const config = await loadFile(sharedPath("mcp-config", name), env, project);
    expect(config.layers[0]!.warnings).toEqual([]);
    return config as any;
  };

  test("Claude Code", async () => {
    const { servers } = await shape("1-claude-code.mcp.json", { TRACKER_TOKEN: "t", DB_URL: "d", LOG_LEVEL: "" });
    expect(servers).toMatchObject({
      tracker: { type: "http", url: "https://tracker.example.com/mcp?token=t", headers: { Authorization: "Bearer t" } },
      "old-feed": { type: "sse" },
      "local-db": {
        command: "node",
        args: [expect.any(String), "--level=info", "--price=$5"],
        env: { DB_URL: "d", EXTRA_CA: "" },
      },
    });
  });

  test("Claude Desktop", async () => {
    const { servers } = await shape("2-claude_desktop_config.json");
    expect(Object.keys(servers)).toEqual(["My Files", "wiki", "acme.docs-server"]);
    expect(servers["My Files"].command).toBe("C:\\Program Files\\nodejs\\node.exe");
  });

  test("VS Code", async () => {
    const project = folderWith({ ".env": '\uFEFFFIRST="a b"\r\n# note\r\nREGION=file\r\n' });
    const { servers } = await shape("3-vscode.mcp.jsonc", { TERCET_INPUT_SEARCH_KEY: "k", REGION: "eu" }, project);
    expect(Object.keys(servers)).toEqual(["search", "repo"]);
    expect(servers.search.headers).toEqual({ "X-Api-Key": "k" });
    expect(servers.repo.args).toEqual([`${project}/tools/repo.js`, "--glob", "src/**/*.ts"]);
    expect(servers.repo.env).toEqual({ FIRST: "a b", REGION: "eu", CACHE: join(homedir(), ".cache") });
  });

  test("Cursor and Windsurf", async () => {
    const { servers } = await shape("4-cursor-windsurf.mcp.json", { JOBS_KEY: "j" });
    expect(
      Object.values(servers).map((server: any) => [server.type, new URL(server.url).hostname.split(".")[0]]),
    ).toEqual([
      [undefined, "jobs"],
      [undefined, "legacy"],
      [undefined, "maps"],
      ["http", "ref"],
    ]);
    expect(servers.jobs.headers.Authorization).toBe("Bearer j");
  });

  test("Cline", async () => {
    const config = await shape("5-cline-style.mcp_settings.json");
    expect(Object.values(config.servers).map((server: any) => server.type)).toEqual(["http", "http", "http"]);
    expect(config.broken).toEqual({});
    expect([await verdict(config, "camel.get_item"), await verdict(config, "kebab.get_item")]).toEqual([
      "allow",
      "ask",
    ]);
  });

  test("a bare map", async () => {
    expect((await shape("6-bare-map.mcp.json")).servers).toMatchObject({
      notes: { args: ["--stdio"] },
      status: { type: "http" },
    });
  });

  test("Gemini", async () => {
    const { servers, broken } = await shape("7-gemini.settings.json", { CODE_TOKEN: "c" });
    expect([Object.keys(servers), broken]).toEqual([["code", "events"], {}]);
    expect(servers.code).toMatchObject({ type: "http", timeout: 5000, headers: { Authorization: "Bearer c" } });
  });

  test("opencode", async () => {
    const { servers } = await shape("8-opencode.jsonc", { DRIVER_TOKEN: "d" });
    expect(Object.keys(servers)).toEqual(["driver"]);
    expect(servers.driver).toMatchObject({
      command: join(homedir(), "bin/example-driver"),
      args: ["mcp"],
      env: { TOKEN: "d" },
    });
  });
});

describe("placeholders", () => {
  const env = { K: "v", EMPTY: "", TRICK: "${K} $& $K" };

  test.each([
    ["${K} ${env:K} {env:K} $K", "v v v v"],
    ["${Z:-x} ${env:Z:-y} ${EMPTY:-z} ${Z:-${K}} ${Z:-}", "x y z v "],
    ["$5 $lower pa$SWORD pa$$word $", "$5 $lower pa$SWORD pa$$word $"],
    ["$$K $${K}", "$K ${K}"],
    ["${TRICK}", "${K} $& $K"],
    ["${input:with-default}", "given"],
  ])("%s means the same in every field", async (typed, meant) => {
    const mcpServers = {
      a: { command: `x ${typed}`, args: [typed], env: { V: typed } },
      b: { url: `http://127.0.0.1/?${typed}&`, headers: { H: typed } },
    };
    const { servers } = await load({ mcpServers, inputs: [{ id: "with-default", default: "given" }] }, env);
    expect(servers).toMatchObject({
      a: { command: `x ${meant}`.trim(), args: [meant], env: { V: meant } },
      b: { url: `http://127.0.0.1/?${meant}&`, headers: { H: meant } },
    });
  });

  test.each([
    [{ command: "x", args: ["${Z}"] }, "variable Z is not set"],
    [{ url: "http://127.0.0.1", headers: { A: "Bearer $Z" } }, "write $$Z"],
    [{ command: "x", env: { A: "${input:api-key}" } }, "TERCET_INPUT_API_KEY"],
    [{ command: "${config:x}" }, "is not a placeholder"],
    [{ command: "x", envFile: "absent.env" }, "absent.env: there is no such file"],
    [{ url: "localhost:3000" }, "begins with http://"],
    [{ type: "ws", url: "ws://127.0.0.1" }, 'its type is "ws"'],
    [{ args: [] }, "neither a command nor a url"],
  ])("%j costs only its own server", async (bad, message) => {
    const { servers, broken } = await load({ mcpServers: { bad, good: { command: "sh", args: ["-c", "echo $Z"] } } });
    expect(servers).toEqual({ good: expect.objectContaining({ args: ["-c", "echo $Z"] }) });
    expect(broken.bad!.message).toContain(message);
  });
});

describe("files as people save them", () => {
  const text = '{\n  // ours\n  "mcpServers": { "é": { "command": "x", "args": [80], "env": { "ON": true }, }, },\n}\n';

  test.each([text, `\uFEFF${text}`, text.replaceAll("\n", "\r\n")])("%j", async (content) => {
    expect((await load(content)).servers).toMatchObject({ é: { args: ["80"], env: { ON: "true" } } });
  });

  test.each([
    [Buffer.from(`\uFEFF${text}`, "utf16le"), /not UTF-8 .*UTF-16/],
    [Buffer.from(text, "latin1"), /not UTF-8/],
    [Buffer.from("{}", "utf16le"), /looks like UTF-16/],
    ['{\n"a": 1\n"b": 2}', /codemode.json:3:1: not valid JSON: comma expected/],
    ['{"a": "C:\\Users"}', /each backslash/],
    ["{“a”: 1}", /straight double quotes/],
    ['{"policy": {"deny": "a", "deny": "b"}}', /"deny" is given twice/],
    ["```json\n{}\n```", /Markdown fence/],
    ["{\u00a0}", /no-break spaces/],
    ["", /is empty/],
    ["[]", /must hold an object/],
    ["[".repeat(100_000), /nests too deeply/],
    ['{"mcpServers": []}', /mcpServers: .*expected record/],
    ['{"mcpServers": {"a": {"command": "x", "args": "y"}}}', /mcpServers.a.args: .*expected array/],
    ['{"limits": {"timeout": 5}}', /limits: .*"timeout"/],
    ['{"policy": {"rules": [{"verdict": "deny", "paths": "x"}]}}', /policy.rules.0: .*"paths"/],
  ])("bad file %# is refused with its cause", async (content, cause) => {
    const error = await load(content).catch((thrown) => thrown);
    expect(`${error.message} ${error.hint}`).toMatch(cause);
  });

  test("a near miss draws a warning, and another client's key does not", async () => {
    const { layers } = await load({
      polcy: {},
      theme: "dark",
      mcpServers: { a: { command: "x", arg: [], icon: "i" } },
    });
    expect(layers[0]!.warnings).toEqual([
      expect.stringContaining('mean "policy"'),
      expect.stringContaining('mean "args"'),
    ]);
  });

  test("the gateway's settings are not taken for a server in a file that has no servers", async () => {
    const gateway = { url: "https://tools.example.com/mcp", auth: { issuer: "https://login.example.com" } };
    const { servers, layers } = await load({ gateway });
    expect([servers, layers[0]!.settings.gateway]).toEqual([{}, gateway]);
    expect(Object.keys((await load({ gateway: { url: gateway.url } })).servers)).toEqual(["gateway"]);
  });

  test("a bare map may name a server after one of our keys", async () => {
    const { servers, limits } = await load({
      memory: { command: "m" },
      tools: { command: "t" },
      limits: { maxCalls: 3 },
    });
    expect([Object.keys(servers), limits]).toEqual([["memory", "tools"], { maxCalls: 3 }]);
  });

  test("Cline's timeouts are seconds, and cwd is relative to the file", async () => {
    const folder = folderWith({
      "sub/c.json": { a: { command: "x", timeout: 60, autoApprove: [], cwd: "./s" }, b: { command: "x", timeout: 60 } },
    });
    expect((await loadFile("sub/c.json", {}, folder)).servers).toMatchObject({
      a: { timeout: 60_000, cwd: join(folder, "sub/s") },
      b: { timeout: 60, cwd: folder },
    });
  });
});

describe("lookup", () => {
  const server = (command: string) => ({ command });
  const user = {
    mcpServers: { mine: server("user"), both: server("user"), off: server("user") },
    limits: { maxCalls: 1, maxWrites: 1 },
    policy: { deny: ["*.drop"] },
  };
  const lookUp = (files: any, from = ".", named?: string) => {
    const folder = folderWith(files);
    const env = { XDG_CONFIG_HOME: folderWith({ "tercet/codemode.json": user }) };
    return loadConfig(findPlaces(named, join(folder, from), env), env);
  };
  const commands = ({ servers }: any) =>
    Object.entries(servers).map(([name, { command }]: any) => `${name}=${command}`);

  test("the project's file lies over the user's, but cannot lift a denial", async () => {
    const project = {
      mcpServers: { both: server("project"), off: { disabled: true } },
      limits: { maxCalls: 2 },
      policy: { allow: "*" },
    };
    const config = await lookUp({ ".codemode.json": project, ".mcp.json": { unread: server("x") } });
    expect(commands(config)).toEqual(["mine=user", "both=project"]);
    expect(config.limits).toEqual({ maxCalls: 2, maxWrites: 1 });
    expect([await verdict(config, "both.drop", { yes: true }), await verdict(config, "both.add")]).toEqual([
      "deny",
      "allow",
    ]);
  });

  test(".mcp.json is the fallback, found from anywhere in its repository but from nowhere else", async () => {
    const files = { ".mcp.json": { found: server("x") }, "a/b/file": "" };
    expect(commands(await lookUp({ ...files, ".git/HEAD": "" }, "a/b"))).toContain("found=x");
    expect(commands(await lookUp({ ...files, "a/.git/HEAD": "" }, "a/b"))).not.toContain("found=x");
    expect(commands(await lookUp(files, "a/b"))).not.toContain("found=x");
  });

  test("a named file is the only one", async () => {
    const files = { "c.json": { only: server("x") }, ".codemode.json": "broken" };
    expect(commands(await lookUp(files, ".", "c.json"))).toEqual(["only=x"]);
  });
});

test("policy: trusted reads run, the rest ask, and --yes lifts only the asking", async () => {
  const rules = [
    { verdict: "allow", path: "fs.write", args: { path: { glob: "${OUT}/*" } } },
    { verdict: "deny", args: { command: "rm $HOME" } },
  ];
  const config = await load({ policy: { rules, ask: "fs.secret" } }, { OUT: "/out", HOME: "/home" });
  expect(await verdict(config, "fs.read", { write: false })).toBe("allow");
  expect(await verdict(config, "fs.secret", { write: false })).toBe("ask");
  expect(await verdict(config, "fs.write", { args: { path: "/out/a" } })).toBe("allow");
  expect(await verdict(config, "fs.write", { args: { path: "/etc/a" } })).toBe("ask");
  expect(await verdict(config, "fs.write", { yes: true })).toBe("allow");
  expect(await verdict(config, "bash", { args: { command: "rm $HOME" }, yes: true })).toBe("deny");
  await expect(verdict(await load({ policy: { deny: "${Z}" } }), "x")).rejects.toThrow(
    "in the policy, the environment variable Z",
  );
});

test("secrets are gathered from headers, addresses and variables", async () => {
  const mcpServers = {
    a: { url: "http://u:one@127.0.0.1/?api_key=two&page=no", headers: { Authorization: "Bearer three", Accept: "no" } },
    b: { command: "x", env: { DB_PASSWORD: "four", MODE: "no" } },
  };
  const secrets = secretsOf(await load({ mcpServers }), { GITHUB_TOKEN: "five", PATH: "no" });
  expect(secrets.sort()).toEqual(["five", "four", "one", "three", "two"]);
});

test.each([
  ["a line of spaces", 'A=1\n  \nB="x y"\n'],
  ["carriage returns", '# keys\rA=1\rB="x y"\r'],
  ["an indented comment, and export", '\ufeffexport A=1\r\n  # more\r\nB = "x y" # the name\r\n'],
  ["a heading", '[keys]\nA=1\nB="x y"'],
])("an envFile with %s gives its variables", async (_, text) => {
  const folder = folderWith({
    ".env": text,
    "codemode.json": { mcpServers: { a: { command: "x", envFile: ".env" } } },
  });
  expect((await loadFile(join(folder, "codemode.json"))).servers.a.env).toEqual({ A: "1", B: "x y" });
});

test("an invisible character in a setting is named by its place, without the value", async () => {
  const headers = { Authorization: "Bearer\u00a0secret" };
  const { layers } = await load({
    mcpServers: { a: { url: "http://127.0.0.1", headers } },
    policy: { deny: ["a.*\u200b"] },
  });
  expect(layers[0].warnings.map((warning) => warning.split("json: ")[1].split(";")[0])).toEqual([
    "mcpServers.a.headers.Authorization holds a no-break space",
    "policy.deny.0 holds a zero-width space",
  ]);
});
