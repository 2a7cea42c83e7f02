import type { Snippet, Snippets } from "../binding.js";
import { checkScript, normalized } from "../check/prepare.js";
import { TercetError } from "../fault.js";
import type { Value } from "../value.js";
import type { Call } from "./call.js";
import { launchScript, runtimeFor } from "./launch.js";
import type { Run } from "./run.js";
import type { Script } from "./script.js";

/** Faults that end the whole run, even when it is a snippet that meets them. */
const spentLimits: ReadonlySet<string> = new Set(["timeout", "out_of_memory", "stack_overflow", "limit"]);
const maxDepth = 16;
/** Each has a guest, with memory of its own. */
const maxRunning = 256;

const depths = new WeakMap<Script, number>();
const running = new WeakMap<Run, number>();

/** Runs a saved script as part of the caller's run. */
export async function runSnippet(parent: Call, name: string, input: Value): Promise<Value> {
  const { run, script: caller } = parent;
  const depth = (depths.get(caller) ?? 0) + 1;
  running.set(run, (running.get(run) ?? 0) + 1);
  try {
    if (depth > maxDepth) run.fail({ code: "stack_overflow", message: `snippets nest more than ${maxDepth} deep` });
    if (running.get(run)! > maxRunning) {
      run.fail({
        code: "limit",
        message: `more than ${maxRunning} snippets are running at once`,
        hint: "run them in batches",
      });
    }
    return run.stopped ? null : await drive(parent, name, input, depth);
  } finally {
    running.set(run, running.get(run)! - 1);
  }
}

async function drive(parent: Call, name: string, input: Value, depth: number): Promise<Value> {
  const { run, seed, time } = parent;
  const recorded = run.past?.scripts.get(parent.record.id)?.launch;
  const { code: source, language } = recorded ?? (await run.scope.discovery.snippet(name));
  if (!run.scope.runtimes.some((one) => one.language === language || one.fences.includes(language))) {
    const provider = `@tercet/runtime-${language === "js" ? "quickjs" : language}`;
    const message = `the snippet ${name} is written in ${language}, which this sandbox cannot run`;
    throw new TercetError("missing_runtime", `${message}: install ${provider} and pass it to snippets({ runtimes })`);
  }
  const runtime = runtimeFor(run.scope, language);
  const script = await launchScript(run, { source: normalized(source), runtime, input, seed, time, parent });
  if (script === undefined || parent.finished) return null;
  if (!Array.isArray(script)) depths.set(script, depth);
  const ending = Array.isArray(script) ? { status: "failed" as const, faults: script } : await script.drive();
  if (ending?.status !== "failed") return ending?.value ?? null;
  const { code, message, line, hint } = ending.faults[0]!;
  const fault = { code, message: `in the snippet ${name}${line ? `, line ${line}` : ""}: ${message}`, hint };
  if (spentLimits.has(code)) run.fail(fault);
  throw new TercetError(code, fault.message, { hint });
}

/** Gives the place to save a snippet, once it has passed the check. */
export async function checkSnippet({ run, script }: Call, { name, code }: Snippet): Promise<Snippets> {
  const { scope } = run;
  const guest = run.adopt((await scope.shared.guests(script.runtime)).isolation.open());
  const { faults } = await checkScript(normalized(code), script.runtime, scope, (message) =>
    guest.send(message, run.budget(performance.now())),
  ).finally(() => guest.stop());
  if (faults[0] === undefined) return scope.snippets;
  const { code: kind, message, line, hint } = faults[0];
  throw new TercetError(
    kind,
    `the snippet ${name} was not saved${line ? `, because of its line ${line}` : ""}: ${message}`,
    { hint },
  );
}
