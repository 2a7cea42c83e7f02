import type { Fault, Repair } from "../fault.js";
import type { Fact } from "./flow.js";

/** The reply to prepare. `docs/abi.md` describes each field. */
export type Prepared = {
  code: string;
  lines: number[] | null;
  faults: Fault[];
  repairs: Repair[];
  sites: Site[];
  names: string[];
  loads: string[] | null;
  flow?: Fact[];
};

export type Site = { path: string[]; args: Literal[] | null; named: MapLiteral | null; line: number; guarded: boolean };

export type Literal =
  | { kind: "unknown" }
  | { kind: "value"; value: null | boolean | number | bigint | string }
  | { kind: "list"; items: Literal[] }
  | MapLiteral;

export type MapLiteral = { kind: "map"; fields: Record<string, Literal>; open: boolean };
