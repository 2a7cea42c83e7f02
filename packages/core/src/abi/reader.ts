import { TercetError } from "../fault.js";
import { BlobHandle, setField, type Value, type ValueMap } from "../value.js";
import { blobExtension, maxDepth, maxWireDepth, utf16Extension } from "./kinds.js";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const wide = new DataView(new ArrayBuffer(8));
/** Up to this length, a loop is faster than a call of the decoder. */
const shortText = 12;

function malformed(reason: string): TercetError {
  return new TercetError("bad_message", `a message is not valid: ${reason}`);
}

class Reader {
  at = 0;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  value(depth: number): Value {
    const marker = this.bytes[this.at++];
    if (marker === undefined) throw malformed("it is cut short");
    if (marker < 0x80) return marker;
    if (marker < 0x90) return this.map(marker & 15, depth + 1);
    if (marker < 0xa0) return this.list(marker & 15, depth + 1);
    if (marker < 0xc0) return this.text(marker & 31);
    if (marker >= 0xe0) return marker - 0x100;
    if (marker === 0xc1) throw malformed("it holds the reserved byte c1");
    if (marker < 0xc4) return marker === 0xc0 ? null : marker === 0xc3;
    if (marker < 0xc7) return new Uint8Array(this.take(this.unsigned(1 << (marker - 0xc4))));
    if (marker < 0xca) return this.extension(this.unsigned(1 << (marker - 0xc7)), depth + 1);
    if (marker < 0xd4) return this.number(marker);
    if (marker < 0xd9) return this.extension(1 << (marker - 0xd4), depth + 1);
    if (marker < 0xdc) return this.text(this.unsigned(1 << (marker - 0xd9)));
    const size = this.unsigned(2 << (marker & 1));
    return marker < 0xde ? this.list(size, depth + 1) : this.map(size, depth + 1);
  }

  /** Gives where the skipped bytes start. */
  private skip(count: number): number {
    if ((this.at += count) > this.bytes.length) throw malformed("it is cut short");
    return this.at - count;
  }

  private take(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.at);
  }

  private unsigned(width: number): number {
    let value = 0;
    for (let at = this.skip(width); at < this.at; at++) value = value * 256 + this.bytes[at]!;
    return value;
  }

  private number(marker: number): number | bigint {
    if (marker >= 0xcc && marker < 0xcf) return this.unsigned(1 << (marker - 0xcc));
    if (marker >= 0xd0 && marker < 0xd3) {
      const spare = 32 - (8 << (marker - 0xd0));
      return (this.unsigned(1 << (marker - 0xd0)) << spare) >> spare;
    }
    wide.setUint32(0, this.unsigned(4));
    if (marker === 0xca) return wide.getFloat32(0);
    wide.setUint32(4, this.unsigned(4));
    if (marker === 0xcb) return wide.getFloat64(0);
    const whole = marker === 0xcf ? wide.getBigUint64(0) : wide.getBigInt64(0);
    return whole >= -(2n ** 53n) && whole <= 2n ** 53n ? Number(whole) : whole;
  }

  private text(size: number): string {
    const { bytes } = this;
    const start = this.skip(size);
    let text = "";
    if (size <= shortText)
      for (let at = start; at < this.at && bytes[at]! < 0x80; at++) text += String.fromCharCode(bytes[at]!);
    return text.length === size ? text : utf8.decode(bytes.subarray(start, this.at));
  }

  private extension(size: number, depth: number): Value {
    const type = this.unsigned(1);
    const payload = this.take(size);
    if (type === utf16Extension && size % 2 === 0) {
      let text = "";
      for (let i = 0; i < size; i += 2) text += String.fromCharCode(payload[i]! | (payload[i + 1]! << 8));
      return text;
    }
    if (type !== blobExtension) throw malformed(`extension ${type} is not allowed there`);
    checkDepth(depth);
    const fields = read(payload, depth);
    const [id, mediaType, bytes] = Array.isArray(fields) ? fields : [];
    if (typeof id === "string" && typeof mediaType === "string" && typeof bytes === "number") {
      return new BlobHandle(id, mediaType, bytes);
    }
    throw malformed("a blob handle lacks its id, media type or size");
  }

  private list(length: number, depth: number): Value[] {
    checkDepth(depth);
    const list: Value[] = [];
    for (let i = 0; i < length; i++) list.push(this.value(depth));
    return list;
  }

  private map(size: number, depth: number): ValueMap {
    checkDepth(depth);
    const map: ValueMap = {};
    for (let i = 0; i < size; i++) {
      const key = this.value(depth);
      if (typeof key !== "string") throw malformed("a key is not a string");
      setField(map, key, this.value(depth));
    }
    return map;
  }
}

function checkDepth(depth: number): void {
  if (depth > maxWireDepth) throw new TercetError("limit", `a value nests more than ${maxDepth} deep`);
}

/** The one value that `bytes` must be. `depth` levels count as enclosing it. */
export function read(bytes: Uint8Array, depth: number): Value {
  const reader = new Reader(bytes);
  const value = reader.value(depth);
  if (reader.at < bytes.length) throw malformed("bytes follow its end");
  return value;
}
