import type { Runtime } from "@tercet/core/runtime";

/** `#guest`. Bundlers for Node and for Workers get another, which the build writes. */
export function guest(): Runtime["guest"] {
  const url = new URL("./guest.js", import.meta.url).href;
  // For a page's bundler, which follows an import and not a URL. Not enumerable, so that the guest can be cloned.
  return Object.defineProperty({ url }, "module", { value: () => import("./guest.js") });
}
