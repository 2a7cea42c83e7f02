import type { Annotations, JsonSchema, Tool, ToolContext, ValueMap } from "@tercet/core";
import { type Fields, fieldsOf, invalid, own, textOf } from "../fields.js";
import { allPages, allPagesSchema } from "./all-pages.js";
import type { Api } from "./api.js";
import { encodeBody } from "./bodies.js";
import { forScript, isRead, type Reply, type Request } from "./client.js";
import { canonical } from "./credentials.js";
import { bodyGatherer } from "./flat-body.js";
import type { Pager } from "./next-page.js";
import type { Operation, Parameter } from "./operations.js";
import { pagersOf } from "./pagers.js";
import { templateVariable } from "./path-template.js";
import { argumentsSent, fallbackOf, type Sent } from "./parameter-values.js";
import { RequestBody } from "./request-body.js";
import { headersSchema, type Responses, responsesOf, resultSchema } from "./responses.js";
import type { Reached, Route } from "./routes.js";
import { encode, inlineText, joinPairs, type Pair, pairsOf, verbatim } from "./styles.js";

const filenamesSchema = {
  description: "Names for the files in body, by field. Default: the field's name, and an extension for its type",
  type: "object",
  additionalProperties: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] },
};

const isIdempotencyKey = ({ place, name }: Parameter): boolean =>
  place === "header" && /^(x-)?idempotency-key$/.test(canonical(name));

function annotationsOf(method: string): Annotations {
  if (isRead(method)) return { readOnlyHint: true };
  const idempotentHint = method === "PUT" || method === "DELETE";
  return { readOnlyHint: false, idempotentHint, ...(method === "DELETE" && { destructiveHint: true }) };
}

function descriptionOf({ method, path, fields }: Operation): string {
  const [summary, details] = [textOf(fields.summary), textOf(fields.description)];
  const texts = details.startsWith(summary.replace(/\.$/, "")) ? [details] : [summary, details];
  const hasLocation = ["201", "202"].some((status) =>
    Object.keys(fieldsOf(fieldsOf(fieldsOf(fields.responses)[status]).headers)).some((name) => /location$/i.test(name)),
  );
  const note = hasLocation ? "With .response after its name, it gives { status, headers, body }." : "";
  return [...texts, note, `${fields.deprecated === true ? "Deprecated. " : ""}${method} ${path}`]
    .filter(Boolean)
    .join("\n\n");
}

/** One operation as a tool. Its schemas are made when something first asks for them. */
export function operationRoute(name: string, operation: Operation, api: Api): Route {
  const call = new OperationCall(operation, api);
  const spansSegments = operation.parameters.some(({ severalSegments }) => severalSegments);
  const tool: Tool = {
    namespace: [api.name],
    name,
    description: descriptionOf(operation),
    annotations: annotationsOf(operation.method),
    get inputSchema() {
      return call.inputSchema;
    },
    get outputSchema() {
      return call.outputSchema;
    },
    ...(operation.requestBody && { normalize: (args: ValueMap) => call.normalize(args) as ValueMap }),
    ...(spansSegments && { reaches: (args: ValueMap) => call.reaches(args) }),
    async execute(args, context) {
      const { headers, body } = await call.send(args, context);
      return operation.method === "HEAD" ? headers : body;
    },
    response: async (args, context) => forScript(await call.send(args, context)),
  };
  return { operation, tool, argumentsOf: (sent) => call.argumentsOf(sent) };
}

function pathText(key: string, parameter: Parameter, value: unknown): string {
  const encoded = inlineText(parameter, value, encode);
  // Such a name is often written with a slash in front, which the template has too.
  const text = parameter.severalSegments ? encoded.replaceAll("%2F", "/").replace(/^\/+/, "") : encoded;
  // With nothing in its place, the path would be that of the whole collection.
  if (text === "") throw invalid(`${key} is part of the path, and cannot be empty`);
  return text;
}

type Signature = {
  parameters: Map<string, Parameter>;
  body: RequestBody | undefined;
  filenames: boolean;
  /** Set if it takes `allPages`. */
  pagers: Pager[] | undefined;
};

class OperationCall {
  readonly #operation: Operation;
  readonly #api: Api;
  #signature: Signature | undefined;
  #responses: Responses | undefined;
  #input: JsonSchema | undefined;
  #output: { schema: JsonSchema | undefined } | undefined;
  #gather: ((args: Fields) => Fields) | undefined;

  constructor(operation: Operation, api: Api) {
    this.#operation = operation;
    this.#api = api;
  }

  get inputSchema(): JsonSchema {
    if (this.#input !== undefined) return this.#input;
    const { schemas } = this.#api;
    const { parameters, body, filenames, pagers } = this.#sign();
    const properties: [string, unknown][] = [];
    const required: string[] = [];
    for (const [key, parameter] of parameters) {
      const schema = schemas.convert(parameter.schema);
      // A path cannot do without its value, whatever its schema says.
      const firm = parameter.place === "path" && schema.nullable ? { nullable: false } : undefined;
      properties.push([key, { ...schema, ...parameter.notes, ...firm }]);
      const isFilledIn = isIdempotencyKey(parameter) || fallbackOf(parameter, schemas) != null;
      if (parameter.required && !isFilledIn) required.push(key);
    }
    if (body !== undefined) properties.push(["body", body.schema()]);
    if (body?.required) required.push("body");
    if (filenames) properties.push(["filenames", filenamesSchema]);
    if (pagers) properties.push(["allPages", allPagesSchema]);
    const schema = {
      type: "object",
      properties: Object.fromEntries(properties),
      required,
      additionalProperties: false,
    };
    return (this.#input = schemas.root(schema));
  }

  get outputSchema(): JsonSchema | undefined {
    if (this.#output === undefined) {
      const { schemas } = this.#api;
      const schema = this.#operation.method === "HEAD" ? headersSchema : resultSchema(this.#replies(), schemas);
      this.#output = { schema: schema && schemas.root(schema) };
    }
    return this.#output.schema;
  }

  normalize(args: Fields): Fields {
    const { parameters, body, filenames, pagers } = this.#sign();
    if (body?.members === undefined) return args;
    this.#gather ??= bodyGatherer(
      [...parameters.keys(), ...(filenames ? ["filenames"] : []), ...(pagers ? ["allPages"] : [])],
      body.members,
      body.required,
    );
    return this.#gather(args);
  }

  async send(args: Fields, context: ToolContext): Promise<Reply> {
    const { pagers } = this.#sign();
    const requestOf = (given: Fields) => this.#requestOf(given, context);
    if (pagers !== undefined && args.allPages === true)
      return allPages(this.#api, { pagers, requestOf }, args, context);
    return this.#api.client.send(await requestOf(args), context);
  }

  /** A value that keeps its slashes can spell the path of another operation. */
  reaches(args: Fields): Reached[] {
    return this.#api.routes.reachedBy(() => this.#withoutBody(args, ""), args.body, this.#operation);
  }

  argumentsOf(sent: Sent): ValueMap[] {
    return argumentsSent(this.#sign().parameters, sent, this.#api.schemas);
  }

  async #requestOf(args: Fields, context: ToolContext): Promise<Request> {
    const { body, filenames } = this.#sign();
    const request = this.#withoutBody(args, context.idempotencyKey);
    if (body !== undefined && args.body !== undefined && (args.body !== null || body.required)) {
      const names = filenames ? fieldsOf(args.filenames) : {};
      request.payload = await encodeBody(args.body, body.encodingFor(args.body), context.blobs, names);
    }
    return request;
  }

  #withoutBody(args: Fields, idempotencyKey: string): Request {
    const { method, servers, path } = this.#operation;
    const base = this.#api.base(servers);
    const request: Request = { method, base, path, query: [], headers: [], expected: this.#replies().expected };
    const inPath = new Map<string | undefined, string>();
    const cookies: Pair[] = [];
    for (const [key, parameter] of this.#sign().parameters) {
      const given = own(args, key);
      // A null keeps the default of an optional header from being sent.
      const fallback = given === null && !parameter.required ? null : fallbackOf(parameter, this.#api.schemas);
      const value = given ?? (isIdempotencyKey(parameter) ? idempotencyKey : (fallback ?? null));
      if (parameter.place === "path") inPath.set(parameter.variable, pathText(key, parameter, value));
      else if (value === null) continue;
      else if (parameter.place === "header")
        request.headers.push([parameter.name, inlineText(parameter, value, verbatim)]);
      else
        for (const pair of pairsOf(parameter, value))
          (parameter.place === "query" ? request.query : cookies).push(pair);
    }
    request.path = path.replace(templateVariable, (_, variable: string) => inPath.get(variable)!);
    if (cookies.length > 0) request.headers.push(["Cookie", joinPairs(cookies, "; ")]);
    return request;
  }

  #replies(): Responses {
    const { document, schemas, warn } = this.#api;
    return (this.#responses ??= responsesOf(this.#operation, document, schemas, warn));
  }

  /** Where two parameters share a name, the first keeps it and the other is such as `query_id`. */
  #sign(): Signature {
    if (this.#signature !== undefined) return this.#signature;
    const { requestBody } = this.#operation;
    const body = requestBody && new RequestBody(requestBody, this.#api.schemas);
    const offered = this.#operation.parameters.filter(
      (parameter) =>
        !this.#api.credentials.supplies(parameter) &&
        !(parameter.place === "header" && /^(accept|content-type)$/i.test(parameter.name)),
    );
    const names = new Set(offered.map(({ name }) => name));
    const parameters = new Map<string, Parameter>();
    for (const parameter of offered) {
      let key = parameter.name;
      const isTaken = () =>
        parameters.has(key) || (key === "body" && body) || (key !== parameter.name && names.has(key));
      while (isTaken()) key = `${parameter.place}_${key}`;
      parameters.set(key, parameter);
    }
    const filenames =
      body?.takesFiles === true && !names.has("filenames") && !body.members?.properties.has("filenames");
    const pagers = names.has("allPages")
      ? undefined
      : pagersOf(this.#operation, parameters, body, this.#replies(), this.#api.schemas);
    return (this.#signature = { parameters, body, filenames, pagers });
  }
}
