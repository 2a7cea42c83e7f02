import type { Document } from "./document.js";
import { type Fields, fieldsOf } from "../fields.js";
import { isJson, isText } from "./media-types.js";
import type { Operation } from "./operations.js";
import type { Schemas } from "./schemas.js";
import { upgradeResponse } from "./swagger.js";

/** A body that a successful reply may have. */
export type Expected = { type: string; as: "json" | "text" | "blob"; schema: unknown };

/** `empty`: some successful reply has no body. `unknown`: the spec does not tell what one holds. `headers` are in lower case. */
export type Responses = { expected: Expected[]; empty: boolean; unknown: boolean; headers: string[] };

export const headersSchema = { type: "object", additionalProperties: { type: "string" } };

function expectedOf(type: string, schema: unknown, schemas: Schemas): Expected {
  const binary = schemas.isBinary(schema);
  if (binary && schemas.members(schema).properties.size === 0) return { type, as: "blob", schema };
  if (isJson(type) || (type.startsWith("*/*") && schema !== undefined)) return { type, as: "json", schema };
  return { type, as: isText(type) ? "text" : "blob", schema };
}

/** JSON is asked for wherever it is on offer. A file that the spec lists ahead of it is the likelier reply. */
function preferred(offered: Expected[]): Expected[] {
  const json = offered.findIndex(({ as }) => as === "json");
  return json < 0 ? offered : offered.filter(({ as }, index) => index === json || (as === "blob" && index < json));
}

export function responsesOf(
  operation: Operation,
  document: Document,
  schemas: Schemas,
  warn: (problem: string) => void,
): Responses {
  const all = Object.entries(fieldsOf(operation.fields.responses));
  const successes = all.filter(([status]) => status.startsWith("2"));
  const chosen = successes.length > 0 ? successes : all.filter(([status]) => status === "default");
  const responses: Responses = { expected: [], empty: false, unknown: chosen.length === 0, headers: [] };
  for (const [status, entry] of chosen) {
    try {
      let response = document.follow(entry);
      responses.headers.push(...Object.keys(fieldsOf(response.headers)).map((name) => name.toLowerCase()));
      if (document.version === "2.0") response = upgradeResponse(document, operation.fields, response);
      const content = status === "204" ? [] : Object.entries(fieldsOf(response.content));
      const offered = content.map(([type, media]) => expectedOf(type, fieldsOf(media).schema, schemas));
      responses.expected.push(...preferred(offered));
      // Specs often leave out the body of a plain 200.
      if (offered.length === 0) responses[/^(200|2xx|default)$/i.test(status) ? "unknown" : "empty"] = true;
    } catch (error) {
      warn((error as Error).message);
      responses.unknown = true;
    }
  }
  return responses;
}

/** Undefined if it is not known, so that it is learned from real results. */
export function resultSchema({ expected, empty, unknown }: Responses, schemas: Schemas): Fields | undefined {
  if (expected.some(({ as, schema }) => as === "json" && schema == null)) return undefined;
  if (unknown && expected.length === 0) return undefined;
  const options = new Set<Fields>(
    expected.map(({ as, schema }) => (as === "json" ? schemas.convert(schema) : as === "text" ? text : blob)),
  );
  if (empty || unknown) options.add({ type: "null" });
  return options.size === 1 ? [...options][0] : { anyOf: [...options] };
}

const text = { type: "string" };
const blob = { type: "string", format: "binary" };
