import { builtInRuntimes } from "@tercet/languages";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { open, readOnly, valueOf } from "../support/sandbox.js";

const hex = (character, width) => character.codePointAt(0).toString(16).padStart(width, "0");
const quoted = (escape) => (text) => `"${Array.from(text, (c) => (/\w/.test(c) ? c : escape(c))).join("")}"`;
const float = (value) => value.toExponential();

/** How each language writes a value, and a script that compares a tool's result with one. */
const syntax = {
  js: {
    constants: ["null", "true", "false"],
    bigint: (value) => `${value}n`,
    string: quoted((c) => `\\u{${hex(c, 1)}}`),
    bytes: (value) => `Uint8Array.of(${value})`,
    list: (items) => `[${items}]`,
    map: (pairs) => `({${pairs.map(([key, value]) => `[${key}]: ${value}`)}})`,
    compare: (literal) => `const same = (a, b) => typeof a !== "object" || a === null ? Object.is(a, b)
      : Object.getPrototypeOf(a) === Object.getPrototypeOf(b) && Object.keys(a).length === Object.keys(b).length
        && Object.keys(a).every((key, index) => key === Object.keys(b)[index] && same(a[key], b[key]));
      return same(await tools.give(), ${literal});`,
  },
  starlark: {
    constants: ["None", "True", "False"],
    bigint: String,
    string: quoted((c) => `\\U${hex(c, 8)}`),
    bytes: (value) => `bytes([${value}])`,
    list: (items) => `[${items}]`,
    map: (pairs) => `{${pairs.map((pair) => pair.join(": "))}}`,
    compare: (literal) => `repr(tools.give()) == repr(${literal})`,
  },
  scheme: {
    constants: ["null", "#t", "#f"],
    bigint: String,
    string: quoted((c) => `\\x${hex(c, 1)};`),
    bytes: (value) => `(bytevector ${value.join(" ")})`,
    list: (items) => `(list ${items.join(" ")})`,
    map: (pairs) => `(table ${pairs.flat().join(" ")})`,
    compare: (literal) => `(equal? (tools.give) ${literal})`,
  },
};

syntax.python = syntax.starlark;

function literalOf(value, forms) {
  const inner = (item) => literalOf(item, forms);
  if (value === null || typeof value === "boolean") return forms.constants[[null, true, false].indexOf(value)];
  if (typeof value === "number") return Number.isSafeInteger(value) ? String(value) : float(value);
  if (typeof value !== "object") return forms[typeof value](value);
  if (value instanceof Uint8Array) return forms.bytes(value);
  if (Array.isArray(value)) return forms.list(value.map(inner));
  return forms.map(Object.entries(value).map((pair) => pair.map(inner)));
}

const strings = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ minLength: 30, maxLength: 300 }),
  fc.constantFrom("__proto__", "\uFEFFmark", "p\0q", "7"),
);
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    fc.oneof(fc.integer({ min: -300, max: 300 }), fc.integer(), fc.maxSafeInteger()),
    fc.bigInt(-(2n ** 63n) + 1n, 2n ** 63n - 1n).filter((n) => n > 2n ** 53n || n < -(2n ** 53n)),
    fc.double({ noNaN: true, noDefaultInfinity: true }).filter((n) => !Number.isInteger(n) || Math.abs(n) > 2 ** 64),
    strings,
    fc.uint8Array({ maxLength: 40 }),
    fc.array(tie("value"), { maxLength: 17 }),
    fc.dictionary(strings, tie("value"), { maxKeys: 17, noNullPrototype: true }),
  ),
}));
const settings = { seed: 3, numRuns: 200 };

// An echo would hide a fault that both directions share, so each is held to the language's own literals.
describe.each(builtInRuntimes())("$language", (runtime) => {
  const forms = syntax[runtime.language];

  test("any value leaves the guest as it was written", async () => {
    const sandbox = await open({}, { runtime });
    const leaves = async (value) => {
      expect(valueOf(await sandbox.run(literalOf([value], forms)))).toEqual([value]);
    };
    await fc.assert(fc.asyncProperty(values, leaves), settings);
  });

  test("any value enters the guest as it would be written, and no other does", async () => {
    let given;
    const give = { annotations: readOnly, outputSchema: true, execute: () => [given] };
    const sandbox = await open({ give }, { runtime });
    const enters = async (value) => {
      const script = forms.compare(literalOf([value], forms));
      given = value;
      expect(valueOf(await sandbox.run(script))).toBe(true);
      given = value === "other" ? "" : "other";
      expect(valueOf(await sandbox.run(script))).toBe(false);
    };
    await fc.assert(fc.asyncProperty(values, enters), settings);
  });

  test.each(["p\ud801q", { "k\udc00": 1 }, 2n ** 64n - 1n])(
    "%o arrives whole or fails, and never as a neighbour",
    async (value) => {
      const give = { annotations: readOnly, outputSchema: true, execute: () => value };
      const result = await (
        await open({ give }, { runtime })
      ).run(runtime.language === "scheme" ? "(tools.give)" : "tools.give()");
      if (runtime.language === "js" || result.status === "done") expect(valueOf(result)).toEqual(value);
      else expect(result.fault.message).toMatch(/surrogate|integer/);
    },
  );
});
