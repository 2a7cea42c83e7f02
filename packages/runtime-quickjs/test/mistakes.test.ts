import { describe, expect, test } from "vitest";
import { ada, lines, shop, texts, valueOf } from "./support.js";

const user = "const user = await tools.get_user({ id: 7 });";
const orders = "const orders = await tools.list_orders();";
const twoLists = "const orders = await tools.crm.echo({ items: [], notes: [] });";

/** The mistake, the repair, the script, and its value. */
const forgiven: [string, string, string, unknown][] = [
  ["a Markdown fence", "markdown_fence", "```js\nreturn 7\n```", 7],
  ["prose, then a fence", "surrounding_prose", "Here is the script:\n```js\nreturn 7\n```\nDone.", 7],
  ["no await, reads a field", "missing_await", "const u = tools.get_user({ id: 7 });\nreturn u.name", "Ada"],
  [
    "no await, returns it inside an object",
    "missing_await",
    "const u = tools.get_user({ id: 7 });\nreturn { u }",
    { u: ada },
  ],
  ["no await, destructures", "missing_await", "const { name } = tools.get_user({ id: 7 }); return name", "Ada"],
  [
    "no await, passes it on",
    "missing_await",
    "return await tools.crm.echo({ u: tools.get_user({ id: 7 }) })",
    { u: ada },
  ],
  ["no await on an async function", "missing_await", "const f = async () => 6; return f() + 1", 7],
  [
    "forEach(async)",
    "async_callback",
    "let n = 0; [1, 2].forEach(async () => { await tools.send(); n++ }); return n",
    2,
  ],
  ["filter(async)", "async_callback", "return [1, 2].filter(async (id) => (await tools.get_user({ id })).id > 1)", [2]],
  ["find(async)", "async_callback", "return [1, 2].find(async (id) => (await tools.get_user({ id })).id > 1)", 2],
  [
    "await on a list of promises",
    "async_callback",
    "const us = await [7].map((id) => tools.get_user({ id })); return us[0].id",
    7,
  ],
  ["no await in map", "missing_await", "return [7].map((id) => tools.get_user({ id }).name)", ["Ada"]],
  ["no await in filter", "missing_await", "return [1, 2].filter((id) => tools.get_user({ id }).id > 1)", [2]],
  ["no await in reduce", "missing_await", "return [1, 2].reduce((n, id) => n + tools.get_user({ id }).id, 4)", 7],
  [
    "no await, two callbacks deep",
    "missing_await",
    "return [[1, 2], [3]].map((ids) => ids.find((id) => tools.get_user({ id }).id > 1))",
    [2, 3],
  ],
  [
    "a list of promises used as data",
    "missing_await",
    "const us = [7].map((id) => tools.get_user({ id }));\nreturn us[0].name",
    "Ada",
  ],
  [
    "no await, in a field of a row",
    "missing_await",
    "const rows = [7].map((id) => ({ user: tools.get_user({ id }) }));\nreturn rows[0].user.name",
    "Ada",
  ],
  ["no await, pushed", "missing_await", "const us = []; us.push(tools.get_user({ id: 7 })); return us[0].name", "Ada"],
  ["await in reduce", "async_callback", "return [1, 2].reduce((n, id) => n + (await tools.get_user({ id })).id, 4)", 7],
  ["a constant that is changed", "assigned_const", "const n = 6;\nn++;\nreturn n", 7],
  ["a tool as a callback", "tool_as_callback", "return await Promise.all([{ id: 7 }].map(tools.get_user))", [ada]],
  ["ends by naming the answer", "last_assignment", `${user}\nconst name = user.name; // done`, "Ada"],
  ["a TypeScript annotation", "typescript", "const n: number = 2; return n", 2],
  [
    "TypeScript declarations",
    "typescript",
    "interface U { id: number }\nenum E { A, B }\nreturn ({ id: E.B } as U).id!",
    1,
  ],
  ["type arguments that are also comparisons", "typescript", "const same = (x) => x; return same<number>(7)", 7],
  ["another case style", "name_case", "return await tools.getUser({ id: 7 })", ada],
  ["no tools. prefix", "missing_tools", "return await get_user({ id: 7 })", ada],
  ["no tools. before a namespace", "missing_tools", "return await crm.echo({ a: 1 })", { a: 1 }],
  ["digits for an integer", "coerce_argument", 'return await tools.get_user({ id: "7" })', ada],
  ["a bare last expression", "last_expression", "const n = 3;\nn + 4", 7],
  ["a bare last object", "last_expression", "const a = 1;\n{ a, b: 2 }", { a: 1, b: 2 }],
  ["a last expression in a branch", "last_expression", "try { await tools.flaky() } catch (e) { e.status }", 429],
  ["an arrow function as the whole script", "wrapper", "async () => 7;", 7],
  ["a nameless function as the whole script", "wrapper", "async function () { return 7 }", 7],
  ["a wrapper that takes the tools", "wrapper", "async ({ tools }) => (await tools.get_user({ id: 7 })).id", 7],
  ["main()", "wrapper", "async function main() { await tools.send(); return 7 }; main()", 7],
  ["a main that nothing calls", "wrapper", "async function main() { return 7 }", 7],
  ["a function called at once", "wrapper", "(async () => { return 7 })()", 7],
  ["export default", "module_syntax", "export default async function () { return 7 }", 7],
  ["an import of what is global", "module_syntax", 'import { tools } from "./tools";\nreturn 7', 7],
  ["setTimeout to back off", "set_timeout", "return await new Promise((go) => setTimeout(go, 1, 7))", 7],
  ["a Map and a Set as results", "collections", 'return [new Map([["a", 1]]), new Set([2])]', [{ a: 1 }, [2]]],
  ["a Map in JSON.stringify", "collections", 'return JSON.stringify(new Map([["a", 1]]))', '{"a":1}'],
];

describe.each(forgiven)("%s", (_, repair, source, value) => {
  test(`is repaired by ${repair}`, async () => {
    const sandbox = await shop();
    expect(await sandbox.check(source)).toEqual([]);
    const result = await sandbox.run(source);
    expect(valueOf(result)).toEqual(value);
    expect(result.repairs.map(({ name }) => name)).toContain(repair);
  });

  test("is not repaired once that is off", async () => {
    for (const repairs of [{ [repair]: false }, false]) {
      const result = await (await shop({ repairs })).run(source);
      expect(result.value).not.toEqual(value);
      expect(result.repairs.map(({ name }) => name)).not.toContain(repair);
    }
  });
});

/** The mistake, the script, the fault's code and line, and words of its message or hint. */
const refused: [string, string, string, number, RegExp][] = [
  ["a misspelt tool", "await tools.get_usr({ id: 7 })", "unknown_tool", 1, /did you mean tools\.get_user/],
  [
    "a wrong required argument",
    "await tools.get_user({ user_id: 7 })",
    "invalid_arguments",
    1,
    /user_id.*missing.* id/,
  ],
  ["a wrong optional argument", "await tools.get_user({ id: 7, limit: 1 })", "invalid_arguments", 1, /limit.*head/],
  ["a mistyped argument", "await tools.get_user({ id: [] })", "invalid_arguments", 1, /id/],
  ["require", 'const fs = require("fs")', "runtime", 1, /no file system.*codemode\.search/],
  ["import", 'import axios from "axios"', "runtime", 1, /no network/],
  ["await in a plain function", "const f = (id) => await tools.send({ id })", "syntax", 1, /Put async before/],
  ["an unclosed brace", "if (true) {\n  text(1)\n\n", "syntax", 2, /ends too early/],
  ["Python", "def main():\n  pass", "syntax", 1, /not Python/],
  ["broken TypeScript", "const n: number = 1;\nconst m: = 2", "syntax", 2, /unexpected/],
];

test.each(refused)("%s is refused before any call", async (_, source, code, line, words) => {
  const sandbox = await shop();
  const { fault, calls } = await sandbox.run(`await tools.send();\n${source}`);
  expect(fault).toMatchObject({ code, line: line + 1 });
  expect(`${fault.message} ${fault.hint}`).toMatch(words);
  expect(calls).toEqual([]);
});

/** The mistake, the script, the fault's line, and words of its message or hint. */
const explained: [string, string, number, RegExp][] = [
  ["a wrong field", lines(user, "return user.profile.name"), 2, /user\.profile is undefined.*keys id, name, address/],
  ["a wrong field, used later", lines(user, "const a = user.adress;", "a.city"), 3, /on line 2.*Did you mean address/],
  [
    "a wrong destructured field",
    "const { rows } = await tools.list_orders();\nrows.map(String)",
    2,
    /rows.*keys items/,
  ],
  ["an object taken for a list", lines(twoLists, "orders.map(String)"), 2, /orders\.map is not a function.*keys items/],
  ["a loop over an object", lines(twoLists, "for (const o of orders) text(o)"), 2, /orders is not a list.*keys items/],
  ["a spread of an object", lines(twoLists, "[...orders]"), 2, /orders is not a list/],
  ["a missing method", lines(orders, "orders.items.sortBy(1)"), 2, /orders\.items\.sortBy is not a function.*toSorted/],
  [
    "a missing method in a chain",
    lines(orders, "orders.items", "  .map(String)", "  .uniq()", "  .length"),
    4,
    /uniq is not/,
  ],
  ["a missing method after ?.", lines(orders, "orders.items?.[0].save()"), 2, /save is not a function/],
  ["a missing method of a literal", '"a".strip()', 1, /strip is not a function/],
  ["a missing static method", "Math.sum([1])", 1, /Math\.sum is not a function/],
  ["a constant that is changed", "const [n] = [1];\nn++", 2, /with let/],
  ["Promise.all without a list", "await Promise.all(tools.send(), tools.send())", 1, /one list/],
  ["a field called", lines(orders, "orders.items.length()"), 2, /leave out the parentheses/],
  ["a variable that hides a global", 'const text = "a";\ntext(text)', 2, /text is a variable of the script/],
  ["find with no match", lines(orders, "orders.items.find((o) => !o).total"), 2, /items\.find\(.*\) is undefined/],
  ["an index past the end", lines(orders, "orders.items[5].total"), 2, /array of 2/],
  ["a result parsed twice", lines(orders, "JSON.parse(orders)"), 2, /already parsed/],
  [
    "a list of promises used as data",
    "const us = [7].map((id) => tools.get_user({ id })); await us[0];\nus[0].name",
    2,
    /needs await/,
  ],
  ["fetch", '\nawait fetch("/")', 2, /fetch is not defined.*no network/],
  ["fs", 'fs.readFileSync("a")', 1, /no file system/],
  ["a listing of the tools", "Object.keys(tools)", 1, /codemode\.search/],
  ["a thrown string", '\n\nthrow "no"', 3, /threw no/],
  ["a computed misspelt argument", "const a = { id: 7, hed: 1 };\nawait tools.get_user(a)", 2, /hed.*head/],
  ["a computed misspelt tool", 'const name = "get_usr";\nawait tools[name]({ id: 7 })', 2, /get_user/],
  [
    "a fault inside a fence",
    "Try this:\n\n```ts\ntype A = {\n  a: 1\n};\nconst a: A = null;\na.a\n```",
    8,
    /a is null/,
  ],
  ["a failed call", "await Promise.all([\n  tools.send(),\n  tools.flaky(),\n])", 3, /429/],
];

test.each(explained)("%s is explained", async (_, source, line, words) => {
  const { fault } = await (await shop()).run(source);
  expect(`${fault.message} ${fault.hint}`).toMatch(words);
  expect(fault.line).toBe(line);
});

/** The mistake, the script, the warning's code, and words of its message or hint. */
const warned: [string, string, string, RegExp][] = [
  ["a promise in the result", "return [tools.crm.echo({})]", "missing_await", /promise.*await/],
  [
    "a printed promise",
    "const ps = [1].map((id) => tools.get_user({ id })); console.log(ps); await ps[0]",
    "missing_await",
    /promise/,
  ],
  ["a swallowed use of a promise", "const f = (p) => p.id; try { f(tools.send()) } catch {}", "missing_await", /await/],
  ["a call in flight at the end", 'tools.send(); return "saved"', "calls_in_flight", /tools\.send/],
  ["a failed call that nobody looked at", 'tools.flaky(); return "saved"', "unhandled_error", /429/],
  ["a failed function that nobody awaited", "(async () => null.a)(); return 1", "unhandled_error", /async function/],
  ["a function that nothing calls", "async function a(x) {}\nasync function b(x) {}", "never_called", /never calls/],
  ["a call written as JSON", '{"name": "send", "arguments": {}}', "never_called", /Write the call/],
  [
    "an object in a text",
    lines(user, "await tools.send({ to: `${user.address}` })"),
    "object_as_text",
    /JSON\.stringify/,
  ],
  [
    "a wrong destructured result",
    "const { data } = await tools.list_orders(); return data",
    "missing_field",
    /keys items/,
  ],
  ["the length of an object", lines(twoLists, "return orders.length === 0"), "missing_field", /keys items/],
  [
    "a fallback that hides a wrong field",
    lines(orders, "return (orders.rows || []).length"),
    "missing_field",
    /keys items/,
  ],
  ["the same after ?.", lines(orders, "return orders?.rows?.length ?? 0"), "missing_field", /keys items/],
  ["a misspelt field as the result", lines(user, "return user.nme"), "missing_field", /Did you mean name/],
  [
    "a misspelt destructured field",
    "const { nme } = await tools.get_user({ id: 7 }); return [nme]",
    "missing_field",
    /name/,
  ],
  ["a field that no item has", lines(orders, "return orders.items.map((o) => o.amount)"), "missing_field", /id, total/],
  [
    "a filter on such a field",
    lines(orders, 'return orders.items.filter((o) => o.state === "open")'),
    "missing_field",
    /state/,
  ],
  [
    "such a field as a parameter",
    lines(orders, "return orders.items.map(({ amount }) => amount)"),
    "missing_field",
    /amount/,
  ],
  [
    "a sum of such a field",
    lines(orders, "let n = 0; for (const o of orders.items) n += o.amount"),
    "missing_field",
    /amount/,
  ],
];

test.each(warned)("%s is not silent", async (_, source, code, words) => {
  const result = await (await shop()).run(source);
  expect(result.status).toBe("done");
  const warning = result.warnings.find((each) => each.code === code);
  expect(`${warning?.message} ${warning?.hint}`).toMatch(words);
  expect(result.report).toContain(warning.message);
});

test("console.log shows objects as JSON, with no return", async () => {
  const result = await (await shop()).run('console.log({ a: [1] }, "b", 2n); console.error("%s of %d", "x", 2)');
  expect(texts(result)).toEqual(['{"a":[1]} b 2', "x of 2"]);
});

test("work that follows a call in flight is finished, or else said to be lost", async () => {
  const source =
    "function go() { [1, 2].forEach(async (n) => { await tools.send({ n }); await tools.send({ n }) }) }\ngo()";
  const forgiving = await shop();
  await forgiving.run(source);
  expect(forgiving.sent).toHaveLength(4);

  const strict = await shop({ repairs: { calls_in_flight: false } });
  expect((await strict.run(source)).warnings).toMatchObject([{ code: "calls_in_flight", line: 1 }]);
  expect(strict.sent).toHaveLength(2);
});

test("the check gives every fault at once", async () => {
  const faults = await (await shop()).check("await tools.get_usr({ id: 7 });\nawait tools.get_user({})");
  expect(faults).toMatchObject([
    { code: "unknown_tool", line: 1 },
    { code: "invalid_arguments", line: 2 },
  ]);
});

const correct: [string, unknown][] = [
  ['return "```js\\n1\\n```"', "```js\n1\n```"],
  ["const tools = { nope: () => 1 }; return tools.nope()", 1],
  ["return ((tools) => tools.nope())({ nope: () => 1 })", 1],
  ["function get_usr() { return 1 } return get_usr()", 1],
  ['// tools.nope()\nreturn "tools.nope()"', "tools.nope()"],
  ["try { await tools.nope() } catch (e) { return e.code }", "unknown_tool"],
  ["return await tools.nope().catch((e) => e.code)", "unknown_tool"],
  ["const args = { id: 7 }; return (await tools.get_user({ ...args })).id", 7],
  ['return (await tools.get_user({ ["i" + "d"]: 7, head: undefined })).id', 7],
  ["return (await tools.get_user(...[{ id: 7 }])).id", 7],
  ["const { crm } = tools; const echo = crm.echo; return await echo({ a: 1 })", { a: 1 }],
  ['return typeof require === "function" ? require("fs") : typeof fetch', "undefined"],
  ["const p = tools.get_user({ id: 7 }); const q = tools.send(); await q; return (await p).id", 7],
  ["const ps = await [1].map(() => tools.flaky()); return (await Promise.allSettled(ps))[0].status", "rejected"],
  ["const ps = [tools.get_user({ id: 7 })]; for await (const u of ps) return u.id", 7],
  ["return await Promise.race([tools.send(), sleep(1e6)])", { ok: true }],
  ["return await Promise.race([tools.send(), new Promise((_, no) => setTimeout(no, 1e6))])", { ok: true }],
  ["clearTimeout(setTimeout(() => text(1), 1e6)); return 1", 1],
  [lines(orders, "return orders.items.map((o) => o.note)"), ["rush", null]],
  [lines(orders, "return orders.items.filter((o) => o.note === 'rush').length"), 1],
  [lines(user, "const { age = 3 } = user; return [user.nick ?? age, user.pet?.name]"), [3, null]],
  [lines(orders, "return (orders.rows ?? orders.items ?? []).length"), 2],
  [lines(orders, "if (orders.error) throw 1; return Object.keys(orders)"), ["items"]],
  [
    "return [{}, null, 1].map((x) => Object.prototype.toString.call(x))",
    ["[object Object]", "[object Null]", "[object Number]"],
  ],
  ["const a = 1, b = 2, c = 3; return a < b > c", false],
  ["const o = { n: 1, get() { return this.n } }\no.get()\no.n++\nreturn o.get()", 2],
  ["const o = null; return o?.a.b.c()", null],
  ["const ns = { C: class { #n = 2; n() { return this.#n } } }; return new ns.C().n()", 2],
  ["let a = {}, b; [a.x, b] = [1, 2]; ({ y: a.y } = { y: b }); delete a.x; return a", { y: 2 }],
  ["const f = () => { throw null }; try { f() } catch (e) { return e }", null],
  ['return JSON.stringify(new Set([1]), (_, v) => (v instanceof Set ? "set" : v))', '"set"'],
  ['"use strict"; return (function () { return this })() === undefined', true],
  ["#!/usr/bin/env node\nreturn 1 // the end", 1],
];

test.each(correct)("a correct script is neither refused, changed nor warned of: %s", async (source, value) => {
  const sandbox = await shop();
  expect(await sandbox.check(source)).toEqual([]);
  const result = await sandbox.run(source);
  expect(valueOf(result)).toEqual(value);
  expect(result.warnings).toEqual([]);
});
