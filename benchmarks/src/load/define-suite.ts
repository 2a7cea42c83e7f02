import { mcp, type McpServer, tools } from "@tercet/bindings";
import { type Awaitable, type Binding, type Limits, TercetError, type ValueMap } from "@tercet/core";
import { z } from "zod";
import { plain } from "../arms/conversation.js";
import { flatten, isRecord } from "../grade/state.js";
import { digest } from "../random.js";
import type { ExpectedCall, Family, Split, Suite, Task, TrialContext } from "../task.js";

/** As `tools()` takes them, except that `returns: value` may stand for `execute`. A function is called for each trial. */
type Tools<World> = Record<string, unknown> | ((world: World) => Record<string, unknown>);

type Hook<World, Result> = (context: TrialContext & { world: World }) => Awaitable<Result>;

/** Where a function cannot be written, as in JSON, calls can be listed. */
type Hooks<World> = {
  /** Makes one trial's data, which `tools` and the other hooks are given. */
  world?: () => World;
  setup?: Hook<World, unknown> | readonly ExpectedCall[];
  teardown?: Hook<World, unknown> | readonly ExpectedCall[];
  state?: Hook<World, Record<string, unknown>> | Record<string, ExpectedCall>;
};

export type TaskDefinition<World = unknown> = Hooks<World> &
  Pick<Task, "prompt" | "answer" | "ordered" | "rivals" | "calls" | "forbid" | "changes" | "grade" | "stored"> &
  Pick<Task, "writes" | "decline" | "toolsFail" | "mustFail"> & {
    /** Default: `task-1`, `task-2` and so on. */
    id?: string;
    /** Makes this a variant of the other tasks that name the same family. Default: the id. */
    family?: string;
    /** Default: `"all"`. */
    tier?: string;
    /** Default: `"test"`. */
    split?: Split;
    /** Added to the suite's. */
    tools?: Tools<World>;
  };

/** The hooks are defaults for every task. */
export type SuiteDefinition<World = unknown> = Hooks<World> & {
  name: string;
  /** Default: a hash of the tasks and tools. */
  version?: string;
  tools?: Tools<World>;
  /** Live servers. */
  mcpServers?: Record<string, McpServer>;
  /** Opens other live bindings, such as `openapi(…)`. */
  connect?: Suite["connect"];
  readOnly?: readonly string[];
  limits?: Partial<Limits>;
  tasks: readonly TaskDefinition<World>[];
};

const map = z.record(z.string(), z.unknown());
const code = z.custom((value) => typeof value === "function", "expected a function, which needs a suite in a .js file");
const name = z.union([z.string().min(1), z.number()], "expected a name");
const call = z.strictObject({ tool: z.string(), args: map.optional() });
const steps = z.union([z.array(call), code], "expected a list of { tool, args }, or a function").optional();
const hooks = {
  world: code.optional(),
  setup: steps,
  teardown: steps,
  state: z.union([z.record(z.string(), call), code], "expected names for { tool, args }, or a function").optional(),
  tools: z.union([map, code], "expected an object of tools, or a function").optional(),
};

const taskShape = z
  .strictObject({
    id: name,
    family: name,
    tier: z.string(),
    split: z.enum(["development", "test"]),
    answer: z.unknown(),
    ordered: z.boolean(),
    rivals: z.array(z.union([z.string(), z.number()])),
    calls: z.array(call).min(1),
    forbid: z.array(z.string()).min(1),
    writes: z.strictObject({
      tools: z.array(z.string()).min(1),
      required: z.array(call),
      allowed: z.array(call).optional(),
    }),
    decline: z.strictObject({
      because: z.enum(["no_tool", "missing_detail", "condition"]),
      about: z.union([z.string(), z.instanceof(RegExp)]).optional(),
      after: z.string().optional(),
    }),
    mustFail: z.string(),
    changes: map,
    grade: code,
    stored: map,
    toolsFail: z.boolean(),
  })
  .partial()
  .extend({ prompt: z.string().trim().min(1), ...hooks })
  .refine(
    (task) =>
      task.answer !== undefined ||
      task.calls ||
      task.changes ||
      task.forbid ||
      task.grade ||
      task.writes ||
      task.decline,
    {
      error: "nothing could fail this task: give it an answer, calls, changes, writes, decline, forbid or grade",
    },
  );

const suiteShape = z.strictObject({
  $schema: z.string().optional(),
  name: z.string().min(1),
  version: name.optional(),
  mcpServers: map.optional(),
  connect: code.optional(),
  readOnly: z.array(z.string()).optional(),
  limits: map.optional(),
  tasks: z.array(taskShape).min(1),
  ...hooks,
});

function withExecute(tree: Record<string, unknown>): Record<string, unknown> {
  if (typeof tree.execute === "function") return tree;
  if (Object.hasOwn(tree, "returns")) {
    const { returns, ...tool } = tree;
    return { ...tool, execute: () => structuredClone(returns) };
  }
  return Object.fromEntries(
    Object.entries(tree).map(([key, item]) => [key, isRecord(item) ? withExecute(item) : item]),
  );
}

const bindingOf = <World>(given: Tools<World> | undefined, world: World): Binding[] =>
  given === undefined ? [] : [tools(withExecute(typeof given === "function" ? given(world) : given) as never)];

function stepsOf<World>(given: Hooks<World>["setup"], world: World): Task["setup"] {
  if (given === undefined) return undefined;
  if (typeof given === "function") return (context) => given({ ...context, world });
  return async (context) => {
    for (const { tool, args } of given) await context.call(tool, args);
  };
}

function stateOf<World>(given: Hooks<World>["state"], world: World): Task["state"] {
  if (given === undefined) return undefined;
  if (typeof given === "function") return (context) => given({ ...context, world });
  return async (context: TrialContext) => {
    const entries: [string, unknown][] = [];
    for (const [key, { tool, args }] of Object.entries(given)) entries.push([key, await context.call(tool, args)]);
    return Object.fromEntries(entries);
  };
}

function taskOf<World>(suite: SuiteDefinition<World>, given: TaskDefinition<World>): Task {
  const { setup = suite.setup, teardown = suite.teardown, state = suite.state, answer, calls, changes } = given;
  const world = (given.world ?? suite.world)?.() as World;
  return {
    ...given,
    // Evidence is plain JSON, so expectations must be too.
    ...(plain({ answer, calls, changes: changes && Object.fromEntries(flatten(changes)) }) as ValueMap),
    bindings: [...bindingOf(suite.tools, world), ...bindingOf(given.tools, world)],
    setup: stepsOf(setup, world),
    teardown: stepsOf(teardown, world),
    state: stateOf(state, world),
  };
}

/** Checks a user's suite, and makes it runnable. `docs/suites.md` describes each key. */
export function defineSuite<World = unknown>(definition: SuiteDefinition<World>): Suite {
  const { error } = suiteShape.safeParse(definition);
  if (error) throw new TercetError("usage", `the suite is not valid:\n${z.prettifyError(error)}`);

  const families = new Map<string, TaskDefinition<World>[]>();
  const ids = new Set<string>();
  for (const [index, task] of definition.tasks.entries()) {
    const id = String(task.id ?? `task-${index + 1}`);
    if (ids.has(id)) throw new TercetError("usage", `two tasks have the id ${id}`);
    if (task.changes && !(task.state ?? definition.state ?? task.stored)) {
      throw new TercetError("usage", `the task ${id} expects changes, but has no state in which to see them`);
    }
    ids.add(id);
    const family = String(task.family ?? id);
    families.set(family, [...(families.get(family) ?? []), task]);
  }

  // A `state` that takes no context can only read a variable, which trials that run at once would share.
  const sharesState = definition.tasks.some(
    ({ state = definition.state }) => typeof state === "function" && state.length === 0,
  );
  const { mcpServers = {}, connect, readOnly, limits } = definition;
  return {
    name: definition.name,
    version: String(definition.version ?? digest(plain([definition.tasks, definition.tools]), 8)),
    families: [...families].map(([id, tasks]): Family => {
      const { tier = "all", split = "test", tools: own } = tasks[0]!;
      return {
        id,
        tier,
        split,
        group: own ? id : "",
        variants: tasks.length,
        task: (variant) => taskOf(definition, tasks[variant]!),
      };
    }),
    connect: async () => [
      ...(Object.keys(mcpServers).length > 0 ? [mcp(mcpServers)] : []),
      ...((await connect?.()) ?? []),
    ],
    readOnly,
    limits,
    maxConcurrency: sharesState ? 1 : undefined,
  };
}
