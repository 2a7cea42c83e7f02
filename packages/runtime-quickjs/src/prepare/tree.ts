import type { AnyNode, Function as FunctionNode, Identifier, MemberExpression, Program } from "acorn";
import { base } from "acorn-walk";
import { isHostPath } from "../names.js";

export type { AnyNode };

export type Variable = {
  /** The declarator, function or class that declares it; for a parameter, the name itself. */
  declaration: AnyNode;
  /** The names that declare it or assign to it. */
  targets: Identifier[];
  reads: Identifier[];
  reassigned: boolean;
  /** The host path that it always stands for, as after `const { crm } = tools`. */
  alias?: string[];
};

/** What the tree notes on acorn's own nodes, which is much faster than a map from them. */
type Noted = AnyNode & { parent?: Noted; variable?: Variable; scope?: Map<string, Variable> };
type NodeOf<Type> = Extract<AnyNode, { type: Type }>;
type Visit = (node: Noted, parent: Noted, role?: string) => void;

const walkers = new Map(Object.entries(base)) as Map<string, (node: Noted, parent: Noted, visit: Visit) => void>;

/** Of the depths of all nodes together. It bounds the time that looking upward from each one can take. */
const maxTotalDepth = 30_000_000;

const patterns = new Set(["ObjectPattern", "ArrayPattern", "RestElement", "AssignmentPattern"]);
const blocks = new Set([
  "BlockStatement",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
  "SwitchStatement",
  "StaticBlock",
]);

export function isFunction(node: AnyNode | null | undefined): node is AnyNode & FunctionNode {
  const type = node?.type;
  return type === "ArrowFunctionExpression" || type === "FunctionExpression" || type === "FunctionDeclaration";
}

/** The name of a field, if it is written out. */
export function keyOf({ computed, property }: MemberExpression): string | undefined {
  if (!computed) return property.type === "Identifier" ? property.name : undefined;
  return property.type === "Literal" && typeof property.value === "string" ? property.value : undefined;
}

/** The key of a field in an object or a pattern, if it is written out. */
export function propertyName(property: AnyNode): string | undefined {
  if (property.type !== "Property" || property.computed) return undefined;
  const { key } = property;
  return key.type === "Identifier" ? key.name : key.type === "Literal" ? String(key.value) : undefined;
}

/** A parsed script, with each node's parent and each name's variable. */
export class Tree {
  readonly source: string;
  readonly program: Program;
  /** The uses of names that the script neither declares nor assigns, in source order. */
  readonly free: Identifier[] = [];
  /** The integers that are written out and are past 2^53. */
  readonly longIntegers: NodeOf<"Literal">[] = [];
  readonly aliases: Variable[] = [];
  readonly #byType = new Map<string, AnyNode[]>();
  #returns: Map<AnyNode, NodeOf<"ReturnStatement">[]> | undefined;
  #lineStarts: number[] | undefined;

  constructor(source: string, program: Program) {
    this.source = source;
    this.program = program;
    const targets: Identifier[] = [];
    const reads: Identifier[] = [];
    let [depth, totalDepth] = [0, 0];
    const visit: Visit = (node, parent, role) => {
      // The walker comes back to a function or class, to go inside it.
      if (node === parent) return walkers.get(role!)!(node, node, visit);
      node.parent = parent;
      const { type } = node;
      if ((totalDepth += depth) > maxTotalDepth) throw new RangeError("the script nests too deeply");
      if (type === "Identifier") return void (role === "Pattern" ? targets : reads).push(node as Identifier);
      if (node.type === "Literal") {
        const isLong = typeof node.value === "number" && node.value > Number.MAX_SAFE_INTEGER;
        return void (isLong && /^[1-9][\d_]*$/.test(node.raw!) && this.longIntegers.push(node));
      }
      depth++;
      walkers.get(type)!(node, node, visit);
      depth--;
      const others = this.#byType.get(type);
      if (others === undefined) this.#byType.set(type, [node]);
      else others.push(node);
    };
    walkers.get("Program")!(program, program, visit);
    for (const target of targets.filter((name) => !this.#declare(name))) {
      // Assigning to a name that nothing declares makes a global.
      (this.#lookUp(target) ?? this.#add(program, target.name, target)).reassigned = true;
    }
    for (const target of targets) this.#lookUp(target)?.targets.push(target);
    for (const read of reads) {
      if (read.name !== "globalThis") continue;
      const member = this.parent(read);
      const key = member.type === "MemberExpression" && this.isTarget(member) ? keyOf(member) : undefined;
      if (key !== undefined) this.#add(program, key, member).reassigned = true;
    }
    for (const read of reads) {
      const variable = this.#lookUp(read);
      if (variable !== undefined) (read as Noted).variable = variable;
      if (variable !== undefined || read.name !== "arguments") (variable?.reads ?? this.free).push(read);
    }
    for (const { id, init } of this.all("VariableDeclarator")) {
      const path = init ? this.freePath(init) : undefined;
      if (isHostPath(path)) this.#alias(id, path);
    }
  }

  #alias(target: AnyNode, path: string[]): void {
    const variable = target.type === "Identifier" ? this.#lookUp(target) : undefined;
    if (variable?.reassigned === false) {
      variable.alias = path;
      this.aliases.push(variable);
    }
    for (const property of target.type === "ObjectPattern" ? target.properties : []) {
      const key = propertyName(property);
      if (key !== undefined && property.type === "Property") this.#alias(property.value, [...path, key]);
    }
  }

  /** Children come before their parents. Names and literals are not listed. */
  all<Type extends AnyNode["type"]>(type: Type): readonly NodeOf<Type>[] {
    return (this.#byType.get(type) ?? []) as NodeOf<Type>[];
  }

  /** The program is its own parent. */
  parent(node: AnyNode): AnyNode {
    return (node as Noted).parent ?? this.program;
  }

  /** From the node's parent out to, but not including, the program. */
  ancestors(node: AnyNode): AnyNode[] {
    const found: AnyNode[] = [];
    while ((node = this.parent(node)) !== this.program) found.push(node);
    return found;
  }

  /** What loops, spreads and list patterns take their items from. */
  iterated(): AnyNode[] {
    return [
      ...this.all("ForOfStatement").flatMap((loop) => (loop.await ? [] : loop.right)),
      ...this.all("SpreadElement").flatMap((spread) =>
        this.parent(spread).type === "ObjectExpression" ? [] : spread.argument,
      ),
      ...this.all("VariableDeclarator").flatMap(({ id, init }) => (id.type === "ArrayPattern" && init ? init : [])),
    ];
  }

  /** The `return` statements of a function itself, or of the top level. */
  returnsOf(owner: AnyNode): readonly NodeOf<"ReturnStatement">[] {
    if (this.#returns === undefined) {
      this.#returns = new Map();
      for (const statement of this.all("ReturnStatement")) {
        const home = this.ancestors(statement).find(isFunction) ?? this.program;
        if (!this.#returns.get(home)?.push(statement)) this.#returns.set(home, [statement]);
      }
    }
    return this.#returns.get(owner) ?? [];
  }

  variable(use: AnyNode): Variable | undefined {
    return (use as Noted).variable;
  }

  /** The variable that a declaration's name stands for. */
  declared(name: Identifier): Variable | undefined {
    return this.#lookUp(name);
  }

  /** The function that a name always stands for. */
  functionNamed(variable: Variable | undefined): (AnyNode & FunctionNode) | undefined {
    if (variable === undefined || variable.reassigned) return undefined;
    const { declaration } = variable;
    if (declaration.type === "FunctionDeclaration") return declaration;
    const init =
      declaration.type === "VariableDeclarator" && declaration.id.type === "Identifier" ? declaration.init : null;
    return isFunction(init) ? init : undefined;
  }

  /** For a free name, or an alias of a host path, followed by literal fields, all of them. */
  freePath(node: AnyNode): string[] | undefined {
    const path: string[] = [];
    for (; node.type === "MemberExpression"; node = node.object) {
      const key = keyOf(node);
      if (key === undefined) return undefined;
      path.push(key);
    }
    if (node.type !== "Identifier") return undefined;
    const variable = this.variable(node);
    const root = variable === undefined ? [node.name] : variable.alias;
    return root && [...root, ...path.reverse()];
  }

  /** Whether the node is written to or deleted, not read. */
  isTarget(node: AnyNode): boolean {
    const parent = this.parent(node);
    if (parent.type === "UnaryExpression") return parent.operator === "delete";
    if (parent.type === "BinaryExpression" || parent.type === "LogicalExpression") return false;
    return "left" in parent ? parent.left === node : parent.type === "UpdateExpression" || patterns.has(parent.type);
  }

  /** Whether `await` may be written in place of the node. */
  canAwait(node: AnyNode): boolean {
    for (; node !== this.program; node = this.parent(node)) {
      const parent = this.parent(node);
      if (isFunction(parent)) return parent.async && parent.body === node;
      if (parent.type === "PropertyDefinition" || parent.type === "StaticBlock") return false;
    }
    return true;
  }

  lineOf({ start }: { start: number }): number {
    const starts = (this.#lineStarts ??= lineStarts(this.source));
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= start) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  #add(owner: Noted, name: string, declaration: AnyNode): Variable {
    const variables = (owner.scope ??= new Map());
    const earlier = variables.get(name);
    const variable = { declaration, targets: [], reads: [], reassigned: earlier !== undefined };
    variables.set(name, variable);
    return variable;
  }

  #scopeAround(node: AnyNode, hoisted: boolean): AnyNode {
    do node = this.parent(node);
    while (node !== this.program && !isFunction(node) && (hoisted || !blocks.has(node.type)));
    return node;
  }

  /** False if the name is only assigned to. */
  #declare(name: Identifier): boolean {
    let owner = this.parent(name);
    while (patterns.has(owner.type)) owner = this.parent(owner);
    if (owner.type === "VariableDeclarator") {
      const list = this.parent(owner);
      this.#add(this.#scopeAround(owner, "kind" in list && list.kind === "var"), name.name, owner);
    } else if ((owner.type === "FunctionDeclaration" || owner.type === "ClassDeclaration") && owner.id === name) {
      this.#add(this.#scopeAround(owner, owner.type === "FunctionDeclaration"), name.name, owner);
    } else if (isFunction(owner) || owner.type === "CatchClause" || owner.type === "ClassExpression") {
      this.#add(owner, name.name, name);
    } else {
      return false;
    }
    return true;
  }

  #lookUp(use: Identifier): Variable | undefined {
    for (let node: Noted | undefined = use; node !== undefined; node = node.parent) {
      const variable = node.scope?.get(use.name);
      if (variable !== undefined) return variable;
    }
    return undefined;
  }
}

/** As QuickJS counts lines: only a line feed ends one. */
export function lineStarts(source: string): number[] {
  const starts = [0];
  for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
