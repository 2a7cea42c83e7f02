import type { Policy, SandboxOptions } from "./api.js";
import type { Binding, JsonSchema, Snippets, Store } from "./binding.js";
import type { Shelf } from "./blobs/blob-store.js";
import type { BlobHome, ScopeBlobs } from "./blobs/scope-blobs.js";
import type { CatalogSource } from "./catalog/catalog-source.js";
import type { Discovery } from "./prompt/discovery.js";
import type { Runtime } from "./guest/runtime.js";
import type { Isolation } from "./isolation/isolation.js";
import type { Limits } from "./limits.js";
import type { Run } from "./run/run.js";
import type { Awaitable } from "./value.js";

/** What all scopes of a sandbox share. */
export interface Shared extends BlobHome {
  readonly runtime: Runtime;
  readonly runtimes: readonly Runtime[];
  /** The names of the repairs that are switched off; `*` for all. */
  readonly repairsOff: readonly string[];
  readonly hints: boolean;
  readonly retry: Required<NonNullable<SandboxOptions["retry"]>>;
  /** The blobs of finished runs. */
  readonly finished: Shelf;
  readonly live: Set<Run>;
  closed: boolean;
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
  readonly user: unknown;
  readonly limits: Limits;
  readonly policy: Policy | undefined;
  readonly runtimes: readonly Runtime[];
  readonly source: CatalogSource;
  readonly discovery: Discovery;
  readonly blobs: ScopeBlobs;
  readonly store: Store | undefined;
  readonly snippets: Snippets;
  /** A binding keeps the snippets, so the primer teaches them. */
  readonly offersSnippets: boolean;
  readonly embed: Binding["embed"];
  readonly allows: (repair: string) => boolean;
}
