import { toJson } from "@tercet/core";
import { fieldsOf, isFields } from "../../fields.js";
import { type Adapter, isFunction, parsedBy } from "../adapter.js";
import { relaxed, withFallbacks } from "../strict.js";

/** What `zodResponsesFunction` and `zodFunction` of OpenAI's SDK make of a `function`, and the tools of its `runTools`. */
export const openaiTool: Adapter = (tool) => {
  const definition = isFields(tool.function) ? fieldsOf(tool.function) : tool;
  const run = tool.$callback ?? definition.function;
  const parse = tool.$parseRaw ?? definition.parse;
  if (tool.type !== "function" || !isFunction(run)) return undefined;
  const { parameters, strict } = definition;
  function parsed(args: unknown): unknown {
    const json = toJson(strict ? withFallbacks(parameters, args) : args);
    return isFunction(parse) ? parsedBy(() => parse(json)) : json;
  }
  return {
    name: definition.name ?? run.name,
    description: definition.description,
    inputSchema: strict ? relaxed(parameters) : parameters,
    parsesItself: true,
    flagArguments: async (args, caller) => [await parsed(args), caller],
    // In place of a runner, the function gets the part of one that holds the abort signal.
    execute: async (args, { signal, user }) => run(await parsed(args), { controller: { signal } }, user),
  };
};
