/**
 * What scripts can call. A binding is data, and knows no language.
 *
 * - `tools/`: your own functions. `local/`: files and a shell
 * - `mcp/`, `openapi/`: servers as tools
 * - `models/`: `models.*` and its providers. `agent/` puts a model in front of a sandbox
 * - `harness/`: a sandbox as one tool of a framework
 * - `store/`, `snippets/`: what scripts keep
 * - `hider` keeps credentials out of messages, and `fields` reads JSON of which nothing is known
 *
 * @module
 */
export * from "./agent/index.js";
export * from "./harness/index.js";
export * from "./local/index.js";
export * from "./mcp/index.js";
export * from "./models/index.js";
export * from "./openapi/index.js";
export * from "./snippets/index.js";
export * from "./store/index.js";
export * from "./tools/index.js";
