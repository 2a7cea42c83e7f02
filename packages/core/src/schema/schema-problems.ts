import type { Tool } from "../tool.js";
import { jsonSchemaOf, type SchemaObject } from "./json-schema.js";
import { reachable, readSchema } from "./node.js";

/** For each `$defs`, the definitions that are known to have no problem, so that tools which share it skip them. */
const sound = new WeakMap<object, WeakSet<SchemaObject>>();

/** What is broken in the parts of its schemas that a tool reaches. Those parts are `unknown`, and allow anything. */
export function schemaProblems(tool: Tool): string[] {
  return (["input", "output"] as const).flatMap((side) => {
    const root = readSchema(jsonSchemaOf(tool[`${side}Schema`], side));
    const definitions = root.raw.$defs ?? root.raw.definitions;
    const owner = typeof definitions === "object" && definitions !== null ? definitions : undefined;
    const known = (owner && sound.get(owner)) ?? new WeakSet();
    const nodes = [...reachable(root, (node) => known.has(node.raw))];
    const problems = new Set(nodes.flatMap(({ rules }) => rules.problem ?? []));
    if (owner && problems.size === 0) {
      for (const node of nodes) if (node.name !== undefined) known.add(node.raw);
      sound.set(owner, known);
    }
    return [...problems].map((problem) => `in the ${side} schema, ${problem}`);
  });
}
