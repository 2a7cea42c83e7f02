import { History, type PastCall } from "../journal/history.js";
import type { Journal } from "../journal/journal.js";
import type { CallRecord } from "../result.js";
import { keyOf } from "./inheritance.js";

/** The reads of other runs, which answer the same reads of this one. */
export class RecordedReads {
  private readonly reads = new Map<string, PastCall[]>();

  static async from(journal: Journal, scope: string, runIds: readonly string[]): Promise<RecordedReads> {
    const recorded = new RecordedReads();
    for (const runId of runIds) {
      const counts = new Map<string, number>();
      for (const call of new History(runId, (await journal.read(runId, scope)).records).latest.calls.values()) {
        if (call.idempotencyKey !== undefined) for (const map of [recorded.reads, counts]) map.clear();
        if (call.record.write || call.record.status !== "ok") continue;
        const key = keyOf(call.record.tool, call.asked);
        const [reads, count] = [recorded.reads.get(key) ?? [], counts.get(key) ?? 0];
        reads[count] ??= call;
        recorded.reads.set(key, reads);
        counts.set(key, count + 1);
      }
    }
    return recorded;
  }

  take({ tool, args }: CallRecord): PastCall | undefined {
    return this.reads.get(keyOf(tool, args))?.shift();
  }
}
