import type { Tool } from "../tool.js";
import type { Literal, MapLiteral } from "../abi/prepared.js";
import { setField, type ValueMap } from "../value.js";
import { inputOf, pathOf } from "./input.js";
import { judge } from "./judge.js";
import { anything } from "./node.js";
import { type Problem, sentences, startsWith } from "./problem.js";
import { computed, type Fields, reshape, type Review } from "./reshape.js";
import type { Validate } from "./standard.js";

/**
 * The problems that are certain from a call's literal arguments, in the words of `checkArguments`. It reports nothing
 * that `checkArguments` would accept or repair for some value of the computed parts.
 */
export function checkLiteral(tool: Tool, args: MapLiteral, mayRepair: (name: string) => boolean): string[] {
  const { root, outline, standard } = inputOf(tool.inputSchema);
  if (root === anything) return [];
  const openMaps = new Set<unknown>();
  let given = valueOf(args, openMaps);
  if (tool.normalize) {
    if (!isComplete(args)) return [];
    try {
      given = tool.normalize(given as ValueMap);
    } catch {
      return [];
    }
  }
  const review: Review = { allows: mayRepair, repairs: [], problems: [], openMaps };
  const shaped = reshape(outline, given, review);
  const judged: Review = { ...review, problems: [] };
  judge(root, shaped, judged);
  const doubtful = standard && judged.problems.length > 0;
  return sentences([
    ...review.problems,
    ...(doubtful ? confirmed(standard, shaped, judged.problems) : judged.problems),
  ]);
}

function valueOf(literal: Literal, openMaps: Set<unknown>): unknown {
  if (literal.kind === "value") return literal.value;
  if (literal.kind === "list") return literal.items.map((item) => valueOf(item, openMaps));
  if (literal.kind !== "map") return computed;
  const map: Fields = {};
  // A spread or a computed key may also replace the fields that are written out.
  for (const [key, field] of Object.entries(literal.fields)) {
    setField(map, key, literal.open ? computed : valueOf(field, openMaps));
  }
  if (literal.open) openMaps.add(map);
  return map;
}

function isComplete(literal: Literal): boolean {
  if (literal.kind === "list") return literal.items.every(isComplete);
  if (literal.kind === "map") return !literal.open && Object.values(literal.fields).every(isComplete);
  return literal.kind === "value";
}

/** A Standard Schema may take more than its JSON Schema says, as when it coerces, so it must agree. */
function confirmed(standard: Validate, args: unknown, problems: readonly Problem[]): Problem[] {
  const result = standard(args);
  const issues = result instanceof Promise ? [] : (result.issues ?? []);
  const paths = issues.filter((issue) => !("threw" in issue)).map(pathOf);
  return problems.filter((problem) => paths.some((path) => startsWith(problem.path, path)));
}
