import type { Fact } from "@tercet/core/runtime";
import { builtinNames, hintForName, hostDataNames } from "../names.js";
import { isProbed, isReflective } from "./sites.js";
import { type AnyNode, isFunction, type Tree } from "./tree.js";

export const templateHint =
  "Inside backticks, ${ starts JavaScript and a backtick ends the text. Put a backslash before each one that is meant as text.";

const branches =
  /^(If|For|ForIn|ForOf|While|DoWhile|Switch|Try|Labeled)Statement$|^(Logical|Conditional|Chain)Expression$|^Class|Pattern$/;

/** The free names that the script cannot get past, so that it fails before its first call and not after. */
export function unboundNames(tree: Tree): Fact[] {
  if (isReflective(tree)) return [];
  const uses = tree.free.filter(({ name }) => !builtinNames.has(name) && !hostDataNames.has(name));
  const settled = new Set(uses.filter((use) => isProbed(tree, use)).map(({ name }) => name));
  const exits: AnyNode[] = [...tree.returnsOf(tree.program), ...tree.free.filter(({ name }) => name === "exit")];
  const end = exits.reduce((first, exit) => Math.min(first, exit.end), Infinity);
  return uses.flatMap((use): Fact[] => {
    if (settled.has(use.name) || use.start > end) return [];
    if (tree.ancestors(use).some((node) => isFunction(node) || branches.test(node.type))) return [];
    settled.add(use.name);
    const isShell = tree.parent(use).type === "TemplateLiteral" && use.name === use.name.toUpperCase();
    const hint = isShell ? templateHint : (hintForName(use.name) ?? null);
    return [["name", use.name, tree.lineOf(use), `ReferenceError: ${use.name} is not defined`, hint]];
  });
}
