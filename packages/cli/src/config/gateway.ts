import type { ScopeOptions } from "@tercet/core";
import { z } from "zod";
import { scopeOptionsOf } from "../gateway/identity.js";
import type { Config } from "./load.js";

const count = z.int().positive();
const strings = z.array(z.string());
const globs = z.union([z.string(), strings]);

const grant = z.union(
  [globs, z.strictObject({ path: globs, write: z.boolean().describe("False opens only trusted reads") }).partial()],
  'expected a pattern, a list of patterns, or { "path": ..., "write": false }',
);

const auth = z.strictObject({
  issuer: z.string().describe("The authorisation server's URL"),
  audience: z.string().optional().describe("What a token's aud must hold. Default: the gateway's URL"),
  requiredScopes: strings.optional().describe("Every token needs all of these"),
  scopes: z.record(z.string(), grant).optional().describe('The tools that each scope opens: { "crm": "crm.*" }'),
  introspection: z
    .strictObject({ clientId: z.string(), clientSecret: z.string() })
    .optional()
    .describe("Ask the issuer about each token, for tokens that are not JWTs"),
});

export const gatewaySchema = z
  .strictObject({
    passthrough: z.boolean().describe("Offer each tool by itself, in place of search and execute"),
    direct: globs.describe("Patterns over server.tool: tools to offer by themselves too, beside search and execute"),
    pinned: globs.describe("Patterns for the tools whose stubs go in the description of execute"),
    reload: z.boolean().describe("False keeps this configuration until the gateway is started again"),
    elicitation: z.boolean().describe("False never asks a person through the client"),
    structured: z.boolean().describe("False leaves structuredContent out of what execute gives. Default: true"),
    maxValueLength: count.describe("The longest JSON of a script's value in structuredContent. Default: 16000"),
    maxMediaBytes: count.describe("The images and audio of one result. Default: 6 MiB"),
    host: z.string().describe("The interface for --http. Any but loopback needs auth. Default: 127.0.0.1"),
    url: z.string().describe("The address that clients use, if a proxy stands in front"),
    allowedOrigins: strings.describe("Web pages that may call, such as https://app.example.com"),
    maxBodyBytes: count.describe("Of one request. Default: 4 MiB"),
    requestsPerMinute: count.describe("For each caller. Default: 1200"),
    idleMs: count.describe("An idle caller is released after this long. Default: 1800000"),
    auth: auth.describe("OAuth 2.1, as a resource server"),
  })
  .partial()
  .describe("Settings of tercet serve");

export type GatewaySettings = z.output<typeof gatewaySchema>;

const sharedKeys = [
  "passthrough",
  "direct",
  "pinned",
  "elicitation",
  "structured",
  "maxValueLength",
  "maxMediaBytes",
] as const;
type SharedKey = (typeof sharedKeys)[number];

/** Parts the settings, or their schemas, into those of every transport and those of HTTP. `reload` is the command's own. */
export function byTransport<T extends object>(
  all: T,
): { shared: Pick<T, SharedKey & keyof T>; http: Omit<T, SharedKey | "reload"> } {
  const entries = Object.entries(all).filter(([key]) => key !== "reload");
  const isShared = ([key]: [string, unknown]): boolean => sharedKeys.includes(key as SharedKey);
  const [shared, http] = [entries.filter(isShared), entries.filter((entry) => !isShared(entry))].map(
    Object.fromEntries,
  );
  return { shared, http };
}

/** A server's `oauth` key. Other clients put `false`, or keys of their own, there. */
export const oauthSchema = z
  .union([
    z.boolean(),
    z
      .looseObject({
        clientId: z.string().describe("For a server that does not register clients by itself"),
        clientSecret: z.string(),
        scope: globs.describe("Default: the scopes that the server asks for"),
        scopes: globs.describe("The same as scope"),
        callbackPort: count.max(65_535).describe("The port of http://127.0.0.1:PORT/callback. Default: any"),
      })
      .partial(),
  ])
  .describe("For tercet login");

/** The `gateway` key of the last file that has one, and the means to expand it. */
function lastSection({ layers }: Config) {
  const layer = layers.findLast(({ settings }) => settings.gateway !== undefined);
  return layer && { settings: gatewaySchema.parse(layer.settings.gateway), placeholders: layer.placeholders };
}

export function gatewayOf(config: Config): GatewaySettings {
  const section = lastSection(config);
  return section?.placeholders.expand(section.settings) ?? {};
}

/** For continuing a run in the scope `id`. The run of a gateway's caller gets no more tools than its token opened. */
export function callerScope(config: Config, id: string): ScopeOptions {
  const section = lastSection(config);
  const settings = section?.settings.auth;
  // The gateway's own secrets need not be set where a person approves.
  return scopeOptionsOf(id, settings && { scopes: settings.scopes && section.placeholders.expand(settings.scopes) });
}
