import { type JsonSchema, valueChecker } from "@tercet/core";
import { parseJson } from "../openapi/json.js";

/** The JSON of a reply, which a model that is not held to a schema may put in a fence, or after its reasoning. */
export function jsonIn(text: string): unknown {
  const said = text.replace(/^\s*<think>[^]*?<\/think>/, "");
  return parseJson(/^\s*```\w*\r?\n([^]*)```$/.exec(said.trimEnd())?.[1] ?? said);
}

/** Gives the function that reads a reply as JSON of this schema. It adds `cause` to the error for text that is not JSON. */
export async function objectReader(schema: JsonSchema): Promise<(text: string, cause: string) => unknown> {
  const problemsOf = await valueChecker(schema);
  return (text, cause) => {
    let value: unknown;
    try {
      value = jsonIn(text);
    } catch {
      throw new Error(`the reply is not JSON${cause}`);
    }
    const problems = problemsOf(value);
    if (problems.length > 0) throw new Error(`the reply breaks its schema: ${problems.join("; ")}`);
    return value;
  };
}
