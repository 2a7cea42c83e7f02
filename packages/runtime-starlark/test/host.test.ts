import { tools } from "@tercet/bindings";
import { describe, expect, test } from "vitest";
import { faultOf, openSandbox, printed, valueOf } from "./support.js";

/** `meet` answers only once `of` calls with its `key` are in flight, so a script that does not overlap them hangs. */
const meetings = new Map<string, (() => void)[]>();
function meet({ key, of }: { key: string; of: number }): Promise<string> {
  return new Promise((resolve) => {
    const waiting = [...(meetings.get(key) ?? []), () => resolve(key)];
    meetings.set(key, waiting.length < of ? waiting : []);
    if (waiting.length === of) for (const answer of waiting.toReversed()) answer();
  });
}
const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const bindings = () => [
  tools({
    meet: { annotations: { readOnlyHint: true }, execute: meet },
    photo: { execute: () => ({ type: "image", data: png, mimeType: "image/png" }) },
    odd: { execute: () => "a\ud801" },
  }),
];

describe.each(["inline", "worker", "process"] as const)("isolation: %s", async (isolation) => {
  const { sandbox } = await openSandbox({ isolation, bindings: bindings() });

  test("parallel overlaps functions of several calls, and keeps their order", async () => {
    const source = `
def branch(n):
    first = tools.meet(key="a", of=3)
    inner = parallel(lambda m: tools.meet(key="b", of=6) + str(m), [n, n + 1])
    return [first, inner, tools.crm.get_user(id=n)["id"]]
parallel(branch, [1, 3, 5])`;
    expect(valueOf(await sandbox.run(source))).toEqual([1, 3, 5].map((n) => ["a", [`b${n}`, `b${n + 1}`], n]));
  });

  test("many runs wait at once, each with its own stack", async () => {
    const source = 'def f(n): return f(n - 1) + 1 if n else len(tools.meet(key="k", of=12))\nf(input)';
    const results = await Promise.all(Array.from({ length: 12 }, (_, input) => sandbox.run(source, { input })));
    expect(results.map(valueOf)).toEqual(results.map((_, input) => input + 1));
  });

  test("a run sees nothing of the one before it", async () => {
    valueOf(await sandbox.run('secret = 1\nlen = 2\nre.compile("a")\n0'));
    expect(faultOf(await sandbox.run("secret")).message).toMatch(/not found/);
    expect(valueOf(await sandbox.run('len(re.findall("a", "aa"))'))).toBe(2);
  });
});

const { sandbox, sent } = await openSandbox({ bindings: bindings() });
const run = async (source: string, input?: unknown) => valueOf(await sandbox.run(source, { input }));

// Only some of the interpreter's functions can be suspended. These are all the ways in which it calls back.
test.each([
  "(lambda: CALL)()",
  "[CALL for _ in [0]][0]",
  "{0: CALL for _ in [0]}[0]",
  'int(f"{CALL}")',
  "[n for n in sorted([7], key=lambda n: CALL)][0]",
  "max([7, 1], key=lambda n: CALL * n)",
  "min([7, 9], key=lambda n: CALL * n)",
  "[rows.sort(key=lambda n: CALL) or rows[0] for rows in [[7]]][0]",
  "map(lambda n: CALL, [0])[0]",
  "filter(lambda n: CALL, [7])[0]",
  "partial(lambda n: CALL, 0)()",
  'partial(tools.crm.echo, n=7)()["n"]',
  "functools.reduce(lambda a, b: CALL, [0, 0])",
  "collections.defaultdict(lambda: CALL)[0]",
  'int(re.compile("a").sub(lambda m: str(CALL), "a"))',
  "itertools.groupby([0], key=lambda n: CALL)[0][0]",
  "struct(f=lambda: CALL).f()",
  "struct(get=lambda: CALL).get()",
  '{"f": lambda: CALL}.f()',
  "(lambda *a, **k: CALL)(*[1], **{'a': 1})",
  'attempt(lambda: CALL)["value"]',
  "time.sleep(0) or 7",
  "asyncio.gather(CALL, return_exceptions=True)[0]",
])("a call can be made from %s", async (form) => {
  const source = form.replace("CALL", 'tools.crm.echo(n=7)["n"]');
  expect(await run(`def f():\n  return ${source}\n[${source}, f(), parallel(lambda _: f(), [0, 0])]`)).toEqual([
    7,
    7,
    [7, 7],
  ]);
});

describe("attempt", () => {
  test("gives ok, value and error", async () => {
    expect(await run("[attempt(tools.crm.get_user, id=n) for n in [1, -1]]")).toEqual([
      { ok: true, value: { id: 1, name: "user 1" }, error: null },
      { ok: false, value: null, error: "no user has the id -1" },
    ]);
  });

  test("its error reads as a string, and has fields", async () => {
    const source = `e = attempt(tools.crm.get_user, {"id": -1})["error"]
["x: " + e, "no user" in e, e[:2], e.upper()[:2], f"{e:.2}", e["code"], e.status, e.get("message"), {e: 1}[e]]`;
    const message = "no user has the id -1";
    expect(await run(source)).toEqual([`x: ${message}`, true, "no", "NO", "no", "tool_error", 404, message, 1]);
  });

  test("fail() passes its error on as it was", async () => {
    const result = await sandbox.run('r = attempt(tools.crm.get_user, id=-1)\nfail(r["error"])');
    expect(faultOf(result)).toMatchObject({ code: "tool_error", line: 1 });
  });

  test("what a failed function was looping over can still be changed", async () => {
    const source = `ids, names, tags = [-1], {-1: 0}, {-1}
for each in [ids, names, tags]:
    attempt(lambda: [tools.crm.get_user(id=n) for n in each])["ok"]
    attempt(map, tools.crm.get_user, each)["ok"]
    each.clear()
[ids, names, list(tags)]`;
    expect(await run(source)).toEqual([[], {}, []]);
  });
});

test("a failed branch fails parallel with the first error in order, after the others' calls have settled", async () => {
  sent.length = 0;
  const source = "def f(n):\n  tools.crm.get_user(id=n)\n  tools.crm.send(n=n)\nparallel(f, [1, -2, -3, 4])";
  const result = await sandbox.run(source);
  expect(faultOf(result)).toMatchObject({ code: "tool_error", message: expect.stringContaining("-2"), line: 2 });
  expect(sent).toEqual([{ n: 1 }, { n: 4 }]);
});

test("values cross unchanged, in each direction alone", async () => {
  const value = [2n ** 64n - 1n, -(2n ** 63n), 0.1, "p\0q😀", new Uint8Array([0, 200]), { "": [null, true] }];
  const written = '[2 ** 64 - 1, -2 ** 63, 0.1, "p\\0q😀", b"\\x00\\xc8", {"": [None, True]}]';
  expect(await run(written)).toEqual(value);
  expect(await run(`input == ${written}`, value)).toBe(true);
});

test.each([
  ["2 ** 64", /64 bits/],
  ["x = []\nx.append(x)\nx", /holds itself/],
  ["[len]", /function cannot leave/],
  ['{1: 0, "1": 0}', /not a string/],
  ["tools.odd()", /surrogate/],
])("%j is an error, never a neighbouring value", async (source, says) => {
  expect(faultOf(await sandbox.run(source))).toMatchObject({ code: "runtime", message: expect.stringMatching(says) });
});

test("the store outlives a run, and gives copies", async () => {
  const source = 'store("k", [1])\nstore("gone", 1)\nstore("gone", None)\nload("k").append(2)\nload("k")';
  expect(await run(source)).toEqual([1]);
  expect(await run('[load("k"), load("gone"), load("gone", 0)]')).toEqual([[1], null, 0]);
  expect(await run('map(load, ["k"])')).toEqual([[1]]);
});

test("media travels as a handle", async () => {
  const result = await sandbox.run(`p = tools.photo()
image(p)
text(p["data"].mediaType)
[blobs.bytes(p["data"], 1, 4).decode(), tools.crm.echo(b=p["data"])["b"] == p["data"], blobs.text(blobs.create("é"))]`);
  expect(valueOf(result)).toEqual(["PNG", true, "é"]);
  expect(result.output).toMatchObject([{ type: "image", blob: { mediaType: "image/png" } }, { text: "image/png" }]);
});

test("search and describe speak Starlark", async () => {
  const source = 'hit = codemode.search("get user")[0]\nprint(hit["signature"])\ncodemode.describe(hit["path"])';
  const result = await sandbox.run(source);
  expect(printed(result)).toEqual([expect.stringContaining("tools.crm.get_user(id=int)  # gives ")]);
  expect(valueOf(result)).toContain("tool: tools.crm.get_user(id=int)");
});

test("a paused run resumes with the same random numbers and time, and repeats no write", async () => {
  const gated = await openSandbox({ policy: ({ args }) => (args["gated"] ? "ask" : "allow") });
  const source = `def f(n):
    mark = [n, random.random(), time.time()]
    tools.crm.send(mark=mark)
    tools.crm.echo(gated=True)
    return mark
parallel(f, [1, 2])`;
  const paused = await gated.sandbox.run(source);
  expect(paused.status).toBe("paused");
  const marks = valueOf(await gated.sandbox.resume(paused.runId, { approve: "all" })) as unknown[];
  expect(gated.sent).toEqual(marks.map((mark) => ({ mark })));
  expect(valueOf(await gated.sandbox.replay(paused.runId))).toEqual(marks);
});
