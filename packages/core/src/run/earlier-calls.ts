import { groupBy } from "../catalog/catalog.js";
import type { History } from "../journal/history.js";
import type { PastCall, Span, Version } from "../journal/past.js";
import { type Asked, canonical, isSameTool, keyOf } from "./call-key.js";
import { endedItsVersion, loopOf, mentions } from "./loops.js";

/** Why a write cannot go ahead unasked. */
export type Conflict = { earlier: PastCall; reason: string };

/** A call is answered by an earlier one, or goes on with one that was unfinished, or is one that came out of order. */
type Claim = { reuse: PastCall } | { resume: PastCall } | { conflict: Conflict };

const tookEffect = ({ record: { write, status } }: PastCall): boolean =>
  write && (status === "ok" || status === "unknown");

const wasMade = ({ record }: PastCall): boolean => record.durationMs !== undefined;

/** How many earlier writes a reworded one is compared with, so that a large batch does not take quadratic time. */
const maxCompared = 100;

function differences({ asked: a }: Asked, { asked: b }: Asked): number {
  return Object.keys({ ...a, ...b }).filter((key) => canonical(a[key]) !== canonical(b[key])).length;
}

/**
 * The rule for writes: what the latest version of a script may take over from the earlier ones, so that the world and
 * what the script sees are those of one pass through it. `docs/durability.md` states the rule.
 */
export class EarlierCalls {
  private readonly history: History;
  private readonly version: Version;
  /** The calls that nobody has claimed, by tool and arguments, in the order of their effects. */
  private readonly unclaimed: Map<string, PastCall[]>;
  /** Writes that took effect, and that this version has not asked for yet, in that order. */
  private readonly outstanding: Set<PastCall>;
  /** Every write that took effect. */
  private readonly writes: readonly PastCall[];
  /** Those of earlier versions, up to the last outstanding one. */
  private readonly untilOutstanding: PastCall[];
  /** Calls that came to nothing, by tool. */
  private readonly failed: Map<string, PastCall[]>;
  /** When the last write started that the script has seen end, in its order and in real time. */
  private readonly lastWrite = { start: 0, end: 0, at: 0 };
  /** For each tool, when the last call ended that the script has seen end. */
  private readonly lastEnd = new Map<string | undefined, number>();
  /** Where the unbroken row of reused writes begins. */
  private reusedFrom = Infinity;
  /** The failed calls whose items are being tried again. */
  private items: PastCall[] = [];
  /** The writes of any version that were put in the place of a failed call, and when they were really made. */
  private readonly retried: { retries: PastCall; at: number }[] = [];
  /** Time has passed on purpose, so reads should be made again. */
  private waited: boolean;
  /** What a person has accepted: a new write after the outstanding ones, or reuse in another order. */
  private readonly waived = new Set<"new" | "reuse">();
  /** A failed item was made after later items. */
  reordered: PastCall | undefined;

  constructor(history: History) {
    this.history = history;
    this.version = history.latest;
    const previous = history.versions.at(-2)!;
    this.waited = this.version.mode !== "exact" && previous.begin.source === this.version.begin.source;
    const all = [...history.calls.values()];
    const standing = all
      .filter((call) => call.fate === undefined && call.kind !== "script")
      .sort((a, b) => a.span.start - b.span.start);
    const calls = standing.filter((call) => call.version !== this.version);
    const lastMade = new Map(all.filter(wasMade).map((call) => [keyOf(call), call]));
    // The error of a call that a later version has made again answers nothing.
    const isCurrent = (call: PastCall, last = lastMade.get(keyOf(call)) ?? call): boolean =>
      call.record.status !== "error" || last.version === call.version || last.record.id < call.record.id;
    this.unclaimed = groupBy(
      calls.filter((call) => isCurrent(call)),
      keyOf,
    );
    this.writes = standing.filter(tookEffect);
    this.untilOutstanding = calls.filter(tookEffect);
    this.outstanding = new Set(this.untilOutstanding);
    for (const call of all) {
      const { started, conflict, retries, at } = call;
      // It has been made again on a person's word.
      if (started && conflict && keyOf(call) === keyOf(conflict)) this.outstanding.delete(conflict);
      // One that was placed before a pause is not placed again, and is yet to be made.
      const isDue = !started && call.version === this.version && call.record.write && call.outcome === undefined;
      if (retries && (started || isDue)) this.retried.push({ retries, at: isDue ? Infinity : at });
    }
    // A call that never started says nothing, unless it was asked for before there were writes to conflict with.
    const firstWriter = history.versions.findIndex((one) => [...one.calls.values()].some(tookEffect));
    const failed = calls.filter(
      (call) => call.record.status !== "ok" && (wasMade(call) || history.versions.indexOf(call.version) <= firstWriter),
    );
    this.failed = groupBy(failed, ({ record }) => record.tool);
    for (const call of this.version.calls.values()) this.recall(call);
  }

  /** False once no earlier write is left that a new call could conflict with. */
  get hasOutstanding(): boolean {
    return this.outstanding.size > 0;
  }

  /** The writes of earlier versions that this one has not made its own. */
  dropped(): PastCall[] {
    return [...this.history.calls.values()].filter(
      (call) => call.version !== this.version && call.fate !== "claimed" && tookEffect(call),
    );
  }

  claim(call: Asked): Claim | undefined {
    let stale: PastCall | undefined;
    const records = this.unclaimed.get(keyOf(call)) ?? [];
    const isOpen = (past: PastCall): boolean => past.fate === undefined && isSameTool(past, call);
    // An older version's record must not take its place, or a later call would be given this one's.
    const exact = this.version.mode === "exact" && records.find((past) => isOpen(past) && this.isExact(past));
    if (exact) return { reuse: this.take(exact) };
    for (const past of records) {
      if (!isOpen(past)) continue;
      if (tookEffect(past) && !this.isInOrder(past)) stale ??= past;
      else if (past.decision !== undefined || past.record.question || past.record.status === "unknown") {
        return { resume: this.take(past) };
      } else if (tookEffect(past) || this.answersRead(past, call)) return { reuse: this.take(past) };
      // The next record of this read belongs to a later call.
      else if (!past.record.write && past.record.status === "error" && past.span.start > this.lastWrite.end) break;
    }
    const reason = "an earlier version of the script made this write, but before calls that now come ahead of it";
    return stale && { conflict: { earlier: stale, reason } };
  }

  /**
   * For a call that is about to reach its tool while writes are outstanding: the failed call whose place it takes, or why
   * it must not go ahead. Otherwise it comes after every earlier call. `unknown` is the call of unknown outcome that it repeats.
   */
  place(call: Asked, unknown: PastCall | undefined): { retries: PastCall } | { conflict: Conflict } | undefined {
    const { tool, write } = call.record;
    const ahead = this.ahead(tool);
    const identical = unknown ? [unknown] : this.failedLike(call);
    const failed = this.itemOf(call, identical.length > 0 ? identical : this.corrected(call, ahead), ahead);
    this.follow(failed);
    if (failed !== undefined) {
      const passes = (past: PastCall): boolean =>
        Math.floor(past.span.start) <= failed.span.start || loopOf(failed)!.canPass(past, failed);
      if (this.lastWrite.start === Infinity || !this.writes.every(passes)) return undefined;
      if (write) this.retried.push({ retries: failed, at: Infinity });
      return { retries: failed };
    }
    if (!write) return undefined;
    const repeated = unknown ?? identical.find(({ span }) => span.start >= this.lastWrite.start);
    // The others of a failed call's batch could as well have come before it.
    const batches = new Set(identical.map(({ step }) => step));
    const apart = ahead.filter(({ step }) => !batches.has(step));
    const same = repeated ? [] : apart.filter((past) => past.record.tool === tool);
    if (same.length > 0) {
      const times = same.length === 1 ? "once" : `${same.length} times`;
      const reason = `an earlier version of the script called this tool with other arguments ${times}`;
      return { conflict: { earlier: nearest(call, same), reason } };
    }
    // A script that starts at the failed call leaves what came before it where it was.
    const from = repeated && this.reusedFrom === Infinity ? repeated.span.start : 0;
    const earlier = apart.find((past) => past.span.start > from);
    const reason = `it would come after ${earlier?.record.path}, which an earlier version of the script has already called`;
    return earlier && { conflict: { earlier, reason } };
  }

  /** A person has told a held call to reuse `earlier`, or to be made in spite of it. */
  decided(call: Asked, earlier: PastCall, reuse: boolean): void {
    if (reuse) {
      this.take(earlier);
      if (keyOf(earlier) === keyOf(call)) this.waived.add("reuse");
      return;
    }
    this.waived.add("new");
    this.reusedFrom = Infinity;
    if (keyOf(earlier) === keyOf(call)) this.outstanding.delete(earlier);
  }

  /** The script has been given the outcome of a call whose tool did the work during `span`, really at `at`. */
  delivered(call: Asked, { start, end }: Span, at: number): void {
    const { status, write, reused } = call.record;
    if (call.kind === "sleep" && !reused) this.waited = true;
    if (call.kind !== "tool") return;
    const isNews = status === "error" && !write && !reused && this.failedLike(call).length === 0;
    if (status !== "ok" && status !== "unknown" && !isNews) return;
    this.lastEnd.set(call.toolId, Math.max(this.lastEnd.get(call.toolId) ?? 0, end));
    if (!write) return;
    const last = this.lastWrite;
    [last.start, last.end, last.at] = [Math.max(last.start, start), Math.max(last.end, end), Math.max(last.at, at)];
  }

  /** Takes up what this version did before it paused or lost its process. */
  private recall(call: PastCall): void {
    const { conflict, retries, started, record } = call;
    if (call.kind === "tool" && !record.reused && (started || conflict || retries || wasMade(call)))
      this.follow(retries);
    if (conflict !== undefined && (started || record.reused)) this.decided(call, conflict, !started);
    else if (record.reused) this.take({ ...call });
    if (call.delivered !== undefined) this.delivered(call, call.span, call.at);
  }

  private take(past: PastCall): PastCall {
    past.fate = "claimed";
    this.outstanding.delete(past);
    if (past.kind !== "tool") return past;
    if (tookEffect(past)) {
      this.reusedFrom = Math.min(this.reusedFrom, past.span.start);
      if (this.lastWrite.at > past.at) this.reordered ??= this.items[0];
    }
    this.items = past.record.write ? [] : this.items.filter((item) => loopOf(item)!.firstTool !== past.record.tool);
    return past;
  }

  /** A new call belongs to the item of `failed`, or to none, which ends those that were being tried again. */
  private follow(failed: PastCall | undefined): void {
    if (failed === undefined) this.items = [];
    else if (!this.items.includes(failed)) this.items.push(failed);
  }

  private isExact({ version, delivered, record }: PastCall): boolean {
    const isPrevious = version === this.history.versions.at(-2) && this.version.mode === "exact";
    return isPrevious && delivered !== undefined && record.status !== "cancelled";
  }

  /** Calls to one tool that were in flight together count as having taken effect in the order of their start. */
  private isInOrder({ span: { start }, toolId, record }: PastCall): boolean {
    if (this.waived.has("reuse")) return true;
    for (const [other, end] of this.lastEnd) if (start < end && other !== (toolId ?? record.tool)) return false;
    return start >= this.lastWrite.start;
  }

  private answersRead(past: PastCall, { kind, record }: Asked): boolean {
    const { status, write } = past.record;
    if (write || record.write || (kind === "tool" && past.span.start < this.lastWrite.end)) return false;
    const writes = this.untilOutstanding;
    while (writes.length > 0 && !this.outstanding.has(writes.at(-1)!)) writes.pop();
    const ledToWrites = past.span.start < (writes.at(-1)?.span.start ?? 0);
    const isOutdatedBy = ({ retries, at }: (typeof this.retried)[0]): boolean =>
      at > past.at && Math.floor(past.span.start) > retries.span.start && !loopOf(retries)?.canPass(past, retries);
    if (kind === "tool" && past.at < this.lastWrite.at && this.retried.some(isOutdatedBy)) return false;
    if (status === "error" && ledToWrites && past.version.ending?.status === "failed") {
      // The script handled this error, and its later writes rest on it.
      return past.delivered !== undefined && !endedItsVersion(past) && !loopOf(past)?.endsItem(past);
    }
    if (status !== "ok") return false;
    return ledToWrites || (kind !== "sleep" && past.at > this.lastWrite.at && !(this.waited && kind === "tool"));
  }

  /** The outstanding writes that a new call to `tool` may reword, or that the script may still ask for. */
  private ahead(tool: string): PastCall[] {
    const mentioned = new Map<string, boolean>();
    return [...this.outstanding].filter((past) => {
      const { path } = past.record;
      if (past.record.tool === tool || past.span.start > this.reusedFrom) return true;
      if (!mentioned.has(path)) mentioned.set(path, mentions(this.version.begin.source, past) > 0);
      return !this.waived.has("new") && mentioned.get(path);
    });
  }

  private failedLike(call: Asked): PastCall[] {
    return (this.failed.get(call.record.tool) ?? []).filter((past) => keyOf(past) === keyOf(call));
  }

  /** The call that failed just here, if `call` is no more like any outstanding write than like it. */
  private corrected(call: Asked, ahead: readonly PastCall[]): PastCall[] {
    const failed = this.failed.get(call.record.tool)?.find(({ span }) => span.start > this.lastWrite.start);
    if (failed === undefined || tookEffect(failed) || ahead[0] === undefined) return [];
    const same = ahead.filter(({ record }) => record.tool === call.record.tool);
    const isNearest = same.length === 0 || differences(call, failed) <= differences(call, nearest(call, same));
    return isNearest && failed.span.start < ahead[0].span.start ? [failed] : [];
  }

  /**
   * The one exception to the order of writes: the failed call of a loop whose item `call` takes up or goes on with, if that
   * item can pass every write `ahead`. Each call is judged anew, so an item that has been made since is stopped by its own writes.
   */
  private itemOf(call: Asked, repeated: readonly PastCall[], ahead: readonly PastCall[]): PastCall | undefined {
    const begun = this.items.filter((failed) => loopOf(failed)!.continues(call, failed)).reverse();
    return [...repeated.flatMap((past) => [past, past.retries ?? []].flat()), ...begun].find((failed) => {
      const loop = loopOf(failed);
      if (!loop?.independent || !loop.endsItem(failed) || loop.namesOther(call, failed)) return false;
      return ahead.every((past) => loop.canPass(past, failed));
    });
  }
}

function nearest(call: Asked, writes: readonly PastCall[]): PastCall {
  const counts = writes.slice(0, maxCompared).map((past) => differences(call, past));
  return writes[counts.indexOf(Math.min(...counts))]!;
}
