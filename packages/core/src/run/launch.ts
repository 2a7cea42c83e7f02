import { type Checked, checkScript } from "../check/prepare.js";
import { type Fault, TercetError } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import type { Launch } from "../journal/entries.js";
import type { ScopeState } from "../scope-state.js";
import type { Value, ValueMap } from "../value.js";
import type { Call } from "./call.js";
import type { Run } from "./run.js";
import { Script } from "./script.js";

type Plan = { source: string; runtime: Runtime; input: Value; seed: number; time: number; parent?: Call };

export function runtimeFor({ runtimes }: Pick<ScopeState, "runtimes">, language: string | undefined): Runtime {
  const found =
    runtimes.find((runtime) => runtime.language === (language ?? runtime.language)) ??
    runtimes.find(({ fences }) => fences.includes(language!));
  if (found !== undefined) return found;
  const message = `this sandbox runs ${runtimes.map((runtime) => runtime.language).join(", ")}, and not ${language}`;
  throw new TercetError("usage", message, { hint: "pass its runtime to createSandbox({ runtimes })" });
}

async function globalsFor(run: Run, { names }: Checked, input: Value): Promise<ValueMap> {
  if (!names.includes("ALL_TOOLS")) return { input };
  return { input, ALL_TOOLS: await run.scope.discovery.flatList() };
}

/** Checks a script and makes it ready to drive, or takes it up as the journal has it. Undefined if the run was halted. */
export async function launchScript(run: Run, plan: Plan): Promise<Script | Fault[] | undefined> {
  const { source, runtime, parent } = plan;
  const guests = run.scope.shared.guests(runtime);
  const loaded = guests instanceof Promise ? await run.unlessHalted(guests) : guests;
  if (loaded === undefined) return undefined;
  const guest = run.adopt(loaded.isolation.open());
  const key = parent?.record.id ?? 0;
  const recorded = run.past?.scripts.get(key)?.launch;
  if (recorded !== undefined) return new Script(run, runtime, guest, recorded, parent);

  const checking = checkScript(source, runtime, run.scope, (message) =>
    guest.send(message, run.budget(performance.now())),
  );
  const checked = await run.unlessHalted(checking);
  if (checked === undefined || run.stopped) return undefined;
  for (const warning of checked.warnings) run.output.warn(warning);
  if (parent === undefined) {
    for (const { name, line } of checked.repairs) run.output.repair(name, line);
    run.lowerLimits(checked.limits);
  }
  if (checked.faults.length > 0) {
    guest.stop();
    return checked.faults;
  }

  const { code, lines, roots, loads } = checked;
  const launch: Launch = {
    language: runtime.language,
    hash: loaded.hash,
    code,
    lines,
    seed: plan.seed,
    time: plan.time,
    roots,
    globals: await globalsFor(run, checked, plan.input),
    stored: loads?.length === 0 ? {} : await run.stored.read(loads, parent === undefined),
    loads,
  };
  run.recorder.add(["launch", key, launch]);
  return new Script(run, runtime, guest, launch, parent);
}
