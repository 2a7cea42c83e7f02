// What the manual names is what the product has. `samples.test.ts` runs its programs, and `layout.test.ts` follows its links.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfigFile } from "../../packages/cli/src/config/file.js";
import { repairNames } from "../../packages/core/src/check/repairs.js";
import { builtInRuntimes } from "../../packages/languages/dist/index.js";
import { root } from "../../scripts/workspace.js";
import { scratch } from "../support/sandbox.js";

const read = (page) => readFileSync(join(root, page), "utf8");
const pages = readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const manual = ["README.md", ...pages].map(read).join("\n");
const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, part]) => part);

test("the README leads to every page", () => {
  expect(pages.filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

test("every command in the manual has the flags that it is shown with", () => {
  const lines = found(manual.replaceAll("\\\n", ""), /(?:^|`|npx |bin\/)tercet(?:\.js)? ([a-z][^`#\n]*)/gm);
  const commandOf = (line) => /^(?:eval|memory) [a-z-]*[a-z]\b(?<! --\S*)|^\S+/.exec(line)[0];
  const helps = new Map(
    [...new Set(lines.map(commandOf))].map((command) => [
      command,
      execFileSync(process.execPath, [join(root, "bin/tercet.js"), ...command.split(" "), "--help"], {
        encoding: "utf8",
      }),
    ]),
  );
  const wrong = lines.filter((line) => {
    const help = helps.get(commandOf(line));
    const flags = found(help, /^ {2}(?:-\w, )?(--[\w-]+)/gm);
    const isCommand = found(help.split("\n")[0], /([\w-]+)/g).includes(commandOf(line).split(" ").at(-1));
    return !isCommand || found(line, / (--[\w-]+)/g).some((flag) => !flags.includes(flag));
  });
  expect([lines.length > 30, wrong]).toEqual([true, []]);
});

test("every configuration in the manual is read with no warning", async () => {
  const isConfiguration = /^\{\s*"(\$schema|mcpServers|policy|gateway|openapi|models|languages)"/;
  const texts = found(manual, /^```jsonc?\n([^]*?)^```/gm).filter((text) => isConfiguration.test(text));
  const path = join(scratch(), ".codemode.json");
  expect(texts.length).toBeGreaterThan(5);
  for (const text of texts) {
    writeFileSync(path, text);
    expect((await readConfigFile(path)).warnings, text).toEqual([]);
  }
});

test("the types to which the manual sends its reader are exported", () => {
  const names = found(manual, /[Tt]ypes?\s+((?:`[A-Z]\w+`(?:,|\s+and)?\s*)+)/g).flatMap((list) =>
    found(list, /`(\w+)`/g),
  );
  const exported = new Set(found(read("test/project/api.txt"), /(\w+)/g));
  expect([names.length > 5, names.filter((name) => !exported.has(name))]).toEqual([true, []]);
});

test.each([
  ["mistakes", repairNames],
  ...builtInRuntimes().map(({ language, repairs }) => [language === "js" ? "javascript" : language, repairs]),
])("%s.md lists exactly its repairs", (page, repairs) => {
  const [section] = found(read(`docs/${page}.md`), /^## Repairs\n([^]*?)^(?:\| Warning|## )/gm);
  const firstCells = found(section, /^\| (`.*?`) \|/gm).flatMap((cell) => found(cell, /`(\w+)`/g));
  expect(firstCells.filter((name) => !repairs.includes(name))).toEqual([]);
  expect(repairs.filter((name) => !section.includes(`\`${name}\``))).toEqual([]);
});
