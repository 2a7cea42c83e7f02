import type { SearchHit } from "../api.js";
import type { Binding, Snippet } from "../binding.js";
import type { CatalogSource } from "../catalog/catalog-source.js";
import { type Catalog, Entry } from "../catalog/catalog.js";
import { loose } from "../catalog/names.js";
import { type Fault, TercetError } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import { closest } from "../schema/closest.js";
import { Meanings } from "./meanings.js";
import { type Item, rank, type Ranked } from "./rank.js";
import { type Part, SearchIndex } from "./search-index.js";

export type SearchOptions = { limit?: number; namespace?: string };

/** What search uses of a scope. Scopes with the same `shared` have one index. */
export interface Searched {
  readonly shared: Shared;
  readonly source: CatalogSource;
  readonly embed: Binding["embed"];
  readonly discovery: {
    saved(): Promise<{ snippets: readonly Snippet[] }>;
    signer(runtime: Runtime): (entry: Entry) => string;
    snippetSignature(runtime: Runtime, snippet: Snippet): string;
  };
}

type Shared = { readonly closed: boolean };

const defaultLimit = 8;
/** In UTF-16 code units. */
const maxQueryLength = 100_000;
const maxEmbeddedLength = 2_000;
/** A lexicon only grows, so a sandbox whose tools keep bringing new words starts afresh past this many. */
const maxLexiconSize = 2_000_000;
const weakHint = "nothing matches well, so there may be no such tool; try other words";
const snippetNamespace = "snippets";

const indexes = new WeakMap<Shared, SearchIndex>();
const models = new WeakMap<Shared, WeakMap<NonNullable<Binding["embed"]>, Meanings>>();

function indexOf(shared: Shared): SearchIndex {
  const index = indexes.get(shared);
  if (index !== undefined && index.lexicon.size < maxLexiconSize) return index;
  return indexes.set(shared, new SearchIndex()).get(shared)!;
}

function meaningsOf({ shared, embed }: Searched): Meanings | undefined {
  if (embed === undefined) return undefined;
  const known = models.get(shared) ?? new WeakMap();
  models.set(shared, known);
  if (!known.has(embed)) known.set(embed, new Meanings(embed, () => shared.closed));
  return known.get(embed);
}

function demandSound(query: string, { limit, namespace }: SearchOptions): void {
  if (query.length > maxQueryLength) {
    const message = `the query is ${query.length} characters long, and the most is ${maxQueryLength}`;
    throw new TercetError("invalid_arguments", message, { hint: "search with a few words" });
  }
  if (limit != null && !(limit >= 1 && (Number.isInteger(limit) || limit === Infinity))) {
    throw new TercetError("usage", `limit must be a whole number of at least 1, not ${String(limit)}`);
  }
  if (namespace != null && typeof namespace !== "string") throw new TercetError("usage", "namespace must be a string");
}

/** Takes a namespace by its own name, as a script spells it, or in Pi's spelling. Those inside it belong to it. */
function nameTest(namespace: string): (name: string) => boolean {
  const keyOf = (name: string): string => name.split(".").map(loose).join(".");
  const wanted = [namespace, namespace.replace(/^(tools\.|mcp__)/, "")].map(keyOf);
  return (name) => wanted.some((key) => `${keyOf(name)}.`.startsWith(`${key}.`));
}

/** A search of one namespace waits for that one however long it takes to start, and for no other. */
async function catalogFor(source: CatalogSource, namespace: string | undefined): Promise<Catalog> {
  if (!namespace) return source.ready();
  const fits = nameTest(namespace);
  const { namespaces } = await source.current();
  await Promise.all(namespaces.map(({ name, pending }) => fits(name) && pending));
  return source.current();
}

function namespaceTest(catalog: Catalog, namespace: string): (item: Item) => boolean {
  const fits = nameTest(namespace);
  const verdicts = new Map<string, boolean>();
  const test = (item: Item): boolean => {
    const own = item instanceof Entry ? item.info.namespace : snippetNamespace;
    let verdict = verdicts.get(own);
    if (verdict === undefined) {
      verdict = fits(own) || (item instanceof Entry && fits(item.path.split(".").slice(0, -1).join(".")));
      verdicts.set(own, verdict);
    }
    return verdict;
  };
  if (fits(snippetNamespace) || catalog.entries().some(test)) return test;
  const down = catalog.namespaces.find(({ name, fault }) => fault !== undefined && fits(name))?.fault;
  if (down !== undefined) throw new TercetError(down.code, down.message, { hint: down.hint });
  const near = closest(namespace, verdicts.keys());
  const hint = near ? `did you mean ${near}?` : "search without a namespace";
  throw new TercetError("unknown_tool", `no tools are in a namespace named ${namespace.slice(0, 200)}`, { hint });
}

function browse(parts: readonly Part[], within: (item: Item) => boolean, limit: number): Ranked[] {
  const items = parts.flatMap((part) => part.items.filter((item): item is Item => item !== undefined && within(item)));
  return items.slice(0, limit).map((item) => ({ item, score: 1, weak: false }));
}

function hitOf(scope: Searched, runtime: Runtime, { item, score, weak }: Ranked): SearchHit {
  const { name } = item;
  const rating = { score: Number(score.toPrecision(3)), ...(weak && { weak }) };
  if (!(item instanceof Entry)) {
    const signature = scope.discovery.snippetSignature(runtime, item);
    const { description } = item;
    return { kind: "snippet", path: name, namespace: snippetNamespace, name, description, signature, ...rating };
  }
  const { path, info, tool } = item;
  return {
    kind: tool.root === "models" ? "model" : "tool",
    path,
    namespace: info.namespace,
    name,
    description: [tool.description, tool.annotations?.title].find((text) => typeof text === "string") ?? "",
    signature: scope.discovery.signer(runtime)(item),
    ...rating,
  };
}

/** Ranks the tools, models and snippets that a scope can see. `warning` says why a model was not used. */
export async function rankScope(
  scope: Searched,
  query: string,
  options: SearchOptions,
): Promise<{ ranked: Ranked[]; warning?: Fault }> {
  demandSound(query, options);
  const limit = options.limit ?? defaultLimit;
  const index = indexOf(scope.shared);
  const catalog = await catalogFor(scope.source, options.namespace);
  const listings = scope.source.listers.map(({ listing }) => listing);
  const within = options.namespace ? namespaceTest(catalog, options.namespace) : undefined;
  const { snippets } = await scope.discovery.saved();
  const parts = [...(await index.tools(catalog, listings))];
  if (snippets.length > 0) parts.push(await index.snippets(snippets));

  const blank = loose(query) === "" || parts.length === 0;
  const meanings = blank ? undefined : meaningsOf(scope);
  const meaning = await meanings?.of(query.slice(0, maxEmbeddedLength).toWellFormed(), parts);
  const ranked = blank
    ? browse(within === undefined ? [] : parts, within!, limit)
    : rank({ text: query, limit, within }, index.lexicon, parts, meaning);
  return { ranked, warning: meanings?.warning };
}

export async function searchScope(
  scope: Searched,
  runtime: Runtime,
  query: string,
  options: SearchOptions,
): Promise<{ hits: SearchHit[]; warning?: Fault }> {
  const { ranked, warning } = await rankScope(scope, query, options);
  const hits = ranked.map((found) => hitOf(scope, runtime, found));
  if (hits.length > 0 && hits.every(({ weak }) => weak)) hits[0]!.hint = weakHint;
  return { hits, warning };
}
