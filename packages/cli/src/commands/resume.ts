import type { CallRecord, Decision } from "@tercet/core";
import type { Command } from "commander";
import { selectIds } from "../call-ids.js";
import { commonFlags, isolationFlag, langFlag, positiveNumber, type ResultFlags, resultFlags } from "../flags.js";
import { note } from "../terminal/print.js";

type Flags = ResultFlags & { approve?: string; deny?: string; happened?: string; reason?: string; script?: string };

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
    if (edited === undefined && (status === "done" || status === "failed")) {
      note("the run has already ended, and this is its result; --script FILE continues it");
    }
    const options = { decisions: decisionsOf(flags, awaiting, command), source: edited?.source };
    const script = edited ?? { name: runId, source };
    await drive(scope, (controls) => scope.resume(runId, { ...options, ...controls }), { state, flags, script });
  });
}

/** `all` is the calls that no other flag names. `--yes` approves the rest, except writes of unknown outcome. */
function decisionsOf(flags: Flags, awaiting: readonly CallRecord[], command: Command): Decision[] {
  const waiting = awaiting.map((call) => call.id);
  const chosen = new Map<number, "approve" | "deny" | "happened">();
  const given = (["approve", "deny", "happened"] as const).filter((flag) => flags[flag] !== undefined);
  const rest = given.filter((flag) => flags[flag]?.toLowerCase() === "all");
  if (rest.length > 1) command.error(`error: --${rest[0]} and --${rest[1]} cannot both be all`);
  for (const flag of given.filter((each) => each !== rest[0])) {
    const ids = selectIds(flags[flag] as string, waiting);
    if (!Array.isArray(ids)) return command.error(`error: --${flag}: ${ids.problem}`);
    for (const id of ids) {
      if (chosen.has(id)) command.error(`error: call ${id} is named by both --${chosen.get(id)} and --${flag}`);
      chosen.set(id, flag);
    }
  }
  const decisions: Decision[] = [];
  for (const { id, status } of awaiting) {
    const isUnknown = status === "unknown";
    const fallback = rest[0] === "happened" && !isUnknown ? undefined : rest[0];
    const choice = chosen.get(id) ?? fallback ?? (flags.yes && !isUnknown && !flags.script ? "approve" : undefined);
    if (choice === "happened" && !isUnknown) command.error(`error: --happened: call ${id} never started`);
    if (choice === "happened") decisions.push({ id, result: null });
    if (choice === "approve") decisions.push({ id, approve: true });
    if (choice === "deny") decisions.push({ id, approve: false, reason: flags.reason });
  }
  return decisions;
}
