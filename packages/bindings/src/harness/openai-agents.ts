import type { Scope } from "@tercet/core";
import { answering } from "./approvals.js";
import { type ApprovalOption, codeTool, type CodeToolOptions, handover } from "./code-tool.js";
import { inputSchema } from "./input.js";
import { dataUrl, factsOf, type RunFacts } from "./outcome.js";

type RunContext = {
  usage: { requests: number };
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
};
type Details = { toolCall?: { callId: string }; signal?: AbortSignal };

/**
 * The options of a tool for OpenAI's Agents SDK: `tool(await openaiAgentsTool(sandbox))`. The run's id, status and waiting
 * calls are the output item's `customData`. With `approval`, a script runs up to its first pause before the SDK hands
 * over its abort signal, so give that as the option `signal` too.
 */
export async function openaiAgentsTool(scope: Scope, options: CodeToolOptions & ApprovalOption = {}) {
  const { name, description, execute, needsApproval } = await codeTool(scope, options, true);
  const facts = handover<RunFacts>();
  const callOf = (context: RunContext | undefined, id: string | undefined) => ({
    id,
    turn: context,
    step: context?.usage.requests,
  });
  const verdictOn = (context: RunContext | undefined, callId: string | undefined) =>
    options.approval && callId !== undefined ? context?.isToolApproved({ toolName: name, callId }) : undefined;
  const asking = (context: RunContext, input: unknown, id?: string) =>
    needsApproval(input, { ...callOf(context, id), wasDenied: (earlier) => verdictOn(context, earlier) === false });
  return {
    name,
    description,
    // The SDK's types allow optional fields only in an open object.
    parameters: { ...inputSchema(options.approval), additionalProperties: true as const, required: ["code" as const] },
    strict: false as const,
    // The default hides the cause of a failure, such as a journal that is down.
    errorFunction: null,
    needsApproval: options.approval ? asking : (false as const),
    async execute(input: unknown, context?: RunContext, { toolCall, signal }: Details = {}) {
      const id = toolCall?.callId;
      const decide = verdictOn(context, id) ? answering(true) : undefined;
      const outcome = await execute(input, { ...callOf(context, id), signal, decide });
      facts.put(id, factsOf(outcome));
      const shown = outcome.images.map((image) => ({ type: "image" as const, image: dataUrl(image) }));
      return shown.length > 0 ? [{ type: "text" as const, text: outcome.text }, ...shown] : outcome.text;
    },
    customDataExtractor: ({ toolCall }: Details) => facts.take(toolCall?.callId),
  };
}
