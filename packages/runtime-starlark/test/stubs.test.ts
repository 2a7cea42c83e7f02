import { readFileSync } from "node:fs";
import { starlark } from "@tercet/runtime-starlark";
import { expect, test } from "vitest";
import { open as openWith } from "../../../test/support/sandbox.js";
import { describeShared, sharedPath } from "../../../test/support/shared.js";
import { desk, valueOf } from "./support.js";

const execute = (args: unknown) => args;

const open = (definitions: object) => openWith(definitions, { runtime: starlark() });

test("a stub reads as the call that a script writes", async () => {
  const sandbox = await open({ desk });
  expect((await sandbox.describe("desk.find")).split("\n")).toEqual([
    "# Finds tickets.",
    "# query: Words",
    'tool: tools.desk.find(query=str)  # optional: state="open" | "closed"; gives {"ids": [int, ...], "next"?: str | None}',
    "",
  ]);
});

test("hostile schemas give stubs that run, and declare nothing more", async () => {
  const text = 'a """\nfail("out") #\r\u2028\\';
  const properties = {
    from: { type: "string", description: text, default: text },
    "x-id": { enum: [text, "\ud801"] },
    [text]: { $ref: "#/$defs/str" },
  };
  const $defs = { str: { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/$defs/str" } }] } };
  const tool = { description: text, inputSchema: { type: "object", properties, $defs, required: ["from"] }, execute };
  const sandbox = await open({ "my-api": { del: tool, lambda: tool, load: tool, [text]: tool } });
  const stubs = await sandbox.stubs();
  expect(stubs.match(/^tool: /gm)).toHaveLength(4);
  const call = 'tools.my_api["del"]({"from": "a"})';
  expect(stubs).toContain('tool: tools.my_api["del"]');
  expect(valueOf(await sandbox.run(`${stubs}\n${call}`))).toEqual({ from: "a" });
});

test("the primer's example runs", async () => {
  const sandbox = await open({
    zoo: {
      list_pens: { execute: () => ({ ids: [1, 2] }) },
      get_pen: { execute: ({ id }: { id: number }) => ({ id, animals: id * 2 }) },
    },
  });
  const example = /```python\n(.*?)```/s.exec(await sandbox.prompt())![1]!;
  expect(await sandbox.run(example)).toMatchObject({ value: [2], repairs: [] });
});

describeShared("real tools", () => {
  test("the stubs of all 3,242 parse and run", async () => {
    const servers: Record<string, { name: string }[]> = JSON.parse(readFileSync(sharedPath("mcp-tools.json"), "utf8"));
    // One server lists a name twice.
    const unique = (list: { name: string }[], at: number) =>
      list[at]!.name + (list.findIndex(({ name }) => name === list[at]!.name) < at ? "_again" : "");
    const byName = (list: { name: string }[]) =>
      Object.fromEntries(list.map((tool, at) => [unique(list, at), { ...tool, execute }]));
    const sandbox = await open(Object.fromEntries(Object.entries(servers).map(([name, list]) => [name, byName(list)])));
    const stubs = (await sandbox.stubs()).split(/(?<=\n)\n/);
    expect(stubs.filter((stub) => /^tool: /m.test(stub))).toHaveLength(3242);
    for (let at = 0; at < stubs.length; at += 200) {
      expect(valueOf(await sandbox.run(`${stubs.slice(at, at + 200).join("")}\n7`))).toBe(7);
    }
  });
});
