/**
 * A sandbox as an MCP server.
 *
 * - `start`: puts the parts together, on stdio or on `http/`. `command` is `tercet serve`, and `reload` watches its files.
 * - `mcp-server`: one protocol instance, which hands each request on as an `exchange`.
 * - `tools`: `code-mode` is `search` and `execute`, and `passthrough` offers tools by themselves, each as a `single-call`.
 * - `resources` and `prompts`: those of the servers, which `relay` fetches.
 * - `callers`: a scope for each caller, named by `identity` and released by `leases`. `explorer` is its view for search.
 * - `approvals`: from a paused run to a person's decision. `question` is the form that they see.
 * - `collect` gets a run's result so far, and `unanswered` knows which run a repeated request means.
 * - `content`, `run-data` and `progress`: what goes back to the client.
 */
import type { Sandbox } from "@tercet/core";
import type { Gateway, ServeOptions } from "./options.js";

export type { AuthOptions, Gateway, GatewayUser, Grant, HttpOptions, PausedRun, ServeOptions } from "./options.js";

/** Offers a sandbox's tools to MCP clients, as `search` and `execute`. Resolves once it is listening. */
export async function serve(sandbox: Sandbox, options: ServeOptions = {}): Promise<Gateway> {
  const { url, closed, close } = await (await import("./start.js")).start(sandbox, options);
  return { url, closed, close };
}
