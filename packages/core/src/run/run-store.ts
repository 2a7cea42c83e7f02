import { readEmitted } from "../abi/messages.js";
import type { ScopeBlobs } from "../blobs/scope-blobs.js";
import { type Fault, TercetError } from "../fault.js";
import type { History } from "../journal/history.js";
import type { Recorder } from "../journal/recorder.js";
import { type StoreWrite, valueAt } from "../journal/store-history.js";
import type { ScopeState } from "../scope-state.js";
import { blobsIn, setField, type Value, type ValueMap } from "../value.js";
import { canonical } from "./call-key.js";

/** How the name begins under which each key of a scope's store holds its blobs. */
export const storeOwner = (scope: string): string => `store:${JSON.stringify(scope)}`;

type Parts = {
  scope: Pick<ScopeState, "id" | "store" | "shared" | "storedKeys">;
  blobs: ScopeBlobs;
  recorder: Recorder;
  dryRun: boolean;
  warn(warning: Fault): void;
};

export const written = (message: Uint8Array): Value | undefined => (readEmitted(message) as { value?: Value }).value;

/** A run's dealings with its scope's store. An edited script does not see what its earlier versions stored. */
export class RunStore {
  /** The keys that this version has set. */
  readonly keys: Set<string>;
  private readonly parts: Parts;
  private readonly history: History | undefined;
  /** The keys whose first value in this version the journal has. */
  private readonly seen: Set<string>;
  /** What the script of a resumed run believes each key that it loaded to hold. */
  private readonly believed = new Map<string, Value | undefined>();

  constructor(parts: Parts, history: History | undefined) {
    this.parts = parts;
    this.history = history;
    this.keys = new Set(history?.latest.stored);
    this.seen = new Set(history?.store.seen.keys());
    const launch = history?.latest.scripts.get(0)?.launch;
    for (const key of launch ? (launch.loads ?? Object.keys(launch.stored)) : []) {
      const { message } = (this.keys.has(key) && history!.store.writes.get(key)) || {};
      this.believed.set(key, message ? written(message) : valueAt(launch!.stored, key));
    }
  }

  /** The keys that only earlier versions set. */
  dropped(): string[] {
    const writes = [...(this.history?.store.writes ?? [])];
    return writes.filter(([key, { message }]) => message && !this.keys.has(key)).map(([key]) => key);
  }

  /** What a script can `load`. `conflicts` were set by an earlier version, and then by another run. */
  async read(keys: readonly string[] | null): Promise<{ values: ValueMap; conflicts: string[] }> {
    const { blobs, recorder, scope, warn } = this.parts;
    const { values: current = {}, sources = [] } = (await scope.store?.read(keys)) ?? {};
    for (const source of sources) blobs.adopt(source);
    const [values, conflicts]: [ValueMap, string[]] = [{}, []];
    for (const key of keys ?? new Set([...Object.keys(current), ...(this.history?.store.writes.keys() ?? [])])) {
      let value = valueAt(current, key);
      const own = this.earlierWrite(key);
      if (own !== undefined && canonical(value) !== canonical(own.before)) {
        const message = `the key ${key} has changed since this run began, and the script sees its value of then`;
        if (own.message === undefined) warn({ code: "store_conflict", message });
        if (own.message === undefined || canonical(value) === canonical(written(own.message))) value = own.before;
        else conflicts.push(key);
      }
      if (value !== undefined) setField(values, key, value);
      if (keys !== null || value !== undefined) this.seen.add(key);
    }
    for (const blob of blobsIn(values)) {
      // A blob that is gone fails where the script uses it.
      await blobs.item(blob).then(
        () => recorder.keep([blob]),
        () => {},
      );
    }
    return { values, conflicts };
  }

  /** `message` is the guest's own, which holds the key and the value. */
  async write(key: string, value: Value | undefined, message: Uint8Array): Promise<void> {
    const { scope, blobs, recorder, dryRun, warn } = this.parts;
    if (scope.store === undefined) {
      return warn({
        code: "no_store",
        message: "this sandbox has no store, so store() keeps nothing for later scripts",
      });
    }
    const items = await Promise.all(blobsIn(value).map((blob) => blobs.item(blob)));
    const isFirst = !this.keys.has(key);
    if (!dryRun && isFirst && !this.seen.has(key)) {
      const before = valueAt((await this.read([key])).values, key);
      recorder.add(["was", key, before === undefined ? [] : [before]]);
    }
    if (this.believed.has(key)) await this.demandUnchanged(key, value);
    this.keys.add(key);
    recorder.add(["store", key, message]);
    if (dryRun) return;
    if (isFirst) await recorder.commit();
    if (recorder.failure !== undefined) return;
    await scope.store.write(key, value);
    scope.storedKeys?.add(key);
    scope.shared.store.unshelve(scope.shared.finished, storeOwner(scope.id) + key);
    scope.shared.store.replace(storeOwner(scope.id) + key, items);
  }

  private earlierWrite(key: string): StoreWrite | undefined {
    const past = this.history?.store;
    if (past === undefined || this.keys.has(key) || this.history!.versions.length === 1) return undefined;
    return past.writes.get(key) ?? (past.mayHaveAddedKeys ? { before: undefined } : undefined);
  }

  private async demandUnchanged(key: string, value: Value | undefined): Promise<void> {
    const current = valueAt((await this.read([key])).values, key);
    const believed = this.believed.get(key);
    this.believed.delete(key);
    if (canonical(current) === canonical(believed) || canonical(current) === canonical(value)) return;
    const message = `${key} was not stored, as another run has changed it since this script loaded it`;
    throw new TercetError("store_conflict", message, {
      hint: "continue the run with its script, which loads it again",
    });
  }
}
