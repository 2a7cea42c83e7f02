import { TercetError } from "../fault.js";
import { BlobHandle, isMap, type ValueMap } from "../value.js";
import { blobExtension, maxDepth, maxWireDepth, utf16Extension } from "./kinds.js";

/** Sees each map and each handle on its way out, and may give another map in a map's place. */
export interface Replacer {
  map(map: ValueMap): ValueMap;
  blob(blob: BlobHandle): void;
}

const utf8 = new TextEncoder();
const wide = new DataView(new ArrayBuffer(8));
/** Up to this length, a loop is faster than a call of the encoder. */
const shortText = 64;

function unsendable(what: string): TercetError {
  return new TercetError("bad_value", `${what} cannot be passed to a script`);
}

/** What JSON, or failing that common sense, would make of an object that is neither a list nor a plain map. */
function plainForm(value: object): unknown {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Promise) throw unsendable("a promise inside a value");
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON();
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value as Iterable<unknown>);
  if (Symbol.asyncIterator in value) throw unsendable("a stream that is not put in a blob");
  if ("arrayBuffer" in value && typeof value.arrayBuffer === "function")
    throw unsendable("a Response or Blob whose body was not read");
  return { ...value };
}

/** Writes the ABI's msgpack to `bytes`, which grows as needed. */
export class Writer {
  bytes: Uint8Array;
  length = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  /** `depth` is the number of levels that count as enclosing the value. */
  value(value: unknown, depth: number, replace?: Replacer): void {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number") return this.number(value);
    if (value === null || value === undefined) return this.byte(0xc0);
    if (typeof value === "boolean") return this.byte(value ? 0xc3 : 0xc2);
    if (typeof value === "bigint") return this.integer(value);
    if (typeof value !== "object") throw unsendable(`a ${typeof value}`);
    if (depth >= maxWireDepth) throw unsendable(`a value that refers to itself, or nests more than ${maxDepth} deep,`);
    if (Array.isArray(value)) {
      const { length } = value;
      this.list(length);
      for (let i = 0; i < length; i++) this.value(value[i], depth + 1, replace);
    } else if (value instanceof Uint8Array) {
      this.sized(0xc4, 0xc5, value.length);
      this.raw(value);
    } else if (isMap(value) && typeof value["toJSON"] !== "function") {
      this.map(replace?.map(value) ?? value, depth + 1, replace);
    } else if (value instanceof BlobHandle) {
      replace?.blob(value);
      const fields = new Writer(64);
      fields.value([value.id, value.mediaType, value.size], 0);
      this.extension(blobExtension, fields.bytes.subarray(0, fields.length));
    } else {
      this.value(plainForm(value), depth + 1, replace);
    }
  }

  /** `length` values must follow. */
  list(length: number): void {
    if (length < 16) this.byte(0x90 | length);
    else this.sized(0, 0xdc, length);
  }

  /** Appends bytes as they are. */
  raw(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** A marker, then the low `width` bytes of `number`, the highest first. */
  head(marker: number, number: number, width: number): void {
    this.reserve(5);
    const { bytes, length } = this;
    bytes[length] = marker;
    for (let at = length + width; at > length; at--, number >>= 8) bytes[at] = number;
    this.length = length + 1 + width;
  }

  private byte(byte: number): void {
    if (this.length === this.bytes.length) this.grow(1);
    this.bytes[this.length++] = byte;
  }

  private reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(count);
  }

  private grow(count: number): void {
    const grown = new Uint8Array(2 * this.length + count + 1024);
    grown.set(this.bytes.subarray(0, this.length));
    this.bytes = grown;
  }

  /** The shortest form that holds `size`. The 32-bit marker follows the 16-bit one; 0 stands for no 8-bit form. */
  private sized(marker8: number, marker16: number, size: number): void {
    if (size < 0x100 && marker8 !== 0) this.head(marker8, size, 1);
    else if (size < 0x10000) this.head(marker16, size, 2);
    else this.head(marker16 + 1, size, 4);
  }

  private number(value: number): void {
    if (value >>> 0 === value) return value < 0x80 ? this.byte(value) : this.sized(0xcc, 0xcd, value);
    if ((value | 0) === value) {
      const width = value >= -0x80 ? 1 : value >= -0x8000 ? 2 : 4;
      return value >= -32 ? this.byte(value) : this.head(0xd0 + (width >> 1), value, width);
    }
    if (Number.isSafeInteger(value)) return this.twoWords(0xd3, Math.floor(value / 2 ** 32), value);
    wide.setFloat64(0, value);
    this.twoWords(0xcb, wide.getInt32(0), wide.getInt32(4));
  }

  private integer(value: bigint): void {
    if (value < -(2n ** 63n) || value >= 2n ** 64n) throw unsendable(`the integer ${value}, which needs over 64 bits,`);
    this.twoWords(value < 2n ** 63n ? 0xd3 : 0xcf, Number(value >> 32n), Number(value & 0xffffffffn));
  }

  private twoWords(marker: number, high: number, low: number): void {
    this.head(marker, high, 4);
    this.head(low >> 24, low, 3);
  }

  private textHead(size: number): void {
    if (size < 32) this.byte(0xa0 | size);
    else this.sized(0xd9, 0xda, size);
  }

  /** Most text is ASCII, and so has as many bytes as code units. */
  private text(text: string): void {
    const start = this.length;
    const size = text.length;
    this.reserve(size + 5);
    this.textHead(size);
    const { bytes, length } = this;
    let done = 0;
    if (size > shortText) done = utf8.encodeInto(text, bytes.subarray(length, length + size)).read;
    else for (let unit; done < size && (unit = text.charCodeAt(done)) < 0x80; done++) bytes[length + done] = unit;
    this.length = done === size ? length + size : start;
    if (done < size) this.wideText(text);
  }

  private wideText(text: string): void {
    if (text.isWellFormed()) {
      const encoded = utf8.encode(text);
      this.textHead(encoded.length);
      return this.raw(encoded);
    }
    const units = new DataView(new ArrayBuffer(text.length * 2));
    for (let i = 0; i < text.length; i++) units.setUint16(i * 2, text.charCodeAt(i), true);
    this.extension(utf16Extension, new Uint8Array(units.buffer));
  }

  private extension(type: number, payload: Uint8Array): void {
    const fixed = [1, 2, 4, 8, 16].indexOf(payload.length);
    if (fixed >= 0) this.byte(0xd4 + fixed);
    else this.sized(0xc7, 0xc8, payload.length);
    this.byte(type);
    this.raw(payload);
  }

  private map(map: ValueMap, depth: number, replace: Replacer | undefined): void {
    const keys = Object.keys(map);
    const values: unknown[] = Object.values(map);
    let size = 0;
    for (let i = 0; i < keys.length; i++) if (isField(values[i])) size++;
    if (size < 16) this.byte(0x80 | size);
    else this.sized(0, 0xde, size);
    for (let i = 0; i < keys.length; i++) {
      if (!isField(values[i])) continue;
      this.text(keys[i]!);
      this.value(values[i], depth, replace);
    }
  }
}

const isField = (value: unknown): boolean => value !== undefined && typeof value !== "function";
