import { callStubs } from "@tercet/core/runtime";

/** Between bars, with nothing in it that could end the line. */
function symbol(name: string): string {
  const escape = (char: string): string =>
    "|\\".includes(char) ? `\\${char}` : `\\x${char.charCodeAt(0).toString(16)};`;
  return `|${name.replace(/[|\\\p{Cc}\p{Cs}\u2028\u2029]/gu, escape)}|`;
}

export const { stubs, signature } = callStubs({
  comment: ";",
  words: { unknown: "any", object: "table", true: "#t", false: "#f" },
  argument: (name, value) => `:${/^[\p{L}\p{N}_$@*+./<=>?!-]+$/u.test(name) ? name : symbol(name)} ${value}`,
  positional: (name) => name,
  // The form does nothing, so a model that repeats a stub does not hide the tool.
  declaration: (call) => `(define-tool ${call})`,
  call: (path, args) => `(${[path.join("."), ...args].join(" ")})`,
});
