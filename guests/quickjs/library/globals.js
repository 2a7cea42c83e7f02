// The globals that a script sees beside the language's own. The host's `names.ts` lists them too.
export default function globals(run, values, calls) {
  const { host } = run;
  const { print } = values;
  let stored;

  function text(...items) {
    host.emit([0, items.map(print).join(" ")]);
  }

  function log(...items) {
    if (typeof items[0] === "string" && items.length > 1 && items[0].includes("%")) {
      const format = items.shift().replace(/%[sdifjoO%]/g, (mark) => {
        if (mark === "%%") return "%";
        return items.length > 0 ? print(items.shift()) : mark;
      });
      items.unshift(format);
    }
    text(...items);
  }

  function show(kind) {
    return (value) => void host.emit([1, kind, values.plain(value, `the argument of ${kind}`), host.line()]);
  }

  function checkKey(name, key) {
    if (typeof key === "string") return;
    throw run.error(
      `the key of ${name} must be a string, not ${typeof key}`,
      'Write store("key", value) and load("key").',
    );
  }

  const console = {
    assert(holds, ...items) {
      if (!holds) text("Assertion failed:", ...items);
    },
    dir: (value) => text(value),
    table: (value) => text(value),
  };
  for (const name of ["log", "info", "warn", "error", "debug", "trace", "group", "groupCollapsed"]) console[name] = log;
  for (const name of ["groupEnd", "time", "timeEnd", "timeLog", "clear"]) console[name] = () => {};

  Object.assign(globalThis, {
    text,
    console,
    image: show("image"),
    audio: show("audio"),
    exit: run.exit,
    performance: { now: () => Date.now() },

    store(key, value) {
      checkKey("store", key);
      if (value === undefined || value === null) {
        delete stored[key];
        host.emit([3, key]);
      } else {
        stored[key] = values.copy(value, "the value for store");
        host.emit([2, key, stored[key]]);
      }
    },
    load(key, fallback) {
      checkKey("load", key);
      return key in stored ? values.copy(stored[key]) : fallback;
    },

    setTimeout(callback, ms, ...args) {
      if (!run.repair("set_timeout")) throw new ReferenceError("setTimeout is not defined");
      if (typeof callback !== "function")
        throw run.error("setTimeout needs a function", "To pause, write await sleep(ms).");
      return calls.after(Math.max(0, Math.ceil(ms) || 0), () => void callback(...args));
    },
    clearTimeout: calls.forget,
    queueMicrotask: (callback) => void Promise.resolve().then(() => callback()),
  });

  // Few scripts use these, so they are compiled on first use and stay out of the snapshot.
  for (const [name, file] of Object.entries({
    URL: "url",
    URLSearchParams: "url",
    TextEncoder: "encoding",
    TextDecoder: "encoding",
    Buffer: "buffer",
    structuredClone: "clone",
    crypto: "crypto",
    Intl: "intl",
  })) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    const get = () => set(run.library(file)[name])[name];
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }

  return {
    useStore(entries) {
      stored = Object.setPrototypeOf(entries, null);
    },
  };
}
