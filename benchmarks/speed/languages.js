import { existsSync, readFileSync } from "node:fs";

/** Each runtime loads on use, so that a process pays for one. */
export const languages = {
  js: { extension: "js", load: async () => (await import("@tercet/runtime-quickjs")).quickjs() },
  starlark: { extension: "star", load: async () => (await import("@tercet/runtime-starlark")).starlark() },
  scheme: { extension: "scm", load: async () => (await import("@tercet/runtime-scheme")).scheme() },
};

/** The speed cases also take Python, in which their Starlark scripts mean the same. */
export const everyLanguage = {
  ...languages,
  ...(existsSync(new URL("../../packages/runtime-python", import.meta.url)) && {
    python: { extension: "star", load: async () => (await import("@tercet/runtime-python")).python() },
  }),
};

export function readScript(name, language) {
  return readFileSync(new URL(`scripts/${name}.${languages[language].extension}`, import.meta.url), "utf8");
}
