/** JSON Schema for the zod schemas that cannot give their own: those of zod 3, of zod 4 before 4.2, and of `zod/mini`. */
import { zodToJsonSchema } from "zod-to-json-schema";
import { type $ZodType, toJSONSchema } from "zod/v4/core";

export function jsonSchemaOfZod(schema: object, side: "input" | "output"): object {
  if ("_zod" in schema) return toJSONSchema(schema as $ZodType, { io: side, unrepresentable: "any" });
  return zodToJsonSchema(schema as Parameters<typeof zodToJsonSchema>[0], {
    pipeStrategy: side,
    effectStrategy: side === "input" ? "input" : "any",
    // Only a strict object refuses other keys.
    removeAdditionalStrategy: "strict",
    allowedAdditionalProperties: undefined,
  });
}
