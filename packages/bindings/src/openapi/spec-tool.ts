import { TercetError, type Tool } from "@tercet/core";
import type { Api } from "./api.js";
import { childOf, escapeSegment, segmentsOf } from "./document.js";
import { type Fields, invalid, isFields } from "../fields.js";

/** About what a guest's default heap holds. Aliases and references can multiply a small file far past it. */
const maxValues = 2_000_000;
/** Within what may cross to a guest. */
const maxDepth = 100;

type Query = { pointer?: string; resolve?: boolean; depth?: number };

const referenceOf = (value: unknown): string | undefined =>
  isFields(value) && typeof value.$ref === "string" && value.$ref.startsWith("#/") ? value.$ref : undefined;

/** One query's copy of a part of the document. */
class Excerpt {
  readonly #root: Fields;
  readonly #resolve: boolean;
  readonly #depth: number;
  /** What is being copied, and what has been pasted in. */
  readonly #open = new Set<unknown>();
  readonly #pasted = new Set<unknown>();
  #left = maxValues;

  constructor(root: Fields, { resolve = false, depth = maxDepth }: Query) {
    this.#root = root;
    this.#resolve = resolve;
    this.#depth = Math.min(depth, maxDepth);
  }

  /** A pointer goes on through the references that it meets. */
  at(pointer: string): unknown {
    let value: unknown = this.#root;
    for (const segment of segmentsOf(pointer)) {
      for (let hops = 0; childOf(value, segment) === undefined && this.#target(value) && hops < 50; hops++) {
        value = this.#target(value);
      }
      const child = childOf(value, segment);
      if (child === undefined) {
        const keys = Object.keys(typeof value === "object" ? (value ?? {}) : {})
          .slice(0, 20)
          .map(escapeSegment);
        throw invalid(
          `the spec has no "${segment.slice(0, 100)}" at that place`,
          `write ~1 for a / within a key; the first keys there are ${keys.join(", ")}`,
        );
      }
      value = child;
    }
    return value;
  }

  copy(value: unknown, depth = 0): unknown {
    if (--this.#left < 0) {
      throw new TercetError("tool_error", "that part of the spec is too large", { hint: "give a pointer or a depth" });
    }
    if (typeof value === "bigint") return value >= -(2n ** 63n) && value < 2n ** 64n ? value : Number(value);
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Date) return value.toJSON();
    if (depth >= this.#depth || this.#open.has(value)) return Array.isArray(value) ? [] : {};
    this.#open.add(value);
    try {
      if (Array.isArray(value)) return value.map((item) => this.copy(item, depth + 1));
      const target = this.#target(value);
      // Where a spec is split into files is no concern of a query, so a path's own file is always pasted in.
      const wanted = this.#resolve || (depth <= 2 && referenceOf(value)?.startsWith("#/x-files/"));
      if (wanted && target && !this.#open.has(target) && !this.#pasted.has(target) && this.#open.size < 4 * maxDepth) {
        if (target.properties ?? target.allOf ?? target.anyOf ?? target.oneOf) this.#pasted.add(target);
        const { $ref: _, ...beside } = value as Fields;
        return { ...(this.copy(target, depth) as Fields), ...(this.copy(beside, depth) as Fields) };
      }
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.copy(item, depth + 1)]));
    } finally {
      this.#open.delete(value);
    }
  }

  #target(value: unknown): Fields | undefined {
    const reference = referenceOf(value);
    const target = reference && segmentsOf(reference).reduce<unknown>(childOf, this.#root);
    return isFields(target) ? target : undefined;
  }
}

/** The spec as data, for a script to search. */
export function specTool({ name, title, document }: Api): Tool {
  return {
    namespace: [name],
    name: "spec",
    description: `Gives the OpenAPI document of ${title} as data, or a part of it.`,
    annotations: { title: "OpenAPI document", readOnlyHint: true, openWorldHint: false },
    inputSchema: {
      type: "object",
      properties: {
        pointer: { type: "string", description: "A JSON pointer or a $ref, such as /paths. Default: the whole" },
        resolve: { type: "boolean", description: "Paste in what each $ref names; an object's schema only once" },
        depth: { type: "integer", minimum: 1, description: "Objects and lists below this many levels come empty" },
      },
    },
    outputSchema: true,
    execute(query: Query) {
      const excerpt = new Excerpt(document.shown, query);
      const pointer = (query.pointer ?? "").replace(/^#?\/?/, "/");
      return excerpt.copy(excerpt.at(pointer === "/" ? "" : pointer));
    },
  };
}
