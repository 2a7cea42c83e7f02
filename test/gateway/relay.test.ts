import { mcp } from "@tercet/bindings";
import { scheme } from "@tercet/runtime-scheme";
import { describe, expect, test } from "vitest";
import { official } from "../../packages/bindings/test/mcp/support.js";
import { connect, fixture, gatewayWith, kinds, raw } from "./support.js";

const inFrontOf = (servers: any, options = {}, sandboxOptions = {}) =>
  gatewayWith(options, {}, { policy: undefined, bindings: [mcp(servers)], ...sandboxOptions });

/** The handshake does not wait long for servers, which a busy machine starts slowly. */
async function started(...args: Parameters<typeof inFrontOf>) {
  const parts = await inFrontOf(...args);
  await parts.sandbox.catalog();
  return parts;
}

describe.each(kinds)("a %s client", (kind) => {
  test("gets the resources, prompts and instructions of two servers, with what they share told apart", async () => {
    const { url } = await started({ a: fixture("a"), b: fixture("b") }, {}, { runtime: scheme() });
    const { client } = await connect(kind, url);
    expect(client.getInstructions()).toBe("## a\n\nHow to use a.\n\n## b\n\nHow to use b.");
    const read = async (uri: string) => (await client.readResource({ uri })).contents;
    expect(await read("b://own")).toEqual([{ uri: "b://own", text: "b" }]);
    const { resources } = await client.listResources();
    expect(resources.map(({ uri }: any) => uri)).toEqual(
      ["a", "b"].flatMap((name) => [
        `tercet://${name}/test://static-text`,
        `tercet://${name}/test://static-binary`,
        `${name}://own`,
      ]),
    );
    expect(await read(resources[3].uri)).toMatchObject([{ uri: resources[3].uri, text: "Text of b" }]);
    expect(atob((await read(resources[1].uri))[0].blob)).toMatch(/^.PNG/);
    const { uriTemplate } = (await client.listResourceTemplates()).resourceTemplates[1];
    expect((await read(uriTemplate.replace("{id}", "7")))[0].text).toBe("Data of b for 7");
    expect((await read("unlisted://b"))[0].text).toBe("found");
    await expect(read("unlisted://c")).rejects.toThrow(/not found.*unlisted:\/\/c/i);

    const names = (await client.listPrompts()).prompts.map(({ name }: any) => name);
    expect(names).toEqual(expect.arrayContaining(["only_a", "only_b", "b__test_simple_prompt"]));
    const prompt = await client.getPrompt({
      name: "b__test_prompt_with_arguments",
      arguments: { arg1: "x", arg2: '"' },
    });
    expect(prompt.messages).toEqual([{ role: "user", content: { type: "text", text: `arg1='x', arg2='"'` } }]);
    await expect(client.getPrompt({ name: "nothing" })).rejects.toThrow("no prompt is named nothing");
    const complete = async (ref: object) =>
      (await client.complete({ ref, argument: { name: "id", value: "1" } })).completion.values;
    expect(await complete({ type: "ref/prompt", name: "b__test_simple_prompt" })).toEqual(["1 b test_simple_prompt"]);
    expect(await complete({ type: "ref/resource", uri: uriTemplate })).toEqual(["1 b test://template/{id}/data"]);
  });

  test("puts a server's questions to the person, in a script, a direct call and a prompt", async () => {
    const { url } = await started({ s: fixture("s") }, { direct: "s.*" });
    const forms: any[] = [];
    const replies = [{ name: "Ana" }, { color: "teal" }, undefined, { context: "work" }, {}];
    const form = (params: any) => {
      const content = replies[forms.push(params) - 1];
      return content ? { action: "accept", ...(params.url === undefined && { content }) } : { action: "decline" };
    };
    const capabilities = { elicitation: { form: {}, url: {} } };
    const { client, call, execute } = await connect(kind, url, { form, client: { capabilities } });
    expect((await execute("await tools.s.test_input_required_result_multi_round()")).text).toContain(
      '{"step1":{"name":"Ana"},"step2":{"color":"teal"}}',
    );
    expect(forms[0]).toMatchObject({
      message: "s.test_input_required_result_multi_round asks: Please give step1",
      requestedSchema: { properties: { name: { type: "string" } } },
    });
    expect((await call("test_input_required_result_elicitation")).text).toContain('{"user_name":"decline"}');
    const { messages } = await client.getPrompt({ name: "test_input_required_result_prompt" });
    expect(messages[0].content.text).toBe('{"user_context":{"context":"work"}}');
    expect([(await call("visit")).text, forms[4].url]).toEqual(["accept", "https://login.invalid/"]);
  });
});

test("a question that the client cannot put leaves the run for a person outside", async () => {
  const { url, paused } = await started({ s: fixture("s") });
  const { call, execute } = await connect("2026", url, { form: () => expect.unreachable() });
  const { runId, status } = await execute("await tools.s.visit()");
  expect([status, paused[0].awaiting[0].question.url]).toEqual(["paused", "https://login.invalid/"]);
  await paused[0].resume({ approve: "all" });
  expect((await call("execute", { runId })).text).toBe("accept");
});

test("the policy holds for resources and prompts, and a list leaves no run paused", async () => {
  const verdicts: any = {
    "a.resources/read": "ask",
    "b.resources/list": "deny",
    "b.prompts/list": "ask",
    "a.prompts/get": "deny",
  };
  const errors: string[] = [];
  const { url, paused, sandbox } = await started(
    { a: fixture("a"), b: fixture("b") },
    { onError: ({ message }: Error) => errors.push(message) },
    { policy: ({ path }: any) => verdicts[path] ?? "allow" },
  );
  const { client } = await connect("2025", url);
  expect(JSON.stringify([await client.listResources(), await client.listPrompts()])).not.toMatch(/b:\/\/|only_b/);
  expect(errors).toEqual(["b.prompts/list was left out: it needs approval"]);
  expect(await sandbox.runs({ status: "paused", everyScope: true })).toEqual([]);
  await expect(client.getPrompt({ name: "only_a" })).rejects.toThrow("denied");
  await expect(client.readResource({ uri: "a://own" })).rejects.toThrow("is paused");
  await paused[0].resume({ approve: "all" });
  expect((await client.readResource({ uri: "a://own" })).contents[0].text).toBe("a");
});

test("the official example server gives the same through the gateway as by itself", async () => {
  const every = { command: process.execPath, args: [official("everything")] };
  const { url } = await started({ every });
  const seen = [url, every].map(async (target) => {
    const { client } = await connect("1.x", target);
    const { resources } = await client.listResources();
    return [
      resources,
      (await client.listResourceTemplates()).resourceTemplates,
      (await client.readResource({ uri: resources[0].uri })).contents,
      (await client.listPrompts()).prompts,
      await client.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } }),
    ];
  });
  expect(await seen[0]).toEqual(await seen[1]);
});

test("an Mcp-Param header must agree with its argument", async () => {
  const { url } = await started({ s: fixture("s") }, { passthrough: true });
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const params = { name: "s__test_headers", arguments: { region: "eu" }, _meta };
  const usual = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": params.name };
  const send = (headers: object) =>
    raw(url, { ...usual, ...headers }, { jsonrpc: "2.0", id: 1, method: "tools/call", params });
  expect(await send({ "mcp-param-region": "eu" })).toMatchObject({
    status: 200,
    body: expect.stringContaining("in eu"),
  });
  for (const headers of [{}, { "mcp-param-region": "us" }]) {
    expect(await send(headers)).toMatchObject({ status: 400, body: expect.stringContaining("-32020") });
  }
  const { tools } = await (await connect("2026", url)).client.listTools();
  expect(tools.filter(({ name }: any) => /resources|prompts|completion/.test(name))).toEqual([]);
});
