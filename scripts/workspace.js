// The packages of this repository, for the scripts that build and check them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** What `import … from "tercet"` gives. */
export const reexported = ["core", "runtime-quickjs", "runtime-starlark", "runtime-scheme", "bindings", "memory"].map(
  (name) => `packages/${name}`,
);

/** What the root package holds. */
export const bundled = [...reexported, "packages/languages", "benchmarks", "packages/cli"];

export const published = [...bundled, "packages/temporal"];

export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
}
