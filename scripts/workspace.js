// The packages of this repository, for the scripts that build and check them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Python is not among them, so that a bundler leaves its large engine out unless `tercet/python` is imported. */
const runtimes = ["quickjs", "starlark", "scheme"].map((name) => `runtime-${name}`);

/** Each is published by itself, and the root package holds them all. */
export const published = ["core", ...runtimes, "runtime-python", "languages", "bindings", "memory", "temporal", "cli"]
  .map((name) => `packages/${name}`)
  .concat("benchmarks");

const indexes = (names) => names.map((name) => `${name}/dist/index.js`);

/** What `import … from "tercet"` gives in Node, in a browser and on Workers, as files of the root's `dist/`. */
export const reexported = {
  index: ["core/dist/node/index.js", ...indexes([...runtimes, "bindings", "memory"]), "cli/dist/gateway/index.js"],
  // Wrangler uploads every engine that an entry point reaches, used or not.
  workerd: indexes(["core", "runtime-quickjs", "bindings"]),
  browser: [...indexes(["core", ...runtimes]), "bindings/dist/tools/index.js", "bindings/dist/store/index.js"],
};

/** The packages that a first run loads, which are bundled by themselves too. */
export const merged = ["core", "runtime-quickjs", "bindings", "memory"].map((name) => `packages/${name}`);

export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
}
