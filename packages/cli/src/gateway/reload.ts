import { unwatchFile, watchFile } from "node:fs";

/** Polling follows a file that an editor replaces, or that a link leads to, on every file system. */
const pollMs = 500;

/** Calls `reload` after any of the files has changed, one call at a time. Gives the function that ends this. */
export function whenChanged(paths: readonly string[], reload: () => Promise<void>): () => Promise<void> {
  let queue = Promise.resolve();
  let queued = false;
  const changed = () => {
    if (queued) return;
    queued = true;
    queue = queue.then(() => {
      queued = false;
      return reload();
    });
  };
  for (const path of paths) watchFile(path, { interval: pollMs, persistent: false }, changed);
  return () => {
    for (const path of paths) unwatchFile(path, changed);
    return queue;
  };
}
