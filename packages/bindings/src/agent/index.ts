/**
 * Puts a model in front of a sandbox.
 *
 * - `ask`: a model writes a script for one task, and repairs it.
 * - `adapters`: a sandbox as one tool in a loop of the user's own, in three formats.
 */
export { aiSdkTool, anthropicTool, type CodeToolOptions, openaiTool } from "./adapters.js";
export { ask } from "./ask.js";
export type { AskMessage, AskOptions, AskResult, AskTurn } from "./job.js";
