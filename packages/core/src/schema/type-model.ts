/** The language-neutral form of a schema, which every stub printer reads. It is finite: cycles go through `ref`. */
export type Type =
  | { kind: "unknown" | "never" | "null" | "boolean" | "integer" | "number" | "string" | "blob" }
  | { kind: "literal"; value: boolean | number | string }
  | { kind: "list"; item: Type }
  | { kind: "tuple"; items: Type[]; rest?: Type }
  | ObjectType
  /** At least two options, none of them a union. */
  | { kind: "union"; options: Type[] }
  /** Only where the parts could not be merged into one object. */
  | { kind: "intersection"; parts: Type[] }
  /** The name of one of `Declarations.aliases`. */
  | { kind: "ref"; name: string };

/** `rest` is the type of keys other than `fields`; absent if there are none. */
export type ObjectType = { kind: "object"; fields: Field[]; rest?: Type };

export type Field = {
  /** The key on the wire, which need not be an identifier. */
  name: string;
  type: Type;
  required: boolean;
  /** The description with the default, format and bounds. Raw text: it may hold anything, comment marks included. */
  doc?: string;
};

/**
 * A shared or recursive type. Its name is ASCII, starts with a capital and is unique within its `Declarations`. It is
 * none of the common type names of TypeScript or Python, such as `Record`, `Any` or `Literal`.
 */
export type Alias = { name: string; type: Type; doc?: string };

export type ToolType = {
  /** As a script spells it, from the root on. Each segment matches `[A-Za-z_][A-Za-z0-9_]*`, but may be a keyword. */
  path: readonly string[];
  doc?: string;
  /** Arguments that are passed by position, ahead of `input`. */
  positional: Field[];
  /** The other arguments. */
  input: ObjectType;
  output: Type;
  /** True if `output` was learned from real results, not declared. */
  learned: boolean;
  /** True for `store` and `load`, which answer at once where a tool gives a promise. */
  immediate?: boolean;
};

/** No tool's path is the start of another's. */
export type Declarations = { tools: ToolType[]; aliases: Alias[] };
