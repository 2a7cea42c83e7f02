import { type Checked, checkScript } from "../check/prepare.js";
import { type Fault, TercetError } from "../fault.js";
import type { Guest } from "../guest-port.js";
import type { Runtime } from "../guest/runtime.js";
import type { Launch } from "../journal/entries.js";
import { beginLoading } from "../timing.js";
import type { Value, ValueMap } from "../value.js";
import type { Call, RunParts } from "./call.js";
import { Script } from "./script.js";

type Plan = { source: string; runtime: Runtime; input: Value; seed: number; time: number; parent?: Call };

/** `conflicts` are keys of the store that both an earlier version of the script and another run have set. */
type Launched = { script: Script; guest: Guest; conflicts: string[] } | { faults: Fault[] };

/** A runtime of that name comes before one that only takes the name on a fence. */
export function findRuntime(runtimes: readonly Runtime[], language: string): Runtime | undefined {
  return runtimes.find((one) => one.language === language) ?? runtimes.find(({ fences }) => fences.includes(language));
}

export function demandRuntime(runtimes: readonly Runtime[], language: string | undefined): Runtime {
  const found = language === undefined ? runtimes[0] : findRuntime(runtimes, language);
  if (found !== undefined) return found;
  const message = `this sandbox runs ${runtimes.map((runtime) => runtime.language).join(", ")}, and not ${language}`;
  throw new TercetError("usage", message, { hint: "pass its runtime to createSandbox({ runtimes })" });
}

/** Checks a script in its guest. Undefined if the run was halted. */
export function checkIn(run: RunParts, guest: Guest, source: string, runtime: Runtime): Promise<Checked | undefined> {
  const send = (message: Uint8Array): ReturnType<Guest["send"]> =>
    guest.send(message, run.budget.forStep(performance.now()));
  return run.state.unlessHalted(checkScript(source, runtime, run.scope, send));
}

/** Checks a script and makes it ready to drive, or takes it up as the journal has it. Undefined if the run has stopped. */
export async function launchScript(run: RunParts, plan: Plan): Promise<Launched | undefined> {
  const { source, runtime, input, seed, time, parent } = plan;
  const guests = run.scope.shared.guests(runtime);
  const loaded = guests instanceof Promise ? await run.state.unlessHalted(guests.finally(beginLoading())) : guests;
  if (loaded === undefined) return undefined;
  const guest = loaded.isolation.open();
  const key = parent?.record.id ?? 0;
  const recorded = run.past?.scripts.get(key)?.launch;
  if (recorded !== undefined)
    return { script: new Script(run, runtime, guest, recorded, parent), guest, conflicts: [] };

  let script: Script | undefined;
  try {
    const checked = await checkIn(run, guest, source, runtime);
    if (checked === undefined || !run.state.running) return undefined;
    for (const warning of checked.warnings) run.output.warn(warning);
    if (parent === undefined) {
      for (const { name, line } of checked.repairs) run.output.repair(name, line);
      if (checked.faults.length === 0) run.review.expect(checked);
      run.budget.lower(checked.limits);
    }
    const { code, lines, roots, loads, names, faults } = checked;
    if (faults.length > 0) return { faults };
    const globals: ValueMap = { input };
    if (names.includes("ALL_TOOLS")) globals["ALL_TOOLS"] = await run.scope.discovery.flatList();
    const { values: stored = {}, conflicts = [] } = loads?.length === 0 ? {} : await run.store.read(loads);
    const { language } = runtime;
    const launch: Launch = { language, hash: loaded.hash, code, lines, seed, time, roots, globals, stored, loads };
    run.recorder.add(["launch", key, launch]);
    return { script: (script = new Script(run, runtime, guest, launch, parent)), guest, conflicts };
  } finally {
    if (script === undefined) guest.stop();
  }
}
