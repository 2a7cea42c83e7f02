// Tries what users receive, each in an empty folder: the packages' tarballs, the root tarball, and a git URL of HEAD.
// Usage: npm run packages -- [runtimes] [tarballs] [root] [git] [language]
// `language` builds examples/tiny as an outside author would, and needs Rust with the wasm32-unknown-unknown target.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "vite";
import { samples } from "./samples.js";
import { manifestOf, published, root } from "./workspace.js";

const scratch = mkdtempSync(join(tmpdir(), "tercet-packages-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const scripts = {
  quickjs: ["js", "6 * 7"],
  python: ["py", "6 * 7"],
  starlark: ["star", "6 * 7"],
  scheme: ["scm", "(* 6 7)"],
};
const output = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", 2] });

function pack(folder) {
  const [{ filename, files }] = JSON.parse(
    output(join(root, folder), "npm", "pack", "--json", "--pack-destination", scratch),
  );
  const strays = files
    .map(({ path }) => path)
    .filter((path) => /^(src|test)\/|(^|\/)(target|node_modules)\//.test(path));
  assert.deepEqual(strays, [], `${filename} holds files that users do not need`);
  const absent = ["README.md", "LICENSE"].filter((name) => !files.some(({ path }) => path === name));
  assert.deepEqual(absent, [], `${filename} lacks files`);
  return join(scratch, filename);
}

function install(name, ...args) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  output(folder, "npm", "install", "--no-audit", "--no-fund", "--loglevel=error", ...args);
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
  assert.deepEqual(scripted, [], "these have an install script");
  console.log(`${name}: ${packagesIn(folder).length} packages`);
  return folder;
}

const packagesIn = (folder) => output(folder, "npm", "ls", "--all", "--parseable").trim().split("\n").slice(1);

function evaluate(folder, code) {
  writeFileSync(join(folder, "try.js"), code);
  return output(folder, process.execPath, "try.js");
}

function tryCommand(folder) {
  for (const [extension, source] of [...Object.values(scripts), ["ts", "const n: number = 6; n * 7"]]) {
    writeFileSync(join(folder, `job.${extension}`), source);
    assert.equal(output(folder, "npx", "--no", "--", "tercet", "run", "--quiet", `job.${extension}`), "42\n");
  }
}

/** The manual as it is installed: every name that it imports from us is there, and the README's links lead somewhere. */
function tryManual(folder) {
  const home = join(folder, "node_modules/tercet");
  const pages = ["README.md", ...readdirSync(join(home, "docs")).map((name) => `docs/${name}`)];
  const texts = pages.filter((page) => page.endsWith(".md")).map((page) => readFileSync(join(home, page), "utf8"));
  const imports = texts.flatMap((text) => text.match(/^import \{[^}]*\} from "@?tercet\b.*";/gm) ?? []);
  for (const [index, line] of [...new Set(imports)].entries()) writeFileSync(join(folder, `import-${index}.js`), line);
  evaluate(folder, [...new Set(imports)].map((_, index) => `import "./import-${index}.js";`).join("\n"));
  const links = Array.from(texts[0].matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) => link);
  assert.deepEqual(
    links.filter((link) => !existsSync(join(home, link))),
    [],
    "the README links to absent files",
  );
}

/** A page that imports from `tercet` gets none of Node's modules. */
async function tryBrowserBuild(folder) {
  writeFileSync(join(folder, "page.js"), 'import * as tercet from "tercet"; globalThis.tercet = tercet;');
  const noNode = {
    name: "no-node",
    enforce: "pre",
    resolveId: (id) => assert(!id.startsWith("node:"), `a page needs ${id}`),
  };
  const settings = { write: false, minify: false, rollupOptions: { input: join(folder, "page.js") } };
  await build({ root: folder, configFile: false, logLevel: "error", plugins: [noNode], build: settings });
}

async function tryWhole(folder) {
  tryManual(folder);
  await tryBrowserBuild(folder);
  for (const { name, code, printed } of samples()) assert.equal(evaluate(folder, code), printed, name);
  tryCommand(folder);
  const imports = Object.keys(manifestOf(".").exports).map(
    (path, n) => `export * as part${n} from "tercet${path.slice(1)}";`,
  );
  evaluate(folder, imports.join("\n"));
  writeFileSync(join(folder, "types.ts"), imports.join("\n"));
  checkTypes(folder, "types.ts");
}

function checkTypes(folder, ...args) {
  const types = ["--typeRoots", join(root, "node_modules/@types"), "--types", "node"];
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", ...types];
  output(folder, process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...flags, ...args);
}

/** Runs `tercet eval` on one task, against a model that always gives `reply`. It rejects unless the task passes. */
async function tryEvaluation(folder, arm, reply) {
  const choices = [{ index: 0, message: { role: "assistant", content: reply }, finish_reason: "stop" }];
  const server = createServer((_, response) =>
    response.setHeader("content-type", "application/json").end(JSON.stringify({ choices })),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const tools = { crm: { get_user: { annotations: { readOnlyHint: true }, returns: { plan: "free" } } } };
  const tasks = [{ prompt: "Which plan is user 7 on?", answer: "free", calls: [{ tool: "crm.get_user" }] }];
  writeFileSync(join(folder, "suite.json"), JSON.stringify({ name: "plans", tools, tasks }));
  const model = ["--model", "fixed", "--base-url", `http://127.0.0.1:${server.address().port}/v1`];
  const args = [
    "--no",
    "--",
    "tercet",
    "eval",
    ...model,
    "--suite",
    "suite.json",
    "--arms",
    arm,
    "--fail-under",
    "100",
  ];
  await promisify(execFile)("npx", args, { cwd: folder }).finally(() => server.close());
}

const checks = {
  runtimes() {
    for (const [name, [, source]] of Object.entries(scripts)) {
      const folder = install(name, pack("packages/core"), pack(`packages/runtime-${name}`));
      assert.deepEqual(readdirSync(join(folder, "node_modules/@tercet")), ["core", `runtime-${name}`]);
      assert(packagesIn(folder).length < 15, "core with one runtime must stay under 15 packages");
      const code = `import { createSandbox } from "@tercet/core";
        import { ${name} } from "@tercet/runtime-${name}";
        console.log((await (await createSandbox({ runtime: ${name}() })).run("${source}")).report);`;
      assert.equal(evaluate(folder, code), "42\n");
    }
  },
  tarballs() {
    const folder = install("tarballs", ...published.map(pack));
    evaluate(
      folder,
      readdirSync(join(folder, "node_modules/@tercet"))
        .map((name) => `import "@tercet/${name}";`)
        .join("\n"),
    );
    tryCommand(folder);
  },
  root: () => tryWhole(install("root", pack("."))),
  git: () => tryWhole(install("git", `git+${pathToFileURL(root).href}`)),
  async language() {
    const folder = join(scratch, "tiny");
    for (const file of output(join(root, "examples/tiny"), "git", "ls-files").trim().split("\n"))
      cpSync(join(root, "examples/tiny", file), join(folder, file));
    // Vite's build has set NODE_ENV to production, under which npm leaves development dependencies out.
    const flags = ["--no-audit", "--no-fund", "--loglevel=error", "--save-dev", "--include=dev"];
    output(folder, "npm", "install", ...flags, pack("."));
    output(folder, "npm", "run", "build");
    checkTypes(folder, "--allowJs", "--checkJs", "index.js");
    const tercet = (...args) => output(folder, "npx", "--no", "--", "tercet", ...args);
    for (const mode of ["inline", "worker", "process"]) tercet("conformance", ".", "--isolation", mode);
    writeFileSync(join(folder, "job.tiny"), "(* 6 7)");
    assert.equal(tercet("run", "job.tiny", "--lang", ".", "--quiet"), "42\n");
    await tryEvaluation(folder, ".", '```tiny\n(get (tools.crm.get_user {id 7}) "plan")\n```');
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
for (const name of wanted) {
  assert(Object.hasOwn(checks, name), `the checks are ${Object.keys(checks).join(", ")}`);
  await checks[name]();
  console.log(`${name}: installs and works`);
}
