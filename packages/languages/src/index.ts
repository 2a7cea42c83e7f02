/**
 * From a name to a runtime, for the command and the evaluation.
 *
 * - `built-in`: the runtime packages that come with Tercet
 * - `load`: any runtime, by a built-in name, a package or a path
 *
 * @module
 */
export { builtInRuntime, builtInRuntimes } from "./built-in.js";
export { loadRuntime, type LoadRuntimeOptions, packageFolder } from "./load.js";
