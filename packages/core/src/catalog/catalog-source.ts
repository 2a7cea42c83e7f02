import type { Binding, Listing, Namespace } from "../binding.js";
import { messageOf } from "../fault.js";
import { after } from "../timing.js";
import type { Awaitable } from "../value.js";
import { Catalog, offered, type Visible } from "./catalog.js";
import { type Match, type Miss, namespaceOf, resolve } from "./resolve.js";

const nothing: Listing = { tools: [] };

const startingMs = 5_000;
const briefWaits = new WeakMap<Promise<void>, Promise<void>>();

/** Resolves with `pending`, or `startingMs` after the first wait for it. */
function briefly(pending: Promise<void>): Promise<void> {
  const wait =
    briefWaits.get(pending) ??
    new Promise<void>((resolve) => {
      const timer = after(startingMs, resolve);
      void pending.then(() => resolve(clearTimeout(timer)));
    });
  briefWaits.set(pending, wait);
  return wait;
}

/** One binding's latest listing. */
export class Lister {
  readonly binding: Binding;
  listing: Listing = nothing;
  private readonly user: unknown;
  private readonly unwatch: (() => void) | undefined;
  /** How many the binding has announced. */
  private readonly changes: { count: number };
  /** The count at which `listing` was asked for. */
  private listedAt: number | undefined;
  private updating: Promise<void> | undefined;

  /** It learns of changes through `parent`, if it has one, so that the binding holds nothing of an unclosed scope. */
  constructor(binding: Binding, user: unknown, parent?: Lister) {
    this.binding = binding;
    this.user = user;
    this.changes = parent?.changes ?? { count: 0 };
    this.unwatch = parent ? undefined : binding.watch?.(() => void this.changes.count++);
  }

  expire(): void {
    this.listedAt = undefined;
  }

  /** Undefined if `listing` is current. */
  update(): Promise<void> | undefined {
    if (this.listedAt === this.changes.count) return this.updating;
    this.listedAt = this.changes.count;
    const updating = Promise.resolve(this.updating)
      .then(() => this.binding.list?.({ user: this.user }) ?? nothing)
      .catch((error: unknown): Listing => {
        const warning = { code: "binding_error", message: `some tools could not be listed: ${messageOf(error)}` };
        return { ...this.listing, warnings: [warning] };
      })
      .then((listing) => {
        this.listing = listing;
        for (const { pending } of listing.namespaces ?? []) void pending?.then(() => this.expire());
        if (this.updating === updating) this.updating = undefined;
      });
    return (this.updating = updating);
  }

  close(): void {
    this.unwatch?.();
  }
}

export type Found = { catalog: Catalog; found: Match | Miss };

/** Keeps a scope's catalog in step with its bindings. */
export class CatalogSource {
  readonly listers: readonly Lister[];
  readonly visible: Visible | undefined;
  private readonly views = new WeakMap<Visible, CatalogSource>();
  private listings: Listing[] = [];
  private catalog: Catalog | undefined;

  constructor(listers: readonly Lister[], visible: Visible | undefined) {
    this.listers = listers;
    this.visible = visible;
  }

  /** The same bindings as `visible` shows them. */
  narrowed(visible: Visible | undefined): CatalogSource {
    if (visible === undefined) return this;
    if (!this.views.has(visible)) this.views.set(visible, new CatalogSource(this.listers, visible));
    return this.views.get(visible)!;
  }

  /** What is known now, without waiting for servers that are still starting. */
  current(): Awaitable<Catalog> {
    let updates: Promise<void>[] | undefined;
    for (const lister of this.listers) {
      const update = lister.update();
      if (update !== undefined) (updates ??= []).push(update);
    }
    return updates === undefined ? this.build() : Promise.all(updates).then(() => this.build());
  }

  async complete(): Promise<Catalog> {
    const catalog = await this.current();
    await Promise.all(catalog.namespaces.flatMap(({ pending }) => pending ?? []));
    return this.current();
  }

  /** Like `complete`, but a namespace that is slow to start is waited for only while there is no other tool. */
  async ready(): Promise<Catalog> {
    const pendingIn = ({ namespaces }: Catalog): Promise<void>[] => namespaces.flatMap(({ pending }) => pending ?? []);
    await Promise.all(pendingIn(await this.current()).map(briefly));
    const catalog = await this.current();
    if (pendingIn(catalog).length > 0 && offered(catalog).length === 0) await Promise.race(pendingIn(catalog));
    return this.current();
  }

  /** Resolves a path. Before it gives up, it waits for the namespaces that might still have the tool. */
  find(path: readonly string[], allows: (repair: string) => boolean): Awaitable<Found> {
    const catalog = this.current();
    if (catalog instanceof Promise) return catalog.then((listed) => this.findIn(listed, path, allows));
    return this.findIn(catalog, path, allows);
  }

  private findIn(catalog: Catalog, path: readonly string[], allows: (repair: string) => boolean): Awaitable<Found> {
    const found = resolve(catalog, path, allows);
    if (found.entry !== undefined) return { catalog, found };
    const home = namespaceOf(catalog, found.branch.spelling);
    const suspects: Namespace[] = home ? [home] : found.branch === catalog.tools ? catalog.namespaces : [];
    const waits = suspects.flatMap(({ pending }) => pending ?? home?.refresh?.() ?? []);
    if (waits.length === 0) return { catalog, found };
    return Promise.all(waits).then(async () => {
      for (const lister of this.listers) lister.expire();
      const fresh = await this.current();
      return { catalog: fresh, found: resolve(fresh, path, allows) };
    });
  }

  private build(): Catalog {
    if (this.catalog === undefined || this.listers.some(({ listing }, index) => listing !== this.listings[index])) {
      this.listings = this.listers.map(({ listing }) => listing);
      this.catalog = new Catalog(this.listings, this.visible);
    }
    return this.catalog;
  }
}
