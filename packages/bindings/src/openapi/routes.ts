import { unescape } from "node:querystring";
import { TercetError, type Tool, type ValueMap } from "@tercet/core";
import { fieldsOf, textOf } from "../fields.js";
import { type Request, urlOf } from "./client.js";
import { canonical } from "./credentials.js";
import type { Operation } from "./operations.js";
import { bodySent, type Sent } from "./parameter-values.js";
import { matchTemplate } from "./path-template.js";

export type Route = { operation: Operation; tool: Tool; argumentsOf(sent: Sent): ValueMap[] };

export type Reached = { tool: Tool; args: ValueMap };

/** Without repeated and trailing slashes, or `;parameters`, all of which some servers ignore. */
const plain = (path: string): string =>
  path
    .replace(/;[^/]*/g, "")
    .replace(/\/+/g, "/")
    .replace(/(?<=.)\/$/, "");

const spans = ({ parameters }: Operation): boolean => parameters.some(({ severalSegments }) => severalSegments);

/** Tells which operations a request could reach, so that what the policy says of them holds for it too. */
export class Routes {
  readonly #routes: Route[] = [];
  readonly #prefixOf: (operation: Operation) => string | undefined;

  /** `prefixOf` gives the path of an operation's base, or undefined if that is on another origin than raw requests. */
  constructor(prefixOf: (operation: Operation) => string | undefined) {
    this.#prefixOf = prefixOf;
  }

  add(route: Route): void {
    this.#routes.push(route);
  }

  /** Whether `url` is that of an operation whose path in the spec starts with `start`. */
  has(url: URL, start: string): boolean {
    return this.#matches(url, ({ path }) => path.startsWith(start)).length > 0;
  }

  /** `from` is the operation that makes the request. One that cannot be made reaches nothing, and fails when it runs. */
  reachedBy(makeRequest: () => Request, givenBody: unknown, from?: Operation): Reached[] {
    let request: Request;
    let url: URL;
    try {
      url = urlOf((request = makeRequest()));
    } catch (error) {
      if (error instanceof TercetError) return [];
      throw error;
    }
    const [query, body] = [url.searchParams, bodySent(givenBody)];
    const headers = new Map(request.headers.map(([name, value]) => [canonical(name), value]));
    // Some frameworks take `_method` for the method, and most answer HEAD with the code for GET.
    const methods = [request.method, ...query.getAll("_method"), textOf(fieldsOf(body)._method)].map((name) =>
      name.toUpperCase(),
    );
    if (methods.includes("HEAD")) methods.push("GET");
    // Operations whose paths are one variable for a whole name differ only in what they expect of that name.
    const found = this.#matches(url, (operation) => methods.includes(operation.method) && !(from && spans(operation)));
    // `/users/me` is not `/users/{id}`.
    const settled = new Set(found.flatMap(({ exact, route }) => (exact ? route.operation.method : [])));
    return found
      .filter(({ exact, route }) => exact || !settled.has(route.operation.method))
      .flatMap(({ route, path }) =>
        route.argumentsOf({ path, query, headers, body }).map((args) => ({ tool: route.tool, args })),
      );
  }

  /** Servers differ in how they read a path, so any reading counts. */
  #matches({ pathname }: URL, counts: (operation: Operation) => boolean) {
    const bySegment = pathname
      .split("/")
      .map((segment) => unescape(segment).replaceAll("/", "%2F"))
      .join("/");
    const readings = [bySegment, plain(bySegment), plain(unescape(pathname))];
    // Rails takes `/orders.json` for `/orders`.
    const paths = [...new Set([...readings, ...readings.map((path) => path.replace(/\.(json|xml)$/i, ""))])];
    return this.#routes.flatMap((route) => {
      const { operation } = route;
      const prefix = counts(operation) ? this.#prefixOf(operation) : undefined;
      if (prefix === undefined) return [];
      const template = prefix + operation.path.replace(/[?#].*/s, "");
      return paths.flatMap((each) => {
        const path = matchTemplate(plain(template), each, spans(operation));
        return path === undefined ? [] : [{ route, path, exact: template === pathname }];
      });
    });
  }
}
