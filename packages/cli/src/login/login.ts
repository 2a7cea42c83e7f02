import { rmSync } from "node:fs";
import { TercetError, toJson } from "@tercet/core";
import type { LoginFlags } from "../commands/login.js";
import { catalogFolder } from "../config/bindings.js";
import { oauthSchema } from "../config/gateway.js";
import type { Config } from "../config/load.js";
import { exitCodes } from "../flags.js";
import { loadSetup } from "../setup.js";
import { atTerminal } from "../terminal/ask.js";
import { note, print } from "../terminal/print.js";
import { hasOwnAuthorization } from "./credentials.js";
import { SavedLogin } from "./saved-login.js";
import { signIn } from "./sign-in.js";

export async function login(name: string, flags: LoginFlags): Promise<void> {
  const { config, state } = await loadSetup(flags);
  const { url, headers } = remoteServer(config, name);
  const saved = new SavedLogin(config.userFolder, url);
  // Another account may have other tools.
  const forgetTools = () => rmSync(catalogFolder(state), { recursive: true, force: true });
  if (flags.logout) {
    const removed = await saved.locked(() => saved.remove());
    forgetTools();
    return print(
      flags.json ? toJson({ server: name, removed }, 2) : `${removed ? "removed the" : "no"} login for ${name}`,
    );
  }
  if (hasOwnAuthorization(headers) || config.entries[name]?.oauth === false) {
    const cause = hasOwnAuthorization(headers) ? "an Authorization header" : '"oauth": false';
    throw new TercetError("usage", `the MCP server "${name}" has ${cause}, so a login would not be used`);
  }
  const earlier = await saved
    .read()
    .catch((error: TercetError) => (error.code === "login_damaged" ? undefined : Promise.reject(error)));
  const wantedScope = flags.scope === undefined ? earlier?.wantedScope : undefined;
  const oauth = oauthOf(config, name);
  const made = await signIn({
    url,
    headers,
    ...oauth,
    scope: flags.scope ?? oauth.scope,
    wantedScope,
    port: flags.port ?? oauth.port,
    timeoutMs: Math.min(flags.timeout * 1_000, 2 ** 31 - 1),
    visit: (page) => visit(page, name, flags.browser),
  }).catch(({ message, cause }: Error) => {
    note(`tercet: the login to ${name} failed: ${message}${cause instanceof Error ? ` (${cause.message})` : ""}`);
    if (/registration/i.test(message))
      note('hint: register a client with its issuer, and set "oauth": { "clientId": … }');
    process.exitCode = exitCodes.failed;
  });
  if (made === undefined) return;
  await saved.locked(() => saved.write(made));
  forgetTools();
  const renews = made.tokens.refresh_token !== undefined;
  if (!renews && made.tokens.expires_in) note("warning: the issuer gave no refresh token, so this login will expire");
  const granted = made.tokens.scope?.split(" ");
  const withheld = granted && wantedScope?.split(" ").filter((scope) => !granted.includes(scope));
  if (withheld?.length) note(`warning: the issuer did not grant ${withheld.join(" ")}`);
  const facts = { server: name, issuer: made.discovery.authorizationServerUrl, scope: made.tokens.scope ?? "", renews };
  print(flags.json ? toJson(facts, 2) : `logged in to ${name}`);
}

function remoteServer({ servers, broken }: Config, name: string): { url: string; headers: Record<string, string> } {
  if (Object.hasOwn(broken, name)) throw new TercetError("usage", broken[name]?.message ?? name);
  const server = Object.hasOwn(servers, name) ? servers[name] : undefined;
  if (server !== undefined && "url" in server) return { url: String(server.url), headers: server.headers };
  const remote = Object.entries(servers).flatMap(([other, each]) => ("url" in each ? other : []));
  const problem = server
    ? `the MCP server "${name}" is a program, and takes no login`
    : `no MCP server is named "${name}"`;
  const hint = remote.length > 0 ? `the servers with a url are ${remote.join(", ")}` : "no configured server has a url";
  throw new TercetError("usage", problem, { hint });
}

function oauthOf({ layers, entries }: Config, name: string) {
  const given = oauthSchema.optional().parse(entries[name]?.oauth);
  const layer = layers.findLast(({ settings }) => settings.mcpServers?.[name] !== undefined);
  if (typeof given !== "object" || layer === undefined) return {};
  const scope = [given.scope ?? given.scopes ?? []].flat().join(" ") || undefined;
  const expand = (text: string | undefined) => text && layer.placeholders.expand(text);
  return {
    clientId: expand(given.clientId),
    clientSecret: expand(given.clientSecret),
    scope,
    port: given.callbackPort,
  };
}

async function visit(page: URL, name: string, browser: boolean): Promise<void> {
  note(`to log in to ${name}, open this page in a browser on this machine:\n\n${page.href}\n`);
  if (!browser || !atTerminal()) return;
  const { default: open } = await import("open");
  // The address is on the screen, so a missing browser is no failure.
  await open(page.href).then(
    (child) => child.on("error", () => {}),
    () => {},
  );
}
