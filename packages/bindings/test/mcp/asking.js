// A server on the current SDK with resources, prompts, instructions and questions. It serves both protocols.
import { EventEmitter, once } from "node:events";
import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { inputRequired, McpServer, ResourceTemplate, UrlElicitationRequiredError } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const text = (value) => ({ content: [{ type: "text", text: value }] });
const requestedSchema = {
  type: "object",
  properties: { name: { type: "string" }, copies: { type: "integer", default: 1 } },
  required: ["name"],
};
const spoken = ({ action, content }) => (action === "accept" ? `${content.name} x${content.copies}` : action);

/** `log` hears of each start of a call. */
export function asking(log = () => {}, state = { visited: false }) {
  const server = new McpServer({ name: "asking", version: "1" }, { instructions: "Amounts are in cents." });
  const answers = new EventEmitter();
  const form = (message) => inputRequired.elicit({ message, requestedSchema });
  const inputSchema = z.object({ what: z.string() });

  // In the 2025 protocol, the SDK turns these rounds into requests of the server's own.
  server.registerTool("print", { inputSchema }, ({ what }, { mcpReq: { inputResponses, requestState } }) => {
    if (inputResponses?.who) answers.emit("answer");
    if (inputResponses?.who) return text(`${what} for ${spoken(inputResponses.who)}, ${requestState()}`);
    log(what);
    return inputRequired({ inputRequests: { who: form(`Print ${what} for whom?`) }, requestState: "kept" });
  });
  server.registerTool("pair", {}, ({ mcpReq: { inputResponses } }) =>
    inputResponses
      ? text(`${spoken(inputResponses.a)} and ${spoken(inputResponses.b)}`)
      : inputRequired({ inputRequests: { a: form("First?"), b: form("Second?") } }),
  );
  server.registerTool("connect", {}, () => {
    if (state.visited) return text("connected");
    throw new UrlElicitationRequiredError([
      { mode: "url", elicitationId: "e", message: "Sign in", url: "https://example.com/in" },
    ]);
  });
  server.registerTool("wait", { inputSchema: z.object({ forAnswer: z.boolean() }) }, async ({ forAnswer }) => {
    await (forAnswer ? once(answers, "answer") : setTimeout(300));
    return text("waited");
  });

  const contents = (fields) => (uri) => ({ contents: [{ uri: uri.href, ...fields }] });
  server.registerResource(
    "prices",
    "shop://prices",
    { description: "The price list" },
    contents({ text: '{"id":9007199254740993}' }),
  );
  server.registerResource("logo", "shop://logo", {}, contents({ blob: "AAEC", mimeType: "image/png" }));
  const orders = new ResourceTemplate("shop://orders/{id}", {
    list: undefined,
    complete: { id: (start) => [`${start}7`] },
  });
  server.registerResource("order", orders, {}, (uri, { id }) => contents({ text: `order ${id}` })(uri));
  server.registerPrompt("thank", { argsSchema: z.object({ who: z.string() }) }, ({ who }) => ({
    messages: [{ role: "user", content: { type: "text", text: `Thank ${who}` } }],
  }));
  return server;
}

if (process.argv[2] === "stdio")
  serveStdio(() => asking((what) => process.argv[3] && appendFileSync(process.argv[3], `${what}\n`)));
