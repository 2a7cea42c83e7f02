import { toJson } from "@tercet/core";
import { printedBy } from "./job.js";
import type { Candidate } from "./rehearsals.js";

/** Candidates agree if they give the same value and plan the same writes, in any order. */
function ballotOf({ turn: { result }, parts }: Candidate): string {
  const writes = result.calls
    .filter(({ planned }) => planned)
    .map(({ tool, args }) => toJson([tool, Object.entries(args).sort(([a], [b]) => a.localeCompare(b))]));
  // What a script says after making the changes that it was asked for is only wording.
  const isWording = writes.length > 0 && parts.intent === "change";
  const value = result.status === "done" && !isWording ? (result.value ?? printedBy(result)) : null;
  return toJson([value, writes.sort(), result.stored ?? []]);
}

/** The earliest of the candidates that most others agree with. */
export function elect(candidates: readonly Candidate[]): { winner: Candidate | undefined; votes: number } {
  const ballots = candidates.map(ballotOf);
  const counts = ballots.map((ballot) => ballots.filter((other) => other === ballot).length);
  const votes = Math.max(0, ...counts);
  return { winner: candidates[counts.indexOf(votes)], votes };
}
