import type { ResumeOptions, RunFilter, RunOptions, SandboxOptions, ScopeOptions } from "./api.js";
import type { Binding } from "./binding.js";
import { checkOptions, type OptionSpec } from "./check-options.js";
import { type Fault, TercetError } from "./fault.js";
import type { Runtime } from "./guest/runtime.js";
import { defaultLimits } from "./limits.js";

type Spec<Options> = Record<keyof Options, OptionSpec[string]>;

const listOf =
  <T>(expected: string, fits: (item: T) => unknown) =>
  (value: unknown): string | false =>
    !(Array.isArray(value) && value.every(fits)) && expected;

const callIds = (ids: unknown): string | false =>
  ids !== "all" && listOf('"all" or a list of call ids', Number.isInteger)(ids);

const controls = {
  signal: (signal: AbortSignal) =>
    typeof signal.addEventListener !== "function" && "an AbortSignal, such as controller.signal",
  onEvent: "function",
  allPages: "boolean",
  readsFrom: listOf("a list of run ids", (id) => typeof id === "string"),
} as const;

const access = {
  bindings: listOf<Binding>(
    "a list of bindings, such as [tools({ … }), store()]",
    (binding) => binding?.list ?? binding?.store ?? binding?.snippets,
  ),
  runtimes: listOf<Runtime>("a list of runtimes, such as [starlark()]", (runtime) => runtime?.guest?.url),
  limits: "any",
  policy: "function",
} as const;

/** Mistakes that throw, since a misspelt `policy` or `dryRun` would otherwise let writes through. */
const refused = {
  createSandbox: {
    runtime: "any",
    ...access,
    isolation: "any",
    worker: "any",
    journal: (journal: object) => !("claim" in Object(journal)) && "a journal, such as sqliteJournal(directory)",
    repairs: "any",
    hints: "any",
    retry: "any",
    blobs: "any",
    retainBytes: "any",
  } satisfies Spec<SandboxOptions>,
  scope: { id: "string", user: "any", ...access, visible: "function" } satisfies Spec<ScopeOptions>,
  run: {
    input: "any",
    ...controls,
    dryRun: "any",
    confirm: "any",
    runId: "string",
    key: (key: unknown) => (typeof key !== "string" || key === "") && "a string that is not empty",
    metadata: "object",
    language: "string",
  } satisfies Spec<RunOptions>,
  resume: {
    approve: callIds,
    deny: callIds,
    reuse: callIds,
    reason: "any",
    decisions: listOf("a list, such as [{ id: 1, approve: true }]", () => true),
    by: "string",
    source: "string",
    restart: "boolean",
    dryRun: "boolean",
    ...controls,
  } satisfies Spec<ResumeOptions>,
  cancel: { by: "string" },
  erase: { runs: "boolean" },
} as const satisfies Record<string, OptionSpec>;

/** Mistakes that only warn, since the first release let them pass. */
const doubted = {
  createSandbox: {
    hints: "boolean",
    retry: { attempts: "positive", delayMs: "count" },
    blobs: { memoryBytes: "count", directory: "string" },
    retainBytes: "count",
  },
  run: { dryRun: "boolean", confirm: "boolean" },
  resume: { reason: "string" },
  runs: {
    status: ["running", "paused", "done", "failed"],
    limit: "count",
    everyScope: "boolean",
  } satisfies Spec<RunFilter>,
  search: { limit: "any", namespace: "any" },
  prompt: {
    task: "string",
    language: "string",
    maxTokens: "any",
    maxTools: "any",
    extraTools: "any",
    allPages: "boolean",
    chosen: "list",
    without: "list",
  },
  check: { language: "string" },
} as const satisfies Record<string, OptionSpec>;

export type Method = keyof typeof refused | keyof typeof doubted;

/** Throws `usage` for a mistake that could do harm, and gives the others as warnings. */
export function checkMethodOptions(method: Method, options: unknown): Fault[] {
  const [strict, lenient] = [refused, doubted].map((specs) => (specs as Record<string, OptionSpec>)[method]);
  if (strict === undefined || options === undefined) return checkOptions(`${method}()`, options, lenient!, "warn");
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  const [limit] = given.find(([name]) => !(name in strict) && (name === "limits" || name in defaultLimits)) ?? [];
  if (limit !== undefined) {
    throw new TercetError(
      "usage",
      `${method}() has no option ${limit}; set it in the limits of the sandbox or a scope`,
    );
  }
  checkOptions(`${method}()`, options, strict);
  const rest = given.filter(([name]) => lenient !== undefined && name in lenient);
  return rest.length === 0 ? [] : checkOptions(`${method}()`, Object.fromEntries(rest), lenient!, "warn");
}
