import type { Command } from "commander";
import { byFlag, type CommonFlags, jsonFlag, placeFlags } from "../flags.js";

export function register(program: Command): void {
  const command = program
    .command("cancel")
    .description("end a run for good, so that it cannot be resumed")
    .argument("<id>", "the run")
    .addOption(byFlag())
    .addOption(jsonFlag());
  placeFlags(command).action(async (runId: string, flags: CommonFlags & { by?: string }) =>
    (await import("../evidence.js")).cancelRun(runId, flags),
  );
}
