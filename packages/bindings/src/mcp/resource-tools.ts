/** A server's resources, prompts and completions as tools. Each is named after MCP's method, and is a read. */
import type { JsonSchema, Tool, ToolContext, ValueMap } from "@tercet/core";
import type { Calls } from "./calls.js";
import type { Catalog } from "./catalog.js";
import { valueOfTexts } from "./content.js";
import { withIntegers } from "./exact-json.js";
import { type Fields, isFields, stringOf } from "../fields.js";
import type { ListName } from "./pages.js";
import type { UseServer } from "./server-tools.js";

type Definition = Pick<Tool, "name" | "description" | "inputSchema" | "outputSchema"> & {
  /** Gives MCP's whole result. */
  request(calls: Calls, args: ValueMap, context: ToolContext): Promise<Fields>;
  /** Gives what a script wants of it. */
  value(result: Fields): unknown;
};

const string = { type: "string" };
const object = (properties: Record<string, JsonSchema>, ...required: string[]) => ({
  type: "object",
  properties,
  required,
});
const list = (items: JsonSchema) => ({ type: "array", items });
const querySchema = object({ query: { ...string, description: "Only those that have all of these words" } });

function lister(...names: ListName[]): Pick<Definition, "inputSchema" | "request" | "value"> {
  return {
    inputSchema: querySchema,
    async request(calls, { query }, context) {
      const words = stringOf(query).toLowerCase().split(/\s+/);
      const fits = ({ uri, uriTemplate, name, title, description }: Fields) => {
        const text = [uri, uriTemplate, name, title, description].map(stringOf).join(" ").toLowerCase();
        return words.every((word) => text.includes(word));
      };
      const lists = names.map(async (name) => [name, (await calls.list(name, context)).filter(fits)]);
      return Object.fromEntries(await Promise.all(lists));
    },
    value: (result) => Object.values(result).flat(),
  };
}

function reader(method: string): Pick<Definition, "name" | "request"> {
  return {
    name: method,
    async request(calls, args, context) {
      const [result, results] = await calls.read(method, args, context);
      return (await results.read(result)) as Fields;
    },
  };
}

const suchAs = (names: readonly string[]) => (names.length > 0 ? `, such as ${names.join(", ")}` : "");

const listResources = (names: readonly string[]): Definition => ({
  name: "resources/list",
  description: `Lists or searches this server's resources${suchAs(names)}. A template has a uriTemplate to fill in.`,
  ...lister("resources", "resourceTemplates"),
  outputSchema: list(object({ uri: string, uriTemplate: string, name: string, description: string, mimeType: string })),
});

const readResource: Definition = {
  name: "resources/read",
  description: "Reads a resource by its uri. Gives its text, parsed if it is JSON, or a blob.",
  inputSchema: object({ uri: string }, "uri"),
  // One resource says nothing about the shape of another, so none is learned.
  outputSchema: true,
  async request(calls, args, context) {
    const [result, results] = await calls.read("resources/read", args, context);
    const contents = [withIntegers(result.contents)].flat().filter(isFields);
    const withHandle = (part: Fields) =>
      typeof part.blob === "string" ? { ...part, blob: results.handleOf(part) } : part;
    return { contents: contents.map(withHandle) };
  },
  value({ contents }) {
    const [only, ...more] = contents as Fields[];
    if (only === undefined || more.length > 0) return contents;
    return only.blob ?? withIntegers(valueOfTexts([stringOf(only.text)]));
  },
};

const listPrompts = (names: readonly string[]): Definition => ({
  name: "prompts/list",
  description: `Lists or searches this server's prompts${suchAs(names)}.`,
  ...lister("prompts"),
  outputSchema: list(
    object(
      { name: string, description: string, arguments: list(object({ name: string, required: { type: "boolean" } })) },
      "name",
    ),
  ),
});

const getPrompt: Definition = {
  ...reader("prompts/get"),
  description: "Gives the messages of a prompt.",
  inputSchema: object({ name: string, arguments: { type: "object", additionalProperties: string } }, "name"),
  outputSchema: list(
    object({ role: string, content: object({ type: string, text: string }, "type") }, "role", "content"),
  ),
  value: ({ messages }) => messages,
};

const completeArgument: Definition = {
  ...reader("completion/complete"),
  description: "Suggests values for an argument of a prompt or a resource template.",
  inputSchema: object(
    {
      ref: object({ type: { enum: ["ref/prompt", "ref/resource"] }, name: string, uri: string }, "type"),
      argument: object({ name: string, value: string }, "name", "value"),
      context: { type: "object" },
    },
    "ref",
    "argument",
  ),
  outputSchema: object({ values: list(string), total: { type: "integer" }, hasMore: { type: "boolean" } }, "values"),
  value: ({ completion }) => completion,
};

export function resourceTools({ resources, prompts, completions }: Catalog, use: UseServer): Omit<Tool, "namespace">[] {
  const definitions = [
    ...(resources ? [listResources(resources), readResource] : []),
    ...(prompts ? [listPrompts(prompts), getPrompt] : []),
    ...(completions && (resources ?? prompts) ? [completeArgument] : []),
  ];
  return definitions.map(({ request, value, ...parts }) => {
    const envelope = (args: ValueMap, context: ToolContext) => use(context, (calls) => request(calls, args, context));
    return {
      ...parts,
      annotations: { readOnlyHint: true },
      envelope,
      execute: async (args, context) => value(await envelope(args, context)),
    };
  });
}
