import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import type { Annotations, JsonSchema, Tool, ToolContext } from "@tercet/core";
import type { Calls } from "./calls.js";
import type { Catalog } from "./catalog.js";
import { fieldsOf, isFields } from "../fields.js";
import { resourceTools } from "./resource-tools.js";
import type { Settings } from "./settings.js";

/** Runs `work` on the server as the context's user sees it. */
export type UseServer = <T>(context: ToolContext, work: (calls: Calls) => Promise<T>) => Promise<T>;

/** All that scripts can call on a server: its own tools, and those for its resources and prompts. */
export function serverTools(name: string, settings: Settings, catalog: Catalog, use: UseServer): Tool[] {
  const { includeTools, excludeTools } = settings;
  const own = catalog.tools.filter(isForModels).map((tool): Omit<Tool, "namespace"> => ({
    ...partsOf(tool),
    trusted: settings.trust === true,
    execute: (args, context) => use(context, (calls) => calls.tool(tool, args, context, "value")),
    envelope: (args, context) => use(context, (calls) => calls.tool(tool, args, context, "envelope")),
  }));
  const added = resourceTools(catalog, use).filter((tool) => !own.some((other) => other.name === tool.name));
  return [...own, ...added]
    .filter((tool) => (includeTools?.includes(tool.name) ?? true) && !excludeTools?.includes(tool.name))
    .map((tool) => ({ namespace: [name], ...tool }));
}

/** A server with a user interface has tools that only the interface may call. */
function isForModels({ _meta }: ToolDefinition): boolean {
  const { ui, "openai/visibility": openai } = fieldsOf(_meta);
  const { visibility } = fieldsOf(ui);
  return Array.isArray(visibility) ? visibility.includes("model") : openai !== "private";
}

/** A definition is the server's word, so a part of the wrong type is left out. */
function partsOf({ name, title, description, inputSchema, outputSchema, annotations }: ToolDefinition) {
  const schemaOf = (schema: unknown): JsonSchema | undefined => (isFields(schema) ? schema : undefined);
  return {
    name,
    description: [description, title].find((text) => typeof text === "string"),
    inputSchema: schemaOf(inputSchema),
    outputSchema: schemaOf(withHandles(outputSchema)),
    annotations: isFields(annotations) ? (annotations as Annotations) : undefined,
  };
}

/** Where an output schema describes a content block, the script gets a handle in place of the base64. */
function withHandles(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withHandles);
  if (!isFields(schema)) return schema;
  const copy = Object.fromEntries(Object.entries(schema).map(([keyword, value]) => [keyword, withHandles(value)]));
  const { type, data, mimeType, resource } = fieldsOf(copy.properties);
  const kinds = [fieldsOf(type).const, fieldsOf(type).enum].flat();
  const isMedia = mimeType !== undefined && (kinds.includes("image") || kinds.includes("audio"));
  const contents = kinds.includes("resource") ? [resource, fieldsOf(resource).anyOf].flat() : [];
  for (const field of [isMedia && data, ...contents.map((each) => fieldsOf(fieldsOf(each).properties).blob)]) {
    if (isFields(field)) field.format = "binary";
  }
  return copy;
}
