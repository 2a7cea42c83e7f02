import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Runtime, TercetError } from "@tercet/core";
import { builtInRuntime, builtInRuntimes } from "./built-in.js";

export type LoadRuntimeOptions = {
  /** Where a relative path starts, and where packages are looked for. Default: the working directory. */
  directory?: string;
  /** The export that is the runtime, or makes it. Default: the default export, or else the only candidate. */
  exportName?: string;
};

/** The module that each loaded runtime came from, which may be in another package than its guest. */
const origins = new WeakMap<Runtime, URL>();

/**
 * The runtime that a name means: a built-in language, or else a module, a package's folder or an installed package.
 * Any but the first runs that code in this process, outside the sandbox, so the name must come from someone trusted.
 */
export async function loadRuntime(name: string, options: LoadRuntimeOptions = {}): Promise<Runtime> {
  const builtIn = builtInRuntime(name);
  if (builtIn !== undefined) return builtIn;
  try {
    const url = await locate(name, resolve(options.directory ?? "."));
    const runtime = await runtimeIn(await import(url.href), name, options.exportName);
    origins.set(runtime, url);
    return runtime;
  } catch (error) {
    if (error instanceof TercetError) throw error;
    throw new TercetError("usage", `cannot load the language ${name}: ${(error as Error).message}`);
  }
}

/** The folder of a runtime's package, where its scenarios and examples are. */
export function packageFolder(runtime: Runtime): string {
  const start = dirname(fileURLToPath(origins.get(runtime) ?? runtime.guest.url));
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  return start;
}

async function locate(name: string, directory: string): Promise<URL> {
  const { moduleResolve } = await import("import-meta-resolve");
  const find = (specifier: string, folder: string): URL =>
    moduleResolve(specifier, pathToFileURL(join(folder, "package.json")), new Set(["node", "import"]));
  const path = resolve(directory, name);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return pathToFileURL(path);
  if (existsSync(join(path, "package.json"))) {
    const text = new TextDecoder().decode(readFileSync(join(path, "package.json")));
    const { name: own, exports, main = "index.js" } = JSON.parse(text) as Record<string, string>;
    return exports ? find(own!, path) : pathToFileURL(resolve(path, main));
  }
  if (name.startsWith(".") || isAbsolute(name)) throw new Error(`${path} is neither a module nor a package's folder`);
  try {
    return find(name, directory);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    const names = builtInRuntimes().map(({ language }) => language);
    throw new TercetError("usage", `cannot load "${name}": it is not a language, and no such package is installed`, {
      hint: `the built-in languages are ${names.join(", ")}; for any other, give its package or its path`,
    });
  }
}

const hasGuest = (value: unknown): value is Runtime => typeof (value as Runtime | undefined)?.guest?.url === "string";

async function runtimeIn(module: Record<string, unknown>, name: string, exportName?: string): Promise<Runtime> {
  const names = Object.keys(module).filter((key) => typeof module[key] === "function" || hasGuest(module[key]));
  const chosen = exportName ?? (names.includes("default") ? "default" : names.length === 1 ? names[0] : undefined);
  const found: unknown = chosen && (typeof module[chosen] === "function" ? await module[chosen]() : module[chosen]);
  if (!hasGuest(found)) {
    const exported = Object.keys(module).join(", ") || "nothing";
    throw new TercetError(
      "usage",
      `${name} does not export ${chosen ? `a runtime as ${chosen}` : "exactly one runtime"}`,
      {
        hint: `it exports ${exported}; make the runtime, or the function that returns it, the default export`,
      },
    );
  }
  const isList = (list: unknown, form: RegExp): boolean =>
    Array.isArray(list) && list.length > 0 && list.every((item) => typeof item === "string" && form.test(item));
  const lacks = [
    !isList([found.language], /\S/) && "a name as `language`",
    !isList(found.fences, /\S/) && "a list of tags as `fences`",
    !isList(found.extensions, /^\./) && "a list of `extensions`, each with its dot",
    ...(["stubs", "signature", "primer"] as const).map(
      (key) => typeof found[key] !== "function" && `a function \`${key}\``,
    ),
  ].filter(Boolean);
  if (lacks.length > 0) throw new TercetError("usage", `the runtime of ${name} lacks ${lacks.join(", and ")}`);
  return found;
}
