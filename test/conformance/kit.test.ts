import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtInRuntimes } from "@tercet/languages";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { scratch } from "../support/sandbox.js";

function conformance(cwd, ...args) {
  const command = [join(root, "packages/cli/bin/tercet.js"), "conformance", ...args];
  return new Promise((resolve) =>
    execFile(process.execPath, command, { cwd }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const failures = ({ stdout }) => JSON.parse(stdout).scenarios.filter(({ passed }) => !passed);

test.for(
  builtInRuntimes().flatMap(({ language: name }) => ["inline", "worker", "process"].map((mode) => [name, mode])),
)("%s passes every scenario: %s", async ([name, isolation]) => {
  const ran = await conformance(root, name, "--isolation", isolation, "--json");
  expect([failures(ran), ran.code]).toEqual([[], 0]);
  expect(JSON.parse(ran.stdout).total).toBeGreaterThan(60);
});

test("another package is found by name, with its own scenario file, and fails where it is wrong", async () => {
  const project = scratch();
  const folder = join(project, "node_modules/other-runtime");
  mkdirSync(join(folder, "conformance"), { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    '{ "name": "other-runtime", "type": "module", "exports": { "import": "./index.js" } }',
  );
  writeFileSync(
    join(folder, "index.js"),
    `import { scheme } from "${pathToFileURL(join(root, "packages/runtime-scheme/dist/index.js"))}";
     export const other = () => ({ ...scheme(), extensions: [".other"], stubs: () => "(unclosed" });`,
  );
  const absent = await conformance(project, "other-runtime");
  expect([absent.code, absent.stderr]).toEqual([2, expect.stringContaining("conformance/scenarios.other")]);

  const scripts = readFileSync(join(root, "packages/runtime-scheme/conformance/scenarios.scm"), "utf8");
  const spoilt = scripts.replace("(* 6 7)", "(* 6 8)").replace("--- sleep", "--- nap").replaceAll("\n", "\r\n");
  writeFileSync(join(folder, "conformance/scenarios.other"), `\uFEFF${spoilt}`);
  const ran = await conformance(project, "other-runtime", "--isolation", "inline", "--json");
  expect([ran.code, failures(ran).map(({ name }) => name)]).toEqual([1, ["result", "sleep", "stubs"]]);
});

test("a clock that stands still, a limit that is caught and stubs that are only comments each fail", async () => {
  const folder = scratch();
  writeFileSync(
    join(folder, "lax.mjs"),
    `import { scheme } from "${pathToFileURL(join(root, "packages/runtime-scheme/dist/index.js"))}";
     export default { ...scheme(), stubs: (declarations) => scheme().stubs(declarations).replace(/^/gm, "; ") };`,
  );
  const scripts = readFileSync(join(root, "packages/runtime-scheme/conformance/scenarios.scm"), "utf8")
    .replace("(list before (current-milliseconds))", "(list before before)")
    .replace('(guard (error (#t "escaped")) (deeper 0))', '"escaped"');
  writeFileSync(join(folder, "lax.scm"), scripts);
  const ran = await conformance(folder, "./lax.mjs", "--scenarios", "lax.scm", "--isolation", "inline", "--json");
  expect(failures(ran).map(({ name }) => name)).toEqual(["clock", "limit-stack-uncaught", "stubs"]);
});

test("a package that is absent is bad usage", async () => {
  expect(await conformance(scratch(), "no-such-runtime")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot load"),
  });
});
