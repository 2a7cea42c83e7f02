// Judges a history by the rule for writes. It imports nothing of Tercet, and runs the final script on Node's own engine.
import { bodyOf, timesAsked } from "./script.js";
import { callText, emptyState, perform, stateText, writeIdentity } from "./world.js";

const missingEvidence = "write missing from the evidence";
const AsyncFunction = (async () => {}).constructor;

/** A call of the evidence, in the world's terms. */
export const callOf = ({ tool, args }) => ({ tool: tool.replace("db.", ""), args });

/** Every object inside a value. */
export const objectsIn = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

/** One pass through the script, in which each call gets what it got in the sandbox. */
async function onePass(steps, seen) {
  const calls = [];
  let list;
  const db = new Proxy({}, { get: (_, tool) => (args) => ({ tool, args }) });
  const see = async (label, call) => {
    calls.push({ ...call, result: seen[label] });
    if (typeof seen[label] !== "object") throw new Error("the call failed");
    return seen[label];
  };
  const script = new AsyncFunction("tools", "seen", "see", "sleep", "load", "store", bodyOf(steps));
  const ended = await script(
    { db },
    seen,
    see,
    () => {},
    () => list,
    (_, value) => (list = value),
  ).then(
    () => true,
    () => false,
  );
  const whole = calls.length === Object.keys(seen).length && calls.every(({ result }) => result !== undefined);
  return { agrees: ended && whole, calls: calls.filter(({ result }) => typeof result === "object"), list: list ?? [] };
}

/** Whether `calls` in their order, with `others` somewhere among them, find what the script found and leave `end`. */
function canBeOnePass(calls, others, end) {
  const tried = new Set();
  const from = (state, done, placed) => {
    const text = stateText(state);
    if (done === calls.length && placed === others.length) return text === end;
    if (tried.size === tried.add(`${done},${placed},${text}`).size) return false;
    const next = (call, then) => {
      const copy = { cells: { ...state.cells }, locked: state.locked };
      return (
        call !== undefined &&
        perform(copy, call) === (call.result?.found ?? state.cells[call.args.key] ?? "") &&
        then(copy)
      );
    };
    return (
      next(calls[done], (after) => from(after, done + 1, placed)) ||
      next(others[placed], (after) => from(after, done, placed + 1))
    );
  };
  return from(emptyState(), 0, 0);
}

const add = (counts, key, change = 1) => counts.set(key, (counts.get(key) ?? 0) + change).get(key);

export class Oracle {
  /** The first breach of each kind, with its detail. */
  faults = new Map();
  /** The latest script that was sent. */
  steps;
  /** What other runs added to the store. */
  storedByOthers = [];
  #world;
  #asks;
  #made = new Map();
  #approvals = new Map();
  #approvedKeys = new Set();
  /** Writes that a person had made again, or let stand for others. */
  #excused = new Set();
  /** A person has chosen among conflicting calls, so the order is no longer the product's doing. */
  #overruled = false;
  #storeIsDecided = false;

  constructor(world, asks) {
    this.#world = world;
    this.#asks = asks;
  }

  report(kind, detail) {
    if (!this.faults.has(kind)) this.faults.set(kind, detail);
  }

  /** Once the world is wrong, what follows says nothing new. A gap in the evidence harms nothing else. */
  get isSpoilt() {
    return [...this.faults.keys()].some((kind) => kind !== missingEvidence);
  }

  approved(call) {
    add(this.#approvals, callText(call));
  }

  /** A person was shown `call` beside an earlier write, and said to make it, to reuse that one, or to deny it. */
  decidedConflict(call, verdict, earlier) {
    this.#overruled = true;
    // The earlier write now stands for another, so the script can ask for it anew.
    if (verdict === "reuse" && earlier && writeIdentity(earlier) !== writeIdentity(call))
      add(this.#made, writeIdentity(earlier), -1);
    if (verdict !== "approve") return;
    // This write is the person's doing, however many like it earlier versions made.
    const made = this.#made.get(writeIdentity(call)) ?? 0;
    this.#made.set(writeIdentity(call), Math.min(made, timesAsked(this.steps, call)) - 1);
    this.#excuse((entry) => writeIdentity(entry) === writeIdentity(call));
  }

  /** A person or a warning has dealt with what another run stored. */
  decidedStore() {
    this.#storeIsDecided = true;
  }

  /** A person said to run the script from its top, and to make every write again. */
  restarted() {
    this.#made.clear();
    this.#excuse(() => true);
    this.#storeIsDecided = true;
  }

  #excuse(matches) {
    for (const entry of this.#world.writes.filter(matches)) this.#excused.add(entry);
  }

  /** A tool has been called. */
  called(call) {
    if (!this.#asks.includes(call.tool) || this.#approvedKeys.has(call.idempotencyKey)) return;
    if (add(this.#approvals, callText(call), -1) < 0) this.report("write without approval", callText(call));
    if (call.tool === "upsert") this.#approvedKeys.add(call.idempotencyKey);
  }

  /** A write is about to take effect. */
  writing(call) {
    if (add(this.#made, writeIdentity(call)) > timesAsked(this.steps, call))
      this.report("write made twice", callText(call));
    if (call.tool === "migrate" && !this.#world.state.locked && !this.#overruled) {
      this.report("write made outside its lock", callText(call));
    }
  }

  checkEvidence(evidence) {
    const records = objectsIn([evidence.calls, evidence.earlierWrites]).filter(({ tool, args }) => tool && args);
    const listed = new Set(records.map((record) => callText(callOf(record))));
    const missing = this.#world.writes.find((write) => !listed.has(callText(write)));
    if (missing) this.report(missingEvidence, callText(missing));
  }

  async checkDone({ value: seen, warnings, calls: records }, stored) {
    const { log, writes, state } = this.#world;
    const pass = await onePass(this.steps, seen);
    if (!pass.agrees) return this.report("result is not the final script's", JSON.stringify(seen));
    const own = new Set();
    for (const call of pass.calls) {
      const entry = log[call.result.receipt];
      if (entry?.tool !== call.tool || (callText(entry) !== callText(call) && !this.#overruled)) {
        return this.report("call answered with another's result", callText(call));
      }
      if (own.has(entry) && call.tool !== "get") return this.report("write lost", callText(call));
      own.add(entry);
    }
    const others = writes.filter((write) => !own.has(write));
    const unknown = records.filter(({ status }) => status === "unknown").map((record) => callText(callOf(record)));
    const { message = "" } = warnings.find(({ code }) => code === "dropped_writes") ?? {};
    const isNamed = (write) =>
      unknown.includes(callText(write)) || message.includes(write.tool) || /more/.test(message);
    const unnamed = others.find((write) => !isNamed(write) && !this.#excused.has(write));
    if (unnamed) return this.report("earlier write not named in a warning", callText(unnamed));
    const unchecked = others.map(({ tool, args }) => ({ tool, args }));
    if (!this.#overruled && !canBeOnePass(pass.calls, unchecked, stateText(state))) {
      const expected = emptyState();
      const stale = pass.calls.filter((call) => perform(expected, call) !== call.result.found);
      if (others.length === 0 && stateText(expected) === stateText(state)) {
        return this.report("script saw a value that one pass would not", callText(stale[0]));
      }
      return this.report("world is not that of one pass", `${stateText(state)}, not ${stateText(expected)}`);
    }
    if (!this.#storeIsDecided) this.#checkStore(pass.list, stored);
  }

  #checkStore(list, stored) {
    const lost = this.storedByOthers.find((item) => !stored.includes(item));
    if (lost) return this.report("another run's stored value lost", lost);
    const own = stored.filter((item) => !this.storedByOthers.includes(item));
    if (list.length > 0 && own.join() !== list.join())
      this.report("store is not that of one pass", `${own}, not ${list}`);
  }
}
