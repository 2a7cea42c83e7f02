import type { RE2JS } from "re2js";
import { lazyModule } from "../timing.js";
import type { Awaitable } from "../value.js";

const re2 = lazyModule(() => import("re2js"));

/** Longer text is not matched: even linear time is too long on the host's thread. */
export const maxTextLength = 100_000;

/** ECMAScript's `\s`. RE2's own is ASCII only. */
const space = String.raw`\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`;

/** Unicode's general categories, by the long names that RE2 does not know. */
const categories: Readonly<Record<string, string>> = Object.fromEntries(
  `Letter:L Uppercase_Letter:Lu Lowercase_Letter:Ll Titlecase_Letter:Lt Modifier_Letter:Lm Other_Letter:Lo
  Mark:M Nonspacing_Mark:Mn Spacing_Mark:Mc Enclosing_Mark:Me Number:N Decimal_Number:Nd digit:Nd Letter_Number:Nl
  Other_Number:No Punctuation:P Connector_Punctuation:Pc Dash_Punctuation:Pd Open_Punctuation:Ps Close_Punctuation:Pe
  Initial_Punctuation:Pi Final_Punctuation:Pf Other_Punctuation:Po Symbol:S Math_Symbol:Sm Currency_Symbol:Sc
  Modifier_Symbol:Sk Other_Symbol:So Separator:Z Space_Separator:Zs Line_Separator:Zl Paragraph_Separator:Zp Other:C
  Control:Cc Format:Cf Surrogate:Cs Private_Use:Co`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
);

function withShortProperties(source: string): string {
  return source.replace(
    /\\([pP])\{(?:(?:Script|sc|General_Category|gc)=)?(\w+)\}|\\./gs,
    (token, sign?: string, name = "") => (sign ? `\\${sign}{${categories[name] ?? name}}` : token),
  );
}

let engine: typeof RE2JS | undefined;

/** A promise only while the engine is still to be loaded. */
export function loadPatterns(): Awaitable<unknown> {
  return engine ?? re2().then(({ RE2JS }) => (engine = RE2JS));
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
function compilePattern(source: string): Pattern | undefined {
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
    const translated = engine.translateRegExp(withShortProperties(source)).replace(/\\.|[[\]]/gs, (token) => {
      if (token === "[" || token === "]") inClass = token === "[";
      return token !== "\\s" ? token : inClass ? space : `[${space}]`;
    });
    const compiled = engine.compile(translated);
    return (text) => compiled.test(text);
  } catch {
    return undefined;
  }
}

/** A `compilePattern` that compiles each pattern once. */
export function patternCache(): (source: string) => Pattern | undefined {
  const patterns = new Map<string, Pattern | undefined>();
  return (source) => (patterns.has(source) ? patterns : patterns.set(source, compilePattern(source))).get(source);
}

/**
 * The validation library matches `patternProperties` itself: in linear time, but for special groups and the rarer
 * escapes, which it leaves to the host's backtracking engine. That is safe only from the start of a key, and with one
 * repeated character.
 */
export function isSafeForKeys(source: string): boolean {
  if (!/\\|\(\?[^:]/.test(source.replace(/\\(?:[\Wdwsnrtfv_]|x[\da-fA-F]{2}|u[\da-fA-F]{4})/g, "a"))) return true;
  const operators = source.replace(/\\[pP]\{[^}]*\}|\\[^k1-9]|\[(?:\\.|[^\]\\])*\]|(?<=\()\?/gs, "a");
  return /^\^[^|*+?{\\]*((?<!\))[*+][^|*+?{\\]*)?$/.test(operators);
}
