import { checkOptions, type Fault, TercetError } from "@tercet/core";
import type { OfUser } from "../of-user.js";
import { foreverMs } from "./deadline.js";

interface Timeouts {
  /** Milliseconds that a call may go without a result or progress. Default: only the run's time limit applies. */
  timeout?: number;
  /** Milliseconds for connecting, and again for listing the tools. Default: 30,000. */
  startTimeout?: number;
}

interface Common extends Timeouts {
  /** Believe the server's annotations, so that a tool which it calls read-only is not a write. Default: false. */
  trust?: boolean;
  /** Only these tools, by original name. */
  includeTools?: readonly string[];
  /** Never these tools, even if they are included. */
  excludeTools?: readonly string[];
  /** Let the server put questions to the person, which pause the run. Default: true. */
  elicitation?: boolean;
  /** Which to speak with a server that knows both. Default: 2025 over stdio, and 2026 over HTTP. */
  protocol?: "2025" | "2026";
}

export interface McpStdioServer extends Common {
  type?: "stdio";
  /** A program, started without a shell. */
  command: string;
  args?: readonly string[];
  /** Added to a few harmless variables such as `PATH` and `HOME`. The rest of the environment is withheld. */
  env?: Readonly<Record<string, string>>;
  cwd?: string;
}

export interface McpHttpServer extends Common {
  /** Default: Streamable HTTP and legacy SSE are both tried. */
  type?: "http" | "sse";
  url: string | URL;
  /** Functions are called for each request, and give each `user` a connection of their own. */
  headers?: Readonly<Record<string, string | OfUser<string>>> | OfUser<Readonly<Record<string, string>>>;
  /**
   * The MCP SDK's `AuthProvider` or `OAuthClientProvider`. They are not named, as the SDK's types need Node's. If it has
   * `onInsufficientScope(scope)`, that is called on a 403 for a missing scope, and what it throws is the call's error.
   */
  authProvider?: object;
}

/** A connected `Client` of `@modelcontextprotocol/client` 2.x or `@modelcontextprotocol/sdk` 1.x. */
export interface McpClient {
  request(...args: never[]): unknown;
  getServerCapabilities(): unknown;
}

export type McpServer = McpStdioServer | McpHttpServer | McpClient | (Common & { client: McpClient });

/** The timeouts are defaults for every server. */
export interface McpOptions extends Timeouts {
  /** Catalogs are kept here for a day, and a server with a cached catalog starts only when it is called. */
  cacheDirectory?: string;
  /** Further values to keep out of messages, beside those of `env`, `headers` and the URL. */
  secrets?: readonly string[];
}

export type Settings = Common & { timeout: number; startTimeout: number } & (
    | ({ kind: "stdio" } & McpStdioServer)
    | ({ kind: "http"; url: URL } & Omit<McpHttpServer, "url">)
    | { kind: "client"; client: McpClient }
  );
export type SettingsOf<Kind> = Extract<Settings, { kind: Kind }>;

export function settingsOf(name: string, server: McpServer, options: McpOptions): Settings {
  const refuse = (problem: string) => new TercetError("usage", `the MCP server "${name}" ${problem}`);
  if (typeof server !== "object" || server === null) throw refuse("must be an object");
  const entry = "getServerCapabilities" in server ? { client: server } : server;
  const duration = (key: keyof Timeouts, fallback: number): number => {
    const value = (entry as Common)[key] ?? options[key] ?? fallback;
    if (typeof value !== "number" || !(value > 0)) throw refuse(`needs a positive number of milliseconds as ${key}`);
    return Math.min(value, foreverMs);
  };
  const durations = { timeout: duration("timeout", foreverMs), startTimeout: duration("startTimeout", 30_000) };
  if ("client" in entry) return { ...entry, ...durations, kind: "client" };
  if ("command" in entry && entry.command) return { ...entry, ...durations, kind: "stdio" };
  if (!("url" in entry)) throw refuse("needs a command, a url or a connected client");
  const url = URL.canParse(entry.url) ? new URL(entry.url) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") throw refuse("needs an http or https url");
  if (entry.type !== undefined && entry.type !== "http" && entry.type !== "sse") {
    throw refuse(`has the type "${String(entry.type)}"; a url takes "http", "sse" or none`);
  }
  return { ...entry, ...durations, url, kind: "http" };
}

const timeouts = { timeout: "any", startTimeout: "any" } as const;
const serverOptions = {
  ...timeouts,
  type: "any",
  command: "string",
  args: "list",
  env: "object",
  cwd: "string",
  url: "any",
  headers: "any",
  authProvider: "object",
  client: "object",
  trust: "boolean",
  includeTools: "list",
  excludeTools: "list",
  elicitation: "boolean",
  protocol: ["2025", "2026"],
} as const;

/** Entries are often copied from other clients, whose own keys they then have, so a stray key is only a warning. */
export function optionProblems(servers: Readonly<Record<string, McpServer>>, options: McpOptions): Fault[] {
  return [
    ...checkOptions("mcp()", options, { ...timeouts, cacheDirectory: "string", secrets: "list" }, "warn"),
    ...Object.entries(servers).flatMap(([name, server]) =>
      "getServerCapabilities" in server ? [] : checkOptions(`the MCP server "${name}"`, server, serverOptions, "warn"),
    ),
  ];
}

export function dependsOnUser(settings: Settings): boolean {
  if (settings.kind !== "http") return false;
  const { headers = {} } = settings;
  return typeof headers === "function" || Object.values(headers).some((value) => typeof value === "function");
}
