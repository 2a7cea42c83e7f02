import { declare } from "./declare.js";
import { isSmall, unknownType } from "./type-algebra.js";
import type { Field, ObjectType, ToolType, Type } from "./type-model.js";

/** Named types are spelt out this many names deep, or less if a signature would then have too many parts. */
const maxNames = 3;
const maxParts = 80;

/** One tool's type for a signature, which has no room for aliases: their fields stand in their place. */
export function declareCall(entry: Parameters<typeof declare>[0][number]): ToolType {
  const { tools, aliases } = declare([entry]);
  const tool = tools[0]!;
  if (aliases.length === 0) return tool;
  const bodies = new Map(aliases.map(({ name, type }) => [name, type]));

  function expand(type: Type, inside: readonly string[], depth: number): Type {
    const inner = (part: Type): Type => expand(part, inside, depth);
    const rest = "rest" in type && type.rest && { rest: inner(type.rest) };
    switch (type.kind) {
      case "ref":
        if (inside.length === depth || inside.includes(type.name)) return type;
        return expand(bodies.get(type.name)!, [...inside, type.name], depth);
      case "list":
        return { ...type, item: inner(type.item) };
      case "tuple":
        return { ...type, items: type.items.map(inner), ...rest };
      case "object":
        return { ...type, fields: type.fields.map((field) => ({ ...field, type: inner(field.type) })), ...rest };
      case "union":
        return {
          ...type,
          options: type.options.map(inner).flatMap((part) => (part.kind === "union" ? part.options : part)),
        };
      case "intersection":
        return { ...type, parts: type.parts.map(inner) };
      default:
        return type;
    }
  }

  function fitted(type: Type, least: number): Type {
    let best = expand(type, [], least);
    for (let depth = least + 1; depth <= maxNames && isSmall(best, maxParts); depth++) {
      const deeper = expand(type, [], depth);
      if (!isSmall(deeper, maxParts)) break;
      best = deeper;
    }
    return best;
  }
  return { ...tool, input: fitted(tool.input, 0) as ObjectType, output: fitted(tool.output, 1) };
}

const key: Field = { name: "key", type: { kind: "string" }, required: true };
const builtin = { input: { kind: "object", fields: [] } as ObjectType, learned: false, immediate: true };

/** `store` and `load`, which are no tools, declared as if they were. */
export const storeTypes: readonly ToolType[] = [
  {
    ...builtin,
    path: ["load"],
    doc: "Reads a value that an earlier script stored.",
    positional: [key],
    output: unknownType,
  },
  {
    ...builtin,
    path: ["store"],
    doc: "Keeps a value for later scripts, in place of what the key held.",
    positional: [key, { name: "value", type: unknownType, required: true }],
    output: { kind: "null" },
  },
];
