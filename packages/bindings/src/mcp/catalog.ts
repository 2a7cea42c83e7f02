import type { RequestOptions, Tool as ToolDefinition } from "@modelcontextprotocol/client";
import type { Connection } from "./connection.js";
import { within } from "./deadline.js";
import { diagnose } from "./failures.js";
import { fieldsOf, stringOf } from "../fields.js";
import { type ListName, lists, type Pages, readPages } from "./pages.js";
import { headerProblem } from "./param-headers.js";

/** How long the tools wait for a look at the resources and prompts. A list that takes longer counts as not empty. */
const sampleWaitMs = 1_000;
const sampleSize = 8;

/** What a server says of itself. It is plain JSON, and is what the cache keeps. */
export type Catalog = {
  tools: ToolDefinition[];
  description?: string;
  instructions?: string;
  /** The first few names, if the server has any resources or templates. */
  resources?: string[];
  /** The first few names, if the server has any prompts. */
  prompts?: string[];
  completions?: boolean;
  /** The server announces changes to its tools. */
  dynamic: boolean;
  /** How long the list of tools holds, if the server says. */
  ttlMs?: number;
  /** What was wrong with the list. */
  problems: string[];
};

/** `options` apply to each request. */
export async function readCatalog(connection: Connection, options: RequestOptions): Promise<Catalog> {
  const { client } = connection;
  const listing = readTools(connection, options);
  const has = client.getServerCapabilities() ?? {};
  const [{ items, problems, ttlMs }, resources, prompts] = await Promise.all([
    listing,
    has.resources && sample(connection, ["resources", "resourceTemplates"], listing, options),
    has.prompts && sample(connection, ["prompts"], listing, options),
  ]);
  const tools = (items as ToolDefinition[]).filter(({ name, inputSchema }) => {
    const problem = connection.repeatsParams ? headerProblem(inputSchema) : undefined;
    if (problem !== undefined) problems.push(`lists the tool ${name}, which is left out because ${problem}`);
    return problem === undefined;
  });
  const instructions = client.getInstructions()?.trim() || undefined;
  return {
    tools,
    description: instructions ?? client.getServerVersion()?.description,
    instructions,
    resources,
    prompts,
    completions: has.completions !== undefined,
    dynamic: connection.announces("tools"),
    ttlMs,
    problems,
  };
}

async function readTools(connection: Connection, options: RequestOptions): Promise<Pages> {
  const none: Pages = { items: [], problems: [] };
  const { tools, resources, prompts } = connection.client.getServerCapabilities() ?? {};
  if (tools !== undefined) return readPages(connection, "tools", options);
  // A server that declares nothing at all has more likely forgotten to than has nothing.
  return (resources ?? prompts) ? none : readPages(connection, "tools", options).catch(() => none);
}

/** Most servers declare resources and prompts, and have none. Undefined says that this is one of them. */
async function sample(
  connection: Connection,
  names: ListName[],
  tools: Promise<unknown>,
  options: RequestOptions,
): Promise<string[] | undefined> {
  const late = new AbortController();
  const signal = AbortSignal.any([late.signal, options.signal ?? late.signal]);
  const reading = Promise.all(
    names.map((name) =>
      connection.request(lists[name].method, {}, { ...options, signal }).then(
        (page) => (Array.isArray(page[name]) && page[name].length > 0 ? page[name] : undefined),
        (error) => (lacksMethod(error) ? undefined : []),
      ),
    ),
  );
  await tools.catch(() => {});
  if (!(await within(sampleWaitMs, reading))) late.abort();
  const found = (await reading).filter((items) => items !== undefined);
  if (found.length === 0) return undefined;
  const labels = found.flatMap((items) => items.slice(0, sampleSize / found.length)).map((item) => fieldsOf(item).name);
  return labels.map((label) => stringOf(label).slice(0, 60)).filter(Boolean);
}

export function lacksMethod(error: unknown): boolean {
  const { rpc, message } = diagnose(error);
  // Over HTTP, the 2026 protocol sends this error with the status 404.
  return rpc?.code === -32_601 || message.includes("-32601");
}
