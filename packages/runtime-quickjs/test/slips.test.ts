import { expect, test } from "vitest";
import { shop, valueOf } from "./support.js";

test.each([
  "const { crm } = tools;\nawait tools.send({});\nawait crm.ecco({})",
  "const t = tools, c = t.crm;\nawait tools.send({});\nawait c.ecco({})",
  "const { crm: { ecco: e } } = tools;\nawait tools.send({});\nawait e({})",
  'const get = tools.get_user;\nawait tools.send({});\nawait get({ id: "x" })',
  "await tools.send({});\n\nawait tools.send({ kilos })",
])("refused before any call: %j", async (source) => {
  const sandbox = await shop();
  expect([(await sandbox.run(source)).fault.line, sandbox.sent]).toEqual([3, []]);
});

test.each([
  ["const { get_user } = tools; return get_user({ id: 7 }).name", "Ada"],
  ["let n = 0; { await using a = { [Symbol.asyncDispose]: async () => n++ }; } return n", 1],
  ["let t = tools.crm; t = { ecco: () => 1 }; return t.ecco()", 1],
  ["const maybe = tools.nope; if (false) nope; try { nope } catch {} return typeof nope", "undefined"],
  ["return [1, 2].map((id) => await tools.get_user({ id })).map(({ id }) => id)", [1, 2]],
  ["return await Promise.all([1].map((id) => (await tools.get_user({ id })).id))", [1]],
  ["return [1, 2].filter(function (id) { return (await tools.get_user({ id })).id > 1 })", [2]],
  [
    "return await tools.crm.echo({ ids: [9007199254740993, -9007199254740993] })",
    { ids: [9007199254740993n, -9007199254740993n] },
  ],
])("%s", async (source, value) => {
  const result = await (await shop()).run(source);
  expect([valueOf(result), result.warnings]).toEqual([value, []]);
});

test.each([
  ["const id = 9007199254740993; return id", "rounded_number"],
  ["return String(12345678901234567890123)", "rounded_number"],
])("%s draws a warning", async (source, code) => {
  expect((await (await shop()).run(source)).warnings).toContainEqual(expect.objectContaining({ code, line: 1 }));
});

test.each(["echo ${HOME}", "echo ${DIR:-out}", "see `main` here", "echo ${#list[@]}"])(
  "%s in a template",
  async (text) => {
    expect((await (await shop()).run(`await tools.send({ cmd: \`${text}\` })`)).fault.hint).toMatch(/backslash/);
  },
);
