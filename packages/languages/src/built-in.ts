import type { Runtime } from "@tercet/core";
import { python } from "@tercet/runtime-python";
import { quickjs } from "@tercet/runtime-quickjs";
import { scheme } from "@tercet/runtime-scheme";
import { starlark } from "@tercet/runtime-starlark";

/** By the end of each package's name. Everything else about a language comes from its runtime. */
const packages: Readonly<Record<string, () => Runtime>> = { quickjs, python, starlark, scheme };

/** The runtimes that come with Tercet, the default one first. No engine is loaded before a script needs it. */
export function builtInRuntimes(): Runtime[] {
  return Object.values(packages).map((make) => make());
}

/** The built-in runtime that has this language, package, extension or fence tag, in that order and in any case. */
export function builtInRuntime(given: string): Runtime | undefined {
  const name = given.toLowerCase();
  const runtimes = builtInRuntimes();
  return (
    runtimes.find(({ language }) => language === name) ??
    runtimes[Object.keys(packages).indexOf(name.replace("@tercet/runtime-", ""))] ??
    runtimes.find(({ extensions }) => extensions.includes(`.${name}`)) ??
    runtimes.find(({ fences }) => fences.includes(name))
  );
}
