// `structuredClone`.
export default function cloning(run, values) {
  function clone(value, seen) {
    if (typeof value === "function" || typeof value === "symbol" || run.isPromise(value)) {
      throw new DOMException(
        run.isPromise(value) ? "a promise cannot be cloned; it needs await" : `a ${typeof value} cannot be cloned`,
        "DataCloneError",
      );
    }
    if (Object(value) !== value || Object.getPrototypeOf(value) === values.blobPrototype) return value;
    if (seen.has(value)) return seen.get(value);
    const keep = (copy) => (seen.set(value, copy), copy);
    if (value instanceof Date || value instanceof RegExp) return keep(new value.constructor(value));
    if (value instanceof ArrayBuffer) return keep(value.slice(0));
    if ([Number, String, Boolean, BigInt].some((Box) => value instanceof Box)) return keep(Object(value.valueOf()));
    if (ArrayBuffer.isView(value)) {
      return keep(new value.constructor(clone(value.buffer, seen), value.byteOffset, value.length ?? value.byteLength));
    }
    if (value instanceof Map || value instanceof Set) {
      const copy = keep(value instanceof Map ? new Map() : new Set());
      value.forEach((item, key) =>
        copy.add ? copy.add(clone(item, seen)) : copy.set(clone(key, seen), clone(item, seen)),
      );
      return copy;
    }
    const Kind = [TypeError, RangeError, SyntaxError, ReferenceError, Error].find((kind) => value instanceof kind);
    const copy = keep(
      Kind ? new Kind(value.message) : Array.isArray(value) ? Object.assign([], { length: value.length }) : {},
    );
    for (const key of Object.keys(value)) {
      Object.defineProperty(copy, key, {
        value: clone(value[key], seen),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    }
    return copy;
  }

  return { structuredClone: (value) => clone(value, new Map()) };
}
