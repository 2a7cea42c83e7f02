import { type Scope, TercetError } from "@tercet/core";
import { codeTool, type CodeToolOptions } from "./code-tool.js";
import { inputSchema } from "./input.js";
import { type Outcome, withRun } from "./outcome.js";

type AnthropicBlock = { type: string; id?: string; name?: string; input?: unknown };

function blocksOf({ text, images }: Outcome) {
  const shown = images.map(({ data, mediaType }) => ({
    type: "image" as const,
    source: { type: "base64" as const, media_type: mediaType, data },
  }));
  return [{ type: "text" as const, text }, ...shown];
}

/** A tool for Anthropic's Messages. */
export async function anthropicTool(scope: Scope, options: CodeToolOptions = {}) {
  const { name, description, execute } = await codeTool(scope, options);
  const definition = { name, description, input_schema: inputSchema() };
  // The runner does not say which message a call is from, but it starts the calls of one message together.
  let turn: object | undefined;
  const currentTurn = (): object => (turn ??= (setTimeout(() => (turn = undefined)), {}));
  return {
    definition,
    /** Answers this tool's calls in a message, with blocks for the next user message. */
    async respond(message: { content: readonly AnthropicBlock[] }, { signal }: { signal?: AbortSignal } = {}) {
      if (message?.content === undefined) {
        throw new TercetError("usage", "respond takes a whole message of Anthropic's, or { content: blocks }");
      }
      const results = [];
      for (const { type, id, ...asked } of message.content) {
        if (type !== "tool_use" || asked.name !== name) continue;
        const outcome = await execute(asked.input, { id, signal, turn: message });
        const block = { tool_use_id: id!, content: blocksOf(outcome), is_error: outcome.isError };
        results.push(withRun({ type: "tool_result" as const, ...block }, outcome));
      }
      return results;
    },
    /** For the `tools` of `client.beta.messages.toolRunner`, which leaves the data of a result to `onResult`. */
    runnable: {
      ...definition,
      parse: (input: unknown) => input,
      async run(input: unknown, context?: { toolUse: { id: string }; signal?: AbortSignal | null }) {
        const outcome = await execute(input, { id: context?.toolUse.id, signal: context?.signal, turn: currentTurn() });
        // Only what is thrown is marked as an error.
        if (outcome.isError && outcome.images.length === 0) throw new Error(outcome.text);
        return blocksOf(outcome);
      },
    },
  };
}
