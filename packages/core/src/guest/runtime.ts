import type { Prepared } from "../abi/prepared.js";
import type { Declarations, ToolType } from "../schema/type-model.js";
import type { Awaitable } from "../value.js";

export type { Literal, MapLiteral, Prepared, Site } from "../abi/prepared.js";

/** A script language. It knows no binding: it prints the type model, and its guest speaks the ABI. */
export interface Runtime {
  /** Such as `js`, `starlark` or `scheme`. */
  readonly language: string;
  /** The tags that mark this language on a Markdown fence, the usual one first. */
  readonly fences: readonly string[];
  /** File extensions with their dot, the usual one first. */
  readonly extensions: readonly string[];
  /** A module that exports `load(options): Promise<Engine>`. Any thread can load it, so `options` must be cloneable. */
  readonly guest: {
    readonly url: string;
    readonly options?: unknown;
    /** Imports that module where a bundler can see it. Inline guests use it; it is not sent to other threads. */
    readonly module?: () => Promise<GuestModule>;
  };
  /** A whole file that parses in the language. Whatever text the schemas hold stays inside comments and strings. */
  stubs(declarations: Declarations): string;
  /** One line that shows how to call a tool. */
  signature(tool: ToolType): string;
  /** A short lesson in the language, for the model. It teaches only the features that are there. */
  primer(features: Features): string;
  /** The scripts of the worked examples, whose tasks and tools are in `prompt/examples.ts`. Any may be left out. */
  readonly examples?: Readonly<Partial<Record<ExampleName, string>>>;
  /** The names of its own repairs, so that a misspelt one in the option `repairs` is named. */
  readonly repairs?: readonly string[];
  /** Its own hints for spent limits, by fault code. */
  readonly hints?: Readonly<Record<string, string>>;
}

export type ExampleName =
  | "byId"
  | "byName"
  | "bySearch"
  | "change"
  | "changeById"
  | "changeByName"
  | "condition"
  | "best"
  | "cursor"
  | "pages"
  | "failure"
  | "skip";

export type Features = {
  store: boolean;
  /** The stubs are not listed, so the script must use `codemode.search` and `codemode.describe`. */
  discovery: boolean;
  snippets: boolean;
  /** Some tool may take or give images or audio. */
  media: boolean;
  /** False when worked examples follow, so that the primer needs none of its own and should name no tool. */
  example?: boolean;
};

export interface GuestModule {
  load(options: unknown): Promise<Engine>;
}

/** A compiled guest. Each thread loads one. */
export interface Engine {
  /** Changes whenever the same messages might give other replies. A run is replayed only on the same hash. */
  readonly hash: string;
  /** A new instance, not yet booted. */
  instantiate(): Awaitable<Machine>;
  /** Prepares on the host's side of the wall. Without it, the machine gets the ABI's prepare message. */
  prepare?(source: string, off: readonly string[]): Awaitable<Prepared>;
}

export type Range = readonly [start: number, end: number];

/**
 * One instance. Between two messages all its state is in `memory`, so the core starts, parks and restores runs by
 * copying `used()`, between any instances of one engine. An instance that has thrown is never used again.
 */
export interface Machine {
  readonly memory: WebAssembly.Memory;
  /** Loads the prelude. Called on an engine's first instance only; the others get its snapshot. */
  boot(): void;
  /** The reply may be a view of `memory`: the core copies it before anything else runs. */
  send(message: Uint8Array, host: GuestHost): Uint8Array;
  /** The stack, which grows down and holds nothing between messages. */
  stack(): Range;
  /** All other memory that has been written, in address order. Only the last range's end may change. */
  used(): readonly Range[];
}

/**
 * A guest's whole view of the outside during one message. Each method throws to end the step; let that pass through,
 * with `line` set on it if the machine knows which line of the code was running.
 */
export interface GuestHost {
  interrupt(): void;
  /** `bytes` is the size that the heap is about to have, less its size after boot. */
  reserve(bytes: number): void;
  /** `message` is copied at once. */
  emit(message: Uint8Array): void;
}
