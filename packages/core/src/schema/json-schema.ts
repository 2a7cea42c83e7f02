import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { JsonSchema, Schema } from "../tool.js";

export type SchemaObject = Exclude<JsonSchema, boolean>;

export function isSchemaObject(value: unknown): value is SchemaObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Some libraries' schemas are functions. */
export function isStandard(schema: Schema | undefined): schema is StandardSchemaV1 {
  return (typeof schema === "function" || isSchemaObject(schema)) && "~standard" in schema;
}

const converted = {
  input: new WeakMap<object, JsonSchema | undefined>(),
  output: new WeakMap<object, JsonSchema | undefined>(),
};

/** The same object on every call. Undefined for a Standard Schema that cannot give JSON Schema. */
export function jsonSchemaOf(schema: Schema | undefined, side: "input" | "output"): JsonSchema | undefined {
  if (!isStandard(schema)) return schema ?? undefined;
  if (!converted[side].has(schema)) converted[side].set(schema, convert(schema, side));
  return converted[side].get(schema);
}

function convert(schema: StandardSchemaV1, side: "input" | "output"): JsonSchema | undefined {
  const { jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
  for (const target of ["draft-2020-12", "draft-07"]) {
    try {
      // Without the option, zod gives up on the whole schema for one date or custom check.
      const json = jsonSchema?.[side]({ target, libraryOptions: { unrepresentable: "any" } });
      // The copy sheds the hidden `~standard` that zod leaves on its result.
      return json && { ...json };
    } catch {
      // A library throws for a target that it does not know.
    }
  }
  return undefined;
}
