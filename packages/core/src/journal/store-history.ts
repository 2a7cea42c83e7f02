import type { Value, ValueMap } from "../value.js";
import type { JournalEntry, Launch } from "./entries.js";
import type { Version } from "./past.js";

/** `message` is the guest's last message that set the key. The first release recorded none. */
export type StoreWrite = { before: Value | undefined; message?: Uint8Array };

export const valueAt = (values: ValueMap, key: string): Value | undefined =>
  Object.hasOwn(values, key) ? values[key] : undefined;

/** What a run's journal says of the store. */
export class StoreHistory {
  readonly writes = new Map<string, StoreWrite>();
  /** A script of the first release was sent the whole store, so any key may be one that it made. */
  mayHaveAddedKeys = false;
  /** What the latest version found under each key. */
  readonly seen = new Map<string, Value | undefined>();

  add(entry: JournalEntry, version: Version): void {
    if (entry[0] === "begin") this.seen.clear();
    else if (entry[0] === "was") this.saw(entry[1], entry[2][0], version);
    else if (entry[0] === "launch") this.launched(entry[2], version);
    else if (entry[0] === "store") {
      const [, key, message] = entry;
      version.stored.add(key);
      if (!version.begin.dryRun) this.writes.set(key, { before: this.seen.get(key), message });
    }
  }

  private launched({ loads, stored }: Launch, version: Version): void {
    for (const key of loads ?? Object.keys(stored)) this.saw(key, valueAt(stored, key), version);
    this.mayHaveAddedKeys ||= loads === null && version.mode === undefined;
  }

  private saw(key: string, value: Value | undefined, { mode, stored }: Version): void {
    if (!this.seen.has(key) && !stored.has(key)) this.seen.set(key, value);
    if (mode === undefined && !this.writes.has(key)) this.writes.set(key, { before: value });
  }
}
