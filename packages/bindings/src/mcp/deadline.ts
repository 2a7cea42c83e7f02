/** The longest delay that a timer takes. */
export const foreverMs = 2 ** 31 - 1;

/** Waits for `work`, for at most `ms`, and says whether it ended. The process stays alive meanwhile. */
export async function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, ms, false)));
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A timer that does not keep the process alive. Returns the function that cancels it. */
export function later(ms: number, action: () => void): () => void {
  const timer = setTimeout(action, ms);
  timer.unref?.();
  return () => clearTimeout(timer);
}

/** Rejects as soon as `signal` fires, and leaves `work` running. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Waits for `ms`, or rejects as soon as `signal` fires. */
export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waiting = new Promise<void>((resolve) => (timer = setTimeout(resolve, ms)));
  return unlessAborted(signal, waiting).finally(() => clearTimeout(timer));
}
