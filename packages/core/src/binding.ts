import type { Fault } from "./fault.js";
import type { Runtime } from "./guest/runtime.js";
import type { Blobs, Tool } from "./tool.js";
import type { Awaitable, BlobHandle, Value, ValueMap } from "./value.js";

export type * from "./tool.js";

/** A top-level namespace under `tools`, such as one MCP server. */
export interface Namespace {
  name: string;
  description?: string;
  /** How to use its tools, in the words of their source. */
  instructions?: string;
  /** Set while its tools are unknown. Never rejects. Only those who need the namespace wait for it, then list again. */
  pending?: Promise<void>;
  /** A call into it may add tools. */
  dynamic?: boolean;
  /** Asks its source again. Never rejects. It is awaited once before a name in it is called unknown. */
  refresh?(): Promise<void>;
  /** Why it has no tools. A call into it fails with this. */
  fault?: Fault;
}

/** A saved script, which `codemode.run` runs by name. */
export type Snippet = { name: string; description: string; language: string; code: string };

export interface Listing {
  tools: readonly Tool[];
  namespaces?: readonly Namespace[];
  warnings?: readonly Fault[];
}

/** Bytes that a binding keeps outside the sandbox, such as those of a stored blob. */
export type BlobSource = { blob: BlobHandle; open(range: { start: number; end: number }): AsyncIterable<Uint8Array> };

/** What `store` and `load` reach, for one scope. Writes are made one at a time, in order. */
export interface Store {
  /** The values of `keys`, or of every key. `sources` supplies each blob in them that the sandbox may no longer hold. */
  read(keys: readonly string[] | null): Awaitable<{ values: ValueMap; sources?: readonly BlobSource[] }>;
  /** `undefined` deletes. Blobs in the value stay readable, through the `Blobs` given at opening, until the key changes. */
  write(key: string, value: Value | undefined): Awaitable<void>;
  /** The scope has closed, and its id was a made-up one. A store in memory may drop its values when it needs room. */
  abandon?(): void;
}

/** The saved scripts of one scope. */
export interface Snippets {
  /** Returns the same array for as long as nothing changed. */
  list(): Awaitable<readonly Snippet[]>;
  save(snippet: Snippet): Awaitable<void>;
  /** Runs the snippets that are not in the sandbox's own language. */
  readonly runtimes: readonly Runtime[];
}

/** A source of tools, or of the store or snippets. It keeps the process alive only while an operation is pending. */
export interface Binding<User = unknown> {
  /** Called at first use and after each change. It returns the same object for as long as nothing changed. */
  list?(context: { user: User }): Awaitable<Listing>;
  /** True if the list depends on `user`, so that each scope lists for itself. */
  readonly perUser?: boolean;
  /** Calls `changed` whenever the list may have changed. Returns the function that stops this. */
  watch?(changed: () => void): () => void;
  store?(scope: string, blobs: Blobs): Store;
  snippets?(scope: string): Snippets;
  /** Turns texts into vectors, which makes search hybrid. */
  readonly embed?: (texts: readonly string[]) => Promise<readonly ArrayLike<number>[]>;
  /** Erases what it keeps for this scope alone. */
  erase?(owner: { scope: string; user: User }): Awaitable<void>;
  /** Closes what the binding opened. A client that the user supplied stays open. */
  close?(): Awaitable<void>;
}
