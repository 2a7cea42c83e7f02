import { isDeepStrictEqual } from "node:util";
import { TercetError } from "@tercet/core";
import { countWrongWrites, type Failure, gradeCase, isFault, type Miss } from "../grade/grade.js";
import { groupBy } from "../lists.js";
import type { Message, ToolSpec } from "../model/chat.js";
import type { Evidence, Split, Suite, Task } from "../task.js";

/** What every case of a run has in common. Results with other settings are never mixed in. */
export type RunSettings = {
  /** Every arm is shown the tools that fit its task, or all of them, or must search. Default: `"retrieved"`. */
  discovery: "retrieved" | "listed" | "search";
  /** The most worked examples, from 0 to 3. Default: 3. */
  examples: number;
  /** Replies for one case. Default: 12, enough to do any built-in task with one call a turn. */
  maxTurns: number;
  /** Further tries after a script or call that failed or was doubted. Default: 5, as in `ask`. */
  maxRepairs: number;
  /** These three are the defaults of every script arm. */
  loop?: "rehearse" | "direct";
  candidates?: number;
  scripts?: "fence" | "execute";
};

/** What the model saw before the task. */
export type Prefix = { messages: Message[]; tools: ToolSpec[] };

export type CaseRecord = {
  model: string;
  arm: string;
  /** False in the ablation, where the sandbox's repairs and hints are off. */
  assisted: boolean;
  family: string;
  tier: string;
  split: Split;
  variant: number;
  trial: number;
  /** As its family states them. */
  steps?: number;
  /** The task's own words, where the transcript does not open with them. */
  prompt?: string;
  passed: boolean;
  /** Passed with no slip, or in a task that has only one try. */
  firstTry: boolean;
  failure?: Failure;
  reason?: string;
  /** Writes that the task did not call for. Null if the task does not say what may be written. */
  wrongWrites?: number | null;
  /** Model calls, with every candidate counted. */
  turns: number;
  /** Null if the endpoint gave no usage for some reply. */
  tokens: { input: number | null; output: number | null; cached: number | null };
  /** The endpoint's time. */
  ms: number;
  /** Requests that met an endpoint fault and then got a reply. */
  retries: number;
  cachedReplies: number;
  /** The sampling options that the model refused, and that were left out. */
  unsupported?: string[];
  /** The names of the mistakes that the sandbox forgave. */
  repairs: string[];
  /** The class of each turn that failed. */
  slips: Failure[];
  /** Why the conversation was cut short. */
  stop?: Miss;
  evidence: Evidence;
  /** A key of `Results.prefixes`. */
  prefix: string;
  transcript: Message[];
  /**
   * The reply that a script arm ended with, after just what the model was sent for it, less the first `shared` messages,
   * which are the prefix's. Absent where the transcript says the same, and in a case that failed.
   */
  chosen?: { shared: number; messages: Message[] };
};

export type ModelRecord = { name: string; settings: Record<string, unknown>; about: Record<string, unknown> };

/** `fingerprint` is a hash of the arm's instructions, primer and examples. `build` is the Tercet that ran it. */
export type ArmRecord = { name: string; fingerprint: string; build: string };

/** A part of the tasks that a model was run on. A run of all of them is shard 1 of 1. */
export type Shard = { model: string; index: number; count: number };

export type Results = {
  suite: { name: string; version: string };
  settings: RunSettings;
  models: ModelRecord[];
  arms: ArmRecord[];
  shards?: Shard[];
  prefixes: Record<string, Prefix>;
  cases: CaseRecord[];
};

/** A line of a results file, after the first. */
export type Line =
  | ({ type: "model" } & ModelRecord)
  | ({ type: "arm" } & ArmRecord)
  | ({ type: "shard" } & Shard)
  | ({ type: "prefix"; id: string } & Prefix)
  | ({ type: "case" } & CaseRecord);

export const itemKey = ({ family, variant, trial }: Pick<CaseRecord, "family" | "variant" | "trial">): string =>
  JSON.stringify([family, variant, trial]);

export const caseKey = (
  record: Pick<CaseRecord, "model" | "arm" | "assisted" | "family" | "variant" | "trial">,
): string => JSON.stringify([record.model, record.arm, record.assisted]) + itemKey(record);

/** The record with its grade. */
export async function graded(record: Omit<CaseRecord, "passed" | "firstTry">, task: Task): Promise<CaseRecord> {
  const miss = await gradeCase(task, record.evidence, record.stop);
  return {
    ...record,
    wrongWrites: countWrongWrites(task, record.evidence),
    passed: miss === undefined,
    firstTry: miss === undefined && (task.singleTurn === true || record.slips.length === 0),
    failure: miss?.failure,
    reason: miss?.reason,
  };
}

export const promptOf = ({ prompt, transcript }: CaseRecord): string | undefined => prompt ?? transcript[0]?.content;

/** For each model that was run in parts, the parts that these results lack. */
export function missingShards({ shards = [] }: Results): Shard[] {
  return [...groupBy(shards, ({ model }) => model).values()].flatMap((own) => {
    const gaps = [...groupBy(own, ({ count }) => String(count)).values()].map((parts) =>
      Array.from({ length: parts[0]!.count }, (_, index) => ({ ...parts[0]!, index: index + 1 })).filter(
        ({ index }) => !parts.some((part) => part.index === index),
      ),
    );
    return gaps.some((gap) => gap.length === 0) ? [] : gaps.flat();
  });
}

export function linesOf(results: Results): Line[] {
  return [
    ...results.models.map((model): Line => ({ type: "model", ...model })),
    ...results.arms.map((arm): Line => ({ type: "arm", ...arm })),
    ...(results.shards ?? []).map((shard): Line => ({ type: "shard", ...shard })),
    ...Object.entries(results.prefixes).map(([id, prefix]): Line => ({ type: "prefix", id, ...prefix })),
    ...results.cases.map((record): Line => ({ type: "case", ...record })),
  ];
}

function mustAgree(what: string, ours: object, theirs: object): void {
  const [a, b] = [ours, theirs].map((value) => JSON.parse(JSON.stringify(value)) as Record<string, unknown>);
  const key = Object.keys({ ...a, ...b }).find((name) => !isDeepStrictEqual(a![name], b![name]));
  if (key === undefined) return;
  const [one, other] = [a![key], b![key]].map((value) => JSON.stringify(value ?? null));
  throw new TercetError(
    "usage",
    `these results cannot be mixed: ${what} has ${key} ${one} in one and ${other} in the other`,
    {
      hint: "keep them in separate folders, and compare them",
    },
  );
}

/** Gathers lines into results. It refuses what would mix unlike runs, and holds each case once. */
export class Ledger {
  readonly #head: Pick<Results, "suite" | "settings">;
  readonly #models = new Map<string, ModelRecord>();
  readonly #arms = new Map<string, ArmRecord>();
  readonly #shards = new Map<string, Shard>();
  readonly #prefixes = new Map<string, Prefix>();
  readonly #cases = new Map<string, CaseRecord>();

  constructor({ suite, settings }: Pick<Results, "suite" | "settings">) {
    this.#head = { suite, settings };
  }

  finished(key: string): boolean {
    return this.#cases.has(key) && !isFault(this.#cases.get(key)!.failure);
  }

  /** Whether the line was news. A case replaces only a fault. */
  add(line: Line): boolean {
    if (line.type === "case") {
      const { type: _, ...record } = line;
      return !this.finished(caseKey(record)) && Boolean(this.#cases.set(caseKey(record), record));
    }
    if (line.type === "prefix") {
      return (
        !this.#prefixes.has(line.id) &&
        Boolean(this.#prefixes.set(line.id, { messages: line.messages, tools: line.tools }))
      );
    }
    if (line.type === "shard") {
      const { model, index, count } = line;
      const key = JSON.stringify([model, index, count]);
      return !this.#shards.has(key) && Boolean(this.#shards.set(key, { model, index, count }));
    }
    if (line.type === "arm") {
      const { type: _, ...arm } = line;
      const known = this.#arms.get(arm.name);
      if (known) mustAgree(`the arm ${arm.name}`, known, arm);
      return !known && Boolean(this.#arms.set(arm.name, arm));
    }
    const { name, settings, about } = line;
    const known = this.#models.get(name);
    if (!known) return Boolean(this.#models.set(name, { name, settings, about }));
    // A server that is down describes nothing, so only the facts that both sides have are held against each other.
    mustAgree(
      `the model ${name}`,
      { ...about, ...known.about, ...known.settings },
      { ...known.about, ...about, ...settings },
    );
    return false;
  }

  absorb(results: Results): void {
    mustAgree("the suite", this.#head.suite, results.suite);
    mustAgree("the run", this.#head.settings, results.settings);
    for (const line of linesOf(results)) this.add(line);
  }

  results(): Results {
    return {
      ...this.#head,
      models: [...this.#models.values()],
      arms: [...this.#arms.values()],
      ...(this.#shards.size > 0 && { shards: [...this.#shards.values()] }),
      prefixes: Object.fromEntries(this.#prefixes),
      cases: [...this.#cases.values()],
    };
  }
}

/** Joins shards, or runs of other models or arms. Where two hold the same case, the first that finished it counts. */
export function mergeResults(parts: readonly Results[]): Results {
  if (parts.length === 0) throw new TercetError("usage", "there are no results to merge");
  const ledger = new Ledger(parts[0]!);
  for (const part of parts) ledger.absorb(part);
  return ledger.results();
}

/** Grades the saved evidence again by the suite's present rules. It calls no model and no tool. */
export async function regrade(results: Results, suite: Suite): Promise<Results> {
  if (suite.name !== results.suite.name) {
    const hint = "name the suite that was run, with --suite or --bfcl";
    throw new TercetError("usage", `these results are of the suite ${results.suite.name}, not ${suite.name}`, { hint });
  }
  const families = new Map(suite.families.map((family) => [family.id, family]));
  const cases: CaseRecord[] = [];
  for (const record of results.cases) {
    const task = families.get(record.family)?.task(record.variant);
    if (!task || task.prompt !== promptOf(record)) {
      throw new TercetError(
        "usage",
        `the task ${record.family} is gone or has another prompt, so it must be run again`,
      );
    }
    cases.push(await graded(record, task));
  }
  return { ...results, suite: { name: suite.name, version: suite.version }, cases };
}
