import { platform } from "#platform";
import type { Sandbox, SandboxOptions } from "./api.js";
import { TercetError } from "./fault.js";
import { Isolations } from "./isolation/isolations.js";

const isolations: readonly string[] = ["worker", "process", "inline"];

/**
 * Makes a sandbox. Its guests and servers start in the background, and the first run waits for those that it needs.
 * `createSandbox<User>(…)` types `user` in its scopes, policy and tools. The sandbox itself has no user, so let `User`
 * include `undefined` if it runs scripts too.
 */
export function createSandbox<User = unknown>(options: SandboxOptions<NoInfer<User>>): Promise<Sandbox<User>>;
export async function createSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { runtime, worker, isolation = worker ? "worker" : platform.defaultIsolation } = options ?? {};
  if (typeof runtime?.guest?.url !== "string") {
    throw new TercetError("usage", "createSandbox needs a runtime, as in createSandbox({ runtime: quickjs() })");
  }
  if (!isolations.includes(isolation))
    throw new TercetError("usage", `isolation is worker, process or inline, not ${isolation}`);
  if (worker !== undefined && typeof worker !== "function")
    throw new TercetError("usage", "worker must be a function that starts a new worker each time");
  if (worker !== undefined && isolation !== "worker")
    throw new TercetError("usage", `worker cannot be used with isolation "${isolation}"`);
  const guests = new Isolations(isolation, worker);
  await guests.open(runtime);
  try {
    // A thread takes longer to start than the rest of the core takes to load, so the two overlap.
    return (await import("./assemble.js")).assemble(options, guests);
  } catch (error) {
    await guests.close();
    throw error;
  }
}
