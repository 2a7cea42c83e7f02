import type { Scope } from "@tercet/core";
import { fieldsOf, listOf } from "../fields.js";
import { modelOutput } from "./ai-sdk.js";
import { answering } from "./approvals.js";
import { type ApprovalOption, codeTool, type CodeToolOptions } from "./code-tool.js";
import { type Input, standardInput } from "./input.js";
import { factsOf, type Outcome, refusal } from "./outcome.js";

type Context = {
  abortSignal?: AbortSignal;
  requestContext?: object;
  agent?: {
    toolCallId: string;
    getMessages?(): readonly unknown[];
    suspend(payload: never): unknown;
    suspendPayload?: unknown;
    resumeData?: unknown;
  };
};

/** Mastra keeps the replies of one request in one message, with a mark between them. */
function stepOf(agent: Context["agent"]): string | undefined {
  const { id, content } = fieldsOf(agent?.getMessages?.().at(-1));
  const marks = listOf(fieldsOf(content).parts).filter((part) => fieldsOf(part).type === "step-start");
  return id === undefined ? undefined : `${id} ${marks.length}`;
}

const approvalStep = {
  suspendSchema: { type: "object" as const },
  resumeSchema: {
    type: "object" as const,
    properties: { approved: { type: "boolean" as const }, reason: { type: "string" as const } },
    required: ["approved"],
  },
};

/**
 * The options of a tool for Mastra: `createTool(await mastraTool(sandbox))`. With `approval`, a pause suspends the agent,
 * with the run's id, status and waiting calls as its payload, until `approveToolCall` or `declineToolCall`.
 */
export async function mastraTool(scope: Scope, options: CodeToolOptions & ApprovalOption = {}) {
  const { name, description, execute } = await codeTool(scope, options, true);

  function outcomeOf(
    input: Input,
    { abortSignal: signal, requestContext, agent }: Context,
  ): Promise<Outcome> | Outcome {
    const call = { id: agent?.toolCallId, signal, turn: requestContext, step: stepOf(agent) };
    if (!options.approval || agent?.resumeData == null) return execute(input, call);
    // Mastra lets a model write `resumeData` among the arguments, and prefers that to the person's. Such a call has no
    // payload, and by never suspending it we make sure that it never gets one.
    if (agent.suspendPayload == null) return refusal("only a person can decide on a paused run; leave resumeData out");
    const { runId, approval } = fieldsOf(agent.suspendPayload);
    const { approved, reason } = agent.resumeData as { approved: boolean; reason?: string };
    return execute({ runId, approval }, { ...call, decide: answering(approved === true, reason) });
  }

  return {
    id: name,
    description,
    inputSchema: standardInput(),
    ...(options.approval && approvalStep),
    async execute(input: Input, context: Context = {}): Promise<Outcome | undefined> {
      const outcome = await outcomeOf(input, context);
      if (outcome.approval === undefined || !context.agent) return outcome;
      await context.agent.suspend({ ...factsOf(outcome), approval: outcome.approval } as never);
      return undefined;
    },
    toModelOutput: (output: unknown) => modelOutput(output as Outcome, (image) => ({ type: "media", ...image })),
  };
}
