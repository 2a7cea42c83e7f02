import { constants } from "node:os";

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Calls `stop` on the first signal, with the exit code for it, and ends the process on the second. Returns the function
 * that stops listening: call that only once all runs are recorded. Without a listener of ours, the hook that ends child
 * processes takes a signal as unhandled, and kills this process too.
 */
export function onStop(stop: (exitCode: number) => void): () => void {
  let exitCode: number | undefined;
  const listener = (signal: (typeof stopSignals)[number]) => {
    if (exitCode !== undefined) process.exit(exitCode);
    stop((exitCode = 128 + constants.signals[signal]));
  };
  for (const signal of stopSignals) process.on(signal, listener);
  return () => {
    for (const signal of stopSignals) process.off(signal, listener);
  };
}
