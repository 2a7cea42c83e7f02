import { readFileSync } from "node:fs";

const fileName = "licences.txt";

/** Vite lists the JavaScript that it takes from node_modules. These cover Tercet itself, and what it bundles. */
const notices = [
  "LICENSE",
  "packages/core/dist/NOTICE.md",
  "packages/runtime-quickjs/dist/NOTICE.md",
  "packages/runtime-quickjs/assets/NOTICE.md",
  "packages/runtime-python/assets/NOTICE.md",
  "packages/runtime-starlark/assets/NOTICE.md",
  "packages/runtime-scheme/NOTICE.md",
];

const addNotices = {
  name: "add-notices",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const texts = notices.map((path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
      // The byte order mark is for static hosts that name no charset.
      bundle[fileName].source = `\uFEFF# Tercet\n\n${[...texts, bundle[fileName].source].join("\n\n")}`;
    },
  },
};

// Relative addresses, so that the built page works from any folder of a static host.
export default { base: "./", worker: { format: "es" }, build: { license: { fileName } }, plugins: [addNotices] };
