import type { Fault, PromptOptions } from "@tercet/core";
import type { AskMessage, AskResult, Job, Sampling } from "./job.js";
import { feedback, opening } from "./messages.js";
import { type Candidate, type Draw, plansWrites, Rehearsals } from "./rehearsals.js";
import { elect } from "./vote.js";

const freshTemperature = 0.8;
/** The tools that are listed once three lists have failed, or the model has said that it lacks one. */
const moreTools = 12;
/** Another script would only be a way round these. */
const finalFaults: ReadonlySet<string> = new Set(["denied", "aborted", "cancelled"]);
/** Told of these, a small model keeps the write and hides where its values came from. */
const beyondRepair: ReadonlySet<string> = new Set(["unasked_write", "made_up_value", "excluded_write"]);
const noScript: Fault = { code: "no_script", message: "the model answered in words, and ran no script" };
const noToolFound: Fault = { code: "unknown_tool", message: "the model found no tool that can do what the task asks" };

class RehearsalLoop {
  readonly #job: Job;
  readonly #rehearsals: Rehearsals;
  /** What has really happened, which every later draw is told. */
  readonly #history: AskMessage[] = [];
  /** The candidates since the last real run. */
  #pool: Candidate[] = [];
  /** The candidate that the next draw corrects. Without one, it starts afresh. */
  #repairing: Candidate | undefined;
  #freshDraws = 0;
  /** Which tools the next draw is shown. */
  #listing: Pick<PromptOptions, "maxTools" | "extraTools" | "chosen" | "without"> = {};

  constructor(job: Job) {
    this.#job = job;
    this.#rehearsals = new Rehearsals(job);
  }

  async run(): Promise<AskResult> {
    const { candidates: voters = 1 } = this.#job.options;
    const lacking = await this.#choose();
    if (lacking?.isSure) return this.#decline(lacking.reply);
    for (let drawn = await this.#draw(); drawn !== undefined; drawn = await this.#draw()) {
      let candidate = drawn;
      const isRepeat = this.#pool.some(({ script }) => script === drawn.script);
      this.#pool.push(drawn);
      const passed = this.#having("passed");
      const { winner, votes } = elect(passed);
      if (winner && (votes > voters / 2 || passed.length >= voters)) {
        candidate = await this.#rehearsals.commit(winner);
        if (isSettled(candidate)) return this.#job.end(candidate.turn);
        this.#pool = [candidate];
      }
      const { result } = candidate.turn;
      if (result.status === "failed" && finalFaults.has(result.fault.code)) return this.#job.end(candidate.turn);
      if (lacking && this.#job.turns.length === 1 && seeksInVain(candidate)) return this.#decline(lacking.reply);
      if (!this.#goOn(candidate, isRepeat)) break;
    }
    return this.#best();
  }

  /** Has the model settle what the task's words leave open. Gives its reply if that is that no tool serves. */
  async #choose(): Promise<{ isSure: boolean; reply: string } | undefined> {
    const { task, options } = this.#job;
    const { choice, intent } = await options.sandbox.promptParts(task);
    if (choice === undefined || options.prompt) return undefined;
    const reply = await this.#job.choose(choice.messages);
    const { chosen, noTool } = choice.read(reply);
    this.#listing = { chosen };
    // Of a question the model is less often right, so that gets one script all the same.
    return noTool && { isSure: intent === "change" || !(choice.of === "answer" || task.includes("?")), reply };
  }

  async #decline(reply: string): Promise<AskResult> {
    const result = await this.#job.options.sandbox.run("", { dryRun: true });
    const turn = { reply, result, doubts: [noToolFound] };
    this.#job.turns.push(turn);
    return this.#job.end(turn);
  }

  #having(verdict: Candidate["verdict"]): Candidate[] {
    return this.#pool.filter((candidate) => candidate.verdict === verdict);
  }

  /** The next reply that is whole, rehearsed. */
  async #draw(): Promise<Candidate | undefined> {
    const { task, options } = this.#job;
    const { sandbox } = options;
    const fresh = this.#freshDraws;
    const other = fresh >= 2 && fresh % 2 === 0 && this.#history.length === 0 ? sandbox.runtimes.slice(1) : [];
    const runtime = this.#rehearsals.continued?.runtime ?? other.find(({ examples }) => examples) ?? sandbox.runtime;
    // A model that is told of pages writes a loop over them, and mostly a wrong one. So it is told only if joining fails.
    const allPages = !this.#job.turns.some(({ doubts }) => doubts?.some(({ code }) => code === "unread_page"));
    const parts = await sandbox.promptParts(task, { language: runtime.language, allPages, ...this.#listing });
    const told = this.#history.filter(({ role }) => role === "user").map(({ content }) => content);
    const draw: Draw = {
      runtime,
      parts,
      shown: [parts.tools, ...told].join("\n"),
      corrects: this.#repairing,
      isRetry: this.#pool.some(({ verdict }) => verdict === "failed" || verdict === "doubted"),
    };
    const repair = this.#repairing ? feedback(this.#repairing) : [];
    const sampling: Sampling =
      fresh === 0 || this.#repairing ? { temperature: 0 } : { temperature: freshTemperature, seed: fresh };
    const messages = [...(options.prompt?.(task, parts) ?? opening(task, parts, runtime)), ...this.#history, ...repair];
    const reply = await this.#job.draw(messages, sampling);
    if (!reply?.cut) return reply && this.#rehearsals.rehearse(reply.text, draw);
    this.#startAfresh();
    return this.#draw();
  }

  /** Chooses what the next draw is. False if the model has said all that it will. */
  #goOn(candidate: Candidate, isRepeat: boolean): boolean {
    const { verdict, committed, turn } = candidate;
    if (verdict === "words") {
      if (this.#having("look").length > 0) return false;
      turn.doubts = [noScript];
      this.#listing = { maxTools: moreTools };
      this.#startAfresh();
      return this.#having("words").length < 2;
    }
    if (verdict === "look" || (committed && verdict === "failed")) {
      this.#history.push(...feedback(candidate));
      this.#repairing = undefined;
      return !(isRepeat && verdict === "look");
    }
    // What is made up twice is not there to be found, and a further draw would only hide where it came from.
    if (this.#pool.some((other) => other !== candidate && lackSame(other, candidate))) return false;
    const codes = [...turn.doubts, ...(candidate.causes ?? [])].map(({ code }) => code);
    const canRepair =
      verdict !== "passed" &&
      !codes.some((code) => beyondRepair.has(code)) &&
      !this.#looksElsewhere(candidate) &&
      !copiesExample(candidate);
    if (canRepair && !isRepeat && this.#repairing === undefined) this.#repairing = candidate;
    else {
      if (verdict !== "passed") this.#relist(codes.includes("made_up_value"));
      this.#startAfresh();
    }
    return true;
  }

  /** Whether the first list sent the model to a read that found nothing, so that another list serves better than a repair. */
  #looksElsewhere({ foundNothing = [] }: Candidate): boolean {
    return foundNothing.length > 0 && this.#freshDraws === 0 && this.#rehearsals.continued === undefined;
  }

  /** A change that the task rules out is shown no more. Nor at first is a read that found nothing. Later, or for a value that was made up, more tools are. */
  #relist(lacksValue: boolean): void {
    const excluded = this.#pool
      .flatMap(({ turn: { result, doubts } }) =>
        result.calls.filter(
          ({ line, planned }) =>
            planned && doubts.some((doubt) => doubt.code === "excluded_write" && doubt.line === line),
        ),
      )
      .map(({ tool }) => tool);
    const without = [...excluded, ...this.#pool.flatMap(({ foundNothing = [] }) => foundNothing)];
    const { chosen } = this.#listing;
    const extraTools = 2 * this.#freshDraws + (lacksValue ? 2 : 0);
    const size = this.#freshDraws < 2 ? { extraTools } : { maxTools: moreTools };
    this.#listing = { chosen, without: this.#freshDraws === 0 ? without : excluded, ...size };
  }

  #startAfresh(): void {
    this.#repairing = undefined;
    this.#freshDraws++;
  }

  /** With no reply left to draw, ends with the best that there is. */
  async #best(): Promise<AskResult> {
    const [passed, doubted] = [elect(this.#having("passed")).winner, this.#having("doubted")];
    const [words, look] = [this.#having("words").at(-1), this.#having("look").at(-1)];
    const harmless = elect(doubted.filter(({ turn }) => !plansWrites(turn.result))).winner;
    const last = this.#pool.findLast(({ committed }) => committed) ?? this.#pool.at(-1);
    if (this.#job.options.signal?.aborted) return this.#job.end(last?.turn);
    if (words && !passed && (look || !harmless)) {
      const grounds = look ? await this.#rehearsals.commit(look) : last!.committed ? last! : words;
      return this.#job.end({ ...words.turn, result: grounds.turn.result });
    }
    const best = passed ?? look ?? harmless ?? elect(doubted).winner;
    return this.#job.end((best ? await this.#rehearsals.commit(best) : last)?.turn);
  }
}

function copiesExample({ script, parts }: Candidate): boolean {
  return (script.match(/\btools\.[\w.]+/g) ?? []).some(
    (call) => parts.examples.some(({ tools }) => tools.includes(call)) && !parts.tools.includes(call),
  );
}

/** Whether a script went wrong for want of a field or a tool, and not by a slip that another draw may mend. */
function seeksInVain(candidate: Candidate): boolean {
  const {
    verdict,
    turn: { result },
    causes = [],
  } = candidate;
  const isSlip =
    copiesExample(candidate) ||
    causes.some(({ code }) => code !== "made_up_value") ||
    result.warnings.some(({ code }) => code === "id_misuse");
  return (verdict === "doubted" || verdict === "failed") && !isSlip;
}

/** Whether both make up the same argument, and it is not an id, which some tool may still give. */
function lackSame(...both: [Candidate, Candidate]): boolean {
  const [a, b] = both.map(({ turn }) =>
    turn.doubts.flatMap(
      ({ code, message }) => (code === "made_up_value" && /^\S+ is given \S+(?<!id|Id)(?= )/.exec(message)) || [],
    ),
  );
  return a!.some((argument) => b!.includes(argument));
}

/** Whether a real run ends the task. One that has changed something is not tried again, whatever its doubts. */
function isSettled({ verdict, turn: { result }, parts }: Candidate): boolean {
  if (result.status !== "done") return result.status === "paused";
  return verdict === "passed" || result.calls.some(({ tool, status }) => status === "ok" && parts.isChange(tool));
}

/** Draws scripts until one passes its rehearsal with no doubt, and only then makes its writes. */
export function rehearsalLoop(job: Job): Promise<AskResult> {
  return new RehearsalLoop(job).run();
}
