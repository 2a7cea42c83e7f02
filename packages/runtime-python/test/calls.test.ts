import { beforeEach, expect, test } from "vitest";
import { faultOf, openSandbox, printed, valueOf } from "./support.js";

const { sandbox, sent } = await openSandbox({ limits: { timeoutMs: 20_000 } });
beforeEach(() => void sent.splice(0));

const run = (source: string) => sandbox.run(`import asyncio\n${source}`);

test.each<[string, unknown]>([
  ['sorted([2, 3, 1], key=lambda n: -tools.crm.get_user(id=n)["id"])', [3, 2, 1]],
  ['max([1, 2], key=lambda n: (await tools.crm.get_user(id=n))["id"])', 2],
  ['sum((await tools.crm.echo(n=n))["n"] for n in range(4))', 6],
  ['async def f():\n  return sum((await tools.crm.echo(n=n))["n"] for n in range(4))\nasyncio.run(f())', 6],
  ['def f():\n  return await tools.crm.echo(n=1)\nf()["n"]', 1],
  ['def pages():\n  for n in (1, 2):\n    yield from tools.crm.echo(n=[n])["n"]\n",".join(map(str, pages()))', "1,2"],
  ['import re\nre.sub(r"\\d", lambda m: tools.crm.get_user(id=int(m[0]))["name"], "<7>")', "<user 7>"],
  ["import functools\n@functools.cache\ndef f(n): return tools.crm.send(n=n)\n[f(1), f(1), f(2)]", [1, 1, 2]],
  ["import json\njson.dumps([{1}], default=lambda s: tools.crm.echo(n=len(s)))", '[{"n": 1}]'],
  ['import itertools as i\n[k for k, _ in i.groupby([1, 1, 2], lambda n: tools.crm.echo(n=n)["n"])]', [1, 2]],
  ['import collections as c\nc.defaultdict(lambda: tools.crm.echo(n=1))["k"]', { n: 1 }],
  [
    'class A:\n  def __init__(s): s.u = tools.crm.get_user(id=1)\n  @property\n  def p(s): return tools.crm.echo(**s.u)\n  def __repr__(s): return s.p["name"]\nf"{[A()]}"',
    "[user 1]",
  ],
  ["tools.crm.echo(n=(tools.crm.send(n=n) for n in range(2)))", { n: [1, 2] }],
  ['async def g():\n  yield await tools.crm.echo(n=1)\n[x["n"] async for x in g()]', [1]],
  ["any(tools.crm.send(n=n) == 2 for n in range(9)) and tools.crm.send()", 3],
])("a call can be made anywhere: %s", async (source, expected) => {
  expect(valueOf(await run(source))).toEqual(expected);
});

const meet = (n: string) => `tools.meet(n=${n}, of=2)`;

test.each([
  `await asyncio.gather(${meet("1")}, ${meet("2")})`,
  `await asyncio.gather(*(${meet("n")} for n in (1, 2)))`,
  `tasks = [${meet("n")} for n in (1, 2)]\nawait asyncio.gather(*tasks)`,
  `tasks = []\nfor n in (1, 2):\n  call = ${meet("n")}\n  tasks.append(call)\nawait asyncio.gather(*tasks)`,
  `tasks = {n: ${meet("n")} for n in (1, 2)}\nawait asyncio.gather(*tasks.values())`,
  `a, b = ${meet("1")}, ${meet("2")}\nawait asyncio.gather(a, b)`,
  `await asyncio.gather(*map(tools.meet, [{"n": n, "of": 2} for n in (1, 2)]))`,
  `def f(n): return ${meet("n")}\nawait asyncio.gather(f(1), f(2))`,
  `def calls(): return [${meet("n")} for n in (1, 2)]\nawait asyncio.gather(*calls())`,
  `async def f(n): return ${meet("n")}\nasync def main(): return await asyncio.gather(f(1), f(2))\nasyncio.run(main())`,
  `s = asyncio.Semaphore(2)\nasync def limited(call):\n  async with s: return await call\nawait asyncio.gather(*[limited(${meet("n")}) for n in (1, 2)])`,
  `tasks = [asyncio.create_task(${meet("n")}) for n in (1, 2)]\n[await task for task in tasks]`,
  `async with asyncio.TaskGroup() as g:\n  tasks = [g.create_task(${meet("n")}) for n in (1, 2)]\n[t.result() for t in tasks]`,
  `[await each for each in asyncio.as_completed([${meet("n")} for n in (1, 2)])]`,
  `done, _ = await asyncio.wait([${meet("n")} for n in (1, 2)])\nsorted(t.result() for t in done)`,
  `await asyncio.gather(*[asyncio.to_thread(tools.meet, n=n, of=2) for n in (1, 2)])`,
  `asyncio.get_event_loop().run_until_complete(asyncio.gather(${meet("1")}, ${meet("2")}))`,
  `async def f(n): return await ${meet("n")}\nparallel(f, [1, 2])`,
  `parallel([${meet("1")}, lambda: ${meet("2")}])`,
  `from concurrent.futures import ThreadPoolExecutor\nwith ThreadPoolExecutor(2) as pool:\n  list(pool.map(lambda n: ${meet("n")}, [1, 2]))`,
  `q, out = asyncio.Queue(), []\nasync def work():\n  while True:\n    out.append(${meet("await q.get()")})\n    q.task_done()\nfor n in (1, 2):\n  q.put_nowait(n)\n  asyncio.create_task(work())\nawait q.join()\nout`,
])("calls overlap: %s", async (source) => {
  const result = await run(source);
  expect([valueOf(result), result.warnings]).toEqual([[1, 2], []]);
  expect(valueOf(await sandbox.replay(result.runId))).toEqual([1, 2]);
});

test("a semaphore bounds the calls in flight", async () => {
  const source = `s, now, most = asyncio.Semaphore(3), 0, 0
async def f(n):
  global now, most
  async with s:
    now += 1
    most = max(most, now)
    await tools.crm.echo(n=n)
    now -= 1
await asyncio.gather(*map(f, range(50)))
most`;
  expect(valueOf(await run(source))).toBe(3);
});

test("each branch keeps its own exception, decimal context and depth", async () => {
  const source = `import decimal, sys
def f(n, depth=600):
  if depth: return f(n, depth - 1)
  decimal.getcontext().prec = n
  try: raise ValueError(n)
  except ValueError:
    tools.crm.echo()
    return [sys.exception().args[0], str(decimal.Decimal(1) / 3)]
parallel(f, [1, 2])`;
  expect(valueOf(await run(source))).toEqual([
    [1, "0.3"],
    [2, "0.33"],
  ]);
});

test("a tool's error is an exception with its fields, and return_exceptions keeps it", async () => {
  const source = `a, b = await asyncio.gather(tools.crm.get_user(id=-1), tools.crm.get_user(id=1), return_exceptions=True)
[isinstance(a, Exception), str(a), a.code, a.status, a, b["id"]]`;
  const message = "no user has the id -1";
  expect(valueOf(await run(source))).toEqual([
    true,
    message,
    "tool_error",
    404,
    { code: "tool_error", message, status: 404 },
    1,
  ]);
});

test.each([
  "calls = [\n  tools.crm.get_user(id=-1)]\nawait asyncio.gather(*calls)",
  "async with asyncio.TaskGroup() as g:\n  g.create_task(tools.crm.get_user(id=-1))\n  g.create_task(tools.never())",
  "try:\n  tools.crm.get_user(id=-1)\nexcept ToolError:\n  raise",
])("an error that is not caught has the call's line: %s", async (source) => {
  expect(faultOf(await run(source))).toMatchObject({ code: "tool_error", line: 3 });
});

test("wait_for gives up on a call, and costs no time when the call is quick", async () => {
  const source = `quick = await asyncio.gather(*[asyncio.wait_for(tools.crm.echo(n=n), 600) for n in range(100)])
try: await asyncio.wait_for(tools.never(), 0.01)
except asyncio.TimeoutError: len(quick)`;
  expect(valueOf(await run(source))).toBe(100);
});

test("tasks that are under way at the end finish, and lost work draws a warning", async () => {
  const result = await run(`async def twice():
  await tools.crm.send(n=1)
  await tools.crm.send(n=2)
asyncio.create_task(twice())
asyncio.create_task(tools.crm.get_user(id=-1))
asyncio.create_task(asyncio.sleep(600))
forgotten = twice()
7`);
  expect([valueOf(result), sent]).toEqual([7, [{ n: 1 }, { n: 2 }]]);
  expect(result.warnings.map(({ code }) => code)).toEqual(["unhandled_error", "unfinished_task", "never_awaited"]);
});

test("waiting for what cannot happen fails at once", async () => {
  expect(faultOf(await run("await asyncio.Event().wait()"))).toMatchObject({
    code: "timeout",
    message: expect.stringContaining("never"),
  });
});

test.each(["__del__", "__hash__"])("a call from %s is an error, and is not made", async (method) => {
  const result = await run(`class A:\n  def ${method}(self): return tools.crm.send()\n{A()}\n7`);
  expect([result.report, sent]).toEqual([expect.stringContaining("cannot call a tool"), []]);
});

test("results are real dicts, and their fields can be read with a dot", async () => {
  const source = `r = tools.crm.echo(name="a", items=[{"get": 1}])
[type(r) is dict, r.name, len(r.items), len(r.items()), callable(r.items[0].get), hasattr(r, "name"), hasattr(r, "x")]`;
  expect(valueOf(await run(source))).toEqual([true, "a", 1, 2, true, true, false]);
});

test("the library's types leave as plain values", async () => {
  const source = `import collections, dataclasses, datetime, decimal, enum, uuid
@dataclasses.dataclass
class P: x: int
[P(1), enum.Enum("E", {"A": "a"}).A, datetime.date(2024, 2, 29), decimal.Decimal("1.10"), decimal.Decimal(1) / 3,
 {3, 1}, collections.Counter([5, 5]), range(2), uuid.UUID(int=0), 2**64 - 1, "\\ud801", -0.0]`;
  expect(valueOf(await run(source))).toEqual([
    { x: 1 },
    "a",
    "2024-02-29",
    1.1,
    `0.${"3".repeat(28)}`,
    [1, 3],
    { 5: 2 },
    [0, 1],
    "00000000-0000-0000-0000-000000000000",
    2n ** 64n - 1n,
    "\ud801",
    -0,
  ]);
});

test.each(["2**64", "object()", "{(1, 2): 3}", '{1: 1, "1": 2}', "1j"])("%s cannot leave", async (value) => {
  expect([faultOf(await run(`tools.crm.send(v=${value})`)).line, sent]).toEqual([2, []]);
});

test("print is Python's, and text gives JSON", async () => {
  const result = await run('print({"a": None}, end="")\nprint("!")\ntext({"é": None})\nprint("last", end="")');
  expect(printed(result)).toEqual(["{'a': None}!", '{"é":null}', "last"]);
});
