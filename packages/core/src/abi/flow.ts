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
