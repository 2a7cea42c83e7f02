import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
} from "@modelcontextprotocol/client";
import { boundedFetch } from "./credentials.js";
import type { Login } from "./saved-login.js";

export type SignIn = {
  url: string;
  headers: Readonly<Record<string, string>>;
  clientId?: string;
  clientSecret?: string;
  /** Default: those that the server names. */
  scope?: string;
  /** Asked for as well. */
  wantedScope?: string;
  port?: number;
  timeoutMs: number;
  /** Sends the person to the issuer's page. */
  visit(page: URL): Promise<void>;
};

/** The SDK's authorisation code flow, with PKCE and a redirect to loopback. It saves nothing. */
export async function signIn(request: SignIn): Promise<Login> {
  const { resourceMetadataUrl, scope } = await challengeOf(request);
  const listener = createServer().listen(request.port ?? 0, "127.0.0.1");
  await once(listener, "listening");
  try {
    const state = randomUUID();
    const redirect = redirectTo(listener, state, request.timeoutMs);
    const login: Partial<Login> = {};
    const redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;
    let asked: string | undefined;
    const visit = (page: URL) => {
      asked = page.searchParams.get("scope") ?? undefined;
      return request.visit(page);
    };
    const provider = providerFor({ ...request, visit }, login, redirectUrl, state);
    const options = {
      serverUrl: request.url,
      resourceMetadataUrl,
      scope: computeScopeUnion(request.scope ?? scope, request.wantedScope),
      fetchFn: boundedFetch,
    };
    await auth(provider, options);
    const answer = await redirect;
    if (answer === undefined) throw new Error(`nobody signed in within ${request.timeoutMs / 1_000} seconds`);
    const authorizationCode = answer.get("code");
    if (!authorizationCode) {
      throw new Error(
        `the issuer answered ${[answer.get("error"), answer.get("error_description") ?? []].flat().join(": ")}`,
      );
    }
    const issuedAt = Date.now();
    await auth(provider, { ...options, authorizationCode, iss: answer.get("iss") ?? undefined });
    // An issuer may leave the scope out where it granted what was asked.
    return { ...login, tokens: { scope: asked, ...login.tokens }, issuedAt, wantedScope: request.wantedScope } as Login;
  } finally {
    listener.close().closeAllConnections();
  }
}

/** A refusal may say where the server's metadata is, and which scopes it wants. */
async function challengeOf({ url, headers }: SignIn) {
  const response = await boundedFetch(url, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
    redirect: "manual",
  });
  await response.body?.cancel();
  return extractWWWAuthenticateParams(response);
}

/** The query of the first redirect that carries `state`, or undefined if none comes in time. */
function redirectTo(listener: Server, state: string, timeoutMs: number): Promise<URLSearchParams | undefined> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(undefined), timeoutMs).unref();
    listener.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.replace(/^[^?]*/, ""));
      const ours = query.get("state") === state;
      response.writeHead(ours ? 200 : 400, { "content-type": "text/plain", "cache-control": "no-store" });
      if (ours) response.end("You can close this page, and go back to the terminal.\n", () => resolve(query));
      else response.end("This is not the sign-in that Tercet is waiting for.\n");
    });
  });
}

function providerFor(request: SignIn, login: Partial<Login>, redirectUrl: string, state: string): OAuthClientProvider {
  const { clientId, clientSecret } = request;
  if (clientId !== undefined) login.client = { client_id: clientId, client_secret: clientSecret };
  let verifier = "";
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Tercet",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => state,
    clientInformation: () => login.client,
    saveClientInformation: (client) => void (login.client = client),
    discoveryState: () => login.discovery,
    saveDiscoveryState: (discovery) => void (login.discovery = discovery),
    saveResourceUrl: (resource) => void (login.resource = resource),
    tokens: () => undefined,
    saveTokens: (tokens) => void (login.tokens = tokens),
    codeVerifier: () => verifier,
    saveCodeVerifier: (given) => void (verifier = given),
    redirectToAuthorization(page) {
      // The server chooses this address, and the system would open any kind.
      if (!/^https?:$/.test(page.protocol)) throw new Error(`its sign-in page is at ${page.protocol}, not on the web`);
      return request.visit(page);
    },
  };
}
