import { createHash } from "node:crypto";
import type { Tool } from "@modelcontextprotocol/server";
import type { CatalogTool } from "@tercet/core";
import { isSpecTool, pathOf } from "./explorer.js";
import { isMethodTool } from "./relay.js";
import { toolFilter } from "./tool-filter.js";

/** Model providers refuse longer names. */
const maxNameLength = 64;

/** A tool of the catalog as a tool of the gateway. `typed` says whether its output schema is passed on. */
export type PlainTool = { tool: CatalogTool; name: string; typed: boolean };

/** By name: `server__tool`, with a digest in place of what is too long, and after a name that two tools would have. */
export function plainTools(catalog: readonly CatalogTool[]): Map<string, PlainTool> {
  const tools = catalog.filter((tool) => !isMethodTool(tool));
  const wanted = tools.map((tool) => pathOf(tool).replaceAll(".", "__"));
  const counts = countsOf(wanted);
  const apis = new Set(tools.filter(isSpecTool).map(({ namespace }) => namespace));
  return new Map(
    tools.map((tool, index) => {
      let name = wanted[index] as string;
      if (name.length > maxNameLength || counts.get(name) !== 1) {
        const digest = createHash("sha256").update(tool.spelling.join(".")).digest("hex").slice(0, 8);
        name = `${name.slice(0, maxNameLength - 9)}_${digest}`;
      }
      // A client throws away a result that breaks its output schema, and web APIs often stray from their documents.
      const typed = tool.spelling[0] === "tools" && !apis.has(tool.namespace);
      return [name, { tool, name, typed }];
    }),
  );
}

/** The tools that match `paths`. Each keeps its own name, unless that is taken or a model provider would refuse it. */
export function directTools(
  catalog: readonly CatalogTool[],
  paths: string | readonly string[],
  reserved: readonly string[],
): Map<string, PlainTool> {
  const isDirect = toolFilter({ path: paths });
  const chosen = [...plainTools(catalog).values()].filter(({ tool }) => isDirect(tool));
  const counts = countsOf([...reserved, ...chosen.flatMap(({ tool, name }) => [...new Set([tool.name, name])])]);
  return new Map(
    chosen.map((each) => {
      const own = each.tool.name;
      const fits = /^[\w-]+$/.test(own) && own.length <= maxNameLength && counts.get(own) === 1;
      // A tool with no namespace can be named `search`.
      const name = fits ? own : reserved.includes(each.name) ? `tools__${each.name}` : each.name;
      return [name, { ...each, name }];
    }),
  );
}

function countsOf(names: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

export async function definitionOf({ tool, name, typed }: PlainTool): Promise<Tool> {
  const { description, annotations, write, inputSchema, outputSchema } = tool;
  const hints = Object.entries(annotations).filter(
    ([key, hint]) => typeof hint === (key === "title" ? "string" : "boolean"),
  );
  return {
    name,
    description,
    inputSchema: objectSchema(inputSchema ?? {}),
    ...(typed && outputSchema && (await compiles(outputSchema)) && { outputSchema: objectSchema(outputSchema) }),
    // The client may trust the gateway, so a server's word that the user does not trust is not repeated.
    annotations: { ...Object.fromEntries(hints), readOnlyHint: !write },
  };
}

const verdicts = new WeakMap<object, boolean>();

/** Whether an output schema is of an object, and compiles as it must in a 1.x client, which else loses the whole list. */
async function compiles(schema: { type?: unknown }): Promise<boolean> {
  if (schema.type === "object" && !verdicts.has(schema)) {
    const { Ajv } = await import("ajv");
    try {
      new Ajv({ strict: false, validateSchema: false, meta: false, logger: false }).compile(objectSchema(schema));
      verdicts.set(schema, true);
    } catch {
      verdicts.set(schema, false);
    }
  }
  return verdicts.get(schema) === true;
}

/** Clients refuse the whole list for one schema whose top level is not in this form. */
function objectSchema(schema: object): Tool["inputSchema"] {
  // As JSON, a schema from an OpenAPI document holds only the definitions that it reaches.
  const { properties, required, ...rest } = JSON.parse(JSON.stringify(schema)) as Record<string, unknown>;
  const isObject = (value: unknown): value is object =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  const fields = Object.entries(isObject(properties) ? properties : {}).map(([key, field]) => {
    return [key, isObject(field) ? field : field === false ? { not: {} } : {}];
  });
  return {
    ...rest,
    type: "object",
    ...(isObject(properties) && { properties: Object.fromEntries(fields) }),
    ...(Array.isArray(required) && { required: required.filter((key) => typeof key === "string") }),
  };
}
