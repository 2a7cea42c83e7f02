/**
 * What the author of a runtime needs. `docs/abi.md` specifies the messages.
 *
 * - `guest/runtime`: the interfaces that a runtime implements
 * - `guest/wasm-engine`: an engine for any module with the ABI's WebAssembly exports
 * - `schema/type-model`: what a stub printer reads
 * - `abi/codec`: values to msgpack and back
 *
 * @module
 */
export { decode, encode } from "./abi/codec.js";
export type { Fact, Term } from "./abi/flow.js";
export type { Fault, Repair } from "./fault.js";
export type {
  Engine,
  Features,
  GuestHost,
  GuestModule,
  Literal,
  Machine,
  MapLiteral,
  Prepared,
  Range,
  Runtime,
  Site,
} from "./guest/runtime.js";
export { type CompiledWasm, readAsset, wasmEngine } from "./guest/wasm-engine.js";
export { type CallStyle, callStubs } from "./schema/call-stubs.js";
export type { Alias, Declarations, Field, ObjectType, ToolType, Type } from "./schema/type-model.js";
export { lazyModule } from "./timing.js";
export { BlobHandle, type Value, type ValueMap } from "./value.js";
