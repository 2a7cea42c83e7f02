/** OpenAPI cannot say how a list is paged, so the next page is found by the names that APIs commonly use. */
import { fieldsOf, isFields, listOf } from "../fields.js";
import { nextLinkIn } from "./links.js";

/** An argument that chooses a page. `first` is its value for the first page, if the spec says. */
export type Pager = { key: string; inBody: boolean; kind: "cursor" | "page" | "offset"; first?: number };

export type Page = { headers: Record<string, string>; body: unknown; items: readonly unknown[] };

/** `counted` marks a number that the reply did not name: of a page that it says exists, or of one that may not. */
export type Step = { pager: Pager; value: unknown; counted?: "sure" | "guessed" };

/** `unsure`: the reply does not say whether there is more. `stuck`: there is, but no way to it. */
export type Next = Step | { link: string } | "end" | "unsure" | "stuck";

const folded = (name: string): string => name.replace(/[^a-z\d]/gi, "").toLowerCase();

const cursorNames =
  /^((page|start|next)?cursor|(page|next|nextpage|continuation|pagination|skip)token|(page|starting)?after|marker|continue)$/;
const afterNames = /^(starting)?after$/;
const linkKeys = /^(odata)?next(page)?(link|url|uri|href)?$/;
const cursorKeys = /^(next(page)?(cursor|token|marker)?|endcursor|continuationtoken|continue)$/;
const offsetKeys = /^nextoffset$/;
/** These are the next cursor in some APIs, and an echo of the last in others. */
const weakCursorKeys = /^(cursor|after|pagetoken|paginationtoken|marker)$/;
/** Objects that hold facts about the page, as opposed to data of the API's own. */
const pagingKeys =
  /^(links|meta|metadata|responsemetadata|paging|pagination|pageinfo|page|pages|cursors?|next|info|resultinfo)$/;

export const isPagingKey = (key: string): boolean => pagingKeys.test(folded(key));

/** Whether a reply with this property may point to another page. */
export const hintsAtPages = (key: string): boolean =>
  linkKeys.test(folded(key)) || /^(links|paging|pagination)$/.test(folded(key));

export function pagerKind(name: string, isNumber: boolean): Pager["kind"] | undefined {
  const word = folded(name);
  if (cursorNames.test(word) && !(isNumber && !afterNames.test(word) && word !== "cursor")) return "cursor";
  if (/^page(number|num|no|index)?$/.test(word)) return "page";
  return isNumber && /^((page)?offset|skip|startat|startindex)$/.test(word) ? "offset" : undefined;
}

/** What a reply says outside its items, by folded key, outermost first. */
class Facts {
  readonly #facts: [key: string, value: unknown][] = [];

  constructor({ headers, body, items }: Page) {
    const holders = [fieldsOf(body)];
    for (const holder of holders) {
      for (const [key, value] of Object.entries(holder)) {
        if (!isFields(value)) this.#facts.push([folded(key), value]);
        else if (folded(key) === "next" && (value.href ?? value.link))
          this.#facts.push(["next", value.href ?? value.link]);
        else if (isPagingKey(key) || Object.values(value).includes(items)) holders.push(value);
      }
    }
    for (const { rel, relation, href, url } of this.all(/^links?$/)
      .flatMap(listOf)
      .map(fieldsOf)) {
      if ((rel ?? relation) === "next") this.#facts.push(["next", href ?? url]);
    }
    for (const [name, value] of Object.entries(headers)) {
      if (/^x-(next|total)/.test(name)) this.#facts.push([folded(name.slice("x-".length)), value]);
    }
  }

  all(keys: RegExp): unknown[] {
    return this.#facts.flatMap(([key, value]) => (keys.test(key) ? [value] : []));
  }

  number(keys: RegExp): number | undefined {
    return this.all(keys)
      .map((value) => Number.parseInt(String(value)))
      .find(Number.isFinite);
  }

  /** Whether the reply says outright that more pages follow, or that none do. */
  get more(): boolean | undefined {
    const flag = (keys: RegExp) => this.all(keys).find((value) => typeof value === "boolean");
    const last = flag(/^(islast(page)?|last)$/);
    return flag(/^(has(more|next)(page|items|results)?|more)$/) ?? (last === undefined ? undefined : !last);
  }
}

const isValue = (value: unknown): boolean =>
  typeof value === "string" ? value !== "" : typeof value !== "boolean" && Number(value) > 0;

type Pagers = Partial<Record<Pager["kind"], Pager>>;

/** `given` reads a pager's value in the request for this page, and `seen` counts the items so far. */
export function nextPage(page: Page, offered: readonly Pager[], given: (pager: Pager) => unknown, seen: number): Next {
  const { link: header = "" } = page.headers;
  const inHeader = nextLinkIn(header);
  if (inHeader !== undefined) return { link: inHeader };
  const facts = new Facts(page);
  const { more } = facts;
  if (more === false) return "end";
  const pagers: Pagers = Object.fromEntries(offered.toReversed().map((pager) => [pager.kind, pager]));
  const named = namedIn(facts, pagers);
  if (named !== undefined) return named;
  // The reply has a place for the next page, and it is empty.
  const saysNone = [linkKeys, cursorKeys, offsetKeys].some((keys) => facts.all(keys).length > 0);
  if (!more && (saysNone || /rel="?(prev|first|self|last)/i.test(header))) return "end";

  const { cursor } = pagers;
  const takesId = cursor !== undefined && afterNames.test(folded(cursor.key));
  if (page.items.length === 0) return more ? "stuck" : "end";
  if (cursor !== undefined) {
    const lastIds = more && takesId ? [...facts.all(/^lastid$/), fieldsOf(page.items.at(-1)).id] : [];
    const value = [...facts.all(weakCursorKeys), ...lastIds].find((each) => isValue(each) && each !== given(cursor));
    if (value !== undefined) return { pager: cursor, value };
    if (given(cursor) != null) return more ? "stuck" : takesId && seen === page.items.length ? "unsure" : "end";
  }
  const pager = pagers.page ?? pagers.offset;
  if (pager === undefined) return more ? "stuck" : takesId ? "unsure" : "end";
  // The keys `count` and `total` are left alone, as some APIs mean by them the size of this page.
  if (!more && seen >= (facts.number(/^total(count|items|elements|results|records)$/) ?? Infinity)) return "end";
  const echoed = facts.number(
    pager.kind === "page" ? /^(page|currentpage|pagenumber)$/ : /^(offset|skip|startat|startindex)$/,
  );
  const value = Number(given(pager) ?? echoed ?? pager.first ?? 0) + (pager.kind === "page" ? 1 : page.items.length);
  return Number.isInteger(value) ? { pager, value, counted: more ? "sure" : "guessed" } : more ? "stuck" : "unsure";
}

/** The link, cursor or number that a reply gives for its next page. */
function namedIn(facts: Facts, { cursor, page, offset }: Pagers): Next | undefined {
  // A cursor in base64 may start with a slash.
  const likeLink = cursor === undefined ? /^https?:\/\/|^\.{0,2}\/|\?/ : /^https?:\/\/|\?/;
  const link = facts.all(linkKeys).find((value) => typeof value === "string" && likeLink.test(value));
  if (link !== undefined) return { link: link as string };
  const takers: [RegExp, Pager | undefined][] = [
    [offsetKeys, offset],
    [/^nextpage$/, page ?? cursor],
    [cursorKeys, cursor ?? page ?? offset],
    [linkKeys, undefined],
  ];
  for (const [keys, pager] of takers) {
    const value = facts.all(keys).find(isValue);
    if (value !== undefined) return pager === undefined ? "stuck" : { pager, value };
  }
  return undefined;
}
