// Finds the ids, addresses and amounts that a script writes out and that came from nowhere.
import { BlobHandle } from "@tercet/core";

export type Leaf = { key: string; value: string | number };

const amountWords: ReadonlySet<string> = new Set(
  `amount price cost total sum quantity qty count stock balance cent dollar euro fee fine salary wage pay rate rent budget
  deposit discount refund tax tip credit point score grade mark unit`.split(/\s+/),
);
const numberWords =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`.split(/\s+/);
const otherNumbers = {
  thirty: 30,
  forty: 40,
  fifty: 50,
  sixty: 60,
  seventy: 70,
  eighty: 80,
  ninety: 90,
  dozen: 12,
  hundred: 100,
  thousand: 1000,
  half: 0.5,
};
/** A task's amount may be meant in another unit: cents, minutes, grams, or as a share. */
const unitFactors = [1, 100, 60, 1000, 0.01];

export const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(value instanceof BlobHandle || value instanceof Uint8Array);

/** Of a name or a phrase, in lower case. */
export const wordsIn = (text: string): string[] =>
  text.split(/[^\p{L}\p{N}]+|(?<=[a-z])(?=[A-Z])/u).map((word) => word.toLowerCase());

/** Every text and number in a value, under the nearest key. */
export function leavesOf(value: unknown, key = ""): Leaf[] {
  if (typeof value === "string" || typeof value === "number") return [{ key, value }];
  if (typeof value === "bigint") return [{ key, value: String(value) }];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, key));
  if (!isPlain(value)) return [];
  return Object.entries(value).flatMap(([name, item]) => [{ key: "", value: name }, ...leavesOf(item, name)]);
}

/** The rows of a result that is a list, or that holds just one. */
export function rowsOf(result: unknown): unknown[] | undefined {
  if (Array.isArray(result)) return result;
  const lists = typeof result === "object" && result !== null ? Object.values(result).filter(Array.isArray) : [];
  return lists.length === 1 ? lists[0] : undefined;
}

export function kindOf({ key, value }: Leaf): "id" | "address" | "amount" | undefined {
  const words = wordsIn(key);
  const last = words.at(-1)!;
  if (/^(?:ids?|uuid|guid|sku|iban|number|account)$/.test(last)) return "id";
  if (typeof value === "string" && /^(?:\S+@\S+\.\S+|https?:\/\/\S+)$/.test(value)) return "address";
  if (/^(?:to|from|cc|bcc|recipients?|email|phone|address|assignee)$/.test(last)) return "address";
  return words.some((word) => amountWords.has(word.replace(/s$/, ""))) ? "amount" : undefined;
}

function numbersIn(text: string): number[] {
  const digits = [text, text.replaceAll(/(?<=\d),(?=\d{3})/g, ""), text.replaceAll(/(?<=\d),(?=\d\d?\b)/g, ".")];
  const written = (text.toLowerCase().match(/[a-z]+/g) ?? []).flatMap((word) =>
    Object.hasOwn(otherNumbers, word)
      ? otherNumbers[word as keyof typeof otherNumbers]
      : numberWords.includes(word)
        ? numberWords.indexOf(word)
        : [],
  );
  return [...digits.flatMap((each) => each.match(/\d+(?:\.\d+)?/g) ?? []).map(Number), ...written];
}

/** Whether `value` stands in `text` whole, and not as part of a longer word or number. */
export function standsIn(text: string, value: string | number): boolean {
  const escaped = String(value).replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}]|\\.\\d)`, "iu").test(text);
}

/** `task` is what the person gave, and `shown` all else that the model was told. The rest is what the calls gave. */
export type Sources = {
  script: string;
  task: string;
  shown: string;
  results: readonly Leaf[];
  lists: readonly unknown[][];
  records: readonly Record<string, unknown>[];
};

const speaksOfTime =
  /\d|\b(?:to(?:day|night|morrow)|now|yesterday|next|last|end|christmas|easter|(?:day|week|fortnight|month|quarter|year)s?|\w+day|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july|august|\w+ber)\b/i;

/** True for a date that is written out, in a task that says nothing of time. */
export function isMadeUpDate({ value }: Leaf, { script, task, shown, results }: Sources): boolean {
  const day = /^\d{4}-\d\d-\d\d/.exec(String(value))?.[0];
  if (day === undefined || !script.includes(day) || speaksOfTime.test(task) || shown.includes(day)) return false;
  return !results.some((result) => String(result.value).includes(day));
}

/** The number of rows, if the id is only that of the first row of several, and nothing says why that one is meant. */
export function firstOfMany(leaf: Leaf, { script, task, lists }: Sources): number | undefined {
  const selects =
    /\b(?:filter|find|sort(?:ed)?|toSorted|reduce|max|min|for|for-each|forEach|map|while)\b(?![.\w]*\(\s*\{)/;
  const ranks = /\b(?:first|top|any|next|last|recent|best|most|least|one|a|an|some\w*|\w+est)\b/i;
  if (kindOf(leaf) !== "id" || standsIn(task, leaf.value) || selects.test(script) || ranks.test(task)) return undefined;
  const said = (row: unknown): number =>
    leavesOf(row).filter(({ key, value }) => key !== "" && value !== "" && standsIn(task, value)).length;
  const holds = (row: unknown): boolean =>
    leavesOf(row).some((each) => kindOf(each) === "id" && each.value === leaf.value);
  return lists.find(([first, ...rest]) => holds(first) && rest.some((row) => !holds(row) && said(row) >= said(first)))
    ?.length;
}

/** True for a literal of the script that no source accounts for. Composed text and computed values are not literals. */
export function isMadeUp(leaf: Leaf, { script, task, shown, results }: Sources): boolean {
  const kind = kindOf(leaf);
  const value = typeof leaf.value === "number" ? Math.abs(leaf.value) : leaf.value;
  if (kind === undefined || value === "" || String(value).length > 300) return false;
  const isLiteral =
    typeof value === "number" ? standsIn(script, value) : /["'`]/.test(script[script.indexOf(value) - 1] ?? "");
  if (!isLiteral || standsIn(task, value) || standsIn(shown, value)) return false;
  if (
    results.some(
      (result) =>
        String(result.value) === String(leaf.value) ||
        (typeof value === "string" && String(result.value).includes(value)),
    )
  )
    return false;
  const number = Number(value);
  if (Number.isNaN(number))
    return !task
      .replaceAll(/[\s().-]/g, "")
      .toLowerCase()
      .includes(
        String(value)
          .replaceAll(/[\s().-]/g, "")
          .toLowerCase(),
      );
  // "Sold out" means 0, and "a lamp" means 1.
  if (kind === "amount" && (number === 0 || number === 1)) return false;
  const factors = kind === "amount" ? unitFactors : [1];
  return !numbersIn(task).some((said) => factors.some((factor) => Math.abs(said * factor - number) < 1e-6));
}
