import { request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { store } from "@tercet/bindings";
import { serve } from "@tercet/cli";
import { expect, onTestFinished } from "vitest";
import { launcher, project } from "../cli/support.js";
import { open, readOnly } from "../support/sandbox.js";

/** The official clients: SDK 1.x, and the current one in each protocol. */
export const kinds = ["1.x", "2025", "2026"] as const;
export type Kind = (typeof kinds)[number];

export const png = Buffer.from([137, 80, 78, 71, 0, 200, 255]).toString("base64");

type Options = {
  name?: string;
  token?: string;
  authProvider?: unknown;
  form?: (params: any) => unknown;
  client?: object;
};

/** Connects to a URL, or starts a program. With `form`, the client can put forms to a person. */
export async function connect(
  kind: Kind,
  target: any,
  { name = "test", token, authProvider, form, ...rest }: Options = {},
) {
  const old = kind === "1.x";
  const client: any = new (old ? OldClient : Client)({ name, version: "1" }, {
    capabilities: form ? { elicitation: {} } : {},
    ...(kind === "2026" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    ...rest.client,
  } as any);
  if (form)
    client.setRequestHandler(old ? ElicitRequestSchema : "elicitation/create", (asked: any) => form(asked.params));
  const http: any = { authProvider, requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} } };
  const transport: any =
    typeof target === "string"
      ? new (old ? OldHttp : StreamableHTTPClientTransport)(new URL(target), http)
      : new (old ? OldStdio : StdioClientTransport)({ ...target, stderr: "ignore" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (tool: string, args: object = {}, options?: object) => {
    const params = { name: tool, arguments: args };
    const result = await (old ? client.callTool(params, undefined, options) : client.callTool(params, options));
    const meta = result._meta ?? {};
    return { ...result, text: result.content?.[0]?.text, runId: meta["tercet/runId"], status: meta["tercet/status"] };
  };
  const execute = (code: string, options?: object) => call("execute", { code }, options);
  return { client, transport, call, execute };
}

/** A gateway on loopback over a few tools. Writes need approval, and `sent` lists those that were made. */
export async function gatewayWith(options: any = {}, more: any = {}, sandboxOptions: any = {}) {
  const sent: unknown[] = [];
  const paused: any[] = [];
  const to = { type: "object", properties: { to: { type: "string" }, cc: { type: "string" } }, required: ["to"] };
  const definitions = {
    crm: {
      get_user: {
        description: "Looks a customer up by id",
        inputSchema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
        outputSchema: { type: "object", properties: { name: { type: "string" } } },
        annotations: readOnly,
        execute: ({ id }: any) => ({ name: `user ${id}` }),
      },
      whoami: { annotations: readOnly, execute: (_: unknown, { user }: any) => user ?? null },
    },
    mail: { send: { description: "Sends an email", inputSchema: to, execute: (args: any) => sent.push(args.to) } },
    ...more,
  };
  const policy = ({ write }: any) => (write ? "ask" : "allow");
  const sandbox = await open(definitions, {
    policy,
    ...sandboxOptions,
    bindings: [store(), ...(sandboxOptions.bindings ?? [])],
  });
  const gateway = await serve(sandbox, {
    onPause: (run) => void paused.push(run),
    ...options,
    http: { port: 0, ...options.http },
  });
  onTestFinished(() => gateway.close());
  return { sandbox, gateway, url: gateway.url!, sent, paused };
}

export const initialize = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "raw", version: "1" } },
};

/** One request, with headers that `fetch` would not let through. */
export function raw(url: string, headers: object = {}, body: unknown = initialize, method = "POST"): Promise<any> {
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  return new Promise((resolve, reject) => {
    request(url, { method, headers: { ...usual, ...headers } }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on("error", reject)
      .end(method !== "POST" ? undefined : typeof body === "string" ? body : JSON.stringify(body));
  });
}

/** The entry of a server with resources, prompts and questions. */
export const fixture = (name: string, ...era: string[]) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("fixture-server.js", import.meta.url)), name, ...era],
});

/** A project with this configuration, and the means to start `tercet serve` in it. */
export function served(config: object, ...flags: string[]) {
  const here = project({ "tools.json": config, "a.png": Buffer.from(png, "base64") });
  const args = ["serve", "--config", "tools.json", ...flags];
  const listening = async () => {
    const gateway = here.begin(...args, "--http", "0");
    await expect.poll(() => gateway.seen.stderr, { timeout: 60_000 }).toMatch(/serving MCP at \S+\n/);
    return { ...gateway, url: /serving MCP at (\S+)/.exec(gateway.seen.stderr)![1]! };
  };
  return {
    ...here,
    args,
    listening,
    program: { command: process.execPath, args: [launcher, ...args], ...here.options },
  };
}
