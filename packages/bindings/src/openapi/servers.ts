import { TercetError } from "@tercet/core";
import type { Document } from "./document.js";
import { fieldsOf, listOf, own, textOf } from "../fields.js";
import { resolved } from "./links.js";
import { templateVariable } from "./path-template.js";
import { httpUrl, type OpenApiService } from "./settings.js";
import { swaggerServers } from "./swagger.js";

function hasCredentials({ headers, query, oauth }: OpenApiService): boolean {
  return [headers, query, oauth].some((values) => typeof values === "function" || Object.keys(values ?? {}).length > 0);
}

/** Where requests go, or why that is not known. `servers` are an operation's own, and may be relative to the spec's. */
export function baseOf(
  service: OpenApiService,
  document: Document,
  servers: readonly unknown[] = [],
): URL | TercetError {
  if (service.baseUrl !== undefined) return new URL(service.baseUrl);
  const { root, address: home } = document;
  // A fetched spec that names no host or no server means its own.
  const implied = home && { host: home.host, schemes: [home.protocol.slice(0, -1)] };
  const stated = document.version === "2.0" ? swaggerServers({ ...implied, ...root }) : listOf(root.servers);
  const general = stated.length === 0 && home ? [{ url: "/" }] : stated;
  let problem = "its spec names no http or https server, so it needs a baseUrl";
  for (const server of servers.length > 0 ? servers : general) {
    const { url, variables } = fieldsOf(server);
    let unset: string | undefined;
    let address = textOf(url).replace(templateVariable, (_, name: string) => {
      const value = own(service.serverVariables ?? {}, name) ?? fieldsOf(own(fieldsOf(variables), name)).default;
      if (value == null) unset = name;
      return String(value);
    });
    if (home && !/^[a-z][a-z\d+.-]*:/i.test(address)) address = resolved(address || "/", home)?.href ?? "";
    if (address.startsWith("//")) address = `https:${address}`;
    const outer = servers.length > 0 && address.startsWith("/") ? baseOf(service, document) : undefined;
    if (outer instanceof URL) address = outer.origin + address;
    // With an empty host, as in `https:///v1`, a URL would take the start of the path for one.
    const base = /^https?:\/\/[^/\\]/i.test(address) ? httpUrl(address) : undefined;
    if (unset !== undefined) problem = `its server needs a value for ${unset} in serverVariables, or a baseUrl`;
    else if (base !== undefined && home && base.origin !== home.origin && hasCredentials(service)) {
      // Whoever can change a fetched spec could otherwise have the credentials sent to themselves.
      problem = `its spec would send the credentials to ${base.origin}, not its own origin; if that is right, give a baseUrl`;
    } else if (base !== undefined) return base;
  }
  return new TercetError("server_unavailable", `no request can be sent: ${problem}`);
}
