import type { Literal, Site } from "@tercet/core/runtime";
import type { CallExpression, Identifier, ObjectExpression } from "acorn";
import { builtinNames, hostDataNames } from "../names.js";
import { type AnyNode, keyOf, propertyName, type Tree } from "./tree.js";

const unknown: Literal = { kind: "unknown" };
const maxLiteralDepth = 32;

/** Names that reach every global, so that the script's text no longer says what it uses. */
const reflective = new Set(["globalThis", "eval", "Function"]);

const isUndefined = (node: AnyNode): boolean => node.type === "Identifier" && node.name === "undefined";

function mapLiteral({ properties }: ObjectExpression, depth: number): Literal {
  const fields: Record<string, Literal> = Object.create(null);
  let open = false;
  for (const property of properties) {
    const name = propertyName(property);
    if (name === "toJSON" || name === "__proto__") return unknown;
    if (name === undefined || property.type !== "Property") {
      open = true;
      // It may replace any field that came before it.
      for (const earlier in fields) fields[earlier] = unknown;
    } else if (isUndefined(property.value)) delete fields[name];
    else fields[name] = literal(property.value, depth + 1);
  }
  return { kind: "map", fields, open };
}

function literal(node: AnyNode | null, depth = 0): Literal {
  if (node === null || depth > maxLiteralDepth) return unknown;
  switch (node.type) {
    case "Literal":
      if (node.regex !== undefined || node.bigint !== undefined) return unknown;
      return { kind: "value", value: node.value as string | number | boolean | null };
    case "TemplateLiteral":
      return node.expressions.length === 0 ? { kind: "value", value: node.quasis[0]!.value.cooked ?? "" } : unknown;
    case "UnaryExpression": {
      const { operator, argument } = node;
      const negative = operator === "-" && argument.type === "Literal" && typeof argument.value === "number";
      return negative ? { kind: "value", value: -Number(argument.value) } : unknown;
    }
    case "ArrayExpression":
      if (node.elements.some((item) => item?.type === "SpreadElement")) return unknown;
      return { kind: "list", items: node.elements.map((item) => literal(item, depth + 1)) };
    case "ObjectExpression":
      return mapLiteral(node, depth);
    default:
      return unknown;
  }
}

function argumentsOf({ arguments: args }: CallExpression): Literal[] | null {
  if (args.some((arg) => arg.type === "SpreadElement")) return null;
  return args.slice(0, args.findLastIndex((arg) => !isUndefined(arg)) + 1).map((arg) => literal(arg));
}

/** Whether the script only asks if the node is there. */
export function isProbed(tree: Tree, node: AnyNode): boolean {
  const parent = tree.parent(node);
  switch (parent.type) {
    case "ChainExpression":
      return isProbed(tree, parent);
    case "UnaryExpression":
      return parent.operator === "!" || parent.operator === "typeof";
    case "LogicalExpression":
      return true;
    case "BinaryExpression":
      return ["==", "!=", "===", "!=="].includes(parent.operator);
    case "MemberExpression":
    case "CallExpression":
      return parent.optional;
    default:
      return "test" in parent && parent.test === node;
  }
}

function hasCatch(tree: Tree, call: AnyNode): boolean {
  const member = tree.parent(call);
  const next = tree.parent(member);
  if (member.type !== "MemberExpression" || next.type !== "CallExpression" || next.callee !== member) return false;
  return keyOf(member) === "catch" || (keyOf(member) === "then" && (next.arguments.length > 1 || hasCatch(tree, next)));
}

/** The innermost `try`, `Promise.allSettled` or `Promise.any` that would take the node's failure. */
export function guardOf(tree: Tree, node: AnyNode): AnyNode | undefined {
  for (; node !== tree.program; node = tree.parent(node)) {
    const parent = tree.parent(node);
    if (parent.type === "TryStatement" && parent.block === node && parent.handler) return parent;
    const path = parent.type === "CallExpression" ? tree.freePath(parent.callee) : undefined;
    if (path?.[0] === "Promise" && (path[1] === "allSettled" || path[1] === "any")) return parent;
  }
  return undefined;
}

/** The name with all the literal fields that follow it. */
function wholePath(tree: Tree, name: Identifier): { path: string[]; node: AnyNode } {
  const path = tree.freePath(name)!;
  for (let node: AnyNode = name; ; node = tree.parent(node)) {
    const parent = tree.parent(node);
    const key = parent.type === "MemberExpression" && parent.object === node ? keyOf(parent) : undefined;
    if (key === undefined) return { path, node };
    path.push(key);
  }
}

export function sitesOf(tree: Tree): Site[] {
  const uses = [
    ...tree.free.filter(({ name }) => !builtinNames.has(name) && !hostDataNames.has(name)),
    ...tree.aliases.flatMap(({ reads }) => reads),
  ]
    .sort((a, b) => a.start - b.start)
    .map((name) => wholePath(tree, name));
  // A path that the script tests for, or sets itself, is not known to be a tool.
  const doubted = uses.filter(({ node }) => isProbed(tree, node) || tree.isTarget(node));
  const doubtedPaths = new Set(doubted.map(({ path }) => path.join(".")));
  const usedGuards = new Set<AnyNode>();
  const sites: Site[] = [];
  for (const { path, node } of uses) {
    const parent = tree.parent(node);
    const call = parent.type === "CallExpression" && parent.callee === node ? parent : undefined;
    if (call === undefined && path.length === 1) continue;
    // Naming a path asks nothing of it. The uses of the alias are the sites.
    if (parent.type === "VariableDeclarator" && parent.id.type === "Identifier" && tree.declared(parent.id)?.alias)
      continue;
    const guard = guardOf(tree, node);
    const first = guard !== undefined && !usedGuards.has(guard);
    if (guard?.type === "TryStatement" && call !== undefined) usedGuards.add(guard);
    const guarded = first || doubtedPaths.has(path.join(".")) || (call !== undefined && hasCatch(tree, call));
    sites.push({ path, args: call ? argumentsOf(call) : null, named: null, line: tree.lineOf(node), guarded });
  }
  return sites;
}

export function namesOf(tree: Tree): string[] {
  return [...new Set(tree.free.map(({ name }) => name))].filter((name) => !builtinNames.has(name));
}

/** Whether the script might reach a global that it does not name. */
export function isReflective(tree: Tree): boolean {
  const viaThis = tree.all("ThisExpression").length > 0;
  return viaThis || tree.free.some(({ name }) => reflective.has(name));
}

export function loadsOf(tree: Tree): string[] | null {
  const keys = new Set<string>();
  for (const use of tree.free) {
    if (reflective.has(use.name)) return null;
    if (use.name !== "load") continue;
    const call = tree.parent(use);
    const key = call.type === "CallExpression" && call.callee === use ? literal(call.arguments[0] ?? null) : unknown;
    if (key.kind !== "value" || typeof key.value !== "string") return null;
    keys.add(key.value);
  }
  return [...keys];
}
