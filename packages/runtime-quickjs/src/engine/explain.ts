import type { Fault } from "@tercet/core/runtime";
import { distance } from "fastest-levenshtein";
import { absentNames, modulesHint, usualRoots } from "../names.js";

/**
 * How a field is used: called, looped over, tested for, given a fallback, compared, printed or computed with, or merely read. The
 * receiver of a blind call cannot be kept, as inside an optional chain.
 */
export type WatchKind = "call" | "blind" | "loop" | "probe" | "fallback" | "compare" | "use" | "read";

/** One field read in the script. Without a key, the receiver itself is called or looped over. */
export type Watch = [receiver: string, key: string | null, kind: WatchKind, line: number];

/** The prelude's `outline` of a value. */
type Outline = {
  type: string;
  iterable: boolean;
  /** Some field holds a list that is not empty. */
  holdsList: boolean;
  length?: number;
  keys: string[];
  methods: string[];
  itemKeys?: string[];
  start?: string;
};

/** A watch whose last receiver lacked the field, or held something other than a function in it. */
export type Miss = {
  site: number;
  absent: boolean;
  /** No item of the list that the receiver came from has the field. */
  everywhere: boolean;
  receiver: Outline;
  field: string;
};

export type Thrown = {
  name?: string;
  message: string;
  stack?: string;
  hint?: string;
  line?: number;
  /** The last member that the script looked for in a builtin that has only some of them. */
  lacking?: { owner: string; key: string; line: number };
};

type Suspect = Miss & { name: string; key: string | null; kind: WatchKind; line: number };

const shownKeys = 20;
const maxSuspects = 3;

/** Methods that models bring from other languages and libraries. */
const foreignMethods = new Map(
  Object.entries({
    sortBy: "toSorted((a, b) => ...)",
    orderBy: "toSorted((a, b) => ...)",
    groupBy: "Object.groupBy(items, (item) => ...)",
    sum: "reduce((total, n) => total + n, 0)",
    max: "Math.max(...items)",
    min: "Math.min(...items)",
    append: "push",
    contains: "includes",
    unique: "[...new Set(items)]",
    first: "at(0)",
    last: "at(-1)",
    strip: "trim",
    lower: "toLowerCase",
    upper: "toUpperCase",
    items: "Object.entries(value)",
    keys: "Object.keys(value)",
    values: "Object.values(value)",
    entries: "Object.entries(value)",
    get: "value[key]",
    json: "the value itself, which is already parsed",
  }),
);

/** What models call on a `Map`, a `Set` or a string as if it were an array. */
const listMethods = ["map", "filter", "reduce", "find", "some", "every", "sort", "toSorted", "reverse", "join"];

/** What to write for a member that one of the partial builtins lacks. */
const partialBuiltins = new Map(
  Object.entries({
    Intl: "Use Intl.NumberFormat, DateTimeFormat, RelativeTimeFormat, ListFormat, PluralRules, DisplayNames, Collator or Segmenter.",
    crypto: "Use crypto.randomUUID, crypto.getRandomValues, or for a hash, await crypto.subtle.digest.",
    "crypto.subtle": "Only crypto.subtle.digest is here. Keys, signatures and ciphers need a tool.",
    "Buffer.prototype": "A Buffer is a Uint8Array that converts text. For numbers, use new DataView(bytes.buffer).",
  }),
);

const loose = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

function nearest(key: string, names: readonly string[]): string | undefined {
  const wanted = loose(key.slice(0, 64));
  let best: string | undefined;
  let least = wanted.length < 3 ? 1 : wanted.length < 7 ? 2 : 3;
  for (const name of names) {
    const apart = distance(wanted, loose(name.slice(0, 64)));
    if (apart < least) [best, least] = [name, apart];
  }
  return best;
}

function listed(keys: readonly string[]): string {
  return (
    keys
      .slice(0, shownKeys)
      .map((key) => key.slice(0, 40))
      .join(", ") + (keys.length > shownKeys ? ", ..." : "")
  );
}

const article = (type: string): string =>
  type === "null" || type === "undefined" ? type : `${/^[ao]/.test(type) ? "an" : "a"} ${type}`;

function describe({ name, kind, receiver }: Suspect): string {
  const { type, length, keys, itemKeys, start } = receiver;
  if (type === "string") return `${name} is a string that starts ${JSON.stringify(start)}`;
  if (type === "array" && length === 0) return `${name} is an empty array`;
  if (type === "array")
    return `${name} is an array of ${length}${itemKeys ? `, whose first item has the keys ${listed(itemKeys)}` : ""}`;
  const methods = receiver.methods.filter((method) => method !== "constructor" && !keys.includes(method));
  const parts = keys.length > 0 ? [`the keys ${listed(keys)}`] : [];
  if (kind === "call" && methods.length > 0 && (type === "object" || type === "function"))
    parts.push(`the methods ${listed(methods)}`);
  if (parts.length > 0) return `${name} has ${parts.join(", and ")}`;
  return `${name} is ${article(type)}${type === "object" ? " with no keys" : ""}`;
}

function advise(suspect: Suspect): string {
  const { key, kind, receiver } = suspect;
  const near = key === null ? undefined : nearest(key, [...receiver.keys, ...receiver.methods]);
  const spread = receiver.iterable && listMethods.includes(key!) ? `[...${suspect.name}].${key}` : undefined;
  const instead = kind === "call" ? (spread ?? foreignMethods.get(key ?? "")) : undefined;
  const move = instead ? ` Use ${instead}.` : near ? ` Did you mean ${near}?` : "";
  return `${describe(suspect)}.${move}`;
}

function spell({ name, key }: Pick<Suspect, "name" | "key">): string {
  if (key === null) return name;
  return name === "the value" || name === "each item" ? key : /^\d+$/.test(key) ? `${name}[${key}]` : `${name}.${key}`;
}

function suspectsOf(misses: readonly Miss[], watches: readonly Watch[]): Suspect[] {
  return misses.map((miss) => {
    const [name, key, kind, line] = watches[miss.site]!;
    return { ...miss, name, key, kind, line };
  });
}

function notAFunction(suspects: readonly Suspect[], watches: readonly Watch[], line: number): Partial<Fault> {
  const calls = suspects.filter(({ kind }) => kind === "call");
  const culprit = calls.find((suspect) => suspect.line === line);
  if (culprit === undefined) {
    const blind = watches.filter((watch) => watch[2] === "blind" && watch[3] === line).slice(0, maxSuspects);
    if (blind.length === 0) return {};
    const instead = blind.length === 1 ? foreignMethods.get(blind[0]![1] ?? "") : undefined;
    return {
      message: `TypeError: ${blind.map(([name, key]) => spell({ name, key })).join(" or ")} is not a function`,
      hint: instead ? `Use ${instead}.` : "Print the value before the dot, and use a standard method of its type.",
    };
  }
  const message = `TypeError: ${spell(culprit)} is not a function`;
  if (culprit.key === null) {
    return {
      message,
      hint: `${culprit.name} is a variable of the script, and holds ${article(culprit.receiver.type)}.`,
    };
  }
  return {
    message,
    hint: culprit.absent ? advise(culprit) : `It is ${article(culprit.field)}; leave out the parentheses.`,
  };
}

/** An `undefined` most likely comes from the missing field on the same line, or else from the nearest one. */
function undefinedValue(suspects: readonly Suspect[], line: number): Partial<Fault> {
  const mayBeOptional = ({ kind }: Suspect): boolean => kind === "probe" || kind === "fallback" || kind === "compare";
  const away = (suspect: Suspect): number =>
    (suspect.line > line ? 1000 : 0) + Math.abs(line - suspect.line) + (mayBeOptional(suspect) ? 0.5 : 0);
  const [culprit] = suspects
    .filter((suspect) => suspect.absent && (!mayBeOptional(suspect) || suspect.line === line))
    .sort((a, b) => away(a) - away(b));
  if (culprit === undefined) return {};
  const place = culprit.line === line ? "" : ` on line ${culprit.line}`;
  return { hint: `${spell(culprit)}${place} is undefined: ${advise(culprit)}` };
}

function notIterable(suspects: readonly Suspect[]): Partial<Fault> | undefined {
  const culprit = suspects.find(({ kind, receiver }) => kind === "loop" && !receiver.iterable);
  if (culprit === undefined) return undefined;
  const move = culprit.receiver.keys.length > 0 ? " Loop over one of them, or over Object.entries(value)." : "";
  return {
    message: `TypeError: ${culprit.name} is not a list`,
    line: culprit.line,
    hint: `${describe(culprit)}.${move}`,
  };
}

function undefinedName(name: string): Partial<Fault> {
  const near = nearest(name, [...usualRoots]);
  const hint = absentNames.get(name) ?? (near !== undefined && near !== name ? `Did you mean ${near}?` : undefined);
  return { message: `ReferenceError: ${name} is not defined`, hint };
}

/** Words an uncaught error for the model. */
export function explain(
  { name, message, stack, hint, line, lacking }: Thrown,
  misses: Miss[],
  table: string | null,
): Fault {
  const place = Number(/\(script:(\d+):\d+\)/.exec(stack ?? "")?.[1] ?? line ?? 0);
  const fault: Fault = { code: "runtime", message: name && name !== "Error" ? `${name}: ${message}` : message, hint };
  if (place > 0) fault.line = place;
  if (hint !== undefined) return fault;
  const missing = name === "ReferenceError" ? /^(.+) is not defined$/.exec(message)?.[1] : undefined;
  if (missing !== undefined) return { ...fault, ...undefinedName(missing) };
  if (message.startsWith("could not load module")) return { ...fault, hint: modulesHint };
  if (name === "SyntaxError" && message === "unexpected token: 'object'") {
    return { ...fault, hint: "JSON.parse was given an object. A tool's result is already parsed." };
  }
  if (name === "InvalidCharacterError") {
    return {
      ...fault,
      hint: 'For any text, use Buffer.from(text).toString("base64") and Buffer.from(data, "base64").',
    };
  }
  if (name !== "TypeError") return fault;
  if (lacking?.line === place) {
    const { owner, key } = lacking;
    return { ...fault, message: `TypeError: ${owner}.${key} is not available`, hint: partialBuiltins.get(owner) };
  }
  if (message.endsWith("is read-only"))
    return { ...fault, hint: "To change a variable, declare it with let, not const." };
  const watches = JSON.parse(table ?? "[]") as Watch[];
  const suspects = suspectsOf(misses, watches);
  if (message.endsWith("not a function")) return { ...fault, ...notAFunction(suspects, watches, place) };
  const looped = message.endsWith("not iterable") ? notIterable(suspects) : undefined;
  if (looped !== undefined) return { ...fault, ...looped };
  const [, key, nothing] = /^cannot read property '(.+)' of (undefined|null)$/.exec(message) ?? [];
  const receiver = watches.find((watch) => watch[1] === key && watch[3] === place)?.[0];
  const named = receiver === undefined || receiver === "the value" ? undefined : `${receiver} is ${nothing}.`;
  const exact = suspects.filter((suspect) => suspect.absent && spell(suspect) === receiver);
  // What a call gives, and null, do not come from a missing field.
  const isTraceable = /undefined|not iterable/.test(message) && !receiver?.endsWith(")");
  return { ...fault, hint: named, ...(isTraceable && undefinedValue(exact.length > 0 ? exact : suspects, place)) };
}

/** For a script that ended well: the missing fields that look like mistakes, and not like optional ones. */
export function suspects(misses: Miss[], table: string): Fault[] {
  const watches = JSON.parse(table) as Watch[];
  const isMistake = ({ name, key, kind, receiver, everywhere }: Suspect): boolean => {
    if (kind === "probe" || kind === "call" || /^\d+$/.test(key!)) return false;
    // As in `reply.rows ?? []`, when the list is under another key and the script never reads a field that is there.
    if (kind === "fallback")
      return receiver.holdsList && name !== "input" && !watches.some(([, read]) => receiver.keys.includes(read!));
    if (everywhere || kind === "use" || key === "length") return true;
    return (kind === "read" && receiver.type !== "object") || nearest(key!, receiver.keys) !== undefined;
  };
  return suspectsOf(misses, watches)
    .filter(isMistake)
    .slice(0, maxSuspects)
    .map((suspect) => ({
      code: "missing_field",
      message: `${spell(suspect)} is undefined`,
      line: suspect.line,
      hint: advise(suspect),
    }));
}
