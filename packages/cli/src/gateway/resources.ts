import {
  isSpecType,
  type ListResourcesResult,
  type ListResourceTemplatesResult,
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  type ResourceTemplateType as Template,
} from "@modelcontextprotocol/server";
import type { Approvals } from "./approvals.js";
import type { Caller } from "./callers.js";
import { MediaBudget } from "./content.js";
import type { Answer, Exchange } from "./exchange.js";
import { pageOf } from "./pages.js";
import { withBase64 } from "./plain-result.js";
import { askServers, Lists, merged, type Offered, relay, toolsFor } from "./relay.js";

type Listing = { resources: Map<string, Offered<Resource>>; templates: Map<string, Offered<Template>> };

const prefixOf = (server: string) => `tercet://${encodeURIComponent(server)}/`;
const qualified = (server: string, uri: string) => prefixOf(server) + uri;

/** In the 2025 protocol, a missing resource has a code of its own. */
const isNotFound = (error: unknown) =>
  error instanceof ProtocolError && [ProtocolErrorCode.InvalidParams, -32_002].includes(error.code);

async function listingOf(caller: Caller): Promise<Listing> {
  type Given = { resources: unknown[]; resourceTemplates: unknown[] };
  const lists = await askServers<Given>(caller, (await toolsFor(caller, "resources/list")).values(), {});
  // A client refuses a whole list for one item that is not well formed.
  const resources = lists.map(([server, given]) => [server, given.resources.filter(isSpecType.Resource)] as const);
  const templates = lists.map(
    ([server, given]) => [server, given.resourceTemplates.filter(isSpecType.ResourceTemplate)] as const,
  );
  return { resources: merged(resources, "uri", qualified), templates: merged(templates, "uriTemplate", qualified) };
}

/** The servers' resources. They keep their URIs, so that the links in results and prompts still lead to them. */
export class Resources {
  readonly #approvals: Approvals;
  readonly #lists = new Lists(listingOf);

  constructor(approvals: Approvals) {
    this.#approvals = approvals;
  }

  async list(caller: Caller, cursor: string | undefined): Promise<ListResourcesResult> {
    const { resources } = await this.#lists.forPage(caller, cursor);
    const { items, ...next } = await pageOf(resources, cursor, ({ listed }) => listed);
    return { resources: items, ...next };
  }

  async templates(caller: Caller, cursor: string | undefined): Promise<ListResourceTemplatesResult> {
    const { templates } = await this.#lists.forPage(caller, cursor);
    const { items, ...next } = await pageOf(templates, cursor, ({ listed }) => listed);
    return { resourceTemplates: items, ...next };
  }

  findTemplate(caller: Caller, uriTemplate: string): Promise<Offered<Template> | undefined> {
    return this.#lists.find(caller, ({ templates }) => templates.get(uriTemplate));
  }

  async read(exchange: Exchange, uri: string): Promise<Answer<ReadResourceResult>> {
    const { caller } = exchange;
    const readers = await toolsFor(caller, "resources/read");
    const named = [...readers.keys()].find((server) => uri.startsWith(prefixOf(server)));
    const own = named === undefined ? uri : uri.slice(prefixOf(named).length);
    // A server need not list what it links to, so a URI that no list accounts for is put to each.
    const listed =
      named !== undefined
        ? [named]
        : readers.size > 1 && (await this.#lists.find(caller, (all) => serversOf(uri, all)));
    const tools = (listed || [...readers.keys()]).flatMap((server) => readers.get(server) ?? []);
    // The reply to a form is for the server that asked.
    const asker = exchange.request.requestState<{ tool: string }>()?.tool;
    for (const tool of tools.filter(({ path }) => path === (asker ?? path))) {
      try {
        return await relay(this.#approvals, exchange, tool, { uri: own }, async (given: ReadResourceResult) => {
          const contents = given.contents.map((each) => (each.uri === own ? { ...each, uri } : each));
          return (await withBase64({ contents }, new MediaBudget(caller))) as ReadResourceResult;
        });
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    throw new ResourceNotFoundError(uri);
  }
}

/** The server that lists the URI, or else those with a template that begins as it does, the closest first. */
function serversOf(uri: string, { resources, templates }: Listing): string[] | undefined {
  const exact = resources.get(uri);
  if (exact !== undefined) return [exact.server];
  const fitting = [...templates.values()]
    .map(({ server, own }) => ({ server, start: own.split("{", 1)[0]! }))
    .filter(({ start }) => uri.startsWith(start))
    .sort((a, b) => b.start.length - a.start.length);
  return fitting.length === 0 ? undefined : [...new Set(fitting.map(({ server }) => server))];
}
