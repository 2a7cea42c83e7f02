import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtInRuntime, builtInRuntimes, loadRuntime, packageFolder } from "@tercet/languages";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { project } from "./support.js";

/** A package whose language is Scheme under another name. Loading it leaves the file `loaded` beside it. */
const other = (folder: string) => ({
  [`${folder}/package.json`]: { name: "other-runtime", type: "module", exports: "./index.js" },
  [`${folder}/index.js`]: `
    import { writeFileSync } from "node:fs";
    import { scheme } from "${pathToFileURL(join(root, "packages/runtime-scheme/dist/index.js"))}";
    writeFileSync(new URL("./loaded", import.meta.url), "");
    export const other = () => ({ ...scheme(), language: "other", fences: ["other"], extensions: [".oth"] });`,
});
const job = { "job.oth": "(* 6 7)" };
const fortyTwo = { code: 0, stdout: "42\n" };
const refusal = (text: string) => ({ code: 2, stderr: expect.stringContaining(text) });

test("no source outside a runtime's package names a language, but for the list of packages that ship", () => {
  const names = builtInRuntimes().flatMap(({ language }, index) => (index === 0 ? [] : language));
  const naming = new RegExp(`@tercet/runtime-|["'\`](${names.join("|")})["'\`]|\\b(${names.join("|")}): ["a]`);
  const sources = execFileSync("git", ["ls-files", "packages/*/src/*", "benchmarks/src"], {
    cwd: root,
    encoding: "utf8",
  });
  const code = (file: string) => readFileSync(join(root, file), "utf8").replace(/^\s*(\/\/|\/?\*).*/gm, "");
  const found = sources
    .trim()
    .split("\n")
    .filter((file) => !file.startsWith("packages/runtime-") && naming.test(code(file)));
  expect(found).toEqual(["packages/languages/src/built-in.ts"]);
});

test("every runtime package is built in, and holds its own scenarios", () => {
  const folders = readdirSync(join(root, "packages")).filter((name) => name.startsWith("runtime-"));
  for (const folder of folders) {
    const runtime = builtInRuntime(`@tercet/${folder}`)!;
    expect(packageFolder(runtime)).toBe(join(root, "packages", folder));
    expect(existsSync(join(packageFolder(runtime), `conformance/scenarios${runtime.extensions[0]}`))).toBe(true);
  }
});

test.for(
  Object.entries({
    js: "JS javascript ts typescript quickjs",
    python: "python py python3",
    starlark: "Starlark star",
    scheme: "scheme scm",
  }),
)("the other names of %s", async ([language, names]) => {
  for (const name of names.split(" ")) expect((await loadRuntime(name)).language).toBe(language);
});

test("--lang takes a package, its folder or a module", async () => {
  const { tercet, json } = project({ ...job, ...other("node_modules/other-runtime"), ...other("mine") });
  for (const name of ["other-runtime", "./mine", "./mine/index.js"]) {
    expect(await tercet("run", "job.oth", "--lang", name)).toMatchObject(fortyTwo);
  }
  expect(await json("check", "job.oth", "--lang", "./mine")).toEqual([0, []]);
  expect(await json("stubs", "--lang", "./mine")).toMatchObject([0, { language: "other" }]);
  expect(await tercet("run", "job.oth")).toMatchObject(refusal("starlark (.star .bzl)"));
});

test("what is not a runtime is refused with the cause", async () => {
  const { folder: directory } = project({
    "two.mjs": "export const a = () => 1, b = () => 2;",
    "half.mjs": 'export default { language: "half", guest: { url: "" }, fences: ["half"], extensions: ["half"] };',
    "throws.mjs": 'export default () => { throw new Error("no engine"); };',
  });
  const causes = {
    lua: /no such package/,
    "./absent": /neither a module nor/,
    "./two.mjs": /exactly one runtime/,
    "./half.mjs": /each with its dot, and a function `stubs`/,
    "./throws.mjs": /no engine/,
  };
  for (const [name, message] of Object.entries(causes)) {
    await expect(loadRuntime(name, { directory })).rejects.toMatchObject({
      code: "usage",
      message: expect.stringMatching(message),
    });
  }
});

test("a project's languages load only once it is trusted, and then go by name, extension and snippet", async () => {
  const { folder, tercet, pipe } = project({
    ...job,
    ...other("mine"),
    ".codemode.json": { languages: { mine: "./mine", broken: "./absent" } },
    ".codemode-snippets.json": { version: 1, snippets: [{ name: "twice", language: "other", code: "(* 2 input)" }] },
  });
  expect(await tercet("run", "job.oth")).toMatchObject(refusal('the language "mine" runs the code of "./mine"'));
  expect(existsSync(join(folder, "mine/loaded"))).toBe(false);
  expect(await tercet("run", "job.oth", "--yes")).toMatchObject({
    ...fortyTwo,
    stderr: expect.stringContaining('"broken" is unavailable'),
  });
  expect(await pipe("(* 6 7)", "run", "-", "--lang", "mine")).toMatchObject(fortyTwo);
  expect(await pipe('return await codemode.run("twice", 21)', "run", "-")).toMatchObject(fortyTwo);
  expect(await pipe("1", "run", "-", "--lang", "broken")).toMatchObject(refusal("neither a module nor"));
});

test("neither `language`, a built-in name nor a journal can make the command load a project's code", async () => {
  const files = { ...job, ...other("mine"), ...other("scheme"), ...other("node_modules/other") };
  const { folder, tercet, pipe, json } = project({ ...files, ".codemode.json": { language: "./scheme" } });
  expect(await pipe("1", "run", "-")).toMatchObject(refusal('"./scheme" in the configuration is not a language'));
  expect(await tercet("run", "job.oth", "--lang", "scheme")).toMatchObject(fortyTwo);
  const [, { runId }] = await json("run", "job.oth", "--lang", "./mine");
  expect(await tercet("resume", runId)).toMatchObject(refusal("the run is in other"));
  expect(await tercet("runs", runId, "--replay")).toMatchObject(refusal("the run is in other"));
  expect(await tercet("runs", runId)).toMatchObject({ code: 0, stdout: expect.stringContaining("(* 6 7)") });
  expect(await tercet("runs", runId, "--replay", "--lang", "./mine")).toMatchObject(fortyTwo);
  expect(["scheme", "node_modules/other"].filter((name) => existsSync(join(folder, name, "loaded")))).toEqual([]);
});

test("a paused run says how to continue in the language that it was given", async () => {
  const { tercet } = project({ ...job, ...other("mine") });
  const { stderr } = await tercet("run", "job.oth", "--lang", "./mine", "--confirm");
  const words = /to continue: tercet (.*--approve all)/.exec(stderr)![1]!.split(" ");
  expect(await tercet(...words)).toMatchObject(fortyTwo);
});
