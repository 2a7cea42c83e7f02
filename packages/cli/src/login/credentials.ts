import type { AuthProvider, FetchLike } from "@modelcontextprotocol/client";
import type { Config } from "../config/load.js";
import type { Server } from "../config/servers.js";
import { shellWord } from "../terminal/print.js";
import { type Login, SavedLogin } from "./saved-login.js";

/** A token is renewed this long before it expires, or after half its life if that is later. */
const marginMs = 60_000;
/** A refusal this soon after a refresh is of a request that was sent with the token before. */
const stragglerMs = 5_000;

export const boundedFetch: FetchLike = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(30_000) });

export function hasOwnAuthorization(headers: Readonly<Record<string, string>>): boolean {
  return Object.keys(headers).some((header) => header.toLowerCase() === "authorization");
}

/** The configured servers, with the saved login of each that has a URL and no Authorization header. */
export function withLogins({ servers, entries, userFolder }: Config): Record<string, Server> {
  return Object.fromEntries(
    Object.entries(servers).map(([name, server]) => {
      if ("command" in server || hasOwnAuthorization(server.headers) || entries[name]?.oauth === false) {
        return [name, server];
      }
      return [name, { ...server, authProvider: new Credentials(name, new SavedLogin(userFolder, String(server.url))) }];
    }),
  );
}

/** Reads the file for each request, so that a login or a refresh by another process counts at once. It never prompts. */
class Credentials implements AuthProvider {
  readonly #name: string;
  readonly #saved: SavedLogin;
  #lastGiven: string | undefined;
  #refreshing: Promise<Login> | undefined;
  #refreshedAt = -Infinity;

  constructor(name: string, saved: SavedLogin) {
    this.#name = name;
    this.#saved = saved;
  }

  async token(): Promise<string | undefined> {
    let login = await this.#saved.read();
    if (login?.tokens.refresh_token !== undefined && isDue(login)) {
      const old = login;
      // The old token may still do. If not, the server's refusal brings the reason out.
      login = await this.#refresh(old.tokens.access_token).catch(() => old);
    }
    return (this.#lastGiven = login?.tokens.access_token);
  }

  async onUnauthorized(): Promise<void> {
    if (performance.now() - this.#refreshedAt > stragglerMs) await this.#refresh(this.#lastGiven);
  }

  /** Notes the scope, so that the next login asks for it beside those that it has. Only a person can grant it. */
  async onInsufficientScope(scope: string | undefined): Promise<never> {
    if (!scope) throw this.#needsLogin("its login lacks a scope that the server does not name", "--scope SCOPES");
    const problem = `it needs the scope ${scope}`;
    if ((await this.#saved.read()) === undefined) throw this.#needsLogin(problem, `--scope ${shellWord(scope)}`);
    const { computeScopeUnion } = await import("@modelcontextprotocol/client");
    await this.#saved.locked(async () => {
      const login = await this.#saved.read();
      const wantedScope = computeScopeUnion(login?.wantedScope, login?.tokens.scope, scope);
      if (login !== undefined) await this.#saved.write({ ...login, wantedScope });
    });
    throw this.#needsLogin(problem);
  }

  #refresh(spent: string | undefined): Promise<Login> {
    return (this.#refreshing ??= this.#renew(spent).finally(() => (this.#refreshing = undefined)));
  }

  async #renew(spent: string | undefined): Promise<Login> {
    if ((await this.#saved.read()) === undefined) throw this.#needsLogin("it needs a login");
    return this.#saved.locked(async () => {
      const login = await this.#saved.read();
      if (login !== undefined && login.tokens.access_token !== spent) return login;
      if (login?.tokens.refresh_token === undefined) throw this.#needsLogin("its login has expired");
      const { OAuthError, refreshAuthorization } = await import("@modelcontextprotocol/client");
      const issuedAt = Date.now();
      const tokens = await refreshAuthorization(login.discovery.authorizationServerUrl, {
        metadata: login.discovery.authorizationServerMetadata,
        clientInformation: login.client,
        refreshToken: login.tokens.refresh_token,
        resource: login.resource,
        fetchFn: boundedFetch,
      }).catch((error: Error) => {
        const refused = error instanceof OAuthError && /^(invalid_|unauthorized_)/.test(error.code);
        if (refused) throw this.#needsLogin(`its login has expired or was revoked (${error.code})`);
        throw unauthorized(`its login could not be renewed just now: ${error.message}`);
      });
      // An issuer may leave the scope out where it has not changed.
      const renewed = { ...login, tokens: { scope: login.tokens.scope, ...tokens }, issuedAt };
      await this.#saved.write(renewed);
      this.#refreshedAt = performance.now();
      return renewed;
    });
  }

  #needsLogin(problem: string, ...flags: string[]): Error {
    const command = ["tercet login", shellWord(this.#name), ...flags].join(" ");
    return unauthorized(`${problem}; a person must run \`${command}\``);
  }
}

/** By this name, the binding knows that the server did nothing. */
function unauthorized(message: string): Error {
  return Object.assign(new Error(message), { name: "UnauthorizedError" });
}

function isDue({ tokens, issuedAt }: Login): boolean {
  const lifeMs = (tokens.expires_in ?? Infinity) * 1_000;
  return Date.now() - issuedAt > Math.max(lifeMs - marginMs, lifeMs / 2);
}
