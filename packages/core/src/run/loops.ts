import { groupBy } from "../catalog/catalog.js";
import type { PastCall, Version } from "../journal/past.js";
import { type Asked, canonical, keyOf } from "./call-key.js";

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

/** A text under any name, and a number only under its own. */
function marksOf({ asked }: Asked): Set<string> {
  return new Set(
    Object.entries(asked).map(([name, value]) => (typeof value === "number" ? name : "") + canonical(value)),
  );
}

/** A line of one version that calls one tool again and again, and what comes between. Each such call stands for an item. */
class Loop {
  /** No two items made the same call, as they would to share a lock or to read a running total. */
  readonly independent: boolean;
  /** The tool that each item calls first. */
  readonly firstTool: string;
  private readonly sites: Set<string>;
  private readonly tools: Set<string>;
  /** The calls after which the script went on to another item, or made no more. */
  private readonly lastOfItem: Set<PastCall>;
  /** A value that only one item passes at the line marks that item's other calls, wherever they are. */
  private readonly owners = new Map<string, PastCall | undefined>();
  private readonly named = new WeakMap<Asked, PastCall[]>();

  constructor(calls: readonly PastCall[], items: readonly PastCall[]) {
    const [first, last] = [calls.indexOf(items[0]!), calls.indexOf(items.at(-1)!)];
    for (const item of items) {
      for (const mark of marksOf(item)) this.owners.set(mark, this.owners.has(mark) ? undefined : item);
    }
    this.sites = new Set(calls.slice(first, last).map(siteOf));
    const members = calls.filter((call) => this.sites.has(siteOf(call)));
    const { tool } = items[0]!.record;
    const shared = members.filter(({ record }) => record.status === "ok" && !(record.write && record.tool === tool));
    this.independent = groupBy(shared, keyOf).size === shared.length;
    this.firstTool = members[0]!.record.tool;
    const marked = calls.filter((call) => this.itemsNamedBy(call).length > 0);
    this.tools = new Set([...members, ...marked].map(({ record }) => record.tool));
    const heads = new Set(calls.slice(0, first + 1).map(siteOf));
    const isLast = (call: PastCall, next = call): boolean =>
      (heads.has(siteOf(next)) && this.sites.has(siteOf(next))) || this.namesOther(next, call);
    this.lastOfItem = new Set(calls.filter((call, index) => isLast(call, calls[index + 1])));
  }

  endsItem(call: PastCall): boolean {
    return this.lastOfItem.has(call);
  }

  /** It passes a value that marks another item, and none that marks that of `failed`. */
  namesOther(call: Asked, failed: PastCall): boolean {
    const items = this.itemsNamedBy(call);
    return items.length > 0 && !items.includes(failed);
  }

  /**
   * The item of `failed` may be made after `past` in place of before it. That takes proof that `past` is part of another
   * item: its arguments, or its line in the very version that failed. Lines and tools of other versions prove nothing.
   */
  canPass(past: PastCall, failed: PastCall): boolean {
    if (endedItsVersion(failed) && past.span.start >= failed.span.end) return false;
    if (this.namesOther(past, failed)) return true;
    if (past.version !== failed.version || !this.sites.has(siteOf(past))) return false;
    return past.span.start < failed.span.start || this.itemsNamedBy(past).length === 0;
  }

  /** The call can be a further step of the item of `failed`. */
  continues({ record: { tool } }: Asked, failed: PastCall): boolean {
    return this.tools.has(tool) && tool !== this.firstTool && tool !== failed.record.tool;
  }

  private itemsNamedBy(call: Asked): PastCall[] {
    if (!this.named.has(call))
      this.named.set(
        call,
        [...marksOf(call)].flatMap((mark) => this.owners.get(mark) ?? []),
      );
    return this.named.get(call)!;
  }
}

const loops = new WeakMap<Version, Map<string, Loop | undefined>>();

/** The loop in which a call of an earlier version stands for an item. */
export function loopOf(call: PastCall): Loop | undefined {
  const [{ version, record }, site] = [call, siteOf(call)];
  const known = loops.get(version) ?? new Map<string, Loop | undefined>();
  loops.set(version, known);
  if (!known.has(site)) {
    const calls = [...version.calls.values()].filter(({ kind }) => kind === "tool");
    const items = calls.filter((other) => siteOf(other) === site);
    const line = version.begin.source.split("\n")[(record.line ?? 0) - 1] ?? "";
    known.set(site, items.length > 1 && mentions(line, call) <= 1 ? new Loop(calls, items) : undefined);
  }
  return known.get(site);
}
