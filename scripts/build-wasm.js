/**
 * Rebuilds each guest in `guests/` into `packages/runtime-NAME/assets/NAME.wasm`.
 *
 *     node scripts/build-wasm.js [--check] [NAME...]
 *
 * `--check` writes nothing, and fails if a file is stale. A guest's folder is a Rust crate for `guests/abi/build.js`, or
 * holds a `build.js` of its own, which exports:
 *
 * - `build()`, which gives the module's bytes
 * - `inputs`, if building is too slow for CI: the files and folders, relative to the guest's, that decide those bytes.
 *   A build then records their hash and the module's in `built.sha256`, and `--check` compares only that record.
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildCrate } from "../guests/abi/build.js";
import { root } from "./workspace.js";

const rustVersion = "1.96.0";
const guests = join(root, "guests");
const recordName = "built.sha256";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const contentOf = (file) => (existsSync(file) ? readFileSync(file) : Buffer.of());

/** Files that git ignores, such as a compiler's output, are no inputs. */
function recordOf(folder, inputs, module) {
  const query = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--error-unmatch", "--", ...inputs];
  const files = execFileSync("git", query, { cwd: folder, encoding: "utf8" })
    .split("\0")
    .filter((file) => file !== recordName && statSync(join(folder, file), { throwIfNoEntry: false })?.isFile());
  const lines = files.sort().map((file) => `${sha256(readFileSync(join(folder, file)))} ${file}\n`);
  return `inputs ${sha256(lines.join(""))}\nmodule ${sha256(module)}\n`;
}

/** Gives whether the guest's file was up to date. */
async function update(folder, file, checkOnly) {
  const recipe = join(folder, "build.js");
  const { build = () => buildCrate(folder, { root, rustVersion }), inputs } = existsSync(recipe)
    ? await import(pathToFileURL(recipe).href)
    : {};
  const record = join(folder, recordName);
  if (checkOnly && inputs) return String(contentOf(record)) === recordOf(folder, inputs, contentOf(file));
  const bytes = Buffer.from(await build());
  const fresh = bytes.equals(contentOf(file));
  if (checkOnly) return fresh;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
  if (inputs) writeFileSync(record, recordOf(folder, inputs, bytes));
  return fresh;
}

async function main() {
  const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
  const known = readdirSync(guests).filter((name) => existsSync(join(root, "packages", `runtime-${name}`)));
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`no guest is named ${unknown}; the guests are ${known.join(", ")}`);
  for (const name of positionals.length > 0 ? positionals : known) {
    const file = join(root, "packages", `runtime-${name}`, "assets", `${name}.wasm`);
    const fresh = await update(join(guests, name), file, values.check);
    if (fresh || !values.check) {
      console.log(`${relative(root, file)}: ${statSync(file).size} bytes, ${fresh ? "up to date" : "written"}`);
    } else {
      console.error(`${relative(root, file)} is stale: run npm run wasm -- ${name}`);
      process.exitCode = 1;
    }
  }
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
