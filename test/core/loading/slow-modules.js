// Prints the outcome of scripts in a process where, by `performance.now()`, every module takes an hour to load.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

let hours;
export const initialize = (shared) => void (hours = shared);
export function load(url, context, next) {
  Atomics.add(hours, 0, 1);
  return next(url, context);
}

if (isMainThread) {
  hours = new Int32Array(new SharedArrayBuffer(4));
  register(import.meta.url, { data: hours });
  const now = performance.now.bind(performance);
  performance.now = () => now() + Atomics.load(hours, 0) * 3_600_000;

  const { createSandbox } = await import("@tercet/core");
  const { store, tools } = await import("@tercet/bindings");
  const { quickjs } = await import("@tercet/runtime-quickjs");
  const inputSchema = { type: "object", properties: { code: { type: "string", pattern: "^a+$", not: { const: "" } } } };
  const find = { inputSchema, annotations: { readOnlyHint: true }, execute: () => [] };
  const sandbox = await createSandbox({
    runtime: quickjs(),
    isolation: "inline",
    bindings: [tools({ find }), store()],
  });
  await sandbox.check("1");
  for (const source of process.argv.slice(2)) {
    const before = Atomics.load(hours, 0);
    // The loop makes the guest look at its clock.
    const { status, fault } = await sandbox.run(`${source}; await sleep(1); for (let i = 0; i < 1e5; i++);`);
    console.log(fault?.code ?? status, Atomics.load(hours, 0) > before ? "after loading" : "with nothing to load");
  }
}
