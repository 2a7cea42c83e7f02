import { beforeEach, expect, test } from "vitest";
import { faultOf, openSandbox, printed, valueOf } from "./support.js";

const { sandbox, sent } = await openSandbox();
const { sandbox: strict } = await openSandbox({ repairs: false });
beforeEach(() => void sent.splice(0));

test.each<[string, string, unknown]>([
  ["top_level_return", "try:\n  return 1\nexcept:\n  return 2\nfinally:\n  print(3)", 1],
  ["result_variable", "result = [1]\nfor n in (2, 3):\n  result.append(n)", [1, 2, 3]],
  ["last_assignment", "total = 1 + 2", 3],
  ["wrapper", "async def main():\n  return await tools.crm.echo(n=1)", { n: 1 }],
  ["wrapper", "def solve():\n  return 4", 4],
  ["indented", '  a = """x\n  y"""\n  a', "x\n  y"],
  ["indented", " a = 1\nif a:\n  a + 1", 2],
  ["json_constants", "[true, false, null]", [true, false, null]],
  ["keyword_name", 'tools.crm.echo(from="a", class=", in=1")', { from: "a", class: ", in=1" }],
  ["dict_attribute", "tools.crm.get_user(id=1).name", "user 1"],
  ["missing_import", 'json.dumps(Counter("aa"))', '{"a": 2}'],
  ["missing_import", "(datetime(2024, 2, 28) + timedelta(1)).day", 29],
  ["missing_import", "datetime.date(2024, 2, 28).day", 28],
  ["tools_import", "import tools\nfrom tools.crm import echo\nfrom tools import crm\ncrm.echo(echo(n=1))", { n: 1 }],
  ["unused_import", "import requests, json\nfrom pandas import DataFrame\njson.loads('1')", 1],
  ["type_hints", "def f(user: User) -> Name:\n  return user\nf(1)", 1],
  ["missing_await", "async def f():\n  return [5]\nf()[0]", 5],
  ["missing_await", "async def f():\n  return 5\n[f()]", [5]],
  ["gather_list", "import asyncio\nawait asyncio.gather([tools.crm.echo(n=1)])", [{ n: 1 }]],
  ["parallel_list", "parallel([lambda: 1])", [1]],
  ["collections", "{2, 1}", [1, 2]],
  ["key_as_string", "{1: 2, None: 3}", { 1: 2, null: 3 }],
])("%s forgives %j, unless it is off", async (name, source, expected) => {
  const result = await sandbox.run(source);
  expect(valueOf(result)).toEqual(expected);
  expect(result.repairs.map((repair) => repair.name)).toContain(name);
  const unrepaired = await strict.run(source);
  expect(unrepaired.status === "done" && unrepaired.value).not.toEqual(expected);
});

test.each<[string, unknown]>([
  ['def main():\n  return 1\nif __name__ == "__main__":\n  main()', 1],
  ["try:\n  import numpy\nexcept ImportError:\n  2", 2],
  ["import sys\ntools.crm.send()\nsys.exit(0)", null],
  ['globals()["late"] = 3\nlate', 3],
  ["def load(key): return key\nload(4)", 4],
  ["", null],
])("%j needs no repair", async (source, expected) => {
  expect(await sandbox.run(source)).toMatchObject({ status: "done", value: expected, repairs: [], warnings: [] });
});

test.each([
  ["import requests\nrequests.get", "no network"],
  ["from urllib import request\nrequest", "no network"],
  ["import subprocess as s\ns.run", "runs commands"],
  ["import pandas as pd\npd", "statistics"],
  ['open("a.txt")', "with a tool"],
  ['name = input("Who?")', "cannot ask"],
  ["const a = 1", "name = value"],
  ["print(totl)\ntotal = 1", "did you mean total"],
  ["crm = tools.crm; crm.get_usr(id=1)", "get_user"],
  ['await tools.crm.get_user(id="seven")', "id=int"],
  ["f(in=1, else)", "syntax"],
  ["class = 1", "syntax"],
])("%j is refused before the first call", async (source, said) => {
  const result = await sandbox.run(`tools.crm.send()\n${source}`);
  expect([faultOf(result).line, result.report, sent]).toEqual([2, expect.stringContaining(said), []]);
});

test.each([
  ['user = tools.crm.echo(id=1, name="a")\n[u["boss"] for u in [user]]', "its keys are 'id', 'name'"],
  ['user = tools.crm.echo(id=1, name="a")\nuser.boss', "its keys are 'id', 'name'"],
  ['import os\nos.environ["KEY"]', "no environment variables"],
  ['import os\nos.system("ls")', "runs commands"],
  ["user = tools.crm.echo()\nuser.name = 1", "set a key"],
  ["rows = []\nrows.apend(1)", "did you mean append"],
  ["import json\njson.loads(tools.crm.echo())", "already a dict"],
  ['import pathlib\npathlib.Path("a").read_text()', "no file system"],
  ['import importlib\nimportlib.import_module("socket")', "no network"],
  ["async def f(): pass\nlen(f())", "await it first"],
  ["def f():\n  1 / 0\ndef g(): f()\ng()", "ZeroDivisionError: division by zero (called from line 3, from line 4)"],
  ["class E(Exception): __str__ = None\nraise E", "runtime on line 2: E"],
  ['import sys\nsys.exit("no rows")', "no rows"],
])("the fault of %j teaches", async (source, said) => {
  const result = await sandbox.run(source);
  expect([faultOf(result).line, result.report]).toEqual([2, expect.stringContaining(said)]);
});

test("a traceback shows the model's own lines", async () => {
  const source = "```python\nimport traceback\ntry:\n  [][0]\nexcept IndexError:\n  traceback.print_exc()\n```";
  expect(printed(await sandbox.run(source)).join("\n")).toContain('File "script.py", line 4, in <module>\n    [][0]');
});

test.each(["tools.crm.send\n1", "tools.crm.send", "x = tools.crm.echo()\ndef report(rows): pass"])(
  "%j warns of what was never called",
  async (source) => {
    expect((await sandbox.run(source)).warnings.map(({ code }) => code)).toEqual(["never_called"]);
  },
);
