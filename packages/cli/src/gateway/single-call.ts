import type { CatalogTool, RunOptions, Runtime } from "@tercet/core";
import { builtInRuntime } from "@tercet/languages";

/** The gateway's own scripts are JavaScript, whatever language the model writes. It loads on first use. */
export const callRuntime = builtInRuntime("js") as Runtime;

/** A spelling holds only letters, digits and `_`, so no text of a server's becomes code. */
function callOf({ spelling }: CatalogTool): string {
  const [root, ...rest] = spelling;
  // Under `tools.mcp`, an MCP server's tool gives its whole result.
  const parts = root === "tools" && rest.length === 2 && !rest[0]?.includes("__") ? [root, "mcp", ...rest] : spelling;
  return `await ${parts.join(".")}(input)`;
}

export type SingleCall = { source: string; options: RunOptions };

/** One call as a run, so that policy, approvals and the journal all apply. */
export function singleCall(tool: CatalogTool, input: object): SingleCall {
  return { source: `return ${callOf(tool)};`, options: { input, language: callRuntime.language } };
}

/** The same, but a server's JSON-RPC error is the run's value, as `{ rpcError }`. */
export function singleRequest(tool: CatalogTool, input: object): SingleCall {
  const source = `try {
  return ${callOf(tool)};
} catch (error) {
  if (error.rpcCode === undefined) throw error;
  return { rpcError: { code: error.rpcCode, message: error.message, data: error.data } };
}`;
  return { ...singleCall(tool, input), source };
}
