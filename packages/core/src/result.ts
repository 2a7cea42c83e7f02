import type { Fault, Repair } from "./fault.js";
import type { Progress, ToolQuestion } from "./tool.js";
import type { BlobHandle, Value, ValueMap } from "./value.js";

export type Block = { type: "text"; text: string } | { type: "image" | "audio"; blob: BlobHandle };

/** `unknown` is a write that started and whose outcome was never seen. */
export type CallStatus = "ok" | "error" | "denied" | "waiting" | "cancelled" | "unknown";

export type CallRecord = {
  /** Counts from 1 within the run. Decisions name a call by it. */
  id: number;
  /** What a script writes after `tools.`; for other roots, the whole path, such as `models.classify`. */
  path: string;
  /** The same path in the tool's original names, which policy and approvals bind to. */
  tool: string;
  args: ValueMap;
  status: CallStatus;
  /** False only if the tool is trusted as read-only. */
  write: boolean;
  line?: number;
  error?: Fault;
  /** Why the call waits for a decision. */
  reason?: string;
  /** What the tool asks the person. */
  question?: ToolQuestion;
  /** The write of an earlier version of the script with which this waiting call conflicts. */
  earlier?: CallRecord;
  durationMs?: number;
  /** Answered from an earlier version of the script, without calling the tool. */
  reused?: true;
  /** A write that a dry run left out. */
  planned?: true;
};

/**
 * Approving makes the call, even one that is `unknown` or has an `earlier`. `result` says that an `unknown` write went
 * through, `reuse` gives the call the result of its `earlier`, and `answer` replies to its `question`.
 */
export type Decision =
  | { id: number; approve: true; args?: ValueMap }
  | { id: number; approve: false; reason?: string }
  | { id: number; result: Value }
  | { id: number; reuse: true }
  | { id: number; answer: ValueMap };

/** `by` is what `resume` was told, and `at` is in milliseconds since 1970. */
export type RecordedDecision = Decision & { by?: string; at?: number };

export type Usage = { modelCalls: number; inputTokens: number; outputTokens: number; cost: number };

export type RunResult = {
  runId: string;
  output: Block[];
  calls: CallRecord[];
  warnings: Fault[];
  repairs: Repair[];
  usage: Usage;
  /** The keys of the store that the script set, or in a dry run would set. */
  stored?: string[];
  /** What to show the model: bounded, well-formed Unicode, with JSON kept valid. */
  report: string;
} & (
  | { status: "done"; value: unknown }
  /** `fault` is the first of `faults`; there are several only when the check found several. */
  | { status: "failed"; fault: Fault; faults: Fault[] }
  | { status: "paused"; awaiting: CallRecord[] }
);

/** A call gives two events: `waiting` as it starts, and its outcome. Replay repeats none. */
export type RunEvent = { runId: string } & (
  | { type: "start"; language: string }
  | { type: "output"; block: Block }
  | { type: "call"; call: CallRecord }
  | ({ type: "progress"; callId: number } & Progress)
  | { type: "pause"; awaiting: CallRecord[] }
);

export const aroundCall: unique symbol = Symbol("aroundCall");

/** A listener for events. Under `aroundCall` it may have a function inside which each tool is called, as tracing does. */
export type Listener = ((event: RunEvent) => void) & {
  [aroundCall]?: (callId: number, body: () => unknown) => unknown;
};
