import { TercetError } from "@tercet/core";
import { hider, partsOfHeader } from "../hider.js";
import type { Document } from "./document.js";
import type { Tokens } from "./oauth.js";
import type { Parameter } from "./operations.js";
import type { HostValues, OpenApiService } from "./settings.js";
import type { Pair } from "./styles.js";

/** Servers that follow CGI read `X_Key` as `X-Key`, and many ignore case in a query too. */
export const canonical = (name: string): string => name.toLowerCase().replaceAll("_", "-");

export const isHeaderName = (name: string): boolean => /^[\w!#$%&'*+.^`|~-]+$/.test(name);
export const isHeaderValue = (value: string): boolean => !/[^\t\x20-\x7e\x80-\xff]/.test(value);

/** Headers that say who is asking, or where a request goes and how it is framed. No script sets them. */
export const isHostHeader = (name: string): boolean =>
  /^(authorization|host|connection|keep-alive|content-length|transfer-encoding|accept-encoding|te|trailer|upgrade|expect|proxy-.*|forwarded|x-(forwarded-(host|proto|port|server)|host|original-ur[il]|rewrite-url|http-method(-override)?|method-override))$/.test(
    canonical(name),
  );

const secretName = /auth|key|token|secret|pass|credential|cookie|session|sig|jwt|^(code|appid)$/i;

/** Shorter values turn up in ordinary text too often to be replaced. A result is data, so there the bar is higher. */
const shortestInErrors = 4;
const shortestInResults = 8;

/** What the host adds to one request, and the means to take it out of whatever comes back. */
export type Grant = {
  headers: Pair[];
  /** Not yet encoded. */
  query: Pair[];
  /** The OAuth token among the headers. */
  token: string | undefined;
  /** Hides every value that the host added. */
  cleanError(text: string): string;
  /** Hides only credentials, since a version or an account's id may rightly be in a result. */
  cleanResult(text: string): string;
};

export class Credentials {
  readonly #service: OpenApiService;
  readonly #tokens: Tokens | undefined;
  readonly #fixedQuery: Pair[];
  /** The names that the spec's `apiKey` schemes use, each after its place. */
  readonly #schemes = new Set<string>();

  constructor(service: OpenApiService, document: Document, tokens: Tokens | undefined) {
    this.#service = service;
    this.#tokens = tokens;
    this.#fixedQuery = service.baseUrl === undefined ? [] : [...new URL(service.baseUrl).searchParams];
    for (const { name, in: place } of document.securitySchemes) {
      if (typeof name === "string") this.#schemes.add(`${String(place)} ${canonical(name)}`);
    }
  }

  /** True for a parameter that scripts are not offered. The names that a function gives are known only when it runs. */
  supplies({ place, name }: Parameter): boolean {
    if (place === "path") return false;
    if (place === "header" && isHostHeader(name)) return true;
    const values = (place === "query" ? this.#service.query : this.#service.headers) ?? {};
    const isScheme = this.#schemes.has(`${place} ${canonical(name)}`);
    if (typeof values === "function") return isScheme;
    const names = [...Object.keys(values), ...(place === "query" ? this.#fixedQuery.map(([key]) => key) : [])].map(
      canonical,
    );
    if (place !== "cookie") return names.includes(canonical(name));
    const cookie = Object.entries(values).find(([key]) => canonical(key) === "cookie")?.[1];
    return typeof cookie === "string"
      ? cookiesIn(cookie).some(([key]) => key === name)
      : cookie !== undefined && isScheme;
  }

  /** `refused` is the token of an earlier grant, which the API did not take. */
  async grant(user: unknown, refused?: string): Promise<Grant> {
    const headers = await resolve(this.#service.headers, user, "header");
    const token = await this.#tokens?.get(refused);
    if (token !== undefined) headers.push(["Authorization", `Bearer ${token}`]);
    const query = [...this.#fixedQuery, ...(await resolve(this.#service.query, user, "query parameter"))];
    const isSecret = (place: string, name: string) =>
      secretName.test(name) || this.#schemes.has(`${place} ${canonical(name)}`);
    const secrets = [
      ...headers.filter(([name]) => isSecret("header", name)),
      ...query.filter(([name]) => isSecret("query", name)),
    ];
    let cleanError: Grant["cleanError"] | undefined;
    return {
      headers,
      query,
      token,
      cleanError: (text) => (cleanError ??= hider([...headers, ...query].flatMap(partsOf), shortestInErrors))(text),
      cleanResult: hider(secrets.flatMap(partsOf), shortestInResults),
    };
  }
}

export function cookiesIn(header: string): Pair[] {
  return Array.from(header.matchAll(/([^=;\s]+)=([^;]*)/g), ([, name, value]) => [name!, value!.trim()]);
}

async function resolve(values: HostValues = {}, user: unknown, kind: string): Promise<Pair[]> {
  const refuse = (problem: string) => new TercetError("tool_error", `the request was not sent: ${problem}`);
  const ask = async <T>(source: T | ((user: unknown) => T | Promise<T>), what: string): Promise<T> => {
    try {
      return typeof source === "function" ? await (source as (user: unknown) => Promise<T>)(user) : source;
    } catch (error) {
      // Any other error may quote a secret that is not known here, such as a refresh token.
      if (error instanceof TercetError) throw error;
      throw Object.assign(refuse(`the host's function for ${what} failed`), { cause: error });
    }
  };
  const pairs: Pair[] = [];
  for (const [name, source] of Object.entries((await ask(values, `each ${kind}`)) ?? {})) {
    const given: unknown = await ask(source, `the ${kind} ${name}`);
    if (typeof given !== "string") throw refuse(`the host has no text for the ${kind} ${name}`);
    const value = given.trim();
    if (kind === "header" && !(isHeaderName(name) && isHeaderValue(value))) {
      throw refuse(
        `the host's header ${JSON.stringify(name.split(/[:\s]/)[0])} must be a name and one line of Latin-1 text`,
      );
    }
    pairs.push([name, value]);
  }
  return pairs;
}

function partsOf([name, value]: Pair): string[] {
  return canonical(name) === "cookie" ? [value, ...cookiesIn(value).map(([, part]) => part)] : partsOfHeader(value);
}
