import type { Command } from "commander";
import { commonFlags, exitCodes, jsonFlag, langFlag, type SandboxFlags } from "../flags.js";
import { note, print } from "../terminal/print.js";

export function register(program: Command): void {
  const command = program
    .command("check")
    .description("find what is sure to fail in a script, without calling any tool")
    .argument("<file>", "a script, whose extension gives its language, or - for standard input")
    .addOption(langFlag())
    .addOption(jsonFlag());
  commonFlags(command).action(check);
}

async function check(file: string, flags: SandboxFlags): Promise<void> {
  const script = await (await import("../script.js")).readScript(file);
  const [{ withSandbox }, { faultText }] = await Promise.all([import("../setup.js"), import("../terminal/format.js")]);
  const faults = await withSandbox({ ...flags, file }, (sandbox) => sandbox.check(script.source));
  if (flags.json) print(JSON.stringify(faults, null, 2));
  else if (faults.length === 0) note(`${script.name}: no faults`);
  else for (const fault of faults) print(faultText(fault, script));
  if (faults.length > 0) process.exitCode = exitCodes.failed;
}
