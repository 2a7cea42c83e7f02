// Compiles every package, and bundles them all into a self-contained `dist/` for the root package. It needs only the root
// package's own dependencies, because npm runs it, with no workspace, when it installs from a git URL.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bundleCode, bundleTypes } from "./bundle.js";
import { writeForBundlers } from "./for-bundlers.js";
import { manifestOf, merged, published, reexported, root } from "./workspace.js";

/** Stands in for the links that pnpm makes, so that the compiler finds each package by name. */
function linkPackages() {
  mkdirSync(join(root, "node_modules/@tercet"), { recursive: true });
  for (const folder of published) {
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
  for (const folder of published) rmSync(join(root, folder, "dist"), { recursive: true, force: true });
  const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  node(compiler, "--build", "--force", "--noCheck");
  const steps = published.map((folder) => join(root, folder, "scripts/after-compile.js"));
  for (const step of steps.filter(existsSync)) node(step);
}

function write(folder, files) {
  for (const [path, text] of Object.entries(files).filter(([, each]) => each !== undefined)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Each package gets a folder with its code, its assets, and as much of its manifest as its code reads. */
async function buildRoot() {
  const dist = join(root, "dist");
  const homes = Object.fromEntries(
    published.map((folder) => [folder, manifestOf(folder).name.replace("@tercet/", "")]),
  );
  const [code, types] = await Promise.all([bundleCode(homes, manifestOf(".")), bundleTypes(homes, manifestOf("."))]);
  rmSync(dist, { recursive: true, force: true });
  for (const [folder, home] of Object.entries(homes)) {
    const { version, type, imports, files } = manifestOf(folder);
    write(join(dist, home), { "package.json": JSON.stringify({ version, type, imports }) });
    for (const part of files.filter((name) => name !== "dist" && existsSync(join(root, folder, name))))
      cpSync(join(root, folder, part), join(dist, home, part), { recursive: true });
  }
  write(dist, { ...code.files, ...types, "NOTICE.md": code.notices });
  for (const [name, modules] of Object.entries(reexported)) {
    const text = modules.map((path) => `export * from "./${path}";\n`).join("");
    write(dist, { [`${name}.js`]: text, [`${name}.d.ts`]: text });
  }
}

/** Replaces a package's compiled modules with their bundle. Its declarations stay as they are. */
async function mergePackage(folder) {
  const { files, notices } = await bundleCode({ [folder]: "." }, manifestOf(folder));
  const dist = join(root, folder, "dist");
  for (const file of readdirSync(dist, { recursive: true })) if (file.endsWith(".js")) rmSync(join(dist, file));
  write(join(root, folder), { ...files, "dist/NOTICE.md": notices });
}

linkPackages();
compile();
for (const folder of published) cpSync(join(root, "LICENSE"), join(root, folder, "LICENSE"));
await writeForBundlers();
await buildRoot();
await Promise.all(merged.map(mergePackage));
