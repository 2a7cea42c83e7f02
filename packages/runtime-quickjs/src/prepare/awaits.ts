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

const methodOf = ({ callee }: CallExpression): string => (callee.type === "MemberExpression" && keyOf(callee)) || "";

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

/** The call of a list's method whose callback holds `node`, if that callback could be made async. */
function listCallAround(tree: Tree, node: AnyNode): CallExpression | undefined {
  const callback = tree.ancestors(node).find(isFunction);
  const call = callback && tree.parent(callback);
  if (call?.type !== "CallExpression" || call.arguments[0] !== callback || callback!.async) return undefined;
  const method = methodOf(call);
  const isKnown = (method === "map" || method === "reduce" || blindMethods.has(method)) && !isOptional(call);
  return isKnown && (tree.canAwait(call) || listCallAround(tree, call)) ? call : undefined;
}

/** Makes the callback of `call` async, and waits for it. `repairCallbacks` waits for the methods that are blind to that. */
function makeAsync(draft: Draft, call: CallExpression): void {
  const { tree } = draft;
  const callback = call.arguments[0] as AnyNode & { async: boolean };
  if (!tree.canAwait(call)) makeAsync(draft, listCallAround(tree, call)!);
  callback.async = true;
  draft.wrap(callback, "async ", "");
  if (methodOf(call) === "reduce") {
    draft.wrap(callback, "(f=>async(sum,...rest)=>f(await sum,...rest))(", ")");
    draft.wrap(call, "(await ", ")");
  }
  const isAwaited = tree.parent(call).type === "AwaitExpression" || needsOf(tree, call).includes("promise");
  if (methodOf(call) === "map" && !isAwaited) draft.wrap(call, "(await __tercet.all(", "))");
}

function repairSyncCallbacks(draft: Draft): void {
  const { tree } = draft;
  const loops = tree.all("ForOfStatement").filter((loop) => loop.await);
  for (const node of [...tree.all("AwaitExpression"), ...loops]) {
    if (tree.canAwait(node)) continue;
    const call = listCallAround(tree, node);
    if (!call || !draft.repair("async_callback", node)) {
      const [message, hint] = [
        "await is only valid in an async function",
        "Put async before the function that holds this await.",
      ];
      draft.faults.push({ code: "syntax", message, line: tree.lineOf(node), hint });
      return;
    }
    makeAsync(draft, call);
  }
}

/** Whether the script could wait for a promise that it has put in an object or a list. */
function handlesPromises(tree: Tree): boolean {
  return (
    tree.free.some(({ name }) => name === "Promise") ||
    tree
      .all("AwaitExpression")
      .some(({ argument }) => argument.type !== "CallExpression" || !givesPromise(tree, argument)) ||
    tree.all("ForOfStatement").some((loop) => loop.await) ||
    tree.all("CallExpression").some((call) => promiseMethods.has(methodOf(call)) || methodOf(call) === "fromAsync")
  );
}

/** Whether a call's value goes into an object or a list that the script goes on to read. */
function isKept(tree: Tree, call: CallExpression): boolean {
  let parent = tree.parent(call);
  if (parent.type === "CallExpression") return methodOf(parent) === "push";
  const isField = parent.type === "Property";
  while (/^(?:Property|ObjectExpression|ArrayExpression)$/.test(parent.type)) parent = tree.parent(parent);
  if (parent.type !== "ReturnStatement" && !isFunction(parent)) return isField;
  const list = listCallAround(tree, call);
  return list !== undefined && methodOf(list) === "map" && needsOf(tree, list).includes("data");
}

/** Puts in each `await` whose absence has one meaning. The prelude catches the others as the script runs. */
export function repairAwaits(draft: Draft): void {
  const { tree } = draft;
  repairSyncCallbacks(draft);
  let keepsPromises: boolean | undefined;
  const lacksAwait = (call: CallExpression): boolean => {
    if (!givesPromise(tree, call) || isOptional(call)) return false;
    const needs = needsOf(tree, call);
    if (needs.includes("promise")) return false;
    return needs.includes("data") || (isKept(tree, call) && !(keepsPromises ??= handlesPromises(tree)));
  };
  for (const call of tree.all("CallExpression").filter(lacksAwait)) {
    const list = tree.canAwait(call) ? undefined : listCallAround(tree, call);
    if (!(list || tree.canAwait(call)) || !draft.repair("missing_await", call)) continue;
    draft.wrap(call, "(await ", ")");
    if (list) makeAsync(draft, list);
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
