import { describe, expect, test } from "vitest";
import { faultOf, openSandbox, valueOf } from "./support.js";

const { sandbox: brief } = await openSandbox({ limits: { timeoutMs: 150 } });
const { sandbox: small } = await openSandbox({ limits: { memoryBytes: 1 << 20 } });
const { sandbox } = await openSandbox({ limits: { memoryBytes: 16 << 20, maxOutputBytes: 1 << 16, maxCalls: 3000 } });
valueOf(await sandbox.run("1"));

// Inline, no thread can be killed: the guest has to notice the time itself.
test.each([
  ["a loop", "for i in range(10 ** 12): pass"],
  ["nested loops", "for i in range(10 ** 9):\n  for j in range(10 ** 9): pass"],
  ["calls with no loop", "def f(n): return 1 if n < 2 else f(n - 1) + f(n - 2)\nf(100)"],
  ["a loop in a builtin", "for i in range(100): all(range(1, 2 * 10 ** 9))"],
  ["products of huge integers", "x = 3\nfor i in range(100): x = x * x"],
  ["one comparison", "a, b = [1], [1]\nfor i in range(100): a, b = [a, a], [b, b]\na == b"],
  ["a branch of parallel", "parallel(lambda n: [0 for i in range(10 ** 12) if i < 0], [1, 2])"],
  ["an attempt", "attempt(lambda: [0 for i in range(10 ** 12) if i < 0])"],
])("%s ends with the time limit", async (_, source) => {
  expect(faultOf(await brief.run(source)).code).toBe("timeout");
});

test.each([
  "rows = []\nfor i in range(10 ** 9): rows.append([i])",
  'text = "x"\nfor i in range(99): text = text + text',
  'attempt(lambda: "x" * 10 ** 9)',
  '("a" * 10 ** 5).replace("a", "b" * 10 ** 5)',
  "x = [1]\nfor i in range(99): x = [x, x]\nx",
  "list(range(10 ** 12))",
])("%j ends with the memory limit", async (source) => {
  expect(faultOf(await sandbox.run(source)).code).toBe("out_of_memory");
});

test("a loop's garbage spends the memory, and what the hint says gets the script through", async () => {
  const join = (list: string, test: string): string =>
    `names = ["name %d" % i for i in range(300)]\nitems = ${list}\nlen([a for a in items for b in items if ${test}])`;
  expect(faultOf(await small.run(join("names", "a.upper() == b.upper()")))).toMatchObject({
    code: "out_of_memory",
    hint: expect.stringContaining("work values out once before a loop"),
  });
  expect(valueOf(await small.run(join("[name.upper() for name in names]", "a == b")))).toBe(300);
});

test("a request of any size ends with the memory limit", async () => {
  const forms = ['"abcd" * N', 'b"abcd" * N', "[0] * N", "[0, 1, 2, 3] * N", "(0, 1) * N", '"".ljust(N)', 'f"{1:{N}}"'];
  const lists = ["list", "tuple", "sorted", "reversed", "enumerate", "zip", "[].extend", "lambda r: print(*r)"];
  for (const form of [...forms, ...lists.map((name) => `(${name})(range(N))`)]) {
    for (const size of [2 ** 28, 2 ** 29, 2 ** 30 - 4, 2 ** 30 + 5, 2 ** 31 - 1]) {
      const source = `N = ${size}\nlen(${form})`;
      expect({ source, ...faultOf(await small.run(source)) }).toMatchObject({ source, code: "out_of_memory" });
    }
  }
});

const deep = "x, y = [], []\nfor i in range(50000): x, y = [x], [y]\n";

test.each([
  ["recursion", "def f(n): return f(n + 1) + 1\nf(0)"],
  ["recursion under attempt", "def f(n): return attempt(f, n)\nf(0)"],
  ["recursion through a builtin", "def f(n): return sorted([1], key=f)\nf(0)"],
  ["recursion through parallel", "def f(n): return attempt(parallel, f, [n])\nf(0)"],
  ["the text of a deep value", `${deep}str(x)`],
  ["a comparison of deep values", `${deep}attempt(lambda: x == y)`],
  ["nested brackets", "[".repeat(100_000)],
  ["a chain of operators", `1${"+1".repeat(20_000)}`],
  ["a chain of calls", `""${".strip()".repeat(20_000)}`],
  ["nested blocks", `${Array.from({ length: 500 }, (_, depth) => `${" ".repeat(depth)}if 1:\n`).join("")}`],
])("%s is a stack overflow", async (_, source) => {
  expect(faultOf(await sandbox.run(source)).code).toBe("stack_overflow");
  expect(valueOf(await sandbox.run("tools.crm.echo(n=1)"))).toEqual({ n: 1 });
});

test.each([
  'for i in range(10 ** 9): print("x" * 1000)',
  'for i in range(10 ** 9): attempt(store, "k", "x" * 1000)',
  "for i in range(10 ** 9): attempt(tools.crm.echo)",
])("%j ends with its limit", async (source) => {
  expect(faultOf(await sandbox.run(source)).code).toBe("limit");
});

describe("what fits", () => {
  test("a call from 990 calls deep", async () => {
    const source = "def f(n): return f(n - 1) if n else tools.crm.echo(n=n)\nf(990)";
    expect(valueOf(await sandbox.run(source))).toEqual({ n: 0 });
  });

  test("a long report that is built with +=", async () => {
    const source = 'report = ""\nfor i in range(20000):\n  report += f"{i:49}\\n"\nlen(report)';
    expect(valueOf(await sandbox.run(source))).toBe(1_000_000);
  });

  test("a million inner loops", async () => {
    const source = "one, n = [1], 0\nfor i in range(10 ** 6):\n  for x in one:\n    n += x\nn";
    expect(valueOf(await sandbox.run(source))).toBe(1_000_000);
  });

  test("more branches than there are stacks", async () => {
    const { sandbox: roomy } = await openSandbox();
    const source = 'sum(parallel(lambda n: sum(parallel(lambda m: tools.crm.echo(m=m)["m"], [n, 1])), range(1500)))';
    expect(valueOf(await roomy.run(source))).toBe((1500 * 1499) / 2 + 1500);
  });
});
