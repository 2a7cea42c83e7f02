import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseAst } from "vite";
import { describe, expect, test } from "vitest";
import { manifestOf, published, root } from "../../scripts/workspace.js";

function importsOf(node, found = []) {
  if (typeof node?.source?.value === "string") found.push(node.source.value);
  if (typeof node === "object" && node !== null) for (const child of Object.values(node)) importsOf(child, found);
  return found;
}

const mayImport = (folder, name) =>
  folder === "packages/cli" ||
  (folder === "packages/languages" && name.startsWith("@tercet/runtime-")) ||
  (folder === "benchmarks" ? name !== "@tercet/cli" : folder !== "packages/core" && name === "@tercet/core");

describe.each(published)("%s", (folder) => {
  const { dependencies, optionalDependencies, peerDependencies } = manifestOf(folder);
  const declared = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });

  test("depends only on those of our packages that the architecture allows", () => {
    expect(declared.filter((name) => name.startsWith("@tercet/") && !mayImport(folder, name))).toEqual([]);
  });

  test("imports only its own files, Node's modules and what it declares", () => {
    const dist = join(root, folder, "dist");
    const files = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(".js"));
    const isAllowed = (file, specifier) =>
      specifier.startsWith(".")
        ? !relative(dist, resolve(dist, dirname(file), specifier)).startsWith("..")
        : /^(node:|#)/.test(specifier) || declared.includes(/^(@[^/]+\/)?[^/]+/.exec(specifier)[0]);
    const strays = files.flatMap((file) =>
      importsOf(parseAst(readFileSync(join(dist, file), "utf8")))
        .filter((specifier) => !isAllowed(file, specifier))
        .map((specifier) => `${file}: ${specifier}`),
    );
    expect([files.length > 0, strays]).toEqual([true, []]);
  });
});

test("the root package installs or bundles the dependencies of the packages that it holds, and installs no others", () => {
  const installed = ({ dependencies, optionalDependencies, peerDependencies }) =>
    Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  const needed = published
    .flatMap((folder) => installed(manifestOf(folder)))
    .filter((name) => !name.startsWith("@tercet/"));
  const whole = manifestOf(".");
  expect(needed.filter((name) => !installed(whole).includes(name) && !(name in whole.devDependencies))).toEqual([]);
  expect(installed(whole).filter((name) => !needed.includes(name))).toEqual([]);
});

test("every link in the manual leads to a file, and to a heading in it", () => {
  const pages = execFileSync("git", ["ls-files", "*.md"], { cwd: root, encoding: "utf8" }).trim().split("\n");
  const prose = (path) => readFileSync(path, "utf8").replace(/^```[^]*?^```/gm, "");
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w\- ]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = pages.flatMap((page) =>
    [
      ...prose(join(root, page))
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, part]) => {
      const target = file === "" ? join(root, page) : join(root, dirname(page), file);
      const isThere =
        existsSync(target) &&
        (part === "" ||
          prose(target)
            .match(/^#+ .*/gm)
            .map(anchor)
            .includes(part));
      return isThere ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
