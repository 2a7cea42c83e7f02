import type { Features } from "@tercet/core/runtime";

const basics = `Write one JavaScript script that does the whole task. It is the body of an async function.
- Call a tool by its whole name, with one object of arguments, and \`await\` it.
- Run independent calls together with \`Promise.all\`. A failed call throws an Error with \`code\` and \`message\`.
- \`return\` the answer. Only that and \`console.log\` output come back, so filter and total in the script.
- There is no \`fetch\`, \`import\`, file system or \`process\`. To pause, \`await sleep(ms)\`.`;

const extras: Record<Exclude<keyof Features, "example">, string> = {
  discovery:
    '- Find tools with `await codemode.search("words")`, and read their types with `await codemode.describe(path)`.',
  store: "- `store(key, value)` keeps a value for later scripts, and `load(key)` reads it.",
  media: "- Images and audio are handles: pass one to a tool as it is, or show it with `image(x)` or `audio(x)`.",
  snippets:
    "- `await codemode.saveSnippet(name, code, description)` saves a script; `await codemode.run(name, input)` runs a saved one.",
};

const example = `Example, with made-up tools:
\`\`\`js
const { ids } = await tools.zoo.list_pens({ area: "north" });
const pens = await Promise.all(ids.map((id) => tools.zoo.get_pen({ id })));
return pens.filter((pen) => pen.animals > 3).map((pen) => pen.id);
\`\`\``;

export function primer(features: Features): string {
  const offered = Object.entries(extras).filter(([name]) => features[name as keyof Features]);
  const lesson = [basics, ...offered.map(([, line]) => line)].join("\n");
  return features.example === false ? lesson : `${lesson}\n\n${example}`;
}
