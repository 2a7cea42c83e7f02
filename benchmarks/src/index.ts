/**
 * Which script language does a model succeed in? The library behind `tercet eval`.
 *
 * - `task`: what a suite is. `suite/` is the built-in one, and `load/` makes users' own and BFCL's
 * - `model/`: the providers of `ask` behind one call, with retries and a cache
 * - `arms/`: a script arm, which is `ask`, and the `json` arm with its worked examples
 * - `run/`: the plan, one case, and the whole run
 * - `environment/`: one case at a time, with the caller in the model's place
 * - `grade/`: answers, calls and final state
 * - `records/`: the results file, merging and grading again
 * - `stats/` and `report/`: rates, intervals and paired differences, as text, Markdown, SVG, CSV and HTML
 *
 * @module
 */
export type { ArmDefinition } from "./arms/arm.js";
export { type Environment, type EnvironmentOptions, openEnvironment } from "./environment/environment.js";
export type { Failure } from "./grade/grade.js";
export { loadBfcl } from "./load/bfcl.js";
export { defineSuite, type SuiteDefinition, type TaskDefinition } from "./load/define-suite.js";
export type { AiSdkModel, ModelOptions } from "./model/chat.js";
export { type ExportOptions, toChatLines } from "./records/export.js";
export { readResults, writeResults } from "./records/file.js";
export { type CaseRecord, mergeResults, regrade, type Results, type RunSettings } from "./records/records.js";
export { writeReports } from "./report/folder.js";
export { toText } from "./report/tables.js";
export { evaluate, type EvaluateOptions, type Progress } from "./run/evaluate.js";
export {
  type Cell,
  compareResults,
  type Comparison,
  type Difference,
  type Rate,
  summarize,
  type Summary,
} from "./stats/summary.js";
export { builtInSuite } from "./suite/built-in.js";
export { everydaySuite } from "./suite/everyday/suite.js";
export type { ArmName, Evidence, Family, Grade, Suite, Task, TrialContext } from "./task.js";
