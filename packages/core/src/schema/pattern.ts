import type { RE2JS } from "re2js";
import { lazyModule } from "../timing.js";

const re2 = lazyModule(() => import("re2js"));

/** Longer text is not matched: even linear time is too long on the host's thread. */
export const maxTextLength = 100_000;

/** ECMAScript's `\s`. RE2's own is ASCII only. */
const space = String.raw`\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`;

let engine: typeof RE2JS | undefined;

export const patternsReady = (): boolean => engine !== undefined;

export async function loadPatterns(): Promise<void> {
  engine ??= (await re2()).RE2JS;
}

export type Pattern = (text: string) => boolean;

/** Where the group that starts the text closes, or else where the first `|` outside all groups is; -1 for neither. */
function outerMark(source: string, mark: ")" | "|"): number {
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[()|]/gs)) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (token === mark && depth === 0) return index;
  }
  return -1;
}

/** A matcher that runs in linear time. Undefined if the pattern is malformed or needs backtracking. */
export function compilePattern(source: string): Pattern | undefined {
  // RE2 has no lookahead. Where nearly all of them stand, at the start, each is a pattern of its own.
  if (/^\^\(\?[=!]/.test(source) && outerMark(source, "|") < 0) {
    const end = outerMark(source, ")");
    const [ahead, rest] = [`^(?:${source.slice(4, end)})`, `^${source.slice(end + 1)}`].map(
      end < 0 ? () => undefined : compilePattern,
    );
    return ahead && rest && ((text) => ahead(text) === (source[3] === "=") && rest(text));
  }
  if (!engine) return undefined;
  try {
    let inClass = false;
    const translated = engine.translateRegExp(source).replace(/\\.|[[\]]/gs, (token) => {
      if (token === "[" || token === "]") inClass = token === "[";
      return token !== "\\s" ? token : inClass ? space : `[${space}]`;
    });
    const compiled = engine.compile(translated);
    return (text) => compiled.test(text);
  } catch {
    return undefined;
  }
}
