import { type ChatReply, type ChatRequest, type ModelUsage, type ProviderContext, toJson } from "@tercet/core";
import type { Endpoint } from "./endpoint.js";
import { cutAt, Fallbacks } from "./fallbacks.js";
import type { Token } from "./logprobs.js";

export type Usage = Partial<Record<"prompt_tokens" | "completion_tokens" | "input_tokens" | "output_tokens", number>>;

type Part = { type: string; text?: string; thinking?: string | Part[] };
type Completion = {
  id?: string;
  usage?: Usage & { prompt_tokens_details?: { cached_tokens?: number } | null };
  choices?: {
    finish_reason?: string;
    message?: {
      content?: string | Part[] | null;
      refusal?: string | null;
      reasoning_content?: string | null;
      reasoning?: string | null;
      tool_calls?: { id?: string; function: { name: string; arguments?: unknown }; extra_content?: unknown }[] | null;
    };
    logprobs?: { content?: Token[] | null } | null;
  }[];
};

export type Completed = ChatReply & {
  tokens?: Token[];
  usage?: ModelUsage;
  responseId?: string;
  unsupported?: string[];
};

const samplingNames: Readonly<Record<string, string>> = { temperature: "temperature", top_p: "topP", seed: "seed" };

export function usageOf(usage: Usage | undefined): ModelUsage | undefined {
  if (!usage) return undefined;
  return {
    input: usage.prompt_tokens ?? usage.input_tokens ?? 0,
    output: usage.completion_tokens ?? usage.output_tokens ?? 0,
  };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function messageOnWire(message: ChatRequest["messages"][number]): object {
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.content };
  if (message.role !== "assistant" || !message.calls?.length) return { role: message.role, content: message.content };
  const tool_calls = message.calls.map((call) => ({
    id: call.id,
    type: "function",
    // Servers parse the history to fill their template, and fail on arguments that are not JSON.
    function: { name: call.name, arguments: isJson(call.arguments) ? call.arguments : "{}" },
    extra_content: call.extra,
  }));
  return { role: "assistant", content: message.content, tool_calls };
}

const textOf = (content: string | Part[] | null | undefined): string =>
  Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : (content ?? "");

/** The Chat Completions API of one server. */
export class Completions {
  readonly #endpoint: Endpoint;
  readonly #body: Readonly<Record<string, unknown>>;
  readonly #fallbacks: Fallbacks;

  constructor(endpoint: Endpoint, body: Readonly<Record<string, unknown>> = {}) {
    this.#endpoint = endpoint;
    this.#body = body;
    this.#fallbacks = new Fallbacks(Object.keys(body));
  }

  chat(model: string, request: ChatRequest, context: ProviderContext): Promise<Completed> {
    const { messages, tools = [], maxTokens, temperature, topP, stop, seed } = request;
    const offer = tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      parallel_tool_calls: "parallel_tool_calls" in this.#body ? undefined : true,
    };
    const sampling = { max_tokens: maxTokens, temperature, top_p: topP, stop, seed };
    return this.complete(model, { messages: messages.map(messageOnWire), ...sampling, ...offer }, context);
  }

  /** `fields` are the request's, as they go on the wire. */
  async complete(model: string, fields: object, context: ProviderContext): Promise<Completed> {
    const given = [...Object.entries(this.#body), ...Object.entries(fields)].filter(([, value]) => value != null);
    const body: Record<string, unknown> = { ...Object.fromEntries(given), model };
    // `body` may have the newer name, and the request's own limit wins.
    if (body["max_completion_tokens"] !== undefined && "max_tokens" in fields && fields.max_tokens != null) {
      body["max_completion_tokens"] = fields.max_tokens;
      delete body["max_tokens"];
    }
    const { reply, dropped } = await this.#fallbacks.send(model, body, (accepted) =>
      this.#endpoint.json<Completion>("/chat/completions", accepted, context),
    );
    const choice = reply.choices?.[0];
    if (!choice) throw new Error("the reply holds no choices");
    const { content, refusal, reasoning_content, reasoning, tool_calls } = choice.message ?? {};
    if (refusal) throw new Error(`the model refused: ${refusal}`);
    if (choice.finish_reason === "content_filter") throw new Error("the provider's content filter stopped the reply");
    if (/^(error|insufficient_system_resource)$/.test(choice.finish_reason ?? ""))
      throw Object.assign(new Error("the model stopped with an error"), { retryable: true });
    const thoughts = Array.isArray(content) ? content.map(({ thinking }) => textOf(thinking)).join("") : "";
    return {
      text: dropped.includes("stop") ? cutAt(textOf(content), body["stop"]) : textOf(content),
      reasoning: reasoning_content || reasoning || thoughts || undefined,
      calls: (tool_calls ?? []).map(({ id, function: { name, arguments: args = {} }, extra_content }) => ({
        id: id ?? "",
        name,
        arguments: typeof args === "string" ? args : toJson(args),
        extra: extra_content,
      })),
      truncated: choice.finish_reason === "length" || choice.finish_reason === "model_length",
      tokens: choice.logprobs?.content ?? undefined,
      usage: usageOf(reply.usage),
      cachedTokens: reply.usage?.prompt_tokens_details?.cached_tokens,
      responseId: reply.id,
      unsupported: dropped.flatMap((field) => samplingNames[field] ?? []),
    };
  }
}
