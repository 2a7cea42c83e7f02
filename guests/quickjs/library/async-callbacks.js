// Array methods that wait for an async callback. `items.filter(async ...)` is prepared as
// `await over(items).filter(async ...)`. Any other kind of receiver is left to its own method.
export default function asyncCallbacks() {
  function over(collection) {
    const isList = Array.isArray(collection);
    if (!isList && !(collection instanceof Map) && !(collection instanceof Set)) return collection;

    /** Every callback starts at once, as it would have. */
    function all(callback, self) {
      const started = [];
      collection.forEach((...args) => started.push(callback.apply(self, args)));
      return Promise.all(started);
    }

    /** One at a time, so that nothing is called after the answer is known. */
    async function indexWhere(callback, self, wanted) {
      for (let i = 0; i < collection.length; i++) {
        if (Boolean(await callback.call(self, collection[i], i, collection)) === wanted) return i;
      }
      return -1;
    }

    const forEach = async (callback, self) => void (await all(callback, self));
    if (!isList) return { forEach };
    return {
      forEach,
      async filter(callback, self) {
        const items = collection.filter(() => true);
        const kept = await all(callback, self);
        return items.filter((_, i) => kept[i]);
      },
      findIndex: (callback, self) => indexWhere(callback, self, true),
      find: async (callback, self) => collection[await indexWhere(callback, self, true)],
      some: async (callback, self) => (await indexWhere(callback, self, true)) >= 0,
      every: async (callback, self) => (await indexWhere(callback, self, false)) < 0,
    };
  }

  return { over };
}
