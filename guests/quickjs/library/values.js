// Values on their way out. ../src/wire.rs takes plain data; this file deals with everything else.
export default function values(run) {
  const { host } = run;
  const { defineProperty, getPrototypeOf, keys } = Object;
  const { isArray } = Array;
  const { stringify } = JSON;
  const maxDepth = 128;
  const awaitHint = "Put await before the call, or use await Promise.all(list).";

  class BlobHandle {
    constructor(id, mediaType, size) {
      this.id = id;
      this.mediaType = mediaType;
      this.size = size;
      Object.freeze(this);
    }

    toString() {
      return `[blob ${this.id} ${this.mediaType} ${this.size} bytes]`;
    }
  }

  /** A Map as an object, if its keys stay distinct as strings. Any other collection as a list. */
  run.entriesOf = (collection) => {
    const named = collection instanceof Map && [...collection.keys()];
    const simple = named && named.every((key) => Object(key) !== key && typeof key !== "symbol");
    return simple && new Set(named.map(String)).size === named.length
      ? Object.fromEntries(collection)
      : [...collection];
  };

  /**
   * Copies a value as plain data. `odd(value, what, hint, where)` is asked about each part that has no such form, and
   * gives something in its place or throws.
   */
  function convert(root, odd) {
    const parents = [];
    const trail = [];

    function refuse(value, what, hint) {
      const where = trail
        .slice(0, 8)
        .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
        .join("");
      const instead = odd(value, what, hint, where);
      return typeof instead === "string" ? instead : visit(instead);
    }

    function inside(key, value) {
      trail.push(key);
      value = visit(value);
      trail.pop();
      return value;
    }

    function map(entries) {
      const copy = { __proto__: null };
      for (const [key, item] of entries) copy[key] = inside(String(key), item);
      return copy;
    }

    function list(items) {
      const copy = [];
      for (const item of items) copy.push(inside(copy.length, item));
      return copy;
    }

    function collection(value) {
      const name = value instanceof Map ? "a Map" : value instanceof Set ? "a Set" : "an iterator";
      if (!run.repair("collections")) return refuse(value, name, "Use Object.fromEntries(map) or [...set].");
      const data = run.entriesOf(value);
      return isArray(data) ? list(data) : map(Object.entries(data));
    }

    function object(value) {
      if (isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView))) return list(value);
      if (value instanceof Map || value instanceof Set || value instanceof Iterator) return collection(value);
      if (!(value instanceof Error)) return map(Object.entries(value));
      return map([["name", value.name], ["message", value.message], ...Object.entries(value)]);
    }

    function visit(value, converted) {
      switch (typeof value) {
        case "bigint":
          if (value >= -(2n ** 63n) && value < 2n ** 64n) return value;
          return refuse(value, "an integer of more than 64 bits", "Send it as a string, with String(n).");
        case "symbol":
          return refuse(value, "a symbol", "Use a string.");
        case "function":
          return refuse(
            value,
            run.describePath(value) ?? "a function",
            run.pathHint(value) ?? "Call it, and use its result.",
          );
        case "object":
          break;
        default:
          return value;
      }
      if (value === null || value instanceof Uint8Array) return value;
      if (value instanceof BlobHandle)
        return new BlobHandle(String(value.id), String(value.mediaType), Number(value.size));
      if (run.isPromise(value)) return refuse(value, "a promise", awaitHint);
      if (!converted && typeof value.toJSON === "function") return visit(value.toJSON(), true);
      if (getPrototypeOf(value) !== Object.prototype && !isArray(value)) {
        if (value instanceof ArrayBuffer) return new Uint8Array(value);
        if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
        if (value instanceof RegExp || value[Symbol.toStringTag] === "URLSearchParams") return String(value);
        if ([Number, String, Boolean, BigInt].some((Box) => value instanceof Box)) return visit(value.valueOf());
        if (value instanceof WeakMap || value instanceof WeakSet || Symbol.asyncIterator in value) {
          return refuse(value, `a ${value[Symbol.toStringTag] ?? "stream"}`, "Collect its items in an array.");
        }
      }
      if (parents.includes(value)) return refuse(value, "a cycle", "Leave out the field that points back.");
      if (parents.length >= maxDepth) return refuse(value, `more than ${maxDepth} levels`, "Flatten it.");
      parents.push(value);
      const copy = object(value);
      parents.pop();
      return copy;
    }

    return visit(root);
  }

  /** A copy that can cross to the host. `settle` may give a promise's value in its place. */
  function plain(root, name, settle) {
    return convert(root, (value, what, hint, where) => {
      const instead = what === "a promise" && settle ? settle(value) : value;
      if (instead !== value) return instead;
      const needs = what === "a promise" ? "it needs await" : "only data can leave the script";
      const error = run.error(`${name} ${where ? `has ${what} at ${where}` : `is ${what}`}; ${needs}`, hint);
      if (what === "a promise") run.mistakes.push(error);
      throw error;
    });
  }

  function json(value) {
    if (typeof value === "string") return stringify(value);
    if (value === null || value === undefined) return "null";
    if (typeof value !== "object") return String(value);
    if (value instanceof BlobHandle) return stringify(String(value));
    if (value instanceof Uint8Array) return `[${value.join()}]`;
    if (isArray(value)) return `[${value.map(json).join()}]`;
    const fields = keys(value).filter((key) => value[key] !== undefined);
    return `{${fields.map((key) => `${stringify(key)}:${json(value[key])}`).join()}}`;
  }

  function placeholder(value, what, hint) {
    if (typeof value === "bigint" || typeof value === "symbol") return String(value);
    if (what === "a promise")
      run.warn("missing_await", "a promise was printed in place of its value; it needs await", hint);
    const teaches = what !== "a function" && what !== "a cycle";
    return teaches ? `[${what}. ${hint}]` : `[${what}]`;
  }

  /** Never refuses: what is not data is named in brackets. */
  function print(value) {
    if (typeof value !== "object" && typeof value !== "function") return String(value);
    if (value instanceof BlobHandle) return String(value);
    const data = convert(value, placeholder);
    return typeof data === "string" ? data : json(data);
  }

  function typeOf(value) {
    return value === null ? "null" : isArray(value) ? "array" : value instanceof BlobHandle ? "blob" : typeof value;
  }

  /** What a fault may say about a value: its kind and the names in it. */
  function outline(value) {
    const type = typeOf(value);
    const sized = type === "array" || type === "string";
    const prototype = getPrototypeOf(value);
    let methods = prototype === Object.prototype || prototype === null ? [] : Object.getOwnPropertyNames(prototype);
    // Builtins such as `Object` and `Math` hold their own methods, which are not enumerable.
    if (type === "function" || Object.hasOwn(value, Symbol.toStringTag)) {
      methods = Object.getOwnPropertyNames(value).filter((key) => !["length", "name", "prototype"].includes(key));
    }
    const first = type === "array" ? value[0] : undefined;
    return {
      type,
      iterable: Symbol.iterator in Object(value),
      holdsList:
        prototype === Object.prototype && Object.values(value).some((item) => isArray(item) && item.length > 0),
      length: sized ? value.length : undefined,
      keys: sized || ArrayBuffer.isView(value) ? [] : keys(value).slice(0, 200),
      methods,
      itemKeys: typeof first === "object" && first !== null ? keys(first).slice(0, 200) : undefined,
      start: type === "string" ? value.slice(0, 40) : undefined,
    };
  }

  // A field that no promise has is read only when await was forgotten. The reads that work never get this far.
  const forgotten = new Proxy(
    {},
    {
      get(target, key, promise) {
        if (key in target || getPrototypeOf(promise) !== Promise.prototype) return Reflect.get(target, key, promise);
        const use =
          key === Symbol.toPrimitive || key === "toJSON"
            ? "turned into text or a number"
            : key === Symbol.iterator
              ? "used as a list"
              : typeof key === "string"
                ? `asked for its field ${stringify(key)}`
                : undefined;
        if (use === undefined) return undefined;
        const hint =
          key === Symbol.iterator ? "Put await before the call. Promise.all takes one list: [a, b]." : awaitHint;
        const error = run.error(`a promise was ${use}; it needs await`, hint);
        if (run.mistakes.length < 10) run.mistakes.push(error);
        throw error;
      },
    },
  );
  Object.setPrototypeOf(Promise.prototype, forgotten);
  defineProperty(BlobHandle.prototype, Symbol.toStringTag, { value: "BlobHandle" });

  return {
    blobPrototype: BlobHandle.prototype,
    plain,
    print,
    typeOf,
    outline,
    /** A deep copy, as it would arrive after leaving. */
    copy: (value, name) => host.copy(value) ?? host.copy(plain(value, name)),
  };
}
