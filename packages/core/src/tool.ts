import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Fault } from "./fault.js";
import type { Awaitable, BlobHandle, Value, ValueMap } from "./value.js";

export type JsonSchema = boolean | { readonly [keyword: string]: unknown };

/** JSON Schema in any draft from 04 to 2020-12, or a Standard Schema (zod and the like). */
export type Schema = JsonSchema | StandardSchemaV1;

/** MCP's hints about a tool. Whatever is not trusted as read-only is a write. */
export type Annotations = {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
};

/** The bytes of one scope. A handle that is forged, foreign or expired fails with the code `unknown_blob`. */
export interface Blobs {
  /** Takes over `bytes`, so do not change them afterwards. A string is kept as UTF-8. */
  put(bytes: Uint8Array | string, mediaType: string): BlobHandle;
  /** Past the memory budget a stream goes to disk as it arrives. */
  put(stream: AsyncIterable<Uint8Array>, mediaType: string): Promise<BlobHandle>;
  /** The whole blob. Do not change the bytes. */
  read(blob: BlobHandle | string): Promise<Uint8Array>;
  /** The bytes from `start` up to, but not including, `end`. */
  stream(blob: BlobHandle | string, range?: { start?: number; end?: number }): AsyncIterable<Uint8Array>;
  /** The SHA-256 in hex, computed on first use. */
  hash(blob: BlobHandle | string): Promise<string>;
}

export type Progress = { progress?: number; total?: number; message?: string };

/** What one model call used. The run adds these up, and holds them to `limits.maxModelCalls` and `maxModelTokens`. */
export type ModelUsage = { input: number; output: number; cost?: number };

/** What a tool asks the person, with a flat form to fill in or a page to visit. `key` is its own name for it. */
export type ToolQuestion = { message: string; schema?: JsonSchema; url?: string; key?: string };

export interface ToolContext<User = unknown> {
  /** Fires when the run is cancelled, runs out of time, or no longer needs this call. */
  readonly signal: AbortSignal;
  readonly runId: string;
  /** The id of the scope; `"default"` for the sandbox itself. */
  readonly scope: string;
  /** As given to `sandbox.scope`. */
  readonly user: User;
  /** The same for every attempt at this call, across retries and restarts. */
  readonly idempotencyKey: string;
  /** Set when the tool is called again after its question. `state` is the one that it threw with the question. */
  readonly answer?: { accepted: boolean; content?: ValueMap; state?: Value };
  /** What is put here lives as long as the run is retained. */
  readonly blobs: Blobs;
  progress(update: Progress): void;
  /** Adds to the run's warnings. */
  warn(fault: Fault): void;
  /** Runs one model call within the run's budgets, or fails with `limit` if they are spent. */
  metered<T extends { usage?: ModelUsage }>(call: () => Promise<T>): Promise<T>;
}

/** One callable thing. Stubs, search, checks, validation and approvals are all derived from it. */
export interface Tool {
  /** The global that it hangs from. Default: `"tools"`. */
  root?: string;
  /** Original names, outermost first. The catalog makes identifiers of them. */
  namespace: readonly string[];
  name: string;
  description?: string;
  inputSchema?: Schema;
  outputSchema?: Schema;
  /** Properties of `inputSchema` that a script passes by position, ahead of the rest: `recall(query, { limit })`. */
  positional?: readonly string[];
  annotations?: Annotations;
  /** False when `annotations` are another party's word, which then waives nothing. Default: true. */
  trusted?: boolean;
  /** At most this many calls at once, across runs. */
  concurrency?: number;
  /** True, or a function that gives true, makes a call wait for approval unless the policy denies it. One that throws denies. */
  needsApproval?: boolean | ((args: ValueMap, caller: { runId: string; user: unknown }) => Awaitable<boolean>);
  /** Reshapes the arguments before they are validated, for a tool that takes more than one spelling. */
  normalize?(args: ValueMap): ValueMap;
  /** The other tools whose work this call would do. Each must be visible, and is put to the policy too. */
  reaches?(args: ValueMap): readonly { tool: Tool; args: ValueMap }[];
  /**
   * Gets validated arguments. A thrown error reaches the script with its message and its plain fields, such as `status`.
   * An error with `status` 408, 429 or 5xx, or with `retryable: true`, is tried again if the tool is safe to repeat,
   * after `retryAfterMs` if it has that. An error with `outcome: "unknown"` marks a write that may have happened.
   * An error with a `question`, and optionally a `state`, pauses the run, and the tool is called again with the answer.
   */
  execute(args: ValueMap, context: ToolContext): unknown;
  /** Answers the flat spelling `tools.mcp__<namespace>__<name>` with MCP's whole result, and does not raise on `isError`. */
  envelope?(args: ValueMap, context: ToolContext): unknown;
  /** Answers `tools.<namespace>.<name>.response` with the result and what came with it, such as HTTP's status. */
  response?(args: ValueMap, context: ToolContext): unknown;
}

/** A tool in its original names. */
export type ToolInfo = {
  /** Namespace and name, joined by dots, such as `my-server.list-rows` or `models.classify`. */
  path: string;
  namespace: string;
  name: string;
  annotations: Annotations;
  /** False only if the tool is trusted as read-only. */
  write: boolean;
};
