import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { checkOptions, type RunEvent, type RunResult, type Scope, TercetError } from "@tercet/core";
import { toBase64 } from "../models/media.js";
import { runOnce, type ToolCall } from "./resend.js";

export interface CodeToolOptions {
  /** Default: `"execute"`. */
  name?: string;
  /** For the stubs in the description, as in `sandbox.prompt`. */
  maxTokens?: number;
  onEvent?(event: RunEvent): void;
  /** Sees each result, and may give another: resume a paused run here, once a person has decided. */
  onResult?(result: RunResult): RunResult | void | Promise<RunResult | void>;
}

type Input = { code: string; runId?: string };
type Image = { data: string; mediaType: "image/png" | "image/jpeg" | "image/gif" | "image/webp" };
type Outcome = { text: string; images: Image[]; isError: boolean };
type CallOptions = { signal?: AbortSignal };

const inputSchema = () => ({
  type: "object" as const,
  properties: {
    code: { type: "string", description: "The script" },
    runId: {
      type: "string",
      description: "Only to fix a failed run: its id. Calls that it finished are not made again",
    },
  },
  required: ["code"],
  additionalProperties: false,
});

/** The least that OpenAI and Anthropic take: 5 MB of base64 in an image, and 20 images of any dimensions. */
const maxImageBytes = 3_750_000;
const maxImages = 20;

function check(input: unknown): StandardSchemaV1.Result<Input> {
  const { code, runId } = (input ?? {}) as Record<string, unknown>;
  if (typeof code !== "string" || (runId != null && typeof runId !== "string")) {
    return { issues: [{ message: "the input must be a JSON object: { code: string, runId?: string }" }] };
  }
  return { value: runId ? { code, runId } : { code } };
}

async function codeTool(scope: Scope, options: CodeToolOptions) {
  checkOptions("the code tool", options, { name: "any", maxTokens: "any", onEvent: "any", onResult: "any" });
  const { name = "execute", maxTokens, onEvent, onResult } = options;
  const description = `Runs a script, and reports what it did.\n\n${await scope.prompt({ maxTokens })}`;
  const refusal = (text: string): Outcome => ({ text, images: [], isError: true });

  const finish = async (result: RunResult) => (await onResult?.(result)) ?? result;
  /** The edits in progress, which the same edit joins. */
  const edits = new Map<string, Promise<RunResult>>();

  async function edit(runId: string, source: string, signal: AbortSignal | undefined): Promise<RunResult> {
    const run = await scope.inspect(runId);
    if (run.status !== "paused") return scope.resume(runId, { source, signal, onEvent });
    if (run.source.trim() === source.trim()) return scope.resume(runId, { signal, onEvent });
    // Else the calls could change while a person is looking at them.
    throw new TercetError("run_busy", `run ${runId} waits for a person's decision, so its script cannot be changed`);
  }

  async function execute(input: unknown, { signal }: CallOptions, call: ToolCall): Promise<Outcome> {
    const checked = check(input);
    if (checked.issues) return refusal(checked.issues[0]!.message);
    const { code, runId } = checked.value;
    let result: RunResult;
    let repeated = false;
    if (runId === undefined) ({ result, repeated } = await runOnce(scope, code, call, { signal, onEvent }, finish));
    else {
      const same = `${runId}\n${code}`;
      if (!edits.has(same))
        edits.set(
          same,
          edit(runId, code, signal).finally(() => edits.delete(same)),
        );
      try {
        result = await edits.get(same)!;
      } catch (error) {
        // The id is the model's word, so a wrong one is the model's to repair.
        if (error instanceof TercetError) return refusal(error.message);
        throw error;
      }
      result = await finish(result);
    }

    const lines = [result.report];
    const images: Image[] = [];
    for (const block of result.output) {
      if (block.type === "text") continue;
      const { mediaType, size } = block.blob;
      if (/^image\/(png|jpeg|gif|webp)$/.test(mediaType) && size <= maxImageBytes && images.length < maxImages) {
        images.push({ data: toBase64(await scope.blobs.read(block.blob)), mediaType: mediaType as Image["mediaType"] });
      } else if (lines.length === 1) {
        lines.push(
          `Not all media are attached: only ${maxImages} PNG, JPEG, GIF or WebP images of up to 3.75 MB can be.`,
        );
      }
    }
    if (repeated) lines.push("This is the run of an earlier call with the same script. Nothing was repeated.");
    return { text: lines.join("\n"), images, isError: result.status === "failed" };
  }

  return { name, description, execute };
}

type AiSdkCall = { abortSignal?: AbortSignal; toolCallId?: string; messages?: readonly unknown[] };

/** A tool for the Vercel AI SDK: `tools: { execute: await aiSdkTool(sandbox) }`. */
export async function aiSdkTool(scope: Scope, options: Omit<CodeToolOptions, "name"> = {}) {
  const { description, execute } = await codeTool(scope, options);
  const schema: StandardSchemaV1<Input> & StandardJSONSchemaV1<Input> = {
    "~standard": {
      version: 1,
      vendor: "tercet",
      validate: check,
      jsonSchema: { input: inputSchema, output: inputSchema },
    },
  };
  return {
    description,
    inputSchema: schema,
    execute: (input: Input, { abortSignal, toolCallId, messages }: AiSdkCall = {}) =>
      execute(input, { signal: abortSignal }, { id: toolCallId, turn: messages, step: messages?.length }),
    toModelOutput({ output: { text, images, isError } }: { output: Outcome }) {
      if (images.length === 0)
        return isError ? { type: "error-text" as const, value: text } : { type: "text" as const, value: text };
      const parts = images.map((image) => ({ type: "image-data" as const, ...image }));
      return { type: "content" as const, value: [{ type: "text" as const, text }, ...parts] };
    },
  };
}

type OpenaiCall = { id: string; function?: { name: string; arguments: string } };
type OpenaiMessage =
  | { role: "tool"; tool_call_id: string; content: string }
  | { role: "user"; content: ({ type: "text"; text: string } | { type: "image_url"; image_url: { url: string } })[] };

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** A tool for OpenAI's Chat Completions. */
export async function openaiTool(scope: Scope, options: CodeToolOptions = {}) {
  const { name, description, execute } = await codeTool(scope, options);
  return {
    definition: { type: "function" as const, function: { name, description, parameters: inputSchema() } },
    /** Answers this tool's calls in a message. A tool message holds no image, so those follow in a user message. */
    async respond(
      message: { tool_calls?: readonly OpenaiCall[] | null },
      call: CallOptions = {},
    ): Promise<OpenaiMessage[]> {
      if (Array.isArray(message) || ["choices", "output", "call_id"].some((field) => field in message)) {
        throw new TercetError("usage", "respond takes one message of Chat Completions, such as choices[0].message", {
          hint: "it does not read a whole completion, or the items of the Responses API",
        });
      }
      const messages: OpenaiMessage[] = [];
      const content: Extract<OpenaiMessage, { role: "user" }>["content"] = [];
      for (const { id, function: asked } of message.tool_calls ?? []) {
        if (asked?.name !== name) continue;
        const { text, images } = await execute(parsed(asked.arguments), call, { id, turn: message });
        messages.push({ role: "tool", tool_call_id: id, content: text });
        if (images.length > 0) content.push({ type: "text", text: `Shown by the tool call ${id}:` });
        for (const { data, mediaType } of images) {
          content.push({ type: "image_url", image_url: { url: `data:${mediaType};base64,${data}` } });
        }
      }
      return content.length > 0 ? [...messages, { role: "user", content }] : messages;
    },
  };
}

type AnthropicBlock = { type: string; id?: string; name?: string; input?: unknown };

/** A tool for Anthropic's Messages. */
export async function anthropicTool(scope: Scope, options: CodeToolOptions = {}) {
  const { name, description, execute } = await codeTool(scope, options);
  return {
    definition: { name, description, input_schema: inputSchema() },
    /** Answers this tool's calls in a message, with blocks for the next user message. */
    async respond(message: { content: readonly AnthropicBlock[] }, call: CallOptions = {}) {
      const results = [];
      for (const block of message.content) {
        if (block.type !== "tool_use" || block.name !== name) continue;
        const { text, images, isError } = await execute(block.input, call, { id: block.id, turn: message });
        const shown = images.map(({ data, mediaType }) => ({
          type: "image" as const,
          source: { type: "base64" as const, media_type: mediaType, data },
        }));
        const content = [{ type: "text" as const, text }, ...shown];
        results.push({ type: "tool_result" as const, tool_use_id: block.id!, content, is_error: isError });
      }
      return results;
    },
  };
}
