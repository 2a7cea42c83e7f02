import { isPagingField, positionIn } from "../check/pages.js";
import type { ToolType } from "../schema/type-model.js";

const ofPaging = /\b(?:pag(?:es?|ing|inat\w+)|\w*(?:cursor|token)|offset|at a time|has_?more)\b/i;

/**
 * A paged tool as a script sees it when its pages are joined: with no position to pass, and none to read. A tool whose
 * pages might not be joined is left as it is.
 */
export function withoutPages(tool: ToolType): ToolType {
  const { input, output, doc = "" } = tool;
  const argument = positionIn(input.fields.map(({ name }) => name));
  const position = input.fields.find(({ name }) => name === argument);
  if (position === undefined || position.required || output.kind !== "object") return tool;
  const markers = output.fields.filter(({ name, type }) => isPagingField(name) && type.kind !== "list");
  // A total may be a sum of money, and a link cannot be followed.
  if (!markers.some(({ name }) => !/^total(?!_?pages)|link|url/i.test(name))) return tool;
  const [first, ...rest] = doc.split(/(?<=\.)\s+/);
  return {
    ...tool,
    doc: [first, ...rest.filter((sentence) => !ofPaging.test(sentence))].join(" "),
    input: { ...input, fields: input.fields.filter((field) => field !== position) },
    output: {
      ...output,
      fields: output.fields.filter((field) => !markers.includes(field) && field.name !== position.name),
    },
  };
}
