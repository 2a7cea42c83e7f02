import { checkOptions, type Decision, type RunEvent, type RunResult, type Scope, TercetError } from "@tercet/core";
import { nameOfPause, type Pause, pauseFor } from "./approvals.js";
import { endDenied } from "./denials.js";
import { checkInput, type Input } from "./input.js";
import { type Outcome, outcomeOf, refusal } from "./outcome.js";
import { endJoining, runOnce, type ToolCall } from "./resend.js";

export interface CodeToolOptions {
  /** Default: `"execute"`. The AI SDK and Mastra name a tool by its key in `tools`, so keep the two the same. */
  name?: string;
  /** For the stubs in the description, as in `sandbox.prompt`. Past it, the model is told to search. */
  maxTokens?: number;
  /** Cancels this tool's runs, as does the signal that the framework gives to a call. */
  signal?: AbortSignal;
  /** As in `run`. Each event also has the id of the framework's call, as has the run's `metadata`. */
  onEvent?(event: RunEvent & { toolCallId?: string }): void;
  /** Sees each result, and may give another: resume a paused run here, once a person has decided. */
  onResult?(result: RunResult, call: { toolCallId?: string }): RunResult | void | Promise<RunResult | void>;
}

export interface ApprovalOption {
  /** Puts a paused run to the framework's own approval step. Default: the model is told that the run waits. */
  approval?: boolean;
}

export type Call = ToolCall & {
  signal?: AbortSignal | null | undefined;
  /** The framework will ask about the first pause of a run that this call begins. */
  asks?: boolean;
  /** Gives the person's decisions on a pause, if there are any. `isNew` says that the run began just now. */
  decide?(pause: Pause, isNew: boolean): Decision[] | undefined;
  /** Whether the person denied an earlier call, in a framework that then does not call the tool. */
  wasDenied?: ((callId: string) => boolean) | undefined;
};

/** Outcomes that a framework has not fetched, as after an abort, are forgotten past this many. */
const maxKept = 100;

const optionKinds = { name: "any", maxTokens: "any", signal: "object", onEvent: "any", onResult: "any" } as const;

const repeatedRemark = "This is the run of an earlier call with the same script. Nothing was repeated.";

const isBusy = (error: unknown): boolean => error instanceof TercetError && error.code === "run_busy";

/** Holds a value from one of a framework's callbacks until the next takes it. */
export function handover<Value>() {
  const kept = new Map<string | undefined, Value>();
  return {
    put(key: string | undefined, value: Value): void {
      if (kept.set(key, value).size > maxKept) kept.delete(kept.keys().next().value);
    },
    take(key: string | undefined): Value | undefined {
      const value = kept.get(key);
      kept.delete(key);
      return value;
    },
  };
}

/** `hasApprovalStep` is false for a vendor's bare client, which then refuses the option `approval`. */
export async function codeTool(scope: Scope, options: CodeToolOptions & ApprovalOption, hasApprovalStep = false) {
  checkOptions("the code tool", options, { ...optionKinds, ...(hasApprovalStep && { approval: "boolean" }) });
  const { name = "execute", maxTokens, onEvent, onResult, approval } = options;
  const description = `Runs a script, and reports what it did.\n\n${await scope.prompt({ maxTokens })}`;
  /** The edits in progress, which the same edit joins. */
  const edits = new Map<string, Promise<RunResult>>();
  const early = handover<Outcome>();
  /** What `endDenied` found, which holds for all the calls of a reply. */
  const denials = new WeakMap<object, { step: Call["step"]; notice: Promise<string | undefined> }>();

  function controlsOf({ id: toolCallId, signal }: Call) {
    const signals = [signal, options.signal].filter((one) => one != null);
    return {
      signal: signals.length > 1 ? AbortSignal.any(signals) : signals[0],
      onEvent: onEvent && ((event: RunEvent) => onEvent(toolCallId === undefined ? event : { ...event, toolCallId })),
    };
  }

  /** A run's result so far. One that a call began, and that is still going, is waited for. */
  async function collect(runId: string, call: Call): Promise<RunResult> {
    try {
      return await scope.resume(runId, controlsOf(call));
    } catch (error) {
      const run = isBusy(error) ? await scope.inspect(runId) : undefined;
      if (run?.key === undefined || run.metadata?.toolCallId === undefined) throw error;
      return scope.run(run.source, { ...controlsOf(call), key: run.key });
    }
  }

  async function edit(runId: string, source: string, call: Call): Promise<RunResult> {
    const run = await scope.inspect(runId);
    if (run.status !== "paused") return scope.resume(runId, { ...controlsOf(call), source });
    if (run.source.trim() === source.trim()) return collect(runId, call);
    // Else the calls could change while a person is looking at them.
    throw new TercetError("run_busy", `run ${runId} waits for a person's decision, so its script cannot be changed`);
  }

  function continued(runId: string, code: string, call: Call): Promise<RunResult> {
    if (code.trim() === "") return collect(runId, call);
    const same = `${runId}\n${code}`;
    const editing = edits.get(same) ?? edit(runId, code, call).finally(() => edits.delete(same));
    edits.set(same, editing);
    return editing;
  }

  const pauseOf = async ({ runId, status }: Pick<Outcome, "runId" | "status">, input: Input, call: Call) =>
    status === "paused" ? pauseFor(await scope.inspect(runId!), input, call.id) : undefined;

  /** Applies the person's decisions for as long as there are any. `onResult` is spared a pause that they end. */
  async function settle(first: RunResult, input: Input, call: Call, isOld: boolean) {
    const review = async (result: RunResult) => (await onResult?.(result, { toolCallId: call.id })) ?? result;
    let [result, isDecided] = [isOld ? first : await review(first), false];
    for (let pause; call.decide && (pause = await pauseOf(result, input, call)); isDecided = true) {
      const decisions = call.decide(pause, !isOld && !isDecided);
      if (decisions === undefined) break;
      const { runId, by } = pause;
      const resumed = scope.resume(runId, { ...controlsOf(call), decisions, by });
      // The same approval may have come twice at once.
      result = await review(
        await resumed.catch((error) => (isBusy(error) ? collect(runId, call) : Promise.reject(error))),
      );
    }
    return { result: isOld && !isDecided ? await review(result) : result, isDecided };
  }

  async function conclude(result: RunResult, remarks: string[] = []): Promise<Outcome> {
    if (result.status !== "paused") return outcomeOf(result, scope.blobs, remarks);
    const pause = approval ? await nameOfPause(await scope.inspect(result.runId)) : undefined;
    const next = pause
      ? `To ask the person, make one call of ${name} with empty code, approval "${pause}" and`
      : `For its result after that, call ${name} with empty code and`;
    const outcome = await outcomeOf(result, scope.blobs, [...remarks, `${next} runId "${result.runId}".`]);
    return pause ? { ...outcome, approval: pause } : outcome;
  }

  function denialNotice({ wasDenied, turn = {}, step }: Call): Promise<string | undefined> | undefined {
    if (wasDenied === undefined) return undefined;
    const known = denials.get(turn);
    if (known !== undefined && known.step === step) return known.notice;
    const notice = endDenied(scope, wasDenied);
    denials.set(turn, { step, notice });
    return notice;
  }

  async function begin(input: Input, call: Call): Promise<Outcome> {
    const notice = await denialNotice(call);
    if (notice !== undefined) return refusal(notice);
    const remarks: string[] = [];
    const metadata = call.id ? { toolCallId: call.id, ...(call.asks && { asks: true }) } : undefined;
    const last = await runOnce(scope, input.code, call, { ...controlsOf(call), metadata }, async (first, repeated) => {
      const { result, isDecided } = await settle(first, input, call, repeated);
      if (repeated && !isDecided) remarks.push(repeatedRemark);
      return result;
    });
    return conclude(last, remarks);
  }

  async function execute(given: unknown, call: Call): Promise<Outcome> {
    const checked = checkInput(given);
    if (checked.issues) return refusal(checked.issues[0]!.message);
    const input = checked.value;
    const finished = early.take(JSON.stringify([call.id, input]));
    if (finished !== undefined) return finished;
    if (input.runId === undefined) return begin(input, call);
    let first: RunResult;
    try {
      first = await continued(input.runId, input.code, call);
    } catch (error) {
      // The id is the model's word, so a wrong one is the model's to repair.
      if (error instanceof TercetError) return refusal(error.message);
      throw error;
    }
    const { result } = await settle(first, input, call, true);
    const isFinal = result.status !== "paused" && !controlsOf(call).signal?.aborted;
    if (isFinal) await endJoining(scope, await scope.inspect(input.runId));
    return conclude(result);
  }

  /**
   * For a framework that asks before it calls a tool. Only running a script shows what it will wait for, so this runs it.
   * If there is nothing to ask, the outcome is kept for `execute`.
   */
  async function needsApproval(given: unknown, call: Call): Promise<boolean> {
    const checked = checkInput(given);
    if (checked.issues) return false;
    const outcome = await execute(given, { ...call, asks: true });
    if ((await pauseOf(outcome, checked.value, call))?.round === 0) return true;
    if (outcome.status !== "failed" || !controlsOf(call).signal?.aborted) {
      early.put(JSON.stringify([call.id, checked.value]), outcome);
    }
    return false;
  }

  return { name, description, execute, needsApproval };
}
