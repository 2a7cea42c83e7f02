import type { Binding, Namespace } from "./binding.js";
import type { Fault } from "./fault.js";
import type { Runtime } from "./guest/runtime.js";
import type { WebWorker } from "./isolation/web-pool.js";
import type { Journal, RunStatus, RunSummary } from "./journal/journal.js";
import type { Limits } from "./limits.js";
import type { Block, CallRecord, Decision, RecordedDecision, RunEvent, RunResult } from "./result.js";
import type { Blobs, ToolInfo } from "./tool.js";
import type { Awaitable, Value, ValueMap } from "./value.js";

export type { Decision, ToolInfo };

export type Verdict = "allow" | "ask" | "deny";

/** Asked before every call, with validated arguments. A policy that throws denies. */
export type Policy<User = unknown> = (
  call: ToolInfo & { args: ValueMap; runId: string; user: User },
) => Awaitable<Verdict | { verdict: Verdict; reason?: string }>;

export interface ScopeOptions<User = unknown> {
  /** Scopes with one id share a store, blobs, runs, snippets and learned shapes. Default: a new id. */
  id?: string;
  /** Reaches tools, policy, and functions for headers and keys. Never journalled. */
  user?: User;
  /** Added to the sandbox's own. Closing the scope closes them. */
  bindings?: readonly Binding<User>[];
  /** Added to the sandbox's own. */
  runtimes?: readonly Runtime[];
  /** Replaces the sandbox's. */
  policy?: Policy<User>;
  limits?: Partial<Limits>;
  /** Tools for which this is false cannot be seen or called. Scopes that pass one function share a search index. */
  visible?: (tool: ToolInfo) => boolean;
}

export interface SandboxOptions<User = unknown> {
  runtime: Runtime;
  /** Further languages, which `run` and `prompt` choose by name. Each loads on first use. */
  runtimes?: readonly Runtime[];
  bindings?: readonly Binding<User>[];
  limits?: Partial<Limits>;
  /** Where guests live. Default: `"worker"`; in a browser, `"inline"`. */
  isolation?: "worker" | "process" | "inline";
  /**
   * In a page: starts a module worker that calls `serveRuntimes`. Scripts then run there, and tools stay in the page. It is
   * called for each language, and again when a script was stopped or holds a worker that another script needs.
   */
  worker?: () => WebWorker;
  /** Default: in memory, bounded. Closing the sandbox closes it. */
  journal?: Journal;
  /** Default: allow. */
  policy?: Policy<User>;
  /** `false` switches every repair off, `{ name: false }` one. */
  repairs?: boolean | Readonly<Record<string, boolean>>;
  /** `false` leaves hints out of faults and reports, so that a benchmark can price them. */
  hints?: boolean;
  /** For tools that are safe to repeat. Default: 3 attempts, 200 ms before the second, doubling. */
  retry?: { attempts?: number; delayMs?: number };
  /** Blobs go to `directory` (default: a temporary one) past `memoryBytes` (default: 128 MiB). */
  blobs?: { memoryBytes?: number; directory?: string };
  /** Finished runs give up their blobs, oldest first, past this many bytes. Default: 64 MiB. */
  retainBytes?: number;
}

export interface RunOptions {
  /** The script sees it as `input`. */
  input?: unknown;
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
  /** Performs reads, and lists writes as `planned` without making them. The store is left as it is. */
  dryRun?: boolean;
  /** Pauses after the check, for one decision on the whole script. Once approved, its calls are not asked about. */
  confirm?: boolean;
  /** A read that gives one page of a list gets the rest too, up to 50 pages, and the script sees them as one. */
  allPages?: boolean;
  /** Chooses the id, which must be new to the journal. */
  runId?: string;
  /** The same key in a scope is the same run: sent again, it joins the run, continues it, or gives its result. */
  key?: string;
  /** The harness's own data about the run, which `runs` and `inspect` give back. */
  metadata?: Readonly<Record<string, unknown>>;
  /** The language of one of the scope's `runtimes`. Default: that of `runtime`. */
  language?: string;
  /** Runs of this scope whose reads answer the same reads of this one, in order, until its first write. */
  readsFrom?: readonly string[];
}

export interface ResumeOptions extends Pick<RunOptions, "signal" | "onEvent" | "readsFrom" | "allPages"> {
  /** Applies once, to calls that the last pause showed. A call with no decision keeps waiting. */
  approve?: "all" | readonly number[];
  deny?: "all" | readonly number[];
  /** Gives each of these calls the result of its `earlier`. `"all"` skips those that have none to reuse. */
  reuse?: "all" | readonly number[];
  /** Who decided, for `inspect`. */
  by?: string;
  /** The script sees it in the error of each call in `deny`. */
  reason?: string;
  decisions?: readonly Decision[];
  /** An edited script. Calls that already finished are answered from the journal. */
  source?: string;
  /** Runs the script from its top and reuses nothing, so every write is made again. */
  restart?: boolean;
  /** `true` tries this out as a new dry run, and leaves the run as it is. `false` makes a dry run real. */
  dryRun?: boolean;
}

export type SearchHit = {
  kind: "tool" | "model" | "snippet";
  /** What a script writes after `tools.`. */
  path: string;
  namespace: string;
  /** The original name. */
  name: string;
  description: string;
  signature: string;
  score: number;
  /** The hit shares little with the query. */
  weak?: true;
  /** On the first hit, when all are weak: what to do next. */
  hint?: string;
};

export interface PromptOptions {
  /** One of the sandbox's. Default: that of `runtime`. */
  language?: string;
  /** Default: 4,000. */
  maxTokens?: number;
  /** The most tools to list for a task. Default: 8. */
  maxTools?: number;
  /** Also lists so many of the reads that the task is next likeliest to need. Default: 0. */
  extraTools?: number;
  /** Lists a paged read as if it gave all items, for a script that is run with `allPages`. */
  allPages?: boolean;
  /** Settles a task's `choice`: the paths of those of its tools that are needed, which may be none. */
  chosen?: readonly string[];
  /** The paths of tools to leave out of a task's list. */
  without?: readonly string[];
}

export interface PromptParts {
  /** By its English words, the task only asks for an answer, or asks for a change, or neither is clear. */
  intent: "question" | "change" | "unclear";
  /** The same for every task. */
  primer: string;
  /** Tasks on made-up tools, each with the reply that does it. */
  examples: { tools: string; task: string; reply: string }[];
  /** The tools for this task, as text. A question gets none that changes something. */
  tools: string;
  /** The same tools, by their original paths. */
  listed: string[];
  /** Set if the task's words do not tell which tool makes its change, or gives its answer. The list then has several. */
  choice?: {
    of: "change" | "answer";
    /** A short conversation that asks a model which. */
    messages: { role: "system" | "user" | "assistant"; content: string }[];
    /** What its reply says. Pass `chosen` to `promptParts` for the shorter list. */
    read(reply: string): { chosen?: string[]; noTool?: true };
  };
  /** Whether a tool is there to change something, by its hints or its name. It says nothing of what is safe to call. */
  isChange(path: string): boolean;
}

/** `everyScope` is for the sandbox itself. */
export type RunFilter = { status?: RunStatus; limit?: number; everyScope?: boolean };

export type ListedRun = RunSummary & { key?: string; metadata?: ValueMap; awaiting: CallRecord[] };

/** What the journal holds about a run. `source`, `calls` and `output` are those of its latest script. */
export type RunEvidence = ListedRun & {
  source: string;
  calls: (CallRecord & { result?: Value })[];
  /** Every write that an earlier version of the script started. */
  earlierWrites: (CallRecord & { result?: Value })[];
  decisions: RecordedDecision[];
  cancelled?: { by?: string; at: number };
  output: Block[];
  value?: unknown;
  fault?: Fault;
};

/** One conversation or caller. A failing script is a result; a misused method throws `TercetError`. */
export interface Scope {
  readonly id: string;
  readonly runtime: Runtime;
  /** Every language that it can run, `runtime` first. */
  readonly runtimes: readonly Runtime[];
  readonly blobs: Blobs;
  /** The policy in force, to which that of a narrower scope can defer. */
  readonly policy: Policy | undefined;
  run(source: string, options?: RunOptions): Promise<RunResult>;
  /** Continues a run that paused, failed or lost its process. Without `source`, a finished run gives its result again. */
  resume(runId: string, options?: ResumeOptions): Promise<RunResult>;
  /** Ends a run for good, as `failed` with the code `cancelled`. One that is `done` stays so. */
  cancel(runId: string, options?: { by?: string }): Promise<RunResult>;
  /** Runs a recorded script against its recorded results. It calls no tool, changes nothing, and fails with `diverged`. */
  replay(runId: string): Promise<RunResult>;
  /** Everything that is sure to fail. Calls nothing. */
  check(source: string, options?: { language?: string }): Promise<Fault[]>;
  search(query: string, options?: { limit?: number; namespace?: string }): Promise<SearchHit[]>;
  /** The stubs of a tool or a namespace, or the text of a snippet. */
  describe(path: string): Promise<string>;
  stubs(): Promise<string>;
  /**
   * The primer, with the stubs if they fit, and otherwise with how to find tools. With a `task`, it has the tools and the
   * worked examples that fit that task.
   */
  prompt(options?: PromptOptions & { task?: string }): Promise<string>;
  /** The prompt for a task, in parts from which to make a conversation. */
  promptParts(task: string, options?: PromptOptions): Promise<PromptParts>;
  /** Every visible tool with its JSON Schemas, and what went wrong in listing them. */
  catalog(): Promise<{
    tools: CatalogTool[];
    namespaces: Pick<Namespace, "name" | "description" | "instructions">[];
    warnings: Fault[];
  }>;
  runs(filter?: RunFilter): Promise<ListedRun[]>;
  inspect(runId: string): Promise<RunEvidence>;
  /** Cancels the unfinished runs of its id, and erases its store, snippets, shapes and memory; with `runs`, its records too. */
  erase(options?: { runs?: boolean }): Promise<void>;
  /** Cancels its live runs, and closes its bindings. */
  close(): Promise<void>;
}

export type CatalogTool = ToolInfo & {
  /** As a script spells it, from the root on. */
  spelling: readonly string[];
  description: string;
  inputSchema?: object;
  outputSchema?: object;
};

/** An idle sandbox never keeps the process alive. */
export interface Sandbox<User = unknown> extends Scope {
  scope(options?: ScopeOptions<User>): Scope;
}
