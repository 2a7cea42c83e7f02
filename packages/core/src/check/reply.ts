import type { Fact } from "../abi/flow.js";
import type { Fault } from "../fault.js";
import type { Prepared } from "../guest/runtime.js";
import type { Limits } from "../limits.js";
import { isShellCommand, startsWithFence, takeOptions, unescaped, unfence, withoutReasoning } from "./source-text.js";

/** `limits` is what the script's own options line asks for. */
export type Parsed = Prepared & { flow?: Fact[]; limits: Partial<Limits> };

export type Parser = {
  fences: readonly string[];
  allows(repair: string): boolean;
  prepare(code: string): Promise<Prepared>;
};

export function refused(fault: Fault): Parsed {
  return { code: "", lines: null, faults: [fault], repairs: [], sites: [], names: [], loads: [], limits: {} };
}

const isBroken = ({ faults }: Parsed): boolean => faults[0]?.code === "syntax";

function repaired(parsed: Parsed, ...repairs: Parsed["repairs"]): Parsed {
  parsed.repairs.unshift(...repairs);
  return parsed;
}

async function parseCode(code: string, parser: Parser): Promise<Parsed> {
  const options = parser.allows("options_line") ? takeOptions(code) : undefined;
  if (options === undefined) return Object.assign(await parser.prepare(code), { limits: {} });
  if ("problem" in options) return refused({ code: "syntax", message: options.problem, line: options.line });
  const parsed = Object.assign(await parser.prepare(options.code), { limits: options.limits });
  return repaired(parsed, { name: "options_line", line: options.line });
}

/** Parses the text as it is, or, if it is not a script, the script that it holds in a Markdown fence. */
async function parseFenced(source: string, parser: Parser): Promise<Parsed> {
  const forgiving = parser.allows("markdown_fence");
  const whole = forgiving && startsWithFence(source) ? undefined : await parseCode(source, parser);
  if (whole !== undefined && !(forgiving && isBroken(whole))) return whole;
  const fenced = unfence(source, parser.fences);
  if (fenced === undefined || (fenced.prose && !parser.allows("surrounding_prose"))) {
    return whole ?? parseCode(source, parser);
  }
  // A broken script with a fence in one of its strings is still a broken script.
  if (whole !== undefined && (whole.faults[0]!.line ?? 0) > fenced.line + 1) return whole;
  if (fenced.blocks > 1) {
    const message = `there are ${fenced.blocks} blocks of code, and only one script can run`;
    return refused({ code: "syntax", message, hint: "send the whole script in one block" });
  }
  const prose = fenced.prose ? [{ name: "surrounding_prose" }] : [];
  return repaired(await parseCode(fenced.code, parser), { name: "markdown_fence", line: fenced.line }, ...prose);
}

/** A script whose line breaks were escaped once too often may parse as it is, as one long comment. */
async function parseLines(source: string, parser: Parser): Promise<Parsed> {
  const readings = unescaped(source);
  for (const reading of parser.allows("escaped_newlines") ? readings : []) {
    const parsed = await parseFenced(reading, parser);
    if (!isBroken(parsed)) return repaired(parsed, { name: "escaped_newlines" });
  }
  const parsed = await parseFenced(source, parser);
  if (readings.length === 0 || !(isBroken(parsed) || /^\s*(\/\/|#|;)/.test(source))) return parsed;
  const message = parsed.faults[0]?.message ?? "the whole script is one comment";
  return refused({ code: "syntax", message, line: 1, hint: "end lines with real line breaks, not a backslash and n" });
}

/** Finds the script in whatever a model sent, and prepares it. */
export async function parseReply(source: string, parser: Parser): Promise<Parsed> {
  const answer = parser.allows("reasoning") ? withoutReasoning(source) : undefined;
  if (answer === undefined || !answer.opened) {
    const parsed = await parseLines(source, parser);
    // With no opening tag, the closing one may be part of a script.
    if (answer === undefined || (!isBroken(parsed) && parsed.repairs[0]?.name !== "markdown_fence")) return parsed;
  }
  if (answer.text.trim() !== "") return repaired(await parseLines(answer.text, parser), { name: "reasoning" });
  return refused({ code: "syntax", message: "there is reasoning, and no script after it", hint: "send the script" });
}

/** A shell command fails in any language, but not in words that say what to send. */
export function explainShell(source: string, [fault]: Fault[]): void {
  if (fault === undefined || !isShellCommand(source)) return;
  fault.hint = "this is a shell command, and there is no shell: write a script that calls the tools";
}
