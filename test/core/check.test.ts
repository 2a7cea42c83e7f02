import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, readOnly, valueOf } from "../support/sandbox.js";

const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });
const echo = (inputSchema: object) => ({ inputSchema, outputSchema: true, execute: (args) => args });
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const repairs = (result) => result.repairs.map(({ name }) => name);

describe("what a model sends", () => {
  const count = { annotations: readOnly, execute: () => 3 };

  test.each([
    "<think>Perhaps\n```js\nreturn 1\n```\nNo.</think>\n```js\nreturn 2\n```",
    "<thinking>1?</thinking>return 2",
    "Perhaps\n```js\nreturn 1\n```\nNo.\n</think>\n\n```js\nreturn 2\n```",
    "[THINK]return 1[/THINK]\nreturn 2",
    "<think>a</think><think>b</think><response>return 2</response>",
    "<|channel|>analysis<|message|>1?<|end|><|start|>assistant<|channel|>final<|message|>return 2",
  ])("reasoning is set aside: %j", async (reply) => {
    const result = await (await open({})).run(reply);
    expect([valueOf(result), repairs(result)[0]]).toEqual([2, "reasoning"]);
  });

  test("reasoning keeps lines in place, is no script by itself, and may be quoted by one", async () => {
    const sandbox = await open({});
    expect((await sandbox.run("<think>\n\n</think>\nnull.x")).fault.line).toBe(4);
    expect((await sandbox.run("<think>\n```js\nreturn 1\n```")).fault.message).toMatch(/no script/);
    expect(valueOf(await sandbox.run("return `a</think>\nb`"))).toBe("a</think>\nb");
  });

  test.each([
    String.raw`// count them\nconst n = await tools.count();\nreturn n;`,
    String.raw`const n = await tools.count(); // it's three\nreturn n;`,
    String.raw`const text = \"a\\nb\";\nreturn text.length;`,
    String.raw`const text = "a\nb";\n\treturn text.length;`,
  ])("escaped line breaks are restored: %s", async (source) => {
    const result = await (await open({ count })).run(source);
    expect([valueOf(result), repairs(result)]).toEqual([3, ["escaped_newlines"]]);
  });

  test("a backslash and n that belongs to the script stays", async () => {
    const sandbox = await open({});
    expect(await sandbox.run(String.raw`return "a\nb".split(/\n/)`)).toMatchObject({ value: ["a", "b"], repairs: [] });
    expect((await sandbox.run(String.raw`// a\nreturn (`)).fault.hint).toMatch(/real line breaks/);
  });

  test.each(["ls -la src", "git status", "pwd", "ls -la", "```bash\ncat a.txt\n```"])(
    "%j is named as shell",
    async (source) => {
      expect((await (await open({ count })).run(source)).fault.hint).toMatch(/shell command/);
    },
  );

  test("a namespace is found without tools, whatever its name", async () => {
    const names = ["api", "fs", "http", "path", "process", "document", "os"];
    const sandbox = await open(Object.fromEntries(names.map((name) => [name, { count }])));
    for (const name of names) expect(valueOf(await sandbox.run(`return await ${name}.count({})`)), name).toBe(3);
  });
});

describe("arguments", () => {
  test("a result with one field stands for that field, and a record is told which field to pass", async () => {
    const sandbox = await open({ print: echo(object({ tag_id: { type: "integer" } })) });
    const result = await sandbox.run("const tag = { id: 7 }; return await tools.print({ tag_id: tag })");
    expect([valueOf(result), repairs(result)]).toEqual([{ tag_id: 7 }, ["wrapped_argument"]]);
    const record = await sandbox.run("const tag = { id: 7, size: 1 }; return await tools.print({ tag_id: tag })");
    expect(record.fault.message).toBe("tools.print: tag_id must be an integer, not an object (pass its field id)");
    expect((await sandbox.run("await tools.print({ tag_id: { size: 1 } })")).fault.code).toBe("invalid_arguments");
  });

  test("a nested key that the schema allows goes through, with a warning if it looks like a slip", async () => {
    const address = object({ state: { type: "string" } });
    const sandbox = await open({
      save: echo(object({ address })),
      strict: echo(object({ address: { ...address, additionalProperties: false } })),
    });
    const slip = await sandbox.run('return await tools.save({ address: { stat: "moved" } })');
    expect([valueOf(slip), codes(slip)]).toEqual([{ address: { stat: "moved" } }, ["unknown_argument"]]);
    expect(codes(await sandbox.run("await tools.save({ address: { floor: 1 } })"))).toEqual([]);
    expect((await sandbox.run("await tools.strict({ address: { stat: 1 } })")).fault.code).toBe("invalid_arguments");
  });

  test.each([
    ["^(?!admin)(?=.*\\d)[a-z\\d]+$", '"user1"', "done", []],
    ["^(?!admin)(?=.*\\d)[a-z\\d]+$", '"admin1"', "failed", []],
    ["^(?!admin)(?=.*\\d)[a-z\\d]+$", '"user"', "failed", []],
    ["^(?!a)b|c", '"ac"', "done", ["weak_validation"]],
    ["^(a)\\1$", '"ab"', "done", ["weak_validation"]],
    ["^(a)\\1$", "undefined", "done", []],
    ["^a+$", '"a".repeat(100001)', "done", ["weak_validation"]],
  ])("the pattern %s on %s is checked, or draws a warning", async (pattern, text, status, warnings) => {
    const sandbox = await open({ save: echo(object({ text: { type: "string", pattern } })) });
    const result = await sandbox.run(`await tools.save({ text: ${text} }); return 1`);
    expect([result.status, codes(result)]).toEqual([status, warnings]);
  });

  test("a key pattern that cannot be read draws a warning", async () => {
    const sandbox = await open({ save: echo({ patternProperties: { "^(a)\\1$": { type: "integer" } } }) });
    expect(codes(await sandbox.run('await tools.save({ aa: "x" })'))).toEqual(["weak_validation"]);
  });

  test("a library's pattern that backtracks without end refuses the call", async () => {
    const sandbox = await open({ save: echo(z.object({ text: z.string().regex(/^(\w+\s?)*$/i) })) });
    const save = (end: string) => sandbox.run(`return await tools.save({ text: "A".repeat(200) + "${end}" })`);
    expect((await save("!")).fault.message).toMatch(/took too long/);
    expect((await save("b")).status).toBe("done");
  });

  test.each([
    runInNewContext("async () => ({ issues: [{ message: 'no' }] })"),
    runInNewContext("async () => { throw new Error('no') }"),
    // oxlint-disable-next-line unicorn/no-thenable
    () => ({ then: (resolve) => resolve({ issues: [{ message: "no" }] }) }),
  ])("a validator refuses through any kind of promise", async (validate) => {
    const sandbox = await open({ save: echo({ "~standard": { version: 1, vendor: "own", validate } }) });
    expect((await sandbox.run("await tools.save({ x: 1 })")).fault.message).toMatch(/refused: no/);
  });
});
