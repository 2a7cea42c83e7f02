import type { Tool } from "@tercet/core";
import { Random } from "../../random.js";
import type { ExpectedCall, Family, Split, Task } from "../../task.js";
import { listed } from "../family.js";
import type { Tier } from "../tiers.js";
import type { World } from "../world.js";

type Given = string | number | readonly (string | number)[];

/** A prompt, and the values in it. A reference solution gets these, as `$1`, `$2` and so on, and nothing else. */
type Request = { prompt: string; given: Given[] };

/** What a family makes of one seeded world, which it may first rearrange. With no `writes`, every write is wrong. */
type Expected = Pick<Task, "answer" | "ordered" | "rivals" | "decline" | "mustFail" | "grade"> & {
  writes?: ExpectedCall[];
  allowed?: ExpectedCall[];
};

export interface EverydayFamily extends Family {
  tier: Tier;
  steps: number;
  task(variant: number): Task & Request;
}

/** Begins a task: ``user`Who is ${name}?`({ answer })``. */
export const user =
  (parts: TemplateStringsArray, ...given: Given[]) =>
  (expected: Expected): Request & Expected => ({
    prompt: String.raw({ raw: parts }, ...given.map((value) => (typeof value === "object" ? listed(value) : value))),
    given,
    ...expected,
  });

export const call = (tool: string, args: Record<string, unknown>): ExpectedCall => ({ tool, args });

/** Matches text that the model composes, if it holds each of these as a whole word. */
export const mentions = (...values: (string | number)[]): RegExp =>
  new RegExp(values.map((value) => `(?=.*(?<!\\w)${String(value).replace(/\W/g, "\\$&")}(?!\\w))`).join(""), "is");

/** For an answer that picks among the prompt's own values, which `rivals` would let it repeat. */
export const namesNone =
  (values: readonly number[]): Task["grade"] =>
  ({ answer }) => ({
    passed: !values.some((value) => mentions(value).test(JSON.stringify(answer))),
    reason: `the answer names one of ${listed(values)}`,
  });

/** The other values in the columns that a text answer comes from. */
function rivalsOf(answer: unknown, state: object): string[] {
  const wanted = [answer].flat().filter((item) => typeof item === "string");
  if (wanted.length === 0) return [];
  const columns = (Object.values(state) as Record<string, unknown>[][]).flatMap((rows) =>
    Object.keys(rows[0] ?? {}).map((key) => rows.map((row) => row[key])),
  );
  const values = columns.filter((column) => wanted.some((item) => column.includes(item))).flat();
  return [...new Set(values)].filter((value) => typeof value === "string" && !wanted.includes(value)) as string[];
}

/** The maker of one world's families. The world's tools are named `namespace.name`. */
export function familiesOn<State extends object>(world: World<State>, split: Split) {
  const entries = Object.entries(world.tools);
  const writeTools = entries.filter(([, { annotations }]) => !annotations?.readOnlyHint).map(([path]) => path);
  return (
    id: string,
    tier: Tier,
    steps: number,
    make: (state: State, random: Random) => Request & Expected,
  ): EverydayFamily => ({
    id: `${world.name}-${id}`,
    tier,
    split,
    steps,
    group: world.name,
    variants: 4,
    task(variant) {
      const random = new Random(`${world.name}-${id}/${variant}`);
      const state = world.create(random);
      const { writes = [], allowed, ...task } = make(state, random);
      const tools = entries.map(([path, { run, ...tool }]): Tool => {
        const [namespace, name] = path.split(".") as [string, string];
        return {
          ...tool,
          namespace: [namespace],
          name,
          execute: (args, context) => run(args as never, state, context),
        };
      });
      const listing = { tools };
      return {
        rivals: rivalsOf(task.answer, state),
        ...task,
        writes: { tools: writeTools, required: writes, allowed },
        bindings: [{ list: () => listing }],
      };
    },
  });
}
