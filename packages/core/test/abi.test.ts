import { readFileSync } from "node:fs";
import fc from "fast-check";
import { Packr } from "msgpackr";
import { describe, expect, test } from "vitest";
import { decode, encode } from "../src/abi/codec.js";
import {
  outcomeBytes,
  prepareMessage,
  readEmitted,
  readPrepared,
  readStep,
  settleMessage,
  startMessage,
} from "../src/abi/messages.js";
import { toJson } from "../src/json.js";
import { BlobHandle } from "../src/value.js";

const vectors = JSON.parse(readFileSync(new URL("vectors.json", import.meta.url), "utf8"));
const bytes = (text) => Uint8Array.from(Buffer.from(text, "hex"));
const hex = (data) => Buffer.from(data).toString("hex");
const blob = new BlobHandle("b1", "image/png", 3);
const time = 1_800_000_000_000;

describe("golden vectors", () => {
  const values = {
    null: null,
    true: true,
    "7": 7,
    "-129": -129,
    "2^40": 2 ** 40,
    "2^53 + 1": 2n ** 53n + 1n,
    "2^64 - 1": 2n ** 64n - 1n,
    "-2^63": -(2n ** 63n),
    "0.5": 0.5,
    "a string with NUL and é": "p\0é",
    "a string with an unpaired surrogate": "p\ud801",
    bytes: new Uint8Array([0, 200, 255]),
    "a list": [1, "a"],
    "a map": { b: 1, a: null },
    "a map with an unpaired surrogate as its key": { "\ud801": 1 },
    "a blob handle": blob,
  };
  test.each(vectors.values)("$name", (vector) => {
    expect(hex(encode(values[vector.name]))).toBe(vector.hex);
    expect(decode(bytes(vector.hex))).toStrictEqual(values[vector.name]);
  });

  const sent = {
    prepare: prepareMessage("1+1", ["*"]),
    start: startMessage({ code: "1+1", seed: 7, time, roots: ["tools"], globals: { input: null }, stored: { k: 2 } }),
    settle: settleMessage(time, [
      { guestId: 1, outcome: outcomeBytes(true, 5) },
      { guestId: 2, outcome: outcomeBytes(false, { code: "denied", message: "no" }) },
    ]),
  };
  test.each(vectors.hostToGuest)("$name", (vector) => expect(hex(sent[vector.name])).toBe(vector.hex));

  const steps = {
    waiting: { state: "waiting", calls: [{ id: 1, path: ["tools", "get"], args: [{ id: 7 }], named: null, line: 3 }] },
    done: { state: "done", calls: [], value: 2 },
    failed: { state: "failed", calls: [], fault: { code: "runtime", message: "no", line: 3 } },
  };
  test.each(vectors.steps)("$name", (vector) => expect(readStep(bytes(vector.hex))).toEqual(steps[vector.name]));

  const emitted = {
    text: { kind: "text", text: "hi" },
    show: { kind: "show", as: "image", value: blob, line: 2 },
    store: { kind: "store", key: "k", value: 1 },
    delete: { kind: "store", key: "k", value: undefined },
    warning: { kind: "warning", fault: { code: "x", message: "y" } },
    repair: { kind: "repair", name: "x", line: 4 },
  };
  test.each(vectors.emitted)("$name", (vector) => expect(readEmitted(bytes(vector.hex))).toEqual(emitted[vector.name]));

  test("prepared", () => {
    expect(readPrepared(bytes(vectors.prepared[0].hex)).sites).toEqual([
      { path: ["f"], args: [{ kind: "value", value: 1 }], named: null, line: 1, guarded: false },
    ]);
  });
});

describe("values", () => {
  const unit = fc.oneof(
    fc.constantFrom("\0", "\ud801", "\udc00", "\ufeff", "😀", "a"),
    fc.string({ unit: "grapheme", maxLength: 1 }),
  );
  const text = fc.oneof(fc.string({ unit }), fc.string({ unit, minLength: 70, maxLength: 90 }));
  const key = fc.oneof(text, fc.constantFrom("__proto__", "constructor", "toJSON", "hasOwnProperty"));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: "small" },
      fc.constant(null),
      fc.boolean(),
      text,
      fc.maxSafeInteger(),
      fc.double().filter((n) => !Object.is(n, -0)),
      fc.bigInt(2n ** 53n + 1n, 2n ** 64n - 1n),
      fc.bigInt(-(2n ** 63n), -(2n ** 53n) - 1n),
      fc.uint8Array(),
      fc.constant(blob),
      fc.array(tie("value")),
      fc.array(fc.tuple(key, tie("value"))).map(Object.fromEntries),
    ),
  }));

  test("any value comes back as it went", () => {
    fc.assert(
      fc.property(value, (sent) => void expect(toJson(decode(encode(sent)))).toBe(toJson(sent))),
      { seed: 1, numRuns: 1500 },
    );
  });

  test("another implementation reads what we write, and we read what it writes", () => {
    const other = new Packr({ useRecords: false, int64AsType: "auto", variableMapSize: true });
    const sized = fc.constantFrom(15, 16, 31, 32, 64, 65, 255, 256, 65_535, 65_536).chain((length) => {
      const [list, text] = [Array.from({ length }, (_, i) => -i), "a".repeat(length - 1)];
      return fc.constantFrom(list, { ...list }, `${text}a`, `${text}é`, `世${text}`, new Uint8Array(length));
    });
    const edge = fc.tuple(fc.nat(52), fc.constantFrom(1, -1), fc.nat(2)).map(([n, sign, by]) => sign * 2 ** n + by - 1);
    const same = (sent) => {
      expect(toJson(other.unpack(Buffer.from(encode(sent))))).toBe(toJson(sent));
      expect(toJson(decode(other.pack(sent)))).toBe(toJson(sent));
    };
    fc.assert(fc.property(fc.oneof(fc.jsonValue({ stringUnit: "grapheme" }), sized, edge), same), {
      seed: 4,
      numRuns: 200,
    });
  });

  test("a value's toJSON may itself encode", () => {
    expect(decode(encode(["a", { toJSON: () => decode(encode([1])) }, "b"]))).toEqual(["a", [1], "b"]);
  });

  test("a whole number is never a float", () => {
    fc.assert(
      fc.property(fc.maxSafeInteger(), (n) => encode(n)[0] !== 0xcb),
      { seed: 2 },
    );
  });

  test("a long string keeps a leading U+FEFF, as a value and as a key", () => {
    const long = `\ufeff${"é".repeat(100)}`;
    expect(decode(encode({ [long]: long }))).toEqual({ [long]: long });
  });

  test("__proto__ stays a key", () => {
    const map = decode(encode(JSON.parse('{"__proto__":{"admin":true}}')));
    expect(Object.keys(map)).toEqual(["__proto__"]);
    expect(map.admin).toBeUndefined();
  });

  test("host values take the form that JSON would give them", () => {
    const sent = { when: new Date(0), gone: undefined, set: new Set([1]), map: new Map([["a", 1]]), list: [undefined] };
    expect(decode(encode(sent))).toStrictEqual({
      when: "1970-01-01T00:00:00.000Z",
      set: [1],
      map: { a: 1 },
      list: [null],
    });
  });

  const cycle = {};
  cycle.self = cycle;
  test.each([[2n ** 64n], [-(2n ** 63n) - 1n], [cycle], [[Symbol("s")]], [[Promise.resolve()]]])(
    "what cannot travel is an error: %#",
    (bad) => {
      expect(() => encode(bad)).toThrow(expect.objectContaining({ code: "bad_value" }));
    },
  );
});

describe("untrusted bytes", () => {
  test.each([
    ["a list that claims four billion items", "ddffffffff"],
    ["a string that runs past the end", "dbffffffff61"],
    ["bytes after the end", "c0c0"],
    ["the reserved byte", "c1"],
    ["msgpackr's record extension", "d4724091a16101"],
    ["a timestamp", "d6ff00000000"],
    ["a key that is not a string", "810101"],
    ["a handle without its fields", "d44890"],
    ["nothing", ""],
  ])("%s is refused", (_, text) => {
    expect(() => decode(bytes(text))).toThrow(expect.objectContaining({ code: "bad_message" }));
  });

  test("depth is refused before it is decoded", () => {
    expect(() => decode(bytes(`${"91".repeat(100_000)}c0`))).toThrow(expect.objectContaining({ code: "limit" }));
  });

  test("so are handles inside handles", () => {
    const nested = Array.from(
      { length: 10_000 },
      (_, i) => `c9${(6 * (9_999 - i) + 1).toString(16).padStart(8, "0")}48`,
    );
    expect(() => decode(bytes(`${nested.join("")}c0`))).toThrow(expect.objectContaining({ code: "limit" }));
  });

  test("damage gives a value or a coded error", () => {
    const whole = encode([{ a: [1, 2.5, "xyz", blob], "\ud801": new Uint8Array(3) }, 2n ** 60n]);
    fc.assert(
      fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
        try {
          return decode(Uint8Array.from(whole).fill(byte, at, at + 1)) !== undefined;
        } catch (error) {
          return error.code === "bad_message";
        }
      }),
      { seed: 3, numRuns: 3000 },
    );
  });
});
