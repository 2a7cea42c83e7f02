import { type CompiledWasm, type Engine, wasmEngine } from "@tercet/core/runtime";

export function load(_options?: unknown, compiled?: CompiledWasm): Promise<Engine> {
  return wasmEngine(compiled ?? new URL("../assets/scheme.wasm", import.meta.url));
}
