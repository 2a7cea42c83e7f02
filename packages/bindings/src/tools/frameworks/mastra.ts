import { type JsonSchema, TercetError, type ToolContext, toJson } from "@tercet/core";
import { type Fields, fieldsOf, isFields } from "../../fields.js";
import { type Adapter, examplesOf, isFunction } from "../adapter.js";
import { finalResult, reporter } from "../results.js";
import { parsedWith } from "../schemas.js";

/** The scope's user is a `RequestContext`, or the values for one. */
const valuesOf = (user: unknown): Fields =>
  isFunction(fieldsOf(user).get) ? fieldsOf(fieldsOf(user).all) : fieldsOf(user);

function requestContextOf(user: unknown): unknown {
  if (isFunction(fieldsOf(user).get)) return user;
  const values = new Map(Object.entries(valuesOf(user)));
  return Object.assign(values, { all: valuesOf(user), setRaw: values.set, deleteRaw: values.delete });
}

/** `suspend(payload)` is a question to the person, whose answer is the tool's `resumeData`. */
function questionOf(payload: unknown, resumeSchema: unknown) {
  const { input } = fieldsOf(fieldsOf(fieldsOf(resumeSchema)["~standard"]).jsonSchema);
  const schema = isFunction(input) ? { ...(input({ target: "draft-07" }) as Exclude<JsonSchema, boolean>) } : undefined;
  return { question: { message: typeof payload === "string" ? payload : toJson(payload), schema }, state: payload };
}

function contextOf(context: ToolContext, suspend: (payload: unknown) => Promise<void>) {
  const { signal, user, answer, idempotencyKey } = context;
  const report = reporter(context);
  const write = async (update: unknown) => report(update);
  const pausing = { suspend, resumeData: answer && (answer.content ?? {}), suspendPayload: answer?.state };
  return {
    abortSignal: signal,
    requestContext: requestContextOf(user),
    writer: Object.assign(new WritableStream({ write }), { write, custom: write }),
    agent: { toolCallId: idempotencyKey, messages: [], ...pausing },
    ...pausing,
  };
}

/** What Mastra's `createTool` makes. */
export const mastraTool: Adapter = (tool) => {
  if (!(Symbol.for("mastra.core.tool.Tool") in tool) || !isFunction(tool.execute)) return undefined;
  const execute = tool.execute.bind(tool);
  const { inputSchema, onInputStart, onInputAvailable, onOutput } = tool;
  return {
    name: tool.id,
    description: tool.description,
    inputSchema,
    outputSchema: tool.outputSchema,
    annotations: fieldsOf(tool.mcp).annotations,
    // The hints of a tool that came from an MCP server are that server's word.
    ...(isFields(tool.mcpMetadata) && !tool.annotations && { trusted: false }),
    examples: examplesOf(tool),
    parsesItself: true,
    flagArguments: async (args, { user }) => [await parsedWith(inputSchema, args), { requestContext: valuesOf(user) }],
    async execute(args, context) {
      if (context.answer?.accepted === false)
        throw new TercetError("denied", "the person declined the tool's question");
      const hook = { toolCallId: context.idempotencyKey, abortSignal: context.signal, messages: [] };
      if (isFunction(onInputStart) && !context.answer) await onInputStart(hook);
      if (isFunction(onInputAvailable) && !context.answer) await onInputAvailable({ ...hook, input: args });
      let asked: object | undefined;
      const suspend = async (payload: unknown) => void (asked = questionOf(payload, tool.resumeSchema));
      // Mastra does not parse the arguments of a call that it resumes.
      const input = context.answer ? await parsedWith(inputSchema, args) : args;
      const output = await finalResult(
        await execute(input, { ...contextOf(context, suspend), mastra: tool.mastra }),
        context,
      );
      const { error, message, validationErrors } = fieldsOf(output);
      if (error === true && validationErrors) {
        const hasRun = String(message).startsWith("Tool output");
        throw Object.assign(
          new Error(String(message).split("\n\nProvided request context")[0]),
          hasRun && { outcome: "unknown" },
        );
      }
      if (asked) throw asked;
      if (isFunction(onOutput)) await onOutput({ ...hook, output, toolName: tool.id });
      return output;
    },
    refused: {
      beforeApproval: tool.beforeApproval && "put that check in the sandbox's policy",
      renderOnly: tool.renderOnly && "a call in a script is not shown in the chat",
      background: fieldsOf(tool.background).enabled && "a script waits for each of its calls",
      transform: tool.transform && "events and the journal hold a call's arguments and result as they are",
    },
    unread: { toModelOutput: tool.toModelOutput && "a script gets the whole result, and may show it to the model" },
  };
};
