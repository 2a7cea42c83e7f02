import fc from "fast-check";

const formats: Record<string, string> = {
  "date-time": "2024-01-02T03:04:05Z",
  date: "2024-01-02",
  email: "a@example.com",
  uri: "https://example.com/a",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
  byte: "AAAA",
};

/** Optional fields are filled in down to this level, which is that of a body's own fields. */
const fullDepth = 1;

/** One schema that holds all that applies to a value, taking the first option of each union. */
function merged(schemas: any[], definitions: any): any {
  const whole: any = { properties: {}, required: [] };
  const parts = new Set(schemas);
  for (const part of parts) {
    const { $ref, allOf = [], anyOf = [], properties = {}, required = [], type, ...rest } = part;
    if ($ref) parts.add(definitions[$ref.split("/").at(-1)]);
    for (const each of [...allOf, ...anyOf.filter((option: any) => option.type !== "null").slice(0, 1)])
      parts.add(each);
    for (const [name, property] of Object.entries(properties)) (whole.properties[name] ??= []).push(property);
    whole.required.push(...required);
    whole.type ??= [type].flat().find((name) => name !== "null") ?? type;
    if (rest.enum && whole.enum) whole.enum = whole.enum.filter((value: unknown) => rest.enum.includes(value));
    for (const [key, value] of Object.entries(rest)) whole[key] ??= value;
  }
  return whole;
}

function sampleText({ pattern: given, format, minLength = 0, maxLength = Infinity }: any): string {
  const pattern = given?.replace("(?i)", "");
  const fits = (text: string) =>
    text.length >= minLength && text.length <= maxLength && (!pattern || new RegExp(pattern).test(text));
  const plain = [formats[format], "é 1&a".padEnd(minLength, "a").slice(0, maxLength), "a".repeat(minLength || 1)];
  const found = plain.find((text) => text !== undefined && fits(text));
  return (
    found ??
    fc.sample(fc.stringMatching(new RegExp(pattern)), { seed: 1, numRuns: 30 }).find((text) => text && fits(text))!
  );
}

function sampleOf(schemas: any[], definitions: any, depth: number): unknown {
  const schema = merged(schemas, definitions);
  if (schema.enum?.length > 0) return schema.enum.find((value: unknown) => value !== null) ?? null;
  if (schema.const !== undefined) return schema.const;
  if (schema.format === "binary") return Uint8Array.of(0, 200, 255);
  const names = Object.keys(schema.properties);
  switch (schema.type ?? (names.length > 0 ? "object" : schema.items ? "array" : "string")) {
    case "null":
      return null;
    case "boolean":
      return true;
    case "integer":
    case "number":
      return Math.min(
        Math.max(2, schema.minimum ?? -Infinity, (schema.exclusiveMinimum ?? -Infinity) + 1),
        schema.maximum ?? Infinity,
      );
    case "array": {
      const length = Math.min(Math.max(schema.minItems ?? 0, depth > 4 ? 0 : 1), schema.maxItems ?? Infinity);
      const choices = schema.uniqueItems && merged([schema.items ?? {}], definitions).enum;
      const item = () => sampleOf([schema.items ?? {}], definitions, depth + 1);
      return Array.from(
        { length },
        (_, index) => choices?.[index] ?? (schema.uniqueItems && index > 0 ? `${item()}${index}` : item()),
      );
    }
    case "object": {
      const optional =
        depth <= fullDepth
          ? names.filter(
              (name) =>
                name !== "filenames" && name !== "allPages" && !merged(schema.properties[name], definitions).readOnly,
            )
          : names.slice(0, schema.minProperties ?? 0);
      const wanted = [...new Set<string>([...schema.required, ...optional])].slice(0, schema.maxProperties);
      if (wanted.length === 0 && depth > 0 && (schema.minProperties || schema.additionalProperties)) wanted.push("key");
      const partsOf = (name: string) => schema.properties[name] ?? [schema.additionalProperties ?? {}];
      return Object.fromEntries(wanted.map((name) => [name, sampleOf(partsOf(name), definitions, depth + 1)]));
    }
    default:
      return sampleText(schema);
  }
}

/** Arguments for a tool, with every parameter and every writable field of its body. */
export const sampleArguments = (schema: any): any => sampleOf([schema], schema.$defs, 0);
