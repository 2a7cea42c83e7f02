import { platform } from "#platform";

/** The id of the run that has this request key. A dry run must not answer for the real one, so it has another. */
export async function keyedRunId(scope: string, key: string, dryRun: boolean): Promise<string> {
  const hash = await platform.sha256([new TextEncoder().encode(JSON.stringify([scope, key, dryRun]))]);
  return hash.slice(0, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/**
 * Where the messages between a scope's clients and workers are kept, each as a run. They are erased with the scope's runs.
 * A request is `paused` until it is handled, and `failed` if the scope was erased first.
 */
export const messageScope = (scope: string): string => `@tercet/messages/${scope}`;

/** True for a scope that holds messages, and no user's runs. */
export const isReserved = ({ scope }: { scope: string }): boolean => scope.startsWith("@tercet/");
