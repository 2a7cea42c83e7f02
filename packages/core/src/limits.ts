import { TercetError } from "./fault.js";

/** What one run may use. A spent limit ends the run, and a script cannot catch that. */
export interface Limits {
  /** Wall time, tools included. It stops while the run is paused. Default: 60,000. */
  timeoutMs: number;
  /** How long a paused run waits for a decision before it fails with `expired`. Default: 30 days. */
  maxPauseMs?: number;
  /** The guest's heap. Default: 128 MiB. */
  memoryBytes: number;
  /** Host calls of any kind. Default: 10,000. */
  maxCalls: number;
  /** Calls to tools that are not trusted as read-only. Default: 10,000. */
  maxWrites: number;
  /** Tool calls in flight at once; the rest wait their turn. Default: 64. */
  concurrency: number;
  /** The size of `report`, at four characters a token. What is cut stays reachable by handle. Default: 4,000. */
  maxOutputTokens: number;
  /** Everything that a script prints, shows and stores. Default: 16 MiB. */
  maxOutputBytes: number;
  /** One message across the ABI, checked before it is decoded. Larger data travels as a blob. Default: 64 MiB. */
  maxMessageBytes: number;
  /** The script's text, in UTF-16 code units. Default: 1 Mi. */
  maxSourceLength: number;
  /** Calls to models. Default: 1,000. */
  maxModelCalls: number;
  /** Tokens in and out of models. Default: 2,000,000. */
  maxModelTokens: number;
}

export const defaultLimits: Readonly<Required<Limits>> = {
  timeoutMs: 60_000,
  maxPauseMs: 30 * 86_400_000,
  memoryBytes: 128 << 20,
  maxCalls: 10_000,
  maxWrites: 10_000,
  concurrency: 64,
  maxOutputTokens: 4_000,
  maxOutputBytes: 16 << 20,
  maxMessageBytes: 64 << 20,
  maxSourceLength: 1 << 20,
  maxModelCalls: 1_000,
  maxModelTokens: 2_000_000,
};

const mayBeZero: ReadonlySet<string> = new Set(["maxCalls", "maxWrites", "maxModelCalls", "maxModelTokens"]);

export function withLimits(base: Limits, changes: Partial<Limits> | undefined): Limits {
  if (changes === undefined) return base;
  const limits = { ...base };
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(defaultLimits, name)) {
      throw new TercetError(
        "usage",
        `limits.${name} is not a limit; the limits are ${Object.keys(defaultLimits).join(", ")}`,
      );
    }
    if (value === undefined) continue;
    const least = mayBeZero.has(name) ? 0 : 1;
    if (typeof value !== "number" || !(value >= least)) {
      throw new TercetError("usage", `limits.${name} must be a number of at least ${least}, not ${String(value)}`);
    }
    limits[name as keyof Limits] = value;
  }
  return limits;
}
