/** A tool with `execute`. Ours and the AI SDK's look alike, so each is called in a way that suits both. */
import type { ToolContext, ValueMap } from "@tercet/core";
import { type Adapter, type Caller, isFunction } from "./adapter.js";
import { finalResult } from "./results.js";

/** The AI SDK's options. Its context is `experimental_context` in version 6, and `context` in 7. */
const sdkOptions: Readonly<Record<string | symbol, (context: ToolContext) => unknown>> = Object.setPrototypeOf(
  {
    abortSignal: (context: ToolContext) => context.signal,
    toolCallId: (context: ToolContext) => context.idempotencyKey,
    messages: () => [],
    experimental_context: (context: ToolContext) => context.user,
    context: (context: ToolContext) => context.user,
  },
  null,
);

/** Makes each option only when it is read, as a signal and a key cost more than many a call. */
const withSdkOptions: ProxyHandler<ToolContext> = {
  get: (context, key) => (sdkOptions[key] ? sdkOptions[key](context) : Reflect.get(context, key)),
  has: (context, key) => key in sdkOptions || key in context,
  ownKeys: (context) => [...new Set([...Reflect.ownKeys(context), ...Object.keys(sdkOptions)])],
  getOwnPropertyDescriptor: (context, key) =>
    sdkOptions[key]
      ? { value: sdkOptions[key](context), enumerable: true, configurable: true }
      : Reflect.getOwnPropertyDescriptor(context, key),
};

/** Other libraries' names for a schema. Their `execute` may take other arguments, so the name is not just accepted. */
const foreignKeys = ["parameters", "input_schema", "schema"];

export const plainTool: Adapter = (entry) => {
  if (!isFunction(entry.execute)) return undefined;
  const tool = entry as typeof entry & Record<"execute", (...args: unknown[]) => unknown>;
  const { name, description, outputSchema, contextSchema, onInputStart, onInputAvailable } = entry;
  // A definition in the format of the Responses API or of Anthropic, with a function added.
  const inputSchema =
    entry.inputSchema ?? (entry.type === "function" ? entry.parameters : undefined) ?? entry.input_schema;
  const foreign = inputSchema === undefined && foreignKeys.find((key) => Object.hasOwn(entry, key));

  const call = (args: ValueMap, options: ToolContext) => finalResult(tool.execute(args, options), options);

  async function callAfterHooks(args: ValueMap, context: ToolContext): Promise<unknown> {
    const options = new Proxy(context, withSdkOptions);
    if (isFunction(onInputStart)) await onInputStart.call(entry, options);
    if (isFunction(onInputAvailable)) await onInputAvailable.call(entry, { ...options, input: args });
    return call(args, options);
  }

  const flagOptions = ({ runId, user }: Caller) => ({
    runId,
    user,
    toolCallId: runId,
    messages: [],
    experimental_context: user,
    context: user,
  });

  return {
    name,
    description: isFunction(description) ? undefined : description,
    inputSchema,
    outputSchema,
    execute:
      onInputStart || onInputAvailable
        ? callAfterHooks
        : (args, context) => call(args, new Proxy(context, withSdkOptions)),
    flagArguments: (args, caller) => [args, flagOptions(caller)],
    refused: {
      ...(foreign && { [foreign]: "name it inputSchema" }),
      description: isFunction(description) && "give it as a string, since every scope sees the same stubs",
      contextSchema: contextSchema && "remove it; the tool's context is the scope's user, which is not checked",
    },
    unread: { toModelOutput: entry.toModelOutput && "a script gets the whole result, and may show it to the model" },
  };
};
