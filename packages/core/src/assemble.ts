import type { Sandbox, SandboxOptions } from "./api.js";
import type { Binding, JsonSchema } from "./binding.js";
import { BlobStore, type Shelf } from "./blobs/blob-store.js";
import { intrinsics } from "./intrinsics/intrinsics.js";
import { memorySnippets } from "./intrinsics/memory-snippets.js";
import { checkOptions } from "./check-options.js";
import { repairNames } from "./check/repairs.js";
import { type Fault, TercetError } from "./fault.js";
import type { Isolations } from "./isolation/isolations.js";
import { memoryJournal } from "./journal/memory-journal.js";
import { defaultLimits, withLimits } from "./limits.js";
import { checkMethodOptions } from "./options.js";
import type { Shared } from "./scope-state.js";
import { openScope } from "./scope.js";
import { after } from "./timing.js";

const defaultBlobMemoryBytes = 128 << 20;
const defaultRetainBytes = 64 << 20;
const retainedUploadBytes = 4 * 2 ** 30;
/** The scopes that were used last keep their learned shapes. */
const maxScopesWithShapes = 1_000;

function shelf(maxBytes: number): Shelf {
  return { maxBytes, owners: new Map(), bytes: 0 };
}

function repairsOff({ repairs = true }: SandboxOptions): string[] {
  if (typeof repairs === "boolean") return repairs ? [] : ["*"];
  return Object.keys(repairs).filter((name) => repairs[name] === false);
}

/** A runtime that does not list its repairs may have any. */
function unknownRepairs({ repairs, runtime, runtimes }: SandboxOptions): Fault[] {
  const lists = [runtime, ...(runtimes ?? [])].map((one) => one.repairs);
  if (typeof (repairs ?? true) === "boolean" || lists.includes(undefined)) return [];
  const names = Object.fromEntries(
    [repairNames, "all_pages", ...lists].flat().map((name) => [name, "boolean" as const]),
  );
  return checkOptions("createSandbox()", { repairs }, { repairs: names }, "warn");
}

function shapesByScope(): Shared["shapes"] {
  const scopes = new Map<string, Map<string, JsonSchema>>();
  return (id) => {
    const shapes = scopes.get(id) ?? new Map<string, JsonSchema>();
    scopes.delete(id);
    scopes.set(id, shapes);
    if (scopes.size > maxScopesWithShapes) scopes.delete(scopes.keys().next().value!);
    return shapes;
  };
}

/** A sandbox around guests that are already starting. */
export function assemble(options: SandboxOptions, guests: Isolations): Sandbox {
  const listing = {
    ...intrinsics,
    warnings: [...checkMethodOptions("createSandbox", options), ...unknownRepairs(options)],
  };
  const builtIn: Binding = { list: () => listing };
  const expiries = new Map<string, ReturnType<typeof after>>();
  const { runtime, bindings = [], policy, retry = {}, blobs = {} } = options;
  const shared: Shared = {
    journal: options.journal ?? memoryJournal(),
    store: new BlobStore(blobs.memoryBytes ?? defaultBlobMemoryBytes, blobs.directory),
    finished: shelf(options.retainBytes ?? defaultRetainBytes),
    uploads: shelf(retainedUploadBytes),
    repairsOff: repairsOff(options),
    hints: options.hints ?? true,
    retry: { attempts: retry.attempts ?? 3, delayMs: retry.delayMs ?? 200 },
    live: new Map(),
    closed: false,
    paused({ id }, runId, expiresInMs) {
      clearTimeout(expiries.get(runId));
      expiries.delete(runId);
      if (expiresInMs === undefined || expiresInMs === Infinity || shared.closed) return;
      const deadline = Date.now() + expiresInMs;
      const timer = after(expiresInMs, () => {
        // One timer holds no more than 24 days.
        shared.paused({ id }, runId, Date.now() < deadline ? deadline - Date.now() : undefined);
        import("./run/stored-runs.js").then(({ expire }) => expire({ shared, id }, runId)).catch(() => {});
      });
      expiries.set(runId, timer.unref?.() ?? timer);
    },
    guests: (wanted) => guests.load(wanted),
    shapes: shapesByScope(),
    ...memorySnippets(),
  };
  const base = { limits: withLimits(defaultLimits, options.limits), policy: undefined, runtimes: [runtime] };
  const { scope, state } = openScope(shared, base, {
    id: "default",
    policy,
    runtimes: options.runtimes,
    bindings: [builtIn, ...bindings],
  });
  for (const lister of state.source.listers) if (!lister.binding.perUser) void lister.update();

  /** Scopes with bindings of their own, which are closed with the sandbox unless they were before. */
  const children = new Set<() => Promise<void>>();
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    shared.closed = true;
    const runs = [...shared.live.values()];
    for (const timer of expiries.values()) clearTimeout(timer);
    for (const run of runs) run.state.halt({ code: "aborted", message: "the sandbox was closed" });
    await Promise.allSettled(runs.map(({ result }) => result));
    const parts = [
      scope.close,
      ...children,
      () => guests.close(),
      () => shared.store.close(),
      () => shared.journal.close(),
    ];
    const outcomes = await Promise.allSettled(parts.map(async (part) => part()));
    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure !== undefined) throw failure.reason;
  }

  return {
    ...scope,
    scope(scopeOptions = {}) {
      if (shared.closed) throw new TercetError("closed", "the sandbox is closed");
      checkMethodOptions("scope", scopeOptions);
      const child = openScope(shared, state, scopeOptions).scope;
      if (!scopeOptions.bindings?.some((binding) => binding.close)) return child;
      children.add(child.close);
      return { ...child, close: () => child.close().finally(() => children.delete(child.close)) };
    },
    close: () => (closing ??= close()),
  };
}
