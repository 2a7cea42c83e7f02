import {
  type Fault,
  type PromptParts,
  type RunEvent,
  type RunOptions,
  type RunResult,
  type Runtime,
  toJson,
} from "@tercet/core";
import { callDoubts, dependsOnWrites, resultDoubts } from "./doubts.js";
import { emptyDoubts, fruitlessTools } from "./empty-results.js";
import { type AskTurn, isDropped, isStartedWrite, type Job, printedBy } from "./job.js";
import { leavesOf, rowsOf } from "./made-up.js";
import { ignoredDoubts, recordsOf } from "./records.js";
import { inOneBlock, isProse, onlyLookedUp, withoutReasoning } from "./reply.js";

/** What a reply was written from. `shown` is all that the model was told but for the task and the examples. */
export type Draw = { runtime: Runtime; parts: PromptParts; shown: string; isRetry: boolean; corrects?: Candidate };

/** One reply, and what came of it. */
export type Candidate = Draw & {
  turn: AskTurn & { doubts: Fault[] };
  script: string;
  /** A `look` only read something for the model to see, and `words` is a reply with no script. */
  verdict: "passed" | "doubted" | "failed" | "look" | "words";
  /** The script read one page of a list, so it is given all pages in its place. */
  allPages: boolean;
  /** The tools that gave only empty lists, or a list without the name that the script sought. */
  foundNothing?: string[];
  /** What else the model is told if it has to correct the script. */
  causes?: Fault[];
  /** The script has had its real run. */
  committed?: true;
};

export const plansWrites = ({ calls, stored = [] }: RunResult): boolean =>
  stored.length > 0 || calls.some(({ planned }) => planned);

const writesOf = ({ calls }: RunResult): string =>
  toJson(calls.flatMap(({ planned, tool, args }) => (planned ? [[tool, args]] : [])));

/** A model that is told of a field will mention it. That has mended nothing if the writes are the same. */
function standingDoubts({ turn: { result }, corrects }: Candidate): Fault[] | undefined {
  if (!corrects?.turn.doubts.some(({ code }) => code === "ignored_condition") || !plansWrites(result)) return undefined;
  return writesOf(result) === writesOf(corrects.turn.result) ? corrects.turn.doubts : undefined;
}

/** The runs of one task: a rehearsal for each reply, and a real run for the one that is chosen. */
export class Rehearsals {
  /** The real run that has started a write. Later scripts continue it, so that none is made again. */
  continued: { runId: string; runtime: Runtime } | undefined;
  readonly #job: Job;
  /** The runs since the last write. A read that one of them made is not made again. */
  #readsFrom: string[] = [];
  /** The records that they read. A script cannot get round what one says by not reading it. */
  #records: Record<string, unknown>[] = [];

  constructor(job: Job) {
    this.#job = job;
  }

  async rehearse(reply: string, draw: Draw): Promise<Candidate> {
    const { sandbox, onEvent } = this.#job.options;
    const script = await this.#withListedNames(inOneBlock(withoutReasoning(reply)), draw);
    // Of a rehearsal only the reads really happen.
    const onRead = (event: RunEvent): void => {
      if (event.type === "progress" || (event.type === "call" && !event.call.planned)) onEvent?.(event);
    };
    const dryRun = async (allPages: boolean): Promise<RunResult> => {
      const running = this.#start(script, draw.runtime, { dryRun: true, allPages, onEvent: onRead });
      const result = await this.#job.decide(running, [], onRead);
      this.#readsFrom.push(result.runId);
      return result;
    };
    const first = await dryRun(false);
    // Small models seldom write the loop over pages, even with an example and a hint.
    const allPages = first.warnings.some(({ code }) => code === "unread_page");
    const result = allPages ? await dryRun(true) : first;
    const candidate: Candidate = { ...draw, turn: { reply, result, doubts: [] }, script, allPages, verdict: "words" };
    this.#job.turns.push(candidate.turn);
    if (!isProse(script, result)) return this.#judge(candidate);
    Object.assign(candidate.turn, { words: script, result: await sandbox.run("", { dryRun: true }) });
    return candidate;
  }

  /** The real run. One with doubts and writes pauses before it starts. */
  async commit(candidate: Candidate): Promise<Candidate> {
    const { sandbox, onEvent } = this.#job.options;
    const { turn, script, runtime, allPages } = candidate;
    const rehearsal = turn.result;
    const confirm = turn.doubts.length > 0 && plansWrites(rehearsal);
    // A run that is under way cannot be made to pause, so the script is left as a rehearsal.
    if (candidate.committed || (confirm && this.continued)) return candidate;
    const running = this.#start(script, runtime, { ...(confirm && { confirm }), allPages, onEvent });
    // The caller has already left this pause undecided, and gets it from the real run.
    if (rehearsal.status === "paused") await sandbox.cancel(rehearsal.runId);
    const result = await (rehearsal.status === "paused" && !confirm ? running : this.#job.decide(running, turn.doubts));
    turn.result = result;
    if (result.calls.some(isStartedWrite)) {
      this.continued ??= { runId: result.runId, runtime };
      [this.#readsFrom, this.#records] = [[], []];
    }
    const committed: Candidate = { ...candidate, committed: true };
    if (result.status === "failed") return { ...committed, verdict: "failed" };
    return result.status === "done" && !confirm && plansWrites(rehearsal) ? this.#judge(committed) : committed;
  }

  /** A small model often calls a listed tool under the namespace of the one above it, or under both. */
  async #withListedNames(script: string, { parts }: Draw): Promise<string> {
    const { tools } = await this.#job.options.sandbox.catalog();
    const listed = tools.filter(({ path }) => parts.listed.includes(path));
    const homeOf = (names: readonly string[]): string => names.slice(0, -1).join(".");
    return script.replaceAll(/(?<![\w."'`])tools(?:\.\w+)+(?=\(| :|\))/g, (call) => {
      const names = call.split(".");
      const isKnown = tools.some(({ spelling }) => spelling.join(".") === call);
      const nested = listed.find(
        ({ spelling }) => spelling.length > 2 && call.endsWith(`.${spelling.slice(1).join(".")}`),
      );
      if (nested && !isKnown) return nested.spelling.join(".");
      const [tool, another] = tools.filter(({ spelling }) => spelling.at(-1) === names.at(-1));
      const isMixUp = listed.includes(tool!) && listed.some(({ spelling }) => homeOf(spelling) === homeOf(names));
      return isMixUp && !another ? tool!.spelling.join(".") : call;
    });
  }

  /** For each field that the script sought in the wrong result, the listed tool that gives it. */
  async #homesOfFields(result: RunResult, { listed }: PromptParts): Promise<Fault[]> {
    const faults = [...result.warnings, ...(result.status === "failed" ? [result.fault] : [])];
    const said = faults.map(({ message, hint }) => `${message}\n${hint}`).join("\n");
    const fields = new Set(said.match(/(?<=has no (?:field|key) "?)\w+|(?<=\.)\w+(?= is undefined)/g));
    const tools = fields.size === 0 ? [] : (await this.#job.options.sandbox.catalog()).tools;
    return [...fields].flatMap((field) => {
      const homes = tools.filter(
        ({ path, outputSchema = {} }) => listed.includes(path) && JSON.stringify(outputSchema).includes(`"${field}":{`),
      );
      if (homes.length !== 1) return [];
      return { code: "missing_field", message: `${field} is only in the result of ${homes[0]!.spelling.join(".")}` };
    });
  }

  async #start(
    script: string,
    runtime: Runtime,
    how: Pick<RunOptions, "dryRun" | "confirm" | "allPages" | "onEvent">,
  ): Promise<RunResult> {
    const { sandbox, input, signal } = this.#job.options;
    const options = { signal, readsFrom: [...this.#readsFrom], ...how };
    try {
      return await (this.continued
        ? sandbox.resume(this.continued.runId, { source: script, ...options })
        : sandbox.run(script, { language: runtime.language, input, ...options }));
    } catch (error) {
      // The oldest rehearsal is the first to be dropped, and its reads can be made again.
      if (!isDropped(error) || this.#readsFrom.shift() === undefined) throw error;
      return this.#start(script, runtime, how);
    }
  }

  async #judge(candidate: Candidate): Promise<Candidate> {
    const { task, options } = this.#job;
    const { turn, script, parts, shown } = candidate;
    const { result } = turn;
    const { calls } = await options.sandbox.inspect(result.runId);
    const foundNothing = fruitlessTools(calls, script, task);
    const causes = await this.#homesOfFields(result, parts);
    const judged = (verdict: Candidate["verdict"]): Candidate => ({ ...candidate, verdict, foundNothing, causes });
    const isBlind = dependsOnWrites(result, script);
    const given = [options.input, calls.map((call) => call.result)];
    const lists = calls.map((call) => rowsOf(call.result) ?? []);
    this.#records = this.#records.concat(recordsOf(given));
    const sources = { script, task, shown, results: leavesOf(given), lists, records: this.#records };
    if (result.status === "failed" && (!isBlind || result.fault.code === "unknown_tool")) {
      causes.push(
        ...callDoubts(result, parts, sources).filter(({ code }) => /^(?:id_misuse|made_up_value)$/.test(code)),
      );
      return judged("failed");
    }

    turn.doubts = callDoubts(result, parts, sources).filter(({ code }) => !isBlind || code !== "invalid_arguments");
    if (result.status === "done" && !isBlind) {
      turn.doubts.push(...resultDoubts(result, parts, sources));
      if (turn.doubts.length === 0) turn.doubts = emptyDoubts(result, { ...candidate, foundNothing }, sources);
      if (turn.doubts.length === 0 && (await this.#isLook(candidate, result))) return judged("look");
    }
    if (turn.doubts.length === 0) turn.doubts = standingDoubts(candidate) ?? ignoredDoubts(result, sources);
    return judged(turn.doubts.length > 0 ? "doubted" : "passed");
  }

  /** It only searched for tools; or it only read, and then printed records, or names no tool that makes the change asked for. */
  async #isLook({ script, parts }: Candidate, result: RunResult & { status: "done" }): Promise<boolean> {
    const { sandbox } = this.#job.options;
    if (await onlyLookedUp(result, sandbox)) return true;
    if (result.calls.length === 0 || plansWrites(result) || result.calls.some(({ tool }) => parts.isChange(tool)))
      return false;
    if (parts.intent !== "change") return result.value == null && /[[{]/.test(printedBy(result));
    const { tools } = await sandbox.catalog();
    const writes = tools.filter(({ write, annotations }) => write && annotations.readOnlyHint !== true);
    return writes.length > 0 && !writes.some(({ spelling }) => script.includes(spelling.at(-1)!));
  }
}
