import { Writer } from "../abi/writer.js";
import { formatVersion, type JournalEntry } from "./entries.js";

/** Enough for most runs; a run that outgrows it is likely to make many calls. */
const firstBytes = 1024;

/** Builds one record: a list of the version and then the entries. */
export class RecordWriter extends Writer {
  private items = 1;

  constructor(entries: readonly JournalEntry[] = []) {
    super(firstBytes);
    this.head(0xdd, 0, 4);
    this.value(formatVersion, 1);
    for (const entry of entries) this.add(entry);
  }

  add(entry: JournalEntry): void {
    this.value(entry, 1);
    this.items++;
  }

  finish(): Uint8Array {
    const { length } = this;
    this.length = 0;
    this.head(0xdd, this.items, 4);
    return this.bytes.subarray(0, length);
  }
}
