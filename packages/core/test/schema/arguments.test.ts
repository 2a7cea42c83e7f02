import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { checkArguments, finalArguments } from "../../src/schema/arguments.js";
import { valueChecker } from "../../src/schema/value-check.js";
import { BlobHandle } from "../../src/value.js";
import { boolean, integer, number, object, outcome, string, toolWith } from "./support.js";

const one = (schema: unknown) => object({ x: schema });
const draft = (name: string, schema: object) => ({ $schema: `http://json-schema.org/${name}/schema#`, ...schema });
const readFile = object({ path: string, head: integer, tail: integer }, { required: ["path"] });
const shape = {
  oneOf: [
    object({ kind: { const: "circle" }, size: number }, { required: ["kind", "size"] }),
    object({ kind: { const: "label" }, size: string, text: string }, { required: ["kind", "text"] }),
  ],
};
const eitherKey = object({ a: string, b: string }, { anyOf: [{ required: ["a"] }, { required: ["b"] }] });
const png = new BlobHandle("b1", "image/png", 3);

describe("a correct call passes as it is", () => {
  test.each<[string, unknown, object]>([
    ["no schema", undefined, { a: 1 }],
    ["no properties", object({}), { a: 1 }],
    ["extra keys allowed", object({ a: string }, { additionalProperties: true }), { A: 1 }],
    ["keys by pattern", object({ a: string }, { patternProperties: { "^x-": integer } }), { "x-b": 1 }],
    [
      "keys from allOf and $ref",
      { allOf: [{ $ref: "#/$defs/A" }, one(string)], $defs: { A: object({ a: string }) } },
      { a: "", x: "" },
    ],
    ["a union with a free branch", { anyOf: [one(string), { type: "object" }] }, { other: 1 }],
    ["keys from a condition", object({ a: string }, { if: { required: ["a"] }, else: one(string) }), { x: "" }],
    ["a key that is only required", object({ a: string }, { required: ["b"] }), { b: 1 }],
    ["a far key in a nested object", one(object({ name: string, line2: string })), { x: { colour: 1, line3: "" } }],
    ["a string that could be a number", one({ anyOf: [integer, string] }), { x: "7" }],
    ["nullable", one({ type: "string", enum: ["a"], nullable: true }), { x: null }],
    ["a long integer", one({ type: "integer", maximum: 2 ** 63 }), { x: 9007199254740993n }],
    [
      "a blob for a string",
      one({ type: "string", minLength: 99, pattern: "^a$", contentMediaType: "image/*" }),
      { x: png },
    ],
    ["a blob for a bare object", one({ type: "object" }), { x: png }],
    ["bytes for a blob", one({ "x-blob": true }), { x: new Uint8Array(2) }],
    ["a decimal multiple", one({ multipleOf: 0.01 }), { x: 19.99 }],
    ["branches that differ by format", one({ oneOf: [{ format: "date" }, { format: "time" }] }), { x: "2020-01-01" }],
    ["a property named like a method", object({ constructor: string, toString: string }), {}],
    ["a read-only property left out", object({ id: { readOnly: true } }, { required: ["id"] }), {}],
    ["a lookahead", one({ not: { pattern: "^(?=a)" } }), { x: "b" }],
    ["a space beyond ASCII", one({ pattern: "^[\\w\\s]+\\s$" }), { x: "a\u00a0b\u3000" }],
    ["a dangling reference", one({ $ref: "https://example.com/gone.json" }), { x: 1 }],
    ["a schema defined as itself", { allOf: [{ $ref: "#" }] }, { x: 1 }],
    ["malformed keywords", one({ type: "whatever", required: true, minimum: "1", pattern: "(", enum: [] }), { x: "a" }],
    [
      "draft 07 ignores a reference's neighbours",
      draft("draft-07", object({ y: string, x: { $ref: "#/properties/y", maxLength: 1 } })),
      { x: "ab" },
    ],
  ])("%s", async (_, schema, args) => {
    const result: any = await outcome(schema, args);
    expect(result).toEqual({ args, repairs: [] });
    expect(result.args).toBe(args);
  });
});

describe("repairs", () => {
  test.each<[string, unknown, object, object]>([
    ["coerce_argument", one(integer), { x: "7" }, { x: 7 }],
    ["coerce_argument", one(integer), { x: "9007199254740993" }, { x: 9007199254740993n }],
    ["coerce_argument", one(number), { x: "-1.50" }, { x: -1.5 }],
    ["coerce_argument", one({ items: boolean }), { x: ["true", "False"] }, { x: [true, false] }],
    ["coerce_argument", one(string), { x: 70 }, { x: "70" }],
    ["coerce_argument", one({ enum: [10, 20] }), { x: "10" }, { x: 10 }],
    ["coerce_argument", one({ anyOf: [integer, { type: "null" }] }), { x: "0" }, { x: 0 }],
    ["coerce_argument", shape, { kind: "circle", size: "2" }, { kind: "circle", size: 2 }],
    ["argument_case", object({ user_id: integer }), { userId: 1 }, { user_id: 1 }],
    [
      "argument_case",
      one({ items: object({ dryRun: boolean }, { additionalProperties: false }) }),
      { x: [{ "dry-run": true }] },
      { x: [{ dryRun: true }] },
    ],
    ["null_argument", readFile, { path: "a", head: null }, { path: "a" }],
  ])("%s %#", async (name, schema, args, repaired) => {
    expect(await outcome(schema, args)).toEqual({ args: repaired, repairs: [name] });
    expect(await outcome(schema, args, [name])).toBeTypeOf("string");
  });

  test("Scheme's lists become objects where only an object will do", async () => {
    const schema = object({ a: { type: "object" }, b: object({ n: integer }), c: { type: ["array", "object"] } });
    expect(await outcome(schema, { a: [], b: [["n", 1]], c: [] })).toEqual({
      args: { a: {}, b: { n: 1 }, c: [] },
      repairs: [],
    });
  });

  test("none is recorded for a call that fails anyway", async () => {
    const repair = vi.fn(() => true);
    expect(await checkArguments(toolWith(readFile), { head: "1" }, repair)).toMatchObject({
      fault: { code: "invalid_arguments" },
    });
    expect(repair).not.toHaveBeenCalled();
  });

  test.each([
    [integer, "007"],
    [integer, "7.5"],
    [integer, ""],
    [integer, "18446744073709551616"],
    [integer, true],
    [number, "0.12345678901234567890"],
    [string, 1.1],
    [boolean, 1],
  ])("%o takes no %o", async (schema, x) => {
    expect(await outcome(one(schema), { x })).toMatch(/^x must be/);
  });
});

describe("faults", () => {
  test.each<[unknown, object, string]>([
    [readFile, { path: "a", limit: 3 }, "unknown argument limit (did you mean head or tail?)"],
    [
      readFile,
      { paht: "a", head: "x" },
      'unknown argument paht (did you mean path?); head must be an integer, not "x"; missing argument path',
    ],
    [readFile, { path: null }, "path must be a string, not null"],
    [readFile, { path: "a", head: NaN }, "head must be an integer, not NaN"],
    [readFile, { path: "a", head: "y".repeat(999) }, `head must be an integer, not "${"y".repeat(40)}…"`],
    [readFile, { path: png, head: png }, "head must be an integer, not a blob of image/png"],
    [readFile, JSON.parse('{"path":"a","__proto__":1}'), "unknown argument __proto__ (did you mean head or tail?)"],
    [object({ user_id: integer }), { user_id: 1, userId: 2 }, "unknown argument userId"],
    [object({}, { additionalProperties: false }), { a: 1 }, "unknown argument a"],
    [
      one({ items: object({ name: string }, { additionalProperties: false }) }),
      { x: [{}, { nmae: "" }] },
      "unknown field x[1].nmae (did you mean name?)",
    ],
    [one({ enum: ["open", "closed"] }), { x: "opn" }, 'x must be "open" or "closed", not "opn" (did you mean "open"?)'],
    [one({ anyOf: [{ type: "integer", minimum: 1 }, { type: "null" }] }), { x: 0 }, "x must be at least 1, not 0"],
    [one({ anyOf: [string, { type: "null" }] }), { x: [] }, "x must be a string or null, not a list"],
    [one({ maximum: 5 }), { x: 2n ** 60n }, "x must be at most 5, not 1152921504606846976"],
    [one({ minItems: 1 }), { x: [] }, "x must have at least 1 item, not 0"],
    [
      one({ uniqueItems: true }),
      {
        x: [
          { a: 1, b: 2 },
          { b: 2, a: 1 },
        ],
      },
      "x must not hold the same item twice",
    ],
    [one({ multipleOf: 5 }), { x: 7 }, "x must be multiple of 5"],
    [
      one({ type: "string", contentMediaType: "audio/*" }),
      { x: png },
      "x must be a blob of audio/*, not a blob of image/png",
    ],
    [shape, { kind: "square" }, 'kind must be "circle" or "label", not "square"'],
    [shape, { kind: "label" }, "missing argument text"],
    [eitherKey, {}, "missing argument a or b"],
    [eitherKey, { a: "", zzz: 1 }, "unknown argument zzz (did you mean b?)"],
    [{ oneOf: eitherKey.anyOf }, { a: "", b: "" }, "the arguments must fit exactly one of the allowed forms"],
    [{ dependentRequired: { a: ["b"] } }, { a: 1 }, "missing argument b"],
    [{ allOf: [one(string)], unevaluatedProperties: integer }, { y: "a" }, "y must have another type or value here"],
    [object({ a: { $ref: "#/$defs/Gone" }, x: integer }), { a: 1, x: "a" }, 'x must be an integer, not "a"'],
    [draft("draft-04", one({ minimum: 1, exclusiveMinimum: true })), { x: 1 }, "x must be more than 1, not 1"],
    [draft("draft-07", one({ items: [string], additionalItems: false })), { x: ["a", 1] }, "x[1] is not allowed"],
    [one({ prefixItems: [string], items: integer }), { x: ["a", "b"] }, 'x[1] must be an integer, not "b"'],
    [one({ pattern: "^(a+)+$" }), { x: `${"a".repeat(5000)}!` }, `x must match /^(a+)+$/, not "${"a".repeat(40)}…"`],
  ])("%#: $2", async (schema, args, message) => {
    expect(await outcome(schema, args)).toBe(message);
  });

  test("stay short however much is wrong", async () => {
    const message = await outcome(one({ items: integer }), { x: Array(100_000).fill("a") });
    expect(message).toMatch(/^x\[0\] must be.{100,400}and more$/);
  });
});

test("branches that share a recursive definition do not take exponential time", async () => {
  const branch = (op: string) => object({ of: { $ref: "#" }, op: { const: op } }, { required: ["op"] });
  const nest = (op: string) =>
    Array(100)
      .fill(0)
      .reduce((of) => ({ of, op: "or" }), { op });
  const schema = { anyOf: [branch("and"), branch("or")] };
  expect(await outcome(schema, nest("or"))).toMatchObject({ repairs: [] });
  expect(await outcome(schema, nest("xor"))).toMatch(/op must be "and" or "or", not "xor"/);
});

test("what JSON cannot hold is checked at any depth, and under `not`", async () => {
  const long = 2n ** 60n;
  const fits = async (schema: object, value: unknown) => (await valueChecker(schema))(value).length === 0;
  expect(await fits({ items: { not: { maximum: 5 } } }, [long])).toBe(true);
  expect(await fits({ items: { not: integer } }, [long])).toBe(false);
  expect(await fits({ contains: { type: "number" } }, [NaN, Infinity])).toBe(false);
  expect(await fits({ uniqueItems: true }, [[long], [long]])).toBe(false);
  expect(await fits({ uniqueItems: true }, [[long], [long + 1n]])).toBe(true);
  expect(await fits({ const: { a: [2 ** 60] } }, { a: [long] })).toBe(true);
  expect(await fits({ pattern: "^x$", maxLength: 1, required: ["a"] }, long)).toBe(true);
  expect(await fits({ additionalProperties: false, minProperties: 9 }, png)).toBe(true);
});

test.each([
  [String.raw`^\p{Script=Greek}+$`, "αβ", "ab"],
  [String.raw`^[\p{Uppercase_Letter}\P{gc=Letter}]+$`, "É1", "é"],
])("the pattern %s is checked", async (pattern, fitting, other) => {
  const problemsOf = await valueChecker({ pattern });
  expect([problemsOf(fitting), problemsOf(other)]).toEqual([[], [expect.stringContaining("must match")]]);
});

test.each([
  "^(a+)+$",
  "(a|a)*$",
  String.raw`^(\p{L}+)+$`,
  String.raw`\b(a+)+$`,
  "^(?=(a+)+$)",
  String.raw`^(\u{61}+)+$`,
  "^(?<n>a+)+$",
  String.raw`^[\S](a*)*$`,
])("no key makes the pattern %s backtrack without end", async (pattern) => {
  const problemsOf = await valueChecker({ patternProperties: { [pattern]: true }, additionalProperties: false });
  const problems = problemsOf({ [`${"a".repeat(5000)}!`]: 1 });
  // Only the second pattern matches. The rest are refused, by a verdict or for want of one.
  expect(problems.length === 0).toBe(pattern === "(a|a)*$");
});

test("a chain of 5,000 definitions leaves its tool callable and checked", async () => {
  const $defs = Array.from({ length: 5000 }, (_, n) =>
    object({ next: { $ref: `#/$defs/${(n + 1) % 5000}` }, n: integer }),
  );
  const schema = { $ref: "#/$defs/0", $defs };
  expect(await outcome(schema, { next: { n: 1 } })).toMatchObject({ repairs: [] });
  expect(await outcome(schema, { next: { n: "a" } })).toBe('next.n must be an integer, not "a"');
});

test("an unfamiliar format prints nothing, and later checks are synchronous", async () => {
  const spies = (["log", "warn", "error"] as const).map((name) => vi.spyOn(console, name));
  await outcome(one({ type: "integer", format: "uint16", madeUp: 1 }), { x: 1 });
  expect(checkArguments(toolWith(one(integer)), { x: 1 }, () => true)).toEqual({ args: { x: 1 } });
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

describe("Standard Schemas", () => {
  const user = z.object({ user_id: z.number().int(), mail: z.email().optional(), when: z.date().optional() });

  test("get the same repairs and words", async () => {
    expect(await outcome(user, { userId: "7" })).toEqual({
      args: { user_id: 7 },
      repairs: ["argument_case", "coerce_argument"],
    });
    expect(await outcome(user, { mial: "" })).toBe(
      "unknown argument mial (did you mean mail?); missing argument user_id",
    );
    expect(await outcome(user, { user_id: 1, mail: "x" })).toBe("mail is refused: Invalid email address");
  });

  test("have the last word", async () => {
    expect(await outcome(z.object({ n: z.coerce.number() }), { n: " 7" })).toEqual({ args: { n: " 7" }, repairs: [] });
    const taken = z.object({ name: z.string().refine(async (name) => name !== "root", "taken") });
    expect(await outcome(taken, { name: "root" })).toBe("name is refused: taken");
    const throwing = { "~standard": { version: 1, vendor: "x", validate: () => JSON.parse("") } };
    expect(await outcome(throwing, {})).toMatch(/^the arguments are refused: .*JSON/);
  });
});

describe("finalArguments", () => {
  const blobs: any = { read: async () => new Uint8Array([0, 200, 255]) };

  test("makes base64 only where a string is wanted", async () => {
    const list = { items: object({ data: { anyOf: [string, { type: "null" }] } }) };
    const tool = toolWith(object({ list, bytes: string, file: { type: "string", format: "binary" }, any: {} }));
    const args = { list: [{ data: png }], bytes: new Uint8Array([9, 1]).subarray(1), file: png, any: png };
    expect(await finalArguments(tool, args, blobs)).toEqual({
      list: [{ data: "AMj/" }],
      bytes: "AQ==",
      file: png,
      any: png,
    });
    expect(args.list[0]?.data).toBe(png);
  });

  test("returns plain arguments at once", () => {
    const args = { path: "a" };
    expect(finalArguments(toolWith(readFile), args, blobs)).toBe(args);
  });

  test("gives a Standard Schema's output", async () => {
    const schema = z.object({
      data: z
        .base64()
        .length(4)
        .transform((text) => [text]),
      n: z.number().default(2),
    });
    expect(await outcome(schema, { data: png })).toMatchObject({ repairs: [] });
    expect(await finalArguments(toolWith(schema), { data: png }, blobs)).toEqual({ data: ["AMj/"], n: 2 });
  });

  test("refuses a blob too large for base64 before reading it", async () => {
    const huge = new BlobHandle("b2", "video/mp4", 2 ** 28 + 1);
    await expect(finalArguments(toolWith(readFile), { path: huge }, {} as any)).rejects.toMatchObject({
      code: "invalid_arguments",
    });
  });
});

test("valueChecker repairs nothing, and refuses a broken schema", async () => {
  const problemsOf = await valueChecker(readFile);
  expect(problemsOf({ path: "a", other: 1 })).toEqual([]);
  expect(problemsOf({ head: "1" })).toEqual(['value.head must be an integer, not "1"', "missing field value.path"]);
  await expect(valueChecker({ $ref: "#/gone" })).rejects.toThrow("#/gone leads nowhere");
});
