// Loaded only for a script that is not JavaScript. Both imports name the CommonJS build, so that they share one parser.
// @ts-expect-error: its types are declared for the package's name alone.
import sucrase from "sucrase/dist/index.js";
// @ts-expect-error: the parser's state has no published types.
import parser from "sucrase/dist/parser/traverser/base.js";

interface State {
  tokens: unknown[];
  restoreFromSnapshot(snapshot: { tokensLength: number }): void;
}

const { transform } = sucrase as typeof import("sucrase");
const options = { transforms: ["typescript" as const], disableESTransforms: true, keepUnusedImports: true };

/** The bundler would read `parser.state` from a copy of the exports, made before the state exists. */
const stateOf = (exports: { state?: State }): State | undefined => exports.state;

/** Tokens that may be read twice. Ordinary code stays far below it. */
const maxBacktracking = 1_000_000;

/**
 * The script without its types, on the same lines. Sucrase backtracks, in time that doubles with each level of some
 * nested arrows, and nothing can interrupt it; so that is counted, and too much is a `RangeError`.
 */
export function stripTypes(source: string): string {
  // There is no state until something has been parsed.
  if (stateOf(parser) === undefined) transform("", options);
  const states = Object.getPrototypeOf(stateOf(parser)) as State;
  const { restoreFromSnapshot } = states;
  let left = maxBacktracking;
  states.restoreFromSnapshot = function (this: State, snapshot) {
    left -= this.tokens.length - snapshot.tokensLength;
    if (left < 0) throw new RangeError("the script nests too deeply");
    restoreFromSnapshot.call(this, snapshot);
  };
  try {
    return transform(source, options).code;
  } finally {
    states.restoreFromSnapshot = restoreFromSnapshot;
  }
}
