import { isHostPath } from "../names.js";
import type { Draft } from "./draft.js";

const containers = new Set(["Property", "ObjectExpression", "ArrayExpression", "UnaryExpression"]);

/** A long integer that is written into a call goes as a BigInt. Anywhere else a number cannot hold it. */
export function checkLongIntegers(draft: Draft): void {
  const { tree } = draft;
  for (const literal of tree.longIntegers) {
    const digits = literal.raw!.replaceAll("_", "");
    const user = tree.ancestors(literal).find(({ type }) => !containers.has(type));
    const isArgument = user?.type === "CallExpression" && isHostPath(tree.freePath(user.callee));
    if (isArgument && BigInt(digits) < 2n ** 64n && draft.repair("long_integer", literal)) draft.wrap(literal, "", "n");
    else if (BigInt(digits) !== BigInt(Math.min(literal.value as number, Number.MAX_VALUE))) {
      const message = `${digits.slice(0, 40)} is too long for a number, and is rounded`;
      const hint = "Put n after its digits, or write it as a string.";
      draft.warnings.push({ code: "rounded_number", message, line: tree.lineOf(literal), hint });
    }
  }
}
