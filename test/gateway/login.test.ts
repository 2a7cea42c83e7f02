import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { open } from "../../packages/bindings/test/mcp/support.js";
import { withLogins } from "../../packages/cli/src/login/credentials.js";
import { project } from "../cli/support.js";
import { browse, startIssuer } from "./issuer.js";
import { gatewayWith } from "./support.js";

/** A project whose server `far` is a gateway that wants tokens from a real issuer. */
async function remote(entry: object = {}, requiredScopes: string[] = []) {
  const issuer = await startIssuer();
  const auth = { issuer: issuer.url, requiredScopes, scopes: { crm: "crm.*", mail: "mail.*" } };
  const { url } = await gatewayWith({ passthrough: true, http: { auth } });
  const mcpServers = { far: { url, ...entry } };
  const here = project({ ".codemode.json": { mcpServers } }, { SECRET: "fixed-secret" });
  const logins = join(here.options.env.XDG_CONFIG_HOME, "tercet", "logins");
  const login = async (...args: string[]) => {
    const { seen, done } = here.begin("login", "far", "--yes", ...args);
    await expect.poll(() => seen.stderr, { timeout: 60_000 }).toMatch(/^http.*\n/m);
    const redirect = await browse(/^http.*/m.exec(seen.stderr)![0]);
    const stray = new URL("?code=x&state=other", redirect);
    expect((await fetch(stray)).status).toBe(400);
    await fetch(redirect);
    return done;
  };
  const file = () =>
    join(
      logins,
      readdirSync(logins).find((name) => name.endsWith(".json"))!,
    );
  const saved = () => JSON.parse(readFileSync(file(), "utf8"));
  const change = (fields: object) => writeFileSync(file(), JSON.stringify({ ...saved(), ...fields }));
  /** A binding with credentials of its own, as each process has. */
  const binding = () =>
    open(withLogins({ servers: { far: { url, headers: {} } }, entries: {}, userFolder: dirname(logins) } as any));
  const scopes = async (through = binding()) => (await through.call("crm__whoami")).scopes;
  const warning = async () => (await binding().list()).warnings[0].message;
  return { ...here, issuer, login, file, saved, change, binding, scopes, warning };
}

test("a login is private, is used by the command, and can be removed", async () => {
  const { login, file, saved, pipe, tercet, warning } = await remote();
  expect(await warning()).toMatch(/it needs a login; a person must run `tercet login far`$/);
  expect(await login()).toMatchObject({ code: 0, stdout: "logged in to far\n" });
  expect([statSync(file()).mode & 0o777, statSync(dirname(file())).mode & 0o777, saved().version]).toEqual([
    0o600, 0o700, 1,
  ]);
  const { stdout } = await pipe("return (await tools.far.crm__whoami()).scopes", "run", "-", "--yes");
  expect(JSON.parse(stdout)).toEqual(["crm", "mail"]);
  expect((await tercet("login", "far", "--logout")).stdout).toBe("removed the login for far\n");
  expect(await warning()).toContain("it needs a login");
});

test("tokens are renewed once, however many calls and holders need it, until the grant is revoked", async () => {
  const { issuer, login, saved, change, binding, scopes } = await remote();
  await login();
  const [one, two, three, four] = [binding(), binding(), binding(), binding()];
  await Promise.all([one, two, three, four].map(scopes));
  expect(issuer.state.refreshes).toBe(0);

  change({ issuedAt: 0 });
  await Promise.all([one, two, one, two, one, two].map(scopes));
  expect(issuer.state.refreshes).toBe(1);

  const spoil = () => change({ tokens: { ...saved().tokens, access_token: "no-longer-good" } });
  spoil();
  expect(await scopes(three)).toEqual(["crm", "mail"]);
  expect(issuer.state.refreshes).toBe(2);

  await issuer.state.grants[0].destroy();
  spoil();
  const error = await scopes(four).catch((failure) => failure);
  expect(error.message).toMatch(/expired or was revoked.*tercet login far/);
  expect(error).not.toHaveProperty("outcome");
});

test("a client that was registered by hand, with scopes of its choosing", async () => {
  const { issuer, login, scopes } = await remote({
    oauth: { clientId: "fixed", clientSecret: "${SECRET}", scopes: ["crm"] },
  });
  expect(JSON.parse((await login("--json")).stdout)).toMatchObject({ server: "far", issuer: issuer.url, renews: true });
  expect(await scopes()).toEqual(["crm"]);
});

test("a login that fails keeps the one before, and a damaged or newer file is named", async () => {
  const { issuer, login, file, saved, change, warning, tercet } = await remote();
  await login();
  const first = saved();
  issuer.state.refuse = true;
  expect(await login()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("the issuer answered access_denied"),
  });
  expect(await tercet("login", "far", "--timeout", "0.01")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nobody signed in"),
  });
  expect(saved()).toEqual(first);

  change({ version: 2 });
  expect(await tercet("login", "far")).toMatchObject({ code: 2, stderr: expect.stringContaining("a newer version") });
  writeFileSync(file(), JSON.stringify(first).slice(0, -9));
  expect(await warning()).toContain("is damaged; `tercet login` replaces it");
  expect(await tercet("login", "fra")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("with a url are far"),
  });
});

test("a refusal for a missing scope names the login to run, which then asks for that scope too", async () => {
  const { login, scopes, warning, saved } = await remote({ oauth: { scope: "crm" } }, ["mail"]);
  await login();
  expect(await warning()).toMatch(/HTTP 403: it needs the scope .*mail.*; a person must run `tercet login far`$/);
  await login();
  expect(await scopes()).toEqual(["crm", "mail"]);
  await login("--scope", "crm");
  expect(saved()).not.toHaveProperty("wantedScope");
});
