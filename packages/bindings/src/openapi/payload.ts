import { BlobHandle, type Blobs } from "@tercet/core";
import type { Binary } from "../fields.js";

/** A request's body. Blobs in it are streamed, and it can be opened again after a redirect. */
export type Payload = { type: string; length: number; open(): AsyncIterable<Uint8Array> };

export function payloadOf(type: string, given: readonly (string | Binary)[], blobs: Blobs): Payload {
  const pieces = given.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece));
  return {
    type,
    length: pieces.reduce((sum, piece) => sum + (piece instanceof BlobHandle ? piece.size : piece.length), 0),
    async *open() {
      for (const piece of pieces) {
        if (piece instanceof BlobHandle) yield* blobs.stream(piece);
        else yield piece;
      }
    },
  };
}

export const mediaTypeOf = (value: unknown): string | undefined =>
  value instanceof BlobHandle ? value.mediaType : undefined;
