import { History } from "../journal/history.js";
import type { Journal } from "../journal/journal.js";
import type { PastCall } from "../journal/past.js";
import { type Asked, isSameTool, keyOf } from "./call-key.js";

/** Gives the record that answers a read, each at most once. */
export type RecordedReads = (call: Asked) => PastCall | undefined;

/** The reads of other runs. Those that came before a real write of one of these runs are left out. */
export async function recordedReads(
  journal: Journal,
  scope: string,
  runIds: readonly string[],
): Promise<RecordedReads> {
  const reads = new Map<string, PastCall[]>();
  for (const runId of runIds) {
    const counts = new Map<string, number>();
    for (const call of new History(runId, (await journal.read(runId, scope)).records).latest.calls.values()) {
      if (call.started) for (const map of [reads, counts]) map.clear();
      if (call.record.write || call.record.status !== "ok") continue;
      const key = keyOf(call);
      const [same, count] = [reads.get(key) ?? [], counts.get(key) ?? 0];
      if (same[count] === undefined || call.version.begin.allPages) same[count] = call;
      reads.set(key, same);
      counts.set(key, count + 1);
    }
  }
  return (call) => {
    const same = reads.get(keyOf(call));
    return same?.[0] && isSameTool(same[0], call) ? same.shift() : undefined;
  };
}
