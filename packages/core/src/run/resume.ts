import { decode, encodeItems } from "../abi/codec.js";
import { settleMessage, startMessage, readStep } from "../abi/messages.js";
import type { Decision, ResumeOptions } from "../api.js";
import { normalized } from "../check/prepare.js";
import { type Fault, TercetError } from "../fault.js";
import type { Ending, JournalEntry } from "../journal/entries.js";
import { History, type Version } from "../journal/history.js";
import type { RunLog, RunStatus } from "../journal/journal.js";
import { conclusion } from "../report/conclusion.js";
import type { ScopeState } from "../scope-state.js";
import { isMap, sameBytes, type Value } from "../value.js";
import { runtimeFor } from "./launch.js";
import type { CallRecord, RunResult } from "./result.js";
import { Run, type RunPlan } from "./run.js";
import { diverged } from "./script.js";

/** A copy of the harness's value in the form that a script would get it. */
export function asValue(value: unknown): Value {
  return value === undefined ? null : (decode(encodeItems([value])) as Value[])[0]!;
}

export function awaitingIn({ shown, calls }: Version): CallRecord[] {
  return [...shown].map((id) => calls.get(id)!.record);
}

function recordedResult(scope: ScopeState, runId: string, history: History, ending: Ending | undefined): RunResult {
  const { begin, output, warnings, repairs, calls } = history.latest;
  const facts = {
    runId,
    source: begin.source,
    limits: begin.limits,
    output,
    warnings,
    repairs,
    usage: history.usage ?? { modelCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 },
    calls: Array.from(calls.values(), ({ record }) => record).sort((a, b) => a.id - b.id),
    awaiting: awaitingIn(history.latest),
  };
  return conclusion(facts, ending, scope.shared.hints, (text, mediaType) => scope.blobs.put(text, mediaType).id);
}

function decisionsOf(options: ResumeOptions, version: Version): Decision[] {
  const { approve = [], deny = [], reason, decisions = [] } = options;
  for (const [name, ids] of Object.entries({ approve, deny })) {
    if (ids !== "all" && !(Array.isArray(ids) && ids.every(Number.isInteger)))
      throw new TercetError("usage", `${name} is "all" or a list of call ids`);
  }
  if (approve === "all" && deny === "all") throw new TercetError("usage", "approve and deny cannot both be all");
  if (!Array.isArray(decisions))
    throw new TercetError("usage", "decisions is a list, such as [{ id: 1, approve: true }]");
  const denial = (id: number): Decision => ({ id, approve: false, reason });
  const approval = (id: number): Decision => ({ id, approve: true });
  const named = [
    ...decisions,
    ...(approve === "all" ? [] : approve.map(approval)),
    ...(deny === "all" ? [] : deny.map(denial)),
  ];
  const ids = new Set<number>();
  for (const decision of named) {
    const { id } = decision;
    const call = version.calls.get(id);
    if (call === undefined)
      throw new TercetError(
        "usage",
        `the run has no call ${id}; it waits for ${[...version.shown].join(", ") || "none"}`,
      );
    if (ids.has(id)) throw new TercetError("usage", `call ${id} has two decisions`);
    ids.add(id);
    const valid =
      "result" in decision
        ? (decision as { approve?: unknown }).approve === undefined
        : "approve" in decision &&
          typeof decision.approve === "boolean" &&
          (!("args" in decision) || isMap(decision.args ?? {}));
    if (!valid)
      throw new TercetError("usage", `the decision on call ${id} needs either approve: true or false, or a result`);
  }
  const others = approve === "all" ? approval : deny === "all" ? denial : undefined;
  const rest = others === undefined ? [] : [...version.shown].filter((id) => !ids.has(id)).map(others);
  // A decision that comes a second time finds its call no longer shown, and does nothing.
  return [...named.filter(({ id }) => version.shown.has(id)), ...rest].map(recordable);
}

/** An undefined result would be dropped from the map, and what is left would read as an approval. */
function recordable(decision: Decision): Decision {
  return asValue("result" in decision ? { id: decision.id, result: decision.result ?? null } : decision) as Decision;
}

async function sameEngines(scope: ScopeState, { scripts }: Version): Promise<boolean> {
  for (const { launch } of scripts.values()) {
    const runtime = scope.runtimes.find(({ language }) => language === launch.language);
    if (runtime !== undefined && (await scope.shared.guests(runtime)).hash !== launch.hash) return false;
  }
  return scripts.has(0);
}

async function plan(
  scope: ScopeState,
  id: string,
  log: RunLog,
  history: History,
  options: ResumeOptions,
): Promise<RunPlan | undefined> {
  const { latest } = history;
  const { source, signal, onEvent } = options;
  if (source === undefined && latest.ending !== undefined) return undefined;
  if (source === undefined) runtimeFor(scope, latest.begin.language);
  const entries = decisionsOf(options, latest).map((decision): JournalEntry => ["decision", decision]);
  for (const entry of entries) history.add(entry);
  const common = { id, log, history, entries, signal, onEvent };
  if (source === undefined && (await sameEngines(scope, latest))) return common;
  const edit =
    source === undefined
      ? {}
      : {
          source: normalized(source),
          language: (scope.runtimes.find(({ language }) => language === latest.begin.language) ?? scope.runtimes[0]!)
            .language,
          limits: scope.limits,
        };
  return { ...common, begin: { ...latest.begin, ...edit } };
}

export async function resume(scope: ScopeState, runId: string, options: ResumeOptions): Promise<RunResult> {
  const { journal } = scope.shared;
  const log = await journal.claim(runId, scope.id);
  let status: RunStatus = "running";
  let history: History;
  let next: RunPlan | undefined;
  try {
    history = new History(runId, (await journal.read(runId, scope.id)).records);
    status = history.latest.ending?.status ?? (history.latest.shown.size > 0 ? "paused" : "running");
    next = await plan(scope, runId, log, history, options);
  } finally {
    if (next === undefined) await log.release(status);
  }
  return next === undefined
    ? recordedResult(scope, runId, history, history.latest.ending)
    : new Run(scope, next).result;
}

async function firstDifference(scope: ScopeState, version: Version): Promise<Fault | undefined> {
  const { memoryBytes, maxMessageBytes, timeoutMs } = version.begin.limits;
  const budget = { timeMs: timeoutMs, memoryBytes, outputBytes: Infinity, messageBytes: maxMessageBytes };
  for (const { launch, steps, settles } of version.scripts.values()) {
    const runtime = scope.runtimes.find(({ language }) => language === launch.language);
    if (runtime === undefined) continue;
    const guest = (await scope.shared.guests(runtime)).isolation.open();
    const guestIds = new Map<number, number>();
    try {
      for (const [turn, { bytes, firstCall }] of steps.entries()) {
        const settle = settles[turn - 1];
        const batch = settle?.ids.map((id) => ({
          guestId: guestIds.get(id)!,
          outcome: version.calls.get(id)!.outcome,
        }));
        const reply = await guest.send(settle ? settleMessage(settle.time, batch!) : startMessage(launch), budget);
        if (reply.bytes === undefined || !sameBytes(reply.bytes, bytes)) return diverged(turn);
        for (const [index, { id }] of readStep(bytes).calls.entries()) guestIds.set(firstCall + index, id);
      }
    } finally {
      guest.stop();
    }
  }
  return undefined;
}

export async function replay(scope: ScopeState, runId: string): Promise<RunResult> {
  const history = new History(runId, (await scope.shared.journal.read(runId, scope.id)).records);
  const { latest } = history;
  runtimeFor(scope, latest.begin.language);
  if (latest.ending === undefined && latest.shown.size === 0) {
    throw new TercetError("usage", `run ${runId} has neither ended nor paused, so there is no result to replay`);
  }
  const fault = await firstDifference(scope, latest);
  return recordedResult(
    scope,
    runId,
    history,
    fault === undefined ? latest.ending : { status: "failed", faults: [fault] },
  );
}
