import { expect, test } from "vitest";
import { sandboxOn } from "./sandbox.js";
import { here, open, stdio } from "./support.js";

const shop = (settings: object = {}) => ({
  command: process.execPath,
  args: [here("asking.js"), "stdio"],
  ...settings,
});

test.each(["2025", "2026"])(
  "in the %s protocol, scripts list, search and read resources and prompts",
  async (protocol) => {
    const { sandbox } = await sandboxOn({ s: shop({ protocol }) });
    const result: any = await sandbox.run(`return {
    all: (await tools.s.resources_list()).map((each) => each.uri ?? each.uriTemplate),
    found: (await tools.s.resources_list({ query: "LIST price" })).map((each) => each.name),
    json: await tools.s.resources_read({ uri: "shop://prices" }),
    text: await tools.s.resources_read({ uri: "shop://orders/7" }),
    size: (await tools.s.resources_read({ uri: "shop://logo" })).size,
    whole: (await tools.mcp__s__resources_read({ uri: "shop://orders/7" })).contents,
    absent: await tools.s.resources_read({ uri: "shop://none" }).catch((error) => error.code),
    prompts: (await tools.s.prompts_list()).map((each) => each.name),
    messages: await tools.s.prompts_get({ name: "thank", arguments: { who: "Ada" } }),
    values: (await tools.s.completion_complete({
      ref: { type: "ref/resource", uri: "shop://orders/{id}" }, argument: { name: "id", value: "1" },
    })).values,
  }`);
    expect(result.value, result.report).toEqual({
      all: ["shop://prices", "shop://logo", "shop://orders/{id}"],
      found: ["prices"],
      json: { id: 9007199254740993n },
      text: "order 7",
      size: 3,
      whole: [{ uri: "shop://orders/7", text: "order 7" }],
      absent: "tool_error",
      prompts: ["thank"],
      messages: [{ role: "user", content: { type: "text", text: "Thank Ada" } }],
      values: ["17"],
    });
    expect(result.calls.filter(({ write }: any) => write)).toEqual([]);
    expect((await sandbox.search("prices"))[0]!.path).toBe("s.resources_list");
    for (const shown of [await sandbox.prompt(), await sandbox.describe("s"), await sandbox.describe("s.print")]) {
      expect(shown).toContain("Amounts are in cents.");
    }
  },
);

test("these tools are offered only where there may be something to list, and filters apply to them", async () => {
  const added = async (server: object) =>
    (await open({ s: server }).names()).filter((name: string) => name.includes("/"));
  expect(await added(stdio())).toEqual([]);
  expect(await added(stdio("slow-resources"))).toEqual(["resources/list", "resources/read"]);
  expect(await added(shop({ includeTools: ["print", "prompts/get"] }))).toEqual(["prompts/get"]);
});

test("a server that hangs at its start delays no other in describe, search or the prompt", async () => {
  const { sandbox } = await sandboxOn({ s: stdio(), mute: stdio("mute") }, { startTimeout: 600_000 });
  expect(await sandbox.describe("s.look")).toContain("look");
  expect((await sandbox.search("look"))[0]!.path).toBe("s.look");
  expect(await sandbox.prompt()).toContain('"mute" is still starting');
});
