import {
  type Binding,
  createSandbox,
  type Policy,
  type Sandbox,
  type SandboxOptions,
  type Scope,
  TercetError,
} from "@tercet/core";
import { type Arm, jsonArm } from "../arms/arm.js";
import { plain } from "../arms/conversation.js";
import { jsonInstructions } from "../arms/json-arm.js";
import { callTool } from "../arms/json-tools.js";
import { matchesTool } from "../grade/grade.js";
import { digest } from "../random.js";
import type { Suite, Task } from "../task.js";

/** An arm, with or without the sandbox's repairs and hints. */
export type Condition = { arm: Arm; assisted: boolean };

export interface BenchOptions extends Pick<SandboxOptions, "isolation"> {
  /** Lets models write to the suite's live servers. */
  allowWrites?: boolean;
}

function memo<T>(map: Map<string, T>, key: unknown[], make: () => T): T {
  const name = key.join("/");
  if (!map.has(name)) map.set(name, make());
  return map.get(name)!;
}

/** The same binding, which outlives the scope that it is lent to. */
const lent = (binding: Binding): Binding => ({
  perUser: binding.perUser,
  list: binding.list?.bind(binding),
  watch: binding.watch?.bind(binding),
});

function storeOver(values: Map<string, unknown>): Binding {
  return {
    store: () => ({
      read: () => ({ values: Object.fromEntries(values) as never }),
      write: (key, value) => void (value === undefined ? values.delete(key) : values.set(key, value)),
    }),
  };
}

/** What all cases of a run share: one sandbox for each condition, and the suite's live servers. */
export class Bench {
  readonly #suite: Suite;
  readonly #live: readonly Binding[];
  readonly #options: BenchOptions;
  readonly #sandboxes = new Map<string, Promise<Sandbox>>();

  private constructor(suite: Suite, live: readonly Binding[], options: BenchOptions) {
    this.#suite = suite;
    this.#live = live;
    this.#options = options;
  }

  static async open(suite: Suite, options: BenchOptions): Promise<Bench> {
    const bench = new Bench(suite, (await suite.connect?.()) ?? [], options);
    if (bench.#live.length === 0) return bench;
    try {
      // Without this, a dead server would show as a model that picks the wrong tools.
      await (await bench.scope({ arm: jsonArm(), assisted: true }, { prompt: "" })).catalog();
      const listings = await Promise.all(bench.#live.map(async (binding) => binding.list?.({ user: undefined })));
      const fault = listings.flatMap((listing) => listing?.namespaces ?? []).find((each) => each.fault)?.fault;
      if (fault) throw new TercetError("usage", `a server of the suite is not working: ${fault.message}`, fault);
      return bench;
    } catch (error) {
      await bench.close();
      throw error;
    }
  }

  /** The task's own tools, its store and the live servers, with writes to those servers refused unless allowed. */
  async scope({ arm, assisted }: Condition, task: Task, store = new Map<string, unknown>()): Promise<Scope> {
    const sandbox = await memo(this.#sandboxes, [arm.name, assisted], () =>
      createSandbox({
        runtime: arm.runtime,
        repairs: assisted,
        hints: assisted,
        isolation: this.#options.isolation,
        limits: this.#suite.limits,
      }),
    );
    const own = (task.bindings ?? []).map(lent);
    const listings = await Promise.all(own.map(async (binding) => binding.list?.({ user: undefined })));
    const owned = listings
      .flatMap((listing) => listing?.tools ?? [])
      .map((tool) => [...tool.namespace, tool.name].join("."));
    const harmless = ["codemode.*", "blobs.*", "sleep", ...owned, ...(this.#suite.readOnly ?? [])];
    const policy: Policy = ({ write, path }) =>
      !write || this.#options.allowWrites || harmless.some((pattern) => matchesTool(pattern, path))
        ? "allow"
        : { verdict: "deny", reason: "this evaluation may not write to live servers" };
    const bindings = [...own, ...this.#live.map(lent), ...(task.stored ? [storeOver(store)] : [])];
    return sandbox.scope({ bindings, policy });
  }

  /** One call on behalf of a task's set-up, tear-down or snapshot. */
  async call(task: Task, name: string, args: Record<string, unknown>): Promise<unknown> {
    const scope = await this.scope({ arm: jsonArm(), assisted: true }, task);
    try {
      const tool = (await scope.catalog()).tools.find(({ path }) => path === name);
      if (!tool) throw new Error(`the suite has no tool named ${name}`);
      const result = await callTool(scope, tool, args);
      if (result.status === "failed") throw new TercetError(result.fault.code, `${name}: ${result.fault.message}`);
      return result.status === "done" ? plain(result.value) : null;
    } finally {
      await scope.close();
    }
  }

  /** Changes with the arm's loop, instructions, primer or examples, so that results from before and after are not mixed. */
  fingerprint({ direct, runtime, loop, prompt, candidates, scripts }: Arm): string {
    const primer = runtime.primer({ store: true, discovery: true, snippets: false, media: true });
    return digest(
      direct ? jsonInstructions : [primer, runtime.examples, String(loop), String(prompt), candidates, scripts],
    );
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#sandboxes.values()].map(async (sandbox) => (await sandbox).close()));
    await Promise.allSettled(this.#live.map(async (binding) => binding.close?.()));
  }
}
