// Builtins that QuickJS lacks, or that would give a wrong answer in silence.
export default function builtins(run) {
  const { defineProperty } = Object;
  const { collate } = run.host;

  /** As methods, which have their own names and are no constructors. */
  function define(owner, methods) {
    for (const [name, value] of Object.entries(methods)) {
      defineProperty(owner, name, { value, writable: true, configurable: true });
    }
  }

  /** Calls a method of the host's `Intl[kind]`. The kind `Date` has the methods of a date. */
  run.localized = (kind, locales, options, method, ...args) => {
    const result = run.ask("intl", kind, locales, options, method, args);
    if (result === null) throw new RangeError("the locale, its options or the value is not valid");
    return result;
  };

  // Their lengths are the standard's, which leave the settings out.
  define(String.prototype, {
    localeCompare(other, locales = undefined, options = undefined) {
      if (this === undefined || this === null) throw new TypeError("localeCompare needs a string");
      if (locales === undefined && options === undefined) return collate(`${this}`, `${other}`);
      return run.localized("Collator", locales, options, "compare", `${this}`, `${other}`);
    },
  });
  for (const { prototype } of [Number, BigInt]) {
    const { valueOf } = prototype;
    define(prototype, {
      toLocaleString(...settings) {
        return run.localized("NumberFormat", settings[0], settings[1], "format", valueOf.call(this));
      },
    });
  }
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
    define(Date.prototype, {
      [name](...settings) {
        return run.localized("Date", settings[0], settings[1], name, this.getTime());
      },
    });
  }

  const tagOf = Function.prototype.call.bind(Object.prototype.toString);
  define(Object.prototype, {
    toString() {
      const tag = tagOf(this);
      if (tag === "[object Object]" && !run.allowsTags) {
        run.warn(
          "object_as_text",
          `an object was turned into the text ${tag}`,
          "Use one of its fields, or JSON.stringify(value).",
        );
      }
      return tag;
    },
  });

  // JSON.stringify would write a Map or a Set as {}. A script that gives its own replacer sees them as they are.
  const native = JSON.stringify;
  let repairing = false;
  define(JSON, {
    stringify(value, replacer, space) {
      const outer = repairing;
      repairing = typeof replacer !== "function";
      try {
        return native(value, replacer, space);
      } finally {
        repairing = outer;
      }
    },
  });
  function toJSON() {
    return run.repair("collections") ? run.entriesOf(this) : this;
  }
  for (const { prototype } of [Map, Set]) {
    defineProperty(prototype, "toJSON", {
      get: () => (repairing ? toJSON : undefined),
      set(value) {
        define(this, { toJSON: value });
      },
      configurable: true,
    });
  }
}
