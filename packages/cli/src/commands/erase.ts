import { rmSync } from "node:fs";
import type { Command } from "commander";
import { type CommonFlags, placeFlags } from "../flags.js";
import { note } from "../terminal/print.js";

type Flags = CommonFlags & { runs?: boolean };

export function register(program: Command): void {
  const command = program
    .command("erase")
    .description("cancel a scope's unfinished runs, and delete its store, snippets and memory")
    .argument("<scope>", "default for your own, or a gateway's caller as `tercet runs` shows it")
    .option("--runs", "delete the records and media of its runs too")
    .option("-y, --yes", "do not ask, and trust the project's configuration");
  placeFlags(command).action(erase);
}

async function erase(id: string, flags: Flags, command: Command): Promise<void> {
  const { ask, atTerminal } = await import("../terminal/ask.js");
  const what = `the store, snippets${flags.runs ? ", memory and runs" : " and memory"} of the scope ${id}`;
  if (!flags.yes) {
    if (!atTerminal()) command.error(`error: add --yes to delete ${what}`);
    if (!/^y(es)?$/i.test((await ask(`Delete ${what}? [y/N]`)) ?? "")) return note("nothing was erased");
  }
  const [{ withSandbox }, { mediaFolder }] = await Promise.all([import("../setup.js"), import("../media.js")]);
  await withSandbox(flags, async (sandbox, { state }) => {
    const scope = id === sandbox.id ? sandbox : sandbox.scope({ id });
    const runs = flags.runs ? await scope.runs() : [];
    await scope.erase({ runs: flags.runs });
    for (const { runId } of runs) rmSync(mediaFolder(state, runId), { recursive: true, force: true });
  });
  note(`erased ${what}`);
}
