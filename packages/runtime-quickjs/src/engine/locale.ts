// QuickJS has no locale data, so the host's is used. Its own locale and time zone never show: the defaults are fixed.

type Locales = string | string[] | null;
type Service = Record<string, (...args: unknown[]) => unknown>;

const fallback = "en-US";

// The host's library cannot be interrupted, and is quadratic in the number of locales, in a run of accents, and in the
// parts of a list or a number.
const maxLocales = 8;
const maxLocaleLength = 100;
const maxCollatedLength = 2048;
const maxArgumentLength = 4096;

const formats = ["format", "formatToParts"];
const ranges = ["formatRange", "formatRangeToParts"];
const commonMethods = ["resolvedOptions", "supportedLocalesOf"];
const methodsOf = new Map([
  ["Collator", ["compare"]],
  ["Date", ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]],
  ["DateTimeFormat", [...formats, ...ranges]],
  ["DisplayNames", ["of"]],
  ["ListFormat", formats],
  ["NumberFormat", [...formats, ...ranges]],
  ["PluralRules", ["select", "selectRange"]],
  ["RelativeTimeFormat", formats],
  ["Segmenter", ["segment"]],
]);

function bounded(locales: Locales): string[] {
  return [locales ?? []]
    .flat()
    .slice(0, maxLocales)
    .map((locale) => locale.slice(0, maxLocaleLength));
}

/** Making a formatter costs far more than using one, and a script mostly uses one many times over. */
const lastMade = new Map<string, { key: string; made: unknown }>();

function make(kind: string, locales: Locales, options: object | null): unknown {
  const key = JSON.stringify([locales, options]);
  if (lastMade.get(kind)?.key !== key) {
    const Maker = Intl[kind as "DateTimeFormat"];
    lastMade.set(kind, { key, made: new Maker([...bounded(locales), fallback], { timeZone: "UTC", ...options }) });
  }
  return lastMade.get(kind)!.made;
}

/** Past `maxCollatedLength`, texts go by their code units. */
function compare(by: Intl.Collator, a: string, b: string): number {
  const order = by.compare(a.slice(0, maxCollatedLength), b.slice(0, maxCollatedLength));
  if (order !== 0) return order;
  const [restA, restB] = [a.slice(maxCollatedLength), b.slice(maxCollatedLength)];
  return restA < restB ? -1 : Number(restA > restB);
}

let defaultCollator: Intl.Collator | undefined;

/** Compares in the default locale. A sort asks this many times over, so it has no settings to read. */
export function collate(a: string, b: string): number {
  return compare((defaultCollator ??= new Intl.Collator(fallback)), a, b);
}

/** The length of each segment, and whether it is a word. The guest asks again for any past `maxArgumentLength`. */
function segment(by: Intl.Segmenter, text: string): unknown[] {
  const found = [];
  for (const { segment: part, isWordLike } of by.segment(text)) {
    if (found.push([part.length, isWordLike]) === maxArgumentLength) break;
  }
  return found;
}

/** Hosts differ on the space before AM and PM. */
function withPlainSpaces(result: unknown): unknown {
  if (typeof result === "string") return result.replaceAll("\u202f", " ");
  if (!Array.isArray(result)) return result;
  return (result as Intl.DateTimeFormatPart[]).map((part) => ({ ...part, value: withPlainSpaces(part.value) }));
}

/** Calls a method of `Intl[kind]`, or of a date. Throws if anything is not valid. */
export function intl(kind: string, locales: Locales, options: object | null, method: string, args: unknown[]): unknown {
  const methods = methodsOf.get(kind)!;
  if (!methods.includes(method) && !commonMethods.includes(method)) throw new TypeError("no such method");
  const [first, second] = args;
  if (method === "supportedLocalesOf") return Intl[kind as "Collator"].supportedLocalesOf(bounded(first as Locales));
  if (kind === "Date") {
    const settings = { timeZone: "UTC", ...options };
    return withPlainSpaces(
      new Date(first as number)[method as "toLocaleString"]([...bounded(locales), fallback], settings),
    );
  }
  const service = make(kind, locales, options);
  if (method === "compare") return compare(service as Intl.Collator, first as string, second as string);
  if (method === "segment") return segment(service as Intl.Segmenter, first as string);
  if (args.some((arg) => (typeof arg === "string" || Array.isArray(arg)) && arg.length > maxArgumentLength))
    throw new RangeError("too long");
  const result = (service as Service)[method]!(...args);
  return kind === "DateTimeFormat" ? withPlainSpaces(result) : result;
}
