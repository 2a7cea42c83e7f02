import { existsSync } from "node:fs";
import { join } from "node:path";
import { inspect, isDeepStrictEqual } from "node:util";
import { createSandbox, type Runtime, type Sandbox, type SandboxOptions, TercetError } from "@tercet/core";
import { builtInRuntimes, packageFolder } from "@tercet/languages";
import { input, outcome, type Scenario, scenarios } from "./scenarios.js";
import { newWorld } from "./world.js";

export type Verdict = { name: string; passed: boolean; problem?: string };

const scenariosOf = (runtime: Runtime): string =>
  join(packageFolder(runtime), `conformance/scenarios${runtime.extensions[0]}`);

/** The scripts in the runtime's package, or else those of the built-in language that has its extension. */
export function scenarioFile(runtime: Runtime): string {
  const builtIn = builtInRuntimes();
  const alike = builtIn.filter(({ extensions }) => extensions[0] === runtime.extensions[0]);
  const file = [runtime, ...alike].map(scenariosOf).find((path) => existsSync(path));
  if (file !== undefined) return file;
  throw new TercetError("usage", `there are no scenarios in ${runtime.language}`, {
    hint: `translate ${scenariosOf(builtIn[0]!)} into ${scenariosOf(runtime)}, or name a file with --scenarios`,
  });
}

/** A line that ends in `--- name`, which is a comment in the file's own language, opens that scenario's script. */
export function splitScripts(text: string): Map<string, string> {
  const [, ...parts] = text.replaceAll("\r\n", "\n").split(/^\S+ --- ([\w-]+)[ \t]*\n/m);
  const scripts = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) scripts.set(parts[at]!, parts[at + 1]!.trimEnd());
  return scripts;
}

function demand(what: string, found: unknown, expected: unknown, report = ""): void {
  if (isDeepStrictEqual(found, expected)) return;
  const show = (value: unknown): string => inspect(value, { depth: 6, breakLength: Infinity });
  throw new Error(`${what} ${show(found)}, not ${show(expected)}\n${report}`.trim());
}

async function play(sandbox: Sandbox, scripts: Map<string, string>, name: string, scenario: Scenario): Promise<void> {
  const { source = name, rewrite = (text) => text, limits, policy, observe, expected, warnings = [] } = scenario;
  const script = (wanted: string): string => {
    if (!scripts.has(wanted)) throw new Error(`the scenario file has no script named ${wanted}`);
    return scripts.get(wanted)!;
  };
  const { bindings, sent } = newWorld();
  const scope = sandbox.scope({ bindings, limits, policy });
  try {
    const result = await scope.run(rewrite(script(source), sandbox.runtime.fences[0]!), { input });
    if (result.status === "done") demand("replay gave", outcome(await scope.replay(result.runId)), result.value);
    demand(
      "it gave",
      observe ? await observe({ result, scope, sent, script }) : outcome(result),
      expected,
      result.report,
    );
    const codes = result.warnings.map(({ code }) => code);
    if (warnings !== "any") demand("it warned of", codes, warnings, result.report);
  } finally {
    await scope.close();
  }
}

async function checkPrompt(sandbox: Sandbox): Promise<void> {
  const scope = sandbox.scope({ bindings: newWorld().bindings });
  const [stubs, prompt] = [await scope.stubs(), await scope.prompt()];
  demand("checking the stubs gave", await scope.check(stubs), [], stubs);
  const missing = ["get_user", "manager", "list_rows"].filter(
    (name) => !stubs.includes(name) || !prompt.includes(name),
  );
  demand("the stubs or the prompt lack", missing, []);
  // Stray brackets break a declaration in any language, and leave a comment or a string as it was.
  const broken = await scope.check(stubs.replaceAll("get_user", `get_user ${")".repeat(32)}]}`));
  if (broken.length === 0) throw new Error(`the stubs name get_user only in comments or strings\n${stubs}`);
}

/** Holds a runtime to every scenario. A scenario that its file lacks fails. */
export async function* conformance(
  runtime: Runtime,
  scripts: Map<string, string>,
  isolation: SandboxOptions["isolation"],
): AsyncIterable<Verdict> {
  const sandbox = await createSandbox({ runtime, isolation, limits: { timeoutMs: 30_000 } });
  const checks = Object.entries(scenarios).map(([name, scenario]) => ({
    name,
    check: () => play(sandbox, scripts, name, scenario),
  }));
  try {
    await sandbox.check("");
    for (const { name, check } of [...checks, { name: "stubs", check: () => checkPrompt(sandbox) }]) {
      yield await check().then(
        () => ({ name, passed: true }),
        (error: Error) => ({ name, passed: false, problem: error.message }),
      );
    }
  } finally {
    await sandbox.close();
  }
}
