import type { Platform } from "../platform.js";
import { blobDisk } from "./blob-disk.js";
import { withinTime } from "./time-limit.js";

/** Shared, because Node runs all the immediates that are due before it looks at I/O again. */
let nextTurn: Promise<void> | undefined;

// Node's larger modules are fetched on use, here and nearby: importing them would be a fifth of a cold start.
export const platform: Platform = {
  defaultIsolation: "worker",
  pool: async (kind, guest) => (await import("./channel.js")).nodePool(kind, guest),
  disk: blobDisk,
  read: async (url) => process.getBuiltinModule("node:fs").readFileSync(url),
  async sha256(chunks) {
    const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
    for await (const chunk of chunks) hash.update(chunk);
    return hash.digest("hex");
  },
  toBase64: (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"),
  fromBase64(text) {
    const bytes = Buffer.from(text, "base64");
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  },
  withinTime,
  breathe: () => (nextTurn ??= new Promise((resolve) => setImmediate(resolve)).then(() => (nextTurn = undefined))),
};
