import type { Limits } from "../limits.js";
import { isMap } from "../value.js";

type Fence = { tag: string; first: number; end: number };

/** The fenced blocks of a Markdown text, as ranges of lines. A block that is never closed runs to the end. */
function fences(lines: readonly string[]): Fence[] {
  const found: Fence[] = [];
  for (let at = 0; at < lines.length; at++) {
    const opening = /(?:^\s*|: +)(`{3,}|~{3,}) *([\w+#-]*)[^`]*$/.exec(lines[at]!.slice(0, 300));
    if (opening === null) continue;
    const first = at + 1;
    do at++;
    while (at < lines.length && !isClosing(lines[at]!.trim(), opening[1]!));
    found.push({ tag: opening[2]!.toLowerCase(), first, end: at });
  }
  return found;
}

function isClosing(line: string, mark: string): boolean {
  return line.startsWith(mark) && line.replaceAll(mark[0]!, "") === "";
}

export function startsWithFence(source: string): boolean {
  return /^\s*(```|~~~)/.test(source);
}

export type Unfenced = { code: string; line: number; prose: boolean; blocks: number };

/**
 * The script inside a Markdown reply, with every other line blank so that lines keep their numbers. Blocks in the
 * script's own language win over untagged ones, and those over the rest. `blocks` counts the candidates.
 */
export function unfence(source: string, tags: readonly string[]): Unfenced | undefined {
  const oneLine = /^(\s*)```(?:([\w+-]+) )?([^\n]+)```\s*$/.exec(source);
  if (oneLine !== null) {
    const [, before, tag, rest] = oneLine;
    const code = before + (tag === undefined || tags.includes(tag) ? "" : `${tag} `) + rest;
    return { code, line: before!.split("\n").length, prose: false, blocks: 1 };
  }
  const lines = source.split("\n");
  const all = fences(lines);
  const candidates = [all.filter(({ tag }) => tags.includes(tag)), all.filter(({ tag }) => tag === ""), all].find(
    (blocks) => blocks.length > 0,
  );
  if (candidates === undefined) return undefined;
  const { first, end } = candidates[0]!;
  const indent = /^ */.exec(lines[first - 1]!)![0];
  const inside = lines.slice(first, end).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  const code = "\n".repeat(first) + inside.join("\n").replace(/```\s*$/, (mark) => (end === lines.length ? "" : mark));
  const prose = lines.some((line, index) => (index < first - 1 || index > end) && line.trim() !== "");
  return { code, line: first, prose, blocks: candidates.length };
}

export type Options = { code: string; line: number } & ({ limits: Partial<Limits> } | { problem: string });

const optionNames: Readonly<Record<string, keyof Limits>> = {
  timeout_ms: "timeoutMs",
  max_output_tokens: "maxOutputTokens",
};

/** Pi's `// @options: {…}` line, in any of our comment styles, if the script begins with one. */
export function takeOptions(source: string): Options | undefined {
  const match = /^(\s*)(?:\/\/|#|;+) *@options:(.*)/.exec(source);
  if (match === null) return undefined;
  const place = { code: match[1] + source.slice(match[0].length), line: match[1]!.split("\n").length };
  let options: unknown;
  try {
    options = JSON.parse(match[2]!);
  } catch {
    options = undefined;
  }
  if (!isMap(options)) return { ...place, problem: "@options must be followed by a JSON object on the same line" };
  const limits: Partial<Limits> = {};
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(optionNames, name)) {
      return { ...place, problem: `@options takes timeout_ms and max_output_tokens, not ${name.slice(0, 40)}` };
    }
    if (typeof value !== "number" || value < 1)
      return { ...place, problem: `@options: ${name} must be a positive number` };
    limits[optionNames[name]!] = value;
  }
  return { ...place, limits };
}

const tag = "think|thinking|thought|reasoning|reflection|scratchpad|analysis";
const reasoningStart = new RegExp(
  String.raw`^\s*(<(?:\w+:)?(${tag})>|\[THINK\]|◁think▷|<\|channel\|>analysis|Here is my thought process:)`,
  "i",
);
const reasoningEnd = new RegExp(
  String.raw`</(?:\w+:)?(?:${tag})>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>|Here is my response:`,
  "i",
);

/**
 * What follows a model's reasoning, on its own lines. A chat template may have written the opening tag itself, so it
 * need not be there; the closing one then ends a line.
 */
export function withoutReasoning(source: string): { text: string; opened: boolean } | undefined {
  const opened = reasoningStart.test(source);
  const closing = reasoningEnd.exec(source);
  if (closing === null) return opened ? { text: "", opened } : undefined;
  const end = closing.index + closing[0].length;
  const rest = source.slice(end);
  if (!opened && !/^ *(\n|```)/.test(rest)) return undefined;
  const answer = withoutReasoning(rest);
  const text = answer?.opened ? answer.text : rest.replace(/^(\s*)<(response|answer)>(.*)<\/\2>\s*$/s, "$1$3");
  return { text: source.slice(0, end).replace(/.+/g, "") + text.replace(/^ +/, ""), opened };
}

/** For one line with `\n` outside its strings: what it may have been before it was escaped, likeliest first. */
export function unescaped(source: string): string[] {
  if (!source.includes("\\n") || source.trim().includes("\n")) return [];
  const parts = /"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\]|\\.)*'|(?<!`)`(?:[^`\\]|\\.)+`|#?\\./g;
  const breaks: Record<string, string> = { "\\n": "\n", "\\t": "\t", "\\r": "" };
  const outside = source.replace(parts, (part) => breaks[part] ?? part);
  if (!outside.trim().includes("\n")) return [];
  try {
    return [JSON.parse(`"${source.trim()}"`) as string, outside];
  } catch {
    return [outside, source.replaceAll("\\n", "\n")];
  }
}

const commands =
  `ls cd pwd cat head tail grep rg find sed awk echo mkdir rm cp mv touch chmod git gh npm npx pnpm yarn pip
  pip3 python python3 node curl wget docker kubectl make cargo sudo bash sh`.replace(/\s+/g, "|");
const shellCommand = new RegExp(String.raw`^\s*(\`\`\`(ba|z)?sh|#!.*sh\b|(\$ )?(${commands})( +[^\s=(]|\s*$))`);

export const isShellCommand = (source: string): boolean => shellCommand.test(source.slice(0, 200));
