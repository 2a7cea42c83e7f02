import type { RunEvidence, RunOptions, RunResult, Scope } from "@tercet/core";

/** Later than this, the same script is more likely meant anew. */
const lifeMs = 60 * 60_000;
const capacity = 10_000;

/** One call of the code tool. The calls of one reply have the same `turn` and `step`, and `step` outlasts a process. */
export type ToolCall = { id?: string | undefined; turn?: object | undefined; step?: number | string | undefined };

type Entry = { key: string; sentAt: number; turn?: WeakRef<object> | undefined; step: ToolCall["step"] };

/**
 * The key of each script whose model has no final answer, and of each recent call. Harnesses make their
 * tool anew for each request, so this is not the tool's own.
 */
const keys = new Map<string, Entry>();

function remember(name: string, key: string, { turn, step }: ToolCall = {}): void {
  keys.delete(name);
  keys.set(name, { key, sentAt: Date.now(), turn: turn && new WeakRef(turn), step });
  if (keys.size > capacity) keys.delete(keys.keys().next().value as string);
}

export async function digestOf(...parts: unknown[]): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Some local model servers number the calls of each reply from 0, so an id such as `call_0` comes again. */
export const isCounter = (id: string): boolean => /^\D*\d{0,3}$/.test(id);

/** From now on, a new call of this run's script is a new run. */
export async function endJoining(scope: Scope, { source, key }: RunEvidence): Promise<void> {
  const script = await digestOf(scope.id, source);
  if (keys.get(script)?.key === key) keys.delete(script);
}

/**
 * Runs a script once for a call, however often that call is sent. A new call with the same script is that run too,
 * while the run is live, paused or was cut off. `finish` may take the result further, and is told whether the run
 * began before this call.
 */
export async function runOnce(
  scope: Scope,
  code: string,
  { id, turn, step }: ToolCall,
  options: Pick<RunOptions, "signal" | "onEvent" | "metadata">,
  finish: (result: RunResult, repeated: boolean) => Promise<RunResult>,
): Promise<RunResult> {
  const script = await digestOf(scope.id, code);
  const own = id ? await digestOf(script, id, isCounter(id) && step) : crypto.randomUUID();
  const open = keys.get(script);
  // Equal calls in one reply are meant as several.
  const isSameReply = turn !== undefined && open?.turn?.deref() === turn && open.step === step;
  const joins = open !== undefined && Date.now() - open.sentAt < lifeMs && !isSameReply;
  const key = keys.get(own)?.key ?? (joins ? open.key : own);
  if (id) remember(own, key);
  remember(script, key, { turn, step });
  let repeated = true;
  const onEvent: RunOptions["onEvent"] = (event) => {
    if (event.type === "start") repeated = false;
    return options.onEvent?.(event);
  };
  let result = await scope.run(code, { ...options, onEvent, key });
  const onlyRead = result.status === "done" && !result.stored?.length && !result.calls.some(({ write }) => write);
  if (repeated && onlyRead && !joins && id && isCounter(id)) result = await scope.run(code, { ...options, onEvent });
  result = await finish(result, repeated);
  if (options.signal?.aborted) remember(script, key);
  else if (result.status !== "paused" && keys.get(script)?.key === key) keys.delete(script);
  return result;
}
