import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Schema, Tool } from "../tool.js";
import { isStandard, jsonSchemaOf } from "./json-schema.js";
import { anything, type Node, readSchema } from "./node.js";
import { blank, type Outline, outlineOf } from "./outline.js";
import type { Path } from "./problem.js";
import { type Validate, validatorOf } from "./standard.js";
import type { Validator } from "./validator.js";

/** What is kept of an input schema once it has been used. */
export type Input = {
  root: Node;
  outline: Outline;
  /** If set, it has the last word, and `root` only guides repairs and wording. */
  standard: Validate | undefined;
  /** Undefined until the first call, and null if the schema is plain. */
  validator: Validator | null | undefined;
};

const inputs = new WeakMap<object, Input>();
const unchecked: Input = { root: anything, outline: blank, standard: undefined, validator: undefined };

export function inputOf(schema: Schema | undefined): Input {
  if ((typeof schema !== "object" && typeof schema !== "function") || schema === null) return unchecked;
  let input = inputs.get(schema);
  if (!input) {
    const root = readSchema(jsonSchemaOf(schema, "input"));
    const standard = isStandard(schema) ? validatorOf(schema, root) : undefined;
    inputs.set(schema, (input = { root, outline: outlineOf(root), standard, validator: undefined }));
  }
  return input;
}

const results = new WeakMap<object, Outline>();

export function resultOutline({ outputSchema }: Tool): Outline {
  const schema = jsonSchemaOf(outputSchema, "output");
  if (typeof schema !== "object") return blank;
  if (!results.has(schema)) results.set(schema, outlineOf(readSchema(schema)));
  return results.get(schema)!;
}

export function pathOf(issue: StandardSchemaV1.Issue): Path {
  return Array.from(issue.path ?? [], (segment) => {
    const key = typeof segment === "object" ? segment.key : segment;
    return typeof key === "number" ? key : String(key);
  });
}
