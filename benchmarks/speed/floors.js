// What no sandbox of this design can go below: a bare copy of a snapshot, and a bare round trip to another thread.
import { once } from "node:events";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { everyLanguage as languages } from "./languages.js";

const repeats = 5_000;

function microsEach(action) {
  for (let i = 0; i < repeats / 10; i++) action();
  const before = performance.now();
  for (let i = 0; i < repeats; i++) action();
  return ((performance.now() - before) * 1_000) / repeats;
}

async function restore(language) {
  const { guest } = await languages[language].load();
  const machine = await (await (await import(guest.url)).load(guest.options)).instantiate();
  machine.boot();
  const memory = new Uint8Array(machine.memory.buffer);
  const pieces = machine.used().map(([start, end]) => [memory.slice(start, end), start]);
  const kilobytes = Math.round(pieces.reduce((sum, [bytes]) => sum + bytes.length, 0) / 1_000);
  const micros = microsEach(() => pieces.forEach(([bytes, start]) => memory.set(bytes, start)));
  return { floor: `snapshot restore, ${language} (${kilobytes} KB)`, micros };
}

async function roundTrip() {
  const turn = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), { workerData: turn });
  await once(worker, "online");
  const micros = microsEach(() => {
    Atomics.store(turn, 0, 1);
    Atomics.notify(turn, 0);
    Atomics.wait(turn, 0, 1);
  });
  await worker.terminate();
  return { floor: "thread round trip, each side sleeping", micros };
}

export async function floors(wanted) {
  const rows = [];
  for (const language of wanted) rows.push(await restore(language));
  return [...rows, await roundTrip()];
}

while (!isMainThread) {
  Atomics.wait(workerData, 0, 0);
  if (Atomics.compareExchange(workerData, 0, 1, 0) === 1) Atomics.notify(workerData, 0);
}
