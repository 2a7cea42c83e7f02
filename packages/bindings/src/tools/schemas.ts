import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Awaitable, Schema } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { fieldsOf, isFields } from "../fields.js";
import { isFunction } from "./adapter.js";

const zod = lazyModule(() => import("./zod.js"));

type Result = StandardSchemaV1.Result<unknown>;
type Validate = (value: unknown) => Result | Promise<Result>;

/** What the AI SDK's `jsonSchema()` and `zodSchema()` make. */
type Wrapped = {
  jsonSchema: Awaitable<object>;
  validate?(value: unknown): Awaitable<{ success: true; value: unknown } | { success: false; error: Error }>;
};

/** Before 3.24, zod's schemas were no Standard Schemas. */
type OldZod = {
  safeParseAsync(value: unknown): Promise<{ data?: unknown; error?: { issues: StandardSchemaV1.Issue[] } }>;
};

export const isStandard = (value: unknown): value is StandardSchemaV1 =>
  (isFields(value) || isFunction(value)) && "~standard" in value;

const isWrapped = (value: unknown): value is Wrapped => isFields(value) && Symbol.for("vercel.ai.schema") in value;

const isOldZod = (value: unknown): value is OldZod => isFields(value) && "_def" in value && "safeParseAsync" in value;

function then<T, U>(value: Awaitable<T>, next: (value: T) => U): U | Promise<U> {
  return isFunction(fieldsOf(value).then) ? Promise.resolve(value).then(next) : next(value as T);
}

function standard(validate: Validate, jsonSchema: unknown): StandardSchemaV1 {
  const props = { version: 1, vendor: "tercet", validate, jsonSchema } as const;
  return { "~standard": props };
}

function unwrapped({ jsonSchema, validate }: Wrapped): Awaitable<Schema> {
  return then(jsonSchema, (json) => {
    if (!validate) return json as Schema;
    const check: Validate = (value) =>
      then(validate(value), (result): Result => {
        if (result.success) return { value: result.value };
        return { issues: (result.error as { issues?: StandardSchemaV1.Issue[] }).issues ?? [result.error] };
      });
    return standard(check, { input: () => json, output: () => json });
  });
}

async function describedZod(schema: StandardSchemaV1 | OldZod): Promise<Schema> {
  const { jsonSchemaOfZod } = await zod();
  const validate: Validate = isStandard(schema)
    ? (value) => schema["~standard"].validate(value)
    : (value) =>
        schema.safeParseAsync(value).then(({ data, error }) => (error ? { issues: error.issues } : { value: data }));
  return standard(validate, {
    input: () => jsonSchemaOfZod(schema, "input"),
    output: () => jsonSchemaOfZod(schema, "output"),
  });
}

/** The AI SDK's `lazySchema` is a function that gives the wrapped schema. */
function forced(given: unknown): unknown {
  if (!isFunction(given) || isStandard(given)) return given;
  try {
    const schema = given();
    return isWrapped(schema) ? schema : given;
  } catch {
    return given;
  }
}

function isJsonSchema(schema: unknown): boolean {
  if (!isFields(schema)) return typeof schema === "boolean";
  // Another library's validator, a promise, or a bare `{ id: z.number() }` would pass as a JSON Schema that says nothing.
  if (["validate", "parse", "then"].some((key) => isFunction(schema[key]))) return false;
  return typeof schema.type === "string" || !Object.values(schema).some((part) => isStandard(part) || isOldZod(part));
}

/** A schema as the sandbox reads it, from any wrapping that is known. Null for what is no schema. */
export function schemaOf(given: unknown): Awaitable<Schema | undefined> | null {
  if (given === undefined) return undefined;
  const schema = forced(given);
  if (isWrapped(schema)) return unwrapped(schema);
  if (isStandard(schema)) {
    const props = schema["~standard"];
    return props.vendor === "zod" && !("jsonSchema" in props) ? describedZod(schema) : schema;
  }
  if (isOldZod(schema)) return describedZod(schema);
  return isJsonSchema(schema) ? (schema as Schema) : null;
}

const keywords = /^(type|enum|const|required|not|if|\$ref|\$dynamicRef|(all|any|one)Of|depend.*|.*[pP]ropert.*|items)$/;
const remarks = /^(\$.*|title|description|default|examples|definitions)$/;

/** True of `{ id: "number" }`, or of a schema under a key such as `schema`: valid JSON Schema, which allows anything. */
export function saysNothing(schema: unknown): boolean {
  if (!isFields(schema) || isStandard(schema) || isWrapped(schema) || isOldZod(schema)) return false;
  const keys = Object.keys(schema);
  return !keys.some((key) => keywords.test(key)) && keys.some((key) => !remarks.test(key));
}

/** Refuses what `schema` refuses, and leaves the value as it is. */
export function checkingOnly(schema: Schema | undefined): Schema | undefined {
  if (!isStandard(schema)) return schema;
  const props = schema["~standard"];
  const validate: Validate = (value) => then(props.validate(value), (result) => (result.issues ? result : { value }));
  return standard(validate, fieldsOf(props).jsonSchema);
}

/** `args` with the defaults and transforms of a schema that they are known to fit. */
export async function parsedWith(given: unknown, args: unknown): Promise<unknown> {
  const schema = await schemaOf(given);
  const result = isStandard(schema) ? await schema["~standard"].validate(args) : undefined;
  return result && !result.issues ? result.value : args;
}
