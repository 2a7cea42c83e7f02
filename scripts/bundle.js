// Bundles compiled packages into a few files each, because Node spends longer finding a module than running it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { rolldown } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { esmExternalRequirePlugin } from "rolldown/plugins";
import { manifestOf, root } from "./workspace.js";

/**
 * What a first run loads. Each group is one file, with all that its modules import and no earlier group holds. Otherwise every
 * small module that a lazy import also needs would be a file of its own (the benchmark's case `cold`).
 */
const startGroups = Object.entries({
  guests: ["core/dist/runtime.js", "core/dist/isolation/inline.js", "core/dist/isolation/thread.js"],
  core: ["core/dist/index.js"],
  assemble: ["core/dist/assemble.js"],
  tools: ["bindings/dist/tools/index.js", "bindings/dist/store/index.js"],
  bindings: ["bindings/dist/index.js"],
}).map(([name, files]) => ({ name, test: (id) => files.some((file) => id === join(root, "packages", file)) }));

const posix = (path) => path.replaceAll(sep, "/");
const filesIn = (entry) => (typeof entry === "string" ? [entry] : Object.values(entry).flatMap(filesIn));
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0];

/** The files with this ending that a package's manifest makes importable. */
function entriesOf(folder, ending) {
  const { exports, imports = {} } = manifestOf(folder);
  return filesIn([exports, imports])
    .filter((file) => file.startsWith("./dist/") && file.endsWith(ending))
    .map((file) => join(root, folder, file));
}

/** `pinned` modules find files by their own URL, so they must stay in their folder. `loaded` are the modules so found. */
function urlUsers(folder) {
  const dist = join(root, folder, "dist");
  const [pinned, loaded] = [[], []];
  for (const name of readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(".js"))) {
    const [file, text] = [join(dist, name), readFileSync(join(dist, name), "utf8")];
    if (/, import\.meta\.url\)/.test(text)) pinned.push(file);
    for (const [, target] of text.matchAll(/new URL\("([^"]+\.js)", import\.meta\.url/g)) {
      if (join(dirname(file), target).startsWith(dist)) loaded.push(join(dirname(file), target));
    }
  }
  return { pinned, loaded };
}

/** Whether `manifest` has the package installed beside it. Every other import is bundled. */
function isInstalled({ dependencies, optionalDependencies, peerDependencies }, specifier) {
  return Object.hasOwn({ ...dependencies, ...optionalDependencies, ...peerDependencies }, packageOf(specifier));
}

/** Where each package's files go: `homes` maps its folder to a folder of the output. */
function layout(homes) {
  const folderOf = (id) => Object.keys(homes).find((folder) => id.startsWith(join(root, folder, "dist") + sep));
  const placeOf = (id) => posix(join(homes[folderOf(id)], relative(join(root, folderOf(id)), id)));
  const input = (files) => Object.fromEntries(files.map((file) => [placeOf(file).replace(/\.[jt]s$/, ""), file]));
  return { folderOf, placeOf, input };
}

/** Finds our packages by name without a workspace, which npm does not make when it installs from a git URL. */
function ourPackages(homes, manifest, condition) {
  const folders = new Map(Object.keys(homes).map((folder) => [manifestOf(folder).name, folder]));
  return {
    name: "our-packages",
    resolveId(specifier, importer, { kind }) {
      const folder = folders.get(packageOf(specifier));
      if (folder !== undefined) {
        const entry = manifestOf(folder).exports[`.${specifier.slice(packageOf(specifier).length)}`];
        // Only the command uses what core adds for Node. Without that, the other packages also load in a browser.
        const forNode = importer.startsWith(join(root, "packages/cli"));
        return join(root, folder, (entry.node === undefined ? entry : entry[forNode ? "node" : "default"])[condition]);
      }
      // An ES module cannot `require`, so a bundled library gets its own copy of what it requires.
      if (kind === "require-call") return null;
      const isConditional = specifier.startsWith("#") && !importer.includes("node_modules");
      return isConditional || isInstalled(manifest, specifier) ? false : null;
    },
  };
}

/** The JSON Schema validator has a native addon for work that we never ask of it, and a stand-in for that. */
const noAddon = {
  name: "no-addon",
  resolveId: (specifier, importer) =>
    specifier === "./native-load" ? join(dirname(importer), "native-load.browser.js") : null,
};

async function generate(options, output) {
  // A warning, such as of an import that was not found, would be a failure for users.
  const onLog = (level, log, report) => report(level === "warn" ? "error" : level, log);
  const build = await rolldown({
    cwd: root,
    tsconfig: false,
    checks: { bundlerTimings: false },
    preserveEntrySignatures: "strict",
    onLog,
    ...options,
  });
  return (await build.generate({ format: "esm", ...output }).finally(() => build.close())).output;
}

/** Gives the code of these packages as `{ path: text }`, with the licences of the libraries in it as `notices`. */
export async function bundleCode(homes, manifest) {
  const { folderOf, placeOf, input } = layout(homes);
  const urls = Object.keys(homes).map(urlUsers);
  const entries = [
    ...Object.keys(homes).flatMap((folder) => entriesOf(folder, ".js")),
    ...urls.flatMap((each) => each.loaded),
  ];
  const pinned = urls.flatMap((each) => each.pinned);
  const keepApart = {
    name: "keep-apart",
    buildStart() {
      for (const id of pinned.filter((file) => !entries.includes(file))) {
        this.emitFile({ type: "chunk", id, fileName: placeOf(id), preserveSignature: "allow-extension" });
      }
    },
  };
  const folderFor = ({ moduleIds }) => {
    const [fixed, ours] = [moduleIds.find((id) => pinned.includes(id)), moduleIds.find(folderOf)];
    if (fixed !== undefined) return dirname(placeOf(fixed));
    return posix(join(homes[ours === undefined ? Object.keys(homes)[0] : folderOf(ours)], "dist"));
  };
  const chunks = await generate(
    {
      input: input(entries),
      // Not "node", which would make every file, even those for browsers, import `node:module`.
      platform: "neutral",
      // `write-file-atomic` only mixes this into the names of its temporary files.
      transform: { define: { __filename: '"tercet"' } },
      // As Node resolves them, so that a library is the same file here as in the tests.
      resolve: { conditionNames: ["node", "import", "default"], mainFields: ["main"] },
      plugins: [
        ourPackages(homes, manifest, "default"),
        esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] }),
        keepApart,
        noAddon,
      ],
    },
    {
      chunkFileNames: (chunk) => `${folderFor(chunk)}/[name]-[hash].js`,
      codeSplitting: { groups: startGroups },
      // The declarations keep the comments that editors show.
      comments: { jsdoc: false },
    },
  );
  for (const { fileName, moduleIds } of chunks) {
    const home = (id) => posix(join(homes[folderOf(id)], "dist/"));
    const moved = moduleIds.find((id) =>
      pinned.includes(id) ? dirname(placeOf(id)) !== dirname(fileName) : folderOf(id) && !fileName.startsWith(home(id)),
    );
    if (moved !== undefined) throw new Error(`${moved} is bundled into ${fileName}, where its URLs and #imports break`);
  }
  return { files: textsOf(chunks), notices: noticesOf(chunks.flatMap(({ moduleIds }) => moduleIds)) };
}

/** Gives a module with all that it imports, as one minified text that imports only Node's modules. */
export async function selfContained(source) {
  const entry = {
    name: "entry",
    resolveId: (id) => (id === "entry" ? "\0entry" : null),
    load: (id) => (id === "\0entry" ? source : null),
  };
  const [{ code }] = await generate(
    {
      input: "entry",
      platform: "neutral",
      resolve: { conditionNames: ["import", "default"], mainFields: ["main"] },
      plugins: [entry, esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] })],
    },
    { codeSplitting: false, minify: true },
  );
  return code;
}

/** Gives the type declarations of these packages as `{ path: text }`. */
export async function bundleTypes(homes, manifest) {
  const entries = Object.keys(homes).flatMap((folder) => entriesOf(folder, ".d.ts"));
  const plugins = [ourPackages(homes, manifest, "types"), dts({ dtsInput: true, tsconfig: false })];
  // Types are never copied from a library, so one that they mention must be installed.
  const external = (specifier) => !/^(\.|@tercet\/)/.test(specifier) && !isAbsolute(specifier);
  const chunks = await generate(
    { input: layout(homes).input(entries), plugins, external },
    { chunkFileNames: "types/[name]-[hash].js" },
  );
  const names = chunks.map(({ fileName }) => fileName);
  const absent = chunks
    .flatMap(({ imports }) => imports)
    .filter((id) => !names.includes(id) && !isInstalled(manifest, id));
  if (absent.length > 0)
    throw new Error(`the public types mention ${absent.join(", ")}, which ${manifest.name} does not depend on`);
  return textsOf(chunks);
}

const textsOf = (chunks) => Object.fromEntries(chunks.map(({ fileName, code }) => [fileName, code]));

function noticesOf(moduleIds) {
  const folders = moduleIds.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(posix(id))?.[0] ?? []);
  const notices = [...new Set(folders)].filter(existsSync).map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [
      `## ${name} ${version} (${license})`,
      ...files.map((file) => readFileSync(join(folder, file), "utf8")),
    ].join("\n\n");
  });
  return notices.length === 0 ? undefined : ["# Libraries bundled here", ...notices.sort()].join("\n\n");
}
