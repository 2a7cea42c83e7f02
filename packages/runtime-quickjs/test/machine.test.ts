import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { decode, encode } from "@tercet/core/runtime";
import { expect, onTestFinished, test, vi } from "vitest";
import { load } from "../dist/guest.js";
import { builtinNames } from "../src/names.js";
import { open, shop, valueOf } from "./support.js";

const host = { interrupt() {}, reserve() {}, emit() {} };
const engine = await load();

/** The value of a script on a new machine, through the bare ABI. */
async function alone(source: string, seed: number, time: number) {
  const machine = await engine.instantiate();
  machine.boot();
  const { code } = await engine.prepare(source, []);
  return decode(machine.send(encode([1, 1, code, seed, time, [], { input: null }, {}]), host))[2];
}

test("Math.random and crypto.randomUUID follow from the seed alone", async () => {
  const source = "[Math.random(), Math.random(), crypto.randomUUID()]";
  const [first, again, other] = await Promise.all([alone(source, 0, 1), alone(source, 0, 2), alone(source, 1, 1)]);
  expect(again).toEqual(first);
  expect(new Set([...first, ...other]).size).toBe(6);
});

test("the clock is the message's, in UTC whatever the host's zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  const source = `const now = new Date(); for (let i = 0; i < 1e5; i++);
    [Date.now(), now.getHours(), now.getTimezoneOffset(), +new Date("1970-01-01T00:00"), now.toLocaleString()]`;
  expect(await alone(source, 1, 3_600_000)).toEqual([3_600_000, 1, 0, 0, "1/1/1970, 1:00:00 AM"]);
});

test("the clock moves with each result, and a replay sees the same", async () => {
  const sandbox = await shop();
  const source =
    "const t = Date.now(); await sleep(20); await tools.send({ k: Math.random() }); [Date.now() - t, Math.random()]";
  const result = await sandbox.run(source);
  expect(valueOf(result)[0]).toBeGreaterThan(0);
  expect(valueOf(await sandbox.replay(result.runId))).toEqual(result.value);
});

test("the checker knows exactly the globals that a script finds", async () => {
  const globals = await alone("Object.getOwnPropertyNames(globalThis)", 1, 1);
  expect(globals.toSorted()).toEqual([...builtinNames].toSorted());
});

test("nothing carries over from one run to the next", async () => {
  const sandbox = await shop();
  const spoil = `globalThis.left = 1; Object.prototype.left = 2; tools.crm.left = 3; Array.prototype.map = null;
    Symbol.for("left"); new Uint8Array(1 << 20).fill(7); return 0`;
  expect(valueOf(await sandbox.run(spoil))).toBe(0);
  const look = "[typeof left, typeof {}.left, [1].map(String), new Uint8Array(1 << 20).some(Boolean)]";
  expect(valueOf(await sandbox.run(look))).toEqual(["undefined", "undefined", ["1"], false]);
});

test("runs that wait side by side keep their own state", async () => {
  const sandbox = await shop();
  const source = "globalThis.mine = input; for (let i = 0; i < 3; i++) await tools.send(); return globalThis.mine";
  const ids = Array.from({ length: 20 }, (_, i) => i);
  expect((await Promise.all(ids.map((input) => sandbox.run(source, { input })))).map(valueOf)).toEqual(ids);
});

test("every constructor leads back to the guest's own world", async () => {
  const source = `const error = await tools.flaky().catch((e) => e);
    const things = [text, console.log, error, await tools.get_user({ id: 7 }), input, new URL("a:b"), atob];
    const worlds = things.map((thing) => thing.constructor.constructor("return this")() === globalThis);
    const imported = await eval('import("node:fs")').then(() => "loaded", () => "refused");
    return [worlds.every(Boolean), imported, typeof process, typeof std, typeof os, typeof host, /node_modules|file:/.test(error.stack)]`;
  const value = valueOf(await (await shop()).run(source, { input: {} }));
  expect(value).toEqual([true, "refused", "undefined", "undefined", "undefined", "undefined", false]);
});

test.each([
  "Array.prototype.map = Array.prototype.push = Array.prototype[Symbol.iterator] = null",
  "Promise.withResolvers = () => 1",
  "Object.defineProperty(Object.prototype, 'line', { set() { throw 1 } })",
  "Object.prototype.toJSON = () => { throw new Error('no') }",
  "globalThis.Error = globalThis.Object = globalThis.Map = null",
])("a script that breaks builtins harms only itself: %s", async (damage) => {
  const sandbox = await shop();
  const { fault } = await sandbox.run(`${damage}; await tools.crm.echo({ a: new Set() }); null.a`);
  expect(fault.code).toBe("runtime");
  expect(valueOf(await sandbox.run("await tools.crm.echo({ a: 1 })"))).toEqual({ a: 1 });
});

test("the engine's hash follows from its module and from the code that answers it", () => {
  const file = readFileSync(new URL("../assets/quickjs.wasm", import.meta.url));
  expect(engine.hash).toMatch(
    new RegExp(`^${createHash("sha256").update(file).digest("hex").slice(0, 32)}-[\\da-f]{8}$`),
  );
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(file)).map(
    ({ module, name }) => `${module}.${name}`,
  );
  expect(imports.toSorted()).toEqual(["tercet.emit", "tercet.interrupt", "tercet.reserve"]);
});

test("a seed gives the numbers that recorded runs depend on", async () => {
  expect(await alone("[Math.random(), Math.random()]", 7, 1)).toEqual([0.10648078370334835, 0.5581120419287733]);
});

test("a large real program gives the same answers after it is prepared", async () => {
  const acorn = await import("acorn");
  const library = readFileSync(new URL("../node_modules/acorn/dist/acorn.js", import.meta.url), "utf8");
  const input = "class A { #b = /c/u; async *d({ e = `${1}` }) { for await (f of g?.h) yield* i } }";
  const source = `${library}\nreturn JSON.stringify(globalThis.acorn.parse(input, { ecmaVersion: 2025 }))`;
  expect(valueOf(await (await open()).run(source, { input }))).toBe(
    JSON.stringify(acorn.parse(input, { ecmaVersion: 2025 })),
  );
});
