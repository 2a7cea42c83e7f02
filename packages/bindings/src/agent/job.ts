import {
  type Awaitable,
  type Fault,
  type ModelRef,
  type Models,
  type PromptParts,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
  type Scope,
  TercetError,
} from "@tercet/core";
import { hasCode, isWhole, withoutReasoning } from "./reply.js";

export type AskMessage = { role: "system" | "user" | "assistant"; content: string };

/** `temperature` and `seed` are set for a draw that should differ from those before it, and `choosing` for a choice of tools. */
export type Sampling = { temperature?: number; seed?: number; choosing?: true };

type Reply = { text: string; truncated?: boolean };

export interface AskOptions extends Pick<RunOptions, "input" | "signal" | "onEvent"> {
  /** A sandbox, or one of its scopes. */
  sandbox: Scope;
  /** A chat model of `models`, or any function from the conversation to the next reply. */
  model:
    | ModelRef
    | ((messages: readonly AskMessage[], options: Sampling & { signal?: AbortSignal }) => Awaitable<string | Reply>);
  models?: Models;
  /**
   * `"rehearse"` makes a prompt for the task, and no write until a script has passed a rehearsal. `"direct"` has one
   * prompt for all tasks, and runs each script as it comes. Default: `"rehearse"`, but `"direct"` for a model that is a function.
   */
  loop?: "rehearse" | "direct";
  /** So many scripts that pass a rehearsal vote on the value and the writes. It implies `"rehearse"`. Default: 1. */
  candidates?: number;
  /** The conversation before the first reply, in place of the usual one. It implies `"rehearse"`. */
  prompt?(task: string, parts: PromptParts): readonly AskMessage[];
  /** Scripts from the model, the first included. Above 1, it may first be asked to choose a tool. Default: 6, and 2 more for each further candidate; 4 for the loop `"direct"`. */
  maxTurns?: number;
  /** Further replies after those that failed or were doubted, where fewer are wanted than `maxTurns` allows. */
  maxRepairs?: number;
  /** For one reply. Default: the provider's. */
  maxTokens?: number;
  /** Called with each reply, before it runs. */
  onReply?(reply: string, turn: number): void;
  /** Decides on a run that paused, with the doubts that paused it. With no decision, `ask` ends with that run. */
  onPause?(
    result: Extract<RunResult, { status: "paused" }>,
    doubts: readonly Fault[],
  ): Awaitable<ResumeOptions | undefined>;
}

/** `result` is the reply's real run if it had one, and otherwise its rehearsal. A reply in `words` has an empty run. */
export type AskTurn = { reply: string; result: RunResult; doubts?: Fault[]; words?: string };

export type AskResult = {
  /** The script's value, or what it printed, or the model's own words. Null if there is none. */
  answer: unknown;
  /** Why the answer may be wrong, or why the run paused before its first write. */
  doubts: Fault[];
  /** The run of the turn that was chosen. */
  result: RunResult;
  turns: AskTurn[];
  /** Counts the writing of scripts, not the models that they call. */
  usage: { inputTokens: number; outputTokens: number };
};

export function printedBy({ output }: RunResult): string {
  return output
    .flatMap((block) => (block.type === "text" ? [block.text] : []))
    .join("\n")
    .trim();
}

export const isStartedWrite = ({ write, planned, status }: RunResult["calls"][number]): boolean =>
  write && !planned && status !== "denied" && status !== "waiting";

/** A journal that is full drops finished runs, also those that a task still builds on. */
export const isDropped = (error: unknown): error is TercetError =>
  error instanceof TercetError && error.code === "unknown_run";

/** One call of `ask`: its model, its sandbox and its turns so far. */
export class Job {
  readonly task: string;
  readonly options: AskOptions;
  readonly turns: AskTurn[] = [];
  readonly #maxTurns: number;
  readonly #usage = { inputTokens: 0, outputTokens: 0 };
  #draws = 0;
  /** Why the model gave no further reply. */
  #failure: Fault | undefined;
  /** A script that came in answer to a choice, and is the first draw. */
  #early: Reply | undefined;

  constructor(task: string, options: AskOptions, maxTurns: number) {
    this.task = task;
    this.options = options;
    this.#maxTurns = maxTurns;
  }

  /** The reply to a choice of tools, less its reasoning. It is empty if there is none. */
  async choose(messages: readonly AskMessage[]): Promise<string> {
    if (this.#maxTurns === 1) return "";
    const reply = await this.#generate(messages, { temperature: 0, choosing: true });
    const text = withoutReasoning(reply.text);
    if (!hasCode(text)) return text;
    this.#early = reply;
    return "";
  }

  /** The next reply; undefined once there can be none. It is `cut` if the token limit fell inside its script. */
  async draw(
    messages: readonly AskMessage[],
    sampling: Sampling = {},
  ): Promise<{ text: string; cut: boolean } | undefined> {
    if (this.#draws >= this.#maxTurns || (this.#draws > 0 && this.options.signal?.aborted)) return undefined;
    const rejected = this.turns.filter(({ result, doubts = [] }) => result.status === "failed" || doubts.length > 0);
    // A reply that was cut off has no turn.
    if (rejected.length + this.#draws - this.turns.length > (this.options.maxRepairs ?? Infinity)) return undefined;
    this.#draws++;
    let reply: Reply;
    try {
      reply = this.#early ?? (await this.#generate(messages, sampling));
      this.#early = undefined;
    } catch (error) {
      // After the first turn the caller still needs the run, whose writes have been made.
      if (this.turns.length === 0 || !(error instanceof TercetError)) throw error;
      this.#failure = { code: error.code, message: error.message };
      return undefined;
    }
    // Half a script can parse, and would then do half the task.
    const cut = Boolean(reply.truncated) && !isWhole(reply.text);
    const message = "the model's script stopped at the token limit, and was not run";
    this.#failure = cut ? { code: "model_error", message } : undefined;
    if (!cut) this.options.onReply?.(reply.text, this.turns.length + 1);
    return { text: reply.text, cut };
  }

  /** Takes a run through its pauses, as far as the caller decides them. */
  async decide(
    running: Promise<RunResult>,
    doubts: readonly Fault[] = [],
    onEvent = this.options.onEvent,
  ): Promise<RunResult> {
    const { sandbox, signal, onPause } = this.options;
    let result = await running;
    for (let open = doubts; result.status === "paused"; open = []) {
      const decisions = await onPause?.(result, open);
      if (!decisions) break;
      result = await sandbox.resume(result.runId, { signal, onEvent, ...decisions });
    }
    return result;
  }

  end(turn: AskTurn | undefined): AskResult {
    const failure = this.#failure;
    if (turn === undefined) throw new TercetError(failure!.code, failure!.message);
    const { result: run, doubts = [], words } = turn;
    const result = failure ? { ...run, warnings: [...run.warnings, failure] } : run;
    const answer = words ?? (result.status === "done" ? (result.value ?? (printedBy(result) || null)) : null);
    return { answer, doubts, result, turns: this.turns, usage: this.#usage };
  }

  /** Without its record a run's writes could be made again, so the task ends with the last run that made any. */
  endDropped(error: TercetError): AskResult {
    const turn = this.turns.findLast(({ result }) => result.calls.some((call) => isStartedWrite(call) && !call.reused));
    if (turn === undefined) throw error;
    this.#failure = { code: error.code, message: error.message };
    return this.end(turn);
  }

  async #generate(messages: readonly AskMessage[], sampling: Sampling): Promise<Reply> {
    const { model, models, maxTokens, signal } = this.options;
    if (typeof model === "function") {
      const reply = await model([...messages], { ...sampling, signal });
      return typeof reply === "string" ? { text: reply } : reply;
    }
    const { temperature, seed } = sampling;
    const reply = await models!.generate(model, { messages, maxTokens, temperature, seed }, { signal });
    this.#usage.inputTokens += reply.usage?.input ?? 0;
    this.#usage.outputTokens += reply.usage?.output ?? 0;
    if (reply.stopReason === "stop") return reply;
    const code = reply.stopReason === "aborted" ? "aborted" : "model_error";
    throw new TercetError(code, `the model failed: ${reply.errorMessage}`);
  }
}
