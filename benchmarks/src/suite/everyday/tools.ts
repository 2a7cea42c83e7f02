import type { JsonSchema } from "@tercet/core";
import { digest } from "../../random.js";
import { boolean, type Fields, integer, listOf, object, ok, orNull, string, update } from "../world.js";
import type { Typed, Values, WorldTool } from "../world.js";

type Id = string | number;
type Row = { id: Id } & Record<string, unknown>;
type Args = Record<string, unknown>;

/** What a field's schema stands for, kept beside it so that the model is shown plain JSON Schema. */
const notes = new WeakMap<object, { optional?: boolean; table?: string }>();

function noted<T>(schema: Typed<T>, note: { optional?: boolean; table?: string }): Typed<T> {
  const copy = { ...schema };
  notes.set(copy, { ...notes.get(schema), ...note });
  return copy;
}

export const optional = <T>(schema: Typed<T>): Typed<T | undefined> => noted(schema, { optional: true });

/** As an argument, it must be the id of a row in `table`. */
export const idIn = (table: string): Typed<number> => noted(integer, { table });
export const codeIn = (table: string): Typed<string> => noted(string, { table });

export const number: Typed<number> = { type: "number" };
export const date: Typed<string> = { type: "string", description: "YYYY-MM-DD" };
export const time: Typed<string> = { type: "string", description: "HH:MM, 24-hour" };

const record = <F extends Fields>(fields: F): Typed<Values<F>> =>
  object(
    fields,
    Object.keys(fields).filter((key) => notes.get(fields[key]!)?.optional),
  );

/** How a tool splits a long list. */
type Paging = { says: string; input: Fields; output: Fields; cut(rows: Row[], args: Args): [Row[], Args] };

const onePage: Paging = { says: "", input: {}, output: {}, cut: (rows) => [rows, {}] };

export const byPage = (size: number): Paging => ({
  says: " Pages count from 1.",
  input: { page: optional(integer) },
  output: { page: integer, total_pages: integer },
  cut(rows, args) {
    const page = Number(args.page ?? 1);
    if (page < 1) throw new Error("pages count from 1");
    return [rows.slice((page - 1) * size, page * size), { page, total_pages: Math.ceil(rows.length / size) }];
  },
});

export const byOffset = (size: number): Paging => ({
  says: ` Returns up to ${size} at a time.`,
  input: { offset: optional(integer) },
  output: { has_more: boolean },
  cut(rows, args) {
    const start = Number(args.offset ?? 0);
    return [rows.slice(start, start + size), { has_more: start + size < rows.length }];
  },
});

/** A cursor names the last row of its page, so it outlasts a write that takes other rows out of the list. */
export const byCursor = (size: number, name = "cursor"): Paging => ({
  says: ` Pass next_${name} as ${name} to get the next page.`,
  input: { [name]: optional(orNull(string)) },
  output: { [`next_${name}`]: orNull(string) },
  cut(rows, args) {
    const cursorOf = (id: Id) => `${digest(id, 4)}${Buffer.from(JSON.stringify(id)).toString("base64url")}`;
    const given = args[name] as string | null | undefined;
    const text = Buffer.from(given?.slice(4) ?? "", "base64url").toString();
    const after = /^\d+$/.test(text) ? Number(text) : text.slice(1, -1);
    if (given && cursorOf(after) !== given) throw new Error(`${given} is not a valid ${name}`);
    const rest = given ? rows.filter(({ id }) => id > after) : rows;
    return [rest.slice(0, size), { [`next_${name}`]: rest.length > size ? cursorOf(rest[size - 1]!.id) : null }];
  },
});

export function byId<T extends { id: Id }>(rows: readonly T[], id: Id | null, table = "records"): T {
  const found = rows.find((row) => row.id === id);
  if (!found) throw new Error(`${id} was not found in ${table}`);
  return found;
}

export type StateOf<Tables extends Record<string, Fields>> = { [K in keyof Tables]: Values<Tables[K]>[] };

const fold = (value: unknown): string => String(value).toLowerCase();

/** The makers of a world's tools, over tables that are lists of rows in the order of their ids. */
export function toolsFor<Tables extends Record<string, Fields>>(tables: Tables) {
  type State = StateOf<Tables>;
  type Table = keyof Tables & string;
  const rowsOf = (state: State, table: string) => state[table] as unknown as Row[];
  const rowOf = (state: State, table: string, id: unknown) => byId(rowsOf(state, table), id as Id, table);
  const shape = (table: Table) => record(tables[table]!);

  const maker =
    (readOnlyHint: boolean) =>
    <F extends Fields>(
      description: string,
      input: F,
      outputSchema: JsonSchema,
      run: (args: Values<F>, state: State) => unknown,
    ): WorldTool<State> => ({
      description,
      inputSchema: record(input),
      outputSchema,
      annotations: { readOnlyHint },
      run(args: Values<F>, state) {
        for (const [key, schema] of Object.entries(input)) {
          const table = notes.get(schema)?.table;
          if (table && args[key] !== undefined) rowOf(state, table, args[key]);
        }
        return structuredClone(run(args, state));
      },
    });
  const [read, write] = [maker(true), maker(false)];
  const only = (fields: Fields, args: Args): Args =>
    Object.fromEntries(Object.entries(args).filter(([key, value]) => key in fields && value !== undefined));
  const keyed = (table: Table, key: string): Fields => ({ [key]: tables[table]!.id! });

  return {
    read,
    write,
    shape,
    /** One row, whose id is the argument `key`. */
    get: (description: string, table: Table, key: string) =>
      read(description, keyed(table, key), shape(table), (args, state) => rowOf(state, table, args[key])),

    /** A bare list of the rows whose `column` contains the argument `key`. */
    search: (description: string, table: Table, column: string, key = "query") =>
      read(description, { [key]: string }, listOf(shape(table)), (args, state) =>
        rowsOf(state, table).filter((row) => fold(row[column]).includes(fold(args[key]))),
      ),

    /** The rows that equal the arguments in `filters`, under the table's name. */
    list: (description: string, table: Table, filters: Fields = {}, paging = onePage) =>
      read(
        description + paging.says,
        { ...filters, ...paging.input },
        record({ [table]: listOf(shape(table)), ...paging.output }),
        (args, state) => {
          const wanted = Object.entries(only(filters, args));
          const rows = rowsOf(state, table).filter((row) => wanted.every(([key, is]) => fold(row[key]) === fold(is)));
          const [page, rest] = paging.cut(rows, args);
          return { [table]: page, ...rest };
        },
      ),

    /** Adds a row of the arguments and `fixed`, and gives its id. */
    add: (description: string, table: Table, fields: Fields, fixed: Args = {}) =>
      write(description, fields, record(keyed(table, "id")), (args, state) => {
        const id = nextId(rowsOf(state, table));
        rowsOf(state, table).push({ id, ...fixed, ...only(fields, args) });
        return { id };
      }),

    /** Changes one row to the arguments and `fixed`. */
    set: (description: string, table: Table, key: string, fields: Fields, fixed: Args = {}) =>
      write(description, { ...keyed(table, key), ...fields }, ok, (args, state) =>
        update(rowOf(state, table, args[key]), { ...fixed, ...only(fields, args) }),
      ),

    remove: (description: string, table: Table, key: string) =>
      write(description, keyed(table, key), ok, (args, state) => {
        rowsOf(state, table).splice(rowsOf(state, table).indexOf(rowOf(state, table, args[key])), 1);
        return { ok: true };
      }),

    /** A write that no tool can read back, such as a message. An argument named `to` is an address or a number. */
    send: (description: string, fields: Fields) =>
      write(description, fields, ok, ({ to }) => {
        if (typeof to === "string" && !/@|^\+?[\d -]{7,}$/.test(to)) throw new Error(`cannot deliver to ${to}`);
        return { ok: true };
      }),
  };
}

/** The id that the next row will get. It is not the last one plus 1, so it cannot be guessed. */
export function nextId(rows: readonly { id: Id }[]): number {
  const last = Number(rows.at(-1)?.id ?? 9000);
  return last + 2 + (Number.parseInt(digest(last, 2), 16) % 40);
}
