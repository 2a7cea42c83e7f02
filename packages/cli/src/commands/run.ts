import type { Command } from "commander";
import { commonFlags, isolationFlag, langFlag, type ResultFlags, resultFlags, timeoutFlag } from "../flags.js";

type Flags = ResultFlags & { input?: string; dryRun?: boolean; confirm?: boolean };

export function register(program: Command): void {
  const command = program
    .command("run")
    .description("run a script")
    .argument("<file>", "a script, whose extension gives its language, or - for standard input")
    .addOption(langFlag())
    .option("--input <json>", "what the script sees as `input`; @FILE reads it from a file")
    .addOption(timeoutFlag())
    .option("--dry-run", "make the reads, and only list the writes")
    .option("--confirm", "ask once about the whole script, and then not about its calls")
    .addOption(isolationFlag());
  commonFlags(resultFlags(command)).action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const script = await (await import("../script.js")).readScript(file);
  const input = flags.input === undefined ? undefined : await readInput(flags.input);
  const [{ withSandbox }, { drive }] = await Promise.all([import("../setup.js"), import("../drive.js")]);
  const options = { input, dryRun: flags.dryRun, confirm: flags.confirm };
  await withSandbox({ ...flags, file }, (sandbox, { state }) =>
    drive(sandbox, (controls) => sandbox.run(script.source, { ...options, ...controls }), { state, flags, script }),
  );
}

async function readInput(text: string): Promise<unknown> {
  const [{ parseJson }, { readText }] = await Promise.all([import("../json-text.js"), import("../text-file.js")]);
  return text.startsWith("@") ? parseJson(await readText(text.slice(1)), text.slice(1)) : parseJson(text, "--input");
}
