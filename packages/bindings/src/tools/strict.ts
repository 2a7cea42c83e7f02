/**
 * OpenAI's strict mode has no optional fields, so its SDKs turn one into a required field that may be null. A script should
 * still be free to leave it out.
 */
import { type Fields, fieldsOf, isFields, listOf } from "../fields.js";

const isNull = (schema: unknown): boolean => [fieldsOf(schema).type].flat().includes("null");

/** What a field that is left out stands for. Undefined if it must be given. */
function fallbackOf(field: unknown): unknown {
  const { anyOf, default: given } = fieldsOf(field);
  return given !== undefined ? given : isNull(field) || listOf(anyOf).some(isNull) ? null : undefined;
}

/** The one choice besides null. In a wider union, every field stays required. */
function branchOf({ anyOf }: Fields): unknown {
  const others = listOf(anyOf).filter((branch) => !isNull(branch));
  return others.length === 1 ? others[0] : undefined;
}

/** The schema, less the demand for the fields that `withFallbacks` fills in. */
export function relaxed(schema: unknown): unknown {
  if (!isFields(schema)) return schema;
  const { properties, required, items, anyOf } = schema;
  const result = { ...schema };
  if (isFields(properties)) {
    result.properties = Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, relaxed(field)]));
    result.required = listOf(required).filter((key) => fallbackOf(properties[key as string]) === undefined);
  }
  if (isFields(items)) result.items = relaxed(items);
  if (branchOf(schema)) result.anyOf = listOf(anyOf).map(relaxed);
  return result;
}

/** The value as a model in strict mode would have written it. */
export function withFallbacks(schema: unknown, value: unknown): unknown {
  if (!isFields(schema)) return value;
  const branch = branchOf(schema);
  const given = branch ? withFallbacks(branch, value) : value;
  if (Array.isArray(given)) return given.map((item) => withFallbacks(schema.items, item));
  if (!isFields(given)) return given;
  const fields = Object.entries(fieldsOf(schema.properties)).flatMap(([key, field]) => {
    if (Object.hasOwn(given, key)) return [[key, withFallbacks(field, given[key])]];
    return listOf(schema.required).includes(key) ? [[key, fallbackOf(field)]] : [];
  });
  return { ...given, ...Object.fromEntries(fields) };
}
