import type { JsonSchema, Tool } from "../tool.js";
import { jsonSchemaOf, type SchemaObject } from "./json-schema.js";
import { Kind, kindOf, sameValue } from "./kinds.js";
import { childrenOf, type Node, nothing, readSchema, type Rules } from "./node.js";
import { intersect, isSmall, merge, neverType, overlay, partsOf, union, unknownType } from "./type-algebra.js";
import { docOf } from "./type-docs.js";
import type { Alias, Declarations, Field, ObjectType, ToolType, Type } from "./type-model.js";

type Entry = { path: readonly string[]; tool: Tool; learned?: JsonSchema };

/** Type names that stubs use themselves, or that their languages define. */
const reserved: ReadonlySet<string> = new Set(
  `Any Array ArrayBuffer AsyncIterable Awaited BigInt Blob BlobHandle Bool Boolean Bytes Callable Capitalize DataView
  Date Dict Error Exclude Extract False Float Function Infinity Int Integer Iterable Iterator JSON List Literal Lowercase
  Map Mapping Math NaN Never NoReturn None NonNullable NotRequired Null Number Object Omit Optional Parameters Partial
  Pick Promise PromiseLike Protocol Proxy Readonly ReadonlyArray Record Reflect RegExp Required ReturnType Sequence Set
  String Symbol Table TextDecoder TextEncoder True Tuple Type TypeAlias TypedDict URL URLSearchParams Uint8Array Union
  Unknown Unpack Uppercase WeakMap WeakSet`.split(/\s+/),
);

/** A named type is pasted into a merged object only up to this many parts, which keeps the whole linear. */
const maxPastedParts = 120;
/** Anything nested deeper gets a name, so that neither we nor a printer recurse without bound. */
const maxNesting = 24;

/** Definitions of more parts than this are not compared with their namesakes. */
const maxComparedParts = 1_000;

const anyObject: ObjectType = { kind: "object", fields: [], rest: unknownType };

/** The types of `tools`. A definition that several schemas share, or spell out alike, is named once. */
export function declare(tools: readonly Entry[]): Declarations {
  const types = new Types();
  const roots = tools.map(({ tool, learned }) => {
    const declared = jsonSchemaOf(tool.outputSchema, "output");
    const input = types.add(jsonSchemaOf(tool.inputSchema, "input"));
    return { input, output: types.add(declared ?? learned), learned: declared === undefined && learned !== undefined };
  });
  const declared = tools.map(({ path, tool }, index): ToolType => {
    const { input, output, learned } = roots[index] as (typeof roots)[number];
    const name = path.at(-1) ?? "";
    const all = types.argumentsOf(input, `${name} input`);
    const positional = (tool.positional ?? []).map(
      (key) => all.fields.find((field) => field.name === key) ?? { name: key, type: unknownType, required: false },
    );
    const doc = tool.description ?? tool.annotations?.title;
    return {
      path,
      ...(typeof doc === "string" && doc !== "" && { doc }),
      positional,
      input:
        positional.length === 0 ? all : { ...all, fields: all.fields.filter((field) => !positional.includes(field)) },
      output: types.typeOf(output, `${name} output`),
      learned,
    };
  });
  return { tools: declared, aliases: types.aliasesFor(declared) };
}

type Named = { node: Node; alias: Alias; state: "waiting" | "building" | "built" };

class Types {
  readonly #roots = new Map<unknown, Node>();
  /** Each definition, as it was read for the first schema that reached it. */
  readonly #definitions = new Map<SchemaObject, Node>();
  /** The first definition of each name. */
  readonly #namesakes = new Map<string, Node>();
  readonly #seen = new Set<Node>();
  readonly #shared = new Set<Node>();
  readonly #names = new Map<Node, string>();
  readonly #named = new Map<string, Named>();
  readonly #suffixes = new Map<string, number>();
  readonly #arguments = new Map<Node, ObjectType>();
  #depth = 0;

  /** Reads a schema, and notes which of its parts are used more than once. */
  add(schema: JsonSchema | undefined): Node {
    let root = this.#roots.get(schema);
    if (root) return root;
    this.#roots.set(schema, (root = readSchema(schema)));
    const queue = [root];
    for (const node of queue) {
      if (this.#seen.has(node)) this.#shared.add(node);
      else for (const child of childrenOf(node)) queue.push(this.#canonical(child));
      this.#seen.add(node);
    }
    return root;
  }

  #canonical(node: Node): Node {
    if (node.name === undefined) return node;
    let known = this.#definitions.get(node.raw);
    if (known !== undefined) return known;
    const first = this.#namesakes.get(node.name);
    if (first === undefined) this.#namesakes.set(node.name, node);
    known = first !== undefined && standsAlone(node.raw) && sameValue(node.raw, first.raw) ? first : node;
    this.#definitions.set(node.raw, known);
    return known;
  }

  readonly #isInline = (node: Node): boolean => {
    if (node.name === undefined && !this.#shared.has(node)) return true;
    const { rules, raw } = this.#canonical(node);
    const long = typeof raw.description === "string" && raw.description.length > 200;
    const plain = rules.required.length === 0 && (rules.values?.length ?? 0) <= 1 && !long;
    return plain && childrenOf(node).length === 0;
  };

  typeOf(node: Node, hint: string): Type {
    if (this.#isInline(node) && this.#depth < maxNesting) return this.#build(node, hint);
    node = this.#canonical(node);
    let name = this.#names.get(node);
    if (name === undefined) {
      name = this.#newName(node.name || (typeof node.raw.title === "string" ? node.raw.title : hint));
      this.#names.set(node, name);
      this.#named.set(name, { node, alias: { name, type: unknownType }, state: "waiting" });
    }
    return { kind: "ref", name };
  }

  #newName(hint: string): string {
    const words = hint.match(/[A-Za-z0-9]+/g) ?? [];
    let base = words
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join("")
      .slice(0, 60);
    if (!/^[A-Z]/.test(base)) base = `Shape${base}`;
    if (reserved.has(base)) base += "Shape";
    let name = base;
    while (this.#named.has(name)) {
      const suffix = (this.#suffixes.get(base) ?? 1) + 1;
      this.#suffixes.set(base, suffix);
      name = `${base}${suffix}`;
    }
    return name;
  }

  /** Undefined while the alias is being built, or if building it here would go too deep. */
  #alias(name: string): Alias | undefined {
    const named = this.#named.get(name);
    if (named?.state === "waiting" && this.#depth < maxNesting) {
      named.state = "building";
      named.alias.type = this.#build(named.node, name);
      const doc = docOf(named.node, this.#isInline);
      if (doc !== undefined) named.alias.doc = doc;
      named.state = "built";
    }
    return named?.state === "built" ? named.alias : undefined;
  }

  readonly #expand = (type: Type): Type => {
    const body = type.kind === "ref" ? this.#alias(type.name)?.type : undefined;
    return body && isSmall(body, maxPastedParts) ? this.#expand(body) : type;
  };

  /** The aliases that `tools` lead to. One that was merged into all its users is left out. */
  aliasesFor(tools: readonly ToolType[]): Alias[] {
    const aliases = new Set<Alias>();
    const types = new Set(
      tools.flatMap((tool) => [...tool.positional.map(({ type }) => type), tool.input, tool.output]),
    );
    for (const type of types) {
      const alias = type.kind === "ref" ? this.#alias(type.name) : undefined;
      if (alias) aliases.add(alias);
      for (const part of alias ? [alias.type] : partsOf(type)) types.add(part);
    }
    return [...aliases];
  }

  /** Arguments are one object, whatever form their schema has. */
  argumentsOf(root: Node, hint: string): ObjectType {
    let type = this.#arguments.get(root);
    if (type) return type;
    type = this.#flatten(this.#build(root, hint), new Map()) ?? anyObject;
    // `properties: {}` is how tools say that they take nothing.
    if (type.fields.length === 0 && root.raw.properties && !root.rules.extra && root.rules.patterns.length === 0) {
      type = { kind: "object", fields: [] };
    }
    this.#arguments.set(root, type);
    return type;
  }

  #flatten(type: Type, done: Map<string, ObjectType | undefined>): ObjectType | undefined {
    if (type.kind === "object") return type;
    if (type.kind === "ref") {
      if (!done.has(type.name)) done.set(type.name, this.#flatten(this.#alias(type.name)?.type ?? unknownType, done));
      return done.get(type.name);
    }
    if (type.kind !== "union" && type.kind !== "intersection") return undefined;
    const objects = [...new Set(partsOf(type).flatMap((part) => this.#flatten(part, done) ?? []))];
    if (objects.length < 2) return objects[0];
    return type.kind === "union" ? overlay(objects) : objects.reduce((a, b) => merge(a, b, this.#expand));
  }

  #build(node: Node, hint: string): Type {
    const { rules } = node;
    this.#depth++;
    let type = this.#ownType(rules, hint);
    for (const part of rules.all) type = intersect(type, this.typeOf(part, hint), this.#expand);
    for (const { options } of rules.unions) {
      // Branches that only say which keys go together add nothing that a type could show.
      if (type.kind === "object" && options.every(onlyRequires)) continue;
      type = intersect(type, union(options.map((option) => this.typeOf(option, hint))), this.#expand);
    }
    const conditional = rules.maybe.filter((part) => part !== rules.side.if && part.rules.properties.size > 0);
    if (type.kind === "object" && conditional.length > 0) {
      const taken = new Set(type.fields.map((field) => field.name));
      const { fields } = overlay([anyObject, ...conditional.map((part) => this.#objectType(part.rules, hint))]);
      type = { ...type, fields: [...type.fields, ...fields.filter((field) => !taken.has(field.name))] };
    }
    this.#depth--;
    return rules.nullable ? union([type, { kind: "null" }]) : type;
  }

  #ownType(rules: Rules, hint: string): Type {
    if (rules.values) return union(rules.values.filter((value) => kindOf(value) & rules.kinds).map(literalType));
    let types = rules.types;
    if (types === Kind.any) {
      if (rules.blob) return { kind: "blob" };
      const object = rules.properties.size + rules.required.length + rules.patterns.length > 0 || rules.extra;
      types = (object ? Kind.map : 0) | (rules.items || rules.prefix.length > 0 ? Kind.list : 0);
      if (types === 0) return unknownType;
    }
    const options: Type[] = [];
    if (rules.blob) options.push({ kind: "blob" });
    else if (types & Kind.string) options.push({ kind: "string" });
    if (types & Kind.number) options.push({ kind: types & Kind.fraction ? "number" : "integer" });
    if (types & Kind.boolean) options.push({ kind: "boolean" });
    if (types & Kind.list) options.push(this.#listType(rules, hint));
    if (types & Kind.map) options.push(this.#objectType(rules, hint));
    if (types & Kind.null) options.push({ kind: "null" });
    return union(options);
  }

  #listType({ prefix, items, bounds, side }: Rules, hint: string): Type {
    const rest = items ? this.typeOf(items, `${hint} item`) : unknownType;
    if (prefix.length === 0) return { kind: "list", item: rest };
    const closed = (items ?? side.unevaluatedItems) === nothing || (bounds?.maxItems ?? Infinity) <= prefix.length;
    return { kind: "tuple", items: prefix.map((item) => this.typeOf(item, `${hint} item`)), ...(!closed && { rest }) };
  }

  #objectType({ properties, required, patterns, extra }: Rules, hint: string): ObjectType {
    const needed = new Set(required);
    const fields: Field[] = [];
    for (const [name, node] of properties) {
      const doc = this.#isInline(node) ? docOf(node, this.#isInline) : undefined;
      fields.push({
        name,
        type: this.typeOf(node, name),
        required: needed.delete(name),
        ...(doc !== undefined && { doc }),
      });
    }
    for (const name of needed) fields.push({ name, type: unknownType, required: true });
    const others = [...patterns.map(([, node]) => node), ...(extra ? [extra] : [])];
    const unlisted = properties.size === 0 ? unknownType : neverType;
    const rest = others.length > 0 ? union(others.map((node) => this.typeOf(node, `${hint} value`))) : unlisted;
    return rest.kind === "never" ? { kind: "object", fields } : { kind: "object", fields, rest };
  }
}

/** Small, and with no reference, which could mean something else in another schema. */
function standsAlone(definition: SchemaObject): boolean {
  const parts: unknown[] = [definition];
  for (const part of parts) {
    if (typeof part !== "object" || part === null) continue;
    if ("$ref" in part || "$dynamicRef" in part || "$recursiveRef" in part) return false;
    for (const child of Object.values(part)) if (parts.push(child) > maxComparedParts) return false;
  }
  return true;
}

function onlyRequires({ rules }: Node): boolean {
  return rules.properties.size === 0 && rules.all.length === 0 && rules.unions.length === 0 && !rules.extra;
}

function literalType(value: unknown): Type {
  if (value === null) return { kind: "null" };
  if (typeof value === "string" || typeof value === "boolean") return { kind: "literal", value };
  if (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return { kind: "literal", value };
  if (kindOf(value) === Kind.integer) return { kind: "integer" };
  return Array.isArray(value)
    ? { kind: "list", item: unknownType }
    : kindOf(value) === Kind.map
      ? anyObject
      : unknownType;
}
