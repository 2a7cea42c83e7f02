import type { ChatReply, ChatRequest, ModelUsage } from "@tercet/core";

/** A language model of the AI SDK, in specification 2 or later. */
export type SdkChatModel = { doGenerate(options: object): PromiseLike<unknown> };

type Part = {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: string;
  providerMetadata?: unknown;
};

/** Specification 2 has plain counts and reasons; later ones wrap them. */
type Generated = {
  content: Part[];
  finishReason: string | { unified: string };
  usage: Record<"inputTokens" | "outputTokens", undefined | number | { total?: number; cacheRead?: number }>;
};

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

function toPrompt(message: ChatRequest["messages"][number]): object {
  const { role, content } = message;
  if (role === "system") return { role, content };
  if (message.role === "tool") {
    const output = { type: "text", value: content };
    return { role, content: [{ type: "tool-result", toolCallId: message.callId, toolName: message.name, output }] };
  }
  const calls = (message.role === "assistant" && message.calls) || [];
  const parts = calls.map((call) => ({
    type: "tool-call",
    toolCallId: call.id,
    toolName: call.name,
    input: parsed(call.arguments),
    providerOptions: call.extra,
  }));
  return { role, content: content === "" && parts.length > 0 ? parts : [{ type: "text", text: content }, ...parts] };
}

/** Speaks to the model itself, not through the `ai` package, which would run or repair its tool calls. */
export async function sdkChat(
  model: SdkChatModel,
  request: ChatRequest,
  settings: object,
): Promise<ChatReply & { usage?: ModelUsage }> {
  const tools = request.tools?.map(({ parameters, ...tool }) => ({
    type: "function",
    ...tool,
    inputSchema: parameters,
  }));
  const result = (await model.doGenerate({
    ...settings,
    prompt: request.messages.map(toPrompt),
    tools: tools?.length ? tools : undefined,
    maxOutputTokens: request.maxTokens,
    temperature: request.temperature,
    topP: request.topP,
    stopSequences: request.stop,
    seed: request.seed,
  })) as Generated;

  const partsOf = (type: string): Part[] => result.content.filter((part) => part.type === type);
  const textOf = (type: string): string =>
    partsOf(type)
      .map((part) => part.text)
      .join("");
  const { inputTokens, outputTokens } = result.usage;
  const [input, output] = [inputTokens, outputTokens].map((count) => (typeof count === "object" ? count.total : count));
  const reason = typeof result.finishReason === "string" ? result.finishReason : result.finishReason.unified;
  return {
    text: textOf("text"),
    reasoning: textOf("reasoning") || undefined,
    calls: partsOf("tool-call").map((part) => ({
      id: part.toolCallId ?? "",
      name: part.toolName ?? "",
      arguments: part.input ?? "{}",
      extra: part.providerMetadata,
    })),
    truncated: reason === "length",
    usage: input === undefined || output === undefined ? undefined : { input, output },
    cachedTokens: typeof inputTokens === "object" ? inputTokens.cacheRead : undefined,
  };
}
