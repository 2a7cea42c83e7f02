import type { CallExpression } from "acorn";
import { isHostPath } from "../names.js";
import type { Draft } from "./draft.js";
import { type AnyNode, isFunction, keyOf, type Tree } from "./tree.js";

const promiseMethods = new Set(["then", "catch", "finally", "constructor"]);
const combinators = new Set(["all", "allSettled", "race", "any"]);
const identityTests = new Set(["==", "!=", "===", "!==", "instanceof"]);

/** Builtins that can only want data. */
const consumers = new Set([
  "text",
  "image",
  "audio",
  "store",
  "console",
  "JSON",
  "Math",
  "String",
  "Number",
  "parseInt",
  "parseFloat",
]);
const objectReaders = new Set(["keys", "values", "entries"]);

/** Methods that would ignore the promise of an async callback, or take it for true. */
const blindMethods = new Set(["forEach", "filter", "find", "findIndex", "some", "every"]);

function isAsync(tree: Tree, node: AnyNode | undefined): boolean {
  const body = isFunction(node) ? node : node && tree.functionNamed(tree.variable(node));
  return body !== undefined && body.async && !body.generator;
}

function givesPromise(tree: Tree, { callee }: CallExpression): boolean {
  const path = tree.freePath(callee);
  return isHostPath(path) || (path?.[0] === "Promise" && combinators.has(path[1] ?? "")) || isAsync(tree, callee);
}

/** Whether the place of `node` needs data, needs a promise, or could take either. */
function needOf(tree: Tree, node: AnyNode, nested = false): "data" | "promise" | undefined {
  const parent = tree.parent(node);
  switch (parent.type) {
    case "Property":
    case "ObjectExpression":
    case "ArrayExpression":
      return needOf(tree, parent, true);
    case "CallExpression": {
      const path = tree.freePath(parent.callee) ?? [];
      if (path[0] === "Promise") return "promise";
      const readsKeys = !nested && path[0] === "Object" && objectReaders.has(path[1] ?? "");
      return parent.callee !== node && (readsKeys || consumers.has(path[0] ?? "") || isHostPath(path))
        ? "data"
        : undefined;
    }
  }
  if (nested) return undefined;
  switch (parent.type) {
    case "AwaitExpression":
      return "promise";
    case "MemberExpression":
      return promiseMethods.has(keyOf(parent) ?? "") || (parent.object === node && tree.isTarget(parent))
        ? "promise"
        : "data";
    case "TemplateLiteral":
      return tree.parent(parent).type === "TaggedTemplateExpression" ? undefined : "data";
    case "BinaryExpression":
      return identityTests.has(parent.operator) && parent.right.type !== "Literal" ? undefined : "data";
    case "UnaryExpression":
      return parent.operator === "void" || parent.operator === "typeof" ? undefined : "data";
    case "AssignmentExpression":
      return parent.operator === "+=" || parent.left.type.endsWith("Pattern") ? "data" : undefined;
    case "VariableDeclarator":
      return parent.id.type === "Identifier" ? undefined : "data";
    case "SpreadElement":
    case "ForInStatement":
      return "data";
    case "ForOfStatement":
      return parent.await && node.type !== "CallExpression" ? "promise" : "data";
    default:
      return "test" in parent && parent.test === node ? "data" : undefined;
  }
}

/** What is needed of a value: at once, or wherever the variable that holds it is read. */
function needsOf(tree: Tree, node: AnyNode): ReturnType<typeof needOf>[] {
  const parent = tree.parent(node);
  if (parent.type !== "VariableDeclarator" || parent.id.type !== "Identifier") return [needOf(tree, node)];
  const variable = tree.declared(parent.id);
  return variable?.reassigned === false ? variable.reads.map((read) => needOf(tree, read)) : [];
}

/** Whether the node is inside an optional chain, where parentheses would change what is skipped. */
export function isOptional(node: AnyNode): boolean {
  while (node.type === "MemberExpression" || node.type === "CallExpression") {
    if (node.optional) return true;
    node = node.type === "MemberExpression" ? node.object : node.callee;
  }
  return false;
}

function repairCallback(draft: Draft, call: CallExpression): void {
  const { tree } = draft;
  const { callee } = call;
  if (callee.type !== "MemberExpression" || callee.computed || callee.object.type === "Super") return;
  const method = keyOf(callee) ?? "";
  if (!blindMethods.has(method) || !isAsync(tree, call.arguments[0])) return;
  const endsChain = !isOptional(call) || tree.parent(call).type === "ChainExpression";
  if (tree.canAwait(call) && endsChain && draft.repair("async_callback", call)) {
    const reopensChain = isOptional(callee.object) && !callee.optional;
    draft.wrap(callee.object, "(__tercet.over((", reopensChain ? ")))?" : ")))");
    draft.wrap(call, "(await ", ")");
  } else if (method !== "forEach") {
    const message = `${method} does not wait for an async callback, and takes every promise for true`;
    const hint = `First await Promise.all(items.map(...)), then use ${method} on the results.`;
    draft.warnings.push({ code: "missing_await", message, line: tree.lineOf(call), hint });
  }
}

/** `await items.map(async ...)`, which waits for nothing, unless the script goes on to use the promises as such. */
function repairAwaitedMap(draft: Draft, call: CallExpression): void {
  const { tree } = draft;
  const awaited = tree.parent(call);
  if (awaited.type !== "AwaitExpression" || call.callee.type !== "MemberExpression") return;
  const callback = call.arguments[0];
  const body = isFunction(callback) ? callback.body : undefined;
  const promises = isAsync(tree, callback) || (body?.type === "CallExpression" && givesPromise(tree, body));
  if (keyOf(call.callee) !== "map" || !promises || needsOf(tree, awaited).includes("promise")) return;
  if (draft.repair("async_callback", call)) draft.wrap(call, " __tercet.all(", ")");
}

/** Makes a callback that awaits async, and waits for it, where a list's method is known to be what calls it. */
function repairSyncCallbacks(draft: Draft): void {
  const { tree } = draft;
  const loops = tree.all("ForOfStatement").filter((loop) => loop.await);
  for (const node of [...tree.all("AwaitExpression"), ...loops]) {
    if (tree.canAwait(node)) continue;
    const callback = tree.ancestors(node).find(isFunction);
    const call = callback && tree.parent(callback);
    const method = call?.type === "CallExpression" && call.callee.type === "MemberExpression" ? keyOf(call.callee) : "";
    const isKnown = (method === "map" || blindMethods.has(method ?? "")) && tree.canAwait(call!) && !isOptional(call!);
    if (!isKnown || !draft.repair("async_callback", node)) {
      const hint = "Put async before the function that holds this await.";
      draft.faults.push({
        code: "syntax",
        message: "await is only valid in an async function",
        line: tree.lineOf(node),
        hint,
      });
      return;
    }
    callback!.async = true;
    draft.wrap(callback!, "async ", "");
    const isAwaited = tree.parent(call!).type === "AwaitExpression" || needsOf(tree, call!).includes("promise");
    if (method === "map" && !isAwaited) draft.wrap(call!, "(await __tercet.all(", "))");
  }
}

/** Puts in each `await` whose absence has one meaning. The prelude catches the others as the script runs. */
export function repairAwaits(draft: Draft): void {
  const { tree } = draft;
  repairSyncCallbacks(draft);
  for (const call of tree.all("CallExpression")) {
    if (!givesPromise(tree, call)) continue;
    const needs = needsOf(tree, call);
    if (!needs.includes("data") || needs.includes("promise") || !tree.canAwait(call) || isOptional(call)) continue;
    if (draft.repair("missing_await", call)) draft.wrap(call, "(await ", ")");
  }
}

/** Waits for the async callbacks of a list's methods. It wraps the list, so it follows all that may change the list. */
export function repairCallbacks(draft: Draft): void {
  for (const call of draft.tree.all("CallExpression")) {
    if (givesPromise(draft.tree, call)) continue;
    repairCallback(draft, call);
    repairAwaitedMap(draft, call);
  }
}
