import { type Fault, type PromptParts, type RunEvent, type RunResult, type Runtime, toJson } from "@tercet/core";
import { callDoubts, dependsOnWrites, resultDoubts } from "./doubts.js";
import { type AskMessage, type AskResult, type AskTurn, type Job, printedBy } from "./job.js";
import { leavesOf } from "./made-up.js";
import { blockOf, isProse, onlyLookedUp, withoutReasoning } from "./reply.js";

/** One reply, and what came of it. A `look` read something that the model wants to see before it goes on. */
type Candidate = {
  turn: AskTurn & { doubts: Fault[] };
  script: string;
  runtime: Runtime;
  parts: PromptParts;
  verdict: "passed" | "doubted" | "failed" | "look" | "words";
  /** The script has had its real run. */
  committed?: true;
};

const temperature = 0.8;
/** The tools listed at first, and after a draw that missed one. */
const maxTools = { usual: 6, wide: 12 };
/** Another script would only be a way round these. */
const finalFaults: ReadonlySet<string> = new Set(["denied", "aborted", "cancelled"]);

function usualPrompt(task: string, parts: PromptParts, runtime: Runtime): AskMessage[] {
  const rules = `Reply with ${blockOf(runtime)} and nothing else. Call only the tools that the task needs, and never make up an id or a value. If no tool can do the task, or the user left out something that no tool can find, say so in one sentence in place of a script.`;
  const asked = (tools: string, text: string): AskMessage => ({ role: "user", content: `${tools}\n\nTask: ${text}` });
  return [
    { role: "system", content: `${parts.primer}\n\n${rules}` },
    ...parts.examples.flatMap((example): AskMessage[] => [
      asked(example.tools, example.task),
      { role: "assistant", content: example.reply },
    ]),
    asked(parts.tools, task),
  ];
}

/** What the model is told of its reply. The loop continues runs itself, so the advice on run ids is left out. */
function feedback({ turn, script, verdict, runtime }: Candidate): AskMessage[] {
  const { result, doubts } = turn;
  const block = blockOf(runtime);
  const report = result.report.split("\n").filter((line) => !line.includes(result.runId));
  const problems = doubts.map(({ message, hint }) => `Problem: ${message}.${hint ? `\n  Hint: ${hint}` : ""}`);
  const lines =
    verdict === "look"
      ? [
          ...report,
          "",
          `If the task needs more, reply with the next script, in ${block}. If not, reply with only the answer.`,
        ]
      : [...(verdict === "failed" ? report : problems), "", `Reply with the whole script, corrected, in ${block}.`];
  return [
    { role: "assistant", content: script },
    { role: "user", content: lines.join("\n") },
  ];
}

/** Candidates agree if they give the same value and plan the same writes, in any order. */
function ballotOf({ turn: { result }, parts }: Candidate): string {
  const writes = result.calls
    .filter(({ planned }) => planned)
    .map(({ tool, args }) => toJson([tool, Object.entries(args).sort()]));
  // What a script says after making its changes is only wording.
  const value =
    result.status === "done" && !(writes.length > 0 && parts.intent === "change")
      ? (result.value ?? printedBy(result))
      : null;
  return toJson([value, writes.sort()]);
}

/** The earliest of those that most others agree with. */
function elect(candidates: readonly Candidate[]): { winner: Candidate | undefined; votes: number } {
  const ballots = candidates.map(ballotOf);
  const counts = ballots.map((ballot) => ballots.filter((other) => other === ballot).length);
  const votes = Math.max(0, ...counts);
  return { winner: candidates[counts.indexOf(votes)], votes };
}

class Rehearsals {
  readonly #job: Job;
  /** Every run so far. A read that one of them made is not made again. */
  #runIds: string[] = [];
  /** The real run that has made writes. Later scripts continue it, so that none is made again. */
  continued: { runId: string; runtime: Runtime } | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  async rehearse(reply: string, runtime: Runtime, parts: PromptParts, shown: string): Promise<Candidate> {
    const { onEvent } = this.#job.options;
    const script = withoutReasoning(reply);
    // Only the reads really happen.
    const onRead = (event: RunEvent): void =>
      void ((event.type === "progress" || (event.type === "call" && !event.call.planned)) && onEvent?.(event));
    const result = await this.#job.decide(this.#start(script, runtime, { dryRun: true, onEvent: onRead }), [], onRead);
    this.#runIds.push(result.runId);
    const turn = { reply, result, doubts: [] };
    this.#job.turns.push(turn);
    return this.#judge({ turn, script, runtime, parts, verdict: "passed" }, shown);
  }

  /** The real run. With doubts and writes, it pauses before it starts. */
  async commit(candidate: Candidate, shown: string): Promise<Candidate> {
    const { onEvent } = this.#job.options;
    const { turn, script, runtime, parts } = candidate;
    const rehearsal = turn.result;
    const confirm =
      turn.doubts.length > 0 && (rehearsal.calls.some(({ planned }) => planned) || Boolean(rehearsal.stored?.length));
    if (confirm && this.continued) return candidate;
    const running = this.#start(script, runtime, { confirm, onEvent });
    turn.result = await (rehearsal.status === "paused" ? running : this.#job.decide(running, turn.doubts));
    const { runId, calls } = turn.result;
    if (calls.some(({ write, status }) => write && status !== "denied" && status !== "waiting")) {
      this.continued ??= { runId, runtime };
      this.#runIds = [];
    }
    if (confirm || turn.result.status === "paused") return { ...candidate, committed: true };
    return this.#judge({ turn, script, runtime, parts, verdict: "passed", committed: true }, shown);
  }

  #start(
    script: string,
    { language }: Runtime,
    { confirm, ...options }: { dryRun?: true; confirm?: boolean; onEvent?: (event: RunEvent) => void },
  ): Promise<RunResult> {
    const { sandbox, input, signal } = this.#job.options;
    if (this.continued && options.dryRun) return sandbox.run(script, { language, input, signal, ...options });
    if (this.continued) return sandbox.resume(this.continued.runId, { source: script, signal, ...options });
    return sandbox.run(script, { language, input, signal, confirm, readsFrom: this.#runIds, ...options });
  }

  async #judge(candidate: Candidate, shown: string): Promise<Candidate> {
    const { task, options } = this.#job;
    const { turn, script, parts } = candidate;
    const { result } = turn;
    const judged = (verdict: Candidate["verdict"]): Candidate => ({ ...candidate, verdict });
    if (isProse(script, result)) return judged("words");
    const isBlind = dependsOnWrites(result, script);
    if (result.status === "failed" && (!isBlind || result.fault.code === "unknown_tool")) return judged("failed");

    const { calls } = await options.sandbox.inspect(result.runId);
    const results = leavesOf([options.input, calls.map((call) => call.result)]);
    const found = callDoubts(result, parts, { script, task, shown, results });
    turn.doubts = isBlind ? found.filter(({ code }) => code !== "invalid_arguments") : found;
    if (result.status === "done" && !isBlind) turn.doubts.push(...resultDoubts(result, parts));
    if (turn.doubts.length > 0) return judged("doubted");
    return judged(result.status === "done" && !isBlind && (await this.#isLook(candidate, result)) ? "look" : "passed");
  }

  /** A script that only searched; or that only read, and printed or was meant to change something. */
  async #isLook({ script, parts }: Candidate, result: RunResult & { status: "done" }): Promise<boolean> {
    const { sandbox } = this.#job.options;
    if (await onlyLookedUp(result, sandbox)) return true;
    if (result.calls.length === 0 || result.stored?.length || result.calls.some(({ tool }) => parts.isChange(tool)))
      return false;
    if (parts.intent !== "change") return result.value == null && printedBy(result) !== "";
    const changes = (await sandbox.catalog()).tools.filter(({ path }) => parts.isChange(path));
    return (
      changes.length > 0 &&
      !changes.some(({ spelling }) => script.includes(spelling.at(-1)!)) &&
      !result.calls.some(({ write, path }) => write && path === "")
    );
  }
}

/** Draws scripts until one passes its rehearsal with no doubt, and only then makes its writes. */
export async function rehearsalLoop(job: Job): Promise<AskResult> {
  const { task, options } = job;
  const { sandbox, candidates: voters = 1 } = options;
  const rehearsals = new Rehearsals(job);
  const otherLanguage = sandbox.runtimes.slice(1).find(({ examples }) => examples) ?? sandbox.runtime;
  /** What has really happened, which every later draw is told. */
  const history: AskMessage[] = [];
  let pool: Candidate[] = [];
  let repairing: Candidate | undefined;
  let [fresh, toolCount, shown] = [0, maxTools.usual, ""];
  const having = (verdict: Candidate["verdict"]): Candidate[] => pool.filter((each) => each.verdict === verdict);

  for (;;) {
    const runtime =
      rehearsals.continued?.runtime ??
      (fresh >= 2 && fresh % 2 === 0 && history.length === 0 ? otherLanguage : sandbox.runtime);
    const parts = await sandbox.promptParts(task, { language: runtime.language, maxTools: toolCount });
    const talk = [...history, ...(repairing ? feedback(repairing) : [])];
    const opening = options.prompt?.(task, parts) ?? usualPrompt(task, parts, runtime);
    const sampling = fresh === 0 || repairing ? { temperature: 0 } : { temperature, seed: fresh };
    const drawn = await job.draw([...opening, ...talk], sampling);
    if (drawn === undefined) break;
    const wasRepair = repairing !== undefined;
    repairing = undefined;
    if (drawn.cut) {
      fresh++;
      continue;
    }
    shown = [parts.tools, ...history.filter(({ role }) => role === "user").map(({ content }) => content)].join("\n");
    let candidate = await rehearsals.rehearse(drawn.text, runtime, parts, shown);
    const isRepeat = pool.some(({ script }) => script === candidate.script);
    pool.push(candidate);

    const { winner, votes } = elect(having("passed"));
    if (winner && (votes > voters / 2 || having("passed").length >= voters)) {
      candidate = await rehearsals.commit(winner, shown);
      const { result } = candidate.turn;
      const changed = result.calls.some(({ tool, status }) => status === "ok" && candidate.parts.isChange(tool));
      if (result.status === "paused" || candidate.verdict === "passed" || (result.status === "done" && changed))
        return job.end(candidate.turn);
      pool = [candidate];
    }

    const { verdict, turn } = candidate;
    if (turn.result.status === "failed" && finalFaults.has(turn.result.fault.code)) return job.end(turn);
    if (verdict === "words" && (having("look").length > 0 || having("words").length >= 2)) break;
    if (verdict === "look" && isRepeat) break;
    if (verdict === "look" || (candidate.committed && verdict === "failed")) history.push(...feedback(candidate));
    else if ((verdict === "failed" || verdict === "doubted") && !wasRepair && !isRepeat) repairing = candidate;
    else fresh++;
    if (verdict === "words") toolCount = maxTools.wide;
  }

  const words = having("words").at(-1);
  const look = having("look").at(-1);
  const passed = elect(having("passed")).winner;
  if (words && !passed && (look || having("words").length >= 2 || having("doubted").length === 0)) {
    const doubts = look ? [] : [{ code: "no_script", message: "the model answered in words, and ran no script" }];
    const result = look
      ? (look.committed ? look : await rehearsals.commit(look, shown)).turn.result
      : rehearsals.continued
        ? pool[0]!.turn.result
        : await sandbox.run("");
    return job.end({ reply: words.turn.reply, result, doubts }, words.script);
  }
  const harmless = having("doubted").filter(({ turn }) => !turn.result.calls.some(({ planned }) => planned));
  const best = passed ?? look ?? elect(harmless).winner ?? elect(having("doubted")).winner;
  if (best === undefined || options.signal?.aborted)
    return job.end((pool.find(({ committed }) => committed) ?? pool.at(-1))?.turn);
  return job.end((best.committed ? best : await rehearsals.commit(best, shown)).turn);
}
