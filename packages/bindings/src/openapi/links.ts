import { invalid } from "../fields.js";

export const prefixOf = (base: URL): string => base.pathname.replace(/\/+$/, "");

/** The path and query of `url` as a request takes them, if it lies under the base. */
export function pathUnder(base: URL, url: URL | undefined): string | undefined {
  const prefix = prefixOf(base);
  const within =
    url?.origin === base.origin && !url.username && !url.password && `${url.pathname}/`.startsWith(`${prefix}/`);
  return within ? url.pathname.slice(prefix.length) + url.search : undefined;
}

export function resolved(link: string, from: URL): URL | undefined {
  return URL.canParse(link, from.href) ? new URL(link, from) : undefined;
}

/**
 * The path under the base that a script means by `given`. With `from`, it is a link in the reply to that path, and is
 * resolved as RFC 3986 says. Without, `/v1/orders` under the base `/v1` is such a link too, unless the spec has that
 * very path, which `isInSpec` tells.
 */
export function pathOf(
  base: URL,
  given: string,
  from: string | undefined,
  isInSpec: (path: string) => boolean,
): string {
  const prefix = prefixOf(base);
  if (from === undefined && /^\/(?![/\\])/.test(given)) {
    const repeatsBase = prefix !== "" && given.startsWith(prefix) && /^($|[/?#])/.test(given.slice(prefix.length));
    return repeatsBase && !isInSpec(given) ? given.slice(prefix.length) : given;
  }
  if (from === undefined && !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(given)) {
    throw invalid(
      "path must start with one /, or be a URL within this API",
      "with a relative link, give from: the path whose reply had it",
    );
  }
  const context = from === undefined ? base : new URL(base.origin + prefix + pathOf(base, from, undefined, isInSpec));
  const path = pathUnder(base, resolved(given, context));
  if (path !== undefined) return path;
  throw invalid("path must start with one /, or be a URL within this API", "requests can go to no other address");
}

/** The target of the `next` relation in a `Link` header (RFC 8288). */
export function nextLinkIn(header: string): string | undefined {
  for (const [, target, parameters = ""] of header.matchAll(/<([^<>]*)>((?:"[^"]*"|[^<"])*)/g)) {
    for (const [, name, quoted, bare] of parameters.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;,]*))/g)) {
      if (name!.toLowerCase() === "rel" && /(^|\s)next(\s|$)/i.test(quoted ?? bare!)) return target;
    }
  }
  return undefined;
}
