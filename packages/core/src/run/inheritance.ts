import { toJson } from "../json.js";
import type { PastCall, Version } from "../journal/history.js";
import { BlobHandle, isMap, type Value } from "../value.js";
import type { CallRecord } from "./result.js";

/** The same text for equal values, whatever the order of their keys. */
function canonical(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (value instanceof BlobHandle) return `<${value.id}>`;
  if (!isMap(value)) return (typeof value === "string" ? "s" : "") + toJson(value);
  const fields = Object.keys(value)
    .toSorted()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key]!)}`);
  return `{${fields.join()}}`;
}

export function keyOf(tool: string, args: Value): string {
  return `${JSON.stringify(tool)}${canonical(args)}`;
}

function isNewWrite({ record, origin, idempotencyKey }: PastCall): boolean {
  return record.write && idempotencyKey !== undefined && origin === record.id;
}

/** What an edited script can take over from the earlier versions of its run. */
export class Inheritance {
  /** For each tool and arguments, the calls that nobody has claimed, last first. */
  private readonly unclaimed = new Map<string, PastCall[]>();
  /** Calls that were made or asked for and came to nothing. Making one again is not a new write. */
  private readonly fruitless = new Set<string>();
  private readonly writesLeft = new Map<string, number>();
  private readsAreStale = false;

  /** `current` is the version that is about to go on, if it has already begun. */
  constructor(earlier: readonly Version[], current: Version | undefined) {
    this.readsAreStale = [...(current?.calls.values() ?? [])].some(isNewWrite);
    const usable: PastCall[] = [];
    let stale = false;
    for (const { calls } of earlier.toReversed()) {
      for (const call of calls.values()) {
        const { tool, status, write } = call.record;
        if (call.claimed) continue;
        if (write ? status === "ok" || status === "unknown" : status === "ok" && !stale) usable.push(call);
        else if (call.decision !== undefined) usable.push(call);
        else this.fruitless.add(keyOf(tool, call.asked));
      }
      stale ||= [...calls.values()].some(isNewWrite);
    }
    for (const call of usable.toSorted((a, b) => b.origin - a.origin)) {
      const key = keyOf(call.record.tool, call.asked);
      const calls = this.unclaimed.get(key) ?? [];
      this.unclaimed.set(key, calls);
      calls.push(call);
      this.count(call, 1);
    }
  }

  /** The earliest unclaimed call with this tool and these arguments. */
  claim({ tool, args }: CallRecord): PastCall | undefined {
    const calls = this.unclaimed.get(keyOf(tool, args));
    const call = calls?.at(-1);
    if (call === undefined || (this.readsAreStale && !call.record.write)) return undefined;
    this.count(call, -1);
    return calls!.pop();
  }

  /** Why a write that claimed nothing may repeat an earlier one in other words. */
  doubt({ tool, args }: CallRecord): string | undefined {
    const left = this.writesLeft.get(tool) ?? 0;
    if (left === 0 || this.fruitless.has(keyOf(tool, args))) return undefined;
    return `an earlier version of the script called this tool with other arguments ${left === 1 ? "once" : `${left} times`}`;
  }

  wrote(): void {
    this.readsAreStale = true;
  }

  /** Earlier writes that this version has not made. */
  dropped(): CallRecord[] {
    const calls = [...this.unclaimed.values()].flat().filter(happened);
    return calls.toSorted((a, b) => a.origin - b.origin).map(({ record }) => record);
  }

  private count(call: PastCall, change: number): void {
    if (happened(call)) this.writesLeft.set(call.record.tool, (this.writesLeft.get(call.record.tool) ?? 0) + change);
  }
}

function happened({ record }: PastCall): boolean {
  return record.write && (record.status === "ok" || record.status === "unknown");
}
