/**
 * `@tercet/core/journal`: what durable journals share, so that each refuses in the same words and notices the same
 * damage. Records and the chunks of a blob are both stored as numbered, checksummed parts.
 */
import { TercetError } from "../fault.js";
import { journalErrors } from "../journal/journal-errors.js";
import type { Awaitable, BlobHandle } from "../value.js";

export { journalErrors, retentionBytes } from "../journal/journal-errors.js";

/** A record of a run, or a chunk of a blob. `seq` counts from 0. */
export type Part = { seq: number; checksum: number; data: Uint8Array };

/** Every chunk of a blob but the last has this size. It is part of each stored format. */
const chunkBytes = 256 << 10;

/** The checksum also covers whose part it is and where it stands, so that a misplaced part is noticed. */
export function sealPart(id: string, seq: number, data: Uint8Array): Part {
  const { crc32 } = process.getBuiltinModule("node:zlib");
  return { seq, checksum: crc32(data) ^ crc32(`${seq} ${id}`), data };
}

function isIntact(part: Part | undefined, id: string, seq: number): part is Part {
  return part?.data instanceof Uint8Array && part.checksum === sealPart(id, seq, part.data).checksum;
}

/** The records of a run that should have `count` of them; otherwise `journal_damaged`. */
export function openRecords(where: string, runId: string, count: number, parts: readonly Part[]): Uint8Array[] {
  if (parts.length !== count) {
    throw journalErrors.damaged(where, `run ${runId} has ${parts.length} records instead of ${count}`);
  }
  return parts.map((part, seq) => {
    if (isIntact(part, runId, seq)) return plain(part.data);
    throw journalErrors.damaged(where, `record ${seq + 1} of run ${runId} fails its checksum`);
  });
}

/** Cuts a stream into parts, holding one at a time: store each before asking for the next. */
export async function* sealBlob(blob: BlobHandle, pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Part> {
  const chunk = new Uint8Array(Math.min(chunkBytes, blob.size));
  let seq = 0;
  let filled = 0;
  let total = 0;
  for await (let piece of pieces) {
    total += piece.length;
    if (total > blob.size) break;
    while (piece.length > 0) {
      const taken = Math.min(piece.length, chunk.length - filled);
      chunk.set(piece.subarray(0, taken), filled);
      piece = piece.subarray(taken);
      filled += taken;
      if (filled < chunk.length) continue;
      yield sealPart(blob.id, seq++, chunk);
      filled = 0;
    }
  }
  if (total !== blob.size) throw new TercetError("usage", `the bytes of blob ${blob.id} do not number ${blob.size}`);
  if (filled > 0) yield sealPart(blob.id, seq, chunk.subarray(0, filled));
}

/** The bytes of a range of a blob, fetching and checking only the parts that hold them. */
export async function* openBlob(
  where: string,
  blob: BlobHandle,
  range: { start: number; end: number },
  fetchPart: (seq: number) => Awaitable<Part | undefined>,
): AsyncGenerator<Uint8Array> {
  const end = Math.min(range.end, blob.size);
  for (let at = Math.max(range.start, 0); at < end;) {
    const seq = Math.floor(at / chunkBytes);
    const base = seq * chunkBytes;
    const part = await fetchPart(seq);
    if (!isIntact(part, blob.id, seq) || part.data.length !== Math.min(chunkBytes, blob.size - base)) {
      throw journalErrors.damaged(where, `chunk ${seq + 1} of blob ${blob.id} is missing or fails its checksum`);
    }
    yield plain(part.data).subarray(at - base, end - base);
    at = base + chunkBytes;
  }
}

/** Drivers give a `Buffer`, whose `slice` and JSON form differ from those of the bytes that were stored. */
function plain(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}
export { keyedRunId, messageScope } from "../journal/names.js";
