import { setTimeout as sleep } from "node:timers/promises";

/** Clients list what there is as they start, and give up on a slow answer. */
export const listingPatienceMs = 5_000;

/** Undefined if `work` takes longer than a client would wait. */
export function inTime<T>(work: Promise<T>, limitMs = listingPatienceMs): Promise<T | undefined> {
  const patience = new AbortController();
  return Promise.race([work, sleep(limitMs, undefined, { signal: patience.signal })]).finally(() => patience.abort());
}
