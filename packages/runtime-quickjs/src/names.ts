import { distance } from "fastest-levenshtein";

const words = (text: string): string[] => text.split(/\s+/);

/** Every global that a script finds without the host's help: the language's own, then those of the prelude. */
export const builtinNames: ReadonlySet<string> = new Set(
  words(`globalThis undefined NaN Infinity eval isFinite isNaN
  parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape Object Function Array
  Number Boolean String Symbol BigInt Math JSON Date RegExp Reflect Proxy Promise Iterator Map Set WeakMap WeakSet WeakRef
  FinalizationRegistry Error EvalError RangeError ReferenceError SyntaxError TypeError URIError InternalError
  AggregateError ArrayBuffer SharedArrayBuffer DataView Uint8ClampedArray Int8Array Uint8Array Int16Array Uint16Array
  Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array
  SuppressedError DisposableStack AsyncDisposableStack DOMException
  input text image audio console store load exit performance setTimeout clearTimeout queueMicrotask URL URLSearchParams
  TextEncoder TextDecoder atob btoa structuredClone crypto Intl Buffer`),
);

/** Plain data that the host adds as a global when a script names it. */
export const hostDataNames: ReadonlySet<string> = new Set(["ALL_TOOLS"]);

/** The host paths that are nearly always there. */
export const usualRoots: ReadonlySet<string> = new Set(words("tools codemode models memory blobs sleep"));

const findOne = "codemode.search finds one from a few words";
export const modulesHint = `There are no modules. Use the language's builtins, and a tool for anything else; ${findOne}.`;

const replacements: [names: string, hint: string][] = [
  ["fetch XMLHttpRequest WebSocket axios http https", `There is no network. Call a tool instead; ${findOne}.`],
  ["Headers Request Response", "There is no network. A tool takes one plain object, and gives its result parsed."],
  [
    "ReadableStream WritableStream TransformStream",
    "Use an array or a generator. blobs.slice gives part of a large file.",
  ],
  ["EventTarget EventEmitter Worker MessageChannel", "Use plain functions, and Promise.all for work in parallel."],
  ["DOMParser", "There is no parser of HTML or XML. Use text.matchAll with a regular expression."],
  ["WebAssembly Atomics", "Write it in plain JavaScript, or call a tool."],
  ["require __dirname __filename Deno Bun", modulesHint],
  ["fs path os child_process", `There is no file system. Call a tool instead; ${findOne}.`],
  [
    "process",
    "There is no process or environment. Read arguments from input, print with console.log, and end with return.",
  ],
  ["module exports", "End the script with return."],
  ["Temporal dayjs moment", "Use Date, and Intl.DateTimeFormat for time zones."],
  ["Blob File FileReader FormData", "Use a Uint8Array or a Buffer. blobs.create gives a handle for a tool."],
  ["window document navigator self global", "There is no page. The global object is globalThis."],
  ["localStorage sessionStorage", "Use store(key, value) and load(key)."],
  ["setTimeout setImmediate", "To pause, write await sleep(ms)."],
  ["setInterval clearInterval", "Write a loop with await sleep(ms) in it."],
  ["AbortController AbortSignal", "To stop waiting, write await Promise.race([call, sleep(ms)])."],

  ["print alert", "Use console.log."],
  ["True False None", "JavaScript spells these true, false and null."],
  ["len", "Use .length, or Object.keys(value).length."],
  ["_ lodash", "Use the methods of Array and Object, such as toSorted and Object.groupBy."],
];

/** What to write in place of the globals that models know from elsewhere. */
export const absentNames: ReadonlyMap<string, string> = new Map(
  replacements.flatMap(([names, hint]) => words(names).map((name) => [name, hint] as const)),
);

export function isHostPath(path: string[] | undefined): path is string[] {
  const root = path?.[0];
  return root !== undefined && !builtinNames.has(root) && !hostDataNames.has(root) && !absentNames.has(root);
}

/** The next move for a name that nothing defines. */
export function hintForName(name: string): string | undefined {
  const near = [...usualRoots].find((root) => root !== name && distance(root, name.toLowerCase()) <= 1);
  return absentNames.get(name) ?? (near && `Did you mean ${near}?`);
}
