import type { CallExpression, MemberExpression, ObjectPattern } from "acorn";
import type { Watch, WatchKind } from "../engine/explain.js";
import { builtinNames } from "../names.js";
import { isOptional } from "./awaits.js";
import type { Draft } from "./draft.js";
import { itemPlaces } from "./flow.js";
import { isProbed } from "./sites.js";
import { type AnyNode, isFunction, keyOf, type Tree } from "./tree.js";

/** Bounds what a very long script pays in compile time, and in objects kept alive. */
const maxWatches = 300;
const maxNameLength = 48;

const receivers = new Set([
  "Identifier",
  "MemberExpression",
  "CallExpression",
  "AwaitExpression",
  "ThisExpression",
  "NewExpression",
  "ArrayExpression",
  "LogicalExpression",
  "ConditionalExpression",
]);

/** Methods of builtins that are too common, and too seldom wrong, to be worth watching. */
const commonStatics = new Set([
  "log",
  "all",
  "allSettled",
  "race",
  "stringify",
  "parse",
  "keys",
  "values",
  "entries",
  "from",
]);

const canKeep = (node: AnyNode): boolean => receivers.has(node.type) && !isOptional(node);

/** Whether something stands in for the node when it is missing, as in `a.b ?? []` or `a.b?.length || 0`. */
function hasFallback(tree: Tree, node: AnyNode): boolean {
  const parent = tree.parent(node);
  if (parent.type === "LogicalExpression") return parent.operator !== "&&" && parent.left === node;
  return (
    (parent.type === "ChainExpression" || (parent.type === "MemberExpression" && parent.optional)) &&
    hasFallback(tree, parent)
  );
}

function kindOf(tree: Tree, member: AnyNode): WatchKind {
  const parent = tree.parent(member);
  if (parent.type === "BinaryExpression" && parent.right.type === "Literal" && parent.right.value !== null) {
    if (parent.operator === "===" || parent.operator === "==") return "compare";
  }
  if (hasFallback(tree, member)) return "fallback";
  if (isProbed(tree, member)) return "probe";
  if (parent.type === "CallExpression" && parent.callee === member) return "call";
  const atTop = tree.parent(parent) === tree.program;
  const printer = parent.type === "CallExpression" ? tree.freePath(parent.callee)?.[0] : undefined;
  const given = (parent.type === "ReturnStatement" || parent.type === "ExpressionStatement") && atTop;
  const used =
    parent.type === "TemplateLiteral" ||
    parent.type === "BinaryExpression" ||
    (parent.type === "AssignmentExpression" && parent.operator === "+=");
  return given || used || printer === "text" || printer === "console" ? "use" : "read";
}

function watchedKey(tree: Tree, member: MemberExpression): string | undefined {
  const { object, property, computed } = member;
  if (!canKeep(object) || tree.isTarget(member)) return undefined;
  const root = tree.freePath(object)?.[0];
  if (root !== undefined && root !== "input" && !isStaticCall(tree, member, root)) return undefined;
  return computed && property.type === "Literal" && typeof property.value === "number"
    ? String(property.value)
    : keyOf(member);
}

/** Such as `Math.sum(...)`. */
function isStaticCall(tree: Tree, member: MemberExpression, root: string): boolean {
  if (!builtinNames.has(root) || member.object.type !== "Identifier" || kindOf(tree, member) !== "call") return false;
  return !commonStatics.has(keyOf(member) ?? "");
}

/** A call of a variable that is not known to hold a function, such as a `text` of the script's own. */
function callsData(tree: Tree, { callee }: CallExpression): boolean {
  const variable = tree.variable(callee);
  return variable?.declaration.type === "VariableDeclarator" && tree.functionNamed(variable) === undefined;
}

function nameOf(tree: Tree, node: AnyNode): string {
  if (node.type === "Identifier" && node.name.length <= maxNameLength) return node.name;
  if (node.type === "AwaitExpression" || node.end - node.start > 4 * maxNameLength) return "the value";
  const text = tree.source.slice(node.start, node.end).replace(/\n\s*/g, "");
  return text.length > maxNameLength ? "the value" : text.toWellFormed();
}

/** The list whose items a parameter or a loop's variable stands for. */
function listOf(tree: Tree, binding: AnyNode): AnyNode | undefined {
  const owner = tree.parent(binding);
  const outer = tree.parent(owner);
  if (binding.type === "VariableDeclarator") {
    return outer.type === "ForOfStatement" && outer.left === owner ? outer.right : undefined;
  }
  if (!isFunction(owner) || outer.type !== "CallExpression" || outer.callee.type !== "MemberExpression")
    return undefined;
  const isItem = itemPlaces.get(keyOf(outer.callee) ?? "")?.some((place) => owner.params[place] === binding);
  return isItem && outer.arguments[0] === owner ? outer.callee.object : undefined;
}

class Watcher {
  readonly watches: Watch[] = [];
  /** For each watch, the code of its receiver, its key and its list. */
  readonly triples: string[] = [];
  /** The name of the variable that keeps each expression's last value. */
  readonly kept = new Map<AnyNode, string>();
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  #keep(node: AnyNode | undefined): string {
    if (node === undefined || !canKeep(node)) return "null";
    let name = this.kept.get(node);
    if (name === undefined) {
      this.kept.set(node, (name = `__t${this.kept.size}`));
      this.#draft.wrap(node, `(${name}=`, ")");
    }
    return name;
  }

  add(receiver: AnyNode | undefined, key: string | null, kind: WatchKind, at: number, list?: AnyNode): void {
    if (this.watches.length === maxWatches) return;
    const { tree } = this.#draft;
    this.triples.push(`${this.#keep(receiver)},${JSON.stringify(key)},${this.#keep(list)}`);
    this.watches.push([receiver ? nameOf(tree, receiver) : "each item", key, kind, tree.lineOf({ start: at })]);
  }

  member(member: MemberExpression): void {
    const { tree } = this.#draft;
    const key = watchedKey(tree, member);
    if (key === undefined) {
      const unkept = !canKeep(member.object) && !member.computed && kindOf(tree, member) === "call";
      if (unkept) this.add(member.object, keyOf(member) ?? null, "blind", member.end - 1);
      return;
    }
    const variable = tree.variable(member.object);
    const list = variable?.reassigned === false ? listOf(tree, variable.declaration) : undefined;
    this.add(member.object, key, kindOf(tree, member), member.end - 1, list);
  }

  pattern(pattern: ObjectPattern): void {
    const { tree } = this.#draft;
    const parent = tree.parent(pattern);
    const declarator = parent.type === "VariableDeclarator" ? parent : undefined;
    const source = declarator?.init ?? undefined;
    const list = listOf(tree, declarator ?? pattern);
    if (source === undefined && list === undefined) return;
    for (const property of pattern.properties) {
      if (property.type !== "Property" || property.computed || property.key.type !== "Identifier") continue;
      const { key, value } = property;
      const reads = value.type === "Identifier" ? tree.declared(value)?.reads : undefined;
      const kinds = value.type === "AssignmentPattern" ? ["fallback"] : (reads ?? []).map((read) => kindOf(tree, read));
      const kind = (["probe", "fallback", "use"] as const).find((each) => kinds.includes(each));
      this.add(source, key.name, kind ?? "read", key.start, list);
    }
  }
}

/**
 * QuickJS says only "not a function" or "cannot read property of undefined". So each field read keeps the object that
 * it last read from, `user.name` becoming `(__t0=user).name`, and a fault can then name what that object really has.
 * Gives the statement that declares those variables, and a description of each watch.
 */
export function addWatches(draft: Draft): { declaration: string; watches: Watch[] } {
  const { tree } = draft;
  const watcher = new Watcher(draft);
  for (const pattern of tree.all("ObjectPattern")) watcher.pattern(pattern);
  for (const member of tree.all("MemberExpression")) watcher.member(member);
  for (const call of tree.all("CallExpression"))
    if (callsData(tree, call)) watcher.add(call.callee, null, "call", call.start);
  for (const list of tree.iterated()) watcher.add(list, null, "loop", tree.parent(list).start);
  for (const { argument, start } of tree.all("ThrowStatement")) {
    // Only an Error knows its line.
    if (argument.type !== "NewExpression") draft.wrap(argument, ` __tercet.throwing(${tree.lineOf({ start })},(`, "))");
  }
  const { watches, triples, kept } = watcher;
  // As in `Object.prototype.toString.call(value)`.
  const wantsTags = tree
    .all("MemberExpression")
    .some((member) => keyOf(member) === "toString" && kindOf(tree, member) !== "call");
  const tags = wantsTags ? "__tercet.allowTags();" : "";
  if (kept.size === 0) return { declaration: tags, watches };
  return { declaration: `${tags}var  ${[...kept.values()].join()};__tercet.watch(()=>[${triples.join()}]);`, watches };
}
