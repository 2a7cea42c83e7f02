/**
 * The sandbox. It knows no language and no source of tools.
 * Each part imports only those before it:
 *
 * - `value`, `fault`, `limits`, `tool`, `result`: the types that everything shares
 * - `abi/`, `schema/`: messages, validation and the type model
 * - `guest/`, `isolation/`: the machines and threads that guests live in
 * - `binding`, `models`: what a source of tools implements
 * - `journal/`, `blobs/`: the record of a run, and bytes by handle
 * - `catalog/`, `search/`, `check/`, `report/`, `prompt/`: names, discovery, the check, and what the model is told
 * - `run/`: a run's state, budget, replay and call pipeline, and the rule for writes (`earlier-calls`)
 * - `intrinsics/`: `codemode.*`, `blobs.*`, `sleep` and snippets
 * - `scope`, `assemble`, `sandbox`: what a harness calls, as `api` declares it. What this file imports is kept light, and
 *   the rest loads while the first thread starts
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
export { serveRuntimes } from "./isolation/serve-runtimes.js";
export type { Journal, RunLog, RunStatus, RunSummary } from "./journal/journal.js";
export { memoryJournal } from "./journal/memory-journal.js";
export { toJson } from "./json.js";
export { defaultLimits, type Limits } from "./limits.js";
export { sniffMediaType } from "./blobs/media.js";
export type * from "./models.js";
export { checkOptions } from "./check-options.js";
export { type PolicyRule, policyRules } from "./policy-rules.js";
export type { Block, CallRecord, CallStatus, RunEvent, RunResult, Usage } from "./result.js";
export { createSandbox } from "./sandbox.js";
export { valueChecker } from "./schema/value-check.js";
export { type TelemetryApi, traceRuns } from "./telemetry.js";
export { type Awaitable, BlobHandle, type Value, type ValueMap } from "./value.js";
