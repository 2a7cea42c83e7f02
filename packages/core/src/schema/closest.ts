import { distance } from "fastest-levenshtein";

const longestName = 200;

/** What `userId`, `user_id` and `User-ID` have in common. */
export function foldCase(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[-. ]/g, "_").toLowerCase();
}

/** Whether one name is the other, or ends in it, as `id` and `penId` do. */
export function namesAgree(a: string, b: string): boolean {
  const [left, right] = [`_${snakeCase(a)}`, `_${snakeCase(b)}`];
  return left.endsWith(right) || right.endsWith(left);
}

const lettersOf = (name: string): string => [...name].sort().join("");

/** The known name that `name` most likely misspells, whatever its case style. Of equally near ones, the first. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > longestName) return undefined;
  const wanted = foldCase(name);
  const allowed = wanted.length < 3 ? 0 : wanted.length < 6 ? 1 : wanted.length < 12 ? 2 : 3;
  let best: string | undefined;
  let least = allowed + 1;
  for (const candidate of known) {
    if (candidate === name) return candidate;
    const folded = foldCase(candidate);
    if (Math.abs(folded.length - wanted.length) >= least) continue;
    let edits = distance(wanted, folded);
    // Two swapped letters are one slip.
    if (edits === 2 && lettersOf(wanted) === lettersOf(folded)) edits = 1;
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
