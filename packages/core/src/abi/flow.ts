/** Where a value of the script comes from. Null is a value of which nothing is known. */
export type Term =
  | null
  | readonly ["number"]
  | readonly ["var", name: string]
  | readonly ["call", path: readonly string[]]
  | readonly ["field", of: Term, key: string]
  | readonly ["item", of: Term]
  | readonly ["list", item: Term]
  | readonly ["any", options: readonly Term[]];

/** What a script does with values, in no order. `docs/abi.md` describes each form. */
export type Fact =
  | readonly ["set", name: string, value: Term]
  | readonly ["read", of: Term, key: string | number, how: "use" | "test" | "either" | "member", line: number]
  | readonly ["write", of: Term, key: string | null]
  | readonly ["math", operator: string, left: Term, right: Term, line: number]
  | readonly ["pass", path: readonly string[], name: string, value: Term, line: number]
  | readonly ["repeat", path: readonly string[]]
  | readonly ["store_result", line: number]
  | readonly ["name", name: string, line: number, message: string, hint: string | null];

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isNumber: Test = (value) => typeof value === "number";
const orNull =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);

/** A list whose first item names one of `forms`, and whose other items pass that form's tests. */
const oneOf =
  (forms: Record<string, Test[]>): Test =>
  (value) =>
    Array.isArray(value) &&
    Object.hasOwn(forms, String(value[0])) &&
    forms[value[0]]!.every((test, at) => test(value[at + 1]));

const isPath = listOf(isText);
const isTerm: Test = (value) => value === null || isKnown(value);
const isKnown = oneOf({
  number: [],
  var: [isText],
  call: [isPath],
  field: [isTerm, isText],
  item: [isTerm],
  list: [isTerm],
  any: [listOf(isTerm)],
});

export const isFlow = listOf(
  oneOf({
    set: [isText, isTerm],
    read: [isTerm, (key) => isText(key) || isNumber(key), isText, isNumber],
    write: [isTerm, orNull(isText)],
    math: [isText, isTerm, isTerm, isNumber],
    pass: [isPath, isText, isTerm, isNumber],
    repeat: [isPath],
    store_result: [isNumber],
    name: [isText, isNumber, isText, orNull(isText)],
  }),
) as (value: unknown) => value is Fact[];
