import { type Engine, wasmEngine } from "@tercet/core/runtime";
import { answer } from "./engine/services.js";
import { prepare } from "./prepare/prepare.js";

/** `scripts/after-compile.js` writes the hash here, since a change in `answer` can alter a reply. */
const answersHash = "<hash of the answers>";

export async function load(): Promise<Engine> {
  const engine = await wasmEngine(new URL("../assets/quickjs.wasm", import.meta.url), { answer });
  return { ...engine, hash: `${engine.hash}-${answersHash}`, prepare };
}
