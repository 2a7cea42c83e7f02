/** A tool with `execute`. Ours and the AI SDK's look alike, so each is called in a way that suits both. */
import { TercetError, type ToolContext, type ValueMap } from "@tercet/core";
import { type Adapter, examplesOf, isFunction } from "./adapter.js";
import { finalResult, problemIn } from "./results.js";
import { isStandard, schemaOf } from "./schemas.js";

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

/** The scope's user, as a `contextSchema` parses it. Like the SDK, this takes bare JSON Schema as a description only. */
async function contextFor(user: unknown, contextSchema: unknown): Promise<unknown> {
  const schema = await schemaOf(contextSchema);
  if (!isStandard(schema)) return user;
  const result = await schema["~standard"].validate(user);
  if (!result.issues) return result.value;
  throw new TercetError("tool_error", `the scope's user does not fit the tool's contextSchema: ${problemIn(result)}`);
}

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
    const given = new Proxy(context, withSdkOptions);
    const parsed = await contextFor(context.user, contextSchema);
    const options = new Proxy(given, { get: (_, key) => (key === "context" ? parsed : Reflect.get(given, key)) });
    if (isFunction(onInputStart)) await onInputStart.call(entry, options);
    if (isFunction(onInputAvailable)) await onInputAvailable.call(entry, { ...options, input: args });
    return call(args, options);
  }

  return {
    name,
    description: isFunction(description) ? undefined : description,
    inputSchema,
    outputSchema,
    examples: examplesOf(entry),
    execute:
      onInputStart || onInputAvailable || contextSchema
        ? callAfterHooks
        : (args, context) => call(args, new Proxy(context, withSdkOptions)),
    async flagArguments(args, caller) {
      const context = await contextFor(caller.user, contextSchema);
      return [args, { ...caller, toolCallId: caller.runId, messages: [], experimental_context: context, context }];
    },
    refused: {
      ...(foreign && { [foreign]: "name it inputSchema" }),
      description: isFunction(description) && "give it as a string, since every scope sees the same stubs",
    },
    unread: { toModelOutput: entry.toModelOutput && "a script gets the whole result, and may show it to the model" },
  };
};
