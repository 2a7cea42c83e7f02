import { TercetError } from "@tercet/core";
import { fieldsOf, textOf } from "../fields.js";
import { hider } from "../hider.js";
import type { Document } from "./document.js";
import { resolved } from "./links.js";
import { type ClientCredentials, httpUrl } from "./settings.js";
import { encode } from "./styles.js";

const timeoutMs = 30_000;
/** A token is renewed this long before it expires, or after half its life if that is later. */
const marginMs = 60_000;

type Token = { value: string; renewAt: number };

/** The token endpoint that the spec names for client credentials. It may be relative to `base`. */
export function tokenUrlIn(document: Document, base: URL | undefined): URL | undefined {
  for (const scheme of document.securitySchemes) {
    const flow = scheme.flow === "application" ? scheme : fieldsOf(fieldsOf(scheme.flows).clientCredentials);
    const address = textOf(flow.tokenUrl);
    if (address !== "") return httpUrl((base && resolved(address, base)) ?? address);
  }
  return undefined;
}

/** OAuth 2's client credentials grant. All calls share one token until it is due or refused. */
export class Tokens {
  readonly #settings: ClientCredentials;
  readonly #url: URL;
  #token: Token | undefined;
  #asking: Promise<Token> | undefined;

  constructor(settings: ClientCredentials, url: URL) {
    this.#settings = settings;
    this.#url = url;
  }

  /** `refused` is a token that the API no longer takes. */
  async get(refused?: string): Promise<string> {
    if (this.#token === undefined || this.#token.value === refused || Date.now() >= this.#token.renewAt) {
      this.#token = await (this.#asking ??= this.#ask().finally(() => (this.#asking = undefined)));
    }
    return this.#token.value;
  }

  async #ask(): Promise<Token> {
    const { clientId, clientSecret, scopes = [], parameters, secretIn = "header" } = this.#settings;
    const body = new URLSearchParams({ ...parameters, grant_type: "client_credentials" });
    if (scopes.length > 0) body.set("scope", scopes.join(" "));
    const basic = Buffer.from(`${encode(clientId)}:${encode(clientSecret)}`).toString("base64");
    const headers = new Headers({ accept: "application/json" });
    if (secretIn === "header") headers.set("authorization", `Basic ${basic}`);
    else {
      body.set("client_id", clientId);
      body.set("client_secret", clientSecret);
    }
    const failure = (problem: string, retryable: boolean) => {
      const message = `the request was not sent: its token endpoint ${hider([clientSecret, basic], 1)(problem).slice(0, 500)}`;
      return Object.assign(new TercetError("tool_error", message), { retryable });
    };

    const askedAt = Date.now();
    const signal = AbortSignal.timeout(timeoutMs);
    const reply = await fetch(this.#url, { method: "POST", headers, body, redirect: "manual", signal }).catch(
      (error: Error) => {
        throw failure(`could not be reached: ${((error.cause as Error | undefined) ?? error).message}`, true);
      },
    );
    const fields = fieldsOf(await reply.json().catch(() => undefined));
    const value = textOf(fields.access_token);
    if (!reply.ok || !/^[!-~]+$/.test(value)) {
      const said = [fields.error, fields.error_description].map(textOf).filter(Boolean).join(": ") || "no access token";
      throw failure(`answered ${reply.status} with ${said}`, reply.status >= 500 || reply.status === 429);
    }
    const lifeMs = (Number(fields.expires_in) || Infinity) * 1_000;
    return { value, renewAt: askedAt + Math.max(lifeMs - marginMs, lifeMs / 2) };
  }
}
