import { type Fault, TercetError } from "../fault.js";
import { isMap, type Value, type ValueMap } from "../value.js";
import { beginMessage, decode, encode, endMessage, type Replacer } from "./codec.js";
import { isFlow } from "./flow.js";
import { isWaiting, maxDepth, maxWireDepth } from "./kinds.js";
import type { Literal, Prepared, Site } from "./prepared.js";

const abiVersion = 1;

export type Start = { code: string; seed: number; time: number; roots: string[]; globals: object; stored: ValueMap };

export type GuestCall = { id: number; path: string[]; args: Value[]; named: ValueMap | null; line: number };

/** Where a call's arguments are, if it has only keywords or only one map. */
export const soleMap = ({ named, args }: GuestCall): Value | undefined => named ?? args[0];

export type Step = { calls: GuestCall[] } & (
  | { state: "waiting" }
  | { state: "done"; value: Value }
  | { state: "failed"; fault: Fault }
);

export type Emitted =
  | { kind: "text"; text: string }
  | { kind: "show"; as: "image" | "audio"; value: Value; line: number }
  | { kind: "store"; key: string; value: Value | undefined }
  | { kind: "warning"; fault: Fault }
  | { kind: "repair"; name: string; line: number };

export function prepareMessage(source: string, off: readonly string[]): Uint8Array {
  return encode([0, source, off]);
}

export function startMessage({ code, seed, time, roots, globals, stored }: Start): Uint8Array {
  return encode([1, abiVersion, code, seed, time, roots, globals, stored]);
}

/** The `ok, value` half of an outcome. It is encoded once, when the call ends, and journalled as it is. */
export function outcomeBytes(ok: boolean, value: unknown, replace?: Replacer): Uint8Array {
  const out = beginMessage();
  out.value(ok, 0);
  out.value(value, maxWireDepth - maxDepth, replace);
  return endMessage(out);
}

export function outcomeValue(outcome: Uint8Array): Value {
  return decode(outcome.subarray(1));
}

/** `[2, time, [[id, ok, value], …]]`, put together around the encoded outcomes. */
export function settleMessage(time: number, calls: readonly { guestId: number; outcome?: Uint8Array }[]): Uint8Array {
  const out = beginMessage();
  out.list(3);
  out.value(2, 0);
  out.value(Math.floor(time), 0);
  out.list(calls.length);
  for (const { guestId, outcome } of calls) {
    out.list(3);
    out.value(guestId, 0);
    out.raw(outcome!);
  }
  return endMessage(out);
}

function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new TercetError("bad_message", `the guest sent a malformed ${what}`);
}

function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function readFault(value: Value | undefined): Fault {
  demand(isMap(value), "fault");
  const { code, message, line, hint } = value;
  demand(typeof code === "string" && typeof message === "string", "fault");
  const fault: Fault = { code, message };
  if (typeof line === "number" && line > 0) fault.line = line;
  if (typeof hint === "string") fault.hint = hint;
  return fault;
}

function readCall(value: Value): GuestCall {
  demand(Array.isArray(value), "call");
  const [id, path, args, named, line] = value;
  demand(typeof id === "number" && isStrings(path) && path.length > 0 && Array.isArray(args), "call");
  demand((named === null || isMap(named)) && typeof line === "number", "call");
  return { id, path, args, named, line };
}

export function readStep(bytes: Uint8Array): Step {
  const step = decode(bytes);
  demand(bytes[0] === 0x93 && Array.isArray(step) && Array.isArray(step[1]), "step");
  const calls = step[1].map(readCall);
  if (isWaiting(bytes)) return { state: "waiting", calls };
  if (step[0] === 1) return { state: "done", calls, value: step[2]! };
  demand(step[0] === 2, "step");
  return { state: "failed", calls, fault: readFault(step[2]) };
}

export function readEmitted(bytes: Uint8Array): Emitted {
  const message = decode(bytes);
  demand(Array.isArray(message), "emitted message");
  const [kind, first, second = null, third] = message;
  if (kind === 4) return { kind: "warning", fault: readFault(first) };
  demand(typeof first === "string", "emitted message");
  if (kind === 0) return { kind: "text", text: first };
  if (kind === 2 || kind === 3) return { kind: "store", key: first, value: kind === 2 ? second : undefined };
  if (kind === 5) return { kind: "repair", name: first, line: Number(second) };
  demand(kind === 1 && (first === "image" || first === "audio"), "emitted message");
  return { kind: "show", as: first, value: second, line: Number(third) };
}

function isLiteral(value: unknown): value is Literal {
  if (!isMap(value)) return false;
  const { kind, items, fields } = value;
  if (kind === "list") return Array.isArray(items) && items.every(isLiteral);
  if (kind === "map") return isMap(fields) && Object.values(fields).every(isLiteral);
  return kind === "unknown" || kind === "value";
}

function readSite(value: Value): Site {
  demand(isMap(value), "site");
  const { path, args = null, named = null, line, guarded } = value as Record<string, unknown>;
  demand(isStrings(path) && path.length > 0 && typeof line === "number", "site");
  demand(args === null || (Array.isArray(args) && args.every(isLiteral)), "site");
  demand(named === null || (isLiteral(named) && named.kind === "map"), "site");
  return { path, args, named, line, guarded: guarded === true };
}

export function readPrepared(bytes: Uint8Array): Prepared {
  const prepared = decode(bytes);
  demand(isMap(prepared), "reply to prepare");
  const { code, lines = null, faults, repairs, sites, names, loads = null, flow = null } = prepared;
  demand(typeof code === "string" && isStrings(names) && (loads === null || isStrings(loads)), "reply to prepare");
  demand(Array.isArray(faults) && Array.isArray(repairs) && Array.isArray(sites), "reply to prepare");
  demand((lines === null || Array.isArray(lines)) && (flow === null || isFlow(flow)), "reply to prepare");
  return {
    code,
    lines: lines?.map(Number) ?? null,
    faults: faults.map(readFault),
    repairs: repairs.map((repair) => {
      demand(isMap(repair) && typeof repair["name"] === "string", "repair");
      const { name, line } = repair;
      return typeof line === "number" && line > 0 ? { name, line } : { name };
    }),
    sites: sites.map(readSite),
    names,
    loads,
    flow: flow ?? undefined,
  };
}
