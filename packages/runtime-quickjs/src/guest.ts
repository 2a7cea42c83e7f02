import { type CompiledWasm, type Engine, wasmEngine } from "@tercet/core/runtime";
import { answer } from "./engine/services.js";

/** `scripts/after-compile.js` writes it here. It covers `answer` too, since a change there can alter a reply. */
const hash = "<hash of the engine>";

export async function load(_options?: unknown, compiled?: CompiledWasm): Promise<Engine> {
  // The parser loads while the module compiles.
  const [engine, { prepare }] = await Promise.all([
    wasmEngine(compiled ?? new URL("../assets/quickjs.wasm", import.meta.url), { answer, hash }),
    import("./prepare/prepare.js"),
  ]);
  return { ...engine, prepare };
}
