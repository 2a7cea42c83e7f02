import type { Snippet, Snippets } from "../binding.js";
import { normalized } from "../check/prepare.js";
import { TercetError } from "../fault.js";
import { type Call, type RunParts, unneeded } from "../run/call.js";
import { checkIn, findRuntime, launchScript } from "../run/launch.js";
import type { Value } from "../value.js";

/** Faults that end the whole run, even when it is a snippet that meets them. */
const spentLimits: ReadonlySet<string> = new Set(["timeout", "out_of_memory", "stack_overflow", "limit"]);
const maxDepth = 16;
/** Each has a guest, with memory of its own. */
const maxRunning = 256;

const running = new WeakMap<RunParts, number>();

/** Runs a saved script as part of the caller's run. */
export async function runSnippet(parent: Call, name: string, input: Value): Promise<Value> {
  const { run, script } = parent;
  const { state } = run;
  running.set(run, (running.get(run) ?? 0) + 1);
  try {
    if (script.depth >= maxDepth) {
      state.fail({ code: "stack_overflow", message: `snippets nest more than ${maxDepth} deep` });
    }
    const message = `more than ${maxRunning} snippets are running at once`;
    if (running.get(run)! > maxRunning) state.fail({ code: "limit", message, hint: "run them in batches" });
    return state.running ? await drive(parent, name, input) : null;
  } finally {
    running.set(run, running.get(run)! - 1);
  }
}

async function drive(parent: Call, name: string, input: Value): Promise<Value> {
  const { run, seed, time } = parent;
  const recorded = run.past?.scripts.get(parent.record.id)?.launch;
  const { code: source, language } = recorded ?? (await run.scope.discovery.snippet(name));
  const runtime = findRuntime(run.scope.runtimes, language);
  if (runtime === undefined) {
    const message = `the snippet ${name} is written in ${language}, which this sandbox cannot run`;
    throw new TercetError("missing_runtime", `${message}: add the runtime of ${language} to the sandbox's runtimes`);
  }
  const launched = await launchScript(run, { source: normalized(source), runtime, input, seed, time, parent });
  if (launched === undefined) return null;
  let faults = "faults" in launched ? launched.faults : [];
  if ("script" in launched) {
    if (parent.finished) {
      launched.guest.stop();
      return null;
    }
    for (const key of launched.conflicts) {
      const message = `another run has changed the key ${key} since this one did, and the snippet ${name} goes on from there`;
      run.output.warn({ code: "store_conflict", message });
    }
    const ending = await launched.script.drive();
    if (ending === undefined && run.state.phase.is !== "paused") parent.cancel(unneeded);
    if (ending?.status !== "failed") return ending?.value ?? null;
    faults = ending.faults;
  }
  const { code, message, line, hint } = faults[0]!;
  const fault = { code, message: `in the snippet ${name}${line ? `, line ${line}` : ""}: ${message}`, hint };
  if (spentLimits.has(code)) run.state.fail(fault);
  throw new TercetError(code, fault.message, { hint });
}

/** Gives the place to save a snippet, once it has passed the check. */
export async function checkSnippet({ run, script }: Call, { name, code }: Snippet): Promise<Snippets> {
  const guest = (await run.scope.shared.guests(script.runtime)).isolation.open();
  const checked = await checkIn(run, guest, normalized(code), script.runtime).finally(() => guest.stop());
  const fault = checked === undefined ? unneeded : checked.faults[0];
  if (fault === undefined) return run.scope.snippets;
  const because = fault.line ? `, because of its line ${fault.line}` : "";
  throw new TercetError(fault.code, `the snippet ${name} was not saved${because}: ${fault.message}`, {
    hint: fault.hint,
  });
}
