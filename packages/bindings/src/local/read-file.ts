import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { type FileHandle, lstat, open, realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { type BlobHandle, checkOptions, TercetError, type Tool, type ToolContext } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";

const mediaTypes = lazyModule(() => import("mrmime"));

export interface ReadFileOptions {
  /** The folders that may be read. A relative path is looked for in each, in order. */
  roots: readonly string[];
  /** A larger file comes as a handle, even if it is text. Default: 4 MiB. */
  maxTextBytes?: number;
}

function holds(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

const absent = (error: NodeJS.ErrnoException): undefined => {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
};

/** Paths outside the roots are refused before the disk is touched, so the answer tells nothing of what is there. */
async function openInside(roots: readonly string[], path: string): Promise<FileHandle> {
  const realRoots = (await Promise.all(roots.map((root) => realpath(root).catch(absent)))).filter(
    (root) => root !== undefined,
  );
  const hint = `read_file reads inside ${roots.join(", ")}`;
  const outside = new TercetError("denied", `${path} is outside the folders that may be read`, { hint });
  const candidates = roots
    .map((root) => resolve(root, path))
    .filter((candidate) => [...roots, ...realRoots].some((root) => holds(root, candidate)));
  if (candidates.length === 0) throw outside;

  for (const candidate of candidates) {
    const real = await realpath(candidate).catch(absent);
    if (real === undefined) continue;
    if (!realRoots.some((root) => holds(root, real))) throw outside;
    // Opening a named pipe would otherwise wait for a writer.
    const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      // A folder on the way may have become a link since the check.
      const [opened, again, named] = [await file.stat(), await realpath(real), await lstat(real)];
      if (again !== real || opened.ino !== named.ino || opened.dev !== named.dev) throw outside;
      if (!opened.isFile()) throw new Error(`${path} is ${opened.isDirectory() ? "a folder" : "not a regular file"}`);
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }
  throw new TercetError("tool_error", `there is no file ${path}`, { hint });
}

export function readFileTool(options: ReadFileOptions): Tool {
  checkOptions("read_file", options, { roots: "any", maxTextBytes: "count" }, "warn");
  const { roots: given, maxTextBytes = 4 << 20 } = options;
  if (!Array.isArray(given) || given.length === 0 || !given.every((root) => typeof root === "string" && root !== "")) {
    throw new TercetError("usage", "read_file needs roots: a list of the folders that it may read");
  }
  const roots = given.map((root) => resolve(root));

  async function contents(
    file: FileHandle,
    path: string,
    asBlob: boolean,
    context: ToolContext,
  ): Promise<string | BlobHandle> {
    const { lookup } = await mediaTypes();
    // The registered type of .ts is a video stream.
    const mediaType = (/\.m?ts$/.test(path) ? undefined : lookup(path)) ?? "application/octet-stream";
    const handleBecause = (cause: string): void => {
      if (!/^text\/|json|xml|yaml/.test(mediaType)) return;
      const hint = "pass it to a tool, or read parts of it with blobs.*";
      context.warn({ code: "not_text", message: `${path} came as a handle: ${cause}`, hint });
    };
    const large = (await file.stat()).size > maxTextBytes;
    if (asBlob || large || /^(image\/(?!svg)|audio\/|video\/|application\/pdf)/.test(mediaType)) {
      if (large && !asBlob) handleBecause(`it is larger than ${maxTextBytes} bytes`);
      return context.blobs.put(file.createReadStream({ autoClose: false, signal: context.signal }), mediaType);
    }
    const bytes = await file.readFile();
    if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
    handleBecause("it is not UTF-8 text");
    return context.blobs.put(bytes, mediaType);
  }

  return {
    namespace: [],
    name: "read_file",
    description: `Reads a file inside ${roots.join(", ")}. Text comes as a string, any other file as a handle.`,
    inputSchema: {
      type: "object",
      properties: { path: { type: "string" }, blob: { type: "boolean", description: "Give a handle even for text" } },
      required: ["path"],
    },
    outputSchema: { anyOf: [{ type: "string" }, { "x-blob": true }] },
    annotations: { readOnlyHint: true },
    async execute({ path, blob }, context) {
      if (typeof path !== "string" || path.includes("\0"))
        throw new TercetError("invalid_arguments", "path is not a path");
      const file = await openInside(roots, path);
      return contents(file, path, blob === true, context).finally(() => file.close());
    },
  };
}
