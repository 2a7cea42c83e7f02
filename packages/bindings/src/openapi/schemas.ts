import type { JsonSchema } from "@tercet/core";
import { type Document, segmentsOf } from "./document.js";
import { type Fields, fieldsOf, isFields, listOf, textOf } from "../fields.js";
import { isJson, isText } from "./media-types.js";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Before 3.1, only these count beside a reference. The standard ignores even them, but authors mean them. */
const annotations = words("description default deprecated nullable readOnly writeOnly");
const dataKeywords = words(`${[...annotations].join(" ")} title type format enum const pattern minimum maximum
  exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minProperties
  maxProperties minContains maxContains dependentRequired contentMediaType contentEncoding $recursiveAnchor $recursiveRef`);
const schemaKeywords = words(`items additionalItems additionalProperties not if then else contains propertyNames
  unevaluatedProperties unevaluatedItems`);
const listKeywords = words("allOf anyOf oneOf prefixItems");
const mapKeywords = words("properties patternProperties dependentSchemas");

const prefix = "#/$defs/";
/** Anything deeper becomes a definition, which is converted from a queue and not by recursion. */
const maxDepth = 40;

/** The properties of an object's schema, through references and combinations. `open`: others are welcome too. */
export type Members = { properties: Map<string, unknown>; open: boolean; object: boolean };

/**
 * Makes JSON Schema of a spec's schemas, on demand. Each definition is converted once, into one `$defs` that all the
 * API's tools share, so the work and the memory are linear in the spec however its schemas refer to each other.
 */
export class Schemas {
  readonly #document: Document;
  readonly #warn: (problem: string) => void;
  readonly #definitions: Fields = {};
  readonly #names = new Map<unknown, string>();
  readonly #uses = new Map<string, number>();
  readonly #defined = new Set<unknown>();
  readonly #waiting: unknown[] = [];
  readonly #seen = new Set<unknown>();
  readonly #converted = new Map<unknown, Fields>();

  constructor(document: Document, warn: (problem: string) => void) {
    this.#document = document;
    this.#warn = warn;
    const { definitions, components } = document.root;
    for (const [name, schema] of Object.entries(fieldsOf(definitions ?? fieldsOf(components).schemas))) {
      if (isFields(schema)) this.#name(schema, name);
    }
  }

  /** The result refers to `$defs` that only `root` adds. */
  convert(schema: unknown): Fields {
    let converted = this.#converted.get(schema);
    if (converted === undefined) {
      this.#converted.set(schema, (converted = fieldsOf(this.#part(schema, "Shape", 0))));
      while (this.#waiting.length > 0) {
        const next = this.#waiting.pop();
        const name = this.#names.get(next)!;
        this.#definitions[name] = this.#body(next as Fields, name, 0);
      }
    }
    return converted;
  }

  /** A whole schema. As JSON it holds only the definitions that it reaches. */
  root(schema: Fields): JsonSchema {
    const toJSON = () => {
      const $defs = this.#reachedFrom(schema);
      return Object.keys($defs).length === 0 ? schema : { ...schema, $defs };
    };
    return Object.defineProperty({ ...schema, $defs: this.#definitions }, "toJSON", { value: toJSON });
  }

  /** `schema` and those that apply to the same value. */
  *facets(schema: unknown, keywords = ["allOf", "anyOf", "oneOf"]): Generator<Fields> {
    const all = new Set([schema]);
    for (const facet of all) {
      if (!isFields(facet)) continue;
      yield facet;
      if (typeof facet.$ref === "string") all.add(this.#document.target(facet.$ref));
      for (const keyword of keywords) for (const part of listOf(facet[keyword])) all.add(part);
    }
  }

  members(schema: unknown, keywords?: string[]): Members {
    const properties = new Map<string, unknown>();
    const types = new Set<unknown>();
    let open = false;
    for (const facet of this.facets(schema, keywords)) {
      for (const [name, property] of Object.entries(fieldsOf(facet.properties))) {
        if (!properties.has(name)) properties.set(name, property);
      }
      for (const type of [facet.type ?? []].flat()) types.add(type);
      open ||= Boolean(facet.additionalProperties ?? facet.patternProperties);
    }
    const object = properties.size > 0 || types.has("object") || types.size === 0;
    return { properties, open: object && (open || properties.size === 0), object };
  }

  /** True for bytes; with `orList`, also for a list of them. */
  isBinary(schema: unknown, orList = false): boolean {
    for (const facet of this.facets(schema)) {
      if (saysBinary(facet) || (orList && this.isBinary(facet.items))) return true;
    }
    return false;
  }

  #name(schema: unknown, hint: string): string {
    let name = this.#names.get(schema);
    if (name !== undefined) return name;
    const base = hint.replace(/\.(json|ya?ml)$/i, "").replace(/^.*\/|^__|[^\w.-]+/gs, "_") || "Shape";
    for (name = base; this.#uses.has(name); name = `${base}${this.#uses.get(base)}`) {
      this.#uses.set(base, this.#uses.get(base)! + 1);
    }
    this.#uses.set(name, 1);
    this.#names.set(schema, name);
    return name;
  }

  #define(schema: Fields, hint: string): string {
    if (!this.#defined.has(schema)) this.#waiting.push(schema);
    this.#defined.add(schema);
    return prefix + this.#name(schema, hint);
  }

  #part(schema: unknown, hint: string, depth: number): unknown {
    if (!isFields(schema)) return schema ?? {};
    // YAML's aliases and dereferenced documents share parts, even in circles, with no reference to show it.
    const nested = Object.keys(schema).some(
      (key) => schemaKeywords.has(key) || listKeywords.has(key) || mapKeywords.has(key),
    );
    if (this.#names.has(schema) || (nested && (this.#seen.has(schema) || depth > maxDepth))) {
      return { $ref: this.#define(schema, textOf(schema.title) || hint) };
    }
    if (nested) this.#seen.add(schema);
    return this.#body(schema, hint, depth);
  }

  #body(schema: Fields, hint: string, depth: number): Fields {
    const result: Fields = {};
    const part = (child: unknown, name = hint) => this.#part(child, name, depth + 1);
    const onlyNotes = typeof schema.$ref === "string" && this.#document.version !== "3.1";
    for (const [key, value] of Object.entries(schema)) {
      if (value === undefined || (onlyNotes && !annotations.has(key))) continue;
      if (dataKeywords.has(key)) result[key] = plain(value, { left: 100_000 });
      else if (key === "required" && Array.isArray(value)) result.required = value.map(String);
      else if (mapKeywords.has(key) && isFields(value)) {
        result[key] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, part(child, name)]));
      } else if (Array.isArray(value) && (listKeywords.has(key) || key === "items")) {
        // The options of a real `oneOf` often overlap, and the server knows which was meant.
        const keyword = key === "oneOf" && schema.anyOf === undefined ? "anyOf" : key;
        result[keyword] = value.map((child) => part(child));
      } else if (schemaKeywords.has(key) && value !== null) result[key] = part(value);
    }
    const reference = schema.$ref ?? schema.$dynamicRef;
    if (typeof reference === "string") this.#refer(result, reference);
    if (schema["x-nullable"] === true) result.nullable = true;
    mendChoices(result);
    if (saysBinary(schema)) {
      if (result.type === "file" || result.type === undefined) result.type = "string";
      result.format = "binary";
      delete result.contentEncoding;
    }
    for (const [flag, bound] of [
      ["exclusiveMinimum", "minimum"],
      ["exclusiveMaximum", "maximum"],
    ] as const) {
      if (result[flag] === true && result[bound] !== undefined) {
        result[flag] = result[bound];
        delete result[bound];
      } else if (typeof result[flag] === "boolean") delete result[flag];
    }
    const note = schema.readOnly === true ? "Read-only." : schema.writeOnly === true ? "Never in results." : "";
    if (note !== "") result.description = `${note} ${textOf(result.description)}`.trim();
    this.#waiveReadOnly(schema, result);
    return result;
  }

  #refer(result: Fields, reference: string): void {
    const target = this.#document.target(reference);
    if (isFields(target)) {
      const segments = segmentsOf(reference).filter(
        (segment) => !/^(\d+|items|schema|allOf|anyOf|oneOf)$/.test(segment),
      );
      result.$ref = this.#define(target, segments.at(-1) ?? reference);
    } else if (typeof target !== "boolean") this.#warn(this.#document.problem(reference));
  }

  /** A `readOnly` property is required only of responses, even where another part of an `allOf` declares it. */
  #waiveReadOnly(schema: Fields, result: Fields): void {
    let inherited: Members | undefined;
    const declared = fieldsOf(schema.properties);
    const isNeeded = (name: string): boolean => {
      const property = declared[name] ?? (inherited ??= this.members(schema, ["allOf"])).properties.get(name);
      return ![...this.facets(property, ["allOf"])].some((facet) => facet.readOnly === true);
    };
    if (Array.isArray(result.required)) result.required = result.required.filter(isNeeded);
    for (const part of listOf(result.allOf)) {
      if (!isFields(part) || !Array.isArray(part.required)) continue;
      part.required = part.required.filter((name: string) => name in fieldsOf(part.properties) || isNeeded(name));
    }
  }

  #reachedFrom(schema: Fields): Fields {
    const reached: Fields = {};
    const queue: unknown[] = [schema];
    for (const value of queue) {
      if (typeof value !== "object" || value === null) continue;
      for (const [key, item] of Object.entries(value)) {
        const name = key === "$ref" && typeof item === "string" ? item.slice(prefix.length) : undefined;
        if (name === undefined) queue.push(item);
        else if (!Object.hasOwn(reached, name)) queue.push((reached[name] = this.#definitions[name]));
      }
    }
    return reached;
  }
}

function saysBinary({ type, format, contentEncoding, contentMediaType }: Fields): boolean {
  if (type === "file" || format === "binary" || contentEncoding === "binary") return true;
  if (typeof contentMediaType !== "string" || contentEncoding !== undefined || format !== undefined) return false;
  return !isText(contentMediaType) && !isJson(contentMediaType);
}

/** Specs often give choices that are not of their own type, which no value could satisfy. */
function mendChoices(schema: Fields): void {
  const { type, enum: choices } = schema;
  if (!Array.isArray(choices)) return;
  if (type === "array" && !choices.some(Array.isArray)) {
    delete schema.enum;
    const items: Fields = { enum: choices, ...fieldsOf(schema.items) };
    mendChoices(items);
    if (!Array.isArray(schema.items)) schema.items = items;
  } else schema.enum = choices.map((choice: unknown) => choiceAs(type, choice));
}

function choiceAs(type: unknown, choice: unknown): unknown {
  // Unquoted in YAML, `1` and `true` are not text.
  if (type === "string" && (Number.isSafeInteger(choice) || typeof choice === "boolean")) return String(choice);
  if (typeof choice !== "string") return choice;
  if (type === "boolean" && /^(true|false)$/.test(choice)) return choice === "true";
  const isNumeral = Number.isFinite(Number(choice)) && String(Number(choice)) === choice;
  return isNumeral && (type === "integer" || type === "number") ? Number(choice) : choice;
}

/** A copy that `JSON.stringify` can write, of bounded size even if aliases multiply it or lead in a circle. */
function plain(value: unknown, budget: { left: number }, depth = 0): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (depth > maxDepth || (depth > 0 && (budget.left -= 1 + Object.keys(value).length) < 0)) return null;
  if (Array.isArray(value)) return value.map((item) => plain(item, budget, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, budget, depth + 1)]));
}
