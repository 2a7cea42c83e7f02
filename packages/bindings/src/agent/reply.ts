import type { RunResult, Runtime, Scope } from "@tercet/core";

/** A reply less its reasoning. Some templates open the tag themselves, and a reply that was cut never closes it. */
export function withoutReasoning(reply: string): string {
  const closed = /^[^]*?<\/(?:think|thinking|reasoning)>/.exec(reply);
  if (closed !== null && !/^\s*```/.test(reply)) return reply.slice(closed[0].length).trim();
  return /^\s*<(?:think|thinking|reasoning)>/.test(reply) ? "" : reply.trim();
}

/** Whether the reply holds a fenced block with both of its fences. */
export const isWhole = (reply: string): boolean => (withoutReasoning(reply).match(/^\s*```/gm) ?? []).length >= 2;

/** Whether the reply is sentences, and not a script or an attempt at one. */
export function isProse(reply: string, run: RunResult): boolean {
  if (run.status !== "failed" || run.calls.length > 0 || /```|~~~|\b(?:tools|codemode)\.[\w.]+\s*[(:]/.test(reply))
    return false;
  return /^[\p{L}\p{N}*"'$€£]/u.test(reply) && !/[=;{}]|\w\(|[-+*/(,]$/.test(reply.replaceAll(/; |\*\*/g, " ").trim());
}

export const blockOf = ({ fences }: Runtime): string => `one \`\`\`${fences[0]} block`;

/** A script that only looked tools up has not done the task. */
export async function onlyLookedUp({ calls }: RunResult, sandbox: Scope): Promise<boolean> {
  const lookup = /^(codemode\.(search|describe)|search|api|searchTools|describeTool|describeNamespace)$/;
  if (calls.length === 0 || !calls.every(({ path }) => lookup.test(path))) return false;
  // A call of the user's own `tools.search` has the same path as one of the bare `search`.
  const paths = new Set(calls.map(({ path }) => `tools.${path}`));
  return !(await sandbox.catalog()).tools.some(({ spelling }) => paths.has(spelling.join(".")));
}
