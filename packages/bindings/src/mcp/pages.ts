import type { RequestOptions } from "@modelcontextprotocol/client";
import type { Connection } from "./connection.js";
import { unmarkJson } from "./exact-json.js";
import { diagnose } from "./failures.js";
import { type Fields, fieldsOf, stringOf } from "../fields.js";

/** Stops a server that invents a new cursor for ever. */
const maxPages = 2_000;

/** Each of MCP's lists, by the key that holds its items. `id` is the field that tells the items apart. */
export const lists = {
  tools: { method: "tools/list", id: "name" },
  resources: { method: "resources/list", id: "uri" },
  resourceTemplates: { method: "resources/templates/list", id: "uriTemplate" },
  prompts: { method: "prompts/list", id: "name" },
} as const;

export type ListName = keyof typeof lists;

export type Pages = {
  items: Fields[];
  /** What was wrong with the list, each as the end of a sentence about the server. */
  problems: string[];
  /** The shortest time to live of any page. */
  ttlMs?: number;
};

/** Reads every page; `options` apply to each. An item that is listed twice counts once. */
export async function readPages(connection: Connection, name: ListName, options: RequestOptions): Promise<Pages> {
  const { method, id } = lists[name];
  const items = new Map<string, Fields>();
  const problems = new Set<string>();
  const cursors = new Set<unknown>();
  let ttlMs: number | undefined;
  for (let cursor: unknown; ;) {
    // An empty cursor is a cursor, but some servers mean by it that the list has ended.
    const page = await connection.request(method, cursor === undefined ? {} : { cursor }, options).catch((error) => {
      if (cursor === "" && diagnose(error).rpc !== undefined) return { [name]: [] } as Fields;
      throw error;
    });
    const listed = page[name] === null ? [] : page[name];
    if (!Array.isArray(listed)) throw new Error(`its reply to ${method} has no list of ${name}`);
    const before = items.size;
    // Large bounds in schemas become floats, which is what validators take.
    for (const item of (JSON.parse(unmarkJson(JSON.stringify(listed))) as unknown[]).map(fieldsOf)) {
      const key = stringOf(item[id]);
      if (key === "") problems.add(`lists one of its ${name} with no ${id}, which is left out`);
      else if (!items.has(key)) items.set(key, item);
    }
    if (typeof page.ttlMs === "number") ttlMs = Math.min(ttlMs ?? Infinity, Math.max(page.ttlMs, 0));
    if (cursor === "" && items.size === before) break;
    cursor = page.nextCursor;
    if (typeof cursor !== "string" && typeof cursor !== "number") break;
    if (cursors.has(cursor) || cursors.size + 1 >= maxPages) {
      const habit = cursors.has(cursor) ? "repeats a cursor in its list" : `lists more than ${maxPages} pages`;
      problems.add(`${habit} of ${name}, so some may be missing`);
      break;
    }
    cursors.add(cursor);
  }
  return { items: [...items.values()], problems: [...problems], ttlMs };
}
