import { pack, toWire } from "../abi/codec.js";
import { allocate } from "../value.js";
import { formatVersion, type JournalEntry, laterEntries } from "./entries.js";

/** A list with a 32-bit count, then the version. */
const headBytes = 6;
/** Enough for most runs; a run that outgrows it is likely to make many calls. */
const firstBytes = 1024;
const grownBytes = 1 << 14;

/**
 * Builds one record. Every call adds five entries of small numbers, names and bytes, on which the codec would spend a
 * fifth of the call's time. So those are written here, and all other values by the codec.
 */
export class RecordWriter {
  length = headBytes;
  private entries = 0;
  private version = 1;
  private bytes = allocate(firstBytes);

  add(entry: JournalEntry): void {
    this.list(entry);
    this.entries++;
    if (laterEntries.has(entry[0])) this.version = formatVersion;
  }

  finish(): Uint8Array {
    const { length } = this;
    this.length = 0;
    this.head(0xdd, this.entries + 1);
    this.bytes[this.length] = this.version;
    return this.bytes.subarray(0, length);
  }

  private list(items: readonly unknown[], depth = 2): void {
    this.room(5);
    if (items.length < 16) this.bytes[this.length++] = 0x90 | items.length;
    else this.head(0xdd, items.length);
    for (const item of items) {
      this.room(32);
      if (typeof item === "number" && item >= 0 && Number.isSafeInteger(item)) {
        this.count(item);
      } else if (item === null || typeof item === "boolean") {
        this.bytes[this.length++] = item === null ? 0xc0 : item ? 0xc3 : 0xc2;
      } else if (item instanceof Uint8Array) {
        this.head(0xc6, item.length);
        this.copy(item);
      } else if (Array.isArray(item) && depth === 2) {
        this.list(item, depth + 1);
      } else if (typeof item !== "string" || !this.shortAscii(item)) {
        this.copy(pack(toWire(item, depth)));
      }
    }
  }

  private count(value: number): void {
    if (value < 0x80) this.bytes[this.length++] = value;
    else if (value < 2 ** 32) this.head(0xce, value);
    else {
      this.head(0xcf, value / 2 ** 32);
      this.word(value);
    }
  }

  private shortAscii(text: string): boolean {
    if (text.length > 31) return false;
    const { bytes, length } = this;
    let seen = 0;
    for (let i = 0; i < text.length; i++) seen |= bytes[length + 1 + i] = text.charCodeAt(i);
    if (seen > 0x7f) return false;
    bytes[length] = 0xa0 | text.length;
    this.length += 1 + text.length;
    return true;
  }

  private head(type: number, value: number): void {
    this.bytes[this.length++] = type;
    this.word(value);
  }

  private word(value: number): void {
    for (let shift = 24; shift >= 0; shift -= 8) this.bytes[this.length++] = value >>> shift;
  }

  private copy(source: Uint8Array): void {
    this.room(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
  }

  private room(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array(this.length + count + Math.max(this.length, grownBytes));
    grown.set(this.bytes.subarray(0, this.length));
    this.bytes = grown;
  }
}
