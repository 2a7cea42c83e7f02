import type { Scope } from "@tercet/core";
import { fieldsOf, listOf } from "../fields.js";
import { answering } from "./approvals.js";
import { type ApprovalOption, type Call, codeTool, type CodeToolOptions, handover } from "./code-tool.js";
import { type Input, standardInput } from "./input.js";
import type { Outcome } from "./outcome.js";

type SdkCall = { abortSignal?: AbortSignal; toolCallId?: string; messages?: readonly unknown[] };

const partsOf = (message: unknown) => listOf(fieldsOf(message).content).map(fieldsOf);

/** Where the reply that holds this call stands in `messages`, if their last one approves the call. */
function approvedAt({ toolCallId, messages = [] }: SdkCall): number | undefined {
  const answers = partsOf(messages.at(-1)).filter(
    ({ type, approved }) => type === "tool-approval-response" && approved,
  );
  const isAnswered = (id: unknown) => answers.some(({ approvalId }) => approvalId === id);
  const at = messages.findLastIndex((message) =>
    partsOf(message).some((part) => part.toolCallId === toolCallId && part.approvalId && isAnswered(part.approvalId)),
  );
  // Once the call has its result, a call with that id is a new one, from a server that reuses ids.
  const isOver = partsOf(messages.at(-1)).some((part) => part.type === "tool-result" && part.toolCallId === toolCallId);
  return at < 0 || isOver ? undefined : at;
}

function deniedCalls({ messages = [] }: SdkCall): Set<unknown> {
  const parts = messages.flatMap(partsOf);
  const denials = parts.filter(({ type, approved }) => type === "tool-approval-response" && !approved);
  const isDenied = (id: unknown) => denials.some(({ approvalId }) => approvalId === id);
  const requests = parts.filter(({ type, approvalId }) => type === "tool-approval-request" && isDenied(approvalId));
  return new Set(requests.map(({ toolCallId }) => toolCallId));
}

function callOf(call: SdkCall): Call {
  const { abortSignal: signal, toolCallId: id, messages } = call;
  const at = approvedAt(call);
  return {
    id,
    signal,
    turn: messages,
    step: at ?? messages?.length,
    decide: at === undefined ? undefined : answering(true),
  };
}

/** An outcome in the form that the AI SDK and Mastra send to a model. `imageOf` differs between their versions. */
export function modelOutput<Part>({ text, images, isError }: Outcome, imageOf: (image: Outcome["images"][0]) => Part) {
  if (images.length > 0) {
    return { type: "content" as const, value: [{ type: "text" as const, text }, ...images.map(imageOf)] };
  }
  return isError ? { type: "error-text" as const, value: text } : { type: "text" as const, value: text };
}

/** A tool for the Vercel AI SDK, 6 or 7: `tools: { execute: await aiSdkTool(sandbox) }`. */
export async function aiSdkTool(scope: Scope, options: CodeToolOptions & ApprovalOption = {}) {
  const { description, execute, needsApproval } = await codeTool(scope, options, true);
  const signals = handover<AbortSignal | undefined>();
  let isVersion7 = false;
  const approvalStep = {
    /** The SDK gives the abort signal to this, and not to `needsApproval`. */
    onInputAvailable: ({ toolCallId, abortSignal }: SdkCall): void => signals.put(toolCallId, abortSignal),
    // Version 6 asks again about a call that was approved, and denies it unless the answer is still true.
    async needsApproval(input: Input, call: SdkCall): Promise<boolean> {
      if (approvedAt(call) !== undefined) return true;
      const denied = deniedCalls(call);
      const wasDenied = denied.size > 0 ? (id: string) => denied.has(id) : undefined;
      return needsApproval(input, { ...callOf(call), signal: signals.take(call.toolCallId), wasDenied });
    },
  };
  return {
    description,
    inputSchema: standardInput(options.approval),
    ...(options.approval && approvalStep),
    execute(input: Input, call: SdkCall = {}): Promise<Outcome> {
      isVersion7 = "context" in call;
      return execute(input, options.approval ? callOf(call) : { ...callOf(call), decide: undefined });
    },
    toModelOutput: ({ output }: { output: Outcome }) =>
      modelOutput(output, (image) => {
        const part = { type: "image-data" as const, ...image };
        // Version 7 still reads that, with a warning. Version 6 knows no `file`, so the type must not show it.
        const file = { type: "file", mediaType: image.mediaType, data: { type: "data", data: image.data } };
        return isVersion7 ? (file as unknown as typeof part) : part;
      }),
  };
}
