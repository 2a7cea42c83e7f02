import { type CallRecord, type Decision, type Scope, TercetError, type ValueMap } from "@tercet/core";
import { type Fields, fieldsOf, isFields, listOf } from "../fields.js";
import type { Pause } from "./approvals.js";
import { type ApprovalOption, type Call, codeTool, type CodeToolOptions } from "./code-tool.js";
import { inputSchema } from "./input.js";
import { asJson, dataUrl, factsOf } from "./outcome.js";

type Interrupt = (request: unknown) => unknown;

/** In the format of LangChain's `humanInTheLoopMiddleware`. A tool's question is answered by editing its form. */
function requestOf({ runId, awaiting }: Pause) {
  return asJson({
    actionRequests: awaiting.map(({ tool, args, reason }) => ({ name: tool, args, description: reason })),
    reviewConfigs: awaiting.map(({ tool, question }) => ({
      actionName: tool,
      allowedDecisions: ["approve", "edit", "reject"],
      argsSchema: question?.schema,
    })),
    runId,
    awaiting,
  });
}

function decisionOf({ id, tool, question }: CallRecord, { type, message, editedAction }: Fields): Decision {
  const { name = tool, args } = fieldsOf(editedAction);
  if (type === "approve") return { id, approve: true };
  if (type === "reject") return { id, approve: false, reason: typeof message === "string" ? message : undefined };
  if (type === "edit" && name === tool && isFields(args)) {
    return question ? { id, answer: args as ValueMap } : { id, approve: true, args: args as ValueMap };
  }
  throw new TercetError("usage", `the decision on ${tool} must be approve, reject, or an edit of its args`);
}

/** LangGraph runs a tool from its top after each answer, and hands the answers so far to its interrupts in turn. */
function deciding(interrupt: Interrupt): Call["decide"] {
  let answered = 0;
  return (pause, isNew) => {
    let answer: unknown;
    for (; answered <= pause.round; answered++) answer = interrupt(requestOf(pause));
    // An answer that was there before the run is about another run, which the journal has lost.
    if (isNew) return undefined;
    const decisions = listOf(fieldsOf(answer).decisions);
    if (decisions.length !== pause.awaiting.length) {
      throw new TercetError(
        "usage",
        `resume takes { decisions }, one for each of ${pause.awaiting.length} waiting calls`,
      );
    }
    return pause.awaiting.map((call, index) => decisionOf(call, fieldsOf(decisions[index])));
  };
}

function callOf(config: Fields, approval: boolean | undefined): Call {
  const { langgraph_path } = fieldsOf(config.metadata);
  const reply = fieldsOf(listOf(fieldsOf(config.state).messages).at(-1));
  // Calls that share a task also share its answers, in whichever order they happen to ask.
  const hasOwnTask = listOf(langgraph_path)[0] === "__pregel_push" || listOf(reply.tool_calls).length === 1;
  if (approval && !(config.interrupt && fieldsOf(config.configurable).__pregel_checkpointer)) {
    throw new TercetError("usage", "the option approval needs a graph with a checkpointer");
  }
  const asks = Boolean(approval) && hasOwnTask;
  return {
    id: (fieldsOf(config.toolCall).id ?? config.toolCallId) as string | undefined,
    signal: config.signal as AbortSignal | undefined,
    turn: reply,
    step: reply.id as string | undefined,
    asks,
    decide: asks ? deciding(config.interrupt as Interrupt) : undefined,
  };
}

/**
 * The fields of a tool for LangChain and LangGraph: `new DynamicStructuredTool(await langchainTool(sandbox))`. The run's
 * id, status and waiting calls are the message's `artifact`. With `approval`, a pause is an `interrupt`. Calls that share
 * a `ToolNode` cannot interrupt, so the model is told to ask about such a pause in a call of its own.
 */
export async function langchainTool(scope: Scope, options: CodeToolOptions & ApprovalOption = {}) {
  const { name, description, execute } = await codeTool(scope, options, true);
  return {
    name,
    description,
    schema: inputSchema(options.approval) as { type: "object" },
    verboseParsingErrors: true,
    responseFormat: "content_and_artifact" as const,
    async func(input: unknown, _?: unknown, config?: object) {
      const outcome = await execute(input, callOf(fieldsOf(config), options.approval));
      const shown = outcome.images.map((image) => ({ type: "image_url", image_url: { url: dataUrl(image) } }));
      return [shown.length > 0 ? [{ type: "text", text: outcome.text }, ...shown] : outcome.text, factsOf(outcome)];
    },
  };
}
