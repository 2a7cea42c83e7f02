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

/** What a llama.cpp server says of itself and its model. Other servers say nothing that matters to a result. */
export async function serverFacts(
  options: ModelOptions,
  signal: AbortSignal,
): Promise<{ about?: object; hasTools?: boolean }> {
  const deadline = Date.now() + (options.timeoutMs ?? defaultTimeoutMs);
  const headers = { ...(options.apiKey && { authorization: `Bearer ${options.apiKey}` }), ...options.headers };
  // While it loads, llama.cpp describes nothing. Going on would offer tools to a template that drops them in silence.
  async function get(path: string): Promise<unknown> {
    const patience = AbortSignal.any([signal, AbortSignal.timeout(Math.max(deadline - Date.now(), 0))]);
    const body = await fetch(address(options, path), { headers, signal: patience })
      .then((response) => response.json())
      .catch(() => undefined);
    signal.throwIfAborted();
    if (!loading.safeParse(body).success) return body;
    await sleep(500, undefined, { signal });
    return get(path);
  }
  const model = listing.safeParse(await get("models")).data?.data[0];
  if (model?.owned_by !== "llamacpp") return {};
  const props = properties.safeParse(await get(/\/v1\/*$/.test(options.baseUrl!) ? "../props" : "props")).data;
  const about = {
    server: `llama.cpp ${props?.build_info ?? ""}`.trim(),
    file: props?.model_path?.split(/[\\/]/).at(-1),
    quantisation: props?.model_ftype ?? undefined,
    parameters: model.meta?.n_params,
    bytes: model.meta?.size,
    template: props?.chat_template ? digest(props.chat_template) : undefined,
    context: props?.default_generation_settings?.n_ctx,
  };
  return { about, hasTools: props?.chat_template_caps?.supports_tools };
}
