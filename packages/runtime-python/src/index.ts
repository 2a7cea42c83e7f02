/**
 * Python for Tercet, on CPython. `docs/python.md` describes what a script sees.
 *
 * - `runtime`, `signature`, `stubs`, `primer`, `examples`: what the host uses
 * - `guest`: the module that each thread loads
 * - `../assets/python.wasm`: the interpreter and its library, built from `guests/python`
 *
 * @module
 */
export { python } from "./runtime.js";
