import { wasmEngine } from "tercet/runtime";

/** Each thread that runs scripts imports this module, and calls `load` once. */
export const load = () => wasmEngine(new URL("./tiny.wasm", import.meta.url));
