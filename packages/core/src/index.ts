/**
 * The sandbox. It knows no language and no source of tools.
 *
 * - `sandbox`, `assemble`, `scope`, `api`: what a harness calls. What this file imports is kept light, and the rest loads
 *   while the first thread starts
 * - `binding`, `models`: what a source of tools implements
 * - `check/`: from a model's text to a script that is fit to run
 * - `run/`: the run loop, policy, resuming, and what an edited script inherits
 * - `abi/`, `guest/`, `isolation/`: messages, and the machines and threads that guests live in
 * - `catalog/`, `schema/`, `search/`: names, validation, the type model and discovery
 * - `blobs/`, `journal/`, `report/`: bytes by handle, the record of a run, and what the model is told
 * - `node/`: pools, SQLite and disk, behind the `node` export condition
 *
 * @module
 */
export type {
  CatalogTool,
  Decision,
  ListedRun,
  Policy,
  PromptOptions,
  PromptParts,
  ResumeOptions,
  RunEvidence,
  RunOptions,
  Sandbox,
  SandboxOptions,
  Scope,
  ScopeOptions,
  SearchHit,
  ToolInfo,
  Verdict,
} from "./api.js";
export type {
  Annotations,
  Binding,
  Blobs,
  BlobSource,
  JsonSchema,
  Listing,
  ModelUsage,
  Namespace,
  Progress,
  Schema,
  Snippet,
  Snippets,
  Store,
  Tool,
  ToolContext,
  ToolQuestion,
} from "./binding.js";
export { type Fault, type FaultCode, type Repair, TercetError } from "./fault.js";
export type { Runtime } from "./guest/runtime.js";
export type { Journal, RunLog, RunStatus, RunSummary } from "./journal/journal.js";
export { memoryJournal } from "./journal/memory-journal.js";
export { toJson } from "./json.js";
export { defaultLimits, type Limits } from "./limits.js";
export type * from "./models.js";
export { checkOptions } from "./check-options.js";
export { type PolicyRule, policyRules } from "./policy-rules.js";
export type { Block, CallRecord, CallStatus, RunEvent, RunResult, Usage } from "./result.js";
export { createSandbox } from "./sandbox.js";
export { valueChecker } from "./schema/value-check.js";
export { type TelemetryApi, traceRuns } from "./telemetry.js";
export { type Awaitable, BlobHandle, type Value, type ValueMap } from "./value.js";
