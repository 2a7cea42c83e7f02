import { type Engine, wasmEngine } from "@tercet/core/runtime";
import { answer } from "./engine/services.js";

/** `scripts/after-compile.js` writes the hash here, since a change in `answer` can alter a reply. */
const answersHash = "<hash of the answers>";

export async function load(): Promise<Engine> {
  // The parser loads while the module compiles.
  const [engine, { prepare }] = await Promise.all([
    wasmEngine(new URL("../assets/quickjs.wasm", import.meta.url), { answer }),
    import("./prepare/prepare.js"),
  ]);
  return { ...engine, hash: `${engine.hash}-${answersHash}`, prepare };
}
