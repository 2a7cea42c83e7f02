import {
  type Awaitable,
  type Binding,
  checkOptions,
  type Fault,
  type Listing,
  TercetError,
  type Tool,
  toJson,
} from "@tercet/core";
import { type Fields, fieldsOf, isFields } from "../fields.js";
import { type Adapted, type Adapter, isFunction } from "./adapter.js";
import { approvalOf, unreadableFlag } from "./approval-flags.js";
import type { Definitions } from "./definition.js";
import { anthropicTool } from "./frameworks/anthropic.js";
import { langchainTool } from "./frameworks/langchain.js";
import { mastraTool } from "./frameworks/mastra.js";
import { openaiAgentsTool } from "./frameworks/openai-agents.js";
import { openaiTool } from "./frameworks/openai.js";
import { plainTool } from "./plain.js";
import { checkingResults } from "./results.js";
import { checkingOnly, saysNothing, schemaOf } from "./schemas.js";

/**
 * Offers functions to scripts. An entry with an `execute` function is a tool, and any other is a namespace:
 * `tools({ crm: { get_user: { execute } } })` is called as `tools.crm.get_user(…)`. A tool may also be one of the AI SDK,
 * LangChain, Mastra, or OpenAI's or Anthropic's SDKs, and a namespace may be a list of tools that have names.
 */
export function tools<Found, User = unknown>(definitions: Definitions<Found, User>): Binding<User> {
  if (!isNamespace(definitions) || adapt(definitions)) {
    throw new TercetError("usage", "tools() takes tools by name, as in tools({ ping: { execute() {} } })");
  }
  const found: Collected = { tools: [], warnings: [] };
  collect(definitions, [], found);
  const isReady = !found.tools.some((tool) => tool instanceof Promise);
  const listing = isReady ? (found as Listing) : Promise.all(found.tools).then((all) => ({ ...found, tools: all }));
  // The sandbox reports a schema that fails to load when it asks for the list.
  if (listing instanceof Promise) listing.catch(() => {});
  return { list: () => listing };
}

type Collected = { tools: Awaitable<Tool>[]; warnings: Fault[] };

/** Mastra's tools have `execute` too, so they come before the plain ones. */
const adapters: readonly Adapter[] = [
  mastraTool,
  plainTool,
  langchainTool,
  openaiAgentsTool,
  openaiTool,
  anthropicTool,
];

const maxDepth = 16;

const usage = (message: string): TercetError => new TercetError("usage", `tools(): ${message}`);

const isNamespace = (value: unknown): value is object => isFields(value) || Array.isArray(value);

function adapt(entry: unknown): Adapted | undefined {
  if (!isFields(entry)) return undefined;
  for (const adapter of adapters) {
    const adapted = adapter(entry);
    if (adapted) return adapted;
  }
  return undefined;
}

function nameInList(entry: unknown, index: number, where: string): string {
  const fields = fieldsOf(entry);
  const name = adapt(entry)?.name ?? fields.name ?? fields.id ?? fieldsOf(fields.function).name;
  if (typeof name === "string") return name;
  throw usage(
    `item ${index} of ${where || "the list"} has no name; give tools by name, as in { ping: { execute() {} } }`,
  );
}

function entriesOf(entries: object, where: string): [string, unknown][] {
  if (!Array.isArray(entries)) return Object.entries(entries);
  const names = entries.map((entry, index) => nameInList(entry, index, where));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) throw usage(`two tools in ${where || "the list"} are named ${twice}`);
  return names.map((name, index) => [name, entries[index]]);
}

const toolKeys: ReadonlySet<string> = new Set(["description", "execute", "concurrency", "positional"]);

function collect(entries: object, namespace: readonly string[], found: Collected): void {
  const where = namespace.join(".");
  if (namespace.length > maxDepth) throw usage(`namespaces nest over ${maxDepth} deep at ${where}`);
  for (const [name, entry] of entriesOf(entries, where)) {
    if (entry === undefined) continue;
    if (name === "") throw usage(`a name${where && ` in ${where}`} is empty`);
    const path = [...namespace, name].join(".");
    const adapted = adapt(entry);
    if (adapted) add(entry as Fields, adapted, { namespace, name }, found);
    else if (where && (name === "inputSchema" || (!isFields(entry) && toolKeys.has(name)))) {
      throw usage(`${where} has ${name} as a tool does, but no execute function`);
    } else if (isFields(entry) && typeof entry.type === "string") {
      throw usage(`${path} is a tool of the type ${entry.type}, with no function that a script could call`);
    } else if (isFields(entry) && typeof entry.description === "string") {
      throw usage(`${path} has description as a tool does, but no execute function`);
    } else if (isNamespace(entry)) collect(entry, [...namespace, name], found);
    else {
      const fix = isFunction(entry) ? `write ${name}: { execute: yourFunction }` : "give it an execute function";
      throw usage(`${path} is neither a tool nor a namespace; ${fix}`);
    }
  }
}

const reasonsIn = (options: Fields = {}): string[] =>
  Object.entries(options).flatMap(([option, why]) => (why ? `${option} is not read; ${why}` : []));

function mistakeIn({ description, annotations, concurrency, positional }: Fields): string | undefined {
  if (description !== undefined && typeof description !== "string") return "description must be a string";
  if (annotations !== undefined && !isFields(annotations)) return "annotations must be an object";
  const isCount = concurrency === Infinity || (Number.isInteger(concurrency) && (concurrency as number) >= 1);
  if (concurrency !== undefined && !isCount) {
    return `concurrency must be a whole number of at least 1, not ${String(concurrency)}`;
  }
  if (positional !== undefined && !(Array.isArray(positional) && positional.every((key) => typeof key === "string"))) {
    return "positional must be a list of argument names";
  }
  return undefined;
}

/** A tool may have any other field, as frameworks' tools do. */
const toolFields = {
  description: "any",
  inputSchema: "any",
  input_schema: "any",
  outputSchema: "any",
  annotations: "any",
  concurrency: "any",
  positional: "any",
  needsApproval: "any",
  needsApprovalFn: "any",
  needs_approval: "any",
  "*": "any",
} as const;

/** Our own settings are read from a tool of any kind. */
function add(entry: Fields, adapted: Adapted, place: Pick<Tool, "namespace" | "name">, found: Collected): void {
  const path = [...place.namespace, place.name].join(".");
  const { annotations = adapted.annotations, concurrency, positional } = entry;
  const settings = { description: adapted.description, annotations, concurrency, positional };
  const mistake = reasonsIn(adapted.refused)[0] ?? unreadableFlag(entry) ?? mistakeIn(settings);
  if (mistake) throw usage(`in ${path}, ${mistake}`);
  found.warnings.push(...checkOptions(`the tool ${path}`, entry, toolFields, "warn"));
  const doubts = reasonsIn(adapted.unread);
  if (saysNothing(adapted.inputSchema)) doubts.push("inputSchema has no keyword of JSON Schema, so it allows anything");
  found.warnings.push(...doubts.map((doubt) => ({ code: "bad_option", message: `tools(): in ${path}, ${doubt}` })));

  const schemas = (["inputSchema", "outputSchema"] as const).map((key) => {
    const schema = schemaOf(adapted[key]);
    if (schema !== null) return schema;
    throw usage(`in ${path}, ${key} must be a JSON Schema, or one Standard Schema such as z.object({ … })`);
  });
  const examples = (adapted.examples ?? []).map((args) => `Example: ${toJson(args)}`);
  if (examples.length > 0) settings.description = [settings.description ?? [], examples].flat().join("\n");
  const toolWith = ([inputSchema, outputSchema]: Tool["inputSchema"][]): Tool => ({
    ...place,
    ...(settings as Partial<Tool>),
    trusted: adapted.trusted,
    inputSchema: adapted.parsesItself ? checkingOnly(inputSchema) : inputSchema,
    outputSchema,
    needsApproval: approvalOf(entry, adapted),
    execute: outputSchema === undefined ? adapted.execute : checkingResults(adapted.execute, path, outputSchema),
  });
  const isReady = !schemas.some((schema) => schema instanceof Promise);
  found.tools.push(isReady ? toolWith(schemas as Tool["inputSchema"][]) : Promise.all(schemas).then(toolWith));
}
