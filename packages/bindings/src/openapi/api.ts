import type { Fault, Listing } from "@tercet/core";
import { Client } from "./client.js";
import { Credentials } from "./credentials.js";
import { BrokenReference, Document } from "./document.js";
import { fieldsOf, textOf } from "../fields.js";
import { prefixOf } from "./links.js";
import { tokenUrlIn, Tokens } from "./oauth.js";
import { operationRoute } from "./operation-tool.js";
import { namesOf, operationsOf } from "./operations.js";
import { rawTools } from "./raw-tools.js";
import { Routes } from "./routes.js";
import { Schemas } from "./schemas.js";
import { baseOf } from "./servers.js";
import type { OpenApiService } from "./settings.js";
import { specTool } from "./spec-tool.js";

/** What the tools of one API share. */
export type Api = {
  name: string;
  title: string;
  service: OpenApiService;
  document: Document;
  schemas: Schemas;
  credentials: Credentials;
  client: Client;
  /** Every operation, also those that the settings leave out. */
  routes: Routes;
  offers(operation: string): boolean;
  /** Throws if there is no address to call. */
  base(servers: readonly unknown[]): URL;
  warn(problem: string): void;
};

const ownTools = ["spec", "request", "request_get"];

function tokensOf({ oauth }: OpenApiService, document: Document, base: URL | Error): Tokens | undefined {
  if (oauth == null) return undefined;
  if (oauth.tokenUrl != null) return new Tokens(oauth, new URL(oauth.tokenUrl));
  const known = [base, document.address].filter((url) => url instanceof URL);
  const url = tokenUrlIn(document, known[0]);
  if (url === undefined)
    throw new Error("its spec names no token endpoint for client credentials, so oauth needs a tokenUrl");
  if (document.address !== undefined && !known.some(({ origin }) => origin === url.origin)) {
    throw new Error(
      `its spec would send the secret to ${url.origin}, not its own origin; if that is right, give oauth a tokenUrl`,
    );
  }
  return new Tokens(oauth, url);
}

export async function loadApi(name: string, service: OpenApiService): Promise<Listing> {
  const warnings: Fault[] = [];
  const told = new Set<string>();
  const warn = (problem: string): void => {
    if (!told.has(problem)) warnings.push({ code: "bad_spec", message: `the API "${name}": ${problem}` });
    told.add(problem);
  };
  const document = await Document.load(service.spec, warn, service.specHeaders);
  const base = baseOf(service, document);
  const credentials = new Credentials(service, document, tokensOf(service, document, base));
  const { includeTools, excludeTools, raw = includeTools === undefined && excludeTools === undefined } = service;
  const [included, excluded] = [includeTools && new Set(includeTools), new Set(excludeTools)];
  const title = textOf(fieldsOf(document.root.info).title);
  const api: Api = {
    name,
    title: title.slice(0, 100) || name,
    service,
    document,
    schemas: new Schemas(document, warn),
    credentials,
    client: new Client(service, credentials),
    routes: new Routes(({ servers }) => {
      const own = servers.length === 0 ? base : baseOf(service, document, servers);
      const sameOrigin = own instanceof URL && (!(base instanceof URL) || own.origin === base.origin);
      return sameOrigin ? prefixOf(own) : undefined;
    }),
    offers: (operation) => included?.has(operation) !== false && !excluded.has(operation),
    base(servers) {
      const own = baseOf(service, document, servers);
      if (own instanceof URL) return own;
      throw own;
    },
    warn,
  };

  const operations = operationsOf(document, new Set(service.omitParameters), (what, error) => {
    warn(`${what.slice(0, 200)} is left out: ${error.message}`);
    if (error instanceof BrokenReference) told.add(error.message);
  });
  const names = namesOf(operations, ownTools);
  const tools = operations.flatMap((operation) => {
    const route = operationRoute(names.get(operation)!, operation, api);
    api.routes.add(route);
    return api.offers(route.tool.name) ? route.tool : [];
  });

  // Only the schemas that tools use are worth a warning, and making them is the way to tell.
  if (!document.sound) for (const tool of tools) void [tool.inputSchema, tool.outputSchema];
  const known = new Set([...names.values(), ...ownTools]);
  for (const listed of [...(included ?? []), ...excluded])
    if (!known.has(listed)) warn(`no operation is named ${listed}`);
  if (operations.length === 0 && warnings.length === 0) warn("its spec has no operations");
  if (!(base instanceof URL) && operations.some(({ servers }) => servers.length === 0)) warn(base.message);

  const extras = [specTool(api), ...(raw ? rawTools(api) : [])].filter((tool) => !excluded.has(tool.name));
  return { tools: [...tools, ...extras], namespaces: [{ name, description: title }], warnings };
}
