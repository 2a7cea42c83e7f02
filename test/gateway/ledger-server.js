// An MCP server whose one tool appends to the file `ledger`. It never answers for the entry "hang ".
import { appendFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "ledger", version: "1" });
  server.registerTool("add", { inputSchema: z.object({ entry: z.string() }) }, ({ entry }) => {
    appendFileSync("ledger", entry);
    return entry === "hang " ? new Promise(() => {}) : { content: [] };
  });
  return server;
});
