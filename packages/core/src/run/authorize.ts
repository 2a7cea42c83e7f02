import type { Policy, Verdict } from "../api.js";
import { type Entry, infoOf, isVisible } from "../catalog/catalog.js";
import { messageOf } from "../fault.js";
import type { ScopeState } from "../scope-state.js";
import type { Tool, ToolInfo } from "../tool.js";
import { andThen, type Awaitable, copyValue, type ValueMap } from "../value.js";

export type Ruling = { verdict: Verdict; reason?: string };

type Scope = Pick<ScopeState, "policy" | "user" | "source">;

const allowed: Ruling = { verdict: "allow" };
const denied: Ruling = { verdict: "deny" };

const failed = (error: unknown): Ruling => ({ verdict: "deny", reason: `the policy failed: ${messageOf(error)}` });

function rulingOf(answer: Awaited<ReturnType<Policy>>): Ruling {
  const ruling = typeof answer === "object" && answer !== null ? answer : { verdict: answer };
  if (ruling.verdict === "allow" || ruling.verdict === "ask" || ruling.verdict === "deny") return ruling;
  return { verdict: "deny", reason: `the policy answered ${String(ruling.verdict)}, not allow, ask or deny` };
}

function askPolicy({ policy, user }: Scope, info: ToolInfo, args: ValueMap, runId: string): Awaitable<Ruling> {
  if (policy === undefined) return allowed;
  return andThen(policy({ ...info, args: copyValue(args) as ValueMap, runId, user }), rulingOf);
}

/** The stricter of the policy's verdict and the tool's own flag. */
function ask(scope: Scope, tool: Tool, info: ToolInfo, args: ValueMap, runId: string): Awaitable<Ruling> {
  const { needsApproval } = tool;
  const asking = askPolicy(scope, info, args, runId);
  if (!needsApproval) return asking;
  return andThen(asking, async (ruling): Promise<Ruling> => {
    if (ruling.verdict === "deny") return ruling;
    try {
      const caller = { runId, user: scope.user };
      const isNeeded =
        typeof needsApproval !== "function" || (await needsApproval(copyValue(args) as ValueMap, caller));
      return isNeeded && ruling.verdict === "allow" ? { verdict: "ask" } : ruling;
    } catch (error) {
      return { verdict: "deny", reason: `its approval check failed: ${messageOf(error)}` };
    }
  });
}

/** The strictest verdict on a call and on the other tools whose work it would do. */
async function askAll(scope: Scope, { tool, info }: Entry, args: ValueMap, runId: string): Promise<Ruling> {
  const rulings = [await ask(scope, tool, info, args, runId)];
  for (const reached of tool.reaches!(copyValue(args) as ValueMap)) {
    if (scope.source.visible && !isVisible(reached.tool, scope.source.visible)) return denied;
    rulings.push(await ask(scope, reached.tool, infoOf(reached.tool), reached.args, runId));
  }
  const first = (wanted: Verdict): Ruling | undefined => rulings.find(({ verdict }) => verdict === wanted);
  return first("deny") ?? first("ask") ?? allowed;
}

/** Asks the policy, which gets a copy of the arguments. Whatever goes wrong denies. */
export function authorize(scope: Scope, entry: Entry, args: ValueMap, runId: string): Awaitable<Ruling> {
  try {
    const ruling = entry.tool.reaches
      ? askAll(scope, entry, args, runId)
      : ask(scope, entry.tool, entry.info, args, runId);
    return ruling instanceof Promise ? ruling.catch(failed) : ruling;
  } catch (error) {
    return failed(error);
  }
}
