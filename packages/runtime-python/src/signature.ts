import { callStubs } from "@tercet/core/runtime";

const keywords = new Set(
  `False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text) && !keywords.has(text);

export const words = {
  null: "None",
  boolean: "bool",
  integer: "int",
  number: "float",
  string: "str",
  true: "True",
  false: "False",
};

export const { signature } = callStubs({
  comment: "#",
  words: { ...words, unknown: "any", object: "dict" },
  argument: (name, value, quoted) => (isName(name) ? `${name}=${value}` : `**{${quoted}: ${value}}`),
  positional: (name) => (isName(name) ? name : `${name}_`),
  declaration: (call) => call,
  call: ([root, ...fields], args) =>
    `${root}${fields.map((field) => (isName(field) ? `.${field}` : `["${field}"]`)).join("")}(${args.join(", ")})`,
});
