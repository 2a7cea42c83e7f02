import { fieldsOf } from "../fields.js";
import { hintsAtPages, type Pager, pagerKind } from "./next-page.js";
import type { Operation, Parameter } from "./operations.js";
import { typesOf } from "./parameter-values.js";
import type { RequestBody } from "./request-body.js";
import type { Responses } from "./responses.js";
import type { Schemas } from "./schemas.js";

/** The arguments that choose a page of an operation. Undefined if nothing suggests that it has pages. */
export function pagersOf(
  { method }: Operation,
  parameters: ReadonlyMap<string, Parameter>,
  body: RequestBody | undefined,
  { expected, headers }: Responses,
  schemas: Schemas,
): Pager[] | undefined {
  if (method !== "GET" && method !== "POST") return undefined;
  const pagerOf = (key: string, schema: unknown, inBody: boolean): Pager[] => {
    const types = typesOf(schema, schemas);
    const kind = pagerKind(key, types.has("integer") || types.has("number"));
    const { default: usual, minimum } = Object.assign({}, ...schemas.facets(schema)) as Record<string, unknown>;
    const first = [usual, minimum].find((value) => typeof value === "number");
    return kind === undefined ? [] : [{ key, inBody, kind, first }];
  };
  const pagers = [
    ...[...parameters].flatMap(([key, { place, schema }]) => (place === "query" ? pagerOf(key, schema, false) : [])),
    ...[...(body?.members?.properties ?? [])].flatMap(([key, schema]) => pagerOf(key, schema, true)),
  ];
  // A POST is sent again only for a cursor that the server gave, never for a page that is guessed.
  if (method === "POST") {
    const cursors = pagers.filter(({ kind, key }) => kind === "cursor" && /cursor|token/i.test(key));
    return cursors.length > 0 ? cursors : undefined;
  }
  const isList = (schema: unknown) => typesOf(schema, schemas).has("array") || fieldsOf(schema).items !== undefined;
  const mayLink = expected.some(({ schema }) => {
    const { properties } = schemas.members(schema);
    return isList(schema) || ([...properties.keys()].some(hintsAtPages) && [...properties.values()].some(isList));
  });
  return pagers.length > 0 || headers.includes("link") || mayLink ? pagers : undefined;
}
