/** @import { Declarations, Features, Field, Runtime, ToolType, Type } from "tercet/runtime" */

/** @returns {Runtime} */
export function tiny() {
  return {
    language: "tiny",
    fences: ["tiny"],
    extensions: [".tiny"],
    guest: { url: new URL("./guest.js", import.meta.url).href, module: () => import("./guest.js") },
    stubs,
    signature,
    primer,
    examples: {
      byId: '(let ship (tools.port.get_ship {id 48}))\n(get (tools.port.get_cargo {id ship.cargo_id}) "tons")',
    },
  };
}

/** Text from a schema may hold anything, so it goes nowhere but into strings. @param {string} text */
const quoted = (text) => JSON.stringify(text.toWellFormed());

/** @param {Type} type @returns {string} */
function typeText(type) {
  switch (type.kind) {
    case "literal":
      return typeof type.value === "string" ? quoted(type.value) : `(exactly ${quoted(String(type.value))})`;
    case "list":
      return `[${typeText(type.item)}]`;
    case "tuple":
      return `(tuple ${[...type.items.map(typeText), ...(type.rest ? [`(rest ${typeText(type.rest)})`] : [])].join(" ")})`;
    case "object": {
      const fields = `{${type.fields.map((field) => `${quoted(field.name)} ${fieldText(field)}`).join(", ")}}`;
      return type.rest ? `(open ${fields} ${typeText(type.rest)})` : fields;
    }
    case "union":
      return `(or ${type.options.map(typeText).join(" ")})`;
    case "intersection":
      return `(and ${type.parts.map(typeText).join(" ")})`;
    case "ref":
      return type.name;
    default:
      return type.kind;
  }
}

/** @param {Field} field */
function fieldText({ type, required, doc }) {
  const text = doc ? `(doc ${typeText(type)} ${quoted(doc)})` : typeText(type);
  return required ? text : `(optional ${text})`;
}

/** @param {ToolType} tool */
function signature({ path, positional, input, output }) {
  return `(${[path.join("."), ...positional.map(fieldText), typeText(input)].join(" ")}) -> ${typeText(output)}`;
}

/** @param {Declarations} declarations */
function stubs({ tools, aliases }) {
  /** @param {string} text @param {string | undefined} doc */
  const declare = (text, doc) => `(declare ${text}${doc ? `\n  ${quoted(doc)}` : ""})\n`;
  return [
    ...aliases.map(({ name, type, doc }) => declare(`${name} ${typeText(type)}`, doc)),
    ...tools.map((tool) => declare(signature(tool), tool.doc)),
  ].join("");
}

/** @param {Features} features */
function primer({ store, discovery, snippets, media }) {
  return [
    "Write Tiny. The value of the last form is the result. Lists are [1 2], and maps are {key value}.",
    '(let user (tools.server.tool {id 7})) calls a tool. user.name and (get user "name") read a field.',
    "Forms: (let name value) (fn [x] body) (if test then else) (while test body) (try form (fn [error] error.code))",
    "Functions: + - * / = < not get size range string fail now text",
    "(map f list), (filter f list) and (reduce f first list) go in order. (parallel f list) overlaps its calls.",
    store && '(store "key" value) keeps a value for later scripts, and (load "key") gives it or null.',
    discovery && '(codemode.search "words") finds tools, and (codemode.describe "server.tool") declares one.',
    snippets && '(codemode.saveSnippet "name" "code" "description") saves a script for (codemode.run "name" input).',
    media && "(image blob) and (audio blob) show what a tool returned.",
  ]
    .filter(Boolean)
    .join("\n");
}
