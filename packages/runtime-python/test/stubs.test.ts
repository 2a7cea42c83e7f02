import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { python } from "@tercet/runtime-python";
import { expect, test } from "vitest";
import { open as openWith, scratch } from "../../../test/support/sandbox.js";
import { describeShared, sharedPath } from "../../../test/support/shared.js";
import { desk, valueOf } from "./support.js";

const execute = (args: unknown) => args;

const open = (definitions: object) => openWith(definitions, { runtime: python() });

/** What pyright says of these files, as `file:line rule`. */
function pyright(files: Record<string, string>): string[] {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const program = createRequire(import.meta.url).resolve("pyright/index.js");
  const args = [program, "--outputjson", "--pythonversion", "3.13", ...Object.keys(files)];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  const { generalDiagnostics, summary } = JSON.parse(stdout);
  expect(summary.filesAnalyzed).toBeGreaterThanOrEqual(Object.keys(files).length);
  return generalDiagnostics
    .filter(({ severity }) => severity === "error")
    .map(
      ({ file, range, rule, message }) => `${file.slice(cwd.length + 1)}:${range.start.line + 1} ${rule ?? message}`,
    );
}

test("a stub gives the call to write, and its types", async () => {
  expect(await (await open({ desk })).describe("desk.find")).toMatchInlineSnapshot(`
    "from typing import Literal
    from typing import NotRequired
    from typing import TypedDict
    FindResult = TypedDict("FindResult", {"ids": list[int], "next": NotRequired[str | None]})
    class tools:
      class desk:
        # Finds tickets.
        # tools.desk.find(query=str)  # optional: state="open" | "closed"; gives {"ids": [int, ...], "next"?: str | None}
        @staticmethod
        def find(
          *,
          query: str,  # Words
          state: Literal["open", "closed"] = ...,
        ) -> FindResult: ...
    "
  `);
});

test("hostile schemas give stubs that pyright accepts, and that find a script's mistakes", async () => {
  const text = 'a """\nexit("out") #\r\u2028\\';
  const properties = {
    from: { type: "string", description: text, default: text },
    "x-id": { enum: [text, "\ud801", 1.5] },
    [text]: { $ref: "#/$defs/str" },
    rows: { type: "array", items: { type: "object", properties: { __id: { type: "integer" } } } },
  };
  const $defs = { str: { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/$defs/str" } }] } };
  const tool = { description: text, inputSchema: { type: "object", properties, $defs }, execute };
  const { find } = desk;
  const names = { del: tool, [text]: tool, list: find, str: find, Any: tool, staticmethod: find, last: find };
  const sandbox = await open({ desk, "my-api": names });
  const stubs = await sandbox.stubs();
  const script = `from stubs import tools
tools.desk.find(query="a", state="open")["ids"][0] + 1
tools.desk.find(query=1)
tools.my_api.last(query="a")["idz"]`;
  expect(pyright({ "stubs.pyi": stubs, "script.py": script })).toEqual([
    "script.py:3 reportArgumentType",
    expect.stringMatching(/^script.py:4 /),
  ]);
  expect(await sandbox.check(stubs)).toEqual([]);
  expect(valueOf(await sandbox.run('tools.my_api.del_(**{"from": "a"})'))).toEqual({ from: "a" });
}, 120_000);

test("the primer's example runs", async () => {
  const sandbox = await open({
    zoo: {
      list_pens: { execute: () => ({ ids: [1, 2] }) },
      get_pen: { execute: ({ id }: { id: number }) => ({ id, animals: id * 2 }) },
    },
  });
  const primer = python().primer({ store: false, discovery: false, snippets: false, media: false });
  expect(await sandbox.run(/```python\n(.*?)```/s.exec(primer)![1]!)).toMatchObject({ value: [2], repairs: [] });
});

describeShared("real tools", () => {
  test("pyright accepts the stubs of all 3,242", async () => {
    const servers: Record<string, { name: string }[]> = JSON.parse(readFileSync(sharedPath("mcp-tools.json"), "utf8"));
    // One server lists a name twice, so each tool's place is added to its name where needed.
    const byName = (list: { name: string }[]) =>
      list.reduce(
        (all, tool, at) => ({ ...all, [tool.name in all ? tool.name + at : tool.name]: { ...tool, execute } }),
        {},
      );
    const sandbox = await open(Object.fromEntries(Object.entries(servers).map(([name, list]) => [name, byName(list)])));
    const stubs = await sandbox.stubs();
    expect(stubs.match(/^ *# tools\b.*; gives |^ *# tools\b.*# gives /gm)).toHaveLength(3242);
    expect(pyright({ "stubs.pyi": stubs })).toEqual([]);
  }, 600_000);
});
