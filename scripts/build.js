// Compiles every package, then gathers them into a self-contained `dist/` for the root package. It needs only the root
// package's own dependencies, because npm runs it, with no workspace, when it installs from a git URL.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { merge, merged } from "./merge.js";
import { bundled, manifestOf, published, reexported, root } from "./workspace.js";

const dist = join(root, "dist");

/** Stands in for the links that pnpm makes, so that the compiler finds each package by name. */
function linkPackages() {
  mkdirSync(join(root, "node_modules/@tercet"), { recursive: true });
  for (const folder of bundled) {
    const link = join(root, "node_modules", manifestOf(folder).name);
    if (!existsSync(link)) symlinkSync(join(root, folder), link, "junction");
  }
}

function node(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Types are checked by `npm run typecheck`. Here the types of optional peers may be absent. */
function compile() {
  const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  node(compiler, "--build", "--force", "--noCheck");
  const steps = published.map((folder) => join(root, folder, "scripts/after-compile.js"));
  for (const step of steps.filter(existsSync)) node(step);
}

const homeOf = (name) => join(dist, name.replace("@tercet/", ""));

/** The file that Node would find for a specifier such as `@tercet/core/runtime`. */
function targetOf(name, subpath) {
  const entry = manifestOf(bundled.find((folder) => manifestOf(folder).name === name)).exports[`.${subpath}`];
  return join(homeOf(name), (entry.node ?? entry).default);
}

function importPath(from, name, subpath = "") {
  return `./${relative(from, targetOf(name, subpath)).replaceAll("\\", "/")}`.replace(/^\.\/\.\./, "..");
}

function gather(folder) {
  const { name, version, type, imports, files } = manifestOf(folder);
  const home = homeOf(name);
  for (const part of files)
    if (existsSync(join(root, folder, part))) cpSync(join(root, folder, part), join(home, part), { recursive: true });
  writeFileSync(join(home, "package.json"), JSON.stringify({ version, type, imports }));
  for (const file of readdirSync(join(home, "dist"), { recursive: true })) {
    if (!/\.(js|d\.ts)$/.test(file)) continue;
    const path = join(home, "dist", file);
    const text = readFileSync(path, "utf8").replace(
      /(^(?:import|export|\})[^"\n]* from |\bimport\()"(@tercet\/[\w-]+)(\/[\w-]+)?"/gm,
      (_, lead, other, subpath) => `${lead}"${importPath(dirname(path), other, subpath)}"`,
    );
    writeFileSync(path, text);
  }
}

linkPackages();
for (const folder of published) rmSync(join(root, folder, "dist"), { recursive: true, force: true });
compile();
for (const folder in merged) merge(folder);
rmSync(dist, { recursive: true, force: true });
for (const folder of bundled) gather(folder);
const index = reexported.map((folder) => `export * from "${importPath(dist, manifestOf(folder).name)}";\n`).join("");
const gateway = 'export * from "./cli/dist/gateway/index.js";\n';
for (const file of ["index.js", "index.d.ts"]) writeFileSync(join(dist, file), index + gateway);
