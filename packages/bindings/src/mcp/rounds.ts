/** Carries one request through the rounds that MCP may need for it: requests for input, and tasks. */
import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { TercetError } from "@tercet/core";
import type { Connection } from "./connection.js";
import { sleep } from "./deadline.js";
import { diagnose } from "./failures.js";
import { type Fields, fieldsOf, isFields, stringOf } from "../fields.js";
import type { Work } from "./open-calls.js";
import { paramHeaders } from "./param-headers.js";
import { Paused } from "./questions.js";

/** A server may answer with only a state to send back, such as when it is busy. */
const stateOnly = { rounds: 10, delayMs: 250 };
const pollMs = { least: 20, usual: 1_000, most: 30_000 };
const cancelWaitMs = 5_000;
const urlRequiredCode = -32_042;

export type Request = { method: string; params: Fields; tool?: ToolDefinition };

/** The replies that a 2026 server asked for, and where they go. */
export type Input = { replies: Fields; requestState?: string; taskId?: string };

type Options = Parameters<Work>[0];

/** Gives the final result. Throws `Paused` where a person is needed. */
export async function complete(
  connection: Connection,
  request: Request,
  options: Options,
  input?: Input,
): Promise<Fields> {
  if (input?.taskId !== undefined) return followTask(connection, { taskId: input.taskId }, options, input.replies);
  const { method, params, tool } = request;
  const asTask = !connection.modern && tool?.execution?.taskSupport === "required";
  const headers = tool && connection.repeatsParams ? paramHeaders(tool.inputSchema, params.arguments) : undefined;
  // The user's client has its own way to answer.
  const sending = { ...options, headers, allowInputRequired: connection.ownership !== undefined };
  let extra: Fields = input
    ? { inputResponses: input.replies, requestState: input.requestState }
    : asTask
      ? { task: {} }
      : {};
  for (let round = 0; round < stateOnly.rounds; round++) {
    const result = await connection.request(method, { ...params, ...extra }, sending).catch(pauseForPages);
    if (result.resultType === "task") return followTask(connection, result, options);
    if (asTask && isFields(result.task)) return followTask(connection, result.task, options);
    if (result.resultType !== "input_required") return result;
    const requestState = result.requestState as string | undefined;
    pauseForInput(asksIn(result), { replies: {}, requestState });
    extra = { requestState };
    await sleep(stateOnly.delayMs, options.signal);
  }
  throw new TercetError("tool_error", `it asked ${stateOnly.rounds} times to be called again`);
}

/** Pauses at the first of `asks` that has no reply. Returns if there is none. */
export function pauseForInput(asks: Record<string, Fields>, { replies, requestState, taskId }: Input): void {
  const [key, ask] = Object.entries(asks).find(([name]) => !Object.hasOwn(replies, name)) ?? [];
  if (key === undefined || ask === undefined) return;
  throw new Paused({ kind: "input", key, ask, asks, replies, requestState, taskId });
}

function asksIn({ inputRequests }: Fields): Record<string, Fields> {
  const asks = Object.entries(fieldsOf(inputRequests)).map(([key, request]) => {
    const { method, params } = fieldsOf(request);
    if (method === "elicitation/create") return [key, fieldsOf(params)];
    throw new TercetError("tool_error", `it needs ${String(method)}, which only a client that you connect can offer`);
  });
  return Object.fromEntries(asks);
}

function pauseForPages(error: unknown): never {
  const { rpc } = diagnose(error);
  const pages = rpc?.code === urlRequiredCode ? fieldsOf(rpc.data).elicitations : undefined;
  const [ask, ...rest] = Array.isArray(pages) ? pages.filter(isFields) : [];
  throw ask === undefined ? error : new Paused({ kind: "visit", ask, rest });
}

/** Polls a task to its end, after sending it `replies`. A poll that is answered counts as progress. */
async function followTask(connection: Connection, task: Fields, options: Options, replies?: Fields): Promise<Fields> {
  const { signal, onprogress } = options;
  const taskId = stringOf(task.taskId);
  const about = (method: string, params?: Fields) =>
    connection.request(method, { taskId, ...params }, { ...options, onprogress: undefined }).catch((error: unknown) => {
      const { rpc, message } = diagnose(error);
      if (method === "tasks/result" && rpc !== undefined) throw error;
      // Whatever became of the poll, the work itself was accepted.
      throw new Error(`its task could not be followed: ${message}`);
    });
  try {
    if (replies !== undefined) await about("tasks/update", { inputResponses: replies });
    for (let polls = 1; ; polls++) {
      task = await about("tasks/get");
      const { status, statusMessage, pollIntervalMs = task.pollInterval } = task;
      if (status === "cancelled") throw new Error(`its task was cancelled. ${stringOf(statusMessage)}`.trim());
      // In the 2025 protocol this request also brings the task's questions.
      if (status !== "working" && !connection.modern) return await about("tasks/result");
      if (status === "completed") return fieldsOf(task.result);
      if (status === "input_required") {
        const unanswered = Object.entries(asksIn(task)).filter(([key]) => !Object.hasOwn(replies ?? {}, key));
        pauseForInput(Object.fromEntries(unanswered), { replies: {}, taskId });
      } else if (status !== "working") throw failureOf(task);
      onprogress({ progress: polls, message: stringOf(statusMessage) || undefined });
      await sleep(Math.min(Math.max(Number(pollIntervalMs) || pollMs.usual, pollMs.least), pollMs.most), signal);
    }
  } finally {
    if (signal.aborted) connection.request("tasks/cancel", { taskId }, { timeout: cancelWaitMs }).catch(() => {});
  }
}

function failureOf({ error, status, statusMessage }: Fields): Error {
  const { message, code, data } = fieldsOf(error);
  return Object.assign(new Error(stringOf(message ?? statusMessage) || `its task is ${String(status)}`), {
    code,
    data,
  });
}
