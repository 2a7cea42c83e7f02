import { checkOptions, type Runtime, TercetError } from "@tercet/core";
import { z } from "zod";
import { type ArmDefinition, armsOf } from "../arms/arm.js";
import { isFault } from "../grade/grade.js";
import type { Reply } from "../model/chat.js";
import { setReasoningAside } from "../model/client.js";
import { type Chat, toChat } from "../records/export.js";
import type { CaseRecord, RunSettings } from "../records/records.js";
import { Bench, type BenchOptions } from "../run/bench.js";
import { settingsOf } from "../run/evaluate.js";
import { plan, type Selection } from "../run/plan.js";
import { runCase } from "../run/run-case.js";
import { builtInSuite } from "../suite/built-in.js";
import type { Split, Suite } from "../task.js";
import { Episode, type Request } from "./episode.js";

export interface EnvironmentOptions extends Omit<Selection, "trials">, BenchOptions, Partial<RunSettings> {
  /** Default: the built-in suite. */
  suite?: Suite;
  /** `"json"`, a language by its name, package, path or runtime, or an arm of your own. Default: JavaScript. */
  arm?: string | Runtime | ArmDefinition;
  /**
   * Default: `"development"`, since a model that has learnt from the test split can no longer be measured on it; or every
   * task, in a suite that has no development split.
   */
  split?: Split | "all";
}

type TaskId = { family: string; variant: number };

/**
 * The whole of what the model is to be sent. It need not extend the last one: a loop may start afresh, and then asks for
 * a `sampling` that gives another reply.
 */
type Observation = Chat & { sampling?: { temperature?: number; seed?: number } };

/** The model's text, or its message in OpenAI's chat format. Set `truncated` if it ran out of tokens. */
type Action =
  | string
  | {
      content?: string | null;
      tool_calls?: readonly { id?: string; function: { name: string; arguments: string | object } }[] | null;
      truncated?: boolean;
    };

/** A suite with the caller in the model's place. It holds one episode at a time, so open one for each parallel rollout. */
export interface Environment {
  readonly tasks: readonly (TaskId & { tier: string })[];
  /** Starts one of `tasks` on a fresh world, and ends any episode under way. Default: each task in turn. */
  reset(task?: TaskId): Promise<Observation>;
  /**
   * Acts on the model's reply. `reward` is 1 at the end of a case that passes, and otherwise 0. A fault of the suite says
   * nothing about the model, so it throws `harness` and gives no reward.
   */
  step(
    reply: Action,
  ): Promise<
    | { done: false; reward: 0; observation: Observation; record?: undefined }
    | { done: true; reward: 0 | 1; observation?: undefined; record: CaseRecord }
  >;
  close(): Promise<void>;
}

/** A misspelt option is refused here. What is `any` is checked where `evaluate` checks it. */
const optionKinds = {
  suite: "object",
  arm: "any",
  split: ["development", "test", "all"],
  tiers: "any",
  families: "any",
  limit: "any",
  shard: "object",
  isolation: "any",
  allowWrites: "boolean",
  discovery: "any",
  examples: "any",
  maxTurns: "any",
  maxRepairs: "any",
  loop: "any",
  candidates: "any",
  scripts: "any",
} as const satisfies Record<keyof EnvironmentOptions, unknown>;

const call = z.object({
  id: z.string().default(""),
  function: z.object({ name: z.string(), arguments: z.union([z.string(), z.looseObject({})]) }),
});
const message = z
  .object({ content: z.string().nullish(), tool_calls: z.array(call).nullish(), truncated: z.boolean().optional() })
  .refine(({ content, tool_calls }) => content !== undefined || tool_calls, "it has no content and no tool_calls");

const misuse = (text: string, hint?: string): TercetError => new TercetError("usage", text, { hint });

function replyOf(action: Action): Reply {
  const { data, error } = message.safeParse(typeof action === "string" ? { content: action } : action);
  if (error) throw misuse(`step() takes the model's text or its chat message: ${z.prettifyError(error)}`);
  const calls = (data.tool_calls ?? []).map(({ id, function: { name, arguments: args } }) => ({
    id,
    name,
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  }));
  return setReasoningAside({
    text: data.content ?? "",
    calls,
    finish: data.truncated ? "length" : "stop",
    tokens: null,
  });
}

const observationOf = ({ sampling, ...request }: Request): Observation =>
  structuredClone({ ...toChat(request), ...(sampling && { sampling }) });

/** Offers a suite for reinforcement learning. Its prompts, loop and grades are those of `evaluate`. */
export async function openEnvironment(options: EnvironmentOptions = {}): Promise<Environment> {
  checkOptions("openEnvironment()", options, optionKinds);
  const { suite = builtInSuite } = options;
  const split =
    options.split ?? (suite.families.some((family) => family.split === "development") ? "development" : "all");
  const settings = settingsOf(suite, options);
  const items = plan(suite, { ...options, split }).flat();
  if (items.length === 0) throw misuse("this shard has no task");
  const [arm] = await armsOf([options.arm ?? "js"], settings);
  const condition = { arm: arm!, assisted: true };
  const bench = await Bench.open(suite, options);

  /** The latest episode. It starts once the one before has been torn down, since they may share live servers. */
  let latest: Episode | undefined;
  /** The same episode, while it waits for a reply. */
  let waiting: Episode | undefined;
  let closing: Promise<void> | undefined;
  let turn = 0;

  async function advance(episode: Episode): ReturnType<Environment["step"]> {
    const next = await episode.next();
    if ("request" in next) {
      if (episode === latest) waiting = episode;
      return { done: false, reward: 0, observation: observationOf(next.request) };
    }
    const { record } = next;
    if (isFault(record.failure)) throw new TercetError("harness", `the task ${record.family} failed: ${record.reason}`);
    return { done: true, reward: record.passed ? 1 : 0, record };
  }

  function demandOpen(): void {
    if (closing) throw new TercetError("closed", "the environment is closed");
  }

  return {
    tasks: items.map(({ family, variant }) => ({ family: family.id, variant, tier: family.tier })),

    async reset(task) {
      demandOpen();
      const item = task
        ? items.find(({ family, variant }) => family.id === task.family && variant === task.variant)
        : items[turn++ % items.length];
      if (item === undefined) throw misuse(`${JSON.stringify(task)} is not one of the environment's tasks`);
      const before = latest?.abandon();
      waiting = undefined;
      latest = new Episode(async (ask, signal) => {
        await before;
        signal.throwIfAborted();
        return (await runCase({ bench, model: { name: "environment", ask }, settings, signal }, condition, item))
          .record;
      });
      const { observation } = await advance(latest);
      if (observation === undefined) throw misuse(`the arm ${condition.arm.name} never asks the model`);
      return observation;
    },

    async step(action) {
      demandOpen();
      const episode = waiting;
      if (episode === undefined) throw misuse("no episode waits for a reply", "await reset(), or the step before");
      episode.answer(replyOf(action));
      waiting = undefined;
      return advance(episode);
    },

    close: () => (closing ??= Promise.resolve(latest?.abandon()).then(() => bench.close())),
  };
}
