import type { Entry } from "../catalog/catalog.js";
import type { Fault } from "../fault.js";
import { toJson } from "../json.js";
import { snakeCase } from "../schema/closest.js";
import { inputOf } from "../schema/input.js";
import { isMap, type ValueMap } from "../value.js";

/** What the fields of a paged result are called, in snake case. The first that a result has is believed. */
const markers = {
  more: /^(has_(more|next)(_pages?|_results)?|is_truncated)$/,
  next: /^next(_page|_link|_url|_offset|(_page|_continuation)?_(cursor|token|marker))?$|^continuation(_token)?$/,
  pages: /^((total|num|number_of)_pages|page_count|last_page)$/,
  total: /^total(_count|_items|_results|_records|_size)?$/,
};
const position =
  /(^|_)(cursor|offset|skip|marker|after)$|^(page(_num|_number|_index)?|start(_at|_index)?|token)$|(page|next|continuation)_token$/;
const size = /^(limit|per_page|page_size|max_results|count|first|top)$/;
const holder = /^(meta|metadata|response_metadata|page_info|pagination|paging|links)$/;

/** A script that asks for no more than this many items wants the first few, and not all. */
const few = 25;

export const isPagingField = (key: string): boolean => Object.values(markers).some((is) => is.test(snakeCase(key)));
export const isPosition = (argument: string): boolean => position.test(snakeCase(argument));

/** The argument that says which page is wanted. Beside another, a bare `token` is a credential. */
export function positionIn(names: Iterable<string>): string | undefined {
  const positions = [...names].filter(isPosition);
  return positions.find((name) => name !== "token") ?? positions[0];
}

/** The pages that a run has read of one list. */
export type Listing = {
  entry: Entry;
  line: number | undefined;
  /** The number of items on each page, by its position. */
  pages: Map<string, number>;
  complete: boolean;
  /** The paging fields of the latest page. */
  fields: { kind: string; key: string; value: unknown }[];
};

function pagingFields(result: ValueMap, nested = false): Listing["fields"] {
  return Object.entries(result).flatMap(([key, value]) => {
    const name = snakeCase(key);
    if (isMap(value)) return !nested && holder.test(name) ? pagingFields(value, true) : [];
    const kind = Object.entries(markers).find(([, is]) => is.test(name))?.[0];
    return kind === undefined || Array.isArray(value) ? [] : [{ kind, key, value }];
  });
}

/** Adds a result to its listing, if it is a page. Calls that differ only in position and size read one list. */
export function notePage(all: Map<string, Listing>, entry: Entry, args: ValueMap, result: ValueMap, line?: number) {
  const lengths = Object.values(result).flatMap((field) => (Array.isArray(field) ? field.length : []));
  const fields = lengths.length === 0 || lengths.length > few ? [] : pagingFields(result);
  if (fields.length === 0) return;
  const given = Object.entries(args).filter(([, value]) => value !== null);
  const text = (wanted: (name: string) => boolean): string =>
    given
      .flatMap(([name, value]) => (wanted(name) ? `${name}=${toJson(value)}` : []))
      .sort()
      .join();
  const isSize = (name: string): boolean => size.test(snakeCase(name));
  const key = `${entry.path} ${text((name) => !isPosition(name) && !isSize(name))}`;
  // A script that starts past the first page has chosen its pages.
  const complete = given.some(
    ([name, value]) => isPosition(name) && !/^[01]?$/.test(toJson(value).replaceAll('"', "")),
  );
  const listing = all.get(key) ?? { entry, line, pages: new Map<string, number>(), complete, fields };
  const length = Math.max(...lengths);
  all.set(key, Object.assign(listing, { fields }));
  listing.pages.set(text(isPosition), length);
  const { kind, value } = Object.keys(markers).flatMap((name) => fields.filter((field) => field.kind === name))[0]!;
  const read = kind === "pages" ? listing.pages.size : [...listing.pages.values()].reduce((sum, n) => sum + n);
  const isLast = kind === "more" || kind === "next" ? !value : !(Number(value) > read);
  const isEnough = given.some(([name, wanted]) => isSize(name) && wanted === length && length <= few);
  listing.complete ||= isLast || isEnough || length === 0;
}

/** Undefined if all was read, or if the tool has no way to ask for more. */
export function unreadPage({ entry, line, pages, complete, fields }: Listing): Fault | undefined {
  const { names, keys } = inputOf(entry.tool.inputSchema).outline;
  const argument = positionIn(names);
  const next = fields.find(({ kind }) => kind === "next");
  // A total may be a sum of money, and a start a date.
  const isVague = fields.every(({ kind }) => kind === "total") && !/page|offset|skip|cursor/i.test(argument ?? "");
  if (complete || isVague || (argument === undefined && keys === "listed")) return undefined;
  const said = fields.map(({ key, value }) => `${key} is ${String(value).slice(0, 40)}`).join(", ");
  const read = pages.size === 1 ? "one page" : `${pages.size} pages`;
  const step = next && argument ? `pass ${next.key} as ${argument}` : `move ${argument ?? "to the next page"} on`;
  return {
    code: "unread_page",
    message: `the script read ${read} of ${entry.spelling.join(".")}, and there are more (${said})`,
    line,
    hint: `call it in a loop: ${step} each time, until the last page`,
  };
}
