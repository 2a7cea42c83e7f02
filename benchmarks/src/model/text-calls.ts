import type { ToolCall } from "@tercet/core";
import { isRecord } from "../grade/state.js";
import { type ChatRequest, type Message, parseJson, type ToolSpec } from "./chat.js";

const asJson = (call: ToolCall): string => `{"name": "${call.name}", "arguments": ${call.arguments}}`;
const written = (call: ToolCall): string => `<tool_call>\n${asJson(call)}\n</tool_call>`;

export const toolList = (tools: readonly ToolSpec[]): string =>
  ["The tools:", ...tools.map((tool) => JSON.stringify(tool))].join("\n");

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");
const listsTools = (message: Message): boolean => message.role === "user" && message.listsTools === true;

/** Puts `list` in the message that lists tools, and joins user messages in a row, which many templates refuse. */
function withList(messages: readonly Message[], list: string): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role !== "user") joined.push(message);
    else if (last?.role === "user") last.content = paragraphs(last.content, message.content);
    else joined.push({ role: "user", content: paragraphs(listsTools(message) ? list : "", message.content) });
  }
  return joined;
}

/** The conversation for a model whose template describes the tools. With a `callTag`, past calls are written out after it. */
export function toolsInTemplate(request: ChatRequest, callTag?: string): ChatRequest {
  const names = `The tools: ${request.tools.map(({ name }) => name).join(", ")}`;
  const messages = request.messages.map((message): Message => {
    if (callTag === undefined || message.role !== "assistant" || !message.calls?.length) return message;
    return { role: "assistant", content: `${message.content}${callTag}[${message.calls.map(asJson).join(", ")}]` };
  });
  return { ...request, messages: withList(messages, names) };
}

/** The conversation for a model whose template has no tools, in the Hermes format that most small models know. */
export function toolsInPrompt(request: ChatRequest): ChatRequest {
  if (request.tools.length === 0) return toolsInTemplate(request);
  const list = toolList(request.tools);
  const format = `To call a tool, write:\n${written({ id: "", name: "NAME", arguments: '{"KEY": "VALUE"}' })}`;
  const offer = paragraphs(request.messages.some(listsTools) ? "" : list, format);
  const messages: Message[] = [];
  for (const [index, message] of request.messages.entries()) {
    if (message.role === "tool") {
      const content = `<tool_response>\n${message.content}\n</tool_response>`;
      if (request.messages[index - 1]?.role === "tool") messages.at(-1)!.content += `\n${content}`;
      else messages.push({ role: "user", content });
    } else if (message.role === "assistant") {
      const parts = [message.content, ...(message.calls ?? []).map(written)];
      messages.push({ role: "assistant", content: parts.filter(Boolean).join("\n") });
    } else {
      messages.push(
        message.role === "system" ? { role: "system", content: `${message.content}\n\n${offer}` } : message,
      );
    }
  }
  return { ...request, messages: withList(messages, list), tools: [] };
}

/** Where the object that opens at `start` ends, or -1. */
function objectEnd(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return start + index + 1;
  }
  return -1;
}

/** Tool calls that a model wrote into its text, in any wrapper: tags, a fence or none. */
export function callsInText(text: string): ToolCall[] {
  const calls: ToolCall[] = [];
  for (const { index } of text.matchAll(/\{\s*"(?:name|arguments|parameters)"\s*:/g)) {
    const value = parseJson(text.slice(index, Math.max(objectEnd(text, index), index)));
    if (!isRecord(value) || typeof value.name !== "string") continue;
    const args = value.arguments ?? value.parameters;
    if (args === undefined) continue;
    calls.push({ id: "", name: value.name, arguments: typeof args === "string" ? args : JSON.stringify(args) });
  }
  return calls;
}
