/**
 * The SDK reads and writes messages with `JSON`, which rounds integers past 2^53. Between our transports and our
 * tools such an integer is therefore a marked string. The mark is random and never leaves the process.
 */
const mark = `integer-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const markedString = new RegExp(`"${mark}(-?\\d+)"`, "g");

export function markInteger(value: bigint): string {
  return mark + value;
}

/** The integer that a marked string stands for, or else the string. */
export function unmarkInteger(text: string): string | bigint {
  return text.startsWith(mark) ? BigInt(text.slice(mark.length)) : text;
}

/** Puts a bigint in place of each marked string. It changes `value`, which is several times quicker than a reviver. */
export function withIntegers(value: unknown): unknown {
  if (typeof value === "string") return unmarkInteger(value);
  if (typeof value !== "object" || value === null) return value;
  const container = value as Record<string, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const item = container[key];
    const changed = withIntegers(item);
    if (changed !== item) container[key] = changed;
  }
  return value;
}

/** Turns marked strings into bare digits, for the wire. */
export function unmarkJson(json: string): string {
  return json.includes(mark) ? json.replace(markedString, "$1") : json;
}

/** Marks the integers that `JSON.parse` would round. Takes a whole text, or any run of its lines. */
export function markJson(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  const token = /"|-?\d[\d.eE+-]*/g;
  let marked = "";
  let copied = 0;
  for (let match = token.exec(json); match !== null; match = token.exec(json)) {
    if (match[0] === '"') token.lastIndex = endOfString(json, token.lastIndex);
    else if (needsBigint(match[0])) {
      marked += `${json.slice(copied, match.index)}"${mark}${match[0]}"`;
      copied = token.lastIndex;
    }
  }
  return marked + json.slice(copied);
}

function needsBigint(token: string): boolean {
  if (!/^-?[1-9]\d{15,}$/.test(token)) return false;
  const float = Number(token);
  // Past 64 bits, digits that a float prints again unchanged are a float, such as 1e20 from a JavaScript server.
  return !Number.isSafeInteger(float) && (Math.abs(float) <= 2 ** 64 || String(float) !== token);
}

function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (json[quote - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return json.length;
}
