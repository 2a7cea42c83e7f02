import { type Scope, TercetError } from "@tercet/core";
import { codeTool, type CodeToolOptions } from "./code-tool.js";
import { inputSchema, parsedArguments } from "./input.js";
import { dataUrl, type RunFacts, withRun } from "./outcome.js";

type CallOptions = { signal?: AbortSignal };

type OpenaiCall = { id: string; function?: { name: string; arguments: string } };
type OpenaiMessage = { run?: RunFacts } & (
  | { role: "tool"; tool_call_id: string; content: string }
  | { role: "user"; content: ({ type: "text"; text: string } | { type: "image_url"; image_url: { url: string } })[] }
);

/** A tool for OpenAI's Chat Completions. */
export async function openaiTool(scope: Scope, options: CodeToolOptions = {}) {
  const { name, description, execute } = await codeTool(scope, options);
  return {
    definition: { type: "function" as const, function: { name, description, parameters: inputSchema() } },
    /** Answers this tool's calls in a message. A tool message holds no image, so those follow in a user message. */
    async respond(
      message: { tool_calls?: readonly OpenaiCall[] | null },
      { signal }: CallOptions = {},
    ): Promise<OpenaiMessage[]> {
      if (Array.isArray(message) || ["choices", "output", "call_id"].some((field) => field in message)) {
        throw new TercetError("usage", "respond takes one message of Chat Completions, such as choices[0].message", {
          hint: "for the Responses API, use openaiResponsesTool",
        });
      }
      const messages: OpenaiMessage[] = [];
      const content: Extract<OpenaiMessage, { role: "user" }>["content"] = [];
      for (const { id, function: asked } of message.tool_calls ?? []) {
        if (asked?.name !== name) continue;
        const outcome = await execute(parsedArguments(asked.arguments), { id, signal, turn: message });
        messages.push(withRun({ role: "tool" as const, tool_call_id: id, content: outcome.text }, outcome));
        if (outcome.images.length > 0) content.push({ type: "text", text: `Shown by the tool call ${id}:` });
        for (const image of outcome.images) content.push({ type: "image_url", image_url: { url: dataUrl(image) } });
      }
      return content.length > 0 ? [...messages, { role: "user", content }] : messages;
    },
  };
}

type FunctionCall = { type: "function_call"; call_id: string; name: string; arguments: string };

/** A tool for OpenAI's Responses API. */
export async function openaiResponsesTool(scope: Scope, options: CodeToolOptions = {}) {
  const { name, description, execute } = await codeTool(scope, options);
  return {
    // Strict mode would make `runId` required.
    definition: { type: "function" as const, name, description, parameters: inputSchema(), strict: false },
    /** Answers this tool's calls in a response, with items for the next request's `input`. */
    async respond(response: { output: readonly { type?: string }[] }, { signal }: CallOptions = {}) {
      if (!Array.isArray(response?.output)) {
        throw new TercetError("usage", "respond takes a whole response of the Responses API, or { output: items }", {
          hint: "for Chat Completions, use openaiTool",
        });
      }
      const items = [];
      for (const { type, call_id, ...asked } of response.output as readonly FunctionCall[]) {
        if (type !== "function_call" || asked.name !== name) continue;
        const outcome = await execute(parsedArguments(asked.arguments), { id: call_id, signal, turn: response });
        const shown = outcome.images.map((image) => ({ type: "input_image" as const, image_url: dataUrl(image) }));
        const output =
          shown.length > 0 ? [{ type: "input_text" as const, text: outcome.text }, ...shown] : outcome.text;
        items.push(withRun({ type: "function_call_output" as const, call_id, output }, outcome));
      }
      return items;
    },
  };
}
