/**
 * A sandbox as one tool of a framework. No framework is imported: each adapter gives what its framework takes.
 *
 * - `code-tool`: what all adapters share. `input` is what the model sends, and `outcome` what it gets back
 * - `resend`: which calls are the same run. `approvals`: which pause a framework's approval is about
 * - `denials`: what becomes of a run whose call the framework dropped
 * - `ai-sdk`, `openai`, `openai-agents`, `anthropic`, `langchain`, `mastra`: the adapters
 */
export { aiSdkTool } from "./ai-sdk.js";
export { anthropicTool } from "./anthropic.js";
export type { CodeToolOptions } from "./code-tool.js";
export { langchainTool } from "./langchain.js";
export { mastraTool } from "./mastra.js";
export { openaiResponsesTool, openaiTool } from "./openai.js";
export { openaiAgentsTool } from "./openai-agents.js";
