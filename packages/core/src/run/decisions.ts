import type { ResumeOptions } from "../api.js";
import { TercetError } from "../fault.js";
import type { History } from "../journal/history.js";
import type { CallRecord, Decision } from "../result.js";
import { isMap } from "../value.js";
import { asValue } from "./as-value.js";

const usage = (message: string): TercetError => new TercetError("usage", message);

const canReuse = ({ tool, earlier }: CallRecord): boolean => earlier?.tool === tool && earlier.status === "ok";

function problemWith(decision: Decision, waiting: CallRecord | undefined): string | false {
  const { approve, reuse, answer, args } = decision as Record<string, unknown>;
  const count = [approve, reuse, answer].filter((part) => part !== undefined).length + Number("result" in decision);
  const isSound = typeof (approve ?? true) === "boolean" && (reuse ?? true) === true && isMap(answer ?? args ?? {});
  if (count !== 1 || !isSound || [approve, reuse, answer].includes(null)) {
    return "needs either approve: true or false, reuse: true, an answer, or a result";
  }
  if (reuse && waiting && !canReuse(waiting)) return "cannot reuse, as there is no earlier result of the same tool";
  return !!answer && !!waiting && !waiting.question && "has an answer, and the call asked no question";
}

/** The decisions that apply to the calls that the last pause showed. */
export function decisionsOf(options: ResumeOptions, { latest: { shown }, calls }: History): Decision[] {
  const choices = {
    reuse: (id: number): Decision => ({ id, reuse: true }),
    approve: (id: number): Decision => ({ id, approve: true }),
    deny: (id: number): Decision => ({ id, approve: false, reason: options.reason }),
  };
  const names = Object.keys(choices) as (keyof typeof choices)[];
  if (options.approve === "all" && options.deny === "all") throw usage("approve and deny cannot both be all");
  const listed = names.flatMap((name) => (options[name] === "all" ? [] : (options[name] ?? []).map(choices[name])));
  const decided = new Map<number, Decision>();
  for (const decision of [...(options.decisions ?? []), ...listed]) {
    const id = decision?.id;
    if (!calls.has(id)) throw usage(`the run has no call ${id}; it waits for ${[...shown].join(", ") || "none"}`);
    if (decided.has(id)) throw usage(`call ${id} has two decisions`);
    const problem = problemWith(decision, shown.has(id) ? calls.get(id)!.record : undefined);
    if (problem) throw usage(`the decision on call ${id} ${problem}`);
    // An undefined result would be dropped from the map.
    decided.set(id, "result" in decision ? { id, result: decision.result ?? null } : decision);
  }
  for (const id of shown) {
    const name = names.find((one) => options[one] === "all" && (one !== "reuse" || canReuse(calls.get(id)!.record)));
    if (name !== undefined && !decided.has(id)) decided.set(id, choices[name](id));
  }
  // A decision that comes a second time finds its call no longer shown, and does nothing.
  return [...decided.values()].filter(({ id }) => shown.has(id)).map((decision) => asValue(decision) as Decision);
}
