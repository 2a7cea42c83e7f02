import type { Message, ToolSpec } from "../model/chat.js";
import { toolsInTemplate } from "../model/text-calls.js";
import type { Split } from "../task.js";
import type { Prefix, Results } from "./records.js";

export interface ExportOptions {
  /** Default: `"development"`, since a model that has learnt from the test split can no longer be measured on it. */
  split?: Split | "all";
  /** Default: all. */
  arms?: readonly string[];
  /** Leaves out the cases that had a failed script or call on the way. */
  firstTry?: boolean;
}

type ChatCall = { id: string; type: "function"; function: { name: string; arguments: string } };
type ChatMessage = { role: Message["role"]; content: string; tool_calls?: ChatCall[]; tool_call_id?: string };

/** A conversation in OpenAI's chat format. */
export type Chat = { messages: ChatMessage[]; tools?: { type: "function"; function: ToolSpec }[] };

function chatMessage(message: Message): ChatMessage {
  const { role, content } = message;
  if (role === "tool") return { role, tool_call_id: message.callId, content };
  if (role !== "assistant" || !message.calls?.length) return { role, content };
  const tool_calls = message.calls.map((call): ChatCall => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
  }));
  return { role, content, tool_calls };
}

export function toChat({ messages, tools }: Prefix): Chat {
  return {
    messages: toolsInTemplate({ messages, tools, maxTokens: 0, trial: 0 }).messages.map(chatMessage),
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
  };
}

/**
 * The passing cases as lines of JSON in OpenAI's chat format, for fine-tuning. Each has its prompt and examples, and ends
 * with the reply that passed; draws that the model was not shown for it are left out. Reasoning is left out, and a conversation that several cases share stands once.
 */
export function toChatLines({ cases, prefixes }: Results, options: ExportOptions = {}): string[] {
  const { split = "development", arms, firstTry = false } = options;
  const lines = cases
    .filter((record) => (firstTry ? record.firstTry : record.passed))
    .filter((record) => (split === "all" || record.split === split) && (arms?.includes(record.arm) ?? true))
    // A case that passed by the loop's doubts did so in spite of what the model wrote.
    .filter(({ evidence }) => !evidence.doubts?.length)
    .flatMap(({ prefix, transcript, chosen }) => {
      const { messages: before = [], tools = [] } = prefixes[prefix] ?? {};
      if (chosen)
        return JSON.stringify(toChat({ messages: [...before.slice(0, chosen.shared), ...chosen.messages], tools }));
      const said = transcript.slice(0, transcript.findLastIndex(({ role }) => role === "assistant") + 1);
      if (said.length === 0) return [];
      return JSON.stringify(toChat({ messages: [...before, ...said], tools }));
    });
  return [...new Set(lines)];
}
