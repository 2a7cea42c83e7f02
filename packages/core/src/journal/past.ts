import type { Fault, Repair } from "../fault.js";
import type { Block, CallRecord, Decision } from "../result.js";
import type { BlobHandle, Value, ValueMap } from "../value.js";
import type { Begin, BeginMode, CallKind, Ending, Launch } from "./entries.js";

/** When a call began and ended, counted in journal entries. */
export type Span = { start: number; end: number };

export type PastCall = {
  record: CallRecord;
  version: Version;
  /** Undefined in a journal of format 1. */
  toolId: string | undefined;
  kind: CallKind;
  /** The same for calls that the script asked for at once, before it waited for any of them. */
  step: number;
  /** The script's own arguments. */
  asked: ValueMap;
  /** `asked`, or what a decision put in their place. */
  input: ValueMap;
  /** `record.args` are what the tool's schema made of `input`. */
  parsed: boolean;
  /** When the tool did the work. A reused call has the span of the first, and a retried item that of the failed one. */
  span: Span;
  /** The real time of `span.start`. */
  at: number;
  /** This very call was sent to its tool as a write. */
  started: boolean;
  /** A later version has taken it over, or was told to reuse nothing. */
  fate?: "claimed" | "restarted";
  /** The earlier write that it was held against. */
  conflict?: PastCall;
  /** The failed call whose item of a loop it belongs to. */
  retries?: PastCall;
  idempotencyKey?: string;
  /** A decision that has not been acted on. */
  decision?: Decision;
  /** What the tool kept with its question. */
  state?: Value;
  outcome?: Uint8Array;
  blobs?: BlobHandle[];
  /** When the script got the outcome: the settle, its place in the batch, and the guest's clock. */
  delivered?: { batch: number; place: number; time: number };
};

export type PastScript = {
  launch: Launch;
  steps: { firstCall: number; bytes: Uint8Array }[];
  settles: { time: number; ids: number[] }[];
};

/** One version of a run's script, and what became of it. */
export type Version = {
  begin: Begin;
  mode: BeginMode | undefined;
  scripts: Map<number, PastScript>;
  calls: Map<number, PastCall>;
  /** The calls that the last pause showed, less those decided since. */
  shown: Set<number>;
  /** Since when `shown` has waited. */
  pausedAt?: number;
  /** The calls up to this id were asked for before the last pause. */
  pausedAfter?: number;
  spentMs: number;
  output: Block[];
  warnings: Fault[];
  repairs: Repair[];
  stored: Set<string>;
  ending?: Ending;
};

/** The span of a call in the item of a loop that `failed` belongs to: after it, and before the next item. */
export function spanAfter(failed: PastCall, id: number): Span {
  const start = Math.floor(failed.span.start) + id * 2 ** -26;
  return { start, end: start };
}

/** What the record of a call keeps of the earlier call whose place it takes. */
export function takeOver(record: CallRecord, { args, status, question }: CallRecord): void {
  record.args = args;
  if (status === "unknown") record.status = status;
  if (question !== undefined) record.question = question;
}

export function clearHold(record: CallRecord): void {
  if (record.reason === undefined && record.question === undefined) return;
  for (const field of ["reason", "question", "earlier"] as const) delete record[field];
}
