// Text to bytes and back.
export default function encoding(run) {
  const { host } = run;

  /** A view of any binary data, for the function `user`. */
  function bytesOf(data, user) {
    if (data instanceof ArrayBuffer) return new Uint8Array(data);
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const hint =
      typeof data === "string"
        ? "Encode the text first, with new TextEncoder().encode(text)."
        : "For a blob handle, get its bytes first, with await blobs.bytes(handle).";
    throw run.error(`${user} needs bytes`, hint);
  }

  /** The text whose code units are the numbers in a typed array. */
  function fromUnits(units) {
    let text = "";
    for (let i = 0; i < units.length; i += 4096) text += String.fromCharCode.apply(null, units.subarray(i, i + 4096));
    return text;
  }

  /** The whole pairs of bytes. */
  const unitsOf = (bytes) => new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);

  function decodeUtf16(bytes, fatal) {
    const text = fromUnits(unitsOf(bytes));
    const isCutShort = bytes.length % 2 === 1;
    if (fatal && (isCutShort || !text.isWellFormed())) return undefined;
    // Half a pair and the odd byte after it are one error.
    return text.toWellFormed() + (isCutShort && unfinished(bytes, "utf-16le") === 1 ? "\ufffd" : "");
  }

  class TextEncoder {
    encoding = "utf-8";

    encode(text = "") {
      return host.encodeUtf8(String(text).toWellFormed());
    }
  }

  const encodings = { __proto__: null, "utf-8": "utf-8", utf8: "utf-8", "utf-16le": "utf-16le", "utf-16": "utf-16le" };

  /** How many bytes at the end are the start of a character. */
  function unfinished(bytes, encoding) {
    if (encoding === "utf-16le") {
      const odd = bytes.length % 2;
      return odd + (bytes[bytes.length - odd - 1] >> 2 === 0x36 ? 2 : 0);
    }
    for (let count = 1; count <= 3 && count <= bytes.length; count++) {
      const byte = bytes[bytes.length - count];
      if (byte >> 6 !== 2) return byte >= [0xc2, 0xe0, 0xf0][count - 1] ? count : 0;
    }
    return 0;
  }

  class TextDecoder {
    #held = [];
    #started = false;

    constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
      this.encoding = encodings[String(label).trim().toLowerCase()];
      if (!this.encoding) throw new RangeError(`TextDecoder reads utf-8 and utf-16le, not ${label}`);
      this.fatal = Boolean(fatal);
      this.ignoreBOM = Boolean(ignoreBOM);
    }

    decode(input = new Uint8Array(), { stream = false } = {}) {
      const data = bytesOf(input, "TextDecoder");
      const bytes = new Uint8Array(this.#held.length + data.length);
      bytes.set(this.#held);
      bytes.set(data, this.#held.length);
      const end = bytes.length - (stream ? unfinished(bytes, this.encoding) : 0);
      const text = (this.encoding === "utf-8" ? host.decodeUtf8 : decodeUtf16)(bytes.subarray(0, end), this.fatal);
      const keepsMark = this.ignoreBOM || this.#started;
      this.#held = bytes.slice(end);
      this.#started = stream && (this.#started || end > 0);
      if (text === undefined) throw new TypeError(`the bytes are not valid ${this.encoding}`);
      return !keepsMark && text[0] === "\ufeff" ? text.slice(1) : text;
    }
  }

  return { TextEncoder, TextDecoder, bytesOf, fromUnits, unitsOf };
}
