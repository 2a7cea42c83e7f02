import type { RunStatus } from "@tercet/core";
import { type Command, Option } from "commander";
import { type CommonFlags, jsonFlag, langFlag, nonNegativeNumber, placeFlags, positiveInteger } from "../flags.js";

export type RunsFlags = CommonFlags & {
  status?: RunStatus;
  limit: number;
  lang?: string;
  replay?: boolean;
  prune?: boolean;
  keepDays?: number;
  keepMb?: number;
};

export function register(program: Command): void {
  const command = program
    .command("runs")
    .description("list runs, or show one with its calls and their full results")
    .argument("[id]", "the run to show")
    .addOption(new Option("--status <status>", "list only these").choices(["running", "paused", "done", "failed"]))
    .option("--limit <count>", "list at most this many", positiveInteger, 50)
    .addOption(new Option("--replay", "run its script again on its recorded results, offline").conflicts("prune"))
    .option("--prune", "remove finished runs, by default those older than 30 days")
    .option("--keep-days <days>", "with --prune: remove those older than this", nonNegativeNumber)
    .option("--keep-mb <megabytes>", "with --prune: remove the oldest until all fit in this", nonNegativeNumber)
    .addOption(langFlag())
    .addOption(jsonFlag());
  placeFlags(command).action(async (id: string | undefined, flags: RunsFlags) => {
    if (flags.prune && id !== undefined) command.error("error: --prune takes no run; it removes runs by age or size");
    if (flags.replay && id === undefined) command.error("error: --replay needs the id of a run");
    if (!flags.prune && (flags.keepDays ?? flags.keepMb) !== undefined) {
      command.error("error: --keep-days and --keep-mb go with --prune");
    }
    const evidence = await import("../evidence.js");
    if (id === undefined) await (flags.prune ? evidence.pruneRuns(flags) : evidence.listRuns(flags));
    else await (flags.replay ? evidence.replayRun(id, flags) : evidence.showRun(id, flags));
  });
}
