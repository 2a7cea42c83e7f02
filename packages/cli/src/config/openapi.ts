import { openapi, type OpenApiService } from "@tercet/bindings";
import type { Binding, Fault } from "@tercet/core";
import { z } from "zod";
import type { Placeholders } from "./placeholders.js";
import { unavailable } from "./unavailable.js";

const names = z.array(z.string());
/** People write versions and ports without quotes. */
const words = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()], "expected a string"));

const oauth = z.strictObject({
  clientId: z.string(),
  clientSecret: z.string(),
  tokenUrl: z.string().optional().describe("Default: that of the spec's clientCredentials flow"),
  scopes: names.optional(),
  parameters: words.optional().describe("Further fields for the token request, such as audience"),
  secretIn: z.enum(["header", "body"]).optional().describe("Where the issuer wants the secret. Default: header"),
});

const service = z.strictObject({
  spec: z.string().describe("A Swagger 2 or OpenAPI 3 file in JSON or YAML: a URL, or a path relative to this file"),
  specHeaders: words.optional().describe("Sent with the requests for a spec that has a URL"),
  baseUrl: z.string().optional().describe("Replaces the spec's servers, path included"),
  serverVariables: words.optional().describe("Values for the {variables} in the spec's servers"),
  headers: words.optional().describe('Added to each request, such as { "Authorization": "Bearer ${TOKEN}" }'),
  query: words.optional().describe("Added to each request's query"),
  oauth: oauth.optional().describe("OAuth 2 client credentials"),
  omitParameters: names.optional().describe("Parameters that are never offered or sent"),
  includeTools: names.optional().describe("Only these operations"),
  excludeTools: names.optional().describe("Never these operations"),
  raw: z.boolean().optional().describe("Offer request and request_get. Default: true, unless operations are filtered"),
  timeout: z.number().positive().optional().describe("Milliseconds that the server may stay silent"),
  maxResponseBytes: z.int().positive().optional().describe("Default: 1073741824"),
  maxPages: z.int().positive().optional().describe("How many pages one call with allPages may read. Default: 100"),
  disabled: z.boolean().optional(),
});

export const openapiSchema = z
  .record(z.string(), service)
  .describe("HTTP APIs by name. A script calls tools.<name>.<operationId>");

type Entry = z.output<typeof service>;
type Layer = { settings: { openapi?: Record<string, Entry> }; placeholders: Placeholders };

function serviceOf({ disabled: _, ...entry }: Entry, placeholders: Placeholders): OpenApiService {
  const texts = (values: Entry["headers"] = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, placeholders.expand(String(value))]));
  const spec = placeholders.expand(entry.spec);
  return {
    ...entry,
    spec: /^(https?|file):/i.test(spec) ? spec : placeholders.path(entry.spec),
    baseUrl: placeholders.expand(entry.baseUrl),
    serverVariables: texts(entry.serverVariables),
    headers: texts(entry.headers),
    query: texts(entry.query),
    specHeaders: texts(entry.specHeaders),
    oauth: entry.oauth && {
      ...entry.oauth,
      clientId: placeholders.expand(entry.oauth.clientId),
      clientSecret: placeholders.expand(entry.oauth.clientSecret),
      tokenUrl: placeholders.expand(entry.oauth.tokenUrl),
      parameters: texts(entry.oauth.parameters),
    },
  };
}

/** One binding for each enabled API. A later file's entry replaces an earlier one's of the same name. */
export function openapiOf(layers: readonly Layer[]): Binding[] {
  const named = new Map<string, [Entry, Placeholders]>();
  for (const { settings, placeholders } of layers) {
    for (const [name, entry] of Object.entries(settings.openapi ?? {})) named.set(name, [entry, placeholders]);
  }
  return [...named].flatMap(([name, [entry, placeholders]]): Binding[] => {
    if (entry.disabled) return [];
    try {
      return [openapi({ [name]: serviceOf(entry, placeholders) })];
    } catch (error) {
      // One unset variable must not take the other tools down. A script that calls this API learns why it cannot.
      const { message } = error as Error;
      const subject = `the API "${name}"`;
      const fault: Fault = {
        code: "server_unavailable",
        message: message.startsWith(subject) ? message : `${subject} is unavailable: ${message}`,
      };
      return [unavailable({ [name]: fault })];
    }
  });
}
