import type { Tool } from "../tool.js";
import { jsonSchemaOf } from "./json-schema.js";
import { setField } from "../value.js";

/** How to look at an argument, which is a value at run time and a literal in the check. */
export interface Reader<T> {
  /** The fields, if it is a map. */
  fields(argument: T): Record<string, T> | undefined;
  /** True if it stands for no argument at all. */
  absent(argument: T): boolean;
}

/** The one argument that a lone value can be meant for: the only required one, or the only one. */
function soleArgument(tool: Tool): string | undefined {
  const schema = jsonSchemaOf(tool.inputSchema, "input");
  if (typeof schema !== "object") return undefined;
  const { required, properties } = schema;
  const names = Array.isArray(required) && required.length > 0 ? required : Object.keys(properties ?? {});
  return names.length === 1 ? String(names[0]) : undefined;
}

/** Makes a tool's one object of a call's positional and keyword arguments, or says why that cannot be done. */
export function foldArguments<T>(
  tool: Tool,
  args: readonly T[],
  named: Record<string, T> | undefined,
  reader: Reader<T>,
  repair: (name: string) => boolean,
): Record<string, T> | string {
  if (args.length === 0 && named !== undefined) return named;
  const { positional = [] } = tool;
  const lone = args.length === 1 && named === undefined ? reader.fields(args[0]!) : undefined;
  if (lone !== undefined && (positional.length === 0 || Object.hasOwn(lone, positional[0]!))) return lone;

  const pairs: [string, T][] = [];
  for (const [index, argument] of args.entries()) {
    const fields = reader.fields(argument);
    const name = positional[index];
    if (name !== undefined) pairs.push([name, argument]);
    else if (fields !== undefined) pairs.push(...Object.entries(fields));
    else if (!reader.absent(argument)) {
      const sole = index === 0 ? soleArgument(tool) : undefined;
      if (sole === undefined || !repair("positional_argument")) {
        const rule = positional.length === 0 ? "by name" : `by name after ${positional.join(", ")}`;
        return `argument ${index + 1} has no name; this tool takes its arguments ${rule}`;
      }
      pairs.push([sole, argument]);
    }
  }
  const folded: Record<string, T> = {};
  for (const [name, argument] of [...pairs, ...Object.entries(named ?? {})]) {
    if (Object.hasOwn(folded, name)) return `${name} is given twice`;
    setField(folded, name, argument);
  }
  return folded;
}
