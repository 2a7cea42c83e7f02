import type { Scope, ScopeOptions, ToolInfo } from "./api.js";
import { ScopeBlobs } from "./blobs/scope-blobs.js";
import { CatalogSource, Lister } from "./catalog/catalog-source.js";
import { checkScript, normalized } from "./check/prepare.js";
import { TercetError } from "./fault.js";
import { type Limits, withLimits } from "./limits.js";
import { checkMethodOptions, type Method } from "./options.js";
import { demandRuntime } from "./run/launch.js";
import { storeOwner } from "./run/run-store.js";
import { runScript } from "./run/start.js";
import type { ScopeState, Shared } from "./scope-state.js";
import { Discovery } from "./prompt/discovery.js";

/** Loaded on use, as a first run needs none of it. */
const storedRuns = () => import("./run/stored-runs.js");

/** What a scope takes over from its sandbox. */
type Parent = Pick<ScopeState, "limits" | "policy" | "runtimes"> & { source?: CatalogSource };

function demandText(value: unknown, what: string): void {
  if (typeof value !== "string")
    throw new TercetError("usage", `${what} must be a string, not ${value === null ? "null" : typeof value}`);
}

function catalogSource(
  parent: Parent,
  own: Lister[],
  user: unknown,
  visible?: (tool: ToolInfo) => boolean,
): CatalogSource {
  const inherited = (parent.source?.listers ?? []).map((lister) =>
    lister.binding.perUser ? new Lister(lister.binding, user, lister) : lister,
  );
  const same = !own.some(({ binding }) => binding.list) && !inherited.some(({ binding }) => binding.perUser);
  if (same && parent.source !== undefined) return parent.source.narrowed(visible);
  return new CatalogSource([...inherited, ...own], visible);
}

function stateOf(shared: Shared, parent: Parent, options: ScopeOptions): ScopeState {
  const { id = crypto.randomUUID(), user, bindings = [], policy = parent.policy, visible } = options;
  demandText(id, "a scope's id");
  if (policy !== undefined && typeof policy !== "function") throw new TercetError("usage", "policy must be a function");
  const limits: Limits = withLimits(parent.limits, options.limits);
  const all = [...(parent.source?.listers ?? []).map(({ binding }) => binding), ...bindings];
  const blobs = new ScopeBlobs(shared, id);
  const { repairsOff } = shared;
  const keeper = all.findLast((binding) => binding.snippets);
  const snippets = (keeper ?? shared).snippets!(id);
  const state: ScopeState = {
    shared,
    id,
    user,
    limits,
    policy,
    blobs,
    source: catalogSource(
      parent,
      bindings.map((binding) => new Lister(binding, user)),
      user,
      visible,
    ),
    discovery: new Discovery(() => state),
    store: all.findLast((binding) => binding.store)?.store!(id, blobs),
    storedKeys: options.id === undefined ? new Set() : undefined,
    closed: false,
    snippets,
    runtimes: [...parent.runtimes, ...(options.runtimes ?? []), ...snippets.runtimes].filter(
      (one, at, list) => list.findIndex(({ language }) => language === one.language) === at,
    ),
    offersSnippets: keeper !== undefined,
    embed: all.findLast((binding) => binding.embed)?.embed,
    allows: (repair) => repairsOff.length === 0 || !(repairsOff.includes(repair) || repairsOff.includes("*")),
  };
  return state;
}

/** The public face of a scope. Its methods need no `this`. */
export function openScope(shared: Shared, parent: Parent, options: ScopeOptions): { scope: Scope; state: ScopeState } {
  const state = stateOf(shared, parent, options);
  const { id, discovery, limits } = state;
  const runtime = state.runtimes[0]!;
  let closing: Promise<void> | undefined;

  /**
   * Every method but `close` goes through this, so that misuse always rejects and never throws. `first` names a first
   * argument that is text, and the options come after it.
   */
  function method<A extends unknown[], R>(
    { first, name }: { first?: string; name?: Method },
    body: (...args: A) => R | Promise<R>,
  ): (...args: A) => Promise<R> {
    return async (...args) => {
      if (shared.closed || state.closed)
        throw new TercetError("closed", `the ${shared.closed ? "sandbox" : "scope"} is closed`);
      if (first !== undefined) demandText(args[0], first);
      if (name !== undefined) checkMethodOptions(name, args[first === undefined ? 0 : 1]);
      return body(...args);
    };
  }

  async function close(): Promise<void> {
    state.closed = true;
    const runs = [...shared.live.values()].filter((run) => run.scope === state);
    for (const run of runs) run.state.halt({ code: "aborted", message: "the sandbox was closed" });
    await Promise.allSettled(runs.map(({ result }) => result));
    for (const key of state.storedKeys ?? []) shared.store.shelve(shared.finished, storeOwner(id) + key);
    if (state.storedKeys?.size) state.store?.abandon?.();
    for (const lister of state.source.listers) if (!parent.source?.listers.includes(lister)) lister.close();
    const inherited = new Set(parent.source?.listers.map(({ binding }) => binding));
    await Promise.all(
      (options.bindings ?? []).filter((binding) => !inherited.has(binding)).map((binding) => binding.close?.()),
    );
  }

  const scope: Scope = {
    id,
    runtime,
    runtimes: state.runtimes,
    policy: state.policy,
    blobs: {
      put: state.blobs.put.bind(state.blobs),
      read: (blob) => state.blobs.read(blob),
      stream: (blob, range) => state.blobs.stream(blob, range),
      hash: (blob) => state.blobs.hash(blob),
    },

    run: method({ first: "the script", name: "run" }, (source, runOptions = {}) => {
      if (runOptions.key && runOptions.runId) throw new TercetError("usage", "run() takes a key or a runId, not both");
      return runScript(state, source, runOptions);
    }),

    resume: method({ first: "runId", name: "resume" }, async (runId, resumeOptions = {}) => {
      if (resumeOptions.source !== undefined) demandText(resumeOptions.source, "the script");
      return (await import("./run/resume.js")).resume(state, runId, resumeOptions);
    }),

    cancel: method({ first: "runId", name: "cancel" }, async (runId, { by } = {}) =>
      (await storedRuns()).cancel(state, runId, by),
    ),
    replay: method({ first: "runId" }, async (runId) => (await storedRuns()).replay(state, runId)),
    inspect: method({ first: "runId" }, async (runId) => (await storedRuns()).inspect(state, runId)),

    runs: method({ name: "runs" }, async (filter) => {
      if (filter?.everyScope && parent.source !== undefined) {
        throw new TercetError("usage", "a scope lists only its own runs; ask the sandbox for everyScope");
      }
      return (await storedRuns()).listRuns(state, filter ?? {});
    }),

    check: method({ first: "the script", name: "check" }, async (source, checkOptions) => {
      const runtime = demandRuntime(state.runtimes, checkOptions?.language);
      const guest = (await shared.guests(runtime)).isolation.open();
      const { timeoutMs: timeMs, memoryBytes, maxOutputBytes: outputBytes, maxMessageBytes: messageBytes } = limits;
      try {
        const send = (message: Uint8Array): ReturnType<typeof guest.send> =>
          guest.send(message, { timeMs, memoryBytes, outputBytes, messageBytes });
        return (await checkScript(normalized(source), runtime, state, send)).faults;
      } finally {
        guest.stop();
      }
    }),

    search: method({ first: "the query", name: "search" }, (query, searchOptions = {}) =>
      discovery.search(runtime, query, searchOptions),
    ),
    describe: method({ first: "the path" }, (path) => discovery.describe(runtime, path)),
    stubs: method({}, () => discovery.stubs(runtime)),
    prompt: method({ name: "prompt" }, ({ language, ...rest } = {}) =>
      discovery.prompt(demandRuntime(state.runtimes, language), rest),
    ),
    promptParts: method({ first: "the task", name: "prompt" }, (task, { language, ...rest } = {}) =>
      discovery.promptParts(demandRuntime(state.runtimes, language), task, rest),
    ),
    catalog: method({}, () => discovery.tools()),

    erase: method({ name: "erase" }, async ({ runs } = {}) => {
      if (runs && !shared.journal.erase) throw new TercetError("usage", "this journal cannot erase a scope's runs");
      await (await storedRuns()).cancelAll(state);
      if (runs) await (await storedRuns()).eraseRuns(state);
      const keepers = [
        shared,
        ...(parent.source?.listers ?? []).map(({ binding }) => binding),
        ...(options.bindings ?? []),
      ];
      shared.shapes(id).clear();
      shared.store.releaseOwners(storeOwner(id));
      await Promise.all(keepers.map(async (keeper) => keeper.erase?.({ scope: id, user: state.user })));
    }),

    close: () => (closing ??= close()),
  };
  return { scope, state };
}
