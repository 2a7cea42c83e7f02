import { Console } from "node:console";
import { createHash } from "node:crypto";
import { createSandbox, TercetError } from "@tercet/core";
import type { ServeFlags } from "../commands/serve.js";
import { gatewayOf } from "../config/gateway.js";
import type { Config } from "../config/load.js";
import { redact } from "../redact.js";
import { loadSetup, sandboxOptions, type Setup } from "../setup.js";
import { onStop } from "../signals.js";
import { waitingText } from "../terminal/approval.js";
import { noteWarnings } from "../terminal/format.js";
import { note, shellWord } from "../terminal/print.js";
import { isLoopback } from "./http/address.js";
import type { PausedRun, ServeOptions } from "./options.js";
import { start } from "./start.js";

/** `tercet serve`. On stdio, stdout belongs to the protocol, so everything else goes to stderr. */
export async function serveCommand(flags: ServeFlags): Promise<void> {
  // Providers and their libraries log as they please.
  if (flags.http === undefined) globalThis.console = new Console(process.stderr);
  const setup = await loadSetup(flags);
  const { config } = setup;
  keepFromItself(config, flags.http);
  const { passthrough, elicitation, maxMediaBytes, ...http } = gatewayOf(config);
  const options: ServeOptions = {
    http: flags.http === undefined ? undefined : { ...http, port: flags.http, host: flags.host ?? http.host },
    passthrough: flags.passthrough ?? passthrough,
    elicitation,
    maxMediaBytes,
    onPause: (run) => announce(run, setup, flags),
    onError: (error) => note(`warning: ${error.message}`),
  };
  if (config.paths.length === 0) note("warning: no .codemode.json or .mcp.json was found, so there are no tools");
  const sandbox = await createSandbox(await sandboxOptions(setup, flags));
  let stopListening = () => {};
  try {
    const gateway = await start(sandbox, options);
    stopListening = onStop(() => void gateway.close());
    note(`tercet is serving MCP ${gateway.url === undefined ? "on stdio" : `at ${gateway.url}`}`);
    // It rejects only if the sandbox closes first.
    sandbox.catalog().then(
      ({ warnings }) => noteWarnings(warnings),
      () => {},
    );
    await gateway.closed;
  } finally {
    await sandbox.close().finally(stopListening);
  }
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
