import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { type Sandbox, TercetError } from "@tercet/core";
import { z } from "zod";
import { byTransport, gatewaySchema } from "../config/gateway.js";
import { McpServers } from "./mcp-server.js";
import type { Gateway, ServeOptions } from "./options.js";

/** A transport that is listening. `ended` resolves if it stops by itself. */
export type Listener = { url?: string; ended?: Promise<void>; close(): Promise<void> };

const { shared, http: httpKeys } = byTransport(gatewaySchema.shape);
const any = z.unknown().optional();
const http = z.strictObject({ ...httpKeys, port: any }).optional();
const known = z.strictObject({ http, ...shared, requestsDirectory: z.string().optional(), onPause: any, onError: any });

/** A misspelt or misplaced `auth` would leave the gateway open. */
function checkOptions(options: ServeOptions): void {
  for (const issue of known.safeParse(options).error?.issues ?? []) {
    if (issue.code === "unrecognized_keys") {
      throw new TercetError("usage", `serve has no option ${[...issue.path, issue.keys[0]].join(".")}`);
    }
    if (["direct", "pinned", "requestsDirectory"].includes(String(issue.path[0]))) {
      throw new TercetError("usage", `serve's option ${issue.path.join(".")} is wrong: ${issue.message}`);
    }
  }
}

/** `replace` is that of `McpServers`. */
export type Started = Gateway & Pick<McpServers, "replace">;

export async function start(sandbox: Sandbox, options: ServeOptions): Promise<Started> {
  if (typeof sandbox?.scope !== "function") throw new TercetError("usage", "serve needs a sandbox from createSandbox");
  checkOptions(options);
  const servers = new McpServers(sandbox, options);
  const listener =
    options.http === undefined
      ? listenOnStdio(servers, sandbox.id)
      : await (await import("./http/listen.js")).listenOnHttp(servers, options.http).catch(async (error: unknown) => {
          await servers.close();
          throw error;
        });
  let stop!: () => void;
  const stopped = new Promise<void>((resolve) => (stop = resolve));
  const closed = Promise.race([stopped, listener.ended ?? stopped])
    .then(() => listener.close())
    .finally(() => servers.close());
  return { url: listener.url, closed, close: () => (stop(), closed), replace: servers.replace.bind(servers) };
}

/** The one client on stdio is the user, so it has the sandbox's own store and runs. */
function listenOnStdio(servers: McpServers, scope: string): Listener {
  const transport = new StdioServerTransport();
  const handle = serveStdio(({ era }) => servers.create({ scope, era }), { transport, onerror: servers.onError });
  const ended = new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => (onclose?.(), resolve());
  });
  return { ended, close: () => handle.close() };
}
