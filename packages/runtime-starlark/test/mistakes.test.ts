import { describe, expect, test } from "vitest";
import { faultOf, openSandbox, printed, valueOf } from "./support.js";

const { sandbox, sent } = await openSandbox();
const { sandbox: strict } = await openSandbox({ repairs: false });
const user = { id: 7, name: "user 7" };
const fence = "```";

/** The repair, a script that needs it, the script's value, and the line of the repair. */
const forgiven: [repair: string, source: string, value: unknown, line?: number][] = [
  ["markdown_fence", `${fence}python\n1 + 1\n${fence}`, 2, 1],
  ["surrounding_prose", `Here it is:\n${fence}starlark\n1 + 1\n${fence}\nThat's all.`, 2],
  ["options_line", '// @options: {"timeout_ms": 50000}\n7', 7, 1],
  ["await", "x = 1\nu = await tools.crm.get_user(id=7)\nu", user, 2],
  ["type_hints", "def f(n: int) -> list[int]:\n  return [n]\nx: list[int] = f(2)\nx", [2], 1],
  ["name_case", "tools.crm.getUser(id=7)", user, 1],
  ["missing_tools", "crm.get_user(id=7)", user, 1],
  ["missing_tools", "get_user(id=7)", user, 1],
  ["coerce_argument", 'tools.crm.get_user(id="7")', user, 1],
  ["wrapper", "def main():\n  return tools.crm.get_user(id=7)", user, 1],
  ["wrapper", "async def run():\n  return await tools.crm.get_user(id=7)", user, 1],
  ["wrapper", "lambda: 7", 7, 1],
  ["main_guard", 'def main():\n  return 7\nif __name__ == "__main__":\n  main()', 7, 3],
  ["asyncio", "async def main():\n  return 7\nasyncio.run(main())", 7, 3],
  ["asyncio", "await asyncio.gather(*[tools.crm.get_user(id=i) for i in [7, 7]])", [user, user], 1],
  ["sleep_seconds", "time.sleep(0.001)\n7", 7, 1],
  ["collections", "{1, 2}", [1, 2], 1],
  ["key_as_string", '{1: "a"}', { 1: "a" }, 1],
  ["top_level_return", "for n in [1, 2]:\n  if n > 1:\n    return n\n0", 2, 3],
  ["result_variable", "x = 6\nresult = x + 1", 7, 2],
  ["last_assignment", 'u = tools.crm.get_user(id=7)\nname = u["name"]', "user 7", 2],
  ["import", "import json\nfrom math import floor as f\nimport numpy\n[json.dumps(1), f(1.5)]", ["1", 1], 1],
  ["is_comparison", "x = None\n[x is None, x is not None]", [true, false], 2],
  ["json_constants", "x = 1\n[true, false, null]", [true, false, null], 2],
  ["dict_attribute", "u = tools.crm.get_user(id=7)\nu.name", "user 7", 2],
  ["keyword_name", 'tools.crm.echo(from="a")', { from: "a" }, 1],
  ["string_iteration", '[c for c in "ab"]', ["a", "b"], 1],
  ["loop_mutation", "q = [1]\nfor n in q:\n  q += [2] * (2 - n)\nq", [1, 2], 2],
  ["indented", '# a note\n    x = """a\n    b"""\n    x\n', "a\n    b", 2],
  ["indented", " x = 7\nx", 7, 1],
  ["attempt_call", 'attempt(tools.crm.get_user(id=-1))["ok"]', false, 1],
  ["parallel_list", "parallel([tools.crm.get_user(id=7), lambda: 1])", [user, 1], 1],
  ["raise", 'def f():\n  raise ValueError("bad")\nattempt(f)["error"]', "bad", 2],
];

describe.each(forgiven)("%s: %j", async (name, source, value, line) => {
  test("is forgiven, and recorded", async () => {
    const result = await sandbox.run(source);
    expect(valueOf(result)).toEqual(value);
    expect(result.repairs).toContainEqual(line === undefined ? { name } : { name, line });
    expect(result.warnings).toEqual([]);
  });

  const { sandbox: without } = await openSandbox({ repairs: { [name]: false } });
  test.each([
    ["its name", without],
    ["all repairs", strict],
  ])("is not forgiven when %s is switched off", async (_, other) => {
    const result = await other.run(source);
    expect(result.repairs.map((repair) => repair.name)).not.toContain(name);
    if (result.status === "done") expect(result.value).toBeNull();
  });
});

test.each(["print(1)\nx = 2", 'x = re.compile("a")', "x = lambda: 1"])("%j has no result", async (source) => {
  expect(valueOf(await sandbox.run(source))).toBeNull();
});

const send = "tools.crm.send(n=1)\n";

/** Each is on the second line, after a write. */
const refused: [mistake: string, code: string, says: RegExp][] = [
  ["tools.crm.get_usr(id=7)", "unknown_tool", /get_usr.*tools\.crm\.get_user\(id=int\)/s],
  ["parallel(tools.crm.get_usr, [])", "unknown_tool", /get_user/],
  ["tools.crm.get_user(user_id=7)", "invalid_arguments", /user_id.*id=int/s],
  ['tools.crm.get_user({"id": [7]})', "invalid_arguments", /id/],
  ['tools.crm.read(path="a", limit=3)', "invalid_arguments", /limit.*head/s],
  ["while True:\n  pass", "syntax", /no `while`.*for _ in range/s],
  ["try:\n  pass\nexcept Exception:\n  pass", "syntax", /no `try`.*attempt/s],
  [
    "try:\n  u = tools.crm.get_user(id=7)\nexcept Exception:\n  pass",
    "syntax",
    /attempt\(lambda: tools.crm.get_user\(id=7\)\)/,
  ],
  ["crm = tools.crm; crm.get_usr(id=7)", "unknown_tool", /get_user/],
  ["from tools import crm; crm.get_user(user_id=7)", "invalid_arguments", /user_id/],
  ["class User:\n  pass", "syntax", /no `class`.*dicts/s],
  ['with open("a") as f:\n  pass', "syntax", /no `with`.*tools/s],
  ["def f(): yield 1", "syntax", /no `yield`.*list/s],
  ["def f(): global n; n = 1", "syntax", /no `global`.*dict/s],
  ["(n := 1)", "syntax", /:=.*line of its own/s],
  ['import requests; requests.get("a")', "syntax", /no module `requests`.*tools/s],
  ["ok, value, error = attempt(tools.crm.get_user, id=7)", "syntax", /gives a dict/],
  ["1 && 2", "syntax", /write not, and, or/],
  ["const x = 1", "syntax", /this is Starlark/],
  ["x = (1,", "syntax", /./],
  ["break", "syntax", /break/],
  ['"\\ud800"', "syntax", /surrogate/],
];

test.each(refused)("%j is refused before the first call", async (mistake, code, says) => {
  const faults = await sandbox.check(send + mistake);
  expect(faults).toMatchObject([{ code, line: 2 }]);
  expect(`${faults[0]!.message}\n${faults[0]!.hint}`).toMatch(says);
  expect(await sandbox.run(send + mistake)).toMatchObject({ fault: faults[0], calls: [] });
});

test("all faults come at once", async () => {
  const faults = await sandbox.check("while x:\n  tools.crm.get_usr(id=1)\nclass A: pass\ntools.crm.get_user()");
  expect(faults.map(({ line }) => line).sort()).toEqual([1, 2, 3, 4]);
});

const u = "u = tools.crm.get_user(id=7)\n";

const taught: [source: string, line: number, says: RegExp][] = [
  [`${u}u["nme"]`, 2, /no key "nme"; its keys are "id", "name"/],
  [`${u}u.nme`, 2, /no key "nme"; its keys are "id", "name"/],
  [`${u}[u]["name"]`, 2, /of a list.*first item has "id", "name"/s],
  [`${u}[u].sortBy(1)`, 2, /list has no method sortBy.*sorted\(/s],
  [`${u}u["name"].shout()`, 2, /string has no method shout.*upper/s],
  [`${u}u["name"].append(1)`, 2, /string.*append/],
  [`${u}[u].get("id")`, 2, /`list` has no attribute `get`.*loop over it/s],
  [`${u}parallel(lambda a, b: a, [(1, 2)])`, 2, /Missing parameter `b` for call to `lambda`/],
  [`${u}"id " + u["id"]`, 2, /str\(x\)/],
  [`${u}"ab"[-2 ** 31]`, 2, /out of range/],
  [`${u}json.loads(u)`, 2, /a dict already/],
  [`${u}attempt(u)`, 2, /put lambda:/],
  ['attempt(tools.crm.get_user, id=7)["name"]', 1, /under "value"/],
  ["[tools.crm.get_user]", 1, /call it: tools\.crm\.get_user\(/],
  [`${send}open("a")`, 2, /only through tools/],
  [`${send}total = 1\ntotl`, 3, /totl.*total/s],
  [`Sure!\n\n${fence}py\nimport json\nrows = [\n  1,\n  {}["a"],\n]\n${fence}`, 7, /no key "a"/],
  ["def f(n):\n  x = n\n  return 1 // x\nparallel(f, [1, 0])", 3, /by zero/i],
  ['x = 1\r\ny = """\r\n"""\r\nint("a")', 4, /a/],
];

test.each(taught)("%j fails on line %i, and says why", async (source, line, says) => {
  const fault = faultOf(await sandbox.run(source));
  expect(fault).toMatchObject({ code: "runtime", line });
  expect(`${fault.message}\n${fault.hint}`).toMatch(says);
});

test("a misspelt optional argument that the check cannot see is caught when the call is made", async () => {
  const source = 'args = {"path": "a", "limit": 3}\ntools.crm.read(**args)';
  expect(await sandbox.check(source)).toEqual([]);
  expect(faultOf(await sandbox.run(source))).toMatchObject({ code: "invalid_arguments", line: 2 });
});

test.each([
  'name = "get_user"\ntools.crm[name](id=7)',
  'getattr(tools.crm, "get_user")(id=7)',
  "crm = tools.crm\ncrm.get_user(id=7)",
  'tools.crm.get_user(**{"id": 7})',
  'tools.crm.get_user({"id": [], **{"id": 7}})',
  'tools.crm.get_user(*[{"id": 7}])',
  "def f(tools):\n  return tools.nope.upper()\nf(struct(nope='a')) and tools.crm.get_user(id=7)",
  "def get_usr(id):\n  return tools.crm.get_user(id=id)\nget_usr(7)",
  "[get_usr(7) for get_usr in [lambda id: tools.crm.get_user(id=id)]][0]",
  'attempt(tools.crm.gone)["ok"] or tools.crm.get_user(id=7)',
  'attempt(lambda: tools.crm.get_user())["ok"] or tools.crm.get_user(id=7)',
  `note = """\n${fence}\ntools.crm.gone()\n${fence}\n"""  # while, try\ntools.crm.get_user(id=7)`,
  "\uFEFFif True:\r\n\ttools.crm.get_user(id=7)",
])("%j is not refused", async (source) => {
  expect(await sandbox.check(source)).toEqual([]);
  expect(valueOf(await sandbox.run(source))).toEqual(user);
});

describe("nothing is lost in silence", () => {
  test.each([
    "map(lambda n: tools.crm.send(n=n), range(4))\n1",
    "(tools.crm.send(n=n) for n in range(4))\n1",
    "async def go(n):\n  await tools.crm.send(n=n)\nfor n in range(4):\n  go(n)",
    "for n in range(4):\n  asyncio.create_task(tools.crm.send(n=n))",
  ])("%j makes all four calls", async (source) => {
    sent.length = 0;
    valueOf(await sandbox.run(source));
    expect(sent).toEqual([0, 1, 2, 3].map((n) => ({ n })));
  });

  test.each([
    ["x = 1\nattempt(tools.crm.get_user, id=-1)\nx", "unhandled_error", 2],
    ['x = 1\nattempt(tools.crm.get_user, id=-1)["value"]', "unhandled_error", 2],
    ["x = 1\ndef report(rows):\n  return rows", "never_called", 2],
    ["x = 1\ntools.crm.send\nx", "never_called", 2],
    ["def go():\n  tools.crm.send()\ngo\n1", "never_called", 3],
    ["rows = [1, 2, 3]\nfor row in rows:\n  rows.remove(row)\nrows", "list_shrank", 2],
  ])("%j warns", async (source, code, line) => {
    expect(await sandbox.run(source)).toMatchObject({ status: "done", warnings: [{ code, line }] });
  });

  test.each(['r["ok"]', "r.ok", 'r.get("error")', "r", "print(r)", 'r["error"] is None'])(
    "%s is a look at a failed attempt",
    async (look) => {
      const result = await sandbox.run(`r = attempt(tools.crm.get_user, id=-1)\n${look}`);
      expect(result).toMatchObject({ status: "done", warnings: [] });
    },
  );

  test("printed data is JSON", async () => {
    expect(printed(await sandbox.run(`${u}print("got", u, None)`))).toEqual(['got {"id":7,"name":"user 7"} null']);
  });
});
