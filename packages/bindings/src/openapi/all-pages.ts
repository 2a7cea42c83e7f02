import { isDeepStrictEqual } from "node:util";
import { TercetError, type ToolContext } from "@tercet/core";
import { type Fields, fieldsOf, isFields } from "../fields.js";
import type { Api } from "./api.js";
import type { Reply, Request } from "./client.js";
import { pathUnder, resolved } from "./links.js";
import { isPagingKey, nextPage, type Pager, type Step } from "./next-page.js";

const defaultMaxPages = 100;

export const allPagesSchema = { type: "boolean", description: "Read every page, and join their lists" };

/** A list operation: how to ask for a page, and which of its arguments choose one. */
export type Paged = { pagers: readonly Pager[]; requestOf(args: Fields): Promise<Request> };

/** Where a body has lists of data: itself, a property, or a property's property. */
function listPaths(body: unknown, depth = 0): string[][] {
  if (Array.isArray(body)) return [[]];
  if (!isFields(body) || depth === 2) return [];
  return Object.entries(body).flatMap(([key, value]) =>
    isPagingKey(key) && !(key === "pages" && Array.isArray(value))
      ? []
      : listPaths(value, depth + 1).map((path) => [key, ...path]),
  );
}

function listAt(body: unknown, path: readonly string[]): readonly unknown[] {
  const list = path.reduce((within, key) => fieldsOf(within)[key], body);
  return Array.isArray(list) ? list : [];
}

function withList(body: unknown, [key, ...rest]: readonly string[], list: unknown[]): unknown {
  return key === undefined ? list : { ...fieldsOf(body), [key]: withList(fieldsOf(body)[key], rest, list) };
}

/** Lists that say what the items are, and may well be longer than one page of them. */
const isAboutItems = (path: readonly string[]): boolean =>
  /^(columns|fields|headers|schemas|warnings|errors|included)$/i.test(path.at(-1) ?? "");

/** The list that is paged is taken to be the longest. */
function itemsPath(body: unknown): string[] | undefined {
  const weight = (path: string[]) => (isAboutItems(path) ? -1 : listAt(body, path).length);
  return listPaths(body).sort((a, b) => weight(b) - weight(a))[0];
}

/** The last page, with the lists of all. One that is the same on every page, such as of column names, is kept once. */
function joined(bodies: readonly unknown[], items: readonly string[] | undefined): unknown {
  const paths = new Map(bodies.flatMap((body) => listPaths(body)).map((path) => [JSON.stringify(path), path]));
  let whole: unknown = bodies.findLast((body) => body !== null) ?? null;
  for (const path of paths.values()) {
    const lists = bodies.map((body) => listAt(body, path)).filter((list) => list.length > 0);
    const isConstant = !isDeepStrictEqual(path, items) && lists.every((list) => isDeepStrictEqual(list, lists[0]));
    whole = withList(whole, path, (isConstant ? lists.slice(0, 1) : lists).flat());
  }
  return whole;
}

const byHand = "read the pages in a loop, without allPages";

/** Reads every page from the one that `args` name. It fails rather than give a list that it knows to be short. */
export async function allPages(api: Api, paged: Paged, args: Fields, context: ToolContext): Promise<Reply> {
  const { maxPages = defaultMaxPages } = api.service;
  const send = (request: Request) => api.client.send(request, context);
  const position = new Position(paged, args, await paged.requestOf(args));
  let reply = await send(position.request);
  let path = itemsPath(reply.body);
  const itemsOf = ({ body }: Reply) => (path === undefined ? [] : listAt(body, path));
  const bodies = [reply.body];
  let seen = itemsOf(reply).length;
  const short = (problem: string, code = "tool_error", hint = byHand) =>
    new TercetError(code, `allPages stopped after ${seen} items: ${problem}`, { hint });
  const tooMany = () =>
    short(`there are more than ${maxPages} pages`, "limit", "ask for larger pages, or filter the list");

  for (;;) {
    const items = itemsOf(reply);
    const next = nextPage({ ...reply, items }, position.pagers, (pager) => position.valueOf(pager), seen);
    if (next === "unsure") {
      const message = "allPages read one page, as its reply does not say whether more follow";
      context.warn({ code: "pages_unknown", message, hint: byHand });
    }
    if (next === "end" || next === "unsure") break;
    if (next === "stuck") throw short("the reply says that there are more, but not how to ask for them");
    if (path === undefined && holdsMap(reply.body))
      throw short("there is a next page, but the reply has no list to join");
    const moved = await position.moveTo(next, reply.url);
    if (moved === "outside") throw short("the link to the next page leaves this API's address");
    if (moved === "again" && items.length === 0) break;
    if (moved === "again") throw short("the server names a next page that it has given before");

    const { counted, pager, value } = "link" in next ? ({} as Partial<Step>) : next;
    if (bodies.length >= maxPages && counted === undefined) throw tooMany();
    const following = await send(position.request).catch((error: { status?: number }) =>
      counted === "guessed" && (error.status === 404 || error.status === 416) ? undefined : Promise.reject(error),
    );
    if (following === undefined || (counted !== undefined && itemsOf(following).length === 0)) break;
    if (counted !== undefined && isDeepStrictEqual(itemsOf(following), items)) {
      // Where page 1 repeats the first page, pages count from 1. Later on, it is the last page, given for any number.
      if (pager?.kind === "page" && value === 1) continue;
      if (counted === "guessed") break;
      throw short("the server answers with a page that it has given before");
    }
    if (bodies.length >= maxPages) throw tooMany();
    reply = following;
    if (seen === 0) path = itemsPath(reply.body) ?? path;
    bodies.push(reply.body);
    seen += itemsOf(reply).length;
  }
  return { ...reply, body: joined(bodies, path) };
}

/** An empty page may leave its list out, but data under keys is a page that cannot be joined. */
function holdsMap(body: unknown): boolean {
  return Object.entries(fieldsOf(body)).some(([key, value]) => isFields(value) && !isPagingKey(key));
}

/** The request for the page that is being read. */
class Position {
  request: Request;
  /** None once a link has been followed, as the arguments then no longer say where the reading is. */
  pagers: readonly Pager[];
  readonly #paged: Paged;
  readonly #visited = new Set<string>();
  #args: Fields;

  constructor(paged: Paged, args: Fields, request: Request) {
    this.request = request;
    this.pagers = paged.pagers;
    this.#paged = paged;
    this.#args = args;
  }

  valueOf({ key, inBody }: Pager): unknown {
    return (inBody ? fieldsOf(this.#args.body) : this.#args)[key];
  }

  async moveTo(next: Step | { link: string }, from: URL): Promise<"moved" | "again" | "outside"> {
    if ("link" in next) {
      const path = pathUnder(this.request.base, resolved(next.link, from));
      if (path === undefined) return "outside";
      this.request = { ...this.request, path, query: [] };
      this.pagers = [];
    } else {
      const change = { [next.pager.key]: next.value };
      this.#args = {
        ...this.#args,
        ...(next.pager.inBody ? { body: { ...fieldsOf(this.#args.body), ...change } } : change),
      };
      this.request = await this.#paged.requestOf(this.#args);
    }
    const place = "link" in next ? this.request.path : String(next.value);
    if (this.#visited.has(place)) return "again";
    this.#visited.add(place);
    return "moved";
  }
}
