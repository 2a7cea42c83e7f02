// Host paths, the calls that they make, and which of those the script still wants when it ends.
export default function calls(run, values) {
  const { host } = run;
  const { Promise, Proxy } = globalThis;
  const { setPrototypeOf } = Object;
  const [promiseOf, pathOf, lineOf] = [0, 1, 2];
  /** The ids of calls that lost a race. */
  const lost = new Set();
  /** No call before this one is still wanted. */
  let firstWanted = 1;
  const paths = new WeakMap();
  const origins = new WeakMap();

  /** The arguments that `items.map(tools.a)` passes: an item, its index, and the list. */
  const isCallback = ([item, index, list]) => Array.isArray(list) && typeof index === "number" && list[index] === item;

  const discover = "Find tools with codemode.search, which takes a few words, and read one with codemode.describe.";

  const traps = {
    __proto__: null,
    has: (_, key) => typeof key === "string",
    ownKeys(target) {
      throw run.error(`the names under ${paths.get(target).join(".")} cannot be listed from a script`, discover);
    },
  };

  /** Every path inherits from this, so that only the first read of each field runs a trap. */
  const extender = new Proxy(
    { __proto__: null },
    {
      __proto__: null,
      get(_, key, parent) {
        const segments = paths.get(parent);
        if (key === Symbol.toPrimitive) return () => `[${segments.join(".")}. ${discover}]`;
        if (typeof key !== "string" || key === "then" || key === "toJSON" || segments === undefined) return undefined;
        return (parent[key] = path([...segments, key]));
      },
    },
  );

  function path(segments) {
    const target = setPrototypeOf(host.caller(segments), extender);
    delete target.name;
    delete target.length;
    const proxy = new Proxy(target, traps);
    paths.set(proxy, segments).set(target, segments);
    return proxy;
  }

  run.describePath = (value) => (paths.has(value) ? `the path ${paths.get(value).join(".")}, not called` : undefined);
  run.pathHint = (value) =>
    paths.has(value) ? `Call it with await and one object of arguments. ${discover}` : undefined;

  function* noting(iterable, seen) {
    for (const item of iterable) yield (seen[seen.length] = item);
  }

  // The losers of a race are not waited for at the end. A call that is itself in the race is known to be one. When
  // another kind of promise loses, so do the calls that began in the race's own step or after it.
  for (const name of ["race", "any"]) {
    const native = Promise[name];
    Promise[name] = {
      [name](iterable) {
        if (this !== Promise) return native.call(this, iterable);
        const members = [];
        const since = host.firstIdOfStep();
        const abandon = () => {
          const losers = new Set(members.filter((member) => host.stateOf(member) === 0));
          const lastId = host.lastId();
          for (let id = lastId; id >= firstWanted && losers.size > 0; id--) {
            if (losers.delete(host.pending(id)?.[promiseOf])) lost.add(id);
          }
          for (let id = since; id <= lastId && losers.size > 0; id++) lost.add(id);
        };
        return native.call(this, noting(iterable, members)).finally(abandon);
      },
    }[name];
  }

  return {
    path,
    isPath: (value) => paths.has(value),
    originOf: (error) => origins.get(error),

    /** For a call whose arguments cannot leave as they are. */
    plainArguments(segments, args) {
      if (args.length === 3 && isCallback(args) && run.repair("tool_as_callback")) args.length = 1;
      return args.map((arg) => values.plain(arg, `the argument of ${segments.join(".")}`));
    },

    toolError(fields, line) {
      const error = Object.defineProperties(new Error(), Object.getOwnPropertyDescriptors(fields));
      origins.set(error, { code: fields.code, line: line || undefined });
      return error;
    },

    /** Calls `callback` after a pause. Gives an id for `forget`. */
    after(ms, callback) {
      host.caller(["sleep"])(ms).then(callback);
      return host.lastId();
    },
    forget(id) {
      if (host.pending(id)?.[pathOf][0] === "sleep") host.forget(id);
    },

    /** The first unsettled call that the script may still act on, and if asked, how many there are. */
    wanted(counted) {
      let first;
      let count = 0;
      for (let id = firstWanted; id <= host.lastId(); id++) {
        const entry = host.pending(id);
        if (entry === undefined || lost.has(id)) continue;
        if (first === undefined) [first, firstWanted] = [entry, id];
        count++;
        if (!counted) break;
      }
      return first && { count, name: first[pathOf].join("."), line: first[lineOf] };
    },

    warnOfInFlight({ count, name, line }, consequence) {
      const what = count === 1 ? `a call of ${name} was` : `${count} calls, the first of ${name}, were`;
      const hint = "Await every call: for a list, await Promise.all(items.map(async (item) => ...)).";
      run.warn("calls_in_flight", `${what} still in flight when the script ended; ${consequence}`, hint, line);
    },
  };
}
