import { Kind, kindOf } from "./kinds.js";

/**
 * The validation library lets a long integer or NaN pass unseen, and takes a blob for a map. So it gets a copy in which
 * each is a string that no script can guess. `originals` leads back from those, and from the copied lists and maps.
 * A value that is all JSON is returned as it is.
 */
export function withStandIns(value: unknown, originals: Map<unknown, unknown>): unknown {
  const kind = kindOf(value);
  let standIn = value;
  if (kind & (Kind.binary | Kind.other) || typeof value === "bigint") {
    if (value !== undefined) standIn = crypto.randomUUID();
  } else if (kind & (Kind.list | Kind.map)) {
    const parts = value as Record<string | number, unknown>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(parts)) {
      const part = withStandIns(parts[key], originals);
      if (part === parts[key]) continue;
      if (standIn === value) standIn = Array.isArray(value) ? [...value] : { ...parts };
      (standIn as typeof parts)[key] = part;
    }
  }
  if (standIn !== value) originals.set(standIn, value);
  return standIn;
}
