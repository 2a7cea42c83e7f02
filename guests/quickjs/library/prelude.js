// The life of one run inside QuickJS: start, settle, and how it ends. Everything here is in the snapshot.
//
// `host` holds the functions of ../src/natives.rs. No script can reach it: it is only ever held in closures.
export default function prelude(host) {
  const [fulfilled, rejected] = [1, 2];

  let off = [];
  let main;
  let watched;
  let watchTable;
  let thrown;
  let lacking;
  let inFlightAtReturn;
  /** The rejected promises that nothing has handled. */
  const rejections = new Set();
  const reported = { __proto__: null };
  const libraries = { __proto__: null };

  /** What the other files share. */
  const run = {
    host,
    /** Errors that the script had to see, but may have caught and dropped. */
    mistakes: [],
    /** The script asks for texts such as "[object Object]" on purpose. */
    allowsTags: false,
    error(message, hint, Kind = TypeError) {
      const error = new Kind(message);
      error.hint = hint;
      // Its stack may hold only frames of ours.
      thrown = { line: host.line(), value: error };
      return error;
    },
    /** False if the repair is switched off; otherwise records it. */
    repair(name, line = host.line()) {
      if (off.includes(name) || off.includes("*")) return false;
      run.once(`repair ${name} ${line}`, [5, name, line]);
      return true;
    },
    warn(code, message, hint, line = host.line()) {
      run.once(`${code} ${line}`, [4, { code, message, line: line || undefined, hint }]);
    },
    once(key, message) {
      if (!(key in reported)) reported[key] = host.emit(message);
    },
    /** Asks one of the host's pure functions, in `packages/runtime-quickjs/src/engine`. Null if it fails. */
    ask: (...question) => host.ask(question) ?? null,
    /** A file of this folder, compiled on first use. */
    library: (name) => (libraries[name] ??= host.library(name)(run, values)),
    /** Makes `owner` a partial builtin: if a member that it lacks leads to a fault, the fault says so. */
    partial(name, owner) {
      const get = (target, key, receiver) => {
        if (typeof key === "string" && !(key in target)) lacking = { owner: name, key, line: host.line() };
        return Reflect.get(target, key, receiver);
      };
      return Object.setPrototypeOf(owner, new Proxy(Object.create(Object.getPrototypeOf(owner)), { get }));
    },
    /** The value of a promise that is expected to have settled. */
    resultOf(promise) {
      const state = host.stateOf(promise);
      if (state === fulfilled) return host.resultOf(promise);
      if (state === rejected) throw host.resultOf(promise);
      throw stuck;
    },
    isPromise: (value) => host.stateOf(value) >= 0,
    exit() {
      finish(undefined);
      host.halt();
    },
  };
  const stuck = {};
  const values = host.library("values")(run);
  const calls = host.library("calls")(run, values);
  host.library("builtins")(run);
  const globals = host.library("globals")(run, values, calls);

  /** What prepared code calls `__tercet`. */
  const helpers = {
    watch(receivers) {
      watched = receivers;
    },
    allowTags() {
      run.allowsTags = true;
    },
    throwing(line, value) {
      thrown = { line, value };
      return value;
    },
    all: (list) => (Array.isArray(list) ? Promise.all(list) : list),
    over: (collection) => run.library("async-callbacks").over(collection),
    shaped(value, key, isTest, line) {
      if (typeof value !== "object" || value === null || (key ?? Symbol.iterator) in value) return value;
      return run.library("result-shapes").reshape(value, key, isTest, line);
    },
  };

  /** Whether `list` holds objects, none of which has the field. */
  function noneHas(list, key) {
    if (!Array.isArray(list) || list.length === 0) return false;
    return list.every((item) => typeof item === "object" && item !== null && !(key in item));
  }

  /**
   * The watched reads whose object, when last seen, had no such field; and, for a script that is failing, whatever
   * was called and is no function. Each watch is a receiver, a key, and the list that the receiver is an item of.
   * The receiver is null if a parameter or a loop destructures it, and undefined if the read never ran.
   */
  function misses(failing) {
    const found = [];
    const watches = watched?.() ?? [];
    for (let i = 0; i < watches.length; i += 3) {
      const key = watches[i + 1];
      const list = watches[i + 2];
      try {
        const receiver = watches[i] === null && noneHas(list, key) ? list[0] : watches[i];
        if (receiver === undefined || receiver === null) continue;
        const absent = key !== null && !(key in Object(receiver));
        if ((!absent && !failing) || calls.isPath(receiver)) continue;
        const field = key === null || absent ? undefined : receiver[key];
        if (typeof (key === null ? receiver : field) === "function") continue;
        const everywhere = absent && noneHas(list, key);
        found.push({
          site: i / 3,
          absent,
          everywhere,
          receiver: values.outline(receiver),
          field: values.typeOf(field),
        });
      } catch {
        // A getter or a proxy of the script's own refused to be looked at.
      }
    }
    return found;
  }

  function faultOf(error) {
    if (error === stuck) {
      const hint = "Make sure that every `new Promise` calls resolve or reject.";
      return { code: "timeout", message: "the script waits for a promise that nothing can settle", hint };
    }
    const text = (value) => (typeof value === "string" ? value : undefined);
    const origin = calls.originOf(error);
    if (origin) return { ...origin, message: text(error.message) ?? "", hint: text(error.hint) };
    const line = thrown !== undefined && Object.is(thrown.value, error) ? thrown.line : undefined;
    if (!(error instanceof Error)) return { code: "runtime", message: `the script threw ${values.print(error)}`, line };
    let message = values.print(error.message);
    if (error instanceof AggregateError) {
      message = `${message || "every promise failed"}: ${error.errors
        .slice(0, 3)
        .map((e) => e?.message)
        .join("; ")}`;
    }
    const facts = { name: text(error.name), message, stack: text(error.stack), hint: text(error.hint), line, lacking };
    return run.ask("explain", facts, misses(true), watchTable);
  }

  function warnOfLostErrors(except) {
    const lost = [...rejections].filter((promise) => promise !== main).map((promise) => host.resultOf(promise));
    const shown = [...new Set([...lost, ...run.mistakes])].filter((error) => error !== except);
    for (const error of shown.slice(0, 10)) {
      const { message, line, hint } = faultOf(error);
      if (run.mistakes.includes(error)) {
        run.warn("missing_await", message, hint, line ?? 0);
      } else {
        const what = calls.originOf(error) ? "a call" : "an async function";
        const others = shown.length > 1 ? ` (one of ${shown.length} such errors)` : "";
        const next = "Put await before it, and try/catch around it if the script should go on.";
        run.warn(
          "unhandled_error",
          `${what} failed and nothing looked at the error${others}: ${message}`,
          next,
          line ?? 0,
        );
      }
    }
  }

  function fail(error) {
    const { code, message, line, hint } = faultOf(error);
    host.fail(code, message, line, hint);
    if (rejections.size > 0) warnOfLostErrors(error);
  }

  function finish(result) {
    let awaited = false;
    if (!host.finish(result)) {
      result = values.plain(result, "the result", (promise) => {
        if (!run.repair("missing_await", 0)) return promise;
        awaited = true;
        return run.resultOf(promise);
      });
      if (!host.finish(result)) throw new TypeError("only data can leave the script");
    }
    if (awaited) {
      const hint = "Put await before each call, or use await Promise.all(list).";
      run.warn("missing_await", "the result held a promise, which was awaited for you", hint, 0);
    } else if (inFlightAtReturn && result !== undefined) {
      calls.warnOfInFlight(inFlightAtReturn, "the run waited, but the result may have been worked out too early");
    }
    if (rejections.size + run.mistakes.length > 0) warnOfLostErrors();
    const missed = watched === undefined ? [] : misses(false);
    if (missed.length > 0) for (const fault of run.ask("suspects", missed, watchTable)) host.emit([4, fault]);
  }

  return {
    blobPrototype: values.blobPrototype,

    /** `program` is what the host's `prepare` writes. Gives the script's promise. */
    start(program, roots, data, stored) {
      const names = program[1];
      off = program[2] ?? off;
      watchTable = program[3];
      for (let i = 0; i < roots.length; i++) {
        if (names === null || names.includes(roots[i])) globalThis[roots[i]] = calls.path([roots[i]]);
      }
      Object.assign(globalThis, data);
      globals.useStore(stored);
      if (program[4]) for (const warning of program[4]) host.emit([4, warning]);
      const script = program[0];
      return (main = script(helpers));
    },

    plainArguments: calls.plainArguments,
    toolError: calls.toolError,

    /** Called when no job is left, and the script has ended or has no call to wait for. Unless it finishes the run, the step is one of waiting. */
    idle() {
      try {
        const result = run.resultOf(main);
        const wanted = host.unsettled() > 0 ? calls.wanted(inFlightAtReturn === undefined) : undefined;
        if (wanted !== undefined) {
          if (inFlightAtReturn !== undefined) return;
          if (run.repair("calls_in_flight", wanted.line)) {
            inFlightAtReturn = wanted;
            return;
          }
          calls.warnOfInFlight(wanted, "whatever would have followed did not run");
        }
        finish(result);
      } catch (error) {
        fail(error);
      }
    },

    rejected: (promise, handled) => (handled ? rejections.delete(promise) : rejections.add(promise)),

    compileFailed: (error) => host.fail("syntax", error.message, Number(/script:(\d+)/.exec(error.stack)?.[1])),
  };
}
