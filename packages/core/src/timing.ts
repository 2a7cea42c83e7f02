import { platform } from "#platform";

/** `setTimeout` that does not fire at once when the delay is past what it can hold. */
export function after(delayMs: number, action: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(action, Math.min(Math.ceil(delayMs), 2 ** 31 - 1));
}

/** Resolves after the delay, or as soon as `signal` fires. */
export function delay(delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = after(delayMs, end);
    signal.addEventListener("abort", end);
  });
}

const holdMs = 8;
let lastYield = 0;
let yielding: Promise<void> | undefined;

/** Steps and quick tools can follow each other without ever returning to the event loop. This says when they must. */
export function yieldIfDue(now: number): Promise<void> | undefined {
  if (now - lastYield < holdMs) return undefined;
  return (yielding ??= platform.breathe().then(() => {
    lastYield = performance.now();
    yielding = undefined;
  }));
}
