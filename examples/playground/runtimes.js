// The page and its workers share this list. An engine is downloaded only when its language is chosen.
import { python } from "@tercet/runtime-python";
import { quickjs } from "@tercet/runtime-quickjs";
import { scheme } from "@tercet/runtime-scheme";
import { starlark } from "@tercet/runtime-starlark";

export const runtimes = [quickjs(), python(), starlark(), scheme()];

/** @param {string} name */
export const runtimeOf = (name) => runtimes.find(({ language }) => language === name);
