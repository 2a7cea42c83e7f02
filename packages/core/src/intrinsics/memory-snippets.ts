import type { Binding, Snippet } from "../binding.js";
import { TercetError } from "../fault.js";

/** In UTF-16 code units, over all scopes. */
const maxLength = 8 << 20;
const maxPerScope = 1_000;
const none: readonly Snippet[] = [];

const lengthOf = (snippets: readonly Snippet[]): number =>
  snippets.reduce((sum, { name, description, code }) => sum + name.length + description.length + code.length + 100, 0);

/** Where a sandbox with no snippets binding keeps them. Past the bound, the scopes that saved longest ago lose theirs. */
export function memorySnippets(): Required<Pick<Binding, "snippets" | "erase">> {
  const scopes = new Map<string, readonly Snippet[]>();
  let length = 0;

  function forget(scope: string): void {
    length -= lengthOf(scopes.get(scope) ?? none);
    scopes.delete(scope);
  }

  function save(scope: string, snippet: Snippet): void {
    const saved = [...(scopes.get(scope) ?? none).filter(({ name }) => name !== snippet.name), snippet];
    if (saved.length > maxPerScope || lengthOf(saved) > maxLength) {
      throw new TercetError("snippets_full", "the snippet was not saved: this scope has no room for more");
    }
    forget(scope);
    scopes.set(scope, saved);
    length += lengthOf(saved);
    while (length > maxLength) forget(scopes.keys().next().value!);
  }

  return {
    snippets: (scope) => ({ runtimes: [], list: () => scopes.get(scope) ?? none, save: (saved) => save(scope, saved) }),
    erase: ({ scope }) => forget(scope),
  };
}
