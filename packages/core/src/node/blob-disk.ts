import type { Disk } from "../platform.js";

const fs = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");

const chunkBytes = 1 << 18;

/** Spilled blobs, in a private folder under `parent` that is made on first use and goes when the sandbox does. */
export function blobDisk(parent: string = process.getBuiltinModule("node:os").tmpdir()): Disk {
  let folder: string | undefined;
  function close(): void {
    process.off("exit", close);
    if (folder !== undefined) fs.rmSync(folder, { recursive: true, force: true });
    folder = undefined;
  }
  function file(id: string): string {
    if (folder === undefined) {
      fs.mkdirSync(parent, { recursive: true });
      folder = fs.mkdtempSync(join(parent, "tercet-blobs-"));
      process.on("exit", close);
    }
    return join(folder, id);
  }
  const remove = (id: string): Promise<void> =>
    folder === undefined ? Promise.resolve() : fs.promises.rm(join(folder, id), { force: true }).catch(() => {});
  return {
    async write(id, chunks) {
      try {
        await process.getBuiltinModule("node:stream/promises").pipeline(chunks, fs.createWriteStream(file(id)));
      } catch (error) {
        await remove(id);
        throw error;
      }
    },
    read: (id, { start, end }) => fs.createReadStream(file(id), { start, end: end - 1, highWaterMark: chunkBytes }),
    remove,
    close,
  };
}
