import { platform } from "#platform";
import type { Runtime } from "../guest/runtime.js";
import type { Awaitable } from "../value.js";
import type { Isolation } from "../guest-port.js";
import type { WebWorker } from "./web-pool.js";

type Kind = "worker" | "process" | "inline";
type Loaded = { isolation: Isolation; hash: string };

/** One isolation for each runtime in use: the sandbox's own, and those of snippets. */
export class Isolations {
  private readonly kind: Kind;
  private readonly worker: (() => WebWorker) | undefined;
  private readonly opened = new Map<Runtime, Promise<Isolation>>();
  private readonly loaded = new Map<Runtime, Loaded>();

  constructor(kind: Kind, worker?: () => WebWorker) {
    this.kind = kind;
    this.worker = worker;
  }

  open(runtime: Runtime): Promise<Isolation> {
    const opened = this.opened.get(runtime) ?? this.start(runtime);
    this.opened.set(runtime, opened);
    return opened;
  }

  private async start(runtime: Runtime): Promise<Isolation> {
    const { kind, worker } = this;
    if (worker !== undefined) return (await import("./web-pool.js")).webPool(worker, runtime);
    if (kind === "inline") return new (await import("./inline.js")).Inline(runtime.guest);
    return platform.pool(kind, runtime.guest);
  }

  load(runtime: Runtime): Awaitable<Loaded> {
    return (
      this.loaded.get(runtime) ??
      this.open(runtime).then(async (isolation) => {
        const loaded = { isolation, hash: await isolation.ready() };
        this.loaded.set(runtime, loaded);
        return loaded;
      })
    );
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.opened.values(), async (opened) => (await opened).close()));
  }
}
