// Installs and builds, skipping each of the two when nothing that it depends on has changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { published, root } from "./workspace.js";

const pnpm = "pnpm@10.34.10";
const stamps = join(root, "node_modules/.cache/tercet");

function filesUnder(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];
}

function step(name, inputs, output, command, args) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of inputs.flatMap((input) => filesUnder(join(root, input))))
    hash.update(file).update(readFileSync(file));
  const stamp = hash.digest("hex");
  const stampFile = join(stamps, name);
  if (existsSync(join(root, output)) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  console.error(`tercet: ${name}…`);
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32" && command === "npx",
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(stamps, { recursive: true });
  writeFileSync(stampFile, stamp);
}

const flags = ["--frozen-lockfile", "--config.confirmModulesPurge=false", "--reporter=append-only", "--loglevel=warn"];
step("installing", ["pnpm-lock.yaml", "pnpm-workspace.yaml"], "node_modules/.modules.yaml", "npx", [
  "--yes",
  pnpm,
  "install",
  ...flags,
]);

const sources = published.flatMap((folder) =>
  ["src", "assets", "scripts", "package.json"].map((part) => join(folder, part)),
);
step(
  "building",
  [
    ...sources,
    "scripts/build.js",
    "scripts/bundle.js",
    "scripts/for-bundlers.js",
    "scripts/workspace.js",
    "package.json",
    "tsconfig.base.json",
  ],
  "dist/index.js",
  process.execPath,
  ["scripts/build.js"],
);
