import { groupBy } from "../catalog/catalog.js";
import type { CallRecord } from "../result.js";
import { clip, shrink } from "./shrink.js";

function count(calls: readonly CallRecord[]): string {
  const groups = [...groupBy(calls, ({ path }) => path)];
  return clip(groups.map(([path, same]) => `${path} ×${same.length}`).join(", "), 160);
}

/**
 * Calls with their arguments in about `length` characters, naming a tool once for a row of its calls. If they do not
 * all fit, the first ones and the last one stand for them.
 */
export function listCalls(calls: readonly CallRecord[], length: number, detail?: (call: CallRecord) => string): string {
  const argumentsLength = Math.min(200, Math.max(50, Math.floor(length / calls.length)));
  const item = (call: CallRecord, previous?: CallRecord): string =>
    `${call.path === previous?.path ? "" : `${clip(call.path, 80)} `}${shrink(call.args, argumentsLength)}${detail?.(call) ?? ""}`;
  const last = item(calls.at(-1)!, calls.at(-2));
  const items: string[] = [];
  let used = last.length;
  for (const [index, call] of calls.slice(0, -1).entries()) {
    const text = item(call, calls[index - 1]);
    used += text.length + 2;
    if (used > length && index > 0) {
      items.push(`… ${calls.length - 1 - index} more (${count(calls.slice(index, -1))}) …`, item(calls.at(-1)!));
      return items.join(", ");
    }
    items.push(text);
  }
  return [...items, last].join(", ");
}

type Group = { title: string; calls: CallRecord[]; detail?: (call: CallRecord) => string };

const because = ({ error }: CallRecord): string => (error === undefined ? "" : ` (${clip(error.message, 90)})`);

/** What became of the calls, in about `length` characters. A run that ended well lists only what needs attention. */
export function callLines(calls: readonly CallRecord[], length: number, endedWell: boolean): string[] {
  if (endedWell && calls.every(({ status, reused }) => status === "ok" && !reused)) return [];
  const those = (test: (call: CallRecord) => unknown): CallRecord[] => calls.filter(test);
  const groups: Group[] = [
    { title: "Writes that happened", calls: endedWell ? [] : those(({ write, status }) => write && status === "ok") },
    { title: "Failed calls", calls: those(({ status }) => status === "error" || status === "denied"), detail: because },
    {
      title: "Writes that may or may not have happened",
      calls: those(({ status, reason }) => status === "unknown" && !reason),
    },
    { title: "Writes that this dry run left out", calls: those(({ planned }) => planned) },
  ].filter((group) => group.calls.length > 0);
  const share = Math.floor(length / (groups.length || 1));
  const lines = groups.map(
    ({ title, calls: some, detail }) => `${title} (${some.length}): ${listCalls(some, share, detail)}`,
  );
  const counted: Record<string, CallRecord[]> = {
    "Writes that never started": those(({ write, status, planned }) => write && status === "cancelled" && !planned),
    Reads: endedWell ? [] : those(({ write, status }) => !write && status === "ok"),
    "Reused from the earlier script, not called again": those(({ reused }) => reused),
  };
  for (const [title, some] of Object.entries(counted)) if (some.length > 0) lines.push(`${title}: ${count(some)}`);
  return lines;
}
