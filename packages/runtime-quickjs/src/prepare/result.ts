import type { ExpressionStatement, Function as FunctionNode, Identifier } from "acorn";
import { builtinNames, usualRoots } from "../names.js";
import type { Draft } from "./draft.js";
import { type AnyNode, isFunction, keyOf, type Tree } from "./tree.js";

const showing = new Set(["text", "image", "audio", "console"]);
/** Calls that are made for their effect, and whose value no script means as its result. */
const effects = new Set([...showing, "store", "exit", "setTimeout", "clearTimeout"]);
const effectMethods = new Set(["forEach", "push"]);

const functionTypes = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"] as const;
const defaultExport = "__tercetDefault";

/** What a wrapper's parameters most likely stand for: the globals of those names, and otherwise the input. */
function argumentsFor({ params }: FunctionNode): string {
  const isGlobal = (name: string): boolean => usualRoots.has(name) || builtinNames.has(name);
  const values = params.map((param, index) => {
    const target = param.type === "AssignmentPattern" ? param.left : param;
    if (target.type === "Identifier" && isGlobal(target.name)) return `globalThis.${target.name}`;
    if (target.type === "ObjectPattern") return "{__proto__:globalThis,...globalThis.input}";
    return index === 0 ? "globalThis.input??void 0" : "void 0";
  });
  return values.join();
}

function isForEffect(tree: Tree, expression: AnyNode): boolean {
  if (expression.type === "AssignmentExpression") return isFunction(expression.right);
  if (expression.type !== "CallExpression") return false;
  const { callee } = expression;
  if (callee.type === "MemberExpression" && effectMethods.has(keyOf(callee) ?? "") && !tree.freePath(callee))
    return true;
  return effects.has(tree.freePath(callee)?.[0] ?? "");
}

/** `main()`, `await main()` or `(async () => {...})()`. */
function callsWrapper(tree: Tree, expression: AnyNode): boolean {
  const call = expression.type === "AwaitExpression" ? expression.argument : expression;
  if (call.type !== "CallExpression") return false;
  const { callee } = call;
  return (
    isFunction(callee) ||
    (callee.type === "Identifier" && callee.name === "main" && tree.variable(callee) !== undefined)
  );
}

/** The expression statements that can be the last thing that `statement` does. */
function endings(statement: AnyNode | null | undefined): ExpressionStatement[] {
  switch (statement?.type) {
    case "ExpressionStatement":
      return [statement];
    case "Program":
    case "BlockStatement":
      return endings(
        statement.body.findLast(({ type }) => type !== "EmptyStatement" && type !== "FunctionDeclaration"),
      );
    case "IfStatement":
      return [...endings(statement.consequent), ...endings(statement.alternate)];
    case "TryStatement":
      return [...endings(statement.block), ...endings(statement.handler?.body)];
    default:
      return [];
  }
}

function warnNeverCalled(draft: Draft, node: AnyNode): void {
  const message = "the script defines a function and never calls it, so nothing ran";
  const hint = "Write the steps at the top level, or end with return await main().";
  draft.warnings.push({ code: "never_called", message, line: draft.tree.lineOf(node), hint });
}

function returnEnding(draft: Draft, statement: ExpressionStatement): void {
  const { tree } = draft;
  const { expression } = statement;
  const wrapper = isFunction(expression) ? expression : tree.functionNamed(tree.variable(expression));
  if (wrapper !== undefined) {
    const called = draft.repair("wrapper", statement);
    draft.wrap(expression, "(", called ? `)(${argumentsFor(wrapper)})` : ")");
    if (called) draft.returns(statement);
    else warnNeverCalled(draft, statement);
  } else if (callsWrapper(tree, expression)) {
    if (draft.repair("wrapper", statement)) draft.returns(statement);
  } else if (!isForEffect(tree, expression)) {
    if (draft.repair("last_expression", statement)) draft.returns(statement);
    else if (expression.type === "ObjectExpression") draft.wrap(expression, "(", ")");
  }
}

const unexported = (statement: AnyNode): AnyNode =>
  (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;

function declaredNames(statement: AnyNode): Identifier[] {
  if (statement.type === "FunctionDeclaration") return statement.id ? [statement.id] : [];
  if (statement.type !== "VariableDeclaration") return [];
  return statement.declarations.flatMap(({ id }) => (id.type === "Identifier" ? [id] : []));
}

/** Whether anything is called or given back outside the script's functions. */
function actsAtTopLevel(tree: Tree, kinds: readonly AnyNode["type"][]): boolean {
  return kinds
    .flatMap((kind) => tree.all(kind))
    .some((node: AnyNode) => {
      while (node !== tree.program && !isFunction(node)) node = tree.parent(node);
      return node === tree.program;
    });
}

function mayBeEntry(tree: Tree, node: AnyNode): boolean {
  const parent = tree.parent(node);
  return parent === tree.program || parent.type === "VariableDeclarator" || parent.type === "ExportNamedDeclaration";
}

/** Calls a `main` that nothing calls, or the only function of a script that does nothing else. False if there is none. */
function callEntry(draft: Draft): boolean {
  const { tree } = draft;
  if (functionTypes.every((type) => tree.all(type).every((node) => !mayBeEntry(tree, node)))) return false;
  const unused = tree.program.body
    .map(unexported)
    .flatMap(declaredNames)
    .flatMap((id) => {
      const variable = tree.declared(id);
      const body = tree.functionNamed(variable);
      const used = body === undefined || variable!.reads.some(({ start }) => start < body.start || start >= body.end);
      return used ? [] : [{ name: id.name, body }];
    });
  if (unused.length === 0 || actsAtTopLevel(tree, ["ReturnStatement"])) return false;
  const main = unused.find(({ name }) => name === "main");
  if (main === undefined && actsAtTopLevel(tree, ["ExpressionStatement", "AwaitExpression"])) return false;
  const needsNothing = ({ params }: FunctionNode): boolean =>
    params.every((param) => param.type === "Identifier" && (param.name === "input" || usualRoots.has(param.name)));
  const entry = main ?? (unused.length === 1 && needsNothing(unused[0]!.body) ? unused[0] : undefined);
  if (entry === undefined || !draft.repair("wrapper", entry.body)) {
    warnNeverCalled(draft, (entry ?? unused[0]!).body);
    return false;
  }
  draft.ending = `;return ${entry.name}(${argumentsFor(entry.body)})`;
  return true;
}

/** Makes `export default` the script's result, calling it if it is a function. */
function returnDefaultExport(draft: Draft): boolean {
  const { tree } = draft;
  const exported = tree.program.body.find((statement) => statement.type === "ExportDefaultDeclaration");
  if (exported === undefined) return false;
  const value = exported.declaration;
  const name = value.type === "FunctionDeclaration" ? value.id?.name : undefined;
  const keywordsEnd = tree.source.indexOf("default", exported.start) + "default".length;
  draft.replace({ start: exported.start, end: keywordsEnd }, name === undefined ? `var ${defaultExport}=` : "");
  draft.wrap(exported, "", ";");
  const wrapper = isFunction(value) ? value : tree.functionNamed(tree.variable(value));
  draft.ending = `;return ${name ?? defaultExport}${wrapper ? `(${argumentsFor(wrapper)})` : ""}`;
  return true;
}

/** A whole script that is a tool call in JSON, as a model writes one outside code mode. */
function warnOfJsonCall({ tree, warnings }: Draft): void {
  const [only, ...others] = tree.program.body;
  if (others.length > 0 || only?.type !== "ExpressionStatement" || only.expression.type !== "ObjectExpression") return;
  const keys = only.expression.properties.map(
    (field) => field.type === "Property" && field.key.type === "Literal" && field.key.value,
  );
  if (!keys.includes("name") || !(keys.includes("arguments") || keys.includes("parameters"))) return;
  const message = "the script only describes a call, so nothing ran";
  warnings.push({
    code: "never_called",
    message,
    line: tree.lineOf(only),
    hint: "Write the call as JavaScript, with await, and return its result.",
  });
}

/** A script that shows nothing, returns nothing and ends by naming a value means that value. */
function returnLastAssignment(draft: Draft): void {
  const { tree } = draft;
  const last = tree.program.body.findLast(({ type }) => type !== "EmptyStatement");
  const declarator = last?.type === "VariableDeclaration" ? last.declarations.at(-1) : undefined;
  if (declarator?.id.type !== "Identifier" || !declarator.init || isFunction(declarator.init)) return;
  const shows = tree.all("CallExpression").some(({ callee }) => showing.has(tree.freePath(callee)?.[0] ?? ""));
  if (shows || actsAtTopLevel(tree, ["ReturnStatement"])) return;
  if (draft.repair("last_assignment", declarator)) draft.ending = `;return ${declarator.id.name}`;
}

/** Decides what a script without a `return` gives back: a wrapper's result, or its last expression. */
export function chooseResult(draft: Draft): void {
  if (returnDefaultExport(draft) || callEntry(draft)) return;
  warnOfJsonCall(draft);
  returnLastAssignment(draft);
  for (const statement of endings(draft.tree.program)) returnEnding(draft, statement);
}
