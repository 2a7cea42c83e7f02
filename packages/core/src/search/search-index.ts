import type { Listing, Snippet, Tool } from "../binding.js";
import { type Catalog, type Entry, groupBy } from "../catalog/catalog.js";
import { offered } from "../catalog/catalog.js";
import { isIntrinsic } from "../catalog/intrinsic.js";
import { yieldIfDue } from "../timing.js";
import { type Document, levels, snippetDocument, toolDocument } from "./document.js";
import { Lexicon } from "./lexicon.js";

/** An inverted index of one listing. For each term it has `place * levels + weight` of each document with the term. */
type Segment = { documents: Document[]; postings: Map<number, Uint32Array>; byName: Map<string, number[]> };

/** A segment as one scope sees it. */
export type Part = Segment & {
  /** By place, with a gap at each of `hidden`, where a tool is not visible or was replaced. */
  items: readonly (Entry | Snippet | undefined)[];
  hidden: readonly number[];
  /** How many of `items` have the term. */
  having(term: number): number;
};

function partOf(segment: Segment, items: Part["items"]): Part {
  const hidden = [...items.keys()].filter((place) => items[place] === undefined);
  const counts = new Map<number, number>();
  function having(term: number): number {
    const list = segment.postings.get(term);
    if (list === undefined || hidden.length === 0) return list?.length ?? 0;
    let count = counts.get(term);
    if (count === undefined) {
      count = 0;
      for (let at = 0; at < list.length; at++) if (items[(list[at]! / levels) | 0] !== undefined) count++;
      counts.set(term, count);
    }
    return count;
  }
  return { ...segment, items, hidden, having };
}

function remember<K extends object, V>(cache: WeakMap<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** Gives the host's other work its turns, since a large listing takes a while. */
async function segmentOf<T>(items: readonly T[], read: (item: T) => Document): Promise<Segment> {
  const documents: Document[] = [];
  const lists = new Map<number, number[]>();
  for (const [place, item] of items.entries()) {
    if (place % 64 === 63) await yieldIfDue(performance.now());
    const document = read(item);
    documents.push(document);
    for (const packed of document.terms) {
      const term = Math.floor(packed / levels);
      const posting = place * levels + (packed % levels);
      if (lists.get(term)?.push(posting) === undefined) lists.set(term, [posting]);
    }
  }
  const postings = new Map(Array.from(lists, ([term, list]) => [term, Uint32Array.from(list)]));
  return { documents, postings, byName: groupBy(documents.keys(), (place) => documents[place]!.key) };
}

/**
 * What all scopes of a sandbox search. Each piece is keyed by what it was made from, and goes when that does: a tool is
 * read once, a listing is indexed once, and a scope's catalog only marks what it can see.
 */
export class SearchIndex {
  readonly lexicon = new Lexicon();
  private readonly documents = new WeakMap<Tool, Document>();
  private readonly segments = new WeakMap<Listing, Promise<Segment>>();
  private readonly views = new WeakMap<Catalog, Promise<Part[]>>();
  private readonly saved = new WeakMap<readonly Snippet[], Promise<Part>>();

  /** `listings` are those that the catalog was made of. */
  tools(catalog: Catalog, listings: readonly Listing[]): Promise<Part[]> {
    return remember(this.views, catalog, async () => {
      const unplaced = new Map(offered(catalog).map((entry) => [entry.tool, entry]));
      const parts: Part[] = [];
      for (const listing of listings) {
        if (listing.tools.every(isIntrinsic)) continue;
        const before = unplaced.size;
        const items = listing.tools.map((tool) => {
          const entry = unplaced.get(tool);
          unplaced.delete(tool);
          return entry;
        });
        if (unplaced.size < before) parts.push(partOf(await this.segment(listing), items));
      }
      return parts;
    });
  }

  snippets(items: readonly Snippet[]): Promise<Part> {
    return remember(this.saved, items, async () => {
      const segment = await segmentOf(items, (snippet) => snippetDocument(this.lexicon, snippet));
      return partOf(segment, items);
    });
  }

  private segment(listing: Listing): Promise<Segment> {
    const read = (tool: Tool): Document => remember(this.documents, tool, () => toolDocument(this.lexicon, tool));
    return remember(this.segments, listing, () => segmentOf(listing.tools, read));
  }
}
