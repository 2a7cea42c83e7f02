import { type Fields, invalid, isFields } from "../fields.js";
import type { Members } from "./schemas.js";

const folded = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/**
 * Makes the function that moves a body's fields from beside the parameters to under `body`. A name that is also a
 * parameter's is the parameter's. One that nothing declares stays, to be refused, unless the body takes any field.
 */
export function bodyGatherer(
  parameters: readonly string[],
  members: Members,
  required: boolean,
): (args: Fields) => Fields {
  const exact = new Set(parameters);
  const likeParameter = new Set(parameters.map(folded));
  const likeField = new Set([...members.properties.keys()].map(folded));
  const isField = (key: string): boolean => {
    if (exact.has(key)) return false;
    if (members.properties.has(key)) return true;
    return !likeParameter.has(folded(key)) && (members.open || likeField.has(folded(key)));
  };
  // As in a comment, whose text is the field `body` of the request's body.
  const hasBodyField = likeField.has("body");

  return (args) => {
    const { body } = args;
    const bodyIsField = hasBodyField && body != null && typeof body !== "object";
    const moves = ([key]: [string, unknown]) => (key === "body" ? bodyIsField : isField(key));
    const entries = Object.entries(args);
    const flat = entries.filter(moves);
    if (flat.length === 0) return required && body === undefined ? { ...args, body: {} } : args;

    const given = bodyIsField || body == null ? {} : body;
    const [first] = flat[0]!;
    if (!isFields(given) || (hasBodyField && given === body)) {
      throw invalid(`${first} is a field of the body, and body is given too`, "put all of its fields under body");
    }
    const twice = flat.find(([key]) => Object.hasOwn(given, key));
    if (twice !== undefined) throw invalid(`${twice[0]} is given twice: under body, and beside it`);
    return {
      ...Object.fromEntries(entries.filter((entry) => !moves(entry))),
      body: { ...given, ...Object.fromEntries(flat) },
    };
  };
}
