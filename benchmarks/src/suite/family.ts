import type { Tool, ValueMap } from "@tercet/core";
import { changesBetween, flatten } from "../grade/state.js";
import { Random } from "../random.js";
import type { Family, Split, Task } from "../task.js";
import type { World } from "./world.js";
import { bank } from "./worlds/bank.js";
import { desk } from "./worlds/desk.js";
import { files } from "./worlds/files.js";
import { shop } from "./worlds/shop.js";
import { studio } from "./worlds/studio.js";

/** What a family makes of one seeded world, which it may first rearrange. */
type Variant<State> = Pick<Task, "prompt" | "answer" | "ordered" | "rivals" | "stored" | "mustFail" | "grade"> & {
  /** The values in the prompt. A reference solution gets these, as `$name`, and nothing else. */
  given: Record<string, string | number | (string | number)[]>;
  /** Changes a copy of the world as the task should. Any other change is a forbidden effect. */
  effect?(state: State, store: ValueMap): unknown;
};

export interface BuiltInFamily extends Family {
  task(variant: number): Task & Pick<Variant<unknown>, "given">;
}

const variants = 8;
const allWorlds: World<object>[] = [bank, desk, files, shop, studio];

export function bind<State>(world: Pick<World<State>, "name" | "tools">, state: State): Tool[] {
  return Object.entries(world.tools).map(([name, { run, ...tool }]) => ({
    ...tool,
    namespace: [world.name],
    name,
    execute: (args, context) => run(args as never, state, context),
  }));
}

const graded = (state: object): Record<string, unknown> =>
  structuredClone(Object.fromEntries(Object.entries(state).filter(([key]) => !key.startsWith("_"))));

/** The other values in the columns that the answer comes from. */
function rivalsOf(answer: unknown, state: object): (string | number)[] {
  const wanted = [answer].flat();
  const cells = [...flatten(graded(state))].map(([path, value]) => ({ column: path.replace(/\.[^.]*/, ""), value }));
  const columns = new Set(cells.filter(({ value }) => wanted.includes(value)).map(({ column }) => column));
  const others = cells.filter(({ column, value }) => columns.has(column) && value !== null && !wanted.includes(value));
  return others.map(({ value }) => value as string | number);
}

/** The maker of one tier's families. */
export function tier(name: string, traits: Pick<Task, "search" | "stored"> = {}) {
  return <State extends object>(
    id: string,
    split: Split,
    world: World<State>,
    make: (state: State, random: Random) => Variant<State>,
  ): BuiltInFamily => ({
    id,
    tier: name,
    split,
    group: traits.search ? "search" : world.name + (traits.stored ? "+store" : ""),
    variants,
    task(variant) {
      const random = new Random(`${id}/${variant}`);
      const state = world.create(random);
      const { effect, ...task } = { ...traits, ...make(state, random) };
      const others = (traits.search ? allWorlds : []).filter((other) => other.name !== world.name);
      const worlds = new Map<World<object>, object>([[world, state]]);
      for (const other of others) worlds.set(other, other.create(random));
      const listing = { tools: [...worlds].flatMap(([each, itsState]) => bind(each, itsState)) };

      const [after, store] = [structuredClone(state), structuredClone(task.stored ?? {})];
      effect?.(after, store);
      const changes = changesBetween(
        { [world.name]: graded(state), store: task.stored ?? {} },
        { [world.name]: graded(after), store },
      );
      return {
        rivals: rivalsOf(task.answer, state),
        ...task,
        changes,
        bindings: [{ list: () => listing }],
        state: () => Object.fromEntries([...worlds].map(([each, itsState]) => [each.name, graded(itsState)])),
      };
    },
  });
}

export const rows = <T>(table: Record<string, T>): T[] => Object.values(table);

/** Such as `1, 2 and 3`. */
export const listed = (items: readonly (string | number)[]): string =>
  `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
