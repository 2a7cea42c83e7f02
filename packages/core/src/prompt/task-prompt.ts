import type { PromptOptions, PromptParts } from "../api.js";
import { type Catalog, Entry, groupBy, offered } from "../catalog/catalog.js";
import type { Features, Runtime } from "../guest/runtime.js";
import type { ObjectType, ToolType, Type } from "../schema/type-model.js";
import { storeTypes } from "../schema/declare-call.js";
import type { Ranked } from "../search/rank.js";
import { choiceFor } from "./choice.js";
import { chooseTools } from "./choose-tools.js";
import { chooseExamples, examples, pagingOf } from "./examples.js";
import { intentOf, isChange } from "./intent.js";
import { brief, fenced, namespaceNotes, snippetList, tokensIn } from "./text.js";
import { withoutPages } from "./without-pages.js";

export { subjectOf } from "./intent.js";

export type Material = {
  task: string;
  runtime: Runtime;
  catalog: Catalog;
  /** What search finds for the task. */
  ranked: readonly Ranked[];
  declare(entry: Entry): ToolType;
  hasStore: boolean;
  offersSnippets: boolean;
  maxTokens: number;
  options: PromptOptions;
};

const defaultMaxTools = 8;

/** How much is said of each tool, the most first. The first that fits the budget is used. */
const details = [
  { depth: 4, docLength: 400, argumentDocLength: 160 },
  { depth: 3, docLength: 200, argumentDocLength: 60 },
  { depth: 2, docLength: 120, argumentDocLength: 0 },
  { depth: 1, docLength: 60, argumentDocLength: 0 },
] as const;
type Detail = (typeof details)[number];

/** The type with its objects past `depth` left open. */
function shallow(type: Type, depth: number): Type {
  if (type.kind === "list") return { ...type, item: shallow(type.item, depth) };
  if (type.kind === "union") return { ...type, options: type.options.map((option) => shallow(option, depth)) };
  if (type.kind !== "object") return type;
  if (depth <= 0) return { kind: "object", fields: [], rest: { kind: "unknown" } };
  return { ...type, fields: type.fields.map((field) => ({ ...field, type: shallow(field.type, depth - 1) })) };
}

/** Small models overlook the brackets of a type, and take a list for its item or an object for its list. */
function shapeNote(tool: ToolType): string {
  const { output } = tool;
  if (output.kind === "list") return "The result is a list.";
  const lists = output.kind === "object" ? output.fields.filter(({ type }) => type.kind === "list") : [];
  if (output.kind !== "object" || lists.length !== 1 || (output.fields.length > 1 && !pagingOf(tool))) return "";
  const name = brief(lists[0]!.name, 80);
  return `The result is an object, whose field ${name} is ${pagingOf(tool) ? "only one page of the list" : "the list"}.`;
}

function entryOf(tool: ToolType, runtime: Runtime, detail: Detail): string {
  const { depth, docLength, argumentDocLength } = detail;
  const input = shallow(tool.input, depth + 1) as ObjectType;
  const signature = runtime.signature({ ...tool, input, output: shallow(tool.output, depth) });
  const argumentDocs = [...tool.positional, ...tool.input.fields].flatMap(({ name, doc }) => {
    const text = brief(doc, argumentDocLength);
    return text === "" ? [] : `${brief(name, 80)}: ${text}`;
  });
  const lines = [`${brief(tool.doc, docLength)} ${shapeNote(tool)}`.trim(), ...argumentDocs].filter(Boolean);
  return [`- ${signature}`, ...lines.map((line) => `  ${line}`)].join("\n");
}

function listOf(tools: readonly ToolType[], runtime: Runtime, detail: Detail): string {
  if (tools.length === 0) return "No tools are listed for this task.";
  return `Tools:\n${tools.map((tool) => entryOf(tool, runtime, detail)).join("\n")}`;
}

/** What depends on the task comes last, so that a model's prompt cache serves the rest. */
export function promptParts(material: Material): PromptParts {
  const { task, runtime, catalog, ranked, declare, maxTokens, options } = material;
  const { maxTools: limit = defaultMaxTools, extraTools: extra = 0, chosen: settled, without = [] } = options;
  const intent = intentOf(task);
  const entries = offered(catalog);
  const scores = new Map(ranked.flatMap(({ item, score }) => (item instanceof Entry ? [[item, score] as const] : [])));
  const snippets = ranked.flatMap(({ item, weak }) => (item instanceof Entry || weak ? [] : item)).slice(0, 3);
  const fill = limit > defaultMaxTools;
  const { chosen, choice } = chooseTools({
    task,
    intent,
    entries,
    scores,
    limit,
    fill,
    extra,
    settled,
    without,
    declare,
  });
  const declarations = chosen.map((entry) =>
    options.allPages && !entry.info.write ? withoutPages(declare(entry)) : declare(entry),
  );
  // A feature that the task has no use for only tempts a small model.
  const builtIns =
    material.hasStore && /\b(?:stor(?:e|ed|ing)|saved?|remember|recall|key|earlier|last time)\b/i.test(task)
      ? storeTypes
      : [];
  // Told of search beside its task, a small model calls `describe` as if it were a tool for that task.
  const discovery = limit !== Infinity && entries.length > Math.min(limit, 1);
  const features: Features = {
    store: false,
    discovery,
    snippets: material.offersSnippets && (snippets.length > 0 || /\bsnippet/i.test(task)),
    media: /"blob"|\b(?:image|audio|screenshot|photo|picture)/i.test(JSON.stringify(declarations)),
  };
  const notes = [...namespaceNotes(catalog.namespaces, chosen, maxTokens / 2), snippetList(snippets).trim()].filter(
    Boolean,
  );
  const primer = runtime.primer({ store: false, discovery, snippets: false, media: false, example: false });
  const lessons = new Set(primer.split("\n"));
  const extras = runtime
    .primer({ ...features, example: false })
    .split("\n")
    .filter((line) => !lessons.has(line))
    .map((line) => line.replace(/^- /, ""));
  const listed = [...declarations, ...builtIns];
  const lists = details.map((detail) => () => [listOf(listed, runtime, detail), ...extras, ...notes].join("\n"));
  const worked = chooseExamples(task, intent, declarations).flatMap((name) => {
    const script = runtime.examples?.[name];
    if (script === undefined) return [];
    const { task: asked, tools } = examples[name];
    return { tools: listOf(tools, runtime, details[0]), task: asked, reply: fenced(script, runtime) };
  });
  const byPath = groupBy(entries, ({ info }) => info.path);
  const room = maxTokens - tokensIn(primer + worked.map((example) => Object.values(example).join("\n\n")).join(""));
  return {
    intent,
    primer,
    examples: room > 0 ? worked : [],
    tools: (lists.find((list) => tokensIn(list()) <= room) ?? lists.at(-1)!)(),
    listed: chosen.map(({ info }) => info.path),
    // The store can be the change, or hold the answer.
    choice:
      choice && builtIns.length === 0
        ? choiceFor(task, { ...choice, tools: new Map(choice.tools.map((entry) => [entry.info.path, declare(entry)])) })
        : undefined,
    isChange: (path) => (byPath.get(path) ?? []).some(({ info }) => isChange(info)),
  };
}

export function joinParts({ primer, examples: worked, tools }: PromptParts): string {
  const shown = worked.map(
    (example) => `Example, with made-up tools. ${example.tools}\nTask: ${example.task}\n${example.reply}`,
  );
  return `${[primer, ...shown, tools].join("\n\n")}\n`;
}
