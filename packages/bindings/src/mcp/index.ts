/**
 * MCP servers as tools.
 *
 * - `binding`: `mcp()`, and which connection serves which user. `settings` holds what it takes
 * - `server`: one server's catalog and life: start, refresh, restart. `catalog`, `pages` and `catalog-cache` feed it
 * - `server-tools`, `resource-tools`: a catalog as the tools that scripts see
 * - `calls`: one call from arguments to value or error. `rounds` follows tasks and requests for input, `open-calls`
 *   keeps a call open across a pause, and `questions` puts a server's question to the person
 * - `arguments`, `content`, `results`, `result-warnings`: values out and in. `exact-json` keeps large integers whole
 * - `connection`: one client, ours or the user's. `connect-stdio` and `connect-http` open ours, and load on use.
 *   Their transports pass what they receive through `messages`
 * - `failures` says whether a call may have happened, and `secrets` cleans messages
 */
export { mcp } from "./binding.js";
export type { McpClient, McpHttpServer, McpOptions, McpServer, McpStdioServer } from "./settings.js";
