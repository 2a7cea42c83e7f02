// The host's one msgpack codec. A general library would need a pass before it in each direction, for the depth limit,
// unpaired surrogates, `__proto__` and U+FEFF; the benchmark's cases `rows` and `sequential` pay for that.
import { allocate, type Value } from "../value.js";
import { maxDepth, maxWireDepth } from "./kinds.js";
import { read } from "./reader.js";
import { type Replacer, Writer } from "./writer.js";

export type { Replacer };

const scratchBytes = 1 << 16;
/** Absent while it is in use, since a `toJSON` may encode too. */
let spare: Writer | undefined;

/** Gives what `write` writes. */
export function written(write: (out: Writer) => void): Uint8Array {
  const out = spare ?? new Writer(scratchBytes);
  spare = undefined;
  write(out);
  const result = out.bytes.subarray(0, out.length);
  if (out.bytes.length > scratchBytes) return result;
  const copy = allocate(result.length);
  copy.set(result);
  out.length = 0;
  spare = out;
  return copy;
}

/**
 * Writes a value as the ABI's msgpack. As in JSON, `toJSON` is honoured, and `undefined` is left out of a map and is
 * null elsewhere. A `Map` is a map and a `Set` a list. What the ABI cannot hold fails with the code `bad_value`.
 */
export function encode(value: unknown): Uint8Array {
  return written((out) => out.value(value, 0));
}

/** `encode` for a list whose items are held to the depth limit, and whose maps pass through `replace`. */
export function encodeItems(items: unknown[], replace?: Replacer): Uint8Array {
  return written((out) => out.value(items, maxWireDepth - maxDepth - 1, replace));
}

/** Reads untrusted bytes. The result shares no memory with them. */
export function decode(bytes: Uint8Array): Value {
  return read(bytes, 0);
}
