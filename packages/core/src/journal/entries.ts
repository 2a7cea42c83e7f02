import type { Fault, Repair } from "../fault.js";
import type { Limits } from "../limits.js";
import type { Block, CallStatus, Decision, Usage } from "../result.js";
import type { ToolQuestion } from "../tool.js";
import type { BlobHandle, Value, ValueMap } from "../value.js";

/** A record is the msgpack list `[formatVersion, ...entries]`. Format 2 added entries and optional items to format 1. */
export const formatVersion = 2;

/** The idempotency key of a write that has none from earlier. An `intent` entry leaves it out, so it is part of the format. */
export const defaultKey = (runId: string, callId: number): string => `${runId}:${callId}`;

/** What stays the same through every version of a run's script. */
export type Origin = {
  seed: number;
  time: number;
  input: Value;
  dryRun: boolean;
  confirm: boolean;
  allPages?: true;
  key?: string;
  metadata?: ValueMap;
};

/** Opens each version of the script. */
export type Begin = Origin & { source: string; language: string; limits: Limits };

/** A version reuses what it safely can, or goes on exactly as the last one went, or reuses nothing. */
export type BeginMode = "edit" | "exact" | "restart";

/** Only a `tool` can see or change the world. The others are the sandbox's own reads, and calls to models. */
export type CallKind = "tool" | "local" | "sleep" | "script";

/** Everything that a guest is started with, so that it can be started again. */
export type Launch = {
  language: string;
  /** The engine's hash. */
  hash: string;
  code: string;
  lines: number[] | null;
  seed: number;
  time: number;
  roots: string[];
  globals: ValueMap;
  stored: ValueMap;
  /** The keys that `stored` speaks for; null for all. */
  loads: string[] | null;
};

export type Ending = { status: "done"; value: Value } | { status: "failed"; faults: Fault[] };

export type ResultNotes = { error?: Fault; reused?: true; planned?: true; blobs?: BlobHandle[] };

/**
 * `script` is 0 for the run's own script, and for a snippet the id of the call that runs it. Call ids count on through
 * every version of the script. An entry's meaning never changes. Older records lack the optional items.
 */
export type JournalEntry =
  | [type: "begin", begin: Begin, mode?: BeginMode]
  | [type: "limits", limits: Limits]
  | [type: "launch", script: number, launch: Launch]
  /** The guest's reply, whose calls get the ids from `firstCall` on. */
  | [type: "step", script: number, firstCall: number, bytes: Uint8Array]
  /**
   * `args` is null if they are the one map that the guest's step holds. `from` is the call of an earlier version whose
   * place this one takes. `toolId` is null if it is the same as `tool`.
   */
  | [
      type: "call",
      id: number,
      path: string,
      tool: string,
      args: ValueMap | null,
      write: boolean,
      line: number,
      from: number,
      toolId?: string | null,
      kind?: CallKind,
    ]
  /** The arguments as the tool's schema repaired or parsed them. */
  | [type: "args", id: number, args: ValueMap, parsed: boolean]
  /** The call belongs to the item of a loop at which the call `failed` did. */
  | [type: "retry", id: number, failed: number]
  | [type: "question", id: number, question: ToolQuestion, state: Value, idempotencyKey: string]
  /** The call needs a decision. `earlier` is the write that it conflicts with, or 0. */
  | [type: "hold", id: number, status: "waiting" | "unknown", reason: string, earlier?: number]
  /** These calls were shown, and can now be decided. `spentMs` of the time limit is used up. */
  | [type: "pause", ids: number[], spentMs: number, at?: number]
  | [type: "decision", decision: Decision, signature?: { by?: string; at: number }]
  | [type: "cancel", signature: { by?: string; at: number }]
  /** A write is about to start. Its key is null if it is the `defaultKey`. */
  | [type: "intent", id: number, idempotencyKey: string | null]
  | [
      type: "result",
      id: number,
      status: CallStatus,
      outcome: Uint8Array,
      durationMs: number | null,
      notes: ResultNotes | null,
    ]
  | [type: "settle", script: number, time: number, ids: number[]]
  /** What a key held before this version first wrote it, for a key that no launch carried. */
  | [type: "was", key: string, value: [Value] | []]
  /** The key is about to be set, by this message of the guest. */
  | [type: "store", key: string, message: Uint8Array]
  | [type: "output", block: Block]
  | [type: "warning", fault: Fault]
  | [type: "repair", repair: Repair]
  | [type: "usage", usage: Usage]
  | [type: "end", ending: Ending];
