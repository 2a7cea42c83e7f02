import { TercetError } from "../fault.js";
import { lazyModule } from "../timing.js";
import type { JsonSchema } from "../tool.js";
import { type Awaitable, andThen } from "../value.js";
import { judge } from "./judge.js";
import { type Node, reachable, readSchema } from "./node.js";
import { fitsPlain, isPlain } from "./plain.js";
import { sentences } from "./problem.js";
import type { Review } from "./reshape.js";
import type { Validator } from "./validator.js";

const validatorModule = lazyModule(() => import("./validator.js"));
let loaded: typeof Validator | undefined;

/** Null if the schema is plain. A promise only while a library is still to be loaded. */
export function validatorFor(root: Node): Awaitable<Validator | null> {
  if (isPlain(root)) return null;
  return andThen(loaded ?? validatorModule().then((module) => (loaded = module.Validator)), (it) => it.of(root));
}

/**
 * Compiles a JSON Schema, which may be a script's own, to a function that lists what is wrong with a value. It repairs
 * nothing, and allows whatever keys the schema allows. A value that cannot be checked in full counts as wrong. Throws
 * `invalid_arguments` if the schema is broken.
 */
export async function valueChecker(schema: JsonSchema): Promise<(value: unknown) => string[]> {
  const root = readSchema(schema);
  for (const { rules } of reachable(root)) {
    if (rules.problem) throw new TercetError("invalid_arguments", `the schema is broken: ${rules.problem}`);
  }
  const validator = await validatorFor(root);
  return (value) => {
    if (validator ? validator.accepts(value) !== false : fitsPlain(root, value))
      return Array.from(validator?.skipped ?? [], (reason) => `value cannot be checked: ${reason}`);
    const review: Review = { allows: () => false, repairs: [], problems: [] };
    judge(root, value, review, validator?.matches);
    if (validator && review.problems.length === 0) review.problems.push(validator.problem(value));
    return sentences(review.problems.map((problem) => ({ ...problem, path: ["value", ...problem.path] })));
  };
}
