// Writes the engine's hash: that of its module, and that of the code that answers the guest's questions.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const [src, guest] = ["../src/", "../dist/guest.js"].map((path) => new URL(path, import.meta.url));
const files = ["names.ts", ...readdirSync(new URL("engine", src)).map((file) => `engine/${file}`)].sort();
const sources = files.map((file) => readFileSync(new URL(file, src), "utf8").replaceAll("\r\n", "\n"));
const wasm = readFileSync(new URL("../assets/quickjs.wasm", import.meta.url));
const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const hash = `${sha256(wasm).slice(0, 32)}-${sha256(sources.join("\0")).slice(0, 8)}`;
writeFileSync(guest, readFileSync(guest, "utf8").replace("<hash of the engine>", hash));
