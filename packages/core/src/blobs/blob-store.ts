import { platform } from "#platform";
import type { BlobSource } from "../binding.js";
import { messageOf, TercetError } from "../fault.js";
import type { ByteRange, Disk } from "../platform.js";
import { type Awaitable, BlobHandle, concat } from "../value.js";

/** A blob is in memory, on our disk, or at a source that somebody else keeps. */
export type Item = {
  readonly key: string;
  readonly blob: BlobHandle;
  bytes?: Uint8Array;
  open?: BlobSource["open"];
  onDisk?: boolean;
  owners: number;
  hash?: Promise<string>;
};

/** A stream that is longer goes to disk even when the memory budget has room, so that it is never copied whole. */
const maxBufferedBytes = 16 << 20;
/** What a blob counts for in retention beyond its bytes, so that empty ones are bounded too. */
const itemOverhead = 256;

function newId(): string {
  return `blob_${crypto.randomUUID().replaceAll("-", "").slice(-16)}`;
}

function diskFault(error: unknown): TercetError {
  return new TercetError("disk_full", `a blob could not be written to disk: ${messageOf(error)}`, { cause: error });
}

/** Owners that are finished, oldest first. The newest is kept whatever its size. */
export type Shelf = { readonly maxBytes: number; readonly owners: Map<string, number>; bytes: number };

/** Every blob of a sandbox. A blob lives while an owner holds it: a run, a stored key or an upload. */
export class BlobStore {
  private readonly items = new Map<string, Item>();
  private readonly held = new Map<string, Set<Item>>();
  /** Oldest first, which is the order of spilling. */
  private readonly inMemory = new Set<Item>();
  private readonly disk: Disk | undefined;
  private readonly maxMemoryBytes: number;
  private memoryBytes = 0;
  private spillError: unknown;
  /** Set while blobs are on their way to disk. Producers wait for it, so that they cannot outrun the disk. */
  spilling: Promise<void> | undefined;

  constructor(maxMemoryBytes: number, directory: string | undefined) {
    this.maxMemoryBytes = maxMemoryBytes;
    this.disk = platform.disk(directory);
  }

  find(scope: string, id: string): Item | undefined {
    return this.items.get(`${id}:${scope}`);
  }

  put(scope: string, owner: string, bytes: Uint8Array, mediaType: string): BlobHandle {
    if (this.spillError !== undefined && this.memoryBytes + bytes.length > this.maxMemoryBytes) {
      const error = this.spillError;
      this.spill();
      throw diskFault(error);
    }
    const item = this.add(scope, owner, new BlobHandle(newId(), mediaType, bytes.length));
    item.bytes = bytes;
    this.inMemory.add(item);
    this.memoryBytes += bytes.length;
    this.spill();
    return item.blob;
  }

  async putStream(
    scope: string,
    owner: string,
    stream: AsyncIterable<Uint8Array>,
    mediaType: string,
  ): Promise<BlobHandle> {
    const source = stream[Symbol.asyncIterator]();
    let size = 0;
    let sourceFailed = false;
    const next = async (): Promise<Uint8Array | undefined> => {
      sourceFailed = true;
      const { done, value } = await source.next();
      if (!done && !(value instanceof Uint8Array)) throw new TercetError("usage", "a blob's stream must yield bytes");
      sourceFailed = false;
      if (done) return undefined;
      size += value.length;
      // A copy, because a producer may fill the same buffer again.
      return new Uint8Array(value);
    };
    const head: Uint8Array[] = [];
    try {
      while (this.disk === undefined || size <= Math.min(maxBufferedBytes, this.maxMemoryBytes)) {
        const chunk = await next();
        if (chunk === undefined) return this.put(scope, owner, concat(head), mediaType);
        head.push(chunk);
      }
      const id = newId();
      const rest = async function* (): AsyncIterable<Uint8Array> {
        for (let chunk; (chunk = head.shift() ?? (await next()));) yield chunk;
      };
      await this.disk.write(id, rest()).catch((error: unknown) => {
        throw sourceFailed ? error : diskFault(error);
      });
      const item = this.add(scope, owner, new BlobHandle(id, mediaType, size));
      this.movedToDisk(item);
      return item.blob;
    } finally {
      void source.return?.().catch(() => {});
    }
  }

  /** Makes known a blob whose bytes are kept elsewhere. */
  adopt(scope: string, owner: string, { blob, open }: BlobSource): Item {
    const known = this.find(scope, blob.id);
    const item = known ?? this.add(scope, owner, blob);
    if (known === undefined || (item.bytes === undefined && !item.onDisk)) item.open = open;
    this.hold(owner, item);
    return item;
  }

  async *stream(item: Item, { start, end }: ByteRange): AsyncIterable<Uint8Array> {
    if (start >= end) return;
    if (item.bytes !== undefined) yield item.bytes.subarray(start, end);
    else yield* item.open!({ start, end });
  }

  read(item: Item): Awaitable<Uint8Array> {
    return item.bytes ?? this.gather(item);
  }

  hold(owner: string, item: Item): void {
    let items = this.held.get(owner);
    if (items === undefined) this.held.set(owner, (items = new Set()));
    if (items.has(item)) return;
    items.add(item);
    item.owners++;
  }

  /** Makes `items` all that `owner` holds. */
  replace(owner: string, items: readonly Item[]): void {
    const before = this.held.get(owner);
    this.held.delete(owner);
    for (const item of items) this.hold(owner, item);
    for (const item of before ?? []) if (--item.owners === 0) this.free(item);
  }

  releaseOwners(prefix: string): void {
    for (const owner of this.held.keys()) if (owner.startsWith(prefix)) this.replace(owner, []);
  }

  /** Keeps a finished owner's blobs for as long as the shelf has room. */
  shelve(shelf: Shelf, owner: string): void {
    const items = this.held.get(owner);
    if (items === undefined) return;
    this.unshelve(shelf, owner);
    let bytes = 0;
    for (const { blob } of items) bytes += blob.size + itemOverhead;
    shelf.owners.set(owner, bytes);
    shelf.bytes += bytes;
    for (const oldest of shelf.owners.keys()) {
      if (shelf.bytes <= shelf.maxBytes || oldest === owner) break;
      this.unshelve(shelf, oldest);
      this.replace(oldest, []);
    }
  }

  unshelve(shelf: Shelf, owner: string): void {
    shelf.bytes -= shelf.owners.get(owner) ?? 0;
    shelf.owners.delete(owner);
  }

  async close(): Promise<void> {
    this.items.clear();
    this.held.clear();
    this.inMemory.clear();
    await this.spilling;
    this.disk?.close();
  }

  private async gather(item: Item): Promise<Uint8Array> {
    const bytes = new Uint8Array(item.blob.size);
    let at = 0;
    for await (const chunk of this.stream(item, { start: 0, end: bytes.length })) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    if (at < bytes.length) throw new TercetError("unknown_blob", `${item.blob} is damaged: only ${at} bytes are left`);
    return bytes;
  }

  private add(scope: string, owner: string, blob: BlobHandle): Item {
    const item: Item = { key: `${blob.id}:${scope}`, blob, owners: 0 };
    this.items.set(item.key, item);
    this.hold(owner, item);
    return item;
  }

  private free(item: Item): void {
    this.items.delete(item.key);
    if (this.inMemory.delete(item)) this.memoryBytes -= item.blob.size;
    if (item.onDisk) void this.disk!.remove(item.blob.id);
  }

  private movedToDisk(item: Item): void {
    if (this.inMemory.delete(item)) this.memoryBytes -= item.blob.size;
    item.bytes = undefined;
    item.onDisk = true;
    item.open = (range) => this.disk!.read(item.blob.id, range);
  }

  private spill(): void {
    if (this.disk === undefined || this.memoryBytes <= this.maxMemoryBytes) return;
    this.spilling ??= this.writeOldest(this.disk).finally(() => (this.spilling = undefined));
  }

  /** A blob that cannot be written stays in memory; only new ones are refused. */
  private async writeOldest(disk: Disk): Promise<void> {
    try {
      for (const item of this.inMemory) {
        if (this.memoryBytes <= this.maxMemoryBytes) break;
        await disk.write(item.blob.id, [item.bytes!]);
        if (this.inMemory.has(item)) this.movedToDisk(item);
        else await disk.remove(item.blob.id);
      }
      this.spillError = undefined;
    } catch (error) {
      this.spillError = error;
    }
  }
}
