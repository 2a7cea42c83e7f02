import type { Policy, SandboxOptions } from "./api.js";
import type { Binding, JsonSchema, Snippets, Store } from "./binding.js";
import type { Shelf } from "./blobs/blob-store.js";
import type { BlobHome, ScopeBlobs } from "./blobs/scope-blobs.js";
import type { CatalogSource } from "./catalog/catalog-source.js";
import type { Discovery } from "./prompt/discovery.js";
import type { Fault } from "./fault.js";
import type { Runtime } from "./guest/runtime.js";
import type { Isolation } from "./guest-port.js";
import type { Recorder } from "./journal/recorder.js";
import type { Limits } from "./limits.js";
import type { RunResult } from "./result.js";
import type { Awaitable } from "./value.js";

/** A run that this sandbox is driving. */
type LiveRun = {
  scope: ScopeState;
  source: string;
  result: Promise<RunResult>;
  state: { halt(fault: Fault): void };
  recorder: Recorder;
};

/** What all scopes of a sandbox share. */
export interface Shared extends BlobHome {
  /** The names of the repairs that are switched off; `*` for all. */
  readonly repairsOff: readonly string[];
  readonly hints: boolean;
  readonly retry: Required<NonNullable<SandboxOptions["retry"]>>;
  /** The blobs of finished runs. */
  readonly finished: Shelf;
  readonly live: Map<string, LiveRun>;
  closed: boolean;
  /** Ends a paused run in so long, so that its memory is freed even if nobody looks at it. Undefined stops that. */
  paused(scope: { id: string }, runId: string, expiresInMs: number | undefined): void;
  /** Loaded and ready, with its engine's hash. */
  guests(runtime: Runtime): Awaitable<{ isolation: Isolation; hash: string }>;
  /** Learned result shapes by tool, for one scope id. */
  shapes(scope: string): Map<string, JsonSchema>;
  /** The snippets of a scope that has no binding for them. */
  snippets(scope: string): Snippets;
  /** Erases those snippets. */
  erase: NonNullable<Binding["erase"]>;
}

/** Everything that a run needs from its scope. */
export interface ScopeState {
  readonly shared: Shared;
  readonly id: string;
  closed: boolean;
  readonly user: unknown;
  readonly limits: Limits;
  readonly policy: Policy | undefined;
  readonly runtimes: readonly Runtime[];
  readonly source: CatalogSource;
  readonly discovery: Discovery;
  readonly blobs: ScopeBlobs;
  readonly store: Store | undefined;
  /** The keys that it has set, if it has no id of the harness's choosing, under which they would be looked for again. */
  readonly storedKeys: Set<string> | undefined;
  readonly snippets: Snippets;
  /** A binding keeps the snippets, so the primer teaches them. */
  readonly offersSnippets: boolean;
  readonly embed: Binding["embed"];
  readonly allows: (repair: string) => boolean;
}
