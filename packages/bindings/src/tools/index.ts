/**
 * Your own functions as tools, and those that you wrote for a framework.
 *
 * - `tools`: the binding. `definition`: the types of what it takes
 * - `adapter`: what a kind of tool is turned into. `plain` reads ours and the AI SDK's, and `frameworks/` the others
 * - `schemas`, `zod`: schemas in any library's wrapping. `approval-flags`: any library's way to ask for approval
 * - `strict`: optional fields in the schemas of OpenAI's strict mode
 * - `results`: streamed results, and the check against an output schema
 */
export type { ToolDefinition } from "./definition.js";
export { tools } from "./tools.js";
