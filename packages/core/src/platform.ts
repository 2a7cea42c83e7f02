import { TercetError } from "./fault.js";
import type { Isolation } from "./guest-port.js";

export type ByteRange = { start: number; end: number };

export interface Disk {
  /** Leaves nothing behind if it fails. */
  write(id: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void>;
  read(id: string, range: ByteRange): AsyncIterable<Uint8Array>;
  remove(id: string): Promise<void>;
  close(): void;
}

/** What differs between a browser, which gets this file as `#platform`, and Node, which gets `node/platform`. */
export interface Platform {
  readonly defaultIsolation: "worker" | "inline";
  pool(kind: "worker" | "process", guest: { url: string; options?: unknown }): Promise<Isolation>;
  /** Where blobs go past the memory budget. */
  disk(directory: string | undefined): Disk | undefined;
  read(url: URL): Promise<Uint8Array>;
  sha256(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string>;
  toBase64(bytes: Uint8Array): string;
  fromBase64(text: string): Uint8Array;
  /** Runs `work`, and throws if it computes for too long, even inside a regular expression. Only Node can stop it. */
  withinTime<T>(ms: number, work: () => T): T;
  /** Lets timers and I/O run. */
  breathe(): Promise<void>;
}

export const platform: Platform = {
  defaultIsolation: "inline",
  pool: (kind) =>
    Promise.reject(new TercetError("usage", `isolation "${kind}" needs Node; here, pass worker or use "inline"`)),
  disk: () => undefined,
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new TercetError("usage", `could not load ${url}: status ${response.status}`);
    // A server for single-page apps answers any unknown path with its page.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      const cure = "under Vite's development server, name Tercet's packages in optimizeDeps.exclude";
      throw new TercetError("usage", `could not load ${url}: the server sent a page in its place; ${cure}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  },
  async sha256(chunks) {
    const parts: Uint8Array[] = [];
    for await (const chunk of chunks) parts.push(chunk);
    const digest = await crypto.subtle.digest("SHA-256", await new Blob(parts as BlobPart[]).arrayBuffer());
    return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  },
  toBase64: (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  fromBase64: (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)),
  withinTime: (_, work) => work(),
  // A timer for each caller: on Workers a timer dies with its request, and would leave the others waiting.
  breathe: () => new Promise((resolve) => setTimeout(resolve)),
};
