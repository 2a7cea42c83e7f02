import { type PolicyRule, policyRules, type ToolInfo } from "@tercet/core";

export type ToolFilter = (tool: ToolInfo) => boolean;

/** True for a tool that meets any of the conditions. */
export function toolFilter(...conditions: Pick<PolicyRule, "path" | "write">[]): ToolFilter {
  const judge = policyRules({ rules: conditions.map((each) => ({ ...each, verdict: "allow" })), default: "deny" });
  return (tool) => judge({ ...tool, args: {}, runId: "", user: undefined }) !== "deny";
}
