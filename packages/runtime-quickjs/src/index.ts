/**
 * JavaScript and TypeScript for Tercet, on QuickJS. `docs/javascript.md` describes what a script sees.
 *
 * - `runtime`, `stubs`, `primer`: what the host uses
 * - `guest`: the module that each thread loads
 * - `prepare/`: parsing, call sites and repairs, on acorn
 * - `engine/`: the answers to the guest's questions: locale data, URLs, and the wording of run-time faults
 * - `../assets/quickjs.wasm`: the guest, built from `guests/quickjs`
 *
 * @module
 */
export { quickjs } from "./runtime.js";
