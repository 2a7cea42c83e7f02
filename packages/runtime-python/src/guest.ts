import { type Engine, wasmEngine } from "@tercet/core/runtime";

export function load(): Promise<Engine> {
  return wasmEngine(new URL("../assets/python.wasm", import.meta.url));
}
