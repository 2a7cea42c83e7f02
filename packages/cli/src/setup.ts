import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  createSandbox,
  type Journal,
  type RunSummary,
  type Sandbox,
  type SandboxOptions,
  sqliteJournal,
  TercetError,
} from "@tercet/core";
import { bindingsOf, catalogFolder } from "./config/bindings.js";
import { type Config, findPlaces, loadConfig, type Places, secretsOf } from "./config/load.js";
import { policyOf } from "./config/policy.js";
import { requireTrust } from "./config/trust.js";
import type { CommonFlags, SandboxFlags } from "./flags.js";
import { type LanguageChoice, Languages } from "./languages.js";
import { noteWarnings } from "./terminal/format.js";
import { note } from "./terminal/print.js";

/** What the flags and the trusted configuration come to. */
export type Setup = {
  config: Config;
  languages: Languages;
  /** The absolute path of the state folder. */
  state: string;
  /** Values to keep out of what is shown; see `redact`. */
  secrets: string[];
};

export function placesOf(flags: CommonFlags): Places & { state: string } {
  const places = findPlaces(flags.config, process.cwd(), process.env);
  return { ...places, state: resolve(flags.state ?? join(places.project, ".tercet")) };
}

/** Reads the configuration, prints its warnings, and makes sure that the user trusts it. It starts no server. */
export async function loadSetup(flags: CommonFlags): Promise<Setup> {
  const { state, ...places } = placesOf(flags);
  const config = await loadConfig(places, process.env);
  for (const layer of config.layers) {
    for (const warning of layer.warnings) note(`warning: ${warning}`);
    if (layer.path !== places.projectFile) continue;
    await requireTrust(layer, places.userFolder, flags.yes === true || flags.config !== undefined);
  }
  return { config, languages: await Languages.load(config), state, secrets: secretsOf(config, process.env) };
}

/** For `createSandbox`. Closing that sandbox closes the bindings and the journal. */
export async function sandboxOptions(setup: Setup, flags: SandboxFlags & LanguageChoice): Promise<SandboxOptions> {
  const { config, languages, state } = setup;
  const runtime = await languages.choose(flags);
  makeStateFolder(state);
  if (flags.refresh) rmSync(catalogFolder(state), { recursive: true, force: true });
  return {
    runtime,
    runtimes: languages.runtimes,
    policy: policyOf(config, flags.yes === true),
    limits: {
      ...config.limits,
      ...(flags.timeout !== undefined && { timeoutMs: Math.ceil(flags.timeout * 1_000) }),
      ...(flags.maxPause !== undefined && { maxPauseMs: Math.ceil(flags.maxPause * 1_000) }),
    },
    isolation: flags.isolation,
    bindings: await bindingsOf(setup),
    journal: sqliteJournal(state),
  };
}

/** Lends `work` the configured sandbox, and closes it afterwards. */
export async function withSandbox<T>(
  flags: SandboxFlags & LanguageChoice,
  work: (sandbox: Sandbox, setup: Setup) => Promise<T>,
): Promise<T> {
  const setup = await loadSetup(flags);
  const sandbox = await createSandbox(await sandboxOptions(setup, flags));
  try {
    return await work(sandbox, setup);
  } finally {
    await sandbox.close();
  }
}

/** As `withSandbox`, for work on the whole catalog. It first says which servers are missing from that, and why. */
export function withCatalog<T>(flags: SandboxFlags, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  return withSandbox(flags, async (sandbox, { config }) => {
    if (config.paths.length === 0) note("warning: no .codemode.json or .mcp.json was found, so there are no tools");
    noteWarnings((await sandbox.catalog()).warnings);
    return work(sandbox);
  });
}

/** Lends `work` the journal alone, which needs neither configuration nor trust. */
export async function withJournal<T>(flags: CommonFlags, work: (journal: Journal) => Promise<T>): Promise<T> {
  const journal = sqliteJournal(placesOf(flags).state);
  try {
    return await work(journal);
  } finally {
    await journal.close();
  }
}

/** Finds a run in any scope, so that a person can see and approve those of the gateway's callers. */
export async function findRun(runId: string, flags: CommonFlags): Promise<RunSummary> {
  const run = (await withJournal(flags, async (journal) => journal.list())).find((each) => each.runId === runId);
  if (run !== undefined) return run;
  throw new TercetError("unknown_run", `there is no run ${runId} in ${placesOf(flags).state}`, {
    hint: "`tercet runs` lists the runs; --state names another folder",
  });
}

/** The folder holds tools' results, so a new one is private and stays out of version control. */
export function makeStateFolder(state: string): void {
  try {
    const isNew = mkdirSync(state, { recursive: true, mode: 0o700 }) !== undefined;
    if (isNew) writeFileSync(join(state, ".gitignore"), "*\n");
  } catch {
    // Commands that only read need no folder, and the journal tells the others what is wrong.
  }
}
