import type { History } from "../journal/history.js";
import { blobsIn, setField, type Value, type ValueMap } from "../value.js";
import type { Run } from "./run.js";

/** How the name begins under which each key of a scope's store holds its blobs. */
export const storeOwner = (scope: string): string => `store:${JSON.stringify(scope)}`;

/** A run's dealings with its scope's store. */
export class Stored {
  readonly keys = new Set<string>();
  private readonly run: Run;
  private readonly history: History | undefined;
  /** The keys whose starting value the journal has; null for all. */
  private known: Set<string> | null;

  constructor(run: Run, history: History | undefined) {
    this.run = run;
    this.history = history;
    this.known = history?.knowsWholeStore ? null : new Set(history?.startingKeys);
  }

  /** What a script can `load`. An edited script sees the store as the first version found it. */
  async read(keys: readonly string[] | null, atStart: boolean): Promise<ValueMap> {
    const { blobs, recorder, scope } = this.run;
    const { values: current = {}, sources = [] } = (await scope.store?.read(keys)) ?? {};
    for (const source of sources) blobs.adopt(source);
    const values: ValueMap = {};
    const history = atStart ? this.history : undefined;
    for (const key of keys ?? [...Object.keys(history?.startingValues ?? {}), ...Object.keys(current)]) {
      const from = history?.knowsWholeStore || history?.startingKeys.has(key) ? history.startingValues : current;
      if (Object.hasOwn(from, key)) setField(values, key, from[key]!);
    }
    for (const blob of blobsIn(values)) {
      // A blob that is gone fails where the script uses it.
      await blobs.item(blob).then(
        () => recorder.keep([blob]),
        () => {},
      );
    }
    if (atStart && keys === null) this.known = null;
    else if (atStart) for (const key of keys ?? []) this.known?.add(key);
    return values;
  }

  async write(key: string, value: Value | undefined): Promise<void> {
    const { scope, output, recorder, origin } = this.run;
    if (scope.store === undefined) {
      return output.warn({
        code: "no_store",
        message: "this sandbox has no store, so store() keeps nothing for later scripts",
      });
    }
    this.keys.add(key);
    if (origin.dryRun) return;
    const items = await Promise.all(blobsIn(value).map((blob) => this.run.blobs.item(blob)));
    if (this.known?.has(key) === false) {
      const { values } = await scope.store.read([key]);
      recorder.add(["was", key, Object.hasOwn(values, key) ? [values[key]!] : []]);
      this.known.add(key);
      await this.run.commit();
    }
    await scope.store.write(key, value);
    scope.shared.store.replace(storeOwner(scope.id) + key, items);
  }
}
