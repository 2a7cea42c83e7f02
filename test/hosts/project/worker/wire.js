// JSON that also carries bytes and NaN.
export function stringify(message) {
  return JSON.stringify(message, function (key, value) {
    if (this[key] instanceof Uint8Array) return { base64: Buffer.from(this[key]).toString("base64") };
    return Number.isNaN(value) ? { nan: true } : value;
  });
}

export function parse(text) {
  return JSON.parse(text, (_, value) =>
    value?.base64 !== undefined ? new Uint8Array(Buffer.from(value.base64, "base64")) : value?.nan ? NaN : value,
  );
}
