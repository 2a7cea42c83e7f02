import type { Blobs } from "../tool.js";
import type { Awaitable, BlobHandle } from "../value.js";
import type { JournalEntry } from "./entries.js";
import type { RunLog, RunStatus } from "./journal.js";
import { RecordWriter } from "./record-writer.js";

/** A journal that dies with the process gains nothing from small records, so it gets them in batches of this size. */
const lazyBytes = 1 << 16;

/** Gathers a run's entries into records. Once a write has failed, every later commit fails in the same way. */
export class Recorder {
  private readonly log: RunLog;
  readonly durable: boolean;
  private readonly blobs: Blobs;
  private readonly failed: (error: unknown) => void;
  private record: RecordWriter | undefined;
  /** Why an entry or a record could not be written. */
  failure: unknown;
  private newBlobs: BlobHandle[] = [];
  private readonly keptBlobs = new Set<string>();
  private sync = false;
  /** The write in progress, and the one that will take whatever is added meanwhile. */
  private writing: Promise<void> | undefined;
  private next: Promise<void> | undefined;

  constructor(log: RunLog, durable: boolean, blobs: Blobs, failed: (error: unknown) => void) {
    this.failed = failed;
    this.log = log;
    this.durable = durable;
    this.blobs = blobs;
  }

  /** With `sync`, the record that holds this entry must survive a crash of the machine. */
  add(entry: JournalEntry, sync = false): void {
    try {
      (this.record ??= new RecordWriter()).add(entry);
    } catch (error) {
      this.failure ??= error;
    }
    this.sync ||= sync;
  }

  /** Stores the blobs ahead of the entries that are added next. */
  keep(blobs: readonly BlobHandle[]): void {
    if (!this.durable) return;
    for (const blob of blobs) {
      if (!this.keptBlobs.has(blob.id)) this.newBlobs.push(blob);
      this.keptBlobs.add(blob.id);
    }
  }

  /**
   * Resolves when a durable journal, or with `always` any journal, has everything added so far, or has `failed`. Commits
   * that are asked for together share a record.
   */
  commit(always = this.durable): Promise<void> | undefined {
    if (!always && (this.record?.length ?? 0) < lazyBytes) return undefined;
    return this.flush().catch((error: unknown) => this.failed((this.failure ??= error)));
  }

  async release(status: RunStatus): Promise<void> {
    try {
      if (this.durable || this.writing !== undefined) await this.flush();
      else await this.append();
    } catch (error) {
      // The first failure is the one to report. The run stays resumable from its last whole record.
      await Promise.resolve()
        .then(() => this.log.release("running"))
        .catch(() => {});
      throw error;
    }
    await this.log.release(status);
  }

  private flush(): Promise<void> {
    return (this.next ??= this.writing =
      Promise.resolve(this.writing).then(async () => {
        while (this.newBlobs.length > 0) {
          const blob = this.newBlobs.shift()!;
          await this.log.putBlob(blob, this.blobs.stream(blob));
        }
        this.next = undefined;
        await this.append();
      }));
  }

  private append(): Awaitable<void> {
    if (this.failure !== undefined) throw this.failure;
    const { record, sync } = this;
    if (record === undefined) return;
    this.record = undefined;
    this.sync = false;
    return this.log.append(record.finish(), sync);
  }
}
