import { decode } from "../abi/codec.js";
import { type GuestCall, readStep, soleMap } from "../abi/messages.js";
import { messageOf, TercetError } from "../fault.js";
import type { CallRecord, RecordedDecision, Usage } from "../result.js";
import type { ValueMap } from "../value.js";
import { defaultKey, formatVersion, type JournalEntry } from "./entries.js";
import { clearHold, type PastCall, spanAfter, takeOver, type Version } from "./past.js";
import { StoreHistory } from "./store-history.js";

export function entriesIn(record: Uint8Array): JournalEntry[] {
  const [version, ...entries] = decode(record) as unknown as [number, ...JournalEntry[]];
  if (version <= formatVersion) return entries;
  const message = `this run was recorded in format ${version}, and this Tercet reads up to ${formatVersion}`;
  throw new TercetError("journal_version", message, { hint: "upgrade Tercet" });
}

/** A run's journal, read back. */
export class History {
  readonly runId: string;
  readonly versions: Version[] = [];
  readonly calls = new Map<number, PastCall>();
  readonly decisions: RecordedDecision[] = [];
  readonly store = new StoreHistory();
  cancelled: { by?: string; at: number } | undefined;
  usage: Usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
  lastCall = 0;
  private readonly requests = new Map<number, { request: GuestCall; step: number }>();
  private now = 0;

  constructor(runId: string, records: readonly Uint8Array[]) {
    this.runId = runId;
    try {
      for (const record of records) for (const entry of entriesIn(record)) this.add(entry);
      if (this.versions.length === 0) throw new Error("it has no beginning");
    } catch (error) {
      if (error instanceof TercetError && error.code === "journal_version") throw error;
      throw new TercetError("journal_damaged", `the journal of run ${runId} is damaged: ${messageOf(error)}`);
    }
  }

  get latest(): Version {
    return this.versions.at(-1)!;
  }

  get awaiting(): CallRecord[] {
    return Array.from(this.latest.shown, (id) => this.calls.get(id)!.record);
  }

  add(entry: JournalEntry): void {
    const version = this.latest;
    this.now++;
    this.store.add(entry, version);
    switch (entry[0]) {
      case "begin": {
        const [, begin, mode] = entry;
        if (mode === "restart") for (const call of this.calls.values()) call.fate ??= "restarted";
        const lists = { output: [], warnings: [], repairs: [] };
        const sets = { scripts: new Map(), calls: new Map(), shown: new Set<number>(), stored: new Set<string>() };
        return void this.versions.push({ begin, mode, spentMs: 0, ...lists, ...sets });
      }
      case "limits":
        return void (version.begin.limits = entry[1]);
      case "launch":
        return void version.scripts.set(entry[1], { launch: entry[2], steps: [], settles: [] });
      case "step": {
        const [, script, firstCall, bytes] = entry;
        const { calls } = readStep(bytes);
        version.scripts.get(script)!.steps.push({ firstCall, bytes });
        for (const [index, request] of calls.entries())
          this.requests.set(firstCall + index, { request, step: firstCall });
        return void (this.lastCall = Math.max(this.lastCall, firstCall - 1 + calls.length));
      }
      case "settle": {
        const [, script, time, ids] = entry;
        version.scripts.get(script)!.settles.push({ time, ids });
        return ids.forEach((id, place) => (this.calls.get(id)!.delivered = { batch: this.now, place, time }));
      }
      case "call":
        return this.addCall(version, entry);
      case "pause":
        if (entry[1].some((id) => !version.shown.has(id))) version.pausedAt = entry[3];
        version.shown = new Set(entry[1]);
        version.pausedAfter = this.lastCall;
        return void (version.spentMs = entry[2]);
      case "decision": {
        const [, decision, signature] = entry;
        const call = this.calls.get(decision.id)!;
        this.decisions.push({ ...decision, ...signature });
        call.decision = decision;
        if ("args" in decision && decision.args)
          [call.input, call.parsed] = [(call.record.args = decision.args), false];
        return void version.shown.delete(decision.id);
      }
      case "was":
      case "store":
        return;
      case "output":
        return void version.output.push(entry[1]);
      case "warning":
        return void version.warnings.push(entry[1]);
      case "repair":
        return void version.repairs.push(entry[1]);
      case "usage":
        return void (this.usage = entry[1]);
      case "cancel":
        return void (this.cancelled = entry[1]);
      case "end":
        version.ending = entry[1];
        version.shown.clear();
        for (const { record } of version.calls.values()) {
          if (record.status === "waiting") record.status = "cancelled";
          clearHold(record);
        }
        return;
      default:
        return this.change(this.calls.get(entry[1])!, entry);
    }
  }

  private addCall(version: Version, entry: Extract<JournalEntry, { 0: "call" }>): void {
    const [, id, path, tool, args, write, line, from, toolId, kind] = entry;
    const { request, step = id } = this.requests.get(id) ?? {};
    const asked = args ?? (soleMap(request!) as ValueMap);
    const call: PastCall = {
      record: { id, path, tool, args: asked, status: "waiting", write, ...(line > 0 && { line }) },
      version,
      toolId: toolId === null ? tool : toolId,
      kind: kind ?? (tool === "codemode.run" ? "script" : "tool"),
      step,
      asked,
      input: asked,
      parsed: false,
      span: { start: this.now, end: this.now },
      at: this.now,
      started: false,
    };
    const earlier = this.calls.get(from);
    if (earlier !== undefined) {
      const { input, parsed, decision, state, conflict, record } = earlier;
      Object.assign(call, { input, parsed, decision, state, conflict: decision && conflict });
      takeOver(call.record, record);
      claim(call, earlier);
    }
    this.calls.set(id, call);
    version.calls.set(id, call);
    this.lastCall = Math.max(this.lastCall, id);
  }

  private change(call: PastCall, entry: JournalEntry): void {
    const { record } = call;
    switch (entry[0]) {
      case "args":
        record.args = entry[2];
        return void (call.parsed = entry[3]);
      case "retry":
        call.retries = this.calls.get(entry[2])!;
        return void (call.span = spanAfter(call.retries, record.id));
      case "hold":
        call.conflict = this.calls.get(entry[4] ?? 0);
        call.decision = undefined;
        Object.assign(record, { status: entry[2], reason: entry[3] });
        if (call.conflict !== undefined) record.earlier = { ...call.conflict.record };
        return;
      case "question":
        [, , record.question, call.state, call.idempotencyKey] = entry;
        return;
      case "intent":
        call.idempotencyKey = entry[2] ?? defaultKey(this.runId, record.id);
        Object.assign(call, { started: true, decision: undefined, at: this.now });
        if (call.retries === undefined) call.span = { start: this.now, end: this.now };
        clearHold(record);
        return void Object.assign(record, { status: "unknown", write: true });
      case "result": {
        const [, , status, outcome, durationMs, notes] = entry;
        const { blobs, ...marks } = notes ?? {};
        if (durationMs !== null) record.durationMs = durationMs;
        if (durationMs !== null && call.retries === undefined) call.span = { ...call.span, end: this.now };
        if (marks.reused && call.conflict !== undefined) claim(call, call.conflict);
        clearHold(record);
        Object.assign(record, marks, { status });
        return void Object.assign(call, { outcome, blobs, decision: undefined });
      }
      default:
        throw new Error(`an entry has the unknown type ${entry[0]}`);
    }
  }
}

function claim(call: PastCall, earlier: PastCall): void {
  earlier.fate = "claimed";
  Object.assign(call, { idempotencyKey: earlier.idempotencyKey, span: earlier.span, at: earlier.at });
}
