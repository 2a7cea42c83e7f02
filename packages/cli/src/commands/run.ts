import type { Command } from "commander";
import {
  commonFlags,
  isolationFlag,
  langFlag,
  positiveNumber,
  type ResultFlags,
  resultFlags,
  timeoutFlag,
} from "../flags.js";

type Flags = ResultFlags & { input?: string; dryRun?: boolean; confirm?: boolean; key?: string; metadata?: string };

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
    .option("--key <key>", "the same key is the same run: it is joined or continued, and never made twice")
    .option("--metadata <json>", "an object to keep with the run; @FILE reads it from a file")
    .option("--max-pause <seconds>", "end the run if a pause lasts longer (default: 30 days)", positiveNumber)
    .addOption(isolationFlag());
  commonFlags(resultFlags(command)).action(run);
}

async function run(file: string, flags: Flags, command: Command): Promise<void> {
  const script = await (await import("../script.js")).readScript(file);
  const input = await readJson(flags.input, "--input");
  const metadata = (await readJson(flags.metadata, "--metadata")) as Record<string, unknown> | undefined;
  if (metadata !== undefined && (typeof metadata !== "object" || metadata === null || Array.isArray(metadata))) {
    command.error('error: --metadata must be an object, such as {"ticket": 7}');
  }
  const [{ withSandbox }, { drive }] = await Promise.all([import("../setup.js"), import("../drive.js")]);
  const options = { input, metadata, key: flags.key, dryRun: flags.dryRun, confirm: flags.confirm };
  await withSandbox({ ...flags, file }, (sandbox, { state }) =>
    drive(sandbox, (controls) => sandbox.run(script.source, { ...options, ...controls }), { state, flags, script }),
  );
}

async function readJson(text: string | undefined, flag: string): Promise<unknown> {
  if (text === undefined) return undefined;
  const [{ parseJson }, { readText }] = await Promise.all([import("../json-text.js"), import("../text-file.js")]);
  return text.startsWith("@") ? parseJson(await readText(text.slice(1)), text.slice(1)) : parseJson(text, flag);
}
