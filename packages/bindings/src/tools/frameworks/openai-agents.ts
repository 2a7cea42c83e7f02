import { TercetError, toJson } from "@tercet/core";
import { type Fields, fieldsOf, listOf } from "../../fields.js";
import { type Adapter, isFunction } from "../adapter.js";
import { finalResult } from "../results.js";
import { relaxed, withFallbacks } from "../strict.js";

/** The scope's user is a `RunContext`, or the context for one. */
const runContextOf = (user: unknown): unknown => (isFunction(fieldsOf(user).isToolApproved) ? user : { context: user });

/** What the SDK gives as a result in place of a failure, unless the tool has its own words for that. */
const hiddenFailure =
  /^(An error occurred while running the tool\. Please try again\.|Tool '.*' timed out after \d+ms\.$)/;

/** Gives the message of the first guardrail that objects. */
async function objection(guardrails: unknown, data: object): Promise<string | undefined> {
  for (const guardrail of listOf(guardrails) as { name: string; run(data: object): Promise<Fields> }[]) {
    const { type = "allow", message } = fieldsOf((await guardrail.run(data)).behavior);
    if (type !== "allow") return typeof message === "string" ? message : `the guardrail ${guardrail.name} stopped it`;
  }
  return undefined;
}

/** What `tool()` of OpenAI's Agents SDK makes. */
export const openaiAgentsTool: Adapter = (tool) => {
  if (tool.type !== "function" || !isFunction(tool.invoke)) return undefined;
  const { name, invoke, isEnabled, allowedCallers, parameters, strict } = tool;
  const completed = (args: unknown): unknown => (strict ? withFallbacks(parameters, args) : args);
  return {
    name,
    description: tool.description,
    inputSchema: strict ? relaxed(parameters) : parameters,
    parsesItself: true,
    outputSchema: tool.outputSchema,
    flagArguments: (args, { user, runId }) => [runContextOf(user), completed(args), runId],
    async execute(args, context) {
      const runContext = runContextOf(context.user);
      if (isFunction(isEnabled) && !(await isEnabled(runContext)))
        throw new TercetError("denied", `${name} is not enabled`);
      const toolCall = {
        type: "function_call",
        name,
        callId: context.idempotencyKey,
        arguments: toJson(completed(args)),
      };
      const before = await objection(tool.inputGuardrails, { context: runContext, toolCall });
      if (before !== undefined) throw new TercetError("denied", before);
      const result = await invoke(runContext, toolCall.arguments, { toolCall, signal: context.signal });
      const output = await finalResult(result, context);
      // The cause may be a cut connection, so a write may have happened.
      if (typeof output === "string" && hiddenFailure.test(output))
        throw Object.assign(new Error(output), { outcome: "unknown" });
      const after = await objection(tool.outputGuardrails, { context: runContext, toolCall, output });
      if (after !== undefined) throw Object.assign(new Error(after), { outcome: "unknown" });
      return output;
    },
    // The SDK keeps a tool's parser to itself. It also makes a function of a plain flag, but one that takes no arguments.
    unread: {
      "the parser":
        isFunction(tool.needsApproval) &&
        tool.needsApproval.length > 1 &&
        "needsApproval sees the arguments before zod's defaults and transforms, with null for those left out",
    },
    refused: {
      "asTool()":
        isFunction(tool.on) && "the agent's own approvals would be lost; call run(agent) in a tool of your own",
      allowedCallers:
        allowedCallers && !listOf(allowedCallers).includes("programmatic") && "it forbids calls from code",
    },
  };
};
