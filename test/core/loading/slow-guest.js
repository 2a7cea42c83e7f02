// QuickJS, but slow to load, and with a slow module that its check needs. The script `block` hangs its thread.
import { setTimeout as sleep } from "node:timers/promises";
import { lazyModule } from "@tercet/core/runtime";

export async function load({ url, delayMs }) {
  await sleep(delayMs);
  const engine = await (await import(url)).load();
  const slowPart = lazyModule(() => sleep(delayMs));
  return {
    ...engine,
    async prepare(source, off) {
      if (source === "block") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      await slowPart();
      return engine.prepare(source, off);
    },
  };
}
