import { BlobHandle, TercetError, type ToolContext, type Value } from "@tercet/core";
import { markInteger } from "./exact-json.js";

export const useOwnConnection = "give mcp() this server's command or url in place of a connected client";

/** Makes JSON of a value. What JSON or the connection would change is refused before anything is sent. */
export async function toWire(value: Value, exact: boolean, context: ToolContext): Promise<unknown> {
  if (typeof value === "bigint") {
    if (exact) return markInteger(value);
    const message = `the integer ${value} is past 2^53, and this server's client cannot send it exactly`;
    throw new TercetError("invalid_arguments", message, { hint: `pass it as a string, or ${useOwnConnection}` });
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new TercetError("invalid_arguments", `${value} cannot be sent to an MCP server, because JSON lacks it`);
  }
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof BlobHandle || value instanceof Uint8Array) {
    const bytes = value instanceof BlobHandle ? await context.blobs.read(value) : value;
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
  }
  const entries: [string, unknown][] = [];
  for (const [key, item] of Object.entries(value)) entries.push([key, await toWire(item, exact, context)]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
