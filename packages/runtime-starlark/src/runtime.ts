import type { Runtime } from "@tercet/core/runtime";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature, stubs } from "./stubs.js";

/** Starlark, with the builtins and syntax that Python writers reach for. */
export function starlark(): Runtime {
  const guest = { url: new URL("./guest.js", import.meta.url).href };
  // For bundlers, which follow an import and not a URL. Not enumerable, so that `guest` can be cloned.
  Object.defineProperty(guest, "module", { value: () => import("./guest.js") });
  return {
    language: "starlark",
    fences: ["python", "starlark", "py", "star", "python3", "bzl"],
    extensions: [".star", ".bzl"],
    guest,
    stubs,
    signature,
    primer,
    examples,
  };
}
