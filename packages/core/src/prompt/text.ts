import type { Namespace, Snippet } from "../binding.js";
import type { Entry } from "../catalog/catalog.js";
import type { Runtime } from "../guest/runtime.js";

const maxNameLength = 40;
const maxSummaryLength = 120;
/** What the names of namespaces may take, however large the budget. */
const maxNameTokens = 200;

/** An estimate: four characters a token, but one each for CJK and the other scripts that tokenizers cut finely. */
export function tokensIn(text: string): number {
  const dense = text.length - text.replace(/[\u0800-\uffff]+/g, "").length;
  return Math.ceil((text.length - dense) / 4) + dense;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Where the tools are, the largest namespaces first, in a size that does not grow with their number. */
export function overview(entries: readonly Entry[], snippets: number, maxTokens: number): string {
  const sizes = new Map<string, number>();
  for (const { spelling } of entries) {
    const depth = spelling[0] === "tools" ? 2 : 1;
    const home = spelling.slice(0, depth).join(".");
    // What has a global of its own, such as `models`, goes first.
    if (spelling.length > depth) sizes.set(home, (sizes.get(home) ?? 0) + (depth === 1 ? entries.length : 1));
  }
  const head = `There ${entries.length === 1 ? "is" : "are"} ${counted(entries.length, "tool")}`;
  const tail = snippets === 0 ? "." : `. Search also finds ${counted(snippets, "saved snippet")}.`;
  let room = Math.min(maxTokens - tokensIn(`${head}, in , and ${sizes.size} more${tail}\n`), maxNameTokens);
  const names: string[] = [];
  for (const [name] of [...sizes].sort((a, b) => b[1] - a[1])) {
    if (name.length > maxNameLength) continue;
    if ((room -= (name.length + 2) / 4) < 0) break;
    names.push(name);
  }
  const more = sizes.size > names.length ? `, and ${sizes.size - names.length} more` : "";
  return `${head}${names.length > 0 ? `, in ${names.join(", ")}${more}` : ""}${tail}`;
}

/** One line for each snippet, whatever its description holds. */
export function snippetList(snippets: readonly Snippet[]): string {
  const lines = snippets.map(({ name, description }) => {
    const summary = brief(description, maxSummaryLength);
    return `- ${JSON.stringify(name)}${summary && `: ${summary}`}\n`;
  });
  return lines.length === 0 ? "" : `\nSaved snippets, for codemode.run:\n${lines.join("")}`;
}

/** The fence is longer than any run of backticks in a description. */
export function fenced(code: string, { fences }: Runtime): string {
  const fence = (code.match(/`{3,}/g) ?? []).reduce((longest, run) => (run < longest ? longest : `${run}\``), "```");
  return `${fence}${fences[0]}\n${code.trimEnd()}\n${fence}`;
}

/** On one line, so that no description can pass for another entry of a list. */
export function brief(text: string | undefined, length: number): string {
  const line = (text ?? "").replace(/\s+/g, " ").trim();
  return line.length <= length ? line : length === 0 ? "" : `${line.slice(0, length - 1).toWellFormed()}…`;
}

/** What the servers of these tools say of themselves, in at most about `length` characters, and which are still starting. */
export function namespaceNotes(namespaces: readonly Namespace[], entries: readonly Entry[], length: number): string[] {
  const homes = new Set(entries.map(({ tool }) => tool.namespace[0]));
  const speaking = namespaces.filter(({ name, instructions }) => instructions && homes.has(name));
  const share = Math.floor(length / speaking.length);
  return [
    ...speaking.map(
      ({ name, instructions }) => `The server ${JSON.stringify(name)} says: ${brief(instructions, share)}`,
    ),
    ...namespaces.flatMap(({ name, pending }) =>
      pending ? `The server ${JSON.stringify(name)} is still starting.` : [],
    ),
  ];
}
