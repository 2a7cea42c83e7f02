import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";

/** Core's folders and top-level files. Each imports only those before it, types included. */
const order = `value fault limits tool result guest-port platform json timing
  abi schema check-options guest binding models isolation journal blobs api catalog
  search check report prompt scope-state run intrinsics
  options policy-rules telemetry scope assemble sandbox runtime index node cloudflare`.split(/\s+/);

const source = join(root, "packages/core/src");
const partOf = (path) =>
  relative(source, path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, "");

/** For each source file, the files of core that it imports. */
const imports = new Map(
  readdirSync(source, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(source, file))
    .map((file) => [
      file,
      Array.from(
        readFileSync(file, "utf8").matchAll(/(?:from |import\(|^import )"(\.[^"]+|#platform)"/gm),
        ([, path]) =>
          path === "#platform" ? join(source, "platform.ts") : resolve(dirname(file), path.replace(/js$/, "ts")),
      ),
    ]),
);

test("every part of core has its place in the order", () => {
  expect(new Set([...imports.keys()].map(partOf))).toEqual(new Set(order));
});

test("each part of core imports only those before it", () => {
  const backward = [...imports].flatMap(([file, targets]) =>
    targets
      .filter((target) => order.indexOf(partOf(target)) > order.indexOf(partOf(file)))
      .map((target) => `${relative(source, file)} imports ${relative(source, target)}`),
  );
  expect(backward).toEqual([]);
});

test("no file of the run loop or the journal leads back to itself", () => {
  const inCycle = [...imports.keys()].filter((file) => {
    const reached = new Set(imports.get(file));
    for (const next of reached) for (const target of imports.get(next)) reached.add(target);
    return reached.has(file) && ["run", "journal", "intrinsics"].includes(partOf(file));
  });
  expect(inCycle.map((file) => relative(source, file))).toEqual([]);
});
