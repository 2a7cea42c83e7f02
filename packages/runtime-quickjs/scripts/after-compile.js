// Completes the engine's hash with that of the code that answers the guest's questions.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const [src, guest] = ["../src/", "../dist/guest.js"].map((path) => new URL(path, import.meta.url));
const files = ["names.ts", ...readdirSync(new URL("engine", src)).map((file) => `engine/${file}`)].sort();
const sources = files.map((file) => readFileSync(new URL(file, src), "utf8").replaceAll("\r\n", "\n"));
const hash = createHash("sha256").update(sources.join("\0")).digest("hex").slice(0, 8);
writeFileSync(guest, readFileSync(guest, "utf8").replace("<hash of the answers>", hash));
