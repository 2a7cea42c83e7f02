import { toJson, type Value, type ValueMap } from "@tercet/core";
import type { Ask } from "./ask.js";
import { harmless, note } from "./print.js";
import { quoted } from "./waiting.js";

type Choices = { enum?: Value[]; oneOf?: { const: Value }[]; anyOf?: { const: Value }[] };
type Field = Choices & { type?: string; title?: string; description?: string; default?: Value; items?: Choices };

/** The flat schema of a tool's question. */
export type Form = { properties?: Record<string, Field>; required?: string[] };

const choicesOf = ({ enum: listed, oneOf, anyOf }: Choices = {}): Value[] | undefined =>
  listed ?? (oneOf ?? anyOf)?.map((option) => option.const);

/** The value that was typed, or `undefined` if it is not of the field's type. The tool checks any further bounds. */
function valueOf(text: string, field: Field): Value | undefined {
  if (field.type === "array") {
    const items = text.split(",").map((item) => valueOf(item.trim(), field.items ?? {}));
    return items.includes(undefined) ? undefined : (items as Value[]);
  }
  const choices = choicesOf(field);
  if (choices !== undefined) return choices.find((choice) => String(choice) === text);
  if (field.type === "boolean")
    return /^(y|yes|true)$/i.test(text) || (/^(n|no|false)$/i.test(text) ? false : undefined);
  if (field.type !== "number" && field.type !== "integer") return text;
  const number = /^[-+]?[\d.]/.test(text) ? Number(text) : NaN;
  return (field.type === "integer" ? Number.isSafeInteger(number) : Number.isFinite(number)) ? number : undefined;
}

function expectation(field: Field): string {
  const choices = choicesOf(field.type === "array" ? field.items : field)?.join(", ");
  if (field.type === "array") return `any of ${choices ?? "them"}, with commas`;
  return choices === undefined ? (field.type === "boolean" ? "y or n" : (field.type ?? "string")) : `one of ${choices}`;
}

/** Asks for each field. An empty line takes its default, or leaves an optional one out. Ctrl-C gives `undefined`. */
export async function askForm({ properties = {}, required = [] }: Form, ask: Ask): Promise<ValueMap | undefined> {
  const answers: [string, Value][] = [];
  for (const [name, field] of Object.entries(properties)) {
    const isOptional = field.default === undefined && !required.includes(name);
    const notes = [
      expectation(field),
      isOptional && "optional",
      field.default !== undefined && `default ${toJson(field.default)}`,
    ];
    const prompt = harmless(`${field.title ?? name} (${notes.filter(Boolean).join("; ")}):`.replace(/\s+/g, " "));
    if (field.description !== undefined) note(quoted(String(field.description), ""));
    for (;;) {
      const text = await ask(prompt);
      if (text === undefined) return undefined;
      const value = text === "" ? field.default : valueOf(text, field);
      if (value !== undefined) answers.push([name, value]);
      if (value !== undefined || (text === "" && isOptional)) break;
    }
  }
  return Object.fromEntries(answers);
}
