import type { Fault } from "./fault.js";
import type { Awaitable } from "./value.js";

/** What one message may use. */
export type Budget = { timeMs: number; memoryBytes: number; outputBytes: number; messageBytes: number };

/** What a guest emitted, then its reply or the fault that ended it. */
export type Reply = { emitted: Uint8Array[]; bytes?: Uint8Array; fault?: Fault };

/** Charged for each emitted message on top of its length, so that a flood of tiny ones is bounded too. */
export const emitOverhead = 128;

/** One script's guest, wherever it lives. It takes one message at a time, and never rejects because of the script. */
export interface Guest {
  /** The first message gets pristine memory. So does the one after a prepare, a fault, or a step that is not waiting. */
  send(message: Uint8Array, budget: Budget): Awaitable<Reply>;
  /** Interrupts a step in progress, and frees the guest. */
  stop(): void;
}

/** Where the guests of one runtime live. */
export interface Isolation {
  /** The engine's hash. Rejects if the runtime does not load. */
  ready(): Promise<string>;
  open(): Guest;
  close(): Promise<void>;
}
