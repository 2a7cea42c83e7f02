import type { Message } from "../model/chat.js";
import { toolsInTemplate } from "../model/text-calls.js";
import type { Split } from "../task.js";
import type { Results } from "./records.js";

export interface ExportOptions {
  /** Default: `"development"`, since a model that has learnt from the test split can no longer be measured on it. */
  split?: Split | "all";
  /** Default: all. */
  arms?: readonly string[];
  /** Leaves out the cases that had a failed script or call on the way. */
  firstTry?: boolean;
}

function chatMessage(message: Message): object {
  const { role, content } = message;
  if (role === "tool") return { role, tool_call_id: message.callId, content };
  if (role !== "assistant" || !message.calls?.length) return { role, content };
  const tool_calls = message.calls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
  }));
  return { role, content, tool_calls };
}

/**
 * The passing cases as lines of JSON in OpenAI's chat format, for fine-tuning. Each has its prompt and examples, and ends
 * with the model's last reply. Reasoning is left out, and a conversation that several cases share stands once.
 */
export function toChatLines({ cases, prefixes }: Results, options: ExportOptions = {}): string[] {
  const { split = "development", arms, firstTry = false } = options;
  const lines = cases
    .filter((record) => (firstTry ? record.firstTry : record.passed))
    .filter((record) => (split === "all" || record.split === split) && (arms?.includes(record.arm) ?? true))
    // A case that passed by the loop's doubts did so in spite of what the model wrote.
    .filter(({ evidence }) => !evidence.doubts?.length)
    .flatMap(({ prefix, transcript }) => {
      const said = transcript.slice(0, transcript.findLastIndex(({ role }) => role === "assistant") + 1);
      if (said.length === 0) return [];
      const { messages: before = [], tools = [] } = prefixes[prefix] ?? {};
      const { messages } = toolsInTemplate({ messages: [...before, ...said], tools, maxTokens: 0, trial: 0 });
      return JSON.stringify({
        messages: messages.map(chatMessage),
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
      });
    });
  return [...new Set(lines)];
}
