import { describe, expect, test } from "vitest";
import { open, shop, valueOf } from "./support.js";

const guarded = (source: string) => `try { ${source} } catch { return "caught" } finally { text("cleanup") }`;

const endless: [string, string][] = [
  ["a loop", "for (;;);"],
  ["a loop of promise jobs", "for (;;) await 0"],
  ["a catastrophic regular expression", '/(a+)+$/.test("a".repeat(60) + "b")'],
  ["a search of a huge sparse array", "new Array(2 ** 32 - 1).indexOf(1)"],
  ["a walk over a huge length", "Array.prototype.reverse.call({ length: 2 ** 53 - 1 })"],
  ["a quadratic search of text", '"a".repeat(4e6).indexOf("a".repeat(2e6) + "b")'],
  ["a comparison of many accents", 'for (;;) "\\u0301\\u0316".repeat(1e6).localeCompare("\\u0316\\u0301".repeat(1e6))'],
  ["a loop of slow builtins", "for (;;) (7n ** 300000n).toString()"],
];

const spent: [string, string, string][] = [
  ["recursion", "const f = (n) => f(n + 1) + 1; f(0)", "stack_overflow"],
  ["async recursion", "const f = async () => await f(); await f()", "stack_overflow"],
  ["recursion through a builtin", "const o = { toString: () => `${o}` }; `${o}`", "stack_overflow"],
  ["deep JSON", 'JSON.parse("[".repeat(1e6))', "stack_overflow"],
  ["deep source for eval", 'eval("(".repeat(1e6))', "stack_overflow"],
  ["small allocations", "const a = []; for (;;) a.push([a.length])", "out_of_memory"],
  ["allocations in a promise job", "await 0; Array.from({ length: 3e5 }, (_, i) => [i])", "out_of_memory"],
  ["a chain of promises", "const f = async () => { await 0; return f() }; await f()", "out_of_memory"],
  ["one huge allocation", "new ArrayBuffer(2 ** 31 - 1)", "out_of_memory"],
  ["a doubling string", 'let s = "x"; for (;;) s += s', "out_of_memory"],
  [
    "a small value with a huge copy",
    "let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; await tools.send({ a })",
    "out_of_memory",
  ],
  ["a flood of output", 'for (;;) console.log("x".repeat(1000))', "limit"],
];

describe.each(["inline", "worker"])("%s", (isolation) => {
  test("what never ends is stopped, and cannot catch that", async () => {
    const sandbox = await shop({ isolation });
    await sandbox.run("1");
    const hurried = sandbox.scope({ limits: { timeoutMs: 100 } });
    for (const [name, source] of endless) {
      expect(await hurried.run(guarded(source)), name).toMatchObject({ fault: { code: "timeout" }, output: [] });
    }
    expect(valueOf(await sandbox.run("1 + 1"))).toBe(2);
  });

  test("a spent limit ends the run, and the next one works", async () => {
    const sandbox = await shop({ isolation, limits: { memoryBytes: 8 << 20, maxOutputBytes: 1 << 16 } });
    for (const [name, source, code] of spent) {
      const result = await sandbox.run(guarded(source));
      expect(result.fault?.code, name).toBe(code);
      expect(result.output.at(-1)?.text, name).not.toBe("cleanup");
      expect(valueOf(await sandbox.run("1 + 1")), name).toBe(2);
    }
  });
});

test.each([
  ["an empty loop", "let n = 0;\nn++;\nfor (;;);\nn++", "timeout"],
  ["a loop in a function", "const f = () => {\n  let n = 0;\n  while (true) n++;\n};\nf()", "timeout"],
  ["a slow builtin", 'const a = "a".repeat(4e6);\n\na.indexOf("a".repeat(2e6) + "b")', "timeout"],
  ["a loop of long copies", "const a = new Uint8Array(8e6);\n\nfor (;;) a.copyWithin(1, 0)", "timeout"],
  ["an allocation", "const a = [];\n\nfor (;;) a.push(new Uint8Array(1e6))", "out_of_memory"],
  ["recursion", "const f = (n) => {\n\n  return f(n + 1) + 1;\n};\nf(0)", "stack_overflow"],
])("a limit that %s spends has its line", async (_, source, code) => {
  const sandbox = await open({}, { limits: { memoryBytes: 16 << 20 } });
  await sandbox.run("1");
  const { fault } = await sandbox.scope({ limits: { timeoutMs: code === "timeout" ? 500 : 60_000 } }).run(source);
  expect(fault).toMatchObject({ code, line: 3 });
});

test("a promise that nothing can settle fails at once", async () => {
  const { fault } = await (await open({}, { limits: { timeoutMs: 1e9 } })).run("await new Promise(() => {})");
  expect(fault).toMatchObject({ code: "timeout", message: expect.stringContaining("nothing can settle") });
});

test("what fits the limits runs", async () => {
  const sandbox = await open();
  expect(valueOf(await sandbox.run("await 0; Array.from({ length: 3e5 }, (_, i) => [i]).length"))).toBe(3e5);
  expect(valueOf(await sandbox.run("const f = (n) => (n ? f(n - 1) + 1 : 0); f(1000)"))).toBe(1000);
});

test("garbage with cycles does not count against memory", async () => {
  const sandbox = await open({}, { limits: { memoryBytes: 16 << 20 } });
  const source = "for (let i = 0; i < 20000; i++) { const a = { bytes: new Uint8Array(4000) }; a.self = a } return 1";
  expect(valueOf(await sandbox.run(source))).toBe(1);
});

test.each([
  ["parentheses", `${"(".repeat(1e5)}1${")".repeat(1e5)}`, "stack_overflow"],
  ["blocks", `${"{".repeat(1e5)}${"}".repeat(1e5)}`, "stack_overflow"],
  ["fields", `a${".b".repeat(1e5)}`, "stack_overflow"],
  ["types", `let a: ${"(".repeat(1e5)}`, "stack_overflow"],
  [
    "arrows that make the parser backtrack",
    `let a: T = ${"async <T>(a = ".repeat(60)}1${")".repeat(60)}`,
    "stack_overflow",
  ],
  ["declarations", Array.from({ length: 20_001 }, (_, i) => `{let a${i}}`).join("") + ";1", "limit"],
])("source with too many %s is refused", async (_, source, code) => {
  expect(await (await open()).check(source)).toMatchObject([{ code }]);
});
