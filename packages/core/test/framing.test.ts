import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode } from "../src/abi/codec.js";
import { formatVersion } from "../src/journal/entries.js";
import { RecordWriter } from "../src/journal/record-writer.js";
import { BlobHandle } from "../src/value.js";

const seeded = { seed: 7, numRuns: 60 };
const bytes = fc.uint8Array({ maxLength: 3_000, size: "max" });
const edges = [0, 127, 128, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1, 2 ** 53, -1, 0.5, "", "a".repeat(31), "a".repeat(32)];
const odd = ["\u0141", "é", "\ud801", "\uFEFFa", 2n ** 63n, undefined, new BlobHandle("b", "a/b", 1)];
const item = fc.oneof(fc.constantFrom(...edges, ...odd), fc.maxSafeNat(), fc.string(), fc.jsonValue(), bytes);

test("a record reads back as if the codec had written all of it", () => {
  const entry = fc.array(fc.oneof(item, fc.array(item, { maxLength: 20, size: "max" })), { maxLength: 8 });
  const same = (entries) => {
    const writer = new RecordWriter();
    for (const each of entries) writer.add(each);
    // JSON has no -0, which the two write differently.
    const plain = (value) => JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}n` : part));
    expect(plain(decode(writer.finish()))).toBe(plain(decode(encode([formatVersion, ...entries]))));
  };
  fc.assert(fc.property(fc.array(entry, { maxLength: 4 }), same), seeded);
});
