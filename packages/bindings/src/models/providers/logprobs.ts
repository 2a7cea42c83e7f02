/** `bytes` tell apart the tokens that hold part of a character. */
type Alternative = { token: string; logprob: number | null; bytes?: readonly number[] | null };

/** A token of a reply, with what the model might have written in its place. */
export type Token = Alternative & { top_logprobs?: readonly Alternative[] | null };

/** One character for each byte of UTF-8. */
const bytewise = (source: string | readonly number[]): string => Buffer.from(source as string).toString("latin1");
const textOf = ({ token, bytes }: Alternative): string => bytewise(bytes?.length ? bytes : token);
/** JSON has no minus infinity, so some servers write null. */
const chanceOf = ({ logprob }: Alternative): number => Math.exp(logprob ?? -Infinity);

/**
 * How likely each label was, given the tokens of `{"answer": "<chosen>"}`. At each token of the label, the chance of
 * reaching it is shared among the alternatives that continue some label, so labels may begin alike. Undefined if the tokens
 * do not show the label, or show no alternatives.
 */
export function weighLabels(labels: readonly string[], chosen: string, tokens: readonly Token[]): number[] | undefined {
  const spellings = labels.map((label) => bytewise(JSON.stringify(label).slice(1)));
  const own = spellings[labels.indexOf(chosen)]!;
  const text = tokens.map(textOf).join("");
  const start = text.lastIndexOf(`"${own}`) + 1;
  if (start === 0 || !tokens.some(({ top_logprobs: top }) => top?.length)) return undefined;
  const weights = labels.map(() => 0);
  const fitting = (written: string): number[] => {
    const value = written.slice(start);
    if (value === "" || !written.startsWith(text.slice(0, start))) return [];
    return spellings.flatMap((label, index) => (label.startsWith(value) || value.startsWith(label) ? [index] : []));
  };

  let reach = 1;
  let before = "";
  for (const token of tokens) {
    const piece = textOf(token);
    if (before.length + piece.length > start && before.length < start + own.length) {
      const others = (token.top_logprobs ?? [])
        .filter((other) => textOf(other) !== piece)
        .map((other) => ({ chance: chanceOf(other), fits: fitting(before + textOf(other)) }))
        .filter(({ fits }) => fits.length > 0);
      const taken = chanceOf(token) || Number.MIN_VALUE;
      const total = others.reduce((sum, { chance }) => sum + chance, taken);
      for (const { chance, fits } of others)
        for (const index of fits) weights[index]! += (reach * chance) / total / fits.length;
      reach *= taken / total;
    }
    before += piece;
  }
  weights[labels.indexOf(chosen)]! += reach;
  return weights;
}
