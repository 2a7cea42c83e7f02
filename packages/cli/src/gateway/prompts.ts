import {
  type CompleteRequestParams,
  type CompleteResult,
  type GetPromptRequestParams,
  type GetPromptResult,
  isSpecType,
  type ListPromptsResult,
  type Prompt,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { shorten } from "../terminal/format.js";
import type { Approvals } from "./approvals.js";
import type { Caller } from "./callers.js";
import { MediaBudget } from "./content.js";
import type { Answer, Exchange } from "./exchange.js";
import { pageOf } from "./pages.js";
import { restoredBlock } from "./plain-result.js";
import { askServers, Lists, merged, type Offered, relay, toolsFor } from "./relay.js";
import type { Resources } from "./resources.js";

async function listingOf(caller: Caller): Promise<Map<string, Offered<Prompt>>> {
  const lists = await askServers<{ prompts: unknown[] }>(caller, (await toolsFor(caller, "prompts/list")).values(), {});
  const prompts = lists.map(([server, given]) => [server, given.prompts.filter(isSpecType.Prompt)] as const);
  return merged(prompts, "name", (server, name) => `${server}__${name}`);
}

const unknown = (what: string, name: string) =>
  new ProtocolError(ProtocolErrorCode.InvalidParams, `no ${what} is named ${shorten(name, 100)}`);

/** The servers' prompts, and the completion of their arguments and of those of resource templates. */
export class Prompts {
  readonly #approvals: Approvals;
  readonly #resources: Resources;
  readonly #lists = new Lists(listingOf);

  constructor(approvals: Approvals, resources: Resources) {
    this.#approvals = approvals;
    this.#resources = resources;
  }

  async list(caller: Caller, cursor: string | undefined): Promise<ListPromptsResult> {
    const { items, ...next } = await pageOf(await this.#lists.forPage(caller, cursor), cursor, ({ listed }) => listed);
    return { prompts: items, ...next };
  }

  async get(
    exchange: Exchange,
    { name, arguments: args = {} }: GetPromptRequestParams,
  ): Promise<Answer<GetPromptResult>> {
    const { caller } = exchange;
    const found = await this.#lists.find(caller, (prompts) => prompts.get(name));
    const tool = found && (await toolsFor(caller, "prompts/get")).get(found.server);
    if (found === undefined || tool === undefined) throw unknown("prompt", name);
    return relay(
      this.#approvals,
      exchange,
      tool,
      { name: found.own, arguments: args },
      async (given: GetPromptResult) => {
        const media = new MediaBudget(caller);
        const messages = given.messages.map(async ({ role, content }) => ({
          role,
          content: await restoredBlock(content, media),
        }));
        return { ...(given.description && { description: given.description }), messages: await Promise.all(messages) };
      },
    );
  }

  async complete(caller: Caller, { ref, argument, context }: CompleteRequestParams): Promise<CompleteResult> {
    const isPrompt = ref.type === "ref/prompt";
    const found = await (isPrompt
      ? this.#lists.find(caller, (prompts) => prompts.get(ref.name))
      : this.#resources.findTemplate(caller, ref.uri));
    if (found === undefined) throw isPrompt ? unknown("prompt", ref.name) : unknown("resource template", ref.uri);
    const tool = (await toolsFor(caller, "completion/complete")).get(found.server);
    const params = {
      ref: { type: ref.type, [isPrompt ? "name" : "uri"]: found.own },
      argument,
      ...(context && { context }),
    };
    const [answer] = await askServers<CompleteResult>(caller, tool ? [tool] : [], params);
    return { completion: answer?.[1].completion ?? { values: [] } };
  }
}
