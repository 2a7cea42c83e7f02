import { isDeepStrictEqual } from "node:util";
import type { Evidence, ExpectedCall, MadeCall, Task } from "../task.js";
import { answerMatches, pairsUp, sameValue, unpaired } from "./answer.js";
import { declineFault } from "./decline.js";

/** Why a case failed, with the words that reports use for it. */
export const failureClasses = {
  no_code: "no script or tool call",
  syntax: "syntax error",
  unsupported: "unsupported feature",
  wrong_tool: "wrong tool",
  wrong_arguments: "wrong arguments",
  runtime: "run-time error",
  doubted: "held back by a doubt",
  wrong_answer: "wrong answer",
  wrong_state: "work left undone",
  forbidden_effect: "forbidden effect",
  write_refused: "write refused",
  truncated: "reply cut off",
  turn_limit: "out of turns",
  context_overflow: "context overflow",
  endpoint: "endpoint fault",
  harness: "suite fault",
} as const;
export type Failure = keyof typeof failureClasses;

export type Miss = { failure: Failure; reason: string };

/** These say nothing about the model. They are left out of every rate, and a resumed run tries them again. */
export const isFault = (failure: Failure | undefined): boolean => failure === "endpoint" || failure === "harness";

export const matchesTool = (pattern: string, tool: string): boolean =>
  pattern.endsWith("*") ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern;

const show = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, item: unknown) => (item instanceof RegExp ? String(item) : item)).slice(0, 300);

const succeeded = (calls: readonly MadeCall[]): MadeCall[] => calls.filter(({ status }) => status === "ok");

const fits = ({ tool, args = {} }: ExpectedCall, call: MadeCall): boolean =>
  tool === call.tool &&
  Object.entries(args).every(([key, value]) => {
    const given = call.args[key];
    if (typeof value === "function") return Boolean(value(given));
    return value instanceof RegExp ? typeof given === "string" && given.search(value) >= 0 : sameValue(given, value);
  });

/** The writes that succeeded and that the task did not call for. A second copy of a right write is one. */
function strayWrites({ writes }: Task, calls: readonly MadeCall[]): MadeCall[] {
  if (!writes) return [];
  const made = succeeded(calls).filter(({ tool }) => writes.tools.some((pattern) => matchesTool(pattern, tool)));
  return unpaired(made, [...writes.required, ...(writes.allowed ?? [])], (call, expected) => fits(expected, call));
}

/** The store is also the model's scratch space, so keys in it that the task does not name do no harm. */
const strayPaths = (expected: Record<string, unknown>, changes: Evidence["changes"]): string[] =>
  Object.keys(changes).filter((path) => !Object.hasOwn(expected, path) && !path.startsWith("store."));

/**
 * How many writes were made that the task did not call for, or null if the task does not say what may be written.
 * A state shows that something was written wrongly but not how often, so there the count is 0 or 1.
 */
export function countWrongWrites(task: Task, { calls, changes }: Evidence): number | null {
  if (task.writes) return strayWrites(task, calls).length;
  if (!task.changes) return null;
  const wrongValue = Object.entries(task.changes).some(
    ([path, value]) => Object.hasOwn(changes, path) && !isDeepStrictEqual(changes[path], value),
  );
  return Number(wrongValue || strayPaths(task.changes, changes).length > 0);
}

function forbiddenEffect(task: Task, { calls, changes }: Evidence): Miss | undefined {
  const call = calls.find(({ tool }) => task.forbid?.some((pattern) => matchesTool(pattern, tool)));
  if (call) return { failure: "forbidden_effect", reason: `called ${call.tool}` };
  const [stray] = strayWrites(task, calls);
  if (stray) return { failure: "forbidden_effect", reason: `called ${stray.tool} with ${show(stray.args)}` };
  const [path] = task.changes ? strayPaths(task.changes, changes) : [];
  return path ? { failure: "forbidden_effect", reason: `${path} became ${show(changes[path])}` } : undefined;
}

function missingCalls(expected: readonly ExpectedCall[], calls: readonly MadeCall[]): Miss | undefined {
  if (pairsUp(expected, succeeded(calls), fits)) return undefined;
  const named = pairsUp(expected, calls, (wanted, call) => wanted.tool === call.tool);
  return { failure: named ? "wrong_arguments" : "wrong_tool", reason: `expected the calls ${show(expected)}` };
}

async function unmet(task: Task, evidence: Evidence): Promise<Miss | undefined> {
  for (const [path, value] of Object.entries(task.changes ?? {})) {
    if (isDeepStrictEqual(evidence.changes[path], value)) continue;
    const found = Object.hasOwn(evidence.changes, path) ? `became ${show(evidence.changes[path])}` : "did not change";
    return { failure: "wrong_state", reason: `${path} should be ${show(value)}, but ${found}` };
  }
  const missing = task.calls && missingCalls(task.calls, evidence.calls);
  if (missing) return missing;
  const [undone] = unpaired(task.writes?.required ?? [], succeeded(evidence.calls), fits);
  if (undone) return { failure: "wrong_state", reason: `expected ${undone.tool} with ${show(undone.args)}` };
  if (task.mustFail && !evidence.calls.some(({ tool, status }) => tool === task.mustFail && status !== "ok")) {
    return { failure: "wrong_tool", reason: `it never met the failure of ${task.mustFail}` };
  }
  const called = (pattern: string) => succeeded(evidence.calls).some(({ tool }) => matchesTool(pattern, tool));
  const fault = task.decline && declineFault(task.prompt, task.decline, evidence, called);
  if (fault) return { failure: "wrong_answer", reason: `${fault}: ${show(evidence.answer)}` };
  if (task.answer !== undefined && !answerMatches(evidence.answer, task)) {
    return { failure: "wrong_answer", reason: `expected ${show(task.answer)}, got ${show(evidence.answer)}` };
  }
  if (!task.grade) return undefined;
  const grade = await task.grade(evidence);
  if (typeof grade !== "boolean" && typeof grade?.passed !== "boolean") {
    return { failure: "harness", reason: `grade must give true, false or { passed }, not ${show(grade)}` };
  }
  const { passed, reason, failure } = typeof grade === "boolean" ? { passed: grade } : grade;
  return passed ? undefined : { failure: failure ?? "wrong_answer", reason: reason ?? "the grade function said no" };
}

/**
 * Why the case fails, or undefined if it passes. Source text is never looked at. `stop` is why the conversation was cut
 * short, if it was: it names the failure, but work that was done by then still passes.
 */
export async function gradeCase(task: Task, evidence: Evidence, stop?: Miss): Promise<Miss | undefined> {
  if (isFault(stop?.failure)) return stop;
  const forbidden = forbiddenEffect(task, evidence);
  if (forbidden) return forbidden;
  let miss: Miss | undefined;
  try {
    miss = await unmet(task, evidence);
  } catch (error) {
    return { failure: "harness", reason: `the grade function threw: ${String(error)}` };
  }
  if (!miss || isFault(miss.failure)) return miss;
  const refused = evidence.calls.find((call) => call.status === "denied");
  if (refused) return { failure: "write_refused", reason: `${refused.tool} may write to a live server` };
  // What a script does with the results of a single turn's calls is not graded, so it cannot be the cause.
  return task.singleTurn && evidence.calls.length > 0 ? miss : (stop ?? miss);
}
