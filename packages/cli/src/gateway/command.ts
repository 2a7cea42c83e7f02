import { Console } from "node:console";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createSandbox, type Sandbox, TercetError } from "@tercet/core";
import type { ServeFlags } from "../commands/serve.js";
import { byTransport, gatewayOf } from "../config/gateway.js";
import type { Config } from "../config/load.js";
import { redact } from "../redact.js";
import { loadSetup, sandboxOptions, type Setup } from "../setup.js";
import { onStop } from "../signals.js";
import { waitingText } from "../terminal/waiting.js";
import { noteWarnings } from "../terminal/format.js";
import { note, shellWord } from "../terminal/print.js";
import { isLoopback } from "./http/address.js";
import type { PausedRun, ServeOptions } from "./options.js";
import { whenChanged } from "./reload.js";
import { start } from "./start.js";
import { toolFilter } from "./tool-filter.js";

/** `tercet serve`. On stdio, stdout belongs to the protocol, so everything else goes to stderr. */
export async function serveCommand(flags: ServeFlags): Promise<void> {
  // Providers and their libraries log as they please.
  if (flags.http === undefined) globalThis.console = new Console(process.stderr);
  // A client that dies takes the other end of stderr with it, and the runs must still be recorded.
  process.stderr.on("error", () => {});
  let current = await open(await loadSetup(flags), flags);
  const { paths } = current.config;
  if (paths.length === 0) note("warning: no .codemode.json or .mcp.json was found, so there are no tools");
  const retiring = new Set<Promise<void>>();
  let stopListening = () => {};
  let stopWatching = async () => {};
  try {
    const { http } = current.options;
    const gateway = await start(current.sandbox, current.options);
    stopListening = onStop(() => void gateway.close());
    const reload = async () => {
      const setup = await loadSetup(flags);
      // Without it, its rules would be gone too. Some editors remove a file for a moment as they save it.
      const gone = paths.find((path) => !setup.config.paths.includes(path));
      if (gone !== undefined) throw new Error(`${gone} is gone`);
      const old = current;
      current = await open(setup, flags);
      if (!isDeepStrictEqual(current.options.http, http)) note("warning: the HTTP settings change only with a restart");
      const retired = gateway.replace(current.sandbox, { ...current.options, http }).then(() => old.sandbox.close());
      retiring.add(retired);
      void retired.catch((error: Error) => note(`warning: ${error.message}`)).finally(() => retiring.delete(retired));
      note("the configuration was reloaded");
      noteCatalog(current.sandbox, current.options);
    };
    stopWatching = whenChanged(paths, async () => {
      if (!current.reloads) return;
      await reload().catch((error: Error) => note(`warning: the configuration stays as it was: ${error.message}`));
    });
    note(`tercet is serving MCP ${gateway.url === undefined ? "on stdio" : `at ${gateway.url}`}`);
    noteCatalog(current.sandbox, current.options);
    await gateway.closed;
  } finally {
    await stopWatching();
    await Promise.allSettled(retiring);
    await current.sandbox.close().finally(stopListening);
  }
}

/** What one reading of the configuration comes to. */
async function open(setup: Setup, flags: ServeFlags) {
  const { config, state } = setup;
  keepFromItself(config, flags.http);
  const settings = gatewayOf(config);
  const { shared, http } = byTransport(settings);
  const options: ServeOptions = {
    http: flags.http === undefined ? undefined : { ...http, port: flags.http, host: flags.host ?? http.host },
    ...shared,
    passthrough: flags.passthrough ?? shared.passthrough,
    requestsDirectory: join(state, "requests"),
    onPause: (run) => announce(run, setup, flags),
    onError: (error) => note(`warning: ${error.message}`),
  };
  return {
    config,
    options,
    reloads: settings.reload ?? true,
    sandbox: await createSandbox(await sandboxOptions(setup, flags)),
  };
}

/** Says which servers are missing, and which patterns are for no tool. */
function noteCatalog(sandbox: Sandbox, { direct = [], pinned = [] }: ServeOptions): void {
  sandbox.catalog().then(
    ({ tools, warnings }) => {
      noteWarnings(warnings);
      for (const [key, patterns] of Object.entries({ direct, pinned })) {
        const idle = [patterns].flat().filter((path) => !tools.some(toolFilter({ path })));
        if (idle.length > 0) note(`warning: no tool matches ${idle.join(" or ")}, of gateway.${key}`);
      }
    },
    // It rejects only if the sandbox closes first.
    () => {},
  );
}

/** The command works from any folder, because clients start the gateway in one that the person does not know. */
function announce({ runId, awaiting, user }: PausedRun, { config, state, secrets }: Setup, flags: ServeFlags): string {
  const named = flags.config === undefined ? [] : ["--config", config.paths[0] as string];
  const words = ["tercet", "resume", runId, ...named, "--state", state].map(shellWord).join(" ");
  const command = `cd ${shellWord(config.project)} && ${words}`;
  // Clients keep stderr in their logs.
  const calls = waitingText(redact(awaiting, secrets));
  note(`run ${runId} is paused, and waits for a decision on:\n${calls}\nto decide: ${command}`);
  if (user !== undefined) return `Tell the user to ask the gateway's operator about run ${runId}.`;
  return `Ask the user to run this in their own terminal, where it shows the calls and asks them: \`${command}\`.`;
}

/**
 * A client's file of servers often lists the gateway too, which would start itself without end. Each gateway marks the
 * environment of its programs, so one that finds its own mark there knows.
 */
function keepFromItself(config: Config, port: number | undefined): void {
  const mark = createHash("sha256").update(JSON.stringify(config.paths)).digest("hex").slice(0, 16);
  const marks = process.env.TERCET_GATEWAYS?.split(",") ?? [];
  if (marks.includes(mark)) {
    throw new TercetError("usage", `${config.paths.join(" or ")} lists this gateway among its own servers`, {
      hint: "take its entry out, or name another file with --config",
    });
  }
  for (const [name, server] of Object.entries(config.servers)) {
    if ("command" in server) server.env = { ...server.env, TERCET_GATEWAYS: [...marks, mark].join(",") };
    else if (isLoopback(new URL(server.url).hostname) && new URL(server.url).port === String(port)) {
      delete config.servers[name];
    }
  }
}
