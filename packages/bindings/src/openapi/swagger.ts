import type { Document } from "./document.js";
import { type Fields, listOf, textOf } from "../fields.js";
import { essenceOf, formType } from "./media-types.js";

const styles: Readonly<Record<string, string>> = { ssv: "spaceDelimited", pipes: "pipeDelimited", tsv: "tabDelimited" };

function styleOf({ collectionFormat, in: place }: Fields): Fields {
  const plain = place === "path" || place === "header" ? "simple" : "form";
  return { style: styles[String(collectionFormat)] ?? plain, explode: collectionFormat === "multi" };
}

/** In Swagger a parameter is its own schema. Some documents give one in `schema` all the same. */
const schemaOf = (parameter: Fields): unknown => parameter.schema ?? parameter;

function typesOf(document: Document, operation: Fields, key: "consumes" | "produces"): string[] {
  return listOf(operation[key] ?? document.root[key]).filter((type) => typeof type === "string");
}

function contentOf(types: readonly string[], media: Fields): Fields {
  return Object.fromEntries((types.length === 0 ? ["application/json"] : types).map((type) => [type, media]));
}

/** The parameters and the request body of a Swagger 2 operation, as OpenAPI 3 would have them. */
export function upgradeRequest(document: Document, operation: Fields, given: readonly Fields[]) {
  const consumes = typesOf(document, operation, "consumes");
  const parameters = given
    .filter((parameter) => parameter.in !== "body" && parameter.in !== "formData")
    .map((parameter): Fields => ({ ...parameter, ...styleOf(parameter), schema: schemaOf(parameter) }));
  const body = given.findLast((parameter) => parameter.in === "body");
  if (body !== undefined) {
    return { parameters, requestBody: { ...body, content: contentOf(consumes, { schema: body.schema }) } };
  }
  const form = given.filter((parameter) => parameter.in === "formData");
  if (form.length === 0) return { parameters, requestBody: undefined };

  const byName = (value: (field: Fields) => unknown) =>
    Object.fromEntries(form.map((field) => [field.name, value(field)]));
  const required = form.filter((field) => field.required === true).map((field) => field.name);
  const offered = consumes.map(essenceOf);
  const multipart =
    form.some((field) => field.type === "file") ||
    (offered.includes("multipart/form-data") && !offered.includes(formType));
  const media = { schema: { type: "object", properties: byName(schemaOf), required }, encoding: byName(styleOf) };
  const content = contentOf([multipart ? "multipart/form-data" : formType], media);
  return { parameters, requestBody: { required: required.length > 0, content } };
}

export function upgradeResponse(document: Document, operation: Fields, response: Fields): Fields {
  const produces = typesOf(document, operation, "produces");
  // With no schema there may be a body all the same, of a type that the document leaves unsaid.
  return { content: contentOf(produces, { schema: response.schema }) };
}

/** People write a whole address as `host`, and generators leave it empty. */
export function swaggerServers({ host, basePath, schemes }: Fields, operation: Fields = {}): Fields[] {
  const offered = listOf(operation.schemes ?? schemes).map((scheme) => textOf(scheme).toLowerCase());
  const scheme = offered.includes("http") && !offered.includes("https") ? "http" : "https";
  const [, stated = scheme, name] = /^(?:(\w+):\/\/)?(.*?)\/*$/s.exec(textOf(host))!;
  return name === "" ? [] : [{ url: `${stated}://${name}${textOf(basePath).replace(/^(?=[^/])/, "/")}` }];
}
