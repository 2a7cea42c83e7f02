import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { CatalogTool, ToolInfo } from "@tercet/core";
import { faultText } from "../terminal/format.js";
import type { Approvals } from "./approvals.js";
import type { Caller } from "./callers.js";
import type { Answer, Exchange } from "./exchange.js";
import { singleRequest } from "./single-call.js";

const methods = ["resources/list", "resources/read", "prompts/list", "prompts/get", "completion/complete"] as const;
type Method = (typeof methods)[number];

/** A server that takes longer is left out of that list. */
const listTimeoutMs = 10_000;

type Failure = { rpcError?: { code: number; message: string; data?: unknown } };

/** The MCP binding offers these methods to scripts as tools, each named after its method. */
export const isMethodTool = ({ name, write }: ToolInfo): boolean => !write && methods.includes(name as Method);

/** By server. A caller has only those that it can see. */
export async function toolsFor({ scope }: Caller, method: Method): Promise<Map<string, CatalogTool>> {
  const tools = (await scope.catalog()).tools.filter((tool) => tool.name === method && isMethodTool(tool));
  return new Map(tools.map((tool) => [tool.namespace, tool]));
}

/** Asks side by side. A server that fails, or that the policy does not simply allow, is left out. */
export async function askServers<Result>(caller: Caller, tools: Iterable<CatalogTool>, params: object) {
  const answers = [...tools].map(async (tool): Promise<[server: string, result: Result][]> => {
    const { source, options } = singleRequest(tool, params);
    const result = await caller.scope.run(source, { ...options, signal: AbortSignal.timeout(listTimeoutMs) });
    if (result.status === "paused") await caller.scope.cancel(result.runId);
    const failure = result.status === "done" ? (result.value as Failure).rpcError : undefined;
    if (result.status === "done" && failure === undefined) return [[tool.namespace, result.value as Result]];
    if (result.status === "failed" && result.fault.code === "denied") return [];
    const cause = result.status === "failed" ? result.fault.message : (failure?.message ?? "it needs approval");
    caller.settings.onError?.(new Error(`${tool.path} was left out: ${cause}`));
    return [];
  });
  return (await Promise.all(answers)).flat();
}

/** Passes a request on to one server, through whatever a person must decide. Its error is thrown as it came. */
export async function relay<Given, Result>(
  approvals: Approvals,
  exchange: Exchange,
  tool: CatalogTool,
  params: object,
  convert: (given: Given) => Promise<Result>,
): Promise<Answer<Result>> {
  // One request may go to several servers in turn.
  const outcome = await approvals.drive({ ...exchange, name: tool.path }, singleRequest(tool, params));
  if (outcome.question !== undefined) return outcome.question;
  const { result, remark } = outcome;
  if (result.status !== "done") {
    const message =
      result.status === "paused"
        ? `This request is paused as run ${result.runId}. ${remark} Then send it again.`
        : faultText({ ...result.fault, line: undefined });
    throw new ProtocolError(ProtocolErrorCode.InternalError, message);
  }
  const { rpcError } = result.value as Failure;
  if (rpcError !== undefined) throw new ProtocolError(rpcError.code, rpcError.message, rpcError.data ?? undefined);
  return convert(result.value as Given);
}

/** An item of a server's list. `own` is its name or URI there, and `listed` has the gateway's. */
export type Offered<Item> = { server: string; own: string; listed: Item };

/** Each item under its own name, unless two servers have that name. Then `qualified` gives one for each. */
export function merged<Field extends string, Item extends Record<Field, string>>(
  lists: readonly (readonly [server: string, items: readonly Item[]])[],
  field: Field,
  qualified: (server: string, own: string) => string,
): Map<string, Offered<Item>> {
  const owners = new Map<string, Set<string>>();
  for (const [server, items] of lists) {
    for (const item of items) owners.set(item[field], (owners.get(item[field]) ?? new Set<string>()).add(server));
  }
  return new Map(
    lists.flatMap(([server, items]) =>
      items.map((item) => {
        const own = item[field];
        const name = owners.get(own)!.size > 1 ? qualified(server, own) : own;
        return [name, { server, own, listed: { ...item, [field]: name } }] as const;
      }),
    ),
  );
}

/** The list that each caller was last given, by which its later requests find their server. */
export class Lists<List> {
  readonly #latest = new WeakMap<Caller, List>();
  readonly #make: (caller: Caller) => Promise<List>;

  constructor(make: (caller: Caller) => Promise<List>) {
    this.#make = make;
  }

  async fresh(caller: Caller): Promise<List> {
    const list = await this.#make(caller);
    this.#latest.set(caller, list);
    return list;
  }

  /** Later pages come from the same list as the first. */
  async forPage(caller: Caller, cursor: string | undefined): Promise<List> {
    return (cursor === undefined ? undefined : this.#latest.get(caller)) ?? this.fresh(caller);
  }

  /** Looks in the last list, and then in a fresh one. */
  async find<Found>(caller: Caller, look: (list: List) => Found | undefined): Promise<Found | undefined> {
    const latest = this.#latest.get(caller);
    return (latest && look(latest)) ?? look(await this.fresh(caller));
  }
}
