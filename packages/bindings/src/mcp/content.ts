/** The parts of a tool's result, read for what they plainly mean. */
import { markJson } from "./exact-json.js";
import { type Fields, isFields } from "../fields.js";

/** A result in the form that MCP specifies. */
export type Result = Fields & { content: Fields[] };

/** Keys of a result that hold none of the tool's data. */
const envelopeKeys: ReadonlySet<string> = new Set(["content", "structuredContent", "isError", "_meta"]);

export function wellFormed(given: Fields): Result {
  // Python's names, which a server sends if it forgets their aliases.
  const { structured_content, is_error, ...result } = given;
  if (structured_content != null) result.structuredContent ??= structured_content;
  if (is_error === true || result.isError === "true") result.isError = true;
  // `toolResult` is from before the first dated protocol.
  const { toolResult, ...others } = result;
  const data = Object.entries(others).filter(([key]) => !envelopeKeys.has(key));
  const bare = result.content == null && result.structuredContent == null;
  const content = bare ? (toolResult ?? (data.length > 0 ? Object.fromEntries(data) : undefined)) : result.content;
  return { ...result, content: blocksOf(content) };
}

function blocksOf(content: unknown): Fields[] {
  if (content == null) return [];
  const items = [content].flat().filter((item) => item !== null);
  const isBlock = (item: unknown) => isFields(item) && (typeof item.type === "string" || typeof item.text === "string");
  if (!items.some((item) => isBlock(item) || typeof item === "string") && items.length > 0) return [textBlock(content)];
  return items.map((item) => {
    if (!isFields(item) || !isBlock(item)) return textBlock(item);
    if (item.type === "text" && typeof item.text !== "string") return { ...item, ...textBlock(item.text ?? "") };
    return item.type === undefined && Object.keys(item).length === 1 ? textBlock(item.text) : item;
  });
}

function textBlock(value: unknown): Fields {
  return { type: "text", text: typeof value === "string" ? value : JSON.stringify(value) };
}

export function textsIn(blocks: readonly Fields[]): string[] {
  return blocks.flatMap((block) => (block.type === "text" ? [block.text as string] : []));
}

/** Text that is a JSON object or array is parsed, and several such texts give a list. Any other is joined. */
export function valueOfTexts(texts: readonly string[]): unknown {
  const joined = texts.join("\n");
  const whole = parseContainer(joined);
  if (whole !== undefined || texts.length < 2) return whole ?? joined;
  const rows = texts.map(parseContainer);
  return rows.includes(undefined) ? joined : rows;
}

export function parseContainer(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(markJson(text));
  } catch {
    return undefined;
  }
}
