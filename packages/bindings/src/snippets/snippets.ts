import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Binding, checkOptions, type Runtime, type Snippet, TercetError } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";
import { bytesOf, type Contents, defaultScope, parse, readBytes, withoutScope, withSnippet } from "./snippet-file.js";

const rewriting = lazyModule(() => import("./rewrite.js"));

export interface SnippetsOptions {
  /** Several processes may share the file. Default: `.codemode-snippets.json` in the working directory. */
  path?: string | URL;
  /** For snippets in other languages than the sandbox's own. None is started before a snippet needs it. */
  runtimes?: readonly Runtime[];
}

const maxNameLength = 200;
const maxDescriptionLength = 4_000;
const none: readonly Snippet[] = [];

const usage = (message: string): TercetError => new TercetError("usage", `snippets(): ${message}`);

/** Gives scripts `codemode.saveSnippet` and `codemode.run`. Each scope has its own snippets. */
export function snippets(options: SnippetsOptions = {}): Binding {
  checkOptions("snippets()", options, { path: "any", runtimes: "any" });
  const { path: given = ".codemode-snippets.json", runtimes = [] } = options;
  if (!(given instanceof URL) && (typeof given !== "string" || given === "")) throw usage("path must name a file");
  if (!Array.isArray(runtimes) || !runtimes.every((runtime) => typeof runtime?.guest?.url === "string")) {
    throw usage("runtimes must be a list of runtimes, such as [starlark(), scheme()]");
  }
  const path = given instanceof URL ? fileURLToPath(given) : resolve(given);
  let last: { bytes: Buffer; byScope: Map<string, Snippet[]> } | undefined;

  /** The bytes are compared, because a file's time and size can miss a change. */
  function list(scope: string): readonly Snippet[] {
    const bytes = readBytes(path);
    if (!last?.bytes.equals(bytes)) last = { bytes, byScope: byScope(parse(bytes, path)) };
    return last.byScope.get(scope) ?? none;
  }

  async function update(change: (contents: Contents) => Contents): Promise<void> {
    const { rewrite } = await rewriting();
    await rewrite(path, () => bytesOf(change(parse(readBytes(path), path)), path));
  }

  async function save(scope: string, snippet: Snippet): Promise<void> {
    demandFit(snippet);
    await update((contents) => withSnippet(contents, scope, snippet));
  }

  return {
    snippets: (scope) => ({ runtimes, list: () => list(scope), save: (snippet) => save(scope, snippet) }),
    async erase({ scope }) {
      if (list(scope).length > 0) await update((contents) => withoutScope(contents, scope));
    },
  };
}

function byScope(contents: Contents): Map<string, Snippet[]> {
  const scopes = new Map<string, Snippet[]>();
  for (const { scope = defaultScope, name, description, language, code } of contents.snippets) {
    if (!scopes.has(scope)) scopes.set(scope, []);
    scopes.get(scope)!.push({ name, description: description ?? "", language: language.trim().toLowerCase(), code });
  }
  return scopes;
}

function demandFit({ name, description, code }: Snippet): void {
  const refuse = (message: string): never => {
    throw new TercetError("invalid_arguments", `the snippet was not saved: ${message}`);
  };
  if (name === "" || name !== name.trim() || name.length > maxNameLength || /\p{Cc}/u.test(name)) {
    refuse(`its name must be one line of 1 to ${maxNameLength} characters, with no space at either end`);
  }
  if (description.length > maxDescriptionLength) refuse(`its description is over ${maxDescriptionLength} characters`);
  if (code.trim() === "") refuse("its code is empty");
}
