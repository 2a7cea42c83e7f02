import { checkOptions, TercetError } from "@tercet/core";
import type { OfUser } from "../of-user.js";

export type HostValues = Readonly<Record<string, string | OfUser<string>>> | OfUser<Readonly<Record<string, string>>>;

export interface OpenApiService {
  /** The path or URL of a JSON or YAML file, or the document itself, which is never changed and can refer to no file. */
  spec: string | URL | object;
  /** Sent with the requests for a spec that has a URL. */
  specHeaders?: Readonly<Record<string, string>>;
  /** Replaces every server that the spec names, path included. Default: the spec's first server. */
  baseUrl?: string | URL;
  /** Values for the `{variables}` in the spec's servers. */
  serverVariables?: Readonly<Record<string, string>>;
  /** Added to each request on the host. Functions are called each time. A script can neither see nor replace them. */
  headers?: HostValues;
  /** The same for the query, such as `{ api_key }`. */
  query?: HostValues;
  oauth?: ClientCredentials;
  /** Parameters that are never offered or sent, such as a `token` that an `Authorization` header makes needless. */
  omitParameters?: readonly string[];
  /** Only these operations, by tool name. */
  includeTools?: readonly string[];
  /** Never these operations, even if they are included. */
  excludeTools?: readonly string[];
  /** Offers `request` and `request_get`, which reach any path. Default: true, unless the operations are filtered. */
  raw?: boolean;
  /** Milliseconds that the server may stay silent. Default: only the run's time limit applies. */
  timeout?: number;
  /** The size of one reply, after decompression. Default: 1 GiB. Text and JSON also stop at 64 MiB. */
  maxResponseBytes?: number;
  /** How many pages one call with `allPages` may read. Default: 100. */
  maxPages?: number;
}

/** OAuth 2's client credentials grant, whose token goes in the `Authorization` header. */
export interface ClientCredentials {
  clientId: string;
  clientSecret: string;
  /** Default: that of the spec's `clientCredentials` flow. */
  tokenUrl?: string | URL;
  scopes?: readonly string[];
  /** Further fields for the token request, such as `audience` or `resource`. */
  parameters?: Readonly<Record<string, string>>;
  /** Where the issuer wants the secret: in Basic authentication, which is the default, or in the form. */
  secretIn?: "header" | "body";
}

const address = (value: string) =>
  httpUrl(value) === undefined && "an http or https URL with no user name or password in it";
const hostValues = (values: object) =>
  typeof values !== "function" &&
  (typeof values !== "object" || Symbol.iterator in values) &&
  "a plain object or a function";

const serviceOptions = {
  spec: "any",
  specHeaders: "object",
  baseUrl: address,
  serverVariables: "any",
  headers: hostValues,
  query: hostValues,
  oauth: {
    clientId: "string",
    clientSecret: "string",
    tokenUrl: address,
    scopes: "list",
    parameters: "object",
    secretIn: ["header", "body"],
  },
  omitParameters: "list",
  includeTools: "list",
  excludeTools: "list",
  raw: "any",
  timeout: "positive",
  maxResponseBytes: "positive",
  maxPages: "positive",
} as const;

/** Undefined unless it is http or https, with no user name or password. */
export function httpUrl(address: string | URL): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export function isWebAddress(spec: unknown): boolean {
  return (typeof spec === "string" || spec instanceof URL) && /^https?:\/\//i.test(String(spec));
}

export function checkService(name: string, service: OpenApiService): void {
  const refuse = (problem: string) => new TercetError("usage", `the API "${name}" ${problem}`);
  const spec: unknown = service?.spec;
  if (!spec || (typeof spec !== "string" && typeof spec !== "object")) {
    throw refuse("needs a spec: the path or URL of a JSON or YAML file, or the document as an object");
  }
  if (isWebAddress(spec) && httpUrl(spec as string) === undefined) {
    throw refuse("needs its spec's URL whole, with no user name or password in it; put those in specHeaders");
  }
  if (typeof spec === "string" && spec.includes("\n")) {
    throw refuse("has text as its spec; give the path of a file, or parse the text and give the object");
  }
  checkOptions(`the API "${name}"`, service, serviceOptions);
  if (service.oauth && !(service.oauth.clientId && service.oauth.clientSecret)) {
    throw refuse("needs a clientId and a clientSecret in oauth");
  }
}
