/**
 * Builds a guest that is a Rust crate. `docs/abi.md` lists what its Cargo.toml may ask for.
 *
 *     node build.js CRATE_FOLDER OUT.wasm
 */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { markWritableData, preboot } from "./wasm-file.js";

export { preboot };

const target = "wasm32-unknown-unknown";

/** @param {string} program @param {string[]} args @param {object} [options] */
function output(program, args, options) {
  const settings = { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"], ...options };
  try {
    return execFileSync(program, args, settings);
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error(`${program} is not on PATH: install Rust with the ${target} target`, { cause: error });
  }
}

/** The folders of this machine that would be named in the module, each with the name to give it. */
function machineFolders(metadata, root) {
  const sysroot = output("rustc", ["--print", "sysroot"]).trim();
  const commit = /commit-hash: (\w+)/.exec(output("rustc", ["-vV"]))[1];
  // A registry's folder is named after its host, so the whole folder is replaced.
  const outside = metadata.packages.filter(({ source }) => source !== null);
  const registries = new Set(outside.map(({ manifest_path }) => dirname(dirname(manifest_path))));
  return [
    [root, "tercet"],
    [metadata.target_directory, "target"],
    [join(sysroot, "lib/rustlib/src/rust"), `/rustc/${commit}`],
    ...[...registries].map((folder) => [folder, "crates"]),
  ];
}

/**
 * Gives the bytes of the crate's module. They depend on the sources, the lock file and the compilers, and not on the
 * machine. With `rustVersion`, any other Rust is refused, and so is a lock file that would change.
 *
 * @param {string} folder
 * @param {{ root?: string, rustVersion?: string }} [options] `root` holds all of the crate's own sources.
 * @returns {Promise<Buffer>}
 */
export async function buildCrate(folder, { root, rustVersion } = {}) {
  if (!existsSync(join(folder, "Cargo.toml"))) throw new Error(`${folder} has no Cargo.toml`);
  const cwd = realpathSync(folder);
  for (const program of rustVersion === undefined ? [] : ["cargo", "rustc"]) {
    const found = output(program, ["--version"]).split(" ")[1];
    if (found !== rustVersion) throw new Error(`${program} ${rustVersion} must be first on PATH; found ${found}`);
  }
  const locked = rustVersion === undefined ? [] : ["--locked"];
  const metadata = JSON.parse(
    output("cargo", ["metadata", ...locked, "--format-version=1", "--filter-platform", target], { cwd }),
  );
  const crate = metadata.packages.find(({ id }) => id === metadata.resolve.root);
  const settings = crate?.metadata?.tercet ?? {};
  const library = crate?.targets.find(({ kind }) => kind.includes("cdylib"));
  if (!settings["stack-bytes"] || library === undefined) {
    const needs = 'stack-bytes under [package.metadata.tercet], and crate-type = ["cdylib"] under [lib]';
    throw new Error(`${join(folder, "Cargo.toml")} needs ${needs}`);
  }

  const folders = machineFolders(metadata, root ?? cwd);
  const flags = [
    ...folders.map(([from, to]) => `--remap-path-prefix=${from}=${to}`),
    "-Clink-arg=--stack-first",
    `-Clink-arg=-zstack-size=${settings["stack-bytes"]}`,
    ...(settings.rustflags ?? []),
  ];
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith("CARGO_PROFILE_")));
  Object.assign(env, { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"), CARGO_INCREMENTAL: "0" });
  output("cargo", ["build", ...locked, "--release", "--lib", "--target", target], { cwd, env });

  let bytes = readFileSync(join(metadata.target_directory, target, "release", `${library.name}.wasm`));
  markWritableData(bytes);
  const step = join(cwd, "post-process.js");
  if (existsSync(step)) bytes = Buffer.from(await (await import(pathToFileURL(step).href)).postProcess(bytes));
  if (settings.preboot) bytes = preboot(bytes);
  const paths = [...folders.map(([from]) => from), join(homedir(), ".cargo")].map((path) => `${path}/`);
  const leak = [...paths, "registry/src", "index.crates.io"].find((text) => bytes.includes(text));
  if (leak !== undefined) throw new Error(`the module of ${folder} names the build machine: it holds "${leak}"`);
  return bytes;
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  try {
    const [folder, file, ...extra] = process.argv.slice(2);
    if (file === undefined || extra.length > 0) throw new Error("usage: node build.js CRATE_FOLDER OUT.wasm");
    const bytes = await buildCrate(folder);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
    console.log(`${file}: ${bytes.length} bytes`);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
