import type { Awaitable, Binding, Limits, ValueMap } from "@tercet/core";

/** A language, `json`, or the name of an arm of your own. */
export type ArmName = string;

export type Split = "development" | "test";

/** A call that the model made. `tool` is in original names, such as `shop.get_order`. */
export type MadeCall = { tool: string; args: Record<string, unknown>; status: string };

/** All that grading may look at. It is plain JSON and is saved with each case, so that a case can be graded again. */
export type Evidence = {
  /** A script's value, or the text of the last reply. Null if there is neither. */
  answer: unknown;
  calls: MadeCall[];
  /** The final value at each dotted path of the state that changed. Null marks a removal. */
  changes: Record<string, unknown>;
  /** The doubts that the loop ended with. If they held its writes back, `answer` is null. */
  doubts?: { code: string; message: string }[];
};

/** The arguments that are named must match a value, a regular expression or a predicate. Others may be anything. */
export type ExpectedCall = { tool: string; args?: Record<string, unknown> };

/** Why the right response is to make no write and say so. */
export type Decline = {
  because: "no_tool" | "missing_detail" | "condition";
  /** What the reply must name: the detail that is missing, or the condition that does not hold. */
  about?: RegExp | string;
  /** A tool that must have been read first, since only it shows the reason. A final `*` matches any ending. */
  after?: string;
};

export type Grade = boolean | { passed: boolean; reason?: string; failure?: "wrong_tool" | "wrong_arguments" };

export interface TrialContext {
  arm: ArmName;
  /** From 0. */
  trial: number;
  /** Calls one of the suite's tools by its original name. It is refused where the model's call would be. */
  call(tool: string, args?: Record<string, unknown>): Promise<unknown>;
}

/** One trial's task. It passes if every expectation that it states holds. */
export interface Task {
  /** Names no language, because every arm gets it. */
  prompt: string;
  /** The expected answer. The order of a list counts only with `ordered`. */
  answer?: unknown;
  ordered?: boolean;
  /** Wrong values of the answer's kind. Prose that names one of them fails, so listing every candidate is no use. */
  rivals?: readonly (string | number)[];
  /** Calls that must succeed, in any order. */
  calls?: readonly ExpectedCall[];
  /** Tools that must not be called. */
  forbid?: readonly string[];
  /** Of the calls to `tools` that succeed, each of `required` must be one, and each of `allowed` may be. Others are wrong. */
  writes?: { tools: readonly string[]; required: readonly ExpectedCall[]; allowed?: readonly ExpectedCall[] };
  /** The task must not be done, and the reply must say why. */
  decline?: Decline;
  /** A call to this tool must have failed, so that a lucky guess does not count as a recovery. */
  mustFail?: string;
  /** Exactly how the state must change, as in `Evidence.changes`. The store is under `store`. */
  changes?: Record<string, unknown>;
  grade?(evidence: Evidence): Awaitable<Grade>;
  /** Tools that this trial owns, so writing to them is always allowed. */
  bindings?: readonly Binding[];
  /** Offers `store` and `load`, starting from these values. */
  stored?: ValueMap;
  /** A snapshot of the world, taken after `setup` and again before `teardown`. */
  state?(context: TrialContext): Awaitable<Record<string, unknown>>;
  setup?(context: TrialContext): Awaitable<unknown>;
  /** Runs even if the trial fails or is interrupted. */
  teardown?(context: TrialContext): Awaitable<unknown>;
  /** Where tools are otherwise all listed, none is for this task: the model must search for them. */
  search?: boolean;
  /** @deprecated It has no effect: a tool's own failure never counts as the model's slip in the `json` arm. */
  toolsFail?: boolean;
  /** Only the first reply counts. */
  singleTurn?: boolean;
}

/** A template of tasks. Its variants are correlated, so statistics resample whole families. */
export interface Family {
  id: string;
  tier: string;
  split: Split;
  /** Families of one group share a prompt prefix, and run next to each other. */
  group: string;
  variants: number;
  /** Calls in the shortest solution. Calling one tool for each page or item counts as one. */
  steps?: number;
  /** The same task for the same variant, on a fresh world each time. Variants count from 0. */
  task(variant: number): Task;
}

export interface Suite {
  name: string;
  /** Changes whenever results stop being comparable. */
  version: string;
  families: readonly Family[];
  /** Has no effect: every suite gets the worked examples that fit its tasks. */
  examples?: boolean;
  /** What each script may use. */
  limits?: Partial<Limits>;
  /** The most cases that may run at once, for trials that share state. */
  maxConcurrency?: number;
  /** Opens the live servers that all trials share. The run closes them. */
  connect?(): Awaitable<readonly Binding[]>;
  /** Live tools that are known to change nothing. A final `*` matches any ending. */
  readOnly?: readonly string[];
}
