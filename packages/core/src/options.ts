import type { ResumeOptions, RunOptions, SandboxOptions, ScopeOptions } from "./api.js";
import { TercetError } from "./fault.js";
import { defaultLimits } from "./limits.js";
import { closest } from "./schema/closest.js";

type Kind = readonly [expected: string, fits: (value: never) => boolean];
/** Every option by name. `null` is for one that is checked where it is used. */
type Kinds<Options> = Record<keyof Options, Kind | null>;

const aFunction: Kind = ["a function", (value) => typeof value === "function"];
const controls = {
  signal: ["an AbortSignal, such as controller.signal", (value: AbortSignal) => Boolean(value.addEventListener)],
  onEvent: aFunction,
} as const;
const access = { bindings: null, limits: null, policy: aFunction };

const kinds = {
  createSandbox: {
    runtime: null,
    runtimes: null,
    ...access,
    isolation: null,
    journal: ["a journal, such as sqliteJournal(directory)", (value: object) => "claim" in Object(value)],
    repairs: null,
    hints: null,
    retry: null,
    blobs: null,
    retainBytes: null,
  } satisfies Kinds<SandboxOptions>,
  scope: { id: null, user: null, ...access, visible: aFunction } satisfies Kinds<ScopeOptions>,
  run: {
    input: null,
    ...controls,
    dryRun: null,
    confirm: null,
    runId: null,
    language: null,
    readsFrom: null,
  } satisfies Kinds<RunOptions>,
  resume: {
    approve: null,
    deny: null,
    reason: null,
    decisions: null,
    source: null,
    ...controls,
  } satisfies Kinds<ResumeOptions>,
};

function adviceOn(name: string, known: readonly string[]): string {
  if (name === "limits" || Object.hasOwn(defaultLimits, name)) return "set it in the limits of the sandbox or a scope";
  const near = closest(name, known);
  return near === undefined ? `its options are ${known.join(", ")}` : `did you mean ${near}?`;
}

/** An unknown option is refused, because a misspelt `policy` or `dryRun` would otherwise let writes through. */
export function demandOptions(method: keyof typeof kinds, options: unknown): void {
  if (options === undefined) return;
  const known: Readonly<Record<string, Kind | null>> = kinds[method];
  const misuse = (problem: string) => new TercetError("usage", `${method}() ${problem}`);
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw misuse(`takes its options as an object: { ${Object.keys(known).join(", ")} }`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(known, name)) throw misuse(`has no option ${name}; ${adviceOn(name, Object.keys(known))}`);
    const kind = known[name];
    if (kind && value !== null && !kind[1](value as never)) throw misuse(`needs ${name} to be ${kind[0]}`);
  }
}
