import type { CallRecord, Fault, Scope } from "@tercet/core";
import type { Failure, Miss } from "../grade/grade.js";
import type { ChatRequest, Message, Reply, ToolSpec } from "../model/chat.js";
import type { TimedReply } from "../model/client.js";
import type { Prefix, RunSettings } from "../records/records.js";
import type { Evidence, MadeCall, Task } from "../task.js";

/** What an arm writes down as it works on one case. */
export type Conversation = {
  prefix: Prefix;
  /** From the task on. A fresh draw does not see the draws that stand before it here. */
  transcript: Message[];
  replies: TimedReply[];
  /** Which of `replies` the loop ended with. Default: the last. */
  chosen?: number;
  calls: MadeCall[];
  repairs: string[];
  slips: Miss[];
  answer: unknown;
  doubts?: Evidence["doubts"];
  /** Why it ended, if not because the model was done. */
  stop?: Miss;
};

/** What an arm is given. Of the task it may read only the prompt and how it is set, never what is expected. */
export type Setting = {
  scope: Scope;
  /** False in the ablation. */
  assisted: boolean;
  task: Pick<Task, "prompt" | "singleTurn" | "stored">;
  settings: RunSettings;
  store: Map<string, unknown>;
  signal: AbortSignal;
  /** Adds to `replies`. Undefined, with `stop` set, if the endpoint has no reply to this request. */
  reply(messages: Message[], tools: ToolSpec[], sampling?: ChatRequest["sampling"]): Promise<Reply | undefined>;
};

export const miss = (failure: Failure, reason: string): Miss => ({ failure, reason });

/** As JSON. An integer past 2^53 becomes its digits, and a blob handle its fields. */
export function plain(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value ?? null, (_, item: unknown) => (typeof item === "bigint" ? String(item) : item)),
  );
}

/** The calls to the task's tools, without those that only look tools up or handle blobs. */
export function madeCalls(calls: readonly CallRecord[]): MadeCall[] {
  return calls
    .filter(({ tool }) => !/^(?:codemode\.|blobs\.|sleep$)/.test(tool))
    .map(({ tool, args, status }) => ({ tool, args: plain(args) as MadeCall["args"], status }));
}

/** Faults that name something which the full language or its usual library has, and the guest lacks. */
const missingFeature =
  /\bnot (?:supported|available|allowed)\b|\b[A-Za-z]+ has no (?!field|key|attribute|property|method|such)|\bthere is no (?:network|file system|process|eval)\b|\b(?:fetch|require|process|window|document)'? is not defined/i;

const classes: Readonly<Record<string, Failure>> = {
  syntax: "syntax",
  unsupported: "unsupported",
  unknown_tool: "wrong_tool",
  invalid_arguments: "wrong_arguments",
  denied: "write_refused",
};

export function slipOf(fault: Fault): Miss {
  const inLanguage = fault.code === "syntax" || fault.code === "runtime";
  const failure =
    inLanguage && missingFeature.test(`${fault.message}\n${fault.hint ?? ""}`)
      ? "unsupported"
      : (classes[fault.code] ?? "runtime");
  return { failure, reason: fault.message.slice(0, 300) };
}
