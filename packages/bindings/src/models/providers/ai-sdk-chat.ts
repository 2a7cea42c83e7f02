import type { ChatMessage, ChatRequest, JsonSchema, MediaBlock, TextBlock } from "@tercet/core";
import { type CallSettings, ignoredIn, type Model, withOptions } from "./ai-sdk-model.js";
import { cutAt, type Fallbacks } from "./fallbacks.js";
import type { Token } from "./logprobs.js";
import type { Completed } from "./openai-chat.js";

type Part = {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: string;
  providerMetadata?: unknown;
};

/** Specification 2 has plain counts and reasons; later ones wrap them. */
export type ChatModel = Model<{
  content: Part[];
  finishReason: string | { unified: string };
  usage: Record<"inputTokens" | "outputTokens", undefined | number | { total?: number; cacheRead?: number }>;
  providerMetadata?: Record<string, { logprobs?: (Token | Token[])[] } | undefined>;
  response?: { id?: string };
}>;

type Message = ChatRequest["messages"][number] | ChatMessage;

/** `strict` says that the schema is one that strict modes accept. */
export type SdkChatRequest = Omit<ChatRequest, "messages"> & {
  messages: readonly Message[];
  schema?: JsonSchema;
  strict?: boolean;
  topLogprobs?: number;
};

/** These take every schema as strict unless told otherwise, and then refuse one with an optional field. */
const strictVendors = ["openai", "azure", "groq", "openaiCompatible"];
const logprobVendors = ["openai", "azure"];

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

function partOf(block: TextBlock | MediaBlock, { specificationVersion: version }: ChatModel): object {
  if (block.type === "text") return block;
  const data = version === "v4" ? { type: "data", data: block.data } : block.data;
  return { type: "file", data, mediaType: block.mimeType };
}

function toPrompt(message: Message, model: ChatModel): object {
  const { role, content } = message;
  const blocks = typeof content === "string" ? [{ type: "text", text: content } as const] : content;
  if (role === "system") return { role, content: blocks.map((block) => (block as TextBlock).text).join("\n") };
  if (message.role === "tool") {
    const output = { type: "text", value: content };
    return { role, content: [{ type: "tool-result", toolCallId: message.callId, toolName: message.name, output }] };
  }
  const calls = (("calls" in message && message.calls) || []).map((call) => ({
    type: "tool-call",
    toolCallId: call.id,
    toolName: call.name,
    input: parsed(call.arguments),
    providerOptions: call.extra,
  }));
  const parts = content === "" && calls.length > 0 ? [] : blocks.map((block) => partOf(block, model));
  return { role, content: [...parts, ...calls] };
}

/** One reply of a language model. `failed` puts the SDK's errors in the terms that `fallbacks` reads. */
export async function sdkChat(
  model: ChatModel,
  request: SdkChatRequest,
  common: CallSettings,
  { fallbacks, failed }: { fallbacks: Fallbacks; failed(error: unknown): never },
): Promise<Completed> {
  const { messages, schema, strict = false, temperature, topP, stop, seed, topLogprobs } = request;
  const tools = request.tools?.map(({ parameters, ...tool }) => ({
    type: "function",
    ...tool,
    inputSchema: parameters,
  }));
  const fields = {
    temperature,
    top_p: topP,
    stop,
    seed,
    logprobs: topLogprobs && true,
    top_logprobs: topLogprobs,
    response_format: schema && { type: "json_schema" },
  };
  const { reply, dropped } = await fallbacks.send(model.modelId, fields, (accepted) => {
    const { top_logprobs: logprobs, response_format: format, ...sampling } = accepted as typeof fields;
    let settings = common;
    if (format) settings = withOptions(settings, strictVendors, (given) => ({ strictJsonSchema: strict, ...given }));
    if (logprobs) settings = withOptions(settings, logprobVendors, (given) => ({ ...given, logprobs }));
    const sending = model.doGenerate({
      ...settings,
      prompt: messages.map((message) => toPrompt(message, model)),
      tools: tools?.length ? tools : undefined,
      responseFormat: format && { type: "json", schema: format.type === "json_schema" ? schema : undefined },
      maxOutputTokens: request.maxTokens,
      temperature: sampling.temperature,
      topP: sampling.top_p,
      stopSequences: sampling.stop,
      seed: sampling.seed,
    });
    return Promise.resolve(sending).catch(failed);
  });

  const reason = typeof reply.finishReason === "string" ? reply.finishReason : reply.finishReason.unified;
  if (reason === "content-filter") throw new Error("the provider's content filter stopped the reply");
  // Gemini ends so when the model writes a broken tool call, which is a reply like any other.
  if (reason === "error" && !tools?.length) throw new Error("the model stopped with an error");
  const partsOf = (type: string): Part[] => reply.content.filter((part) => part.type === type);
  const textOf = (type: string): string =>
    partsOf(type)
      .map((part) => part.text)
      .join("");
  const { inputTokens, outputTokens } = reply.usage;
  const [input, output] = [inputTokens, outputTokens].map((count) => (typeof count === "object" ? count.total : count));
  const ignored = [...dropped.map((field) => (field === "top_p" ? "topP" : field)), ...ignoredIn(reply.warnings)];
  return {
    text: cutAt(textOf("text"), stop),
    reasoning: textOf("reasoning") || undefined,
    calls: partsOf("tool-call").map((part) => ({
      id: part.toolCallId ?? "",
      name: part.toolName ?? "",
      arguments: part.input ?? "{}",
      extra: part.providerMetadata,
    })),
    truncated: reason === "length",
    // The Responses API has a list for each part of the reply.
    tokens: logprobVendors.flatMap((vendor) => reply.providerMetadata?.[vendor]?.logprobs?.flat() ?? []),
    usage: input === undefined || output === undefined ? undefined : { input, output },
    cachedTokens: typeof inputTokens === "object" ? inputTokens.cacheRead : undefined,
    responseId: reply.response?.id,
    unsupported: (["temperature", "topP", "seed"] as const).filter(
      (name) => request[name] !== undefined && ignored.includes(name),
    ),
  };
}
