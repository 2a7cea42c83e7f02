import type { CallRecord, Decision, ValueMap } from "@tercet/core";
import type { Command } from "commander";
import { selectIds } from "../call-ids.js";
import {
  byFlag,
  commonFlags,
  deciderOf,
  isolationFlag,
  langFlag,
  positiveNumber,
  type ResultFlags,
  resultFlags,
} from "../flags.js";
import { note } from "../terminal/print.js";

const choices = ["reuse", "approve", "deny", "happened"] as const;

type Choice = (typeof choices)[number];

type Flags = ResultFlags &
  Partial<Record<Choice | "reason" | "script", string>> & { answer?: string[]; restart?: boolean; dryRun?: boolean };

export function register(program: Command): void {
  const more = (text: string, earlier?: string) => (earlier === undefined ? text : `${earlier},${text}`);
  const command = program
    .command("resume")
    .description("continue a run that paused, failed or lost its process")
    .argument("<id>", "the run")
    .option("--approve <ids>", "all, or calls such as 1,3-5", more)
    .option("--deny <ids>", "all, or calls such as 1,3-5; the script can catch the error", more)
    .option("--reason <text>", "what the script is told about the denied calls")
    .option("--happened <ids>", "calls of unknown outcome that did go through; the script gets null from each", more)
    .option("--reuse <ids>", "calls that conflict with an earlier write: give each the result of that write", more)
    .option(
      "--answer <id=json>",
      "reply to a tool's question; may be repeated",
      (text: string, earlier: string[] = []) => [...earlier, text],
    )
    .addOption(byFlag())
    .option("--restart", "run the script from its top, and make every write again")
    .option("--dry-run", "only try this out, and leave the run as it is")
    .option("--no-dry-run", "make a dry run real")
    .option("--script <file>", "continue with this edited script; finished calls are not made again")
    .option("--timeout <seconds>", "the time limit of an edited script; any other keeps its own", positiveNumber)
    .addOption(langFlag())
    .addOption(isolationFlag());
  commonFlags(resultFlags(command)).action(resume);
}

async function resume(runId: string, flags: Flags, command: Command): Promise<void> {
  if (flags.reason !== undefined && flags.deny === undefined) command.error("error: --reason goes with --deny");
  const [{ findRun, withSandbox }, { drive }] = await Promise.all([import("../setup.js"), import("../drive.js")]);
  const { language, scope: id } = await findRun(runId, flags);
  const { readScript } = await import("../script.js");
  const edited = flags.script === undefined ? undefined : await readScript(flags.script);
  await withSandbox({ ...flags, recorded: language }, async (sandbox, { state, config }) => {
    // A caller of the gateway keeps the narrower view that its token gave it.
    const { callerScope } = await import("../config/gateway.js");
    const scope = id === sandbox.id ? sandbox : sandbox.scope(callerScope(config, id));
    const { awaiting, source, status } = await scope.inspect(runId);
    if (
      edited === undefined &&
      !flags.restart &&
      flags.dryRun === undefined &&
      (status === "done" || status === "failed")
    ) {
      note("the run has already ended, and this is its result; --script FILE continues it");
    }
    const decisions = await decisionsOf(flags, awaiting, command);
    const options = {
      decisions,
      by: deciderOf(flags),
      source: edited?.source,
      restart: flags.restart,
      dryRun: flags.dryRun,
    };
    const script = edited ?? { name: runId, source };
    await drive(scope, (controls) => scope.resume(runId, { ...options, ...controls }), { state, flags, script });
  });
}

/** `all` is the calls that no other flag names. `--yes` approves the rest, where that is a plain approval. */
async function decisionsOf(flags: Flags, awaiting: readonly CallRecord[], command: Command): Promise<Decision[]> {
  const { canReuse, isPlainApproval } = await import("../terminal/waiting.js");
  const waiting = awaiting.map((call) => call.id);
  const idsOf = (flag: string, text: string): number[] => {
    const ids = selectIds(text, waiting);
    return Array.isArray(ids) ? ids : command.error(`error: --${flag}: ${ids.problem}`);
  };
  const chosen = new Map<number, Choice | "answer">();
  const choose = (id: number, flag: Choice | "answer"): void => {
    if (chosen.has(id)) command.error(`error: call ${id} is named by both --${chosen.get(id)} and --${flag}`);
    chosen.set(id, flag);
  };
  const given = choices.filter((flag) => flags[flag] !== undefined);
  const rest = given.filter((flag) => flags[flag]?.toLowerCase() === "all");
  const [first, second] = rest.filter((flag) => flag !== "reuse");
  if (second !== undefined) command.error(`error: --${first} and --${second} cannot both be all`);
  for (const flag of given.filter((each) => !rest.includes(each)))
    for (const id of idsOf(flag, flags[flag]!)) choose(id, flag);

  const decisions: Decision[] = [];
  for (const text of flags.answer ?? []) {
    const [, ids, json] =
      /^([^=]+)=(.*)$/s.exec(text) ?? command.error(`error: write --answer as 3='{"name": "value"}'`);
    const answer = (await import("../json-text.js")).parseJson(json!, "--answer") as ValueMap;
    for (const id of idsOf("answer", ids!)) {
      choose(id, "answer");
      decisions.push({ id, answer });
    }
  }
  for (const call of awaiting) {
    const { id, status } = call;
    const fits = (flag: Choice) => (flag === "reuse" ? canReuse(call) : flag !== "happened" || status === "unknown");
    const isWaived = flags.yes && isPlainApproval(call) && !flags.script && !flags.restart;
    const choice = chosen.get(id) ?? rest.find(fits) ?? (isWaived ? "approve" : undefined);
    if (choice === "happened" && !fits(choice)) command.error(`error: --happened: call ${id} never started`);
    if (choice === "happened") decisions.push({ id, result: null });
    if (choice === "reuse") decisions.push({ id, reuse: true });
    if (choice === "approve") decisions.push({ id, approve: true });
    if (choice === "deny") decisions.push({ id, approve: false, reason: flags.reason });
  }
  return decisions;
}
