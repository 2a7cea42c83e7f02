import type { Context, Script } from "node:vm";

let runner: { script: Script; context: Context } | undefined;

export function withinTime<T>(ms: number, work: () => T): T {
  const vm = process.getBuiltinModule("node:vm");
  const { script, context } = (runner ??= { script: new vm.Script("work()"), context: vm.createContext() });
  const before = process.cpuUsage();
  try {
    return script.runInContext(Object.assign(context, { work }), { timeout: Math.ceil(ms) }) as T;
  } catch (error) {
    if ((error as { code?: string } | null)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    // On a busy machine the time may have gone to other processes.
    if (process.cpuUsage(before).user < 25_000) return withinTime(ms * 2, work);
    throw new Error("checking them took too long, as when a long text nearly fits a pattern");
  } finally {
    context["work"] = undefined;
  }
}
