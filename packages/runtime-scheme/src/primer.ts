import type { Features } from "@tercet/core/runtime";

const basics = `Write one Scheme script that does the whole task. It is R7RS with the usual list, string and hash procedures.
- Call a tool by its whole name, with keywords such as \`:id\`. Results are tables and lists. Read a field with \`(get pen "name")\`, and make a table with \`(table "id" 7)\`.
- Run independent calls together with \`(parallel-map procedure items)\`. A failed call raises an error; catch it with \`(guard (e (#t fallback)) body)\`.
- End with the answer. Only that and \`display\` output come back, so filter and total in the script.
- There is no \`import\`, network or file system. To pause, \`(sleep ms)\`.`;

const extras: Record<Exclude<keyof Features, "example">, string> = {
  discovery: '- Find tools with `(codemode.search "words")`, and read their types with `(codemode.describe path)`.',
  store: "- `(store key value)` keeps a value for later scripts, and `(load key)` reads it.",
  media: "- Images and audio are handles: pass one to a tool as it is, or show it with `(image x)` or `(audio x)`.",
  snippets:
    "- `(codemode.saveSnippet name code description)` saves a script; `(codemode.run name input)` runs a saved one.",
};

const example = `Example, with made-up tools:
\`\`\`scheme
(define ids (get (tools.zoo.list_pens :area "north") "ids"))
(define pens (parallel-map (lambda (id) (tools.zoo.get_pen :id id)) ids))
(define large (filter (lambda (pen) (> (get pen "animals") 3)) pens))
(map (lambda (pen) (get pen "id")) large)
\`\`\``;

export function primer(features: Features): string {
  const offered = Object.entries(extras).filter(([name]) => features[name as keyof Features]);
  const lesson = [basics, ...offered.map(([, line]) => line)].join("\n");
  return features.example === false ? lesson : `${lesson}\n\n${example}`;
}
