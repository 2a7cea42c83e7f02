import { isSchemaObject, type SchemaObject } from "./json-schema.js";
import { Kind, kindsByName } from "./kinds.js";
import { References } from "./references.js";

const boundKeywords = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minProperties",
  "maxProperties",
  "minContains",
  "maxContains",
] as const;
export type Bound = (typeof boundKeywords)[number];

const sideKeywords = [
  "not",
  "if",
  "then",
  "else",
  "contains",
  "propertyNames",
  "unevaluatedProperties",
  "unevaluatedItems",
] as const;
export type SideKeyword = (typeof sideKeywords)[number];

/** What one schema says, in the same form for every draft. Malformed keywords are left out. */
export class Rules {
  /** What `type` names. */
  types: number = Kind.any;
  /** What passes `type`: that, and binary values where they can stand in. */
  kinds: number = Kind.any;
  /** Null passes, whatever else is said. */
  nullable = false;
  blob = false;
  mediaType: string | undefined;
  /** From `enum` or `const`. */
  values: readonly unknown[] | undefined;
  bounds: Partial<Record<Bound, number>> | undefined;
  pattern: string | undefined;
  unique = false;
  properties = new Map<string, Node>();
  required: readonly string[] = [];
  patterns: [pattern: string, Node][] = [];
  /** For keys that neither `properties` nor `patterns` cover. */
  extra: Node | undefined;
  prefix: Node[] = [];
  /** For the items after `prefix`. */
  items: Node | undefined;
  /** The targets of references, and `allOf`. Neither these nor `unions` and `maybe` ever lead back to their owner. */
  all: Node[] = [];
  unions: { options: Node[]; exclusive: boolean }[] = [];
  /** Schemas that apply to the same value only at times. */
  maybe: Node[] = [];
  /** What else must hold when a key is present. */
  dependents: [key: string, Node][] = [];
  side: Partial<Record<SideKeyword, Node>> = {};
  /** Why a part could not be read. That part allows anything. */
  problem: string | undefined;
}

type Document = { references: References; depth: number; scopes: number };

/**
 * What `$dynamicRef` means depends on the resources that led to it, outermost first, so a subschema has a node in each
 * scope that reaches it. Only a resource with a `$dynamicAnchor` opens a scope.
 */
type Scope = { resources: readonly SchemaObject[]; nodes: Map<unknown, Node>; inner: Map<SchemaObject, Scope> };

const scopeOf = (resources: readonly SchemaObject[]): Scope => ({ resources, nodes: new Map(), inner: new Map() });
const maxScopes = 100;

/** Schemas that apply to one value, each inside the last, are followed this deep. */
const maxDepth = 100;

/** One subschema. It is read on first use, so definitions that nothing reaches cost nothing. */
export class Node {
  readonly raw: SchemaObject;
  /** Set once a reference points here; the name of the definition, which may be empty. */
  name: string | undefined;
  readonly #document: Document;
  readonly #base: SchemaObject;
  readonly #scope: Scope;
  #rules: Rules | undefined;
  #reading = false;

  constructor(raw: SchemaObject, document: Document, base: SchemaObject, scope: Scope, rules?: Rules) {
    this.raw = raw;
    this.#document = document;
    this.#base = base;
    this.#scope = scope;
    this.#rules = rules;
  }

  get rules(): Rules {
    return (this.#rules ??= this.#read());
  }

  #read(): Rules {
    const rules = new Rules();
    const { raw } = this;
    this.#reading = true;
    this.#document.depth++;
    rules.nullable = raw.nullable === true || raw["x-nullable"] === true;
    for (const keyword of ["$ref", "$dynamicRef", "$recursiveRef"]) {
      const [reference, outer] = [raw[keyword], keyword === "$dynamicRef" ? this.#scope.resources : []];
      if (typeof reference === "string") rules.all.push(this.#inPlace(this.#target(reference, outer)));
    }
    if (this.#document.references.beforeDraft2019 && typeof raw.$ref === "string") {
      // These drafts ignore a reference's neighbours, but the author still meant their names.
      if (raw.properties) rules.maybe.push(this.#child({ properties: raw.properties }));
    } else {
      this.#readContents(rules);
      this.#readCombinations(rules);
      readScalars(raw, rules);
    }
    this.#document.depth--;
    this.#reading = false;
    return rules;
  }

  #readContents(rules: Rules): void {
    const { raw } = this;
    for (const [key, schema] of entriesOf(raw.properties)) rules.properties.set(key, this.#child(schema));
    for (const [key, schema] of entriesOf(raw.patternProperties)) rules.patterns.push([key, this.#child(schema)]);
    // OpenAPI requires a `readOnly` property only of responses.
    rules.required = stringsOf(raw.required).filter((key) => rules.properties.get(key)?.raw.readOnly !== true);
    if (raw.additionalProperties != null) rules.extra = this.#child(raw.additionalProperties);
    const oldTuple = Array.isArray(raw.items);
    const prefix = oldTuple ? raw.items : this.#document.references.beforeDraft2019 ? undefined : raw.prefixItems;
    const items = oldTuple ? raw.additionalItems : raw.items;
    if (Array.isArray(prefix)) rules.prefix = prefix.map((schema) => this.#child(schema));
    if (items != null) rules.items = this.#child(items);
  }

  #readCombinations(rules: Rules): void {
    const { raw } = this;
    const { beforeDraft2019 } = this.#document.references;
    for (const part of listOf(raw.allOf)) rules.all.push(this.#inPlace(this.#parent(part) ?? this.#child(part)));
    for (const keyword of ["anyOf", "oneOf"]) {
      const options = listOf(raw[keyword]).map((option) => this.#inPlace(this.#child(option)));
      if (options.length > 0) rules.unions.push({ options, exclusive: keyword === "oneOf" && !raw.discriminator });
    }
    for (const keyword of sideKeywords) {
      if (raw[keyword] == null || (beforeDraft2019 && keyword.startsWith("unevaluated"))) continue;
      const inPlace = sideKeywords.indexOf(keyword) <= sideKeywords.indexOf("else");
      const node = inPlace ? this.#inPlace(this.#child(raw[keyword])) : this.#child(raw[keyword]);
      rules.side[keyword] = node;
      if (inPlace && keyword !== "not") rules.maybe.push(node);
    }
    const dependencies = beforeDraft2019 ? [] : [raw.dependentRequired, raw.dependentSchemas];
    for (const [key, needs] of [raw.dependencies, ...dependencies].flatMap(entriesOf)) {
      const node = this.#inPlace(this.#child(Array.isArray(needs) ? { required: needs } : needs));
      rules.dependents.push([key, node]);
      rules.maybe.push(node);
    }
  }

  #child(schema: unknown, outer = this.#base): Node {
    if (typeof schema === "boolean") return schema ? anything : nothing;
    if (!isSchemaObject(schema)) return broken("a part is not a schema");
    const base = this.#document.references.baseOf(schema, outer);
    let scope = this.#scope;
    if (base !== this.#base && !scope.resources.includes(base) && this.#document.references.isDynamic(base)) {
      if (!scope.inner.has(base)) {
        if (++this.#document.scopes > maxScopes) return broken(`dynamic anchors combine in over ${maxScopes} ways`);
        scope.inner.set(base, scopeOf([...scope.resources, base]));
      }
      scope = scope.inner.get(base)!;
    }
    let node = scope.nodes.get(schema);
    if (!node) scope.nodes.set(schema, (node = new Node(schema, this.#document, base, scope)));
    return node;
  }

  #target(reference: string, outer: readonly SchemaObject[]): Node {
    const target = this.#document.references.resolveDynamic(reference, this.#base, outer);
    if (!target) return broken(`the reference ${reference.slice(0, 200)} leads nowhere`);
    const node = this.#child(target.schema, target.base);
    if (node.raw === target.schema) node.name ??= target.name;
    return node;
  }

  /** OpenAPI's inheritance is a circle: a parent is one of its children, and each child is all of its parent. */
  #parent(part: unknown): Node | undefined {
    const resolve = (schema: unknown, base: SchemaObject) =>
      isSchemaObject(schema) && typeof schema.$ref === "string"
        ? this.#document.references.resolve(schema.$ref, base)
        : undefined;
    const parent = resolve(part, this.#base);
    if (!parent || !isSchemaObject(parent.schema)) return undefined;
    const { schema, base, name } = parent;
    const children = listOf(schema.oneOf ?? schema.anyOf);
    if (!children.some((child) => resolve(child, base)?.schema === this.raw)) return undefined;
    if (!childless.has(schema)) childless.set(schema, { ...schema, oneOf: undefined, anyOf: undefined });
    const node = this.#child(childless.get(schema), base);
    node.name = `${name}Base`;
    return node;
  }

  /** Reads a schema that applies to the same value as this one, which is how a circle of them is found and cut. */
  #inPlace(node: Node): Node {
    if (node.#reading) return broken("a schema is defined as itself");
    if (!node.#rules && this.#document.depth > maxDepth) return broken(`schemas nest over ${maxDepth} deep`);
    node.#rules ??= node.#read();
    return node;
  }
}

const childless = new WeakMap<SchemaObject, SchemaObject>();

const entriesOf = (value: unknown): [string, unknown][] =>
  isSchemaObject(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
const stringsOf = (value: unknown): string[] => [...new Set(listOf(value).filter((item) => typeof item === "string"))];

function readScalars(raw: SchemaObject, rules: Rules): void {
  const names = raw.type == null ? [] : [raw.type].flat();
  if (names.length > 0) rules.types = 0;
  for (const name of names) {
    const kinds = name === null ? Kind.null : typeof name === "string" && kindsByName.get(name.toLowerCase());
    if (!kinds) rules.problem = `${typeof name === "string" ? name.slice(0, 50) : "a value of `type`"} is not a type`;
    rules.types |= kinds || Kind.any;
  }
  const marked = raw.format === "binary" && (rules.types & Kind.string) !== 0;
  rules.blob = marked || raw["x-blob"] === true || raw.type === "file";
  const bareObject = rules.types & Kind.map && rules.properties.size === 0 && rules.required.length === 0;
  rules.kinds = rules.blob || rules.types & Kind.string || bareObject ? rules.types | Kind.binary : rules.types;
  if (rules.blob && rules.types === Kind.any) rules.kinds = Kind.binary | Kind.string | Kind.map;

  if (raw.const !== undefined) rules.values = [raw.const];
  // Generators of OpenAPI documents write an empty list beside a type where they know no values.
  else if (Array.isArray(raw.enum) && (raw.enum.length > 0 || raw.type == null)) rules.values = raw.enum;
  if (typeof raw.contentMediaType === "string") rules.mediaType = raw.contentMediaType;
  if (typeof raw.pattern === "string") rules.pattern = raw.pattern;
  rules.unique = raw.uniqueItems === true;

  for (const keyword of boundKeywords) {
    const bound = typeof raw[keyword] === "bigint" ? Number(raw[keyword]) : raw[keyword];
    if (typeof bound !== "number" || !Number.isFinite(bound) || (keyword === "multipleOf" && bound <= 0)) continue;
    // In draft 04 a flag makes the plain bound exclusive.
    const exclusive = keyword === "minimum" ? "exclusiveMinimum" : keyword === "maximum" && "exclusiveMaximum";
    (rules.bounds ??= {})[exclusive && raw[exclusive] === true ? exclusive : keyword] = bound;
  }
}

function documentOf(root: SchemaObject): Document {
  return { references: new References(root), depth: 0, scopes: 0 };
}

const noDocument = documentOf({});
const fixed = (rules: Partial<Rules>): Node =>
  new Node({}, noDocument, {}, scopeOf([]), Object.assign(new Rules(), rules));
const broken = (problem: string): Node => fixed({ problem });
export const anything = fixed({});
export const nothing = fixed({ types: 0, kinds: 0 });

/** Reads a schema afresh, for a caller that keeps nothing of it. */
export function readSchema(schema: unknown): Node {
  if (!isSchemaObject(schema)) {
    return schema === false ? nothing : schema === true || schema == null ? anything : broken("it is not a schema");
  }
  const scope = scopeOf([schema]);
  const root = new Node(schema, documentOf(schema), schema, scope);
  scope.nodes.set(schema, root);
  return root;
}

export function childrenOf({ rules }: Node): Node[] {
  const children = [...rules.properties.values(), ...rules.prefix, ...rules.all, ...rules.maybe];
  for (const [, node] of rules.patterns) children.push(node);
  for (const { options } of rules.unions) for (const option of options) children.push(option);
  for (const node of [rules.extra, rules.items, ...Object.values(rules.side)]) if (node) children.push(node);
  return children;
}

/** `root` and all that it reaches, each once, nearest first. It does not enter the nodes that `skip` picks. */
export function* reachable(root: Node, skip?: (node: Node) => boolean): Generator<Node> {
  const nodes = new Set([root]);
  for (const node of nodes) {
    yield node;
    for (const child of childrenOf(node)) if (!skip?.(child)) nodes.add(child);
  }
}
