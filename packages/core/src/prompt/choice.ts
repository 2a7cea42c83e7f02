// A small model calls every tool that it is shown, but it can say which one a task is about. So where the task's words
// leave that open, it is asked first.
import type { PromptParts } from "../api.js";
import { isPagingField } from "../check/pages.js";
import type { ToolType } from "../schema/type-model.js";
import { fieldsIn } from "./links.js";
import { brief } from "./text.js";

type Choice = NonNullable<PromptParts["choice"]>;

/** The tools to choose from, by their paths. They are `complete` if no other tool could be the one. */
type Options = { of: Choice["of"]; tools: Map<string, ToolType>; complete: boolean };

const lessons: Record<Choice["of"], { rule: string; tools: string[]; examples: [string, string][] }> = {
  change: {
    rule: "Reply with the name of the one tool that does what the task asks for, or of each if it asks for several things. Reply with read if it asks for no change, or with none if no tool does it.",
    tools: [
      "house.switch_off: Switch a lamp off.",
      "house.open_window: Open a window.",
      "house.set_heat: Set a room's temperature.",
    ],
    examples: [
      ["Let some air into the attic.", "house.open_window"],
      ["Order new curtains for the attic.", "none"],
      ["Make a list of the cold rooms.", "read"],
      ["Darken the hall, and make it 21 degrees there.", "house.switch_off, house.set_heat"],
      ["Lamp 4 is still on. Please see to it.", "house.switch_off"],
    ],
  },
  answer: {
    rule: "Reply with the name of the one tool whose result holds the answer, or with none if no result holds it.",
    tools: [
      "zoo.get_pen: Get a pen. Gives id, label, keeper_id.",
      "zoo.get_keeper: Get a keeper. Gives id, name, phone.",
      "zoo.list_meals: List a pen's meals. Gives id, food, kilos.",
    ],
    examples: [
      ["How do I ring whoever looks after pen 4?", "zoo.get_keeper"],
      ["How old is the keeper of pen 9?", "none"],
      ["How much does pen 2 eat?", "zoo.list_meals"],
    ],
  },
};

function summaryOf({ doc, output }: ToolType, of: Choice["of"]): string {
  const names = fieldsIn(output).flatMap(({ name, type }) => (type.kind === "list" || isPagingField(name) ? [] : name));
  const gives = of === "answer" && names.length > 0 ? ` Gives ${brief(names.join(", "), 200)}.` : "";
  return `${brief(doc, 160)}${gives}`;
}

function messagesFor(task: string, { of, tools }: Options): Choice["messages"] {
  const { rule, tools: madeUp, examples } = lessons[of];
  const listOf = (lines: readonly string[]): string => `Tools:\n${lines.map((line) => `- ${line}\n`).join("")}\n`;
  const lines = [...tools].map(([path, tool]) => `${brief(path, 200)}: ${summaryOf(tool, of)}`);
  return [
    { role: "system", content: rule },
    ...examples.flatMap(([text, reply], index): Choice["messages"] => [
      { role: "user", content: `${index === 0 ? listOf(madeUp) : ""}Task: ${text}` },
      { role: "assistant", content: reply },
    ]),
    { role: "user", content: `${listOf(lines)}Task: ${task}` },
  ];
}

function read(reply: string, { of, tools, complete }: Options): ReturnType<Choice["read"]> {
  const line = reply.replace(/^\W+/, "").split("\n")[0]!;
  if (/^none\b/i.test(line)) return complete ? { noTool: true, ...(of === "change" && { chosen: [] }) } : {};
  if (/^read\W*$/i.test(line)) return { chosen: [] };
  const paths = [...tools.keys()];
  const lastOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
  const chosen = (line.match(/[^\s,`'"*()]*[^\s,`'"*().:]/g) ?? []).flatMap((word) =>
    // A small model often has the name right and the namespace wrong.
    paths.includes(word) ? word : paths.filter((path) => /[._]/.test(word) && lastOf(path) === lastOf(word)),
  );
  return chosen.length > 0 ? { chosen } : {};
}

export function choiceFor(task: string, options: Options): Choice {
  return { of: options.of, messages: messagesFor(task, options), read: (reply) => read(reply, options) };
}
