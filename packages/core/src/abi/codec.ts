// The host's one msgpack codec. A general library would need a pass before it in each direction, for the depth limit,
// unpaired surrogates, `__proto__` and U+FEFF; the benchmark's cases `rows` and `sequential` pay for that.
import { copyBytes, type Value } from "../value.js";
import { read } from "./reader.js";
import { type Replacer, Writer } from "./writer.js";

export type { Replacer };

const scratchBytes = 1 << 16;
/** Absent while it is in use, since a `toJSON` may encode too. */
let spare: Writer | undefined;

/** An empty writer, for one message. */
export function beginMessage(): Writer {
  const out = spare ?? new Writer(scratchBytes);
  spare = undefined;
  return out;
}

export function endMessage(out: Writer): Uint8Array {
  const { bytes, length } = out;
  if (bytes.length > scratchBytes) return bytes.subarray(0, length);
  out.length = 0;
  spare = out;
  return copyBytes(bytes, 0, length);
}

/**
 * Writes a value as the ABI's msgpack. As in JSON, `toJSON` is honoured, and `undefined` is left out of a map and is
 * null elsewhere. A `Map` is a map and a `Set` a list. What the ABI cannot hold fails with the code `bad_value`.
 */
export function encode(value: unknown): Uint8Array {
  const out = beginMessage();
  out.value(value, 0);
  return endMessage(out);
}

/** Reads untrusted bytes. The result shares no memory with them. */
export function decode(bytes: Uint8Array): Value {
  return read(bytes, 0);
}
