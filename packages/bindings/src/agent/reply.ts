import type { RunResult, Runtime, Scope } from "@tercet/core";

/** A reply less its reasoning. Some templates open the tag themselves, and a reply that was cut never closes it. */
export function withoutReasoning(reply: string): string {
  const closed = /^[^]*?<\/(?:think|thinking|reasoning)>/.exec(reply);
  if (closed !== null && !/^\s*```/.test(reply)) return reply.slice(closed[0].length).trim();
  return /^\s*<(?:think|thinking|reasoning)>/.test(reply) ? "" : reply.trim();
}

/** Whether the reply holds a fenced block with both of its fences. */
export const isWhole = (reply: string): boolean => (withoutReasoning(reply).match(/^\s*```/gm) ?? []).length >= 2;

/**
 * A reply with several blocks as one: its steps joined, or the last block if that does all that the others do. Any other
 * such reply stays as it is, and is refused.
 */
export function inOneBlock(reply: string): string {
  const blocks = [...reply.matchAll(/^ *```(\w*)\n([^]*?)\n *``` *$/gm)];
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last || blocks.length < 2 || blocks.some(([, language]) => language !== first[1])) return reply;
  const callsIn = ([, , code]: RegExpExecArray): string[] => [...new Set(code!.match(/\btools\.[\w.]+/g))];
  const calls = blocks.flatMap(callsIn);
  const isSteps = new Set(calls).size === calls.length;
  if (!isSteps && callsIn(last).length < new Set(calls).size) return reply;
  return `\`\`\`${first[1]}\n${(isSteps ? blocks : [last]).map(([, , code]) => code).join("\n")}\n\`\`\``;
}

export const hasCode = (reply: string): boolean => /```|~~~|\b(?:tools|codemode)\.[\w.]+\s*[(:]/.test(reply);

/** Whether the reply is sentences, and not a script or an attempt at one. */
export function isProse(reply: string, run: RunResult): boolean {
  if (run.status !== "failed" || run.calls.length > 0 || hasCode(reply)) return false;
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
