import { type Binding, checkOptions, type Store, TercetError } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { defaultStoreLimits, type StoreLimits } from "./limits.js";
import type { MemoryStore } from "./memory-store.js";

const diskStore = lazyModule(() => import("#disk-store"));
const memoryStore = lazyModule(() => import("./memory-store.js"));

export type StoreOptions = Partial<StoreLimits> & {
  /** Keeps values and their blobs in this folder, which several processes may share. Default: in memory. */
  directory?: string;
};

/** Gives scripts `store(key, value)` and `load(key)`. Each scope has its own keys. */
export function store(options: StoreOptions = {}): Binding {
  const sizes = { maxValueBytes: "positive", maxScopeBytes: "positive", maxKeys: "positive" } as const;
  checkOptions("store()", options, { directory: "any", ...sizes });
  const { directory } = options;
  const limits = { ...defaultStoreLimits };
  for (const name of Object.keys(limits) as (keyof StoreLimits)[]) limits[name] = options[name] ?? limits[name];
  if (directory === undefined) return inMemory(limits);
  if (typeof directory !== "string" || directory === "") throw usage("directory must be the path of a folder");
  return {
    store(scope, blobs) {
      let opening: Promise<Store> | undefined;
      const open = () =>
        (opening ??= diskStore().then(({ DiskStore }) => new DiskStore(directory, scope, blobs, limits)));
      return {
        read: async (keys) => (await open()).read(keys),
        write: async (key, value) => (await open()).write(key, value),
      };
    },
    erase: async ({ scope }) => (await diskStore()).eraseFolder(directory, scope),
  };
}

/** The values of all scopes together, and of those that were abandoned. */
const maxTotalBytes = 1 << 30;
const maxAbandonedBytes = 64 << 20;
/** What a scope counts for beside its values, so that many small ones are bounded too. */
const scopeOverheadBytes = 1024;

/** A scope takes up room only once it has written. */
function inMemory(limits: StoreLimits): Binding {
  const scopes = new Map<string, MemoryStore>();
  /** With their sizes, oldest first. */
  const abandoned = new Map<string, number>();
  let [totalBytes, abandonedBytes] = [0, 0];

  function reclaim(scope: string): void {
    abandonedBytes -= abandoned.get(scope) ?? 0;
    abandoned.delete(scope);
  }

  function erase(scope: string): void {
    reclaim(scope);
    totalBytes -= scopes.get(scope)?.bytes ?? 0;
    scopes.delete(scope);
  }

  return {
    store(scope) {
      reclaim(scope);
      return {
        read: (keys) => scopes.get(scope)?.read(keys) ?? { values: {} },
        async write(key, value) {
          const { MemoryStore } = await memoryStore();
          const opened = scopes.get(scope) ?? new MemoryStore(limits);
          const before = opened.bytes;
          opened.write(key, value, maxTotalBytes - totalBytes);
          scopes.set(scope, opened);
          totalBytes += opened.bytes - before;
        },
        abandon() {
          abandoned.set(scope, (scopes.get(scope)?.bytes ?? 0) + scopeOverheadBytes);
          abandonedBytes += abandoned.get(scope)!;
          while (abandonedBytes > maxAbandonedBytes) erase(abandoned.keys().next().value!);
        },
      };
    },
    erase: ({ scope }) => erase(scope),
  };
}

const usage = (message: string): TercetError => new TercetError("usage", `store(): ${message}`);
