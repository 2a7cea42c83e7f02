/** What the guest is built from and with. Each is fetched by its registry's own client, and kept under `target/`. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const guest = fileURLToPath(new URL("..", import.meta.url));
export const target = join(guest, "target");

/** From conda-forge. Its Python compiles the library, so it must be of the same minor version as the source. */
const tools = ["clang-19=19.1.7", "lld=19.1.7", "llvm-tools-19=19.1.7", "binaryen=121", "python=3.13.16", "make"];

/** Files of Debian 13, by their place in its pool. */
const debian = {
  cpython: [
    "p/python3.13/python3.13_3.13.5.orig.tar.xz",
    "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640",
  ],
  zlib: [
    "z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz",
    "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb",
  ],
  libc: [
    "w/wasi-libc/wasi-libc_0.0~git20241209.574b88d-2_all.deb",
    "b7716260051d289248b7667f81fa2792c125d888ff51da3fa09c6272cc0bd11d",
  ],
  builtins: [
    "l/llvm-toolchain-19/libclang-rt-19-dev-wasm32_19.1.7-3_all.deb",
    "1cff684cb0e75da81458be6111b32eb6c9b0c1b290c9fec0e051058f7e000939",
  ],
};

/** From PyPI. */
const tzdata = "tzdata==2026.6 --hash=sha256:0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec";

const env = {
  ...process.env,
  PATH: join(target, "tools/bin") + delimiter + process.env.PATH,
  SOURCE_DATE_EPOCH: "0",
  PYTHONHASHSEED: "0",
};

/** Runs a program with the pinned tools first on the path, and gives its output. */
export function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Gives the folder `target/NAME`, which `make` fills afresh unless it was last filled for the same `key`. */
export function cached(name, key, make) {
  const folder = join(target, name);
  const stamp = `${folder}.sha256`;
  const hash = createHash("sha256").update(JSON.stringify(key)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return folder;
  console.error(`python: making ${name}`);
  for (const stale of [stamp, folder]) rmSync(stale, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  make(folder);
  writeFileSync(stamp, hash);
  return folder;
}

export const pins = { tools, debian };

export function installTools() {
  cached("tools", tools, (folder) => {
    rmSync(folder, { recursive: true });
    run(target, "micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...tools);
  });
}

/** Unpacks a file of `debian` into `folder`. It comes from the mirror that this machine's apt uses. */
export function unpack(name, folder) {
  const [path, sha256] = debian[name];
  const download = cached(`${name}-download`, debian[name], (cwd) => {
    const [mirror] = run(cwd, "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split("\n");
    if (!mirror) throw new Error("the sources come from Debian's archive: run `apt-get update` on Debian first");
    const [from, to] = [`${mirror}pool/main/${path}`, join(cwd, basename(path))];
    run(cwd, "/usr/lib/apt/apt-helper", "download-file", from, to, `SHA256:${sha256}`);
  });
  const file = join(download, basename(path));
  mkdirSync(folder, { recursive: true });
  if (file.endsWith(".deb")) run(folder, "dpkg", "--extract", file, ".");
  else run(folder, "tar", "--extract", "--strip-components=1", "--file", file);
}

export function timeZones() {
  return cached("tzdata", tzdata, (folder) => {
    writeFileSync(join(folder, "requirements.txt"), tzdata);
    run(folder, "python3", "-m", "pip", "install", "--no-compile", "--target", ".", "-r", "requirements.txt");
  });
}
