import type { Binding, Fault, Listing, Namespace, Tool } from "@tercet/core";
import type { Catalog } from "./catalog.js";
import { serverTools, type UseServer } from "./server-tools.js";
import { Server, type ServerState } from "./server.js";
import {
  dependsOnUser,
  type McpOptions,
  type McpServer,
  optionProblems,
  type Settings,
  settingsOf,
} from "./settings.js";

/** Past this many users, the connections of those idle the longest are closed. They open again on use. */
const maxUsers = 256;

/** The servers as one user sees them, and the listing that was made from `states`. */
type View = { user: unknown; servers: Server[]; states: ServerState[]; listing?: Listing };

/**
 * Offers each server's tools as `tools.<name>.<tool>`. Nothing starts before the first use; then the servers connect
 * side by side, and one that fails costs only its own tools.
 */
export function mcp(servers: Readonly<Record<string, McpServer>>, options: McpOptions = {}): Binding {
  return new McpBinding(servers, options);
}

class McpBinding implements Binding {
  readonly perUser: boolean;
  readonly #options: McpOptions;
  /** `shared` is absent for a server whose headers depend on the user. */
  readonly #entries: { name: string; settings: Settings; shared?: Server }[];
  readonly #optionProblems: Fault[];
  readonly #views = new Map<unknown, View>();
  readonly #watchers = new Set<() => void>();
  readonly #tools = new WeakMap<Catalog, Tool[]>();
  #closed = false;

  constructor(servers: Readonly<Record<string, McpServer>>, options: McpOptions) {
    this.#options = options;
    this.#entries = Object.entries(servers).map(([name, server]) => {
      const settings = settingsOf(name, server, options);
      return { name, settings, shared: dependsOnUser(settings) ? undefined : this.#server(name, settings, undefined) };
    });
    this.#optionProblems = optionProblems(servers, options);
    this.perUser = this.#entries.some((entry) => entry.shared === undefined);
  }

  list({ user }: { user: unknown }): Listing | Promise<Listing> {
    const view = this.#viewOf(user);
    const refreshes = view.servers.flatMap((server) => server.prepare() ?? []);
    return refreshes.length === 0 ? this.#listingOf(view) : Promise.all(refreshes).then(() => this.#listingOf(view));
  }

  watch(changed: () => void): () => void {
    this.#watchers.add(changed);
    return () => void this.#watchers.delete(changed);
  }

  async close(): Promise<void> {
    this.#closed = true;
    const shared = this.#entries.flatMap((entry) => entry.shared ?? []);
    const servers = new Set([...shared, ...[...this.#views.values()].flatMap((view) => view.servers)]);
    await Promise.all([...servers].map((server) => server.close()));
  }

  #server(name: string, settings: Settings, user: unknown): Server {
    const server = new Server(name, settings, user, this.#options, () => this.#announce());
    if (this.#closed) void server.close();
    return server;
  }

  #announce(): void {
    for (const changed of this.#watchers) changed();
  }

  #viewOf(user: unknown): View {
    const key = this.perUser ? keyOf(user) : undefined;
    let view = this.#views.get(key);
    // The object that it was made for has been changed since, and would now give another user's headers.
    if (view !== undefined && this.perUser && view.user !== user && keyOf(view.user) !== key) {
      for (const server of ownServers(view)) void server.close();
      view = undefined;
    }
    if (view === undefined) {
      this.#makeRoom();
      const servers = this.#entries.map(({ name, settings, shared }) => shared ?? this.#server(name, settings, user));
      view = { user, servers, states: [] };
    }
    // The map's order is that of last use.
    this.#views.delete(key);
    this.#views.set(key, view);
    return view;
  }

  #makeRoom(): void {
    for (const [key, view] of this.#views) {
      if (this.#views.size < maxUsers) return;
      const own = ownServers(view);
      if (own.some((server) => server.busy)) continue;
      this.#views.delete(key);
      for (const server of own) void server.close();
    }
  }

  #listingOf(view: View): Listing {
    const { servers } = view;
    if (view.listing && servers.every((server, index) => server.state === view.states[index])) return view.listing;
    view.states = servers.map((server) => server.state);
    const tools = servers.map((server, index) => this.#toolsOf(server, index));
    return (view.listing = {
      tools: tools.flat(),
      namespaces: servers.map(namespaceOf),
      warnings: [...this.#optionProblems, ...servers.flatMap((server, index) => warningsOf(server, tools[index]!))],
    });
  }

  #toolsOf({ name, settings, state: { catalog } }: Server, index: number): Tool[] {
    if (catalog === undefined) return [];
    const known = this.#tools.get(catalog);
    if (known !== undefined) return known;
    const use: UseServer = ({ user }, work) => (this.#viewOf(user).servers[index] as Server).use(work);
    const tools = serverTools(name, settings, catalog, use);
    this.#tools.set(catalog, tools);
    return tools;
  }
}

const ownServers = ({ servers }: View): Server[] => servers.filter((server) => dependsOnUser(server.settings));

function namespaceOf(server: Server): Namespace {
  const { name, state } = server;
  const { catalog, pending, fault } = state;
  if (catalog === undefined) return pending === undefined ? { name, fault } : { name, pending };
  const { description, instructions, dynamic } = catalog;
  return { name, description, instructions, dynamic, pending, refresh: () => server.confirm() };
}

function warningsOf({ name, settings, state: { catalog, fault } }: Server, tools: readonly Tool[]): Fault[] {
  const problems = [...(catalog?.problems ?? [])];
  if (catalog !== undefined && !catalog.dynamic) {
    const known = new Set([...catalog.tools, ...tools].map((tool) => tool.name));
    const absent = settings.includeTools?.filter((wanted) => !known.has(wanted)) ?? [];
    if (absent.length > 0) problems.push(`lacks tools that includeTools names: ${absent.join(", ")}`);
  }
  const warnings = problems.map((problem) => ({ code: "tool_list", message: `the MCP server "${name}" ${problem}` }));
  return fault === undefined ? warnings : [fault, ...warnings];
}

/** Users that are plain data are the same if their data is. Any other is the same only as itself. */
function keyOf(user: unknown): unknown {
  return isData(user, 0) ? JSON.stringify(user) : user;
}

function isData(value: unknown, depth: number): boolean {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return true;
  if (typeof value !== "object" || depth > 8) return false;
  const plain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return plain && Object.values(value).every((item) => item === undefined || isData(item, depth + 1));
}
