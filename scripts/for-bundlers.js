// Writes each package's `for-bundlers/`, which its manifest's `imports` choose in place of files that are found by URL.
// A bundler for Node leaves such files behind, so it gets them inside a string. Workers may compile no WebAssembly
// themselves, so they import it.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { selfContained } from "./bundle.js";
import { published, root } from "./workspace.js";

const json = JSON.stringify;

function write(folder, name, text) {
  mkdirSync(join(root, folder, "for-bundlers"), { recursive: true });
  writeFileSync(join(root, folder, "for-bundlers", name), `${text}\n`);
}

/** An expression for the `data:` URL of a module. Its name keeps that long URL out of stack traces. */
async function dataUrl(name, source) {
  const code = `${await selfContained(source)}\n//# sourceURL=tercet-${name}.js`;
  return `"data:text/javascript," + encodeURIComponent(${json(code)})`;
}

async function writeGuest(folder) {
  const file = readdirSync(join(root, folder, "assets")).find((name) => name.endsWith(".wasm"));
  const name = file.replace(".wasm", "");
  const bytes = readFileSync(join(root, folder, "assets", file));
  const hash = json(createHash("sha256").update(bytes).digest("hex").slice(0, 32));
  write(
    folder,
    "workerd.js",
    `import module from "../assets/${file}";

const load = async (options) => (await import("../dist/guest.js")).load(options, { module, hash: ${hash} });

export const guest = () => ({ url: "tercet:${name}", module: async () => ({ load }) });`,
  );
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const packed = await promisify(brotliCompress)(bytes, { params });
  const source = `import { brotliDecompressSync } from "node:zlib";
    import { load as loadWith } from ${json(join(root, folder, "dist/guest.js"))};
    export async function load(options) {
      const bytes = brotliDecompressSync(Buffer.from(${json(packed.toString("base64url"))}, "base64url"));
      return loadWith(options, { module: await WebAssembly.compile(bytes), hash: ${hash} });
    }`;
  write(folder, "node.js", `let url;\nexport const guest = () => ({ url: (url ??= ${await dataUrl(name, source)}) });`);
}

async function writeThread() {
  const source = `import ${json(join(root, "packages/core/dist/node/guest-thread.js"))};`;
  write("packages/core", "thread.js", `export const threadUrl = new URL(${await dataUrl("thread", source)});`);
}

export async function writeForBundlers() {
  await Promise.all([writeThread(), ...published.filter((folder) => folder.includes("/runtime-")).map(writeGuest)]);
}
