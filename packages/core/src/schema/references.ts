import { isSchemaObject, type SchemaObject } from "./json-schema.js";

/** `base` is the schema that `#` means inside `schema`. */
export type Target = { schema: unknown; base: SchemaObject; name: string };

type Index = { addresses: Map<SchemaObject, string>; targets: Map<string, Target>; dynamic: Set<SchemaObject> };

const dataKeywords: ReadonlySet<string> = new Set(["const", "default", "enum", "example", "examples"]);
const mapKeywords: ReadonlySet<string> = new Set(["$defs", "definitions", "properties"]);

function idOf(schema: SchemaObject): string | undefined {
  const id = schema.$id ?? schema.id;
  return typeof id === "string" ? id : undefined;
}

function unescape(segment: string): string {
  try {
    segment = decodeURIComponent(segment);
  } catch {
    // A bare `%` stands for itself.
  }
  return segment.replaceAll("~1", "/").replaceAll("~0", "~");
}

/** Resolves references within one schema. Nothing is ever fetched. */
export class References {
  /** These drafts ignore all that stands beside a `$ref`. */
  readonly beforeDraft2019: boolean;
  readonly #root: SchemaObject;
  /** Built on the first reference that is not a plain pointer. */
  #index: Index | undefined;

  constructor(root: SchemaObject) {
    this.#root = root;
    this.beforeDraft2019 = typeof root.$schema === "string" && /draft-0\d/.test(root.$schema);
  }

  baseOf(schema: unknown, outer: SchemaObject): SchemaObject {
    if (!isSchemaObject(schema) || (this.beforeDraft2019 && typeof schema.$ref === "string")) return outer;
    return schema.$recursiveAnchor === true || idOf(schema)?.startsWith("#") === false ? schema : outer;
  }

  resolve(reference: string, base: SchemaObject): Target | undefined {
    if (reference === "#" || reference === "#/" || reference === "") return this.#follow(base, "");
    if (reference.startsWith("#/")) return this.#follow(base, reference) ?? this.#follow(this.#root, reference);
    const { addresses, targets } = (this.#index ??= this.#scan());
    const [address = "", fragment = ""] = absolute(reference, addresses.get(base)).split("#");
    if (!fragment.startsWith("/")) return targets.get(`${address}#${fragment}`);
    const resource = targets.get(`${address}#`);
    return resource && this.#follow(resource.base, fragment);
  }

  /** Where the reference names a `$dynamicAnchor`, the first of the `outer` resources that has one so named wins. */
  resolveDynamic(reference: string, base: SchemaObject, outer: readonly SchemaObject[]): Target | undefined {
    const target = this.resolve(reference, base);
    const anchor = reference.split("#")[1];
    const isAnchor = (found?: Target) =>
      anchor && isSchemaObject(found?.schema) && found.schema.$dynamicAnchor === anchor;
    return (isAnchor(target) && outer.map((resource) => this.resolve(`#${anchor}`, resource)).find(isAnchor)) || target;
  }

  isDynamic(resource: SchemaObject): boolean {
    return (this.#index ??= this.#scan()).dynamic.has(resource);
  }

  #follow(base: SchemaObject, pointer: string): Target | undefined {
    const target: Target = { schema: base, base, name: "" };
    for (const segment of pointer.split("/").slice(1).map(unescape)) {
      const { schema } = target;
      if (typeof schema !== "object" || schema === null || !Object.hasOwn(schema, segment)) return undefined;
      target.schema = (schema as SchemaObject)[segment];
      target.base = this.baseOf(target.schema, target.base);
      if (!/^(\d+|items|anyOf|oneOf|allOf|additionalProperties)$/.test(segment)) target.name = segment;
    }
    return target;
  }

  #scan(): Index {
    const dynamic = new Set<SchemaObject>();
    const addresses = new Map<SchemaObject, string>();
    const targets = new Map<string, Target>();
    const seen = new Set<unknown>();
    const queue: Target[] = [{ schema: this.#root, base: this.#root, name: "" }];
    for (const { schema, base: outer, name } of queue) {
      if (typeof schema !== "object" || schema === null || seen.has(schema)) continue;
      seen.add(schema);
      const base = this.baseOf(schema, outer);
      if (isSchemaObject(schema)) {
        const [address = "", fragment] = absolute(idOf(schema) ?? "", addresses.get(outer)).split("#");
        if (schema === base) addresses.set(base, address);
        if (schema.$dynamicAnchor !== undefined) dynamic.add(base);
        for (const anchor of [schema === base && "", fragment, schema.$anchor, schema.$dynamicAnchor]) {
          if (typeof anchor === "string") targets.set(`${address}#${anchor}`, { schema, base, name });
        }
      }
      for (const [key, child] of Object.entries(schema)) {
        if (mapKeywords.has(name) || !dataKeywords.has(key)) queue.push({ schema: child, base, name: key });
      }
    }
    return { addresses, targets, dynamic };
  }
}

function absolute(reference: string, base = "schema:/root"): string {
  if (reference === "") return base;
  return URL.canParse(reference, base) ? new URL(reference, base).href : reference;
}
