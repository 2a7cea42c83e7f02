import type { Document } from "./document.js";
import { type Fields, fieldsOf, isFields, listOf, textOf } from "../fields.js";
import { nameOf, spansSegments, templateVariable } from "./path-template.js";
import { swaggerServers, upgradeRequest } from "./swagger.js";

export const methods = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

const places = ["path", "query", "header", "cookie"] as const;
export type Place = (typeof places)[number];

const stylesByPlace: Readonly<Record<Place, readonly string[]>> = {
  path: ["simple", "label", "matrix", "spaceDelimited", "pipeDelimited", "tabDelimited"],
  query: ["form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject"],
  header: ["simple", "spaceDelimited", "pipeDelimited", "tabDelimited"],
  cookie: ["form"],
};

/** How a value becomes text. With a `mediaType` it is one document of that type, and has no style. */
export type Format = { name: string; style: string; explode: boolean; allowReserved?: boolean; mediaType?: string };

export type Parameter = Format & {
  place: Place;
  required: boolean;
  schema: unknown;
  notes: Fields;
  /** For a path parameter: what stands between its braces, and whether its slashes are kept. */
  variable?: string;
  severalSegments?: boolean;
};

/** One operation in OpenAPI 3's terms. Its schemas and responses are as the spec has them, and are read on use. */
export type Operation = {
  method: string;
  path: string;
  fields: Fields;
  parameters: Parameter[];
  requestBody: Fields | undefined;
  /** Its own, or else its path's. Empty where the spec's apply. */
  servers: readonly unknown[];
};

export function formatOf(name: string, fields: Fields, place: Place): Format {
  const allowed = stylesByPlace[place];
  const style = allowed.includes(fields.style as string) ? (fields.style as string) : allowed[0]!;
  const explode = typeof fields.explode === "boolean" ? fields.explode : style === "form";
  return { name, style, explode, allowReserved: place === "query" && fields.allowReserved === true };
}

function parameterOf(fields: Fields): Parameter {
  const [name, place] = [fields.name as string, fields.in as Place];
  if (!places.includes(place))
    throw new Error(`the parameter ${name} is in "${String(place)}", not in the path, query, header or cookie`);
  const [mediaType, media] = Object.entries(fieldsOf(fields.content))[0] ?? [];
  const description = textOf(fields.description);
  return {
    ...formatOf(name, fields, place),
    mediaType,
    place,
    required: place === "path" || fields.required === true,
    schema: mediaType === undefined ? fields.schema : fieldsOf(media).schema,
    notes: { ...(description !== "" && { description }), ...(fields.deprecated === true && { deprecated: true }) },
  };
}

/** An operation's parameter replaces its path's of the same name and place. */
function declaredParameters(document: Document, lists: readonly unknown[], omitted: ReadonlySet<string>): Fields[] {
  const declared = new Map<string, Fields>();
  for (const list of lists) {
    if (list != null && !Array.isArray(list)) throw new Error("its parameters are not a list");
    for (const entry of listOf(list)) {
      const fields = document.follow(entry);
      if (fields.name == null || fields.name === "") throw new Error("a parameter has no name");
      // Unquoted in YAML, a name may be a number.
      const name = String(fields.name);
      const place = textOf(fields.in).toLowerCase().replace("formdata", "formData");
      if (omitted.has(name) && place !== "path") continue;
      const tidy = name === fields.name && place === fields.in ? fields : { ...fields, name, in: place };
      declared.set(`${place} ${place === "header" ? name.toLowerCase() : name}`, tidy);
    }
  }
  return [...declared.values()];
}

function operationOf(
  document: Document,
  path: string,
  item: Fields,
  key: string,
  omitted: ReadonlySet<string>,
): Operation {
  const fields = item[key];
  if (key === "trace") throw new Error("TRACE would echo the credentials");
  if (!isFields(fields)) throw new Error("it is not an object");
  if (!path.startsWith("/")) throw new Error("its path does not start with /");
  const operation = document.follow(fields);
  const declared = declaredParameters(document, [item.parameters, operation.parameters], omitted);
  const swagger = document.version === "2.0";
  const request = swagger
    ? upgradeRequest(document, operation, declared)
    : { parameters: declared, requestBody: operation.requestBody ? document.follow(operation.requestBody) : undefined };

  const all = request.parameters.map(parameterOf);
  const declaredAs = (name: string) =>
    request.parameters.find((fields) => fields.in === "path" && fields.name === name);
  const inPath = [...new Set(Array.from(path.matchAll(templateVariable), (match) => match[1]!))].map((variable) => {
    const fields = declaredAs(variable) ??
      declaredAs(nameOf(variable)) ?? { name: variable, in: "path", schema: { type: "string" } };
    return { ...parameterOf(fields), variable, severalSegments: spansSegments(variable, fields) };
  });
  const ownServers = swagger ? operation.schemes && swaggerServers(document.root, operation) : operation.servers;
  return {
    method: key.toUpperCase(),
    path,
    fields: operation,
    parameters: [...inPath, ...all.filter((parameter) => parameter.place !== "path")],
    requestBody: request.requestBody,
    servers: listOf(ownServers).length > 0 ? listOf(ownServers) : listOf(item.servers),
  };
}

/** Every operation that can be called. `skip` hears of each that cannot. */
export function operationsOf(
  document: Document,
  omitted: ReadonlySet<string>,
  skip: (what: string, error: Error) => void,
): Operation[] {
  const operations: Operation[] = [];
  for (const [path, entry] of Object.entries(document.follow(document.root.paths))) {
    if (path.startsWith("x-")) continue;
    let item: Fields;
    try {
      if (entry != null && !isFields(entry)) throw new Error("it is not an object");
      item = document.follow(entry);
    } catch (error) {
      skip(path, error as Error);
      continue;
    }
    for (const key of Object.keys(item)) {
      if (key !== "trace" && !methods.includes(key.toUpperCase())) continue;
      try {
        operations.push(operationOf(document, path, item, key, omitted));
      } catch (error) {
        skip(`${key.toUpperCase()} ${path}`, error as Error);
      }
    }
  }
  return operations;
}

/** Such as `get_pets_by_id` for `GET /pets/{id}`. */
function derivedName({ method, path }: Operation): string {
  const words = path.replace(templateVariable, " by $1 ").match(/[\p{L}\p{N}]+/gu) ?? ["root"];
  return [method.toLowerCase(), ...words].join("_");
}

/** A name of its own for each operation, whatever their order. Ids come first, and a name that is taken gets a number. */
export function namesOf(operations: readonly Operation[], reserved: readonly string[]): Map<Operation, string> {
  const wishes = operations
    .map((operation) => {
      const { operationId } = operation.fields;
      const id = typeof operationId === "number" ? String(operationId) : textOf(operationId);
      return {
        operation,
        name: id || derivedName(operation),
        rank: `${id ? 0 : 1}${operation.path} ${operation.method}`,
      };
    })
    .sort((a, b) => (a.rank < b.rank ? -1 : 1));
  const wanted = new Set(wishes.map(({ name }) => name));
  const counts = new Map(reserved.map((name) => [name, 1]));
  const names = new Map<Operation, string>();
  for (const { operation, name } of wishes) {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && wanted.has(`${name}_${count}`)) count++;
    counts.set(name, count);
    names.set(operation, count === 1 ? name : `${name}_${count}`);
  }
  return names;
}
