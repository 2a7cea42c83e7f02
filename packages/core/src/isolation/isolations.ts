import { platform } from "#platform";
import type { Runtime } from "../guest/runtime.js";
import type { Awaitable } from "../value.js";
import type { Isolation } from "../guest-port.js";

type Kind = "worker" | "process" | "inline";
type Loaded = { isolation: Isolation; hash: string };

/** One isolation for each runtime in use: the sandbox's own, and those of snippets. */
export class Isolations {
  private readonly kind: Kind;
  private readonly opened = new Map<Runtime, Promise<Isolation>>();
  private readonly loaded = new Map<Runtime, Loaded>();

  constructor(kind: Kind) {
    this.kind = kind;
  }

  open(runtime: Runtime): Promise<Isolation> {
    const { kind } = this;
    const opened =
      this.opened.get(runtime) ??
      (kind === "inline"
        ? import("./inline.js").then(({ Inline }) => new Inline(runtime.guest))
        : platform.pool(kind, runtime.guest));
    this.opened.set(runtime, opened);
    return opened;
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
