/** What a script is told when the value that it gets is not all of a result, or not what the stub promised. */
import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { type Fault, valueChecker } from "@tercet/core";
import { parseContainer, type Result, textsIn } from "./content.js";
import { unmarkJson } from "./exact-json.js";
import { fieldsOf, isFields, stringOf } from "../fields.js";

const quotedLength = 200;

/** Each key and scalar in a value, as text. */
function leavesOf(value: unknown, leaves: string[] = []): string[] {
  if (typeof value !== "object" || value === null) leaves.push(String(value));
  else if (Array.isArray(value)) for (const item of value) leavesOf(item, leaves);
  else for (const [key, item] of Object.entries(value)) leavesOf(item, (leaves.push(key), leaves));
  return leaves;
}

/** Numbers count by value, as `1.0` is parsed to 1. Python prints null as `None`. */
function wordsOf(leaves: readonly string[]): string[] {
  const words = unmarkJson(JSON.stringify(leaves))
    .replace(/\\[nrt]|\\\\/g, " ")
    .toLowerCase();
  return (words.match(/\d+(\.\d+)?|\p{L}+/gu) ?? []).flatMap((word) =>
    word === "none" || word === "null" ? [] : /^\d/.test(word) ? String(Number(word)) : word,
  );
}

/** Servers repeat structured content as text in many layouts, so a text counts as repeated if all its words are. */
function unrepeatedText({ content, structuredContent }: Result, leaves: readonly string[]): string | undefined {
  let known: Set<string> | undefined;
  return textsIn(content).find((text) => {
    const parsed = parseContainer(text);
    if (leaves.includes(text) || JSON.stringify(parsed) === JSON.stringify(structuredContent)) return false;
    known ??= new Set(wordsOf(leaves));
    return !wordsOf(leavesOf(parsed ?? text)).every((word) => known!.has(word));
  });
}

/** For a result whose structured content is all that the script gets. `flatName` is the spelling that gives the rest. */
export function leftBesideStructured(result: Result, flatName: string): Fault[] {
  if (result.content.length === 0) return [];
  const leaves = leavesOf(result.structuredContent);
  const text = unrepeatedText(result, leaves);
  const other = result.content.find(({ type, data, uri, resource }) => {
    const payload = stringOf(data ?? uri ?? fieldsOf(resource).text ?? fieldsOf(resource).blob);
    return type !== "text" && (payload === "" || !leaves.some((leaf) => leaf.includes(payload)));
  });
  const warning = (code: string, what: string, detail = ""): Fault => ({
    code,
    message: `a tool gave ${what} beside the structured result that the script got${detail}`,
    hint: `call it as ${flatName} to get both`,
  });
  const quote = (whole: string) =>
    JSON.stringify(whole.slice(0, quotedLength)) + (whole.length > quotedLength ? "…" : "");
  return [
    ...(text === undefined ? [] : [warning("text_dropped", "text", `: ${quote(text)}`)]),
    ...(other === undefined ? [] : [warning("media_dropped", `${String(other.type)} content`)]),
  ];
}

const checkers = new WeakMap<ToolDefinition, Promise<(value: unknown) => string[]>>();

/** A schema that is broken promises nothing. */
export async function unlikeItsSchema(value: unknown, tool: ToolDefinition): Promise<Fault[]> {
  if (!isFields(tool.outputSchema)) return [];
  if (!checkers.has(tool))
    checkers.set(
      tool,
      valueChecker(tool.outputSchema).catch(() => () => []),
    );
  const check = await checkers.get(tool)!;
  if (check(value).length === 0) return [];
  // A large integer is a marked string until now.
  const [problem] = check(JSON.parse(unmarkJson(JSON.stringify(value))));
  if (problem === undefined) return [];
  const message = `the result of ${tool.name} does not fit the type that its server declares: ${problem}`;
  return [{ code: "shape_mismatch", message, hint: "look at the value itself" }];
}
