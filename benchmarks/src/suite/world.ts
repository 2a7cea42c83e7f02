import type { JsonSchema, Tool, ToolContext } from "@tercet/core";
import type { Random } from "../random.js";

/** A JSON Schema that remembers its TypeScript type. Written by hand, since every keyword costs the model tokens. */
export type Typed<T> = Exclude<JsonSchema, boolean> & { readonly $type?: T };
export type Fields = Record<string, Typed<unknown>>;
export type Values<F extends Fields> = { [K in keyof F]: F[K] extends Typed<infer T> ? T : never };

export const integer: Typed<number> = { type: "integer" };
export const string: Typed<string> = { type: "string" };
export const boolean: Typed<boolean> = { type: "boolean" };
export const oneOf = (...values: string[]): Typed<string> => ({ type: "string", enum: values });
export const listOf = <T>(items: Typed<T>): Typed<T[]> => ({ type: "array", items });
export const orNull = <T>(schema: Typed<T>): Typed<T | null> => ({ type: [schema.type, "null"] });
/** A tool gets base64 here, and gives a blob. */
export const media = (contentMediaType: string): Typed<string> => ({
  type: "string",
  contentEncoding: "base64",
  contentMediaType,
});

export function object<F extends Fields>(properties: F, optional: readonly string[] = []): Typed<Values<F>> {
  return { type: "object", properties, required: Object.keys(properties).filter((key) => !optional.includes(key)) };
}

export type RowOf<S> = S extends Typed<infer T> ? T : never;

export type WorldTool<State> = Pick<Tool, "description" | "inputSchema" | "outputSchema" | "annotations"> & {
  run(args: never, state: State, context: ToolContext): unknown;
};

/** A namespace of tools over seeded state. Keys of the state that start with `_` are its own, and are not graded. */
export interface World<State> {
  name: string;
  create(random: Random): State;
  tools: Record<string, WorldTool<State>>;
}

/** The makers of read and write tools over one kind of state. */
export function toolsOver<State>() {
  const maker =
    (readOnlyHint: boolean) =>
    <Args>(
      description: string,
      inputSchema: Typed<Args>,
      outputSchema: JsonSchema,
      run: (args: Args, state: State, context: ToolContext) => unknown,
    ): WorldTool<State> => ({ description, inputSchema, outputSchema, annotations: { readOnlyHint }, run });
  return { read: maker(true), write: maker(false) };
}

export const ok = object({ ok: boolean });

/** Makes a change, and answers as every write does. */
export function update<T extends object>(target: T, change: Partial<T>): { ok: true } {
  Object.assign(target, change);
  return { ok: true };
}

export function row<T>(table: Record<string, T>, key: string | number, kind: string): T {
  if (!Object.hasOwn(table, key)) throw new Error(`there is no ${kind} ${key}`);
  return table[key]!;
}

export const tableOf = <T extends { id: string | number }>(rows: T[]): Record<string, T> =>
  Object.fromEntries(rows.map((item) => [item.id, item]));

const syllables = ["ba", "del", "fen", "gor", "ka", "lin", "mar", "no", "pel", "ri", "sa", "tor", "vi", "wen", "zu"];

/** Different made-up words, so that no answer can be recalled. */
export function words(random: Random, count: number): string[] {
  const found = new Set<string>();
  while (found.size < count) found.add(random.sample(syllables, 3).join(""));
  return [...found];
}

export const names = (random: Random, count: number): string[] =>
  words(random, count).map((word) => word[0]!.toUpperCase() + word.slice(1));
