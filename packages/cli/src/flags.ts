import { userInfo } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";

/** A command sets `process.exitCode` to one of these. Throwing a `TercetError` prints it and gives `usage`. */
export const exitCodes = { done: 0, failed: 1, usage: 2, paused: 3 } as const;

export type CommonFlags = { config?: string; state?: string; yes?: boolean; refresh?: boolean; json?: boolean };

export type SandboxFlags = CommonFlags & {
  lang?: string;
  /** In seconds. */
  timeout?: number;
  /** In seconds. */
  maxPause?: number;
  isolation?: "worker" | "process" | "inline";
};

export type ResultFlags = SandboxFlags & { report?: boolean; quiet?: boolean; by?: string };

/** Where configuration and state are. */
export function placeFlags(command: Command): Command {
  return command
    .option("--config <file>", "use this configuration file and no other")
    .option("--state <dir>", "where runs, the store and caches are kept (default: .tercet in the project)");
}

/** For every command that starts what the configuration names. */
export function commonFlags(command: Command): Command {
  return placeFlags(command)
    .option("-y, --yes", "trust the project's configuration, and allow every call that it does not deny")
    .option("--refresh", "forget the cached tool lists, and ask the servers again");
}

export const jsonFlag = () => new Option("--json", "print the result as JSON");

export const langFlag = () => new Option("--lang <language>", "a built-in or configured language, a package or a path");

export const byFlag = () => new Option("--by <name>", "who decides, for the record (default: your user name)");

/** Who is recorded as having decided. */
export function deciderOf({ by }: { by?: string }): string | undefined {
  try {
    return by ?? userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}

export const timeoutFlag = () =>
  new Option("--timeout <seconds>", "the time limit of a run (default: 60)").argParser(positiveNumber);

export const isolationFlag = () =>
  new Option("--isolation <mode>", "where scripts run (default: worker)").choices(["worker", "process", "inline"]);

/** For the commands that print a run. */
export function resultFlags(command: Command): Command {
  return command
    .addOption(jsonFlag())
    .addOption(new Option("--report", "print the bounded report that is meant for a model").conflicts("json"))
    .option("-q, --quiet", "print no progress");
}

export function positiveNumber(text: string): number {
  if (!(nonNegativeNumber(text) > 0)) throw new InvalidArgumentError("It must be more than 0.");
  return Number(text);
}

export function nonNegativeNumber(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("It must be a number, such as 30 or 0.5.");
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number, from 1.");
  return Number(text);
}

export function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("It must be from 0 to 65535.");
  return Number(text);
}
