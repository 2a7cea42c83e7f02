import { readFileSync } from "node:fs";
import type { Tool } from "@tercet/core";
import type { EverydayFamily } from "../src/suite/everyday/family.js";
import { families } from "../src/suite/everyday/suite.js";
import type { Evidence } from "../src/task.js";

export type EverydayTask = ReturnType<EverydayFamily["task"]>;

const sectionsOf = (name: string, pattern: RegExp): [string, string][] => {
  const text = readFileSync(new URL(`solutions/everyday/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
  return [...text.matchAll(pattern)].map(([, id, source]) => [id!, source!]);
};

/** Each family's script in JavaScript: the body of the method that bears its id, in its world's file. */
export const solutions = new Map(
  [...new Set(families.map(({ group }) => group))].flatMap((world) =>
    sectionsOf(`${world}.js`, /^ {2}async "(.*)"\(\) \{\n([^]*?)^ {2}\},$/gm),
  ),
);

/** One script for each tier, each under a comment with its family's id. */
export const tierSolutions = (extension: string) =>
  new Map(sectionsOf(`tiers${extension}`, /^[#;] ([\w-]+)\n((?:.+\n)+)/gm));

/** Puts the prompt's values in the place of `$1`, `$2` and so on. */
export const filled = (source: string, { given }: EverydayTask, extension = ".js"): string =>
  source.replace(/\$(\d)/g, (_, place) => {
    const value = given[place - 1];
    return extension === ".scm" && Array.isArray(value)
      ? `(list ${value.map((item) => JSON.stringify(item)).join(" ")})`
      : JSON.stringify(value);
  });

export const toolsOf = async (task: EverydayTask) =>
  (await task.bindings![0]!.list!({ user: undefined })).tools as Tool[];

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Follows a family's solution outside any sandbox, and leaves each call to `call`. */
export function follow(id: string, task: EverydayTask, call: (tool: string, args: any) => Promise<unknown>) {
  const each = (make: (name: string) => unknown) => new Proxy({}, { get: (_, name: string) => make(name) });
  const tools = each((space) =>
    each(
      (name) =>
        (args = {}) =>
          call(`${space}.${name}`, args),
    ),
  );
  return new AsyncFunction("tools", filled(solutions.get(id)!, task))(tools) as Promise<unknown>;
}

/** What the solution leaves for grading. `alter` changes what it sees of each result. */
export async function evidenceOf(id: string, task: EverydayTask, alter = (result: any) => result): Promise<Evidence> {
  const [tools, calls] = [await toolsOf(task), [] as Evidence["calls"]];
  const answer = await follow(id, task, async (tool, args) => {
    const made = { tool, args, status: "error" };
    calls.push(made);
    const result = tools.find(({ namespace, name }) => `${namespace[0]}.${name}` === tool)!.execute(args, {} as never);
    made.status = "ok";
    return alter(result);
  });
  return { answer, calls, changes: {} };
}
