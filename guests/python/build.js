/**
 * Builds the Python guest: `npm run wasm -- python`. It needs Debian and micromamba, and fetches the rest.
 *
 * - `build/`: the pinned sources, the edits to CPython, and compiling it and its library
 * - `c/`: the ABI, on CPython's C API. `guest.h` has a map
 * - `library/`: the part that is written in Python. `_tercet/__init__.py` has a map
 */
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { preboot } from "../abi/wasm-file.js";
import { builtins, compileCPython, compiler, includes, objects, prefix } from "./build/cpython.js";
import { guest, installTools, run, timeZones } from "./build/sources.js";

export const inputs = ["build.js", "build", "c", "library"];

const stackBytes = 4 << 20;
const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "mutable-globals"];

const namesIn = (file, pattern) =>
  Array.from(readFileSync(join(guest, "c", file), "utf8").matchAll(pattern), ([, name]) => name);

function link(cwd, wrapped) {
  // `abi.c` comes first, and so does its data: see `tercet_layout`.
  const files = readdirSync(join(guest, "c"))
    .filter((file) => file.endsWith(".c"))
    .sort();
  const options = ["-std=c23", "-O2", "-DNDEBUG", "-Wall", "-Werror", "--embed-dir=.", "-c"];
  run(cwd, ...compiler, ...options, ...prefix, ...includes, ...files.map((file) => `../../../c/${file}`));
  const flags = `--no-entry --stack-first -z stack-size=${stackBytes} --fatal-warnings --strip-debug -o linked.wasm`;
  const libraries = ["wasi-emulated-signal", "wasi-emulated-getpid", "wasi-emulated-process-clocks", "c"];
  run(
    cwd,
    "wasm-ld",
    ...flags.split(" "),
    ...wrapped.map((name) => `--wrap=${name}`),
    ...files.map((file) => file.replace(/c$/, "o")),
    ...objects,
    ...libraries.map((name) => `../sysroot/usr/lib/wasm32-wasi/lib${name}.a`),
    builtins,
  );
}

/** Shows a mistake in the library now, and not after the minute that Asyncify takes. */
function tryBoot(bytes) {
  const nothing = new Proxy({}, { get: () => () => {} });
  const emit = (at, length) => console.error(Buffer.from(exports.memory.buffer, at, length).toString());
  const imports = { asyncify: nothing, tercet: { interrupt() {}, reserve() {}, emit } };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports);
  exports.tercet_boot();
}

export function build() {
  installTools();
  const cpython = compileCPython();
  const cwd = join(cpython, "objects");
  run(
    cwd,
    "python3",
    "-Xno_debug_ranges",
    join(guest, "build/pack.py"),
    join(cpython, "source/Lib"),
    join(timeZones(), "tzdata"),
  );

  const unstoppable = namesIn("unstoppable.c", /^(?:FUNCTION\(|PROCEDURE\(|TYPED\(\w+, )(\w+)/gm);
  link(cwd, [...unstoppable, ...["fibers.c", "hooks.c"].flatMap((file) => namesIn(file, /^\w.*?__wrap_(\w+)\(/gm))]);
  tryBoot(readFileSync(join(cwd, "linked.wasm")));
  run(
    cwd,
    "wasm-opt",
    ...features.map((name) => `--enable-${name}`),
    "--pass-arg=asyncify-ignore-imports",
    `--pass-arg=asyncify-removelist@${unstoppable.map((name) => `__wrap_${name}`).join(",")}`,
    ..."--asyncify -O1 --strip-producers linked.wasm -o stoppable.wasm".split(" "),
  );

  const bytes = preboot(readFileSync(join(cwd, "stoppable.wasm")));
  const leak = [guest, `${homedir()}/`].find((folder) => bytes.includes(folder));
  if (leak !== undefined) throw new Error(`python.wasm names the build machine: it holds "${leak}"`);
  return bytes;
}
