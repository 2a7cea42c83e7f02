import { isHostPath } from "../names.js";
import type { Draft } from "./draft.js";
import type { AnyNode } from "./tree.js";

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

/** `const total = store("total", 0)`, which overwrites what it was meant to read. */
export function checkStoreAsLoad({ tree, warnings }: Draft): void {
  for (const name of tree.free) {
    const call = tree.parent(name);
    if (name.name !== "store" || call.type !== "CallExpression" || call.callee !== name) continue;
    const user: AnyNode | undefined = tree.ancestors(call).find(({ type }) => type !== "AwaitExpression");
    if (!user || !/^(VariableDeclarator|(Assignment|Binary|Member)Expression|TemplateLiteral)$/.test(user.type))
      continue;
    const message = "store writes a value and gives nothing back";
    warnings.push({
      code: "store_as_load",
      message,
      line: tree.lineOf(call),
      hint: "To read a value, call load with its key.",
    });
  }
}
