import { TercetError } from "@tercet/core";
import { type Fields, fieldsOf, invalid } from "../../fields.js";
import { type Adapter, isFunction } from "../adapter.js";
import { reporter } from "../results.js";
import { parsedWith } from "../schemas.js";

const cannot = (what: string, hint: string): TercetError =>
  new TercetError("tool_error", `the tool used LangGraph's ${what}, which a script cannot follow`, { hint });

/** What `interrupt()` throws inside a graph, inside one with no checkpointer, and outside one. */
const isInterrupt = ({ name, lc_error_code, message }: Fields): boolean =>
  name === "GraphInterrupt" ||
  lc_error_code === "MISSING_CHECKPOINTER" ||
  /^Called interrupt\(\)|^No configurable found/.test(String(message));

function contentOf(result: unknown): unknown {
  const { lg_name, lc_direct_tool_output, status, content } = fieldsOf(result);
  if (lg_name === "Command")
    throw Object.assign(cannot("Command", "call it as a tool of the graph"), { outcome: "unknown" });
  if (!lc_direct_tool_output) return result;
  if (status === "error") throw new Error(typeof content === "string" ? content : JSON.stringify(content));
  return content;
}

/** What LangChain's `tool()` makes, or any `StructuredTool`. Inside a graph it also inherits that graph's config. */
export const langchainTool: Adapter = (tool) => {
  if (!isFunction(tool.invoke) || !Array.isArray(tool.lc_namespace)) return undefined;
  const invoke = tool.invoke.bind(tool);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: tool.schema,
    parsesItself: true,
    flagArguments: async (args, caller) => [await parsedWith(tool.schema, args), caller],
    async execute(args, context) {
      // LangChain would take these for a whole call, and use their `args`, which neither check nor policy has judged.
      if (args.type === "tool_call") throw invalid('LangChain cannot pass a tool the argument type: "tool_call"');
      const { signal, user, idempotencyKey: toolCallId } = context;
      const writer = reporter(context);
      const config = {
        signal,
        context: user,
        toolCallId,
        writer,
        callbacks: [{ handleToolEvent: writer, awaitHandlers: true }],
      };
      try {
        // Given arguments, and not a tool call, it returns its value as it is.
        return contentOf(await invoke(args, config));
      } catch (error) {
        if (isInterrupt(fieldsOf(error)))
          throw cannot("interrupt()", "the harness can set needsApproval on it instead");
        throw error;
      }
    },
    refused: { returnDirect: tool.returnDirect && "a call in a script cannot end the agent's loop" },
    unread: {
      "the artifact":
        tool.responseFormat === "content_and_artifact" && "a script gets only what a model would, the content",
    },
  };
};
