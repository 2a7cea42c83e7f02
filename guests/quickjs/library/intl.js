// `Intl`. QuickJS has no locale data, so each method asks the host.
export default function intl(run) {
  const formats = ["format", "formatToParts"];
  const ranges = ["formatRange", "formatRangeToParts"];
  /** The host's time for a text is quadratic in its number of segments, so it gets this much at once. */
  const segmentWindow = 1024;

  /** `toData` makes each argument plain. Models call these with and without `new`, and pass methods unbound. */
  function service(kind, methods, toData, more) {
    function Service(locales, options) {
      const settings = options === undefined ? undefined : { ...options };
      const ask = (method, ...args) => run.localized(kind, locales, settings, method, ...args);
      const instance = Object.create(Service.prototype);
      for (const method of methods) instance[method] = (...args) => ask(method, ...toData(args, method));
      const isDefault = locales === undefined && options === undefined;
      return Object.assign(instance, { resolvedOptions: () => ask("resolvedOptions") }, more?.(ask, isDefault));
    }
    Service.supportedLocalesOf = (locales) => run.localized(kind, undefined, undefined, "supportedLocalesOf", locales);
    return Object.defineProperty(Service, "name", { value: kind });
  }

  /** As a callback of `map`, `format` is also passed an index and a list. */
  const own = (args, method) => (method.includes("Range") ? [args[0], args[1]] : [args[0]]);
  const numeric = (value) => (typeof value === "string" || typeof value === "bigint" ? value : Number(value));

  function* segments(ask, input) {
    for (let index = 0, size = segmentWindow; index < input.length;) {
      const found = ask("segment", input.slice(index, index + size));
      // Where the last two end may depend on what follows the window.
      if (index + size < input.length) found.splice(-2);
      size = found.length === 0 ? 2 * size : segmentWindow;
      for (const [length, isWordLike] of found) {
        const segment = input.slice(index, index + length);
        yield isWordLike === null ? { segment, index, input } : { segment, index, input, isWordLike };
        index += length;
      }
    }
  }

  const segmenter = (ask) => ({
    segment: (text) => ({
      [Symbol.iterator]: () => segments(ask, `${text}`),
      containing: (at = 0) =>
        segments(ask, `${text}`).find(({ segment, index }) => at >= index && at < index + segment.length),
    }),
  });

  const collator = (ask, isDefault) => ({
    compare: isDefault
      ? (a, b) => run.host.collate(String(a), String(b))
      : (a, b) => ask("compare", String(a), String(b)),
  });

  const Intl = {
    Collator: service("Collator", [], undefined, collator),
    DateTimeFormat: service("DateTimeFormat", [...formats, ...ranges], (args, method) =>
      own(args, method).map((date = Date.now()) => Number(date)),
    ),
    DisplayNames: service("DisplayNames", ["of"], ([code]) => [String(code)]),
    ListFormat: service("ListFormat", formats, ([items = []]) => [[...items]]),
    NumberFormat: service("NumberFormat", [...formats, ...ranges], (args, method) => own(args, method).map(numeric)),
    PluralRules: service("PluralRules", ["select", "selectRange"], (args, method) => own(args, method).map(Number)),
    RelativeTimeFormat: service("RelativeTimeFormat", formats, ([count, unit]) => [Number(count), String(unit)]),
    Segmenter: service("Segmenter", [], undefined, segmenter),
  };

  return { Intl: run.partial("Intl", Intl) };
}
