import type { Fact, Term } from "@tercet/core/runtime";
import type { CallExpression, Function as FunctionNode, MemberExpression } from "acorn";
import { isHostPath } from "../names.js";
import { type AnyNode, isFunction, keyOf, propertyName, type Tree, type Variable } from "./tree.js";

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** For each method that walks a list, which parameters of its callback are items. */
export const itemPlaces = new Map<string, readonly number[]>([
  ...[...words("map flatMap filter forEach find findLast findIndex some every")].map((name) => [name, [0]] as const),
  ["sort", [0, 1]],
  ["toSorted", [0, 1]],
  ["reduce", [1]],
] as const);
const keepsItems = words("filter slice sort toSorted reverse toReversed");
const picksItem = words("find findLast at pop shift");
const addsItems = words("push unshift");
const takesValue = /^(VariableDeclarator|(Assignment|Binary|Member)Expression|TemplateLiteral)$/;
const iteratorMethods = words("next take drop toArray");
const arithmetic = words("+ - * /");

const isBuiltinMember = (key: string): boolean =>
  key in Array.prototype || key in String.prototype || key in Number.prototype || iteratorMethods.has(key);
const isAlwaysThere = (key: string): boolean => key in Promise.prototype;

const number: Term = ["number"];
const nothing: Term = ["any", []];
const any = (terms: Term[]): Term => (terms.length === 1 ? terms[0]! : terms.includes(null) ? null : ["any", terms]);
const listOf = (item: Term): Term => item && ["list", item];
const itemOf = (list: Term): Term => list && (list[0] === "list" ? list[1] : ["item", list]);
const fieldOf = (map: Term, key: string | undefined): Term => (map && key !== undefined ? ["field", map, key] : null);

/** A larger term counts as unknown, since functions that call each other could make one of any size. */
const maxParts = 40;

function sizeOf(term: Term): number {
  if (term?.[0] === "any") return term[1].reduce((size, option) => size + sizeOf(option), 1);
  return term?.[0] === "field" || term?.[0] === "item" || term?.[0] === "list" ? 1 + sizeOf(term[1]) : 1;
}

const methodOf = ({ callee }: CallExpression): string => (callee.type === "MemberExpression" && keyOf(callee)) || "";

type How = "use" | "test" | "either";

/** It is `either` if the script tries other fields in its place, as in `reply.items ?? reply.rows`. */
export function howRead(tree: Tree, node: AnyNode): How {
  const parent = tree.parent(node);
  switch (parent.type) {
    case "ChainExpression":
      return howRead(tree, parent);
    case "LogicalExpression": {
      const other = parent.left === node ? parent.right : parent.left;
      const isDefault =
        other.type === "Literal" || other.type === "ArrayExpression" || other.type === "ObjectExpression";
      return parent.operator === "&&" || isDefault ? "test" : "either";
    }
    case "UnaryExpression":
      return parent.operator === "typeof" ? "either" : parent.operator === "!" ? "test" : "use";
    case "BinaryExpression": {
      const { right } = parent;
      const isAbsence = right.type === "Literal" ? right.value === null : tree.freePath(right)?.[0] === "undefined";
      return isAbsence ? "test" : "use";
    }
    case "MemberExpression":
      return !parent.optional ? "use" : howRead(tree, parent) === "either" ? "either" : "test";
    default:
      return "test" in parent && parent.test === node ? "test" : "use";
  }
}

/** Whether the script asks what kind of value this is, and so may be ready for any. */
function isInspected(tree: Tree, node: AnyNode): boolean {
  const parent = tree.parent(node);
  if (parent.type === "UnaryExpression") return parent.operator === "typeof";
  if (parent.type === "BinaryExpression") return parent.operator === "in" || parent.operator === "instanceof";
  return parent.type === "CallExpression" && /^(isArray|hasOwn)$/.test(methodOf(parent));
}

export class Flow {
  readonly facts: Fact[] = [];
  readonly #tree: Tree;
  readonly #names = new Map<Variable, string>();
  readonly #terms = new Map<AnyNode, Term>();
  #depth = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Adds what every variable that was named is bound to, which may name more of them. */
  bindVariables(): void {
    const tree = this.#tree;
    for (const [{ targets, reads }, name] of this.#names) {
      const terms = targets.length === 0 ? [null] : targets.map((target) => this.given(target));
      for (const read of reads) {
        const [member, call] = [tree.parent(read), tree.parent(tree.parent(read))];
        if (isInspected(tree, read)) terms.push(null);
        else if (call.type === "CallExpression" && call.callee === member && addsItems.has(methodOf(call))) {
          terms.push(this.#list(call.arguments));
        } else if (member.type === "MemberExpression" && member.object === read && member.computed) {
          if (tree.isTarget(member)) terms.push(null);
        }
      }
      for (const term of terms) this.facts.push(["set", name, term]);
    }
  }

  term(node: AnyNode | null | undefined): Term {
    if (!node || this.#depth > maxParts) return null;
    let term = this.#terms.get(node);
    if (term !== undefined) return term;
    this.#terms.set(node, null);
    this.#depth++;
    term = this.#build(node);
    this.#depth--;
    if (sizeOf(term) > maxParts) term = null;
    this.#terms.set(node, term);
    return term;
  }

  #build(node: AnyNode): Term {
    switch (node.type) {
      case "Identifier": {
        const variable = this.#tree.variable(node);
        if (variable === undefined) return node.name === "undefined" ? nothing : null;
        if (!this.#names.has(variable)) this.#names.set(variable, String(this.#names.size));
        return ["var", this.#names.get(variable)!];
      }
      case "Literal":
        return typeof node.value === "number" ? number : node.raw === "null" ? nothing : null;
      case "AwaitExpression":
        return this.term(node.argument);
      case "ChainExpression":
        return this.term(node.expression);
      case "LogicalExpression":
        return any([this.term(node.left), this.term(node.right)]);
      case "ConditionalExpression":
        return any([this.term(node.consequent), this.term(node.alternate)]);
      case "ArrayExpression":
        return this.#list(node.elements);
      case "MemberExpression": {
        const key = keyOf(node);
        if (key === "length") return number;
        return key === undefined ? itemOf(this.term(node.object)) : fieldOf(this.term(node.object), key);
      }
      case "CallExpression":
        return this.#result(node);
      default:
        return null;
    }
  }

  #list(elements: readonly (AnyNode | null)[]): Term {
    return any(
      elements.map((item) => (item?.type === "SpreadElement" ? this.term(item.argument) : listOf(this.term(item)))),
    );
  }

  #result(call: CallExpression): Term {
    const { callee, arguments: args } = call;
    const path = this.#tree.freePath(callee);
    if (path?.join(".") === "Promise.all") return this.term(args[0]);
    if (isHostPath(path)) return ["call", path];
    if (callee.type !== "MemberExpression") return this.#returned(callee);
    const method = methodOf(call);
    if (method === "map") return listOf(this.#returned(args[0]));
    if (method === "flatMap") return listOf(itemOf(this.#returned(args[0])));
    if (method === "concat") return any([callee.object, ...args].map((part) => this.term(part)));
    if (picksItem.has(method)) return itemOf(this.term(callee.object));
    if (!keepsItems.has(method)) return null;
    // `rows = rows.filter(...)` gives the variable no new kind of item.
    const parent = this.#tree.parent(call);
    const targets: readonly AnyNode[] = this.#tree.variable(callee.object)?.targets ?? [];
    const isKept = parent.type === "AssignmentExpression" && targets.includes(parent.left);
    return isKept ? this.term(callee.object) : listOf(itemOf(this.term(callee.object)));
  }

  /** What a function that is written in place, or named, gives. */
  #returned(node: AnyNode | undefined): Term {
    const tree = this.#tree;
    const body = (isFunction(node) ? node : node && tree.functionNamed(tree.variable(node))) as
      | FunctionNode
      | undefined;
    if (body === undefined || body.generator) return null;
    if (body.body.type !== "BlockStatement") return this.term(body.body);
    const returns = tree.returnsOf(body as AnyNode);
    return any(returns.map(({ argument }) => (argument ? this.term(argument) : nothing)));
  }

  /** The value that a name or a pattern is given. */
  given(target: AnyNode): Term {
    const tree = this.#tree;
    const parent = tree.parent(target);
    switch (parent.type) {
      case "VariableDeclarator":
        return parent.init ? this.term(parent.init) : this.given(tree.parent(parent));
      case "ForOfStatement":
        return parent.left === target ? itemOf(this.term(parent.right)) : nothing;
      case "Program":
      case "BlockStatement":
      case "ForStatement":
        return nothing;
      case "AssignmentExpression":
        return this.term(parent.right);
      case "ObjectPattern": {
        const property = parent.properties.find((each) => each.type === "Property" && each.value === target);
        return fieldOf(this.given(parent), property && propertyName(property));
      }
      case "ArrayPattern": {
        const declarator = tree.parent(parent);
        let list: AnyNode | null | undefined = declarator.type === "VariableDeclarator" ? declarator.init : undefined;
        if (list?.type === "AwaitExpression") list = list.argument;
        if (list?.type === "CallExpression" && tree.freePath(list.callee)?.join(".") === "Promise.all")
          list = list.arguments[0];
        if (list?.type !== "ArrayExpression") return itemOf(this.given(parent));
        const elements: readonly (AnyNode | null)[] = parent.elements;
        return list.elements.some((item) => item?.type === "SpreadElement")
          ? null
          : this.term(list.elements[elements.indexOf(target)]);
      }
    }
    const call = tree.parent(parent);
    if (!isFunction(parent) || call.type !== "CallExpression" || call.callee.type !== "MemberExpression") return null;
    const place = (parent.params as AnyNode[]).indexOf(target);
    if (call.arguments[0] !== parent) return null;
    if (methodOf(call) === "then") return this.term(call.callee.object);
    if (methodOf(call) === "reduce" && place === 0) return this.term(call.arguments[1]) === number ? number : null;
    return itemPlaces.get(methodOf(call))?.includes(place) ? itemOf(this.term(call.callee.object)) : null;
  }

  read(of: Term, key: string | number | undefined, how: How, start: number): void {
    if (of === null || key === undefined || isAlwaysThere(String(key))) return;
    const isMember = typeof key === "string" && isBuiltinMember(key);
    this.facts.push([
      "read",
      of,
      key,
      !isMember ? how : how === "use" ? "member" : "either",
      this.#tree.lineOf({ start }),
    ]);
  }

  member(member: MemberExpression): void {
    const tree = this.#tree;
    const { object, property } = member;
    if (tree.isTarget(member)) {
      const declaration = tree.variable(object)?.declaration;
      const isOwn = declaration?.type === "VariableDeclarator" && declaration.init?.type === "ObjectExpression";
      if (!isOwn) this.facts.push(["write", this.term(object), keyOf(member) ?? null]);
      return;
    }
    const index = property.type === "Literal" && typeof property.value === "number" ? property.value : undefined;
    this.read(this.term(object), index ?? keyOf(member), howRead(tree, member), member.end - 1);
  }

  call(call: CallExpression): void {
    const tree = this.#tree;
    const path = tree.freePath(call.callee);
    const [first] = call.arguments;
    if (path?.[0] === "Object" && /^(assign|definePropert)/.test(path[1] ?? "")) {
      this.facts.push(["write", this.term(first), null]);
    }
    if (path?.join() === "store") {
      const user = tree.ancestors(call).find(({ type }) => type !== "AwaitExpression");
      if (takesValue.test(user?.type ?? "")) this.facts.push(["store_result", tree.lineOf(call)]);
    }
    if (!isHostPath(path)) return;
    if (tree.ancestors(call).some((node) => isFunction(node) || /^(For|While|DoWhile)/.test(node.type))) {
      this.facts.push(["repeat", path]);
    }
    for (const property of first?.type === "ObjectExpression" ? first.properties : []) {
      const name = propertyName(property);
      const value = property.type === "Property" ? this.term(property.value) : null;
      if (name !== undefined && value !== null && value !== number) {
        this.facts.push(["pass", path, name, value, tree.lineOf(property)]);
      }
    }
  }
}

/** What the script does with the results of its calls, for the host to judge against their schemas. */
export function flowOf(tree: Tree): Flow | undefined {
  if (!tree.free.some(({ name }) => name === "store" || isHostPath([name]))) return undefined;
  const flow = new Flow(tree);
  for (const member of tree.all("MemberExpression")) flow.member(member);
  for (const call of tree.all("CallExpression")) flow.call(call);
  for (const pattern of tree.all("ObjectPattern")) {
    for (const property of pattern.properties) {
      if (property.type !== "Property") continue;
      const { value } = property;
      const hows =
        value.type === "Identifier" ? (tree.declared(value)?.reads ?? []).map((read) => howRead(tree, read)) : [];
      const how = value.type === "AssignmentPattern" || hows.includes("test") ? "test" : "use";
      flow.read(flow.given(pattern), propertyName(property), hows.includes("either") ? "either" : how, property.start);
    }
  }
  for (const node of [...tree.all("BinaryExpression"), ...tree.all("AssignmentExpression")]) {
    const operator = node.type === "BinaryExpression" ? node.operator : node.operator.slice(0, -1);
    if (!arithmetic.has(operator)) continue;
    const isTotal = node.type === "AssignmentExpression" && node.left.type === "Identifier";
    const declaration = isTotal ? tree.declared(node.left as AnyNode & { type: "Identifier" })?.declaration : undefined;
    const left = flow.term(declaration?.type === "VariableDeclarator" ? declaration.init : node.left);
    flow.facts.push(["math", operator, left, flow.term(node.right), tree.lineOf(node)]);
  }
  for (const list of tree.iterated()) flow.term(list);
  flow.bindVariables();
  return flow;
}
