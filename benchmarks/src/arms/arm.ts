import type { AskOptions } from "@tercet/bindings";
import { type Awaitable, type Fault, type Runtime, TercetError } from "@tercet/core";
import { builtInRuntimes, loadRuntime } from "@tercet/languages";
import type { RunSettings } from "../records/records.js";

/** Your own loop. It gets what `ask` gets, with the model as a function, and gives the task's answer. */
export type Loop = (task: string, options: AskOptions) => Awaitable<{ answer: unknown; doubts?: readonly Fault[] }>;

/** A way of having a model write scripts. What it leaves out comes from the run's options. */
export interface ArmDefinition extends Pick<AskOptions, "candidates" | "prompt"> {
  /** Its name in results. */
  name: string;
  /** A built-in name, a package, a path or a runtime. Default: JavaScript. */
  language?: string | Runtime;
  /** One of the loops of `ask`, or your own. Default: `"rehearse"`. */
  loop?: AskOptions["loop"] | Loop;
  /** A script comes in a fenced block, or as a call of the tool `execute`, as on the gateway. Default: `"fence"`. */
  scripts?: "fence" | "execute";
}

/** `direct` is set for the arm of ordinary tool calls, whose runtime only carries each call. */
export type Arm = Omit<ArmDefinition, "language"> & { runtime: Runtime; direct?: true };

export const jsonArm = (): Arm => ({ name: "json", runtime: builtInRuntimes()[0]!, direct: true });

export async function armsOf(
  given: readonly (string | Runtime | ArmDefinition)[] = [...builtInRuntimes(), "json"],
  { loop, candidates, scripts }: RunSettings,
): Promise<Arm[]> {
  const arms: Arm[] = [];
  for (const each of new Set(given)) {
    if (each === "json") {
      arms.push(jsonArm());
      continue;
    }
    const definition: Partial<ArmDefinition> = typeof each === "string" || "guest" in each ? { language: each } : each;
    const { language = builtInRuntimes()[0]!, ...own } = definition;
    if (definition === each && (typeof own.name !== "string" || own.name === ""))
      throw new TercetError("usage", "an arm of your own needs a name");
    const runtime = typeof language === "string" ? await loadRuntime(language) : language;
    arms.push({ name: runtime.language, runtime, loop, candidates, scripts, ...own });
  }
  const twice = arms.find(({ name }, index) => arms.findIndex((other) => other.name === name) < index);
  if (twice) throw new TercetError("usage", `two arms are named ${twice.name}; give each its own name`);
  if (arms.length === 0) throw new TercetError("usage", "there is no arm to evaluate");
  return arms;
}
