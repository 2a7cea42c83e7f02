import { platform } from "#platform";

/** `setTimeout` that does not fire at once when the delay is past what it can hold. */
export function after(delayMs: number, action: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(action, Math.min(Math.ceil(Math.max(0, delayMs)), 2 ** 31 - 1));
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

/** Steps and quick tools can follow each other without ever returning to the event loop. This says when they must. */
export function yieldIfDue(now: number): Promise<void> | undefined {
  if (now - lastYield < holdMs) return undefined;
  return platform.breathe().then(() => void (lastYield = performance.now()));
}

let loads = 0;
let loadingSince = 0;
let loadingMs = 0;
let loadingListener: ((loading: boolean) => void) | undefined;

/** The clock that time limits are measured on. It stands still for all scripts while any of our own code is loading. */
export function scriptTime(now = performance.now()): number {
  return (loads > 0 ? loadingSince : now) - loadingMs;
}

/** Stops `scriptTime` until the function that it gives is called, which must happen once. */
export function beginLoading(): () => void {
  if (loads++ === 0) {
    loadingSince = performance.now();
    loadingListener?.(true);
  }
  return () => {
    if (--loads > 0) return;
    loadingMs += performance.now() - loadingSince;
    loadingListener?.(false);
  };
}

/** For a guest's thread, whose host keeps the time. */
export function watchLoading(listener: (loading: boolean) => void): void {
  loadingListener = listener;
}

/**
 * Wraps a dynamic import of a runtime or a binding, so that no script's time passes while it loads. The function that it
 * gives loads the module at its first call, and again after a failure.
 */
export function lazyModule<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load()
      .finally(beginLoading())
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}
