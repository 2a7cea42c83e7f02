import type { Features } from "@tercet/core/runtime";

const basics = `Write one Python script that does the whole task.
- Call a tool by its whole name, with keyword arguments. It needs no import and no \`await\`. Results are dicts and lists.
- Run independent calls together with \`parallel(fn, items)\`. A failed call raises \`ToolError\`, which has \`code\` and \`message\`.
- End with the answer. Only that and \`print\` output come back, so filter and total in the script.
- There is the standard library, but no other package, network or file system.`;

const extras: Record<Exclude<keyof Features, "example">, string> = {
  discovery: '- Find tools with `codemode.search("words")`, and read their types with `codemode.describe(path)`.',
  store: "- `store(key, value)` keeps a value for later scripts, and `load(key)` reads it.",
  media: "- Images and audio are handles: pass one to a tool as it is, or show it with `image(x)` or `audio(x)`.",
  snippets:
    "- `codemode.saveSnippet(name, code, description)` saves a script that reads `input`; `codemode.run(name, input)` runs it.",
};

const example = `Example, with made-up tools:
\`\`\`python
ids = tools.zoo.list_pens(area="north")["ids"]
pens = parallel(lambda id: tools.zoo.get_pen(id=id), ids)
[pen["id"] for pen in pens if pen["animals"] > 3]
\`\`\``;

export function primer(features: Features): string {
  const offered = Object.entries(extras).filter(([name]) => features[name as keyof Features]);
  const lesson = [basics, ...offered.map(([, line]) => line)].join("\n");
  return features.example === false ? lesson : `${lesson}\n\n${example}`;
}
