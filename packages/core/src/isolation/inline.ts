import type { Runtime } from "../guest/runtime.js";
import { InstancePool } from "./instance-pool.js";
import type { Guest, Isolation } from "../guest-port.js";

/** A sandbox takes over the engine of an earlier one, unless that has been collected. By the guest's URL. */
const pools = new Map<string, WeakRef<InstancePool>>();
let lastId = 0;

async function poolOf(guest: Runtime["guest"]): Promise<InstancePool> {
  if (guest.options !== undefined) return InstancePool.load(guest);
  const pool = pools.get(guest.url)?.deref() ?? (await InstancePool.load(guest));
  pools.set(guest.url, new WeakRef(pool));
  return pool;
}

/** Guests on the calling thread. */
export class Inline implements Isolation {
  private pool: InstancePool | undefined;
  private readonly loading: Promise<string>;

  /** Starts loading, so that the module compiles while the rest of the core loads. */
  constructor(guest: Runtime["guest"]) {
    this.loading = poolOf(guest).then((pool) => (this.pool = pool).hash);
    this.loading.catch(() => {});
  }

  ready(): Promise<string> {
    return this.loading;
  }

  open(): Guest {
    const pool = this.pool!;
    const id = ++lastId;
    let stopped = false;
    const cancelled = (): boolean => stopped;
    return {
      send: (message, budget) => pool.send(id, message, budget, cancelled),
      stop() {
        stopped = true;
        pool.drop(id);
      },
    };
  }

  async close(): Promise<void> {
    await this.loading.catch(() => {});
    this.pool = undefined;
  }
}
