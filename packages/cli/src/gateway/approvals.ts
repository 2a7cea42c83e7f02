import { createHash, randomBytes, randomUUID } from "node:crypto";
import {
  createRequestStateCodec,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import {
  type CallRecord,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
  TercetError,
  toJson,
} from "@tercet/core";
import type { Callers } from "./callers.js";
import { collect } from "./collect.js";
import type { Exchange } from "./exchange.js";
import { nextQuestion, type Question, type Reply } from "./question.js";
import type { Unanswered } from "./unanswered.js";

/** How long an open request waits for a person. After that the run stays paused. */
const formTimeoutMs = 10 * 60_000;
const stateLifeSeconds = 24 * 60 * 60;
/** 2026 clients fail a call after ten rounds, which would lose the run's id. */
const maxRounds = 8;
const maxOpenQuestions = 10_000;

/** What travels, signed, to a 2026 client and back. `shown` is a digest of the calls that waited. */
type State = { scope: string; tool: string; runId: string; key: string; shown: string; nonce: string; round: number };

type Paused = Extract<RunResult, { status: "paused" }>;

/** A run as far as it could go, and what the model must be told beside it. Or a form for the client to come back with. */
export type Outcome = { result: RunResult; remark?: string; question?: undefined } | { question: InputRequiredResult };

/** What a request wants: a run of a script, or more of an earlier run. */
export type Job = { source: string; options?: RunOptions } | { resume(): Promise<RunResult> };

type Step = { result: RunResult; runKey?: string; dismissed?: boolean; problem?: string; remark?: string };

/** After these, the same request continues the run. */
const isInterruption = (code: string) => /^(aborted|closed|run_busy|journal_(full|unavailable))$/.test(code);

/**
 * The only place in the gateway that makes decisions, and it makes them only of the replies to its own forms. Nothing
 * in a tool's arguments, which the model writes, reaches it.
 */
export class Approvals {
  readonly #codec = createRequestStateCodec<State>({ key: randomBytes(32), ttlSeconds: stateLifeSeconds });
  /** By run, the nonce of the one form that may still be answered. */
  readonly #open = new Map<string, string>();
  readonly #unanswered: Unanswered;
  readonly #callers: Callers;

  constructor(callers: Callers, unanswered: Unanswered) {
    this.#callers = callers;
    this.#unanswered = unanswered;
  }

  readonly verify = (state: string, context: ServerContext): Promise<State> => this.#codec.verify(state, context);

  /** Takes a run through its pauses. `job` is not begun if the request answers a form. */
  async drive(exchange: Exchange, job: Job): Promise<Outcome> {
    const { request, elicitation, caller } = exchange;
    const state = request.requestState<State>();
    const round = (state?.round ?? 0) + 1;
    let step = await (state === undefined ? this.#begin(exchange, job) : this.#take(exchange, state));
    while (step.result.status === "paused" && !step.dismissed && round <= maxRounds) {
      const { runId, awaiting } = step.result;
      const question = nextQuestion(runId, awaiting, elicitation, step.problem);
      if (question === undefined) break;
      if (elicitation.via === "result") return { question: await this.#pose(exchange, step.result, question, round) };
      const reply = await request
        .send(
          { method: "elicitation/create", params: question.params },
          { timeout: formTimeoutMs, signal: request.signal },
        )
        .catch((): Reply => ({ action: "cancel" }));
      // Resuming with a fired signal would end a run that a person can still approve.
      if (request.signal.aborted) break;
      step = await decide(exchange, runId, digestOf(awaiting), reply);
    }
    const { result, remark } = step;
    if (result.status === "paused") return { result, remark: await this.#announce(exchange, result) };
    if (result.status === "done" || !isInterruption(result.fault.code)) {
      const runKey = step.runKey ?? (await caller.scope.inspect(result.runId)).key;
      if (exchange.isAwaited()) this.#unanswered.answered(runKey);
    }
    return { result, remark };
  }

  async #begin(exchange: Exchange, job: Job): Promise<Step> {
    if ("resume" in job) return { result: await job.resume() };
    const { key, repeated } = this.#unanswered.keyOf(exchange);
    const options = { ...job.options, ...exchange.controls, key };
    const result = await exchange.caller.scope.run(job.source, options).catch((error: unknown) => {
      if (error instanceof TercetError && !isInterruption(error.code)) this.#unanswered.answered(key);
      throw error;
    });
    const remark = "This is the run of the same request as you sent it earlier. Nothing was repeated.";
    return { result, runKey: key, ...(repeated && { remark }) };
  }

  /** Tells the owner of the gateway that a run waits, and gives what the model should pass on. */
  async #announce({ caller: { scope, user, settings } }: Exchange, { runId, awaiting }: Paused): Promise<string> {
    const resume = (options: ResumeOptions) =>
      this.#callers.lend(scope.id, (caller) => caller.scope.resume(runId, options));
    let advice: unknown;
    try {
      advice = await settings.onPause?.({ runId, scope: scope.id, user, awaiting, resume });
    } catch (error) {
      settings.onError?.(error as Error);
    }
    return `You cannot approve it. ${typeof advice === "string" ? advice : "Tell the user that it waits for approval."}`;
  }

  async #pose({ caller, name }: Exchange, { runId, awaiting }: Paused, { key, params }: Question, round: number) {
    const nonce = randomUUID();
    this.#open.delete(runId);
    this.#open.set(runId, nonce);
    if (this.#open.size > maxOpenQuestions) this.#open.delete(this.#open.keys().next().value as string);
    const state = { scope: caller.scope.id, tool: name, runId, key, shown: digestOf(awaiting), nonce, round };
    const asked =
      params.mode === "url"
        ? inputRequired.elicitUrl({ message: params.message, url: params.url })
        : inputRequired.elicit(params);
    return inputRequired({ inputRequests: { [key]: asked }, requestState: await this.#codec.mint(state) });
  }

  async #take(exchange: Exchange, { scope, tool, runId, key, shown, nonce }: State): Promise<Step> {
    if (scope !== exchange.caller.scope.id || tool !== exchange.name) {
      throw new TercetError("stale_approval", "this approval belongs to another request");
    }
    if (this.#open.get(runId) !== nonce) {
      throw new TercetError(
        "stale_approval",
        `this approval of run ${runId} was already used, or was asked for again`,
        {
          hint: "send the request again without it, to get the run's result",
        },
      );
    }
    this.#open.delete(runId);
    const reply = inputResponse(exchange.request.inputResponses, key);
    // A missing reply is asked for again.
    return reply.kind === "elicit" ? decide(exchange, runId, shown, reply) : { result: await collect(exchange, runId) };
  }
}

async function decide(exchange: Exchange, runId: string, shown: string, reply: Reply): Promise<Step> {
  const { caller, controls, elicitation } = exchange;
  const { awaiting } = await caller.scope.inspect(runId);
  const dismissed = reply.action === "cancel";
  // Someone may have decided elsewhere meanwhile, and the run may wait for other calls by now.
  const counts = !dismissed && digestOf(awaiting) === shown;
  const reading = counts ? nextQuestion(runId, awaiting, elicitation)?.read(reply) : undefined;
  if (reading === undefined || "problem" in reading)
    return { result: await collect(exchange, runId), dismissed, ...reading };
  const by = `${caller.user?.subject || caller.scope.id} (MCP form)`;
  return { result: await caller.scope.resume(runId, { ...controls, ...reading, by }) };
}

function digestOf(calls: readonly CallRecord[]): string {
  const facts = calls
    .toSorted((a, b) => a.id - b.id)
    .map(({ id, tool, args, status, question, earlier }) => [
      id,
      tool,
      args,
      status,
      question ?? null,
      earlier?.id ?? null,
    ]);
  return createHash("sha256").update(toJson(facts)).digest("base64url");
}
