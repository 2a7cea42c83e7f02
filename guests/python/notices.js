/** Rewrites the third-party notices of `python.wasm` from the sources that a build unpacked: `node guests/python/notices.js`. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { target } from "./build/sources.js";

const read = (path) => readFileSync(join(target, path), "utf8").trim();

/** A section of CPython's own list of the software that it holds. */
function heldByCPython(title) {
  const sections = read("cpython/source/Doc/license.rst").split(/^(?=.+\n-{4,}\n)/m);
  return sections.find((text) => text.startsWith(`${title}\n`)).replace(/^.+\n-+\n+/, "");
}

const tzdata = join(
  "tzdata",
  readdirSync(join(target, "tzdata")).find((name) => name.endsWith(".dist-info")),
);
const notices = {
  CPython: read("cpython/source/LICENSE"),
  ...Object.fromEntries(
    ["Mersenne Twister", "SipHash24", "strtod and dtoa", "expat", "cfuhash", "libmpdec", "Cookie management"]
      .concat("Global Unbounded Sequences (GUS)")
      .map((title) => [`${title}, in CPython`, heldByCPython(title)]),
  ),
  "HACL*, in CPython": read("cpython/source/Modules/_hacl/Hacl_Hash_MD5.c")
    .split("*/")[0]
    .replace(/^[/ ]\* ?/gm, ""),
  zlib: read("cpython/zlib/LICENSE"),
  "wasi-libc": read("cpython/sysroot/usr/share/doc/wasi-libc/copyright"),
  tzdata: read(join(tzdata, "licenses/LICENSE")),
  "The Apache licence, version 2.0": read(join(tzdata, "licenses/licenses/LICENSE_APACHE")),
};

const head = `# Third-party software in python.wasm

The module holds CPython with part of its standard library, zlib, wasi-libc, and the time zones of the tzdata package.
It also holds LLVM's compiler-rt (Apache-2.0 with the LLVM exception), the BLAKE2 reference code (CC0), and Unicode data
(© Unicode, Inc., under the Unicode licence).

CPython is changed: its loops count towards a time limit, its recursion and memory limits end the program, a dict's keys
can be read as attributes, and its allocators are fixed. \`_thread\`, the loader of time zones, and the event loop, futures
and tasks of \`asyncio\` are replaced.
`;
const texts = Object.entries(notices).map(([name, text]) => `\n## ${name}\n\n~~~~\n${text.trimEnd()}\n~~~~\n`);
writeFileSync(new URL("../../packages/runtime-python/assets/NOTICE.md", import.meta.url), head + texts.join(""));
