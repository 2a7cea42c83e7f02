import { outcomeValue } from "./abi/messages.js";
import type { Scope, ScopeOptions, ToolInfo } from "./api.js";
import type { Binding } from "./binding.js";
import { ScopeBlobs } from "./blobs/scope-blobs.js";
import { CatalogSource, Lister } from "./catalog/catalog-source.js";
import { Discovery } from "./prompt/discovery.js";
import { checkScript, normalized } from "./check/prepare.js";
import { TercetError } from "./fault.js";
import { History } from "./journal/history.js";
import { type Limits, withLimits } from "./limits.js";
import { demandOptions } from "./options.js";
import { asValue, awaitingIn, replay, resume } from "./run/resume.js";
import { runtimeFor } from "./run/launch.js";
import { RecordedReads } from "./run/recorded-reads.js";
import { Run } from "./run/run.js";
import { storeOwner } from "./run/stored.js";
import type { ScopeState, Shared } from "./scope-state.js";

/** What a scope takes over from its sandbox. */
export type Parent = Pick<ScopeState, "limits" | "policy"> & { source?: CatalogSource };

function demandText(value: unknown, what: string): void {
  if (typeof value !== "string")
    throw new TercetError("usage", `${what} must be a string, not ${value === null ? "null" : typeof value}`);
}

function demandBindings(bindings: readonly Binding[]): void {
  const isBinding = (binding: Binding): boolean => Boolean(binding?.list ?? binding?.store ?? binding?.snippets);
  if (Array.isArray(bindings) && bindings.every(isBinding)) return;
  throw new TercetError("usage", "bindings must be a list of bindings, such as [tools({ … }), store()]");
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
  demandBindings(bindings);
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
    snippets,
    runtimes: [...shared.runtimes, ...snippets.runtimes].filter(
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
  const { journal, runtime } = shared;
  let closing: Promise<void> | undefined;

  function demandOpen(): void {
    if (shared.closed || closing !== undefined)
      throw new TercetError("closed", `the ${shared.closed ? "sandbox" : "scope"} is closed`);
  }

  /** Every method but `close` goes through this, so that misuse always rejects and never throws. */
  function method<A extends unknown[], R>(
    first: string | undefined,
    body: (...args: A) => R | Promise<R>,
  ): (...args: A) => Promise<R> {
    return async (...args) => {
      demandOpen();
      if (first !== undefined) demandText(args[0], first);
      return body(...args);
    };
  }

  async function close(): Promise<void> {
    const runs = [...shared.live].filter((run) => run.scope === state);
    for (const run of runs) run.halt({ code: "aborted", message: "the sandbox was closed" });
    await Promise.allSettled(runs.map(({ result }) => result));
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

    run: method("the script", async (source, runOptions = {}) => {
      demandOptions("run", runOptions);
      const { input, signal, onEvent, dryRun, confirm, runId = crypto.randomUUID() } = runOptions;
      demandText(runId, "runId");
      const runtime = runtimeFor(state, runOptions.language);
      const reads = runOptions.readsFrom && (await RecordedReads.from(journal, id, runOptions.readsFrom));
      const loading = shared.guests(runtime);
      if (loading instanceof Promise) await loading;
      const { language } = runtime;
      const origin = {
        seed: (Math.random() * 2 ** 32) >>> 0,
        time: Date.now(),
        input: asValue(input),
        dryRun: !!dryRun,
        confirm: !!confirm,
      };
      const created = journal.create({ runId, scope: id, language });
      const log = created instanceof Promise ? await created : created;
      const run = new Run(state, {
        id: runId,
        log,
        reads,
        signal,
        onEvent,
        begin: { ...origin, source: normalized(source), language, limits },
      });
      if (shared.closed || closing !== undefined) run.halt({ code: "aborted", message: "the sandbox was closed" });
      return run.result;
    }),

    resume: method("runId", (runId, resumeOptions = {}) => {
      demandOptions("resume", resumeOptions);
      if (resumeOptions.source !== undefined) demandText(resumeOptions.source, "the script");
      return resume(state, runId, resumeOptions);
    }),

    replay: method("runId", (runId) => replay(state, runId)),

    check: method("the script", async (source, { language } = {}) => {
      const runtime = runtimeFor(state, language);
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

    search: method("the query", (query, searchOptions = {}) => discovery.search(runtime, query, searchOptions)),
    describe: method("the path", (path) => discovery.describe(runtime, path)),
    stubs: method(undefined, () => discovery.stubs(runtime)),
    prompt: method(undefined, ({ language, ...rest } = {}) => discovery.prompt(runtimeFor(state, language), rest)),
    promptParts: method("the task", (task, { language, ...rest } = {}) =>
      discovery.promptParts(runtimeFor(state, language), task, rest),
    ),
    catalog: method(undefined, () => discovery.tools()),
    runs: method(undefined, (filter = {}) => journal.list({ ...filter, scope: id })),

    inspect: method("runId", async (runId) => {
      const { summary, records } = await journal.read(runId, id);
      const { latest } = new History(runId, records);
      const { begin, output, ending } = latest;
      const calls = Array.from(latest.calls.values(), ({ record, outcome }) =>
        record.status === "ok" ? { ...record, result: outcomeValue(outcome!) } : record,
      );
      const end = ending?.status === "done" ? { value: ending.value } : ending && { fault: ending.faults[0] };
      return {
        ...summary,
        source: begin.source,
        calls: calls.sort((a, b) => a.id - b.id),
        awaiting: awaitingIn(latest),
        output,
        ...end,
      };
    }),

    erase: method(undefined, async () => {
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
