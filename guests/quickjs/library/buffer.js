// Node's `Buffer`, for its encodings. Everything else is what a `Uint8Array` has.
export default function buffers(run) {
  const { host } = run;
  const { bytesOf, fromUnits, unitsOf } = run.library("encoding");

  function codeUnits(Units, text) {
    const units = new Units(text.length);
    for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
    return new Uint8Array(units.buffer);
  }

  /** As in Node: either alphabet, other characters skipped, and nothing after the padding. */
  function fromBase64(text) {
    const digits = text
      .split("=", 1)[0]
      .replace(/[^\w+/-]+/g, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  }

  /** As in Node: up to the first pair that is not hexadecimal. */
  function fromHex(text) {
    const end = text.search(/[^\da-f]|$/i);
    return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
  }

  const latin1 = { encode: (text) => codeUnits(Uint8Array, text), decode: fromUnits };
  const utf16le = { encode: (text) => codeUnits(Uint16Array, text), decode: (bytes) => fromUnits(unitsOf(bytes)) };
  const encodings = {
    __proto__: null,
    utf8: { encode: (text) => host.encodeUtf8(text.toWellFormed()), decode: (bytes) => host.decodeUtf8(bytes) },
    base64: { encode: fromBase64, decode: (bytes) => bytes.toBase64() },
    base64url: { encode: fromBase64, decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }) },
    hex: { encode: fromHex, decode: (bytes) => bytes.toHex() },
    ascii: { encode: latin1.encode, decode: (bytes) => fromUnits(bytes.map((byte) => byte & 127)) },
    latin1,
    binary: latin1,
    utf16le,
    ucs2: utf16le,
  };
  const find = (name) => encodings[String(name).toLowerCase().replace("-", "")];

  function codec(name) {
    const found = find(name ?? "utf8");
    if (found !== undefined) return found;
    throw run.error(`Unknown encoding: ${name}`, `The encodings are ${Object.keys(encodings).join(", ")}.`);
  }

  /** Node's methods that look for a text or bytes. Those of a `Uint8Array` would find nothing, in silence. */
  function search(method, buffer, wanted, start, encoding) {
    if (typeof wanted === "number")
      return Uint8Array.prototype[method].call(buffer, wanted, start ?? (method === "indexOf" ? 0 : -1));
    if (typeof start === "string") [start, encoding] = [undefined, start];
    return fromUnits(buffer)[method](
      fromUnits(Buffer.from(wanted, encoding)),
      start < 0 ? buffer.length + start : start,
    );
  }

  class Buffer extends Uint8Array {
    constructor(data, ...rest) {
      super(...(typeof data === "string" ? [codec(rest[0]).encode(data).buffer] : [data, ...rest]));
    }

    static from(data, ...rest) {
      if (data?.type === "Buffer") return new Buffer(data.data);
      const isData = typeof data === "string" || data instanceof ArrayBuffer || typeof data?.length === "number";
      return isData ? new Buffer(data, ...rest) : new Buffer(bytesOf(data, "Buffer.from"));
    }
    static alloc(size, value = 0, encoding = "utf8") {
      return new Buffer(size).fill(value, 0, size, encoding);
    }
    static allocUnsafe(size) {
      return new Buffer(size);
    }
    static concat(parts, length = parts.reduce((sum, part) => sum + part.length, 0)) {
      const whole = new Buffer(length);
      let at = 0;
      for (const part of parts) {
        const piece = bytesOf(part, "Buffer.concat").subarray(0, length - at);
        whole.set(piece, at);
        at += piece.length;
      }
      return whole;
    }
    static byteLength(data, encoding) {
      return Buffer.from(data, typeof data === "string" ? encoding : undefined).length;
    }
    static isBuffer(value) {
      return value instanceof Buffer;
    }
    static isEncoding(name) {
      return find(name) !== undefined;
    }

    toString(encoding, start = 0, end = this.length) {
      return codec(encoding).decode(this.subarray(Math.max(0, start), Math.max(0, end)));
    }
    toJSON() {
      return { type: "Buffer", data: [...this] };
    }
    slice(start, end) {
      return this.subarray(start, end);
    }
    equals(other) {
      return this.length === other.length && this.every((byte, i) => byte === other[i]);
    }
    fill(value, start = 0, end = this.length, encoding = "utf8") {
      if (typeof value === "number") return super.fill(value, start, end);
      const pattern = Buffer.from(value, typeof start === "string" ? start : encoding);
      if (typeof start === "string") start = 0;
      for (let i = start; i < end; i++) this[i] = pattern[(i - start) % pattern.length];
      return this;
    }
    indexOf(wanted, start, encoding) {
      return search("indexOf", this, wanted, start, encoding);
    }
    lastIndexOf(wanted, start, encoding) {
      return search("lastIndexOf", this, wanted, start, encoding);
    }
    includes(wanted, start, encoding) {
      return this.indexOf(wanted, start, encoding) >= 0;
    }
  }
  // Read in every loop, so it does not go through `partial`'s proxy.
  const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
  Object.defineProperty(Buffer.prototype, "length", Object.getOwnPropertyDescriptor(typedArray, "length"));
  run.partial("Buffer.prototype", Buffer.prototype);

  return { Buffer };
}
