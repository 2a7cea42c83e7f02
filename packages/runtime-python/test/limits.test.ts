import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { faultOf, openSandbox, valueOf } from "./support.js";

const { sandbox } = await openSandbox();

const caught = (source: string) => `try:\n  ${source.replaceAll("\n", "\n  ")}\nexcept:\n  pass\n"escaped"`;

test("the guest imports the ABI's three functions and no others", () => {
  const module = new WebAssembly.Module(readFileSync(new URL("../assets/python.wasm", import.meta.url)));
  const names = WebAssembly.Module.imports(module).map((each) => `${each.module}.${each.name}`);
  expect(names.sort()).toEqual(["tercet.emit", "tercet.interrupt", "tercet.reserve"]);
});

test.each([
  "while True: pass",
  "f = lambda n: n and f(n - 1) + f(n - 1); f(99)",
  "sum(range(10**15))",
  "7 ** 10**8",
  'import re; re.match("(a+)+$", "a" * 60 + "b")',
  "import itertools; any(itertools.repeat(0))",
  "import decimal; decimal.getcontext().prec = 10**6; decimal.Decimal(2).ln()",
  'import hashlib; s = b"a" * 10**7; list(map(hashlib.sha256, [s] * 10**5))',
])("the time limit stops %s", async (source) => {
  const result = await sandbox.scope({ limits: { timeoutMs: 400 } }).run(caught(source));
  expect(faultOf(result).code).toBe("timeout");
});

test.each(['"a" * 10**8', '"a" * (2**31 - 1)', "[0] * 2**30", "bytearray(2**30)", "list(range(10**7))"])(
  "the memory limit stops %s",
  async (source) => {
    const result = await sandbox.scope({ limits: { memoryBytes: 8 << 20 } }).run(caught(source));
    expect(faultOf(result)).toMatchObject({ code: "out_of_memory", line: 2 });
  },
);

test("memory is used again once it is free", async () => {
  const source = "for n in range(300):\n  ring = [bytes(100_000)] + [[] for _ in range(500)]\n  ring.append(ring)\nn";
  expect(valueOf(await sandbox.scope({ limits: { memoryBytes: 8 << 20 } }).run(source))).toBe(299);
});

test.each([
  "f = lambda: f(); f()",
  "f = lambda n: sorted([n], key=f); f(0)",
  "import sys; sys.setrecursionlimit(10**6); f = lambda: list(map(lambda _: f(), [0])); f()",
  "a = []\nfor _ in range(10**5): a = [a]\nrepr(a)",
  'import json; json.loads("[" * 10**5)',
])("the stack limit stops %s", async (source) => {
  expect(faultOf(await sandbox.run(caught(source))).code).toBe("stack_overflow");
});

test("deep recursion within the limits works, and can stop at a call", async () => {
  const source = `import functools, sys
@functools.cache
def cached(n): return cached(n - 1) + 1 if n else tools.crm.echo(n=0)["n"]
sys.setrecursionlimit(50_000)
def plain(n): return plain(n - 1) + 1 if n else cached(3000)
plain(20_000)`;
  expect(valueOf(await sandbox.run(source))).toBe(23_000);
});

test("a long chain of objects can be freed", async () => {
  const source = `class Node:
  def __init__(self, next): self.next = next
chain = None
for n in range(30_000): chain = Node({"rest": [chain]})
del chain
n`;
  expect(valueOf(await sandbox.run(source))).toBe(29_999);
});

test.each(["(".repeat(5000), `${"-".repeat(50_000)}1`, `1${"+x".repeat(20_000)}`, "a\0", "'\ud801'"])(
  "source that cannot be compiled is refused (%#)",
  async (source) => {
    expect(["syntax", "stack_overflow"]).toContain(faultOf(await sandbox.run(source)).code);
  },
);

test("chance, time, hashes and addresses replay exactly, and chance differs between runs", async () => {
  const source = `import datetime, os, random, secrets, time, uuid
tools.crm.echo()
[random.random(), uuid.uuid4(), secrets.token_hex(), datetime.datetime.now(), time.perf_counter(), id(object()),
 list({"a", "b", "c", "d"}), hash("a"), dict(os.environ)]`;
  const [first, second] = [await sandbox.run(source), await sandbox.run(source)];
  expect(valueOf(await sandbox.replay(first.runId))).toEqual(valueOf(first));
  for (const at of [0, 1, 2]) expect(valueOf(first)[at]).not.toEqual(valueOf(second)[at]);
  expect(valueOf(first).slice(6)).toEqual([...valueOf(second).slice(6, 8), {}]);
});

test("a run leaves nothing for the next", async () => {
  await sandbox.run("import json, builtins\njson.mark = builtins.mark = 1");
  const source = 'import json, builtins\n[hasattr(each, "mark") for each in (json, builtins)]';
  expect(valueOf(await sandbox.run(source))).toEqual([false, false]);
});
