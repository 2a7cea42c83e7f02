/** Where a spec and the files that it refers to come from: the disk, or one web origin. */
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, posix, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";
import { fileURLToPath } from "node:url";
import { resolved } from "./links.js";

/** Several times the largest public specs. It turns a wrong file into a quick refusal. */
const maxSpecBytes = 128 << 20;
const fetchTimeoutMs = 60_000;

export interface Source {
  /** The spec, as messages name it. */
  readonly label: string;
  /** The spec's own place, and its contents. */
  main(): Promise<{ place: string; bytes: Uint8Array }>;
  /** The one name of the place that `address` leads to from the file at `from`. Throws `Refused` if it may not be read. */
  locate(address: string, from: string): Promise<string>;
  read(place: string): Promise<Uint8Array>;
  /** A place as a path from the spec's folder. */
  nameOf(place: string, main: string): string;
}

export class Refused extends Error {}

/** Why a reference does not name a file that a local spec may read. */
export function refusalOf(reference: string): string | undefined {
  const address = unescape(reference.split("#")[0]!);
  if (/^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(address)) return "is an address, and nothing is fetched for a local spec";
  return /\.(json|ya?ml)$/i.test(address) ? undefined : "does not name a .json, .yaml or .yml file";
}

function budget(): (bytes: number) => void {
  let left = maxSpecBytes;
  return (bytes) => {
    if (bytes > left) throw new Error(`a spec and its files may hold at most ${maxSpecBytes >> 20} MiB`);
    left -= bytes;
  };
}

export function diskSource(spec: string | URL): Source {
  const label = String(spec).startsWith("file:") ? fileURLToPath(spec) : resolve(String(spec));
  const spend = budget();
  const read = async (path: string) => {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    spend(stats.size);
    return readFile(path);
  };
  return {
    label,
    read,
    async main() {
      const place = await realpath(label);
      return { place, bytes: await read(place) };
    },
    async locate(address, from) {
      const refusal = refusalOf(address);
      if (refusal !== undefined) throw new Refused(refusal);
      return realpath(resolve(dirname(from), unescape(address).replaceAll("\\", "/")));
    },
    nameOf: (place, main) => relative(dirname(main), place).replaceAll(sep, "/"),
  };
}

/** Only the spec itself may be redirected, and only when no headers go with it. */
export function webSource(spec: URL, headers: Readonly<Record<string, string>> = {}): Source {
  const spend = budget();
  const get = async (address: string, redirect: "follow" | "manual") => {
    const options = { headers, redirect, signal: AbortSignal.timeout(fetchTimeoutMs) };
    const reply = await fetch(address, options).catch((error: Error) => {
      // A header's value would be quoted by the error that refuses it.
      throw (
        error.cause ?? (error instanceof TypeError ? new Error("specHeaders must be lines of Latin-1 text") : error)
      );
    });
    if (!reply.ok) {
      await reply.body?.cancel();
      throw new Error(`the server answered ${reply.status} ${reply.statusText}`.trim());
    }
    const chunks: Uint8Array[] = [];
    for await (const chunk of reply.body ?? []) {
      spend(chunk.length);
      chunks.push(chunk);
    }
    return { place: reply.url, bytes: Buffer.concat(chunks) };
  };
  return {
    // The query may hold a key.
    label: spec.origin + spec.pathname,
    main: () => get(spec.href, Object.keys(headers).length === 0 ? "follow" : "manual"),
    read: async (place) => (await get(place, "manual")).bytes,
    async locate(address, from) {
      const url = resolved(address, new URL(from));
      if (url?.origin !== new URL(from).origin)
        throw new Refused("is on another origin than the spec, so it is not fetched");
      return url.href;
    },
    nameOf(place, main) {
      const { pathname, search } = new URL(place);
      return posix.relative(new URL(".", main).pathname, pathname) + search;
    },
  };
}
