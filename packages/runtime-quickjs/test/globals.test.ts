import fc from "fast-check";
import { expect, test } from "vitest";
import { open, shop, texts, valueOf } from "./support.js";

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const failure = "const failure = (f) => { try { f() } catch (e) { return e.name } };";

test.each([
  'const u = new URL("../b?x=1#h", "https://me:pw@EXAMPLE.test:443/a/c"); return [u.href, u.origin, u.pathname, u.username]',
  'const u = new URL("https://a.test/?x=1"); u.searchParams.append("y", "a b&é"); u.pathname = "/ü"; return JSON.stringify(u)',
  'const u = new URL("https://a.test/?x=1"); const p = u.searchParams; u.search = "z=2"; return [...p]',
  'return [failure(() => new URL("nope")), URL.canParse("a:b"), URL.canParse("/a")]',
  'const p = new URLSearchParams("?b=1&a=2&b=3"); p.set("b", 4); p.sort(); return [`${p}`, p.size, p.get("c"), p.has("a")]',
  'const p = new URLSearchParams({ a: 1, b: "x" }); p.delete("a"); return [Object.fromEntries(p), [...p.keys()]]',
  'return [...new TextEncoder().encode("aé世😀\\ud800")]',
  "return new TextDecoder().decode(new Uint8Array([0xef, 0xbb, 0xbf, 97, 0xff]).buffer)",
  'const d = new TextDecoder(); return [...new TextEncoder().encode("é😀")].map((b) => d.decode(Uint8Array.of(b), { stream: true }))',
  'return failure(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff)))',
  'return [btoa("aÿ\\0"), atob("Yf8A"), failure(() => btoa("世")), failure(() => atob("*"))]',
  "const a = { d: new Date(5), m: new Map([[1, [2]]]) }; a.a = a; const b = structuredClone(a); return [b.a === b, b !== a, +b.d, b.m.get(1)]",
  "return failure(() => structuredClone({ f() {} }))",
  'return ["b", "Z", "é", "A", "a"].sort((a, b) => a.localeCompare(b, undefined))',
  'return ["a10", "a9"].sort(new Intl.Collator("en", { numeric: true }).compare)',
  'return [(1234.5).toLocaleString("en-US"), (1234.5).toLocaleString("en-US", { style: "currency", currency: "USD" })]',
  'return [new Intl.NumberFormat("de").format(1234.5), failure(() => (1).toLocaleString("not a locale"))]',
  'return new Date(0).toLocaleDateString("en-US", { weekday: "long", timeZone: "America/New_York" })',
  'return new TextDecoder("utf-16le").decode(Uint8Array.of(0xff, 0xfe, 97, 0, 0x3d, 0xd8, 0, 0xde, 0x3d, 0xd8, 98, 0))',
  'return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0xe2, 0x82))',
  'return ["utf8", "base64", "base64url", "hex", "latin1", "ascii", "UTF-16LE"].map((to) => Buffer.from("aé世😀?>").toString(to))',
  'return [["YT8-_w", "base64"], ["Y Q=\\n=YQ", "base64url"], ["61Ffz0", "hex"], ["é世", "latin1"], ["é世", "ucs2"]].map((a) => [...Buffer.from(...a)])',
  'const b = Buffer.concat([Buffer.from("ab"), Uint8Array.of(99), Buffer.alloc(3, "de")]); return [`${b}`, b.slice(1, 3).toString(), b.toString("hex", 4)]',
  'const b = Buffer.from("abcabc"); return [b.indexOf("c"), b.lastIndexOf(97), b.indexOf("a", -3), b.includes("d"), b.equals(Buffer.from(b)), JSON.stringify(b.subarray(5))]',
  'return [Buffer.byteLength("é"), Buffer.isBuffer(Uint8Array.of(1)), Buffer.from("a") instanceof Uint8Array, failure(() => Buffer.from(1)), failure(() => Buffer.from("a", "x"))]',
  'return Promise.all(["SHA-1", "sha-256", { name: "SHA-384" }, "SHA-512"].map(async (by) => Buffer.from(await crypto.subtle.digest(by, Buffer.alloc(70000, "é"))).toString("hex")))',
  'return [await crypto.subtle.digest("MD5", new Uint8Array()).catch((e) => e.name), await crypto.subtle.digest("SHA-1", "a").catch((e) => e.name)]',
  "const a = new Uint32Array(8); return [crypto.getRandomValues(a) === a, new Set(a).size, failure(() => crypto.getRandomValues(new Float32Array(1))), failure(() => crypto.getRandomValues(new Uint8Array(65537)))]",
  'return new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "Asia/Tokyo" }).formatToParts(new Date(1e12))',
  'return [new Intl.NumberFormat("fr", { style: "percent" }).formatToParts(12.5), [1e3, 2n].map(Intl.NumberFormat("en").format), Intl.NumberFormat("en").formatRange(1, 2)]',
  'return [new Intl.NumberFormat("de", { style: "currency", currency: "JPY" }).resolvedOptions(), Intl.Collator.supportedLocalesOf(["de", "zz"])]',
  'const f = new Intl.RelativeTimeFormat("en", { numeric: "auto" }); return [f.format(-1, "day"), f.formatToParts(3, "hours"), failure(() => f.format(1, "eon"))]',
  'return [new Intl.ListFormat("en", { type: "disjunction" }).format(new Set(["a", "b", "c"])), new Intl.DisplayNames("en", { type: "region" }).of("NO")]',
  'return [1, 2, 3, 11].map((n) => new Intl.PluralRules("en", { type: "ordinal" }).select(n))',
  'return [[...new Intl.Segmenter().segment("é👨‍👩‍👧")], new Intl.Segmenter("en", { granularity: "word" }).segment("an egg").containing(4)]',
  'return ["grapheme", "word", "sentence"].map((granularity) => Array.from(new Intl.Segmenter("en", { granularity }).segment("It costs 3.50, Dr. Ng. 🇳🇴🇸🇪 ".repeat(150) + "x".repeat(3000)), (s) => s.index))',
  "const order = []; queueMicrotask(() => order.push(2)); order.push(1); await 0; return order",
])("as on the host: %s", async (body) => {
  const source = `${failure}\n${body}`;
  expect(valueOf(await (await open()).run(source))).toEqual(await new AsyncFunction(source)());
});

test.each([
  ["Array.fromAsync((async function* () { yield 1 })(), async (n) => n + 1)", [2]],
  ['new Map([["a", 1], ["b", 2]]).values().map((v) => v * 2).find((v) => v > 2)', 4],
  ['[Uint8Array.of(251, 255).toBase64(), ...Uint8Array.fromBase64("+/8=")]', ["+/8=", 251, 255]],
  ["Intl.DateTimeFormat().resolvedOptions()", expect.objectContaining({ locale: "en-US", timeZone: "UTC" })],
  ["[typeof Intl.DurationFormat, typeof crypto.subtle.sign]", ["undefined", "undefined"]],
  ['Buffer.from("a")', Uint8Array.of(97)],
])("what older hosts lack, or answer by their own settings: %s", async (source, value) => {
  expect(valueOf(await (await open()).run(`return ${source}`))).toEqual(value);
});

test.each([
  ['new Intl.DurationFormat("en")', "Intl.DurationFormat is not available", "RelativeTimeFormat"],
  ['crypto.createHash("md5").update("a")', "crypto.createHash is not available", "crypto.subtle.digest"],
  ['await crypto.subtle.importKey("raw")', "crypto.subtle.importKey is not available", "need a tool"],
  ["Buffer.alloc(4).readUInt32BE(0)", "Buffer.prototype.readUInt32BE is not available", "DataView"],
  ['await crypto.subtle.digest("SHA-1", "a")', "needs bytes", "TextEncoder"],
  ["Buffer.copyBytesFrom(1)", "Buffer.copyBytesFrom is not a function", "byteLength"],
  ["Object.pick({}, [])", "Object.pick is not a function", "keys, values, entries"],
  ["Math.rond(1)", "Math.rond is not a function", "Did you mean round?"],
  ['new TextEncoder().encodeInto("a")', "encodeInto is not a function", "the methods encode"],
  ["const ids = new Set([1]); ids.map(String)", "ids.map is not a function", "Use [...ids].map."],
  ['"a".contains("a")', "contains is not a function", "Use includes."],
  ["new Headers()", "Headers is not defined", "plain object"],
  ['new DOMParser().parseFromString("<a/>")', "DOMParser is not defined", "matchAll"],
  ['btoa("世")', "InvalidCharacterError", "Buffer.from"],
])("what is missing says what to write: %s", async (source, message, hint) => {
  expect((await (await open()).run(`\n${source}`)).fault).toMatchObject({
    line: 2,
    message: expect.stringContaining(message),
    hint: expect.stringContaining(hint),
  });
});

test.each([
  "new Promise(() => exit())",
  "for (const _ of (function* () { try { yield 1 } finally { text(1) } })()) exit()",
  "await Promise.resolve().then(exit).catch(text)",
  "await (async function* () { exit() })().next().catch(text)",
])("nothing runs after exit: %s", async (source) => {
  const result = await (await open()).run(`try { ${source}; text(2) } finally { text(3) }`);
  expect([result.status, result.output]).toEqual(["done", []]);
});

test("localeCompare orders ASCII as the host does", async () => {
  const unit = fc.oneof(fc.constantFrom(..."aAbB -"), fc.string({ unit: "binary-ascii", minLength: 1, maxLength: 1 }));
  const all = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const input = [...all, ...fc.sample(fc.string({ unit, maxLength: 4 }), { seed: 1, numRuns: 400 })];
  const sorted = await (await open()).run("input.sort((a, b) => a.localeCompare(b))", { input });
  expect(valueOf(sorted)).toEqual(input.toSorted(new Intl.Collator("en-US").compare));
});

test("a script may use the names of globals for its own things", async () => {
  const source = "const text = 1, input = 2, search = 3; class URL {} globalThis.atob = 4; [text, input, search, atob]";
  expect(valueOf(await (await open()).run(source))).toEqual([1, 2, 3, 4]);
});

test("a script written for Pi runs unchanged", async () => {
  const result = await (
    await shop()
  ).run(`// @options: {"max_output_tokens": 2000, "timeout_ms": 60000}
    store("n", { a: 1 });
    text(load("n"));
    store("n", undefined);
    text(load("n"));
    text(ALL_TOOLS.some(({ name }) => name === "get_user"));
    text((await api("get_user")).includes("id: number"));
    text((await searchTools("get user", { limit: 1 }))[0].name);
    text((await describeTool("get_user")).includes("head?"));
    text((await describeNamespace("crm")).name);
    try { exit() } finally { text("not reached") }`);
  expect(result.status).toBe("done");
  expect(texts(result)).toEqual(['{"a":1}', "undefined", "true", "true", "get_user", "true", "crm"]);
});

test("a failed call throws an Error with the tool's own fields", async () => {
  const source = "try { await tools.flaky() } catch (e) { return [e instanceof Error, e.code, e.status, String(e)] }";
  expect(valueOf(await (await shop()).run(source))).toEqual([true, "tool_error", 429, "Error: 429 rate limited"]);
});

test("a path is no promise, and any name can be a step of one", async () => {
  const sandbox = await open({
    a: { name: { execute: () => 1 }, length: { execute: () => 2 }, call: { execute: () => 3 } },
  });
  const source = "const a = await tools.a; [await a.name(), await a.length(), await a.call(), typeof a.then]";
  expect(valueOf(await sandbox.run(source))).toEqual([1, 2, 3, "undefined"]);
});
