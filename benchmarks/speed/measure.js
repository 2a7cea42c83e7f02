// One contender on one case, in a process of its own. Each message from the parent asks for one round.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { cases } from "./cases.js";
import { peerLoader } from "./peers.js";

const { entry, name, plan } = JSON.parse(process.argv[2]);
const { kind, script, tools = () => ({}), expected } = cases[name];
const { contender: start } = await import(`./contenders/${entry.module}.js`);
const load = ["tercet", "engine"].includes(entry.module) ? undefined : await peerLoader();
const closers = [];

async function open(functions) {
  const contender = await start(entry, load);
  const source = readFileSync(new URL(`scripts/${script}.${contender.extension}`, import.meta.url), "utf8");
  const sandbox = await contender.open(functions ?? (await tools(contender.media, (close) => closers.push(close))));
  closers.push(() => sandbox.close());
  return { contender, run: async () => assert.equal(await sandbox.run(source), expected) };
}

/** The median time of `runs` runs, or of as many as start within `ms`. */
async function sample(run, { runs = 1, ms = 0 }) {
  const times = [];
  for (const end = performance.now() + ms; times.length < runs || performance.now() < end;) {
    const before = performance.now();
    await run();
    times.push(performance.now() - before);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

async function runsPerSecond(run, { ms }) {
  const before = performance.now();
  let runs = 0;
  const lane = async () => {
    for (; performance.now() < before + ms; runs++) await run();
  };
  await Promise.all(Array.from({ length: 8 }, lane));
  return (runs * 1_000) / (performance.now() - before);
}

const measure = kind === "throughput" ? runsPerSecond : sample;
let warm;

/** A new process warms up in its first round, so that it does not rest between that and its timed runs. */
async function timed() {
  if (warm === undefined) await measure((warm = (await open()).run), plan.warmUp);
  return { value: await measure(warm, plan.timed) };
}

const measurements = {
  async cold() {
    const before = performance.now();
    await (await open()).run();
    return { value: performance.now() - before };
  },

  /** Holds as many runs as the contender can bear, and looks at the whole process. */
  async waiting() {
    const held = [];
    const { contender, run } = await open({ hold: () => new Promise((resolve) => held.push(resolve)) });
    const hold = async (count) => {
      const runs = Promise.all(Array.from({ length: count }, run));
      while (held.length < count) await Promise.race([setTimeout(20), runs]);
      await setTimeout(300);
      globalThis.gc();
      return () => (held.splice(0).forEach((resolve) => resolve(1)), runs);
    };
    await (
      await hold(1)
    )();
    const before = process.memoryUsage.rss();
    const release = await hold(contender.maxWaiting);
    await setTimeout(500);
    const [rss, cpu] = [process.memoryUsage.rss(), process.cpuUsage()];
    await setTimeout(1_000);
    const { user, system } = process.cpuUsage(cpu);
    await release();
    return {
      value: (rss - before) / 1e6 / contender.maxWaiting,
      processMb: rss / 1e6,
      idleCpuPercent: (user + system) / 1e4,
    };
  },
};

process.on("message", async () => process.send(await (measurements[kind] ?? timed)()));
process.on("disconnect", async () => {
  await Promise.all(closers.map((close) => close()));
  process.exit();
});
process.send("ready");
