import type { Entry } from "../catalog/catalog.js";
import { type Listing, notePage, positionIn, unreadPage } from "../check/pages.js";
import { checkArguments, finalArguments } from "../schema/arguments.js";
import { inputOf } from "../schema/input.js";
import { isMap, type Value, type ValueMap } from "../value.js";
import { authorize } from "./authorize.js";
import { CallContext } from "./call-context.js";
import { canonical } from "./call-key.js";
import type { Call } from "./call.js";

const maxPages = 50;

const listsIn = (page: ValueMap): [string, Value[]][] =>
  Object.entries(page).filter((field): field is [string, Value[]] => Array.isArray(field[1]));

/** The listing that `result` is a page of, if it has more. `listings` holds the pages before it. */
export function unfinished(entry: Entry, args: ValueMap, result: unknown, listings = new Map<string, Listing>()) {
  if (isMap(result)) notePage(listings, entry, args, result);
  return [...listings.values()].find(unreadPage);
}

/** The value of the argument `name` that asks for the page after `pages`, if that can be told. */
function nextPosition(
  name: string,
  { fields }: Listing,
  args: ValueMap,
  pages: readonly ValueMap[],
): Value | undefined {
  const next = fields.find(({ kind }) => kind === "next")?.value as Value | undefined;
  if (next) return /^https?:/.test(String(next)) ? undefined : next;
  const page = pages.at(-1)!;
  if (/^page(?!_?token)/i.test(name)) return Number(args[name] ?? page[name] ?? 1) + 1;
  const length = Math.max(...listsIn(page).map(([, list]) => list.length));
  return /offset|skip|^start/i.test(name) ? Number(args[name] ?? page[name] ?? 0) + length : undefined;
}

/** One page with every item. It stands where the first did, and its paging fields say that there is no more. */
function joined(pages: readonly ValueMap[], name: string, { fields }: Listing): ValueMap {
  const first = pages[0]!;
  const counts = new Set(fields.filter(({ kind }) => kind === "pages").map(({ key }) => key));
  const asOnePage = (map: ValueMap, nested: boolean): ValueMap =>
    Object.fromEntries(
      Object.entries(map).map(([key, value]) => [
        key,
        counts.has(key) ? 1 : isMap(value) && !nested ? asOnePage(value, true) : value,
      ]),
    );
  // A list that is the same on every page, such as the names of columns, is not the items.
  const lists = listsIn(first)
    .filter(([key, list]) => pages.some((page) => canonical(page[key]) !== canonical(list)))
    .map(([key]) => [key, pages.flatMap((page) => page[key] ?? [])]);
  return {
    ...asOnePage(pages.at(-1)!, false),
    ...(name in first && { [name]: first[name] }),
    ...Object.fromEntries(lists),
  };
}

async function follow(call: Call, entry: Entry, first: ValueMap): Promise<ValueMap | undefined> {
  const { run, record } = call;
  const name = positionIn(inputOf(entry.tool.inputSchema).outline.names);
  const [pages, listings] = [[first], new Map<string, Listing>()];
  let { args } = record;
  for (let listing; (listing = unfinished(entry, args, pages.at(-1), listings));) {
    const position = name === undefined ? undefined : nextPosition(name, listing, args, pages);
    if (position === undefined || pages.length >= maxPages || !run.budget.spendExtraCall()) return undefined;
    const checked = await checkArguments(entry.tool, { ...args, [name!]: position }, () => true);
    if ("fault" in checked) return undefined;
    args = checked.args;
    const { verdict } = await authorize(run.scope, entry, args, run.id);
    if (call.finished || verdict === "deny" || (verdict === "ask" && !run.begin.confirm)) return undefined;
    const page = await entry.tool.execute(await finalArguments(entry.tool, args, run.blobs), new CallContext(call));
    if (!isMap(page) || canonical(listsIn(page)) === canonical(listsIn(pages.at(-1)!))) return undefined;
    pages.push(page);
  }
  return pages.length > 1 ? joined(pages, name!, [...listings.values()][0]!) : undefined;
}

/** Reads the pages after `result`, each under the policy and `maxCalls`. If any cannot be read, it gives `result`. */
export async function withAllPages(call: Call, entry: Entry, result: unknown): Promise<unknown> {
  if (!isMap(result) || !call.run.scope.allows("all_pages")) return result;
  const all = await follow(call, entry, result).catch(() => undefined);
  if (all !== undefined) call.run.output.repair("all_pages", call.record.line);
  return all ?? result;
}
