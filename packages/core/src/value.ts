export type Awaitable<T> = T | Promise<T>;

/** True for a promise of any realm or library. */
export function isThenable<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
}

/** Goes on at once if the value is already there. */
export function andThen<T, U>(value: Awaitable<T>, next: (value: T) => Awaitable<U>): Awaitable<U> {
  return isThenable(value) ? Promise.resolve(value).then(next) : next(value);
}

const mark = Symbol.for("tercet.blob");

/** Names bytes that stay on the host. It means something only in the scope that made it. */
export class BlobHandle {
  readonly id: string;
  readonly mediaType: string;
  /** In bytes. */
  readonly size: number;

  constructor(id: string, mediaType: string, size: number) {
    this.id = id;
    this.mediaType = mediaType;
    this.size = size;
  }

  toString(): string {
    return `[blob ${this.id} ${this.mediaType} ${this.size} bytes]`;
  }

  /** Holds across duplicate installs of this package. */
  static [Symbol.hasInstance](value: unknown): value is BlobHandle {
    return typeof value === "object" && value !== null && mark in value;
  }
}
Object.defineProperty(BlobHandle.prototype, mark, { value: true });

/** What crosses between host and guest. An integer past 2^53 is a `bigint`. */
export type Value = null | boolean | number | bigint | string | Uint8Array | BlobHandle | Value[] | ValueMap;
export type ValueMap = { [key: string]: Value };

export function isMap(value: unknown): value is ValueMap {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Sets a key that came from outside, so that `__proto__` stays a key. */
export function setField<T>(map: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__")
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  else map[key] = value;
}

export function blobsIn(value: unknown, found: BlobHandle[] = []): BlobHandle[] {
  if (typeof value !== "object" || value === null) return found;
  if (Array.isArray(value)) for (const item of value) blobsIn(item, found);
  else if (value instanceof BlobHandle) found.push(value);
  else if (isMap(value)) for (const key in value) blobsIn(value[key], found);
  return found;
}

export function concat(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0]!;
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Copies the lists, maps and bytes, so that whoever gets the copy can change it. */
export function copyValue(value: Value): Value {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(copyValue);
  if (value instanceof Uint8Array) return new Uint8Array(value);
  if (!isMap(value)) return value;
  const copy: ValueMap = {};
  for (const key in value) setField(copy, key, copyValue(value[key]!));
  return copy;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

const slabBytes = 1 << 13;
let slab = new ArrayBuffer(slabBytes);
let slabUsed = 0;

/** A copy of part of a message. Short ones share a buffer, because making one costs more than most steps. */
export function copyBytes(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const length = end - start;
  if (length > slabBytes / 8) return new Uint8Array(bytes.subarray(start, end));
  if (slabUsed + length > slabBytes) [slab, slabUsed] = [new ArrayBuffer(slabBytes), 0];
  const copy = new Uint8Array(slab, slabUsed, length);
  slabUsed += length;
  if (length > 32) copy.set(bytes.subarray(start, end));
  else for (let i = 0; i < length; i++) copy[i] = bytes[start + i]!;
  return copy;
}
