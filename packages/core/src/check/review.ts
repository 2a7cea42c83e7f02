import type { Entry } from "../catalog/catalog.js";
import type { Fault } from "../fault.js";
import { isMap, type ValueMap } from "../value.js";
import type { Suspicion } from "./flow.js";
import { type Listing, notePage, unreadPage } from "./pages.js";

/** What the check leaves for the run's real results to settle. */
export type Expectations = {
  suspicions: readonly Suspicion[];
  /** Whether the script shows that it knows the result to be one page of several. */
  knowsOfPages(listing: Listing): boolean;
};

function holds(value: unknown, [step, ...rest]: readonly (string | 0)[]): boolean {
  if (step === undefined) return true;
  if (step === 0) return Array.isArray(value) && value.some((item) => holds(item, rest));
  return isMap(value) && Object.hasOwn(value, step) && holds(value[step], rest);
}

/** Watches a run's results, for the warnings that neither the script's text nor one call can give alone. */
export class Review {
  #expected: Expectations = { suspicions: [], knowsOfPages: () => true };
  readonly #listings = new Map<string, Listing>();

  expect({ suspicions, knowsOfPages }: Expectations): void {
    this.#expected = { suspicions, knowsOfPages };
  }

  saw(entry: Entry, { args, line }: { args: ValueMap; line?: number }, result: unknown): void {
    const expected = this.#expected;
    if (expected.suspicions.length > 0) {
      expected.suspicions = expected.suspicions.filter(
        ({ fields }) => !fields?.some((field) => field.entry === entry && holds(result, field.path)),
      );
    }
    if (isMap(result)) notePage(this.#listings, entry, args, result, line);
  }

  /** Leaves out what `given`, the run's warnings so far, already say of a line. */
  warnings(hasEnded: boolean, given: readonly Fault[]): Fault[] {
    const { suspicions, knowsOfPages } = this.#expected;
    const unread = hasEnded ? [...this.#listings.values()].filter((listing) => !knowsOfPages(listing)) : [];
    return [
      ...suspicions.map(({ warning }) => warning),
      ...unread.flatMap((listing) => unreadPage(listing) ?? []),
    ].filter(({ code, line }) => !given.some((other) => other.code === code && other.line === line));
  }
}
