import type { JsonSchema } from "../tool.js";
import { TercetError } from "../fault.js";
import { judge } from "./judge.js";
import { reachable, readSchema } from "./node.js";
import { sentences } from "./problem.js";
import type { Review } from "./reshape.js";
import { Validator } from "./validator.js";

export async function problemFinder(schema: JsonSchema): Promise<(value: unknown) => string[]> {
  const root = readSchema(schema);
  for (const { rules } of reachable(root)) {
    if (rules.problem) throw new TercetError("invalid_arguments", `the schema is broken: ${rules.problem}`);
  }
  const validator = await Validator.of(root);
  if (validator.shortfall) throw new TercetError("usage", `in the schema, ${validator.shortfall}`);
  return (value) => {
    const accepted = validator.accepts(value);
    const [skipped] = validator.skipped;
    if (skipped) return [`value cannot be checked: ${skipped}`];
    if (accepted) return [];
    const review: Review = { allows: () => false, repairs: [], problems: [] };
    judge(root, value, review, validator.matches);
    if (review.problems.length === 0 && accepted === false) review.problems.push(validator.problem(value));
    return sentences(review.problems.map((problem) => ({ ...problem, path: ["value", ...problem.path] })));
  };
}
