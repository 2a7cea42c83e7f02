/** Compiles CPython and zlib for WebAssembly. It takes some minutes, so the result is kept until its inputs change. */
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { patches } from "./patches.js";
import { cached, guest, pins, run, unpack } from "./sources.js";

/** All paths are relative to `target/cpython/objects`, so that none of this machine's is compiled in. */
export const compiler = [
  "clang-19",
  "--target=wasm32-wasi",
  "--sysroot=../sysroot/usr",
  "-mbulk-memory",
  "-mnontrapping-fptoint",
  "-mno-reference-types",
  "-mno-multivalue",
];
export const prefix = ["-include", "../../../c/prefix.h", "-Wno-dangling-else", "-Wno-unreachable-code"];
export const builtins = "../sysroot/usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a";
export const includes = [".", "../source/Include", "../source/Include/internal", "../zlib"].map((path) => `-I${path}`);

const made = [
  "libpython3.13.a",
  "Modules/_decimal/libmpdec/libmpdec.a",
  "Modules/_hacl/libHacl_Hash_SHA2.a",
  "Modules/expat/libexpat.a",
];
const zlib = ["adler32", "crc32", "deflate", "inffast", "inflate", "inftrees", "trees", "zutil"];
export const objects = [...made, "zlibmodule.o", ...zlib.map((name) => `${name}.o`)];

/** `c/modules.c` says what is linked. These are only spared from compiling. */
const unwanted = `_asyncio _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _elementtree _lsprof
  _multibytecodec _pickle _queue _socket select`;

const options = [
  "--host=wasm32-wasi",
  "--with-build-python=python3",
  "--prefix=/",
  "--disable-test-modules",
  "--without-doc-strings",
  "--with-pymalloc",
  "--without-mimalloc",
  "--without-system-libmpdec",
  "--with-pkg-config=no",
  `CC=${compiler.join(" ")}`,
  "AR=llvm-ar-19",
  "OPT=-DNDEBUG -Os",
  "LDFLAGS=-nodefaultlibs",
  `LIBS=-lc ${builtins}`,
  "CONFIG_SITE=../source/Tools/wasm/config.site-wasm32-wasi",
];

function applyPatches(source) {
  for (const [file, from, to] of patches) {
    const before = readFileSync(join(source, file), "utf8");
    const after = before.replaceAll(from, to);
    if (after === before) throw new Error(`CPython's ${file} no longer holds ${from}`);
    writeFileSync(join(source, file), after);
  }
}

/** Gives a folder that holds `source`, `zlib`, `sysroot` and `objects`. */
export function compileCPython() {
  const key = [pins, options, objects, patches.map(String), readFileSync(join(guest, "c/prefix.h"), "utf8")];
  return cached("cpython", key, (folder) => {
    const places = { cpython: "source", zlib: "zlib", libc: "sysroot", builtins: "sysroot" };
    for (const [name, place] of Object.entries(places)) unpack(name, join(folder, place));
    applyPatches(join(folder, "source"));

    const cwd = join(folder, "objects");
    run(folder, "mkdir", "-p", "objects/Modules");
    writeFileSync(join(cwd, "Modules/Setup.local"), `*disabled*\n${unwanted.split(/\s+/).join("\n")}\n`);
    run(cwd, "../source/configure", `--build=${run(cwd, "../source/config.guess").trim()}`, ...options);
    const jobs = process.env.JOBS ?? availableParallelism();
    run(cwd, "make", `-j${jobs}`, `EXTRA_CFLAGS=${prefix.join(" ")}`, ...made);
    const sources = ["../source/Modules/zlibmodule.c", ...zlib.map((name) => `../zlib/${name}.c`)];
    run(cwd, ...compiler, ...prefix, ...includes, "-DNDEBUG", "-DPy_BUILD_CORE_BUILTIN", "-Os", "-c", ...sources);
  });
}
