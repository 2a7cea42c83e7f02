import { type Fault, TercetError } from "./fault.js";
import { closest } from "./schema/closest.js";

const kinds = {
  any: ["anything", () => true],
  string: ["a string", (value) => typeof value === "string"],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  function: ["a function", (value) => typeof value === "function"],
  object: ["an object", (value) => typeof value === "object" && !Array.isArray(value)],
  list: ["a list", Array.isArray],
  count: ["a number of at least 0", (value) => typeof value === "number" && value >= 0],
  positive: ["a number above 0", (value) => typeof value === "number" && value > 0],
} satisfies Record<string, [expected: string, fits: (value: unknown) => boolean]>;

/**
 * For each option: its kind, its allowed values, the options inside it, or a function that says what it should be.
 * `"*": "any"` admits other fields, except those that seem to misspell an option that is not given.
 */
export type OptionSpec = {
  readonly [name: string]: keyof typeof kinds | readonly unknown[] | OptionSpec | ((value: never) => string | false);
};

function problemsIn(options: unknown, spec: OptionSpec, prefix: string): string[] {
  const known = Object.keys(spec);
  if (options === null || !kinds.object[1](options)) {
    return [`takes ${prefix.slice(0, -1) || "its options"} as an object: { ${known.join(", ")} }`];
  }
  return Object.entries(options as object).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined) return [];
    if (!Object.hasOwn(spec, name)) {
      const near = closest(name, known);
      if ("*" in spec && (near === undefined || near in (options as object))) return [];
      return `has no option ${prefix}${name}; ${near ? `did you mean ${near}?` : `its options are ${known.join(", ")}`}`;
    }
    if (value === null) return [];
    const kind = spec[name]!;
    let expected: string | false;
    if (typeof kind === "string") expected = !kinds[kind][1](value) && kinds[kind][0];
    else if (typeof kind === "function") expected = kind(value as never);
    else if (Array.isArray(kind)) expected = !kind.includes(value) && `one of ${kind.join(", ")}`;
    else return problemsIn(value, kind as OptionSpec, `${prefix}${name}.`);
    return expected ? `needs ${prefix}${name} to be ${expected}` : [];
  });
}

/**
 * Names each misspelt or impossible option, by throwing `usage`. With `"warn"`, it prints the problems as warnings of the
 * process and returns them, for a binding to add to its listing. It never repeats a value, which may be a secret.
 */
export function checkOptions(subject: string, options: unknown, spec: OptionSpec, mode?: "warn"): Fault[] {
  if (options === undefined) return [];
  return problemsIn(options, spec, "").map((problem) => {
    const message = `${subject} ${problem}`;
    if (mode !== "warn") throw new TercetError("usage", message);
    if (typeof globalThis.process?.emitWarning === "function") process.emitWarning(message, { code: "bad_option" });
    else console.warn(message);
    return { code: "bad_option", message };
  });
}
