import { isDeepStrictEqual } from "node:util";
import { type Scope, TercetError } from "@tercet/core";
import { type Conversation, miss, plain, type Setting } from "../arms/conversation.js";
import { jsonArm } from "../arms/json-arm.js";
import { scriptArm } from "../arms/script-arm.js";
import type { Miss } from "../grade/grade.js";
import { changesBetween } from "../grade/state.js";
import { sum } from "../lists.js";
import { EndpointError, type Message } from "../model/chat.js";
import type { ModelClient } from "../model/client.js";
import { digest } from "../random.js";
import { type CaseRecord, graded, type Prefix, type RunSettings } from "../records/records.js";
import type { Task, TrialContext } from "../task.js";
import type { Bench, Condition } from "./bench.js";
import type { Item } from "./plan.js";

type Shared = { bench: Bench; model: Pick<ModelClient, "name" | "ask">; settings: RunSettings; signal: AbortSignal };
type Played = { talk: Conversation; changes: Record<string, unknown>; chosen: CaseRecord["chosen"] };

const noPrefix: Prefix = { messages: [], tools: [] };

/** A misspelt expectation would fail every model, and look like the model's mistake. */
async function checkExpectedCalls({ calls }: Task, scope: Scope): Promise<void> {
  if (!calls) return;
  const known = (await scope.catalog()).tools.map(({ path }) => path);
  const unknown = calls.find(({ tool }) => !known.includes(tool));
  if (unknown)
    throw new Error(`the task expects a call to ${unknown.tool}, but its tools are ${known.slice(0, 20).join(", ")}`);
}

/** The scope, with prompts that list tools and examples as the run's settings say. Every arm reads the same ones. */
function prompted(scope: Scope, { search }: Task, { discovery, examples }: RunSettings): Scope {
  const mode = search && discovery !== "retrieved" ? "search" : discovery;
  const listing = { retrieved: {}, listed: { maxTools: Infinity, maxTokens: Infinity }, search: { maxTools: 0 } }[mode];
  return {
    ...scope,
    prompt: (options) => scope.prompt({ ...options, ...(mode === "search" ? { maxTokens: 1 } : listing) }),
    async promptParts(task, options) {
      const parts = await scope.promptParts(task, { ...options, ...listing });
      return { ...parts, examples: examples === 0 ? [] : parts.examples.slice(-examples) };
    },
  };
}

/** `requests` has what was sent for each reply. */
function chosenOf(
  { prefix, replies, chosen = replies.length - 1 }: Conversation,
  requests: Message[][],
): CaseRecord["chosen"] {
  const [request, reply] = [requests[chosen], replies[chosen]];
  if (!request || !reply || (replies.length === 1 && reply.calls.length === 0)) return undefined;
  const messages: Message[] = [...request, { role: "assistant", content: reply.text, calls: reply.calls }];
  const shared = messages.findIndex((message, index) => !isDeepStrictEqual(message, prefix.messages[index]));
  return { shared, messages: messages.slice(shared) };
}

async function play(
  { bench, model, settings, signal }: Shared,
  condition: Condition,
  task: Task,
  context: TrialContext,
): Promise<Played> {
  const store = new Map<string, unknown>(Object.entries(structuredClone(task.stored ?? {})));
  const snapshot = async () => plain({ ...(await task.state?.(context)), store: Object.fromEntries(store) }) as never;
  const before = await snapshot();
  const transcript = [{ role: "user" as const, content: task.prompt }];
  const talk: Conversation = {
    prefix: noPrefix,
    transcript,
    replies: [],
    calls: [],
    repairs: [],
    slips: [],
    answer: null,
  };

  const requests: Message[][] = [];
  const reply: Setting["reply"] = async (messages, tools, sampling) => {
    try {
      talk.replies.push(await model.ask({ messages, tools, trial: context.trial, sampling }, signal));
      requests.push(messages);
      return talk.replies.at(-1);
    } catch (error) {
      if (!(error instanceof EndpointError) || error.kind === "refused" || error.kind === "unreachable") throw error;
      talk.stop = miss(error.kind === "overflow" ? "context_overflow" : "endpoint", error.message);
      return undefined;
    }
  };

  const scope = await bench.scope(condition, task, store);
  try {
    await checkExpectedCalls(task, scope);
    const { prompt, singleTurn, stored } = task;
    const setting = {
      scope: prompted(scope, task, settings),
      task: { prompt, singleTurn, stored },
      assisted: condition.assisted,
      settings,
      store,
      signal,
      reply,
    };
    await (condition.arm.direct ? jsonArm(setting, talk) : scriptArm(condition.arm, setting, talk));
    signal.throwIfAborted();
    const chosen = condition.arm.direct ? undefined : chosenOf(talk, requests);
    return { talk, changes: changesBetween(before, await snapshot()), chosen };
  } finally {
    await scope.close();
  }
}

/** Runs one trial on a fresh world. It throws only if the whole run must stop. */
export async function runCase(
  shared: Shared,
  condition: Condition,
  item: Item,
): Promise<{ record: CaseRecord; prefix: Prefix }> {
  const { family, variant, trial } = item;
  const task = family.task(variant);
  const context: TrialContext = {
    arm: condition.arm.name,
    trial,
    call: (tool, args = {}) => shared.bench.call(task, tool, args),
  };
  let played: Played | undefined;
  let fault: Miss | undefined;
  const errors: unknown[] = [];
  try {
    await task.setup?.(context);
    played = await play(shared, condition, task, context);
  } catch (error) {
    errors.push(error);
  }
  try {
    await task.teardown?.(context);
  } catch (error) {
    errors.push(error);
  }
  if (errors.length > 0) {
    const [error] = errors;
    shared.signal.throwIfAborted();
    if (error instanceof EndpointError) throw error;
    if (error instanceof TercetError && error.code === "denied") {
      const hint = "pass --allow-writes, or list the tool under readOnly";
      throw new TercetError("usage", `the task ${family.id} itself writes to a live server: ${error.message}`, {
        hint,
      });
    }
    fault = { failure: "harness", reason: error instanceof Error ? error.message : String(error) };
  }

  const { talk, changes = {}, chosen } = played ?? {};
  const prefix = talk?.prefix ?? noPrefix;
  const replies = talk?.replies ?? [];
  const evidence = { answer: talk?.answer ?? null, calls: talk?.calls ?? [], changes, doubts: talk?.doubts };
  const stop = fault ?? talk?.stop;
  const total = (part: "input" | "output" | "cached") =>
    replies.every(({ tokens }) => tokens) ? sum(replies.map(({ tokens }) => tokens![part])) : null;
  const unsupported = [...new Set(replies.flatMap((reply) => reply.unsupported ?? []))];
  const record = {
    model: shared.model.name,
    arm: condition.arm.name,
    assisted: condition.assisted,
    family: family.id,
    tier: family.tier,
    split: family.split,
    variant,
    trial,
    steps: family.steps,
    prompt: task.prompt,
    turns: replies.length,
    tokens: { input: total("input"), output: total("output"), cached: total("cached") },
    ms: sum(replies.map(({ ms }) => ms)),
    retries: sum(replies.map(({ retries }) => retries)),
    cachedReplies: replies.filter(({ fromCache }) => fromCache).length,
    ...(unsupported.length > 0 && { unsupported }),
    repairs: talk?.repairs ?? [],
    slips: talk?.slips.map(({ failure }) => failure) ?? [],
    stop,
    evidence,
    prefix: digest(prefix),
    transcript: talk?.transcript ?? [{ role: "user" as const, content: task.prompt }],
  };
  const result = await graded(record, task);
  return { record: result.passed && chosen ? { ...result, chosen } : result, prefix };
}
