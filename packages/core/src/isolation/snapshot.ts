import type { Machine } from "../guest/runtime.js";

type Piece = { at: number; bytes: Uint8Array };

/** Parts of a machine's memory, and the size that the memory had. */
export type Snapshot = { pieces: Piece[]; end: number };

const wasmPage = 1 << 16;
/** Small, because a step changes reference counts all over the snapshot. */
const block = 1 << 9;
const stackBlock = 1 << 14;

function isZero(words: Int32Array, start: number, end: number): boolean {
  for (let i = start >>> 2; i < end >>> 2; i++) if (words[i] !== 0) return false;
  return true;
}

export function usedEnd(machine: Machine): number {
  return machine.used().at(-1)?.[1] ?? 0;
}

export function snapshot(machine: Machine): Snapshot {
  const memory = new Uint8Array(machine.memory.buffer);
  const pieces = machine.used().map(([at, end]) => ({ at, bytes: memory.slice(at, end) }));
  return { pieces, end: usedEnd(machine) };
}

function differs(memory: DataView, at: number, base: DataView, offset: number, length: number): boolean {
  if (offset + length > base.byteLength || length % 4 !== 0) return true;
  for (let i = 0; i < length; i += 4)
    if (memory.getInt32(at + i, true) !== base.getInt32(offset + i, true)) return true;
  return false;
}

/** The blocks in which a machine differs from `base`: all that a waiting run needs to keep. */
export function changes(machine: Machine, base: Snapshot): Snapshot {
  const memory = new DataView(machine.memory.buffer);
  const spans: [start: number, end: number][] = [];
  let size = 0;
  machine.used().forEach(([start, end], index) => {
    const original = new DataView(base.pieces[index]!.bytes.buffer);
    for (let at = start; at < end; at += block) {
      const length = Math.min(block, end - at);
      if (!differs(memory, at, original, at - start, length)) continue;
      size += length;
      const last = spans.at(-1);
      if (last?.[1] === at) last[1] += length;
      else spans.push([at, at + length]);
    }
  });
  const kept = new Uint8Array(size);
  let offset = 0;
  const pieces = spans.map(([at, end]) => {
    kept.set(new Uint8Array(memory.buffer, at, end - at), offset);
    return { at, bytes: kept.subarray(offset, (offset += end - at)) };
  });
  return { pieces, end: usedEnd(machine) };
}

export function restore(machine: Machine, saved: Snapshot): void {
  const missing = saved.end - machine.memory.buffer.byteLength;
  if (missing > 0) machine.memory.grow(Math.ceil(missing / wasmPage));
  const memory = new Uint8Array(machine.memory.buffer);
  for (const { at, bytes } of saved.pieces) memory.set(bytes, at);
}

/** Erases a run: its heap past the snapshot, and its stack down to the first 16 KiB that it never touched. */
export function reset(machine: Machine, base: Snapshot): void {
  const memory = new Uint8Array(machine.memory.buffer);
  const words = new Int32Array(memory.buffer);
  memory.fill(0, base.end, usedEnd(machine));
  const [low, high] = machine.stack();
  for (let end = high; end > low; end -= stackBlock) {
    const start = Math.max(low, end - stackBlock);
    if (isZero(words, start, end)) break;
    memory.fill(0, start, end);
  }
  restore(machine, base);
}

export function stackRanOut(machine: Machine, [low]: readonly [number, number]): boolean {
  return !isZero(new Int32Array(machine.memory.buffer), low, low + stackBlock);
}
