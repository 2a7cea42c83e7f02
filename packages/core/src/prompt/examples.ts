// The worked examples. Each has tools of its own, so that the lesson is to read the list and not to copy a name.
import type { ExampleName } from "../guest/runtime.js";
import type { Field, ToolType, Type } from "../schema/type-model.js";
import type { Intent } from "./intent.js";
import { linksOf } from "./links.js";
import { mentionsOf } from "./mentions.js";

type Example = { task: string; tools: ToolType[] };

const [integer, string, boolean] = (["integer", "string", "boolean"] as const).map((kind): Type => ({ kind })) as [
  Type,
  Type,
  Type,
];
const listOf = (item: Type): Type => ({ kind: "list", item });
const oneOf = (...values: string[]): Type => ({
  kind: "union",
  options: values.map((value) => ({ kind: "literal", value })),
});
const fieldsOf = (types: Record<string, Type>): Field[] =>
  Object.entries(types).map(([name, type]) => ({ name: name.replace("?", ""), type, required: !name.endsWith("?") }));
const object = (types: Record<string, Type>): Type => ({ kind: "object", fields: fieldsOf(types) });

function tool(path: string, doc: string, input: Record<string, Type>, output: Type): ToolType {
  return {
    path: ["tools", ...path.split(".")],
    doc,
    positional: [],
    input: { kind: "object", fields: fieldsOf(input) },
    output,
    learned: false,
  };
}

const pen = object({ id: integer, label: string, keeper_id: integer });
const keeper = tool(
  "zoo.get_keeper",
  "Get a keeper.",
  { id: integer },
  object({ id: integer, name: string, phone: string }),
);
const findKeepers = tool("zoo.find_keepers", "Find keepers by name.", { name: string }, listOf(keeper.output));
const listPens = tool("zoo.list_pens", "List the pens.", { "keeper_id?": integer }, object({ pens: listOf(pen) }));
const forecast = tool("weather.get_forecast", "Get the weather in a city.", { city: string }, object({ sky: string }));
const ok = object({ ok: boolean });
const star = object({ name: string, magnitude: integer });

export const examples: Readonly<Record<ExampleName, Example>> = {
  byId: {
    task: "How heavy is the cargo of ship 48?",
    tools: [
      tool("port.get_ship", "Get a ship.", { id: integer }, object({ id: integer, flag: string, cargo_id: integer })),
      tool("port.get_cargo", "Get a cargo.", { id: integer }, object({ id: integer, goods: string, tons: integer })),
      tool("port.list_cranes", "List the cranes.", {}, listOf(object({ id: integer, tons: integer }))),
    ],
  },
  byName: {
    task: "Who is the keeper of the Otter Bay pen?",
    tools: [tool("zoo.list_pens", "List the pens.", {}, object({ pens: listOf(pen) })), keeper],
  },
  bySearch: { task: "What is Ilse Tomsel's pen called?", tools: [findKeepers, listPens] },
  change: {
    task: "Switch off the lamps in the attic.",
    tools: [
      tool("house.list_lamps", "List the lamps.", {}, listOf(object({ id: integer, room: string }))),
      tool("house.switch_off", "Switch a lamp off.", { id: integer }, ok),
      tool("house.open_window", "Open a window.", { id: integer }, ok),
    ],
  },
  changeById: {
    task: 'Text the keeper of pen 31 "The gate is open".',
    tools: [
      tool("zoo.get_pen", "Get a pen.", { id: integer }, pen),
      keeper,
      tool("pager.send_text", "Send a text.", { phone: string, words: string }, ok),
    ],
  },
  changeByName: {
    task: "Put Ilse Tomsel in charge of Otter Bay.",
    tools: [
      findKeepers,
      listPens,
      tool("zoo.set_keeper", "Set a pen's keeper.", { pen_id: integer, keeper_id: integer }, ok),
    ],
  },
  condition: {
    task: "Launch ship 52, unless it is damaged.",
    tools: [
      tool("port.get_ship", "Get a ship.", { id: integer }, object({ id: integer, state: oneOf("sound", "damaged") })),
      tool("port.launch", "Launch a ship.", { id: integer }, ok),
    ],
  },
  best: {
    task: "Who is the keeper of the largest pen in the north?",
    tools: [
      tool(
        "zoo.list_pens",
        "List the pens.",
        {},
        object({ pens: listOf(object({ area: string, size: integer, keeper_id: integer })) }),
      ),
      keeper,
    ],
  },
  cursor: {
    task: "How many stars have a magnitude below 3?",
    tools: [
      tool(
        "sky.list_stars",
        "List one page of stars.",
        { "cursor?": string },
        object({ stars: listOf(star), next_cursor: { kind: "union", options: [string, { kind: "null" }] } }),
      ),
    ],
  },
  pages: {
    task: "How many stars have a magnitude below 3?",
    tools: [tool("sky.list_stars", "List one page of stars.", { page: integer }, object({ stars: listOf(star) }))],
  },
  failure: {
    task: "How is the sky in Atlantis? If that fails, give the sky in Lima.",
    tools: [forecast],
  },
  skip: { task: "Give the sky in Lima, Atlantis and Oslo. Skip a city that is unknown.", tools: [forecast] },
};

export function pagingOf({ input, output }: ToolType): "cursor" | "pages" | undefined {
  const takes = (pattern: RegExp): boolean => input.fields.some(({ name }) => pattern.test(name));
  const givesToken = output.kind === "object" && output.fields.some(({ name }) => /^next_?token$/i.test(name));
  if (givesToken || takes(/cursor|^after$|(page|next|continuation)_?token/i)) return "cursor";
  return takes(/^page(_?(number|no))?$/i) ? "pages" : undefined;
}

/** The examples that fit, the most particular last, because a small model follows the last one most. */
export function chooseExamples(task: string, intent: Intent, tools: readonly ToolType[]): ExampleName[] {
  const links = tools.map((each) => linksOf(each.path.at(-1)!, each));
  const searches = links.some(({ lists, needsName }) => lists && needsName);
  const findsName = searches || (mentionsOf(task).names.length > 0 && links.some(({ lists }) => lists));
  const change = findsName && !links.some(({ sendsTo }) => sendsTo.length > 0) ? "changeByName" : "changeById";
  const names: ExampleName[] =
    intent === "question"
      ? ["byName", searches ? "bySearch" : "byId"]
      : intent === "change" || change === "changeByName"
        ? ["change", change]
        : ["byName", "change"];
  if (
    /\b(?:most|least|fewest|\w{3,}est|best|worst|top)\b/i.test(
      task.replaceAll(/\b(?:request|interest|harvest|suggest|contest)/gi, ""),
    )
  )
    names.push("best");
  if (intent !== "question" && /\b(?:unless|if|provided|as long as)\b/i.test(task) && !/\bfail/i.test(task))
    names.push("condition");
  const paging = tools.map(pagingOf).find(Boolean);
  if (paging) names.push(paging);
  if (/\b(?:skip|leave out|ignore)\b/i.test(task) && /\b(?:fail|error|exist|missing|unknown|invalid|found)/i.test(task))
    names.push("skip");
  else if (/\b(?:fail|error)/i.test(task)) names.push("failure");
  return names.slice(-3);
}
