import type { Binding } from "../binding.js";
import { type Fault, messageOf } from "../fault.js";
import { yieldIfDue } from "../timing.js";
import type { Part } from "./search-index.js";
import { dot, unit, Vectors } from "./vectors.js";

type Embed = NonNullable<Binding["embed"]>;

/** `likeness` is 0 for texts that have nothing to do with each other, and 1 for the same text, with any model. */
export type Meaning = { query: Float32Array; vectors: Vectors[]; likeness(vector: Float32Array): number };

/** How long a search waits for the model before it answers by words alone. */
const patienceMs = 10_000;
/** How long a model that failed is left alone. */
const restMs = 30_000;
const batchSize = 64;
/** Past this many, the oldest vectors are forgotten. A catalog in use keeps its own. */
const maxKept = 100_000;

/** Models differ in how alike they find any two texts. These measure it. */
const unrelated = [
  "Water the tomatoes before noon",
  "A sonata in three movements",
  "Quarterly tax on imported steel",
  "Glaciers carve deep valleys",
];
const maxBaseline = 0.8;

/** Undefined if the time ran out. The work goes on. */
async function before<T>(deadline: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.max(deadline - Date.now(), 0));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The vectors that one model gave. Each text is embedded once, whichever scope or listing it comes from. */
export class Meanings {
  /** Why the last search went by words alone. */
  warning: Fault | undefined;
  private readonly embed: Embed;
  private readonly closed: () => boolean;
  private readonly byText = new Map<string, Float32Array>();
  private readonly byPart = new WeakMap<Part, { deadline: number; vectors: Promise<Vectors> }>();
  /** Parts are embedded one after another, so that none asks for a text that another is waiting for. */
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  /** One for the whole queue, so that the scopes which join a long one do not each wait anew. */
  private deadline = 0;
  private baseline: number | undefined;
  private width: number | undefined;
  private restUntil = 0;

  constructor(embed: Embed, closed: () => boolean) {
    this.embed = embed;
    this.closed = closed;
  }

  /** Never rejects. Undefined while the model is failing, or has not got through the catalog yet. */
  async of(text: string, parts: readonly Part[]): Promise<Meaning | undefined> {
    if (Date.now() < this.restUntil) return undefined;
    try {
      const jobs = parts.map((part) => this.job(part));
      const deadline = Math.max(...jobs.map((job) => job.deadline));
      const vectors = await before(deadline, Promise.all(jobs.map((job) => job.vectors)));
      if (vectors === undefined) return this.without("embedding_pending", "the tools are still being embedded");
      const query = this.byText.get(text) ?? (await before(Date.now() + patienceMs, this.ask([text])))?.[0];
      if (query === undefined) throw new Error(`it gave no answer in ${patienceMs / 1_000} s`);
      this.warning = undefined;
      const baseline = this.baseline!;
      return { query, vectors, likeness: (vector) => (dot(query, vector) - baseline) / (1 - baseline) };
    } catch (error) {
      this.restUntil = Date.now() + restMs;
      return this.without("embedding_failed", `the embedding model failed: ${messageOf(error)}`);
    }
  }

  private without(code: string, reason: string): undefined {
    this.warning = { code, message: `search goes by words alone, because ${reason}` };
    return undefined;
  }

  private job(part: Part): { deadline: number; vectors: Promise<Vectors> } {
    let job = this.byPart.get(part);
    if (job === undefined) {
      if (this.queued++ === 0) this.deadline = Date.now() + patienceMs;
      const vectors = this.queue.then(() => this.fill(part)).finally(() => this.queued--);
      job = { deadline: this.deadline, vectors };
      this.byPart.set(part, job);
      this.queue = job.vectors.catch(() => this.byPart.delete(part));
    }
    return job;
  }

  /** The text of a tool that the scope cannot see never goes to the model. */
  private async fill({ documents, items }: Part): Promise<Vectors> {
    if (this.baseline === undefined) {
      const probes = await this.ask(unrelated);
      const pairs = probes.flatMap((a, index) => probes.slice(index + 1).map((b) => dot(a, b)));
      this.baseline = Math.min(pairs.reduce((sum, cosine) => sum + cosine) / pairs.length, maxBaseline);
    }
    const texts = documents.map(({ text }, place) => items[place] && text);
    const missing = [...new Set(texts)].filter((text) => text !== undefined && !this.byText.has(text)) as string[];
    for (let start = 0; start < missing.length; start += batchSize) {
      await yieldIfDue(performance.now());
      if (this.closed()) throw new Error("the sandbox is closed");
      const batch = missing.slice(start, start + batchSize);
      for (const [index, vector] of (await this.ask(batch)).entries()) this.byText.set(batch[index]!, vector);
    }
    const vectors = new Vectors(texts.map((text) => (text === undefined ? undefined : this.byText.get(text))));
    for (const text of this.byText.keys()) {
      if (this.byText.size <= Math.max(maxKept, texts.length)) break;
      this.byText.delete(text);
    }
    return vectors;
  }

  private async ask(texts: readonly string[]): Promise<Float32Array[]> {
    const { embed } = this;
    const vectors = Array.from(await embed(texts), unit);
    const width = this.width ?? vectors[0]?.length;
    if (vectors.length !== texts.length) throw new Error(`it gave ${vectors.length} vectors for ${texts.length} texts`);
    if (!width || vectors.some((vector) => vector.length !== width || Number.isNaN(dot(vector, vector)))) {
      throw new Error("its vectors are not lists of numbers of one length");
    }
    this.width = width;
    return vectors;
  }
}
