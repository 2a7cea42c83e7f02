import { groupBy } from "../catalog/catalog.js";
import type { PastCall, Version } from "../journal/past.js";
import { type Asked, canonical, keyOf } from "./call-key.js";

/** A loop, as its calls show it. */
export type Loop = {
  /** The call was the last of its item: the next one, if any, goes back to the top of the loop. */
  endsItem(call: PastCall): boolean;
  /** No two items made the same call, as they would to share a lock or to read a running total. */
  independent: boolean;
  /** It passes a value that marks another item, and none that marks the item of `failed`. */
  isOfOtherItem(call: Asked, failed: PastCall): boolean;
  /** The tool that each item calls first. */
  firstTool: string;
  tools: ReadonlySet<string>;
  /** The call belongs to the loop, and as far as can be told, not to the item of `failed`. */
  has(call: PastCall, failed: PastCall): boolean;
};

const siteOf = ({ record }: PastCall): string => `${record.line} ${record.tool}`;

/** How often the text seems to call the tool. */
export function mentions(text: string, { record }: PastCall): number {
  const name = record.path.split(".").at(-1)!.replace(/\W/g, ".");
  return text.split(new RegExp(`[.(]${name}\\b|\\b${name}\\(`)).length - 1;
}

/** True if the script did not handle the call's error. Writes that followed it were then cleaning up. */
export function endedItsVersion({ record: { error }, version: { ending } }: PastCall): boolean {
  return ending?.status === "failed" && ending.faults[0]!.message === error?.message;
}

/** Finds the loops of earlier versions. A loop is a line that calls one tool again and again, and what comes between. */
export class Loops {
  private readonly found = new Map<Version, Map<string, Loop | undefined>>();

  around(call: PastCall): Loop | undefined {
    const loops = this.found.get(call.version) ?? new Map<string, Loop | undefined>();
    this.found.set(call.version, loops);
    if (!loops.has(siteOf(call))) loops.set(siteOf(call), loopAround(call));
    return loops.get(siteOf(call));
  }
}

function loopAround(member: PastCall): Loop | undefined {
  const { version, record } = member;
  const calls = [...version.calls.values()].filter(({ kind }) => kind === "tool");
  const sites = calls.map(siteOf);
  const [first, last] = [sites.indexOf(siteOf(member)), sites.lastIndexOf(siteOf(member))];
  const line = version.begin.source.split("\n")[(record.line ?? 0) - 1] ?? "";
  if (first === last || mentions(line, member) > 1) return undefined;

  const inside = new Set(sites.slice(first, last));
  const members = calls.filter((_, index) => inside.has(sites[index]!));
  const shared = members.filter(
    (call) => call.record.status === "ok" && !(call.record.write && call.record.tool === record.tool),
  );
  // A value that only one item passes at this line marks that item's other calls, wherever they are.
  const marks = calls
    .filter((call) => siteOf(call) === siteOf(member))
    .flatMap((call) => marksOf(call).map((mark) => ({ mark, call })));
  const owners = groupBy(marks, ({ mark }) => mark);
  const itemsOf = (call: Asked): PastCall[] =>
    marksOf(call).flatMap((mark) => (owners.get(mark)?.length === 1 ? owners.get(mark)![0]!.call : []));
  const isOfOtherItem = (call: Asked, failed: PastCall): boolean =>
    itemsOf(call).length > 0 && !itemsOf(call).includes(failed);
  const tools = new Set(members.map((call) => call.record.tool));
  const nextCalls = new Map(calls.map((call, index) => [call, calls[index + 1]]));
  const heads = new Set(sites.slice(0, first + 1).filter((site) => inside.has(site)));
  return {
    endsItem(call) {
      const next = nextCalls.get(call) ?? call;
      return heads.has(siteOf(next)) || isOfOtherItem(next, call);
    },
    isOfOtherItem,
    independent: groupBy(shared, keyOf).size === shared.length,
    firstTool: members[0]!.record.tool,
    tools: new Set([...tools, ...calls.filter((call) => itemsOf(call).length > 0).map((call) => call.record.tool)]),
    has: (call, failed) =>
      (call.version === version ? inside.has(siteOf(call)) : tools.has(call.record.tool)) ||
      isOfOtherItem(call, failed),
  };
}

/** A text under any name, and a number only under its own. */
function marksOf({ asked }: Asked): string[] {
  const marks = Object.entries(asked).map(
    ([name, value]) => (typeof value === "number" ? name : "") + canonical(value),
  );
  return [...new Set(marks)];
}
