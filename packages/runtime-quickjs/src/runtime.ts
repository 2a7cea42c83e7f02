import type { Runtime } from "@tercet/core/runtime";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature, stubs } from "./stubs.js";

/** JavaScript and TypeScript, on QuickJS. */
export function quickjs(): Runtime {
  const guest = { url: new URL("./guest.js", import.meta.url).href };
  // For bundlers, which follow an import and not a URL. Not enumerable, so that `guest` can be cloned.
  Object.defineProperty(guest, "module", { value: () => import("./guest.js") });
  return {
    language: "js",
    fences: ["js", "javascript", "ts", "typescript", "mjs", "node"],
    extensions: [".js", ".ts", ".mjs", ".mts"],
    guest,
    stubs,
    signature,
    primer,
    examples,
  };
}
