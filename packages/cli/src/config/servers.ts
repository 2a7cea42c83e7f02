import type { McpHttpServer, McpStdioServer } from "@tercet/bindings";
import { TercetError } from "@tercet/core";
import { readText } from "../text-file.js";
import { type Placeholders, withHome } from "./placeholders.js";
import type { ServerEntry } from "./schema.js";

export type Server = McpStdioServer | (Omit<McpHttpServer, "headers"> & { headers: Record<string, string> });

/** Clients' names for transports, in lower case and without punctuation. `any` is a URL of either kind. */
const transports: ReadonlyMap<string, "stdio" | "http" | "sse" | "any"> = new Map([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["http", "http"],
  ["streamablehttp", "http"],
  ["sse", "sse"],
  ["remote", "any"],
]);

export function isEnabled(entry: ServerEntry): boolean {
  return entry.disabled !== true && entry.enabled !== false && !isThisGateway(entry);
}

/** A client's own entry for `tercet serve`, in a file that both read. It would offer the same tools once more. */
function isThisGateway({ command = [], args = [], cwd }: ServerEntry): boolean {
  const words = [command, args].flat().map(String);
  const program = words.findIndex((word) => /(^|[/\\])tercet(\.js|\.cmd|@[^/\\]*)?$/.test(word));
  const elsewhere = cwd !== undefined || words.some((word) => /^--config(=|$)/.test(word));
  return program >= 0 && words[program + 1] === "serve" && !elsewhere;
}

/** Turns any client's entry into what `mcp()` takes. What it throws concerns this server alone. */
export async function serverOf(entry: ServerEntry, placeholders: Placeholders, project: string): Promise<Server> {
  const { trust, includeTools, startTimeout, elicitation, protocol } = entry;
  const excludeTools = [...(entry.excludeTools ?? []), ...(entry.disabledTools ?? [])];
  const common = { trust, includeTools, excludeTools, timeout: timeoutOf(entry), startTimeout, elicitation, protocol };
  const expandAll = (values: object = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, placeholders.expand(String(value))]));

  const [program, ...leading] = [entry.command ?? []].flat();
  const address = entry.httpUrl || entry.url || entry.serverUrl;
  const named = entry.type ?? entry.transport ?? (program ? "stdio" : entry.httpUrl ? "http" : "remote");
  const type = transports.get(placeholders.expand(named).toLowerCase().replace(/[-_ ]/g, ""));
  if (type === undefined) throw new TercetError("usage", `its type is "${named}", and not stdio, http or sse`);

  if (type === "stdio") {
    if (!program) throw new TercetError("usage", "it has no command");
    const command = withHome(placeholders.expand(program).trim());
    if (command === "") throw new TercetError("usage", `its command, ${program}, is empty`);
    const fromFile = entry.envFile === undefined ? {} : await readEnvFile(placeholders.path(entry.envFile));
    return {
      ...common,
      command,
      args: [...leading, ...(entry.args ?? [])].map((arg) => withHome(placeholders.expand(String(arg), "optional"))),
      env: { ...fromFile, ...expandAll(entry.environment), ...expandAll(entry.env) },
      cwd: entry.cwd === undefined ? project : placeholders.path(entry.cwd),
    };
  }
  if (!address) throw new TercetError("usage", program ? "it has no url" : "it has neither a command nor a url");
  const url = placeholders.expand(address).trim();
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new TercetError("usage", "its url must be a whole address that begins with http:// or https://");
  }
  return { ...common, type: type === "any" ? undefined : type, url, headers: expandAll(entry.headers) };
}

/** Node's own `parseEnv` joins a line of spaces, or one that it cannot read, to the next variable's name. */
async function readEnvFile(path: string): Promise<Record<string, string>> {
  return (await import("dotenv")).default.parse(await readText(path));
}

/** Cline and its kin, known by their approval lists, count in seconds up to an hour. The rest count milliseconds. */
function timeoutOf({ timeout, autoApprove, alwaysAllow }: ServerEntry): number | undefined {
  const inSeconds = timeout !== undefined && timeout <= 3_600 && (autoApprove ?? alwaysAllow) !== undefined;
  return inSeconds ? timeout * 1_000 : timeout;
}
