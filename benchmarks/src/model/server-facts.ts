import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { digest } from "../random.js";
import { defaultTimeoutMs, type ModelOptions } from "./chat.js";

const count = z.number().nullish();
const text = z.string().nullish();

function address({ baseUrl }: ModelOptions, path: string): URL {
  const url = new URL(baseUrl!);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path}`;
  return url;
}

const loading = z.object({ error: z.object({ message: z.literal("Loading model") }) });
const listing = z.object({
  data: z.array(z.object({ owned_by: text, meta: z.object({ n_params: count, size: count }).nullish() })),
});
const properties = z.object({
  build_info: text,
  model_path: text,
  model_ftype: text,
  chat_template: text,
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).nullish(),
  default_generation_settings: z.object({ n_ctx: count }).nullish(),
});

const rendered = z.object({ prompt: z.string() });

/** A conversation that shows whether a template lists tools, and whether it keeps the calls that were made. */
const probe = {
  tools: [{ type: "function", function: { name: "offered_tool", description: "", parameters: { type: "object" } } }],
  messages: [
    { role: "user", content: "Hi" },
    {
      role: "assistant",
      content: "",
      tool_calls: [{ id: "call00001", type: "function", function: { name: "called_tool", arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: "call00001", content: "Done" },
  ],
};

export type ServerFacts = {
  about?: object;
  /** False if the model's template is known to have no place for tools. */
  hasTools?: boolean;
  /** Set if the template lists tools but leaves out past calls. It is the tag with which the model begins its calls. */
  callTag?: string;
};

/** What a llama.cpp server says of itself and its model. Other servers say nothing that matters to a result. */
export async function serverFacts(options: ModelOptions, signal: AbortSignal): Promise<ServerFacts> {
  const deadline = Date.now() + (options.timeoutMs ?? defaultTimeoutMs);
  const headers = { ...(options.apiKey && { authorization: `Bearer ${options.apiKey}` }), ...options.headers };
  // While it loads, llama.cpp describes nothing. Going on would offer tools to a template that drops them in silence.
  async function get(path: string, sent?: object): Promise<unknown> {
    const patience = AbortSignal.any([signal, AbortSignal.timeout(Math.max(deadline - Date.now(), 0))]);
    const body = await fetch(address(options, path), {
      headers,
      signal: patience,
      ...(sent && { method: "POST", body: JSON.stringify(sent) }),
    })
      .then((response) => response.json())
      .catch(() => undefined);
    signal.throwIfAborted();
    if (!loading.safeParse(body).success) return body;
    await sleep(500, undefined, { signal });
    return get(path, sent);
  }
  const model = listing.safeParse(await get("models")).data?.data[0];
  if (model?.owned_by !== "llamacpp") return {};
  const root = /\/v1\/*$/.test(options.baseUrl!) ? "../" : "";
  const props = properties.safeParse(await get(`${root}props`)).data;
  const prompt = rendered.safeParse(await get(`${root}apply-template`, probe)).data?.prompt;
  const about = {
    server: `llama.cpp ${props?.build_info ?? ""}`.trim(),
    file: props?.model_path?.split(/[\\/]/).at(-1),
    quantisation: props?.model_ftype ?? undefined,
    parameters: model.meta?.n_params,
    bytes: model.meta?.size,
    template: props?.chat_template ? digest(props.chat_template) : undefined,
    context: props?.default_generation_settings?.n_ctx,
  };
  const hasTools = prompt?.includes("offered_tool") ?? props?.chat_template_caps?.supports_tools;
  if (!hasTools || prompt === undefined || prompt.includes("called_tool")) return { about, hasTools };
  return { about, hasTools, callTag: /<\|?tool_calls?\|?>/.exec(props?.chat_template ?? "")?.[0] ?? "" };
}
