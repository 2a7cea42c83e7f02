import type { SandboxOptions } from "@tercet/core";
import type { Command } from "commander";
import type { Verdict } from "../conformance/runner.js";
import { exitCodes, isolationFlag, jsonFlag } from "../flags.js";
import { print } from "../terminal/print.js";

type Flags = { export?: string; scenarios?: string; json?: boolean } & Pick<SandboxOptions, "isolation">;

export function register(program: Command): void {
  program
    .command("conformance")
    .description("hold a runtime to the scenarios that every language must pass")
    .argument("<package>", "a built-in language, an installed package, its folder, or a module")
    .option("--export <name>", "the export that is the runtime, or makes it (default: the only one)")
    .option("--scenarios <file>", "the scripts in its language (default: conformance/scenarios.EXT in the package)")
    .addOption(isolationFlag())
    .addOption(jsonFlag())
    .action(run);
}

async function run(name: string, flags: Flags): Promise<void> {
  const [{ loadRuntime }, { conformance, scenarioFile, splitScripts }, { readText }] = await Promise.all([
    import("@tercet/languages"),
    import("../conformance/runner.js"),
    import("../text-file.js"),
  ]);
  const runtime = await loadRuntime(name, { exportName: flags.export });
  const scripts = splitScripts(await readText(flags.scenarios ?? scenarioFile(runtime)));
  const scenarios: Verdict[] = [];
  for await (const verdict of conformance(runtime, scripts, flags.isolation)) {
    scenarios.push(verdict);
    if (flags.json) continue;
    print(
      verdict.passed
        ? `ok      ${verdict.name}`
        : `FAILED  ${verdict.name}: ${verdict.problem!.replaceAll("\n", "\n        ")}`,
    );
  }
  const [passed, total] = [scenarios.filter((verdict) => verdict.passed).length, scenarios.length];
  const { language } = runtime;
  print(
    flags.json
      ? JSON.stringify({ language, passed, total, scenarios }, null, 2)
      : `${language}: ${passed} of ${total} passed`,
  );
  if (passed < total) process.exitCode = exitCodes.failed;
}
